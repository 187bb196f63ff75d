//! `#! asm`.

use crate::*;
use typein_builder::{BuildOptions, InMemory, build_listing};

#[test]
fn both_machines_call_assembled_code_by_its_labels() {
    let sandbox = with(&[
        (
            "zx.bas",
            "#! asm z/main.asm\n10 CLEAR @start-1: LOAD \"\"CODE : PRINT \"got \";USR @answer",
        ),
        (
            "cpc.bas",
            "#! asm z/bare.asm at=40000\n10 MEMORY @answer-1:LOAD \"!bare\":CALL @answer:PRINT \"got\";PEEK(@result)",
        ),
        ("z/main.asm", " org 60000\nstart: ds 5\n include \"lib/answer.asm\"\n"),
        ("z/bare.asm", " include \"lib/answer.asm\"\n"),
        (
            "z/lib/answer.asm",
            "answer: ld bc,(value)\n ld (result),bc\n ret\nvalue: incbin \"value.bin\"\nresult: dw 0\n",
        ),
        ("z/lib/value.bin", "*\0"),
    ]);
    assert_eq!(bastape(&sandbox, "zx.bas cpc.bas").stderr, "");
    assert!(bastape(&sandbox, "renumber zx.bas --start 5").success().contains("5 CLEAR @start"));
    play(&sandbox, ZXEMU, "zx.tap", &["expect got 42"]);
    play(&sandbox, CPCEMU, "cpc.cdt", &["expect got 42"]);
}

#[test]
fn the_result_has_the_sources_their_lines_and_their_errors() {
    let build = |included: &str, line: &str| {
        let main = " org 60000\nstart: nop\n include \"b.asm\"";
        let files = InMemory::from_iter([("z/a.asm", main.into()), ("z/b.asm", included.into())]);
        let listing = format!("#! asm z/a.asm\n{line} RANDOMIZE USR @last");
        build_listing("a.bas".as_ref(), listing.as_bytes(), &files, &BuildOptions::default())
    };
    let sound = build("\nlast: ret", "10");
    assert_eq!(sound.files, ["a.bas", "z/a.asm", "z/b.asm"].map(std::path::PathBuf::from));
    let assembly = &sound.product.unwrap().assemblies[0];
    let line = assembly.line_at(assembly.symbol("last").unwrap()).unwrap();
    assert_eq!((&*assembly.files()[line.place.file].name, line.number), ("z/b.asm", 2));

    for (outcome, place) in [
        (build("\n ld a,q\nlast: ret", "10"), "z/b.asm:2:"),
        (build("last: ret", "@start:"), "a.bas:2:2"),
    ] {
        let said = outcome.report.render(typein_builder::Style::Short, false);
        assert!(said.starts_with(place) && said.lines().count() == 1, "{said}");
        assert!(outcome.product.is_none());
    }
}

#[test]
fn at_places_code_that_has_no_org_and_must_agree_with_one() {
    let listing = "#! dialect sinclair\n#! asm a.asm at=50000\n10 CLEAR 49999: LOAD \"\"CODE\n";
    let check =
        |source| with(&[("a.bas", listing), ("a.asm", source)]).run(BASTAPE, &["check", "a.bas"]);
    check(" nop\n jr 50000\n").success();
    check(" org 60000\ns: jp s\n").assert_failed(1, &["60000", "50000"]);
}

#[test]
fn a_variable_cannot_be_used_before_it_is_set() {
    let listing = "#! dialect sinclair\n#! asm a.asm\n10 CLEAR 59999: LOAD \"\"CODE\n";
    let source = " org 60000\n ld hl,y\ny = fwd\nfwd: ret\n";
    let sandbox = with(&[("a.bas", listing), ("a.asm", source)]);
    sandbox.run(BASTAPE, &["check", "a.bas"]).assert_failed(1, &["`y`"]);
}

#[test]
fn code_that_the_listing_never_loads_gets_a_warning() {
    let files =
        ["a.asm", "b.asm"].map(|it| (it, format!(" org 40000\nin_{}: ret", &it[..1]).into()));
    let files = InMemory::from_iter(files);
    for (dialect, lines, cure) in [
        ("sinclair", "10 RANDOMIZE USR @in_a", Some("CLEAR 39999: LOAD \"a\" CODE")),
        ("sinclair", "10 RANDOMIZE USR 40000", Some("LOAD \"a\" CODE")),
        ("sinclair", "10 LOAD \"\" DATA n(): PRINT USR @in_a", Some("LOAD \"a\" CODE")),
        ("sinclair", "#! asm b.asm\n10 LOAD \"a\"CODE : PRINT @in_b", Some("LOAD \"b\" CODE")),
        ("sinclair", "#! asm b.asm\n10 LOAD \"a\"CODE : PRINT USR @in_a", None),
        ("sinclair", "10 INPUT n$: LOAD n$CODE : PRINT USR @in_a", None),
        ("locomotive", "10 CALL @in_a", Some("MEMORY 39999:LOAD \"!a\"")),
        ("locomotive", "10 MEMORY 39999:LOAD \"!A\":CALL @in_a", None),
    ] {
        let listing = format!("#! dialect {dialect}\n#! asm a.asm\n{lines}");
        let options = BuildOptions::default();
        let report = build_listing("g.bas".as_ref(), listing.as_bytes(), &files, &options).report;
        let found = Vec::from_iter(report.iter().filter(|it| it.diagnostic.code == "not-loaded"));
        assert_eq!(found.len(), usize::from(cure.is_some()), "{lines}");
        for (found, cure) in found.iter().zip(cure) {
            let help = found.diagnostic.help.as_deref().unwrap_or_default();
            assert!(help.contains(cure), "{lines}: {help}");
        }
    }
}
