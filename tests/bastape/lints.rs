//! The warnings that need the tape. Each listing is run too: it must fail on the ROM just when it
//! is warned of.

use crate::*;

/// Each case is a directive's options, the statements, and the warning if there is one.
fn prove(emulator: &str, dialect: &str, cases: &[(&str, &str, Option<&str>)]) {
    let sandbox = Sandbox::default();
    sandbox.write("part.bin", [0; 200]);
    for (options, statements, warning) in cases {
        let program = format!("10 {statements}\n9000 PRINT \"all\";\"right\"");
        sandbox
            .write("a.bas", format!("#! dialect {dialect}\n#! code part.bin {options}\n{program}"));
        let said = bastape(&sandbox, "check a.bas --format short").stderr;
        assert!(warning.map_or(said.is_empty(), |it| said.contains(it)), "{statements}: {said}");
        let shown = play(&sandbox, emulator, "a.bas", &["wait 150", "screen"]);
        assert_eq!(
            shown.contains("allright"),
            warning.is_none(),
            "{options} {statements}: {shown}"
        );
    }
}

#[test]
fn the_spectrum_fails_just_where_it_is_warned() {
    let (missing, stack) = (Some("there is no"), Some("over the stack"));
    prove(
        ZXEMU,
        "sinclair",
        &[
            ("at=50000", "LOAD \"part \"CODE", None),
            ("at=50000", "LOAD \"PART\"CODE", Some("did you mean `part`?")),
            ("at=50000", "LOAD \"part\"", missing),
            ("at=50000", "LOAD \"part\" DATA a()", missing),
            ("at=50000 name=abcdefghij", "LOAD \"abcdefghijk\"CODE", None),
            ("at=23760", "LOAD \"\"CODE", Some("over the program")),
            ("at=50000", "LOAD \"\"CODE 23760", Some("over the program")),
            ("at=23760", &format!("REM {}\n20 LOAD \"\"CODE", "x".repeat(200)), None),
            ("at=65200", "LOAD \"\"CODE", stack),
            ("at=65200", "LOAD \"\"CODE : CLEAR 65199", stack),
            ("at=65200", "CLEAR 65199: LOAD \"\"CODE", None),
            ("at=50000", "CLEAR 50100: LOAD \"part\"CODE", stack),
            ("at=65200", "LET t=65199: CLEAR t: LOAD \"\"CODE", None),
            ("at=65200", "GO TO 30\n20 LOAD \"\"CODE : GO TO 9000\n30 CLEAR 65199: GO TO 20", None),
        ],
    );
}

#[test]
fn the_cpc_fails_just_where_it_is_warned() {
    let full = Some("Memory full");
    let strings = "FOR i=1 TO 9:a$=SPACE$(255):NEXT:IF PEEK(&A800) THEN END";
    prove(
        CPCEMU,
        "locomotive",
        &[
            ("at=&9000", "MEMORY &8FFF:LOAD \"!PART\"", None),
            ("at=&9000", "MEMORY &8FFF:LOAD \"!prat\"", Some("did you mean `part`?")),
            ("at=&9000", "OPENIN \"!scores\"", Some("there is no file")),
            ("at=&9000", "LOAD \"!part\"", Some("MEMORY 36863")),
            ("at=&8000", "MEMORY &9000:LOAD \"!\"", full),
            ("at=&1000", "MEMORY &FFF:LOAD \"!\"", Some("needs 4K")),
            ("at=&A800", &format!("LOAD \"!\":{strings}"), None),
            ("at=&9000", "MEMORY &8FFF:LOAD \"!part\",&7000", full),
            ("at=&9000", "LOAD \"!part\",&C000", None),
            ("at=&170", "LOAD \"!part\"", Some("over the program")),
            ("at=&BF80", "LOAD \"!part\"", Some("over the stack")),
            ("at=&9000", "m=&8FFF:MEMORY m:LOAD \"!part\"", None),
        ],
    );
}

#[test]
fn a_file_that_the_program_saves_is_not_missed() {
    let sandbox = with(&[("a.bas", "10 DIM a(1): SAVE \"hi\" DATA a(): LOAD \"hi\" DATA a()")]);
    bastape(&sandbox, "check a.bas --strict").success();
}

#[test]
fn symbol_after_wipes_the_graphics_out() {
    let art = "# XXXXXXXX\n".repeat(8);
    let program = "10 SYMBOL AFTER 200:MODE 2:PRINT CHR$(240):PRINT \"done\"";
    let sandbox = with(&[("a.bas", &format!("#! graphics\n{art}{program}"))]);
    bastape(&sandbox, "check a.bas --strict").assert_failed(1, &["wipes out"]);
    assert_eq!(play(&sandbox, CPCEMU, "a.bas", &["expect done", "peek 0xc000"]).trim(), "18");
}
