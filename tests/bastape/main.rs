//! `bastape` on listings, and its tapes in the emulators.

mod as_saved;
mod asm;
mod build;
mod bundled;
mod compile;
mod directives;
mod lints;
mod list;
mod lsp;
mod other_tools;
mod outputs;
mod pictures;
mod safety;
mod tutorial;
mod words;

use typein_media::{Content, FileContent, Tape};
use typein_testkit::{Outcome, Sandbox};

const BASTAPE: &str = env!("CARGO_BIN_EXE_bastape");
const ZXEMU: &str = env!("CARGO_BIN_EXE_zxemu");
const CPCEMU: &str = env!("CARGO_BIN_EXE_cpcemu");

/// A sandbox that holds these files.
fn with(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::default();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

/// The arguments have spaces between them.
fn bastape(sandbox: &Sandbox, arguments: &str) -> Outcome {
    sandbox.run(BASTAPE, &arguments.split(' ').collect::<Vec<_>>())
}

/// What a script prints.
#[track_caller]
fn play(sandbox: &Sandbox, emulator: &str, arguments: &str, script: &[&str]) -> String {
    let script = script.iter().flat_map(|command| ["--do", command]);
    let arguments: Vec<_> = arguments.split(' ').chain(["--headless"]).chain(script).collect();
    sandbox.run(emulator, &arguments).success()
}

#[track_caller]
fn tape(bytes: &[u8]) -> Tape {
    match typein_media::open(bytes, "").unwrap().content {
        Content::Tape(tape) => tape,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn files(sandbox: &Sandbox, name: &str) -> Vec<FileContent> {
    tape(&sandbox.read(name)).files().into_iter().map(|file| file.content).collect()
}

fn names(files: &[FileContent]) -> Vec<String> {
    files.iter().filter_map(FileContent::name).collect()
}
