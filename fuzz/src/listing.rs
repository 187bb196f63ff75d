//! What the targets for the two dialects share.

use typein_basic::{Autostart, Diagnostic, Dialect, Options, Program, Source, compile, renumber};

/// `input` is tried as a listing, as a stored program and as a machine's memory.
pub fn exercise(input: &[u8], dialect: Dialect) {
    match input.split_first() {
        Some((choice, rest)) if choice % 4 == 0 => exercise_bytes(rest, dialect),
        Some((_, rest)) => {
            exercise_text(&String::from_utf8_lossy(rest).replace('\r', "\n"), dialect)
        }
        None => {}
    }
}

fn exercise_text(text: &str, dialect: Dialect) {
    let source = Source::new("a.bas", text.into());
    for diagnostic in compile(text, dialect, &Options::default()).diagnostics.iter().take(3) {
        let shown = source.render(diagnostic, false) + &source.render_json(diagnostic);
        assert!(!shown.contains('\x1b'), "{shown:?}");
    }
    let mut config = typein_basic::Config::new(typein_basic::guess_version(text, dialect));
    (config.crunch, config.as_typed) = (true, true);
    let _ = typein_basic::analyze(text, &config).tokens();
    let _ = dialect.editor_line(text);
    let _ = renumber(text, dialect, 10, 10);
    let _ = typein_basic::guess_dialect(text, None);
    let stored = compile(text, dialect, &Options { no_check: true, ..Options::default() });
    if stored.diagnostics.is_empty() {
        assert_survives(&stored.program);
    }
}

fn exercise_bytes(bytes: &[u8], dialect: Dialect) {
    let (lines, variables) = bytes.split_at(bytes.len() / 2);
    let autostart = (dialect == Dialect::Sinclair).then_some(Autostart::Off);
    assert_survives(&Program {
        dialect,
        name: None,
        autostart,
        lines: lines.into(),
        variables: variables.into(),
    });

    // Both machines' pointers and programs lie in the stretches that the input is copied to.
    let mut memory = Box::new([0; 0x10000]);
    for start in [0x100, 23627, 0xae81] {
        memory[start..].iter_mut().zip(bytes).for_each(|(cell, &byte)| *cell = byte);
    }
    for variable in typein_basic::variables(dialect, &memory).iter().take(3) {
        let _ = typein_basic::variable(dialect, &memory, &variable.name.replace("()", "(1,1)"));
    }
    let _ = Program::in_memory(dialect, &memory);
}

fn assert_survives(program: &Program) {
    let listing = program.listing();
    let again = compile(&listing, program.dialect, &Options::default());
    assert!(
        !again.diagnostics.iter().any(Diagnostic::is_error),
        "{listing}\n{:?}",
        again.diagnostics
    );
    assert_eq!(
        (&again.program.lines, &again.program.variables),
        (&program.lines, &program.variables),
        "{listing}"
    );
}
