//! `--compile` and `#! compile`. The compiler's own tests compare its results with the ROM's.

use crate::*;

const SUM: &str = "10 LET s=0: FOR i=1 TO 3000: LET s=s+i: NEXT i\n20 PRINT \"SUM \";s\n";

#[test]
fn a_compiled_tape_gives_the_same_result_sooner_and_its_size_is_told() {
    let sandbox = with(&[("sum.bas", SUM)]);
    let built = bastape(&sandbox, "build sum.bas --dialect sinclair --compile -o fast.tap");
    assert!(built.stderr.contains("compiled: 61 bytes of BASIC, "), "{}", built.stderr);
    assert!(built.stderr.contains(" bytes free"), "{}", built.stderr);
    built.success();
    // Interpreted, it takes 26 seconds.
    for model in ["48k", "128k"] {
        play(
            &sandbox,
            ZXEMU,
            &format!("fast.tap --model {model}"),
            &["timeout 300", "expect SUM 4501500"],
        );
    }
}

#[test]
fn the_emulator_obeys_the_directive_and_shows_an_errors_source_line() {
    let listing = format!("#! compile\n#! autostart 10\n5 STOP\n{SUM}30 PRINT 1: PRINT s/0\n");
    let sandbox = with(&[("sum.bas", &listing)]);
    let run = sandbox
        .run(ZXEMU, &["sum.bas", "--headless", "--do", "timeout 300", "--do", "expect 30:2"]);
    assert!(
        run.stderr.contains("6 Number too big, 30:2") && run.stderr.contains("sum.bas:6"),
        "{}",
        run.stderr
    );
    run.success();
}

#[test]
fn what_cannot_be_compiled_is_shown_in_the_listing() {
    for (listing, said) in [
        ("#! compile\n10 CLS\n20 CLS: MERGE \"\"", "a.bas:3:9: error: line 20 cannot be compiled"),
        (
            "#! compile\n#! model 128k\n10 PLAY \"abc\"",
            "a.bas:3:4: error: line 10 cannot be compiled",
        ),
        ("#! compile\n#! dialect locomotive\n10 PRINT 1", "only Sinclair BASIC can be compiled"),
        ("#! compile except=9-1\n10 BORDER 1", "a.bas:1:"),
        ("#! compile\n#! model 16k\n10 DIM a(1500): PLOT 1,1", "below address 32600"),
    ] {
        let sandbox = with(&[("a.bas", listing)]);
        let dialect = if listing.contains("dialect") { "" } else { " --dialect sinclair" };
        let refused = bastape(&sandbox, &format!("build a.bas -o a.tzx --format short{dialect}"));
        assert!(refused.stderr.contains(said), "{listing}\n{}", refused.stderr);
        assert!(!sandbox.path("a.tzx").exists());
    }
}

#[test]
fn a_delay_is_warned_of_unless_it_keeps_its_pace() {
    for (words, warns) in [("", true), ("keep-pace", false), ("except=5,10-20", false)] {
        let listing = format!("#! compile {words}\n10 BORDER 1: FOR i=1 TO 99: NEXT i");
        let built = bastape(&with(&[("a.bas", &listing)]), "build a.bas -o a.tap");
        assert_eq!(built.stderr.contains("only passes time"), warns, "{}", built.stderr);
        built.success();
    }
}

#[test]
fn it_loads_its_code_and_data_and_then_another_program() {
    let first = "#! compile\n#! asm add.asm\n#! data names.txt array=n$\n\
        10 CLEAR 39999: LOAD \"\"CODE : LOAD \"\" DATA n$()\n20 PRINT USR @answer;n$(2,2 TO ): LOAD \"\"";
    let sandbox = with(&[
        ("first.bas", first),
        ("add.asm", " org 40000\nanswer: ld bc,42\n ret"),
        ("names.txt", "ann\nbob\n"),
        ("second.bas", "10 PRINT \"SECOND\""),
    ]);
    bastape(&sandbox, "build first.bas second.bas --dialect sinclair").success();
    sandbox.write("both.tap", [sandbox.read("first.tap"), sandbox.read("second.tap")].concat());
    play(&sandbox, ZXEMU, "both.tap", &["expect 42ob", "expect SECOND", "expect 0 OK, 10:1"]);
}

#[test]
fn it_saves_data_and_loads_it_back() {
    let listing = "#! compile\n10 DIM a(3): LET a(2)=1.5: SAVE \"t\" DATA a()\n\
        20 LET b=4: DIM a(1): PRINT \"SAVED\": PAUSE 0: LOAD \"\" DATA a(): PRINT \"GOT \";a(2)*b";
    let script = [
        "expect Start tape",
        "press enter",
        "expect SAVED",
        "tape insert t.tap",
        "press enter",
        "expect GOT 6",
    ];
    play(&with(&[("a.bas", listing)]), ZXEMU, "a.bas --save-tape t.tap", &script);
}
