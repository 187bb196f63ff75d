mod diagnostics;
mod listing;
mod options;
mod renumber;
mod rom;
mod round_trip;
mod tree;
mod vectors;

use typein_basic::{
    Analysis, Compiled, Config, Diagnostic, Dialect, Options, Version, analyze, compile,
};

const BOTH: [Dialect; 2] = [Dialect::Sinclair, Dialect::Locomotive];

fn analyzed(text: &str, version: Version) -> Analysis {
    analyze(text, &Config::new(version))
}

fn checked(text: &str, dialect: Dialect) -> Compiled {
    compile(text, dialect, &Options::default())
}

fn unchecked(text: &str, dialect: Dialect) -> Compiled {
    compile(text, dialect, &Options { no_check: true, ..Options::default() })
}

fn errors(compiled: &Compiled) -> Vec<&Diagnostic> {
    compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect()
}

/// The program's bytes; it must have no errors.
#[track_caller]
fn bytes(text: &str, dialect: Dialect) -> Vec<u8> {
    let compiled = checked(text, dialect);
    assert!(errors(&compiled).is_empty(), "{text}\n{:#?}", compiled.diagnostics);
    compiled.program.lines
}
