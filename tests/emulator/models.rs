use crate::*;

const ALL: [(Emulator, &str); 7] = [
    (ZX, "16k"),
    (ZX, "48k"),
    (ZX, "128k"),
    (ZX, "plus2"),
    (CPC, "464"),
    (CPC, "664"),
    (CPC, "6128"),
];

/// The name of the model that a run ends on.
fn model_of(emulator: Emulator, sandbox: &Sandbox, arguments: &[&str]) -> (&'static str, String) {
    let name = format!("model.{}", emulator.states[0]);
    let outcome = emulator.run(sandbox, arguments, &["wait 400", &format!("save-state {name}")]);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let state = typein_media::read(&sandbox.read(name), "", None).unwrap();
    (state.model.unwrap().name(), outcome.stderr)
}

/// Builds a tape that does not say which model it is for, with code at 32768.
fn bare_tape(emulator: Emulator, lines: &[&str], code: &[u8]) -> (Sandbox, String) {
    let directive = ["#! code code.bin at=32768"].into_iter().filter(|_| !code.is_empty());
    let sandbox = emulator.with_listing(&Vec::from_iter(directive.chain(lines.iter().copied())));
    sandbox.write("code.bin", code);
    let tape = emulator.build(&sandbox);
    (sandbox, tape)
}

#[test]
fn every_model_loads_types_and_shows_its_variables_and_profile() {
    for (emulator, model) in ALL {
        let sandbox =
            emulator.with_listing(&["10 DIM a(2): LET a(2)=42: PRINT \"SET\"", emulator.get_key]);
        let state = format!("state.{}", emulator.states[0]);
        let script = [
            "expect SET",
            "type q",
            "wait 20",
            "basic LET b$=k$+\"!\"",
            "wait 50",
            "var a(2)",
            "var b$",
            &format!("save-state {state}"),
        ];
        let arguments = ["game.bas", "--model", model, "--profile", "lines.csv"];
        assert_eq!(emulator.run(&sandbox, &arguments, &script).success(), "42\nq!\n", "{model}");
        assert!(
            String::from_utf8(sandbox.read("lines.csv")).unwrap().contains("\n10,1,"),
            "{model}"
        );
        assert_eq!(model_of(emulator, &sandbox, &[&state]).0, model);
        let load = format!("load-state {state}");
        assert_eq!(emulator.run(&sandbox, &[], &[&load, "var b$"]).success(), "q!\n", "{model}");
    }
}

#[test]
fn the_option_overrules_the_file_which_overrules_the_setting() {
    let sandbox = ZX.with_listing(&["#! model 16k", "10 PRINT 1"]);
    assert_eq!(model_of(ZX, &sandbox, &[]).0, "48k");
    sandbox
        .write(sandbox.config().join("settings.toml"), "model = \"plus2\"\n[cpc]\nmodel = 664\n");
    assert_eq!(model_of(CPC, &sandbox, &[]).0, "664");
    assert_eq!(model_of(ZX, &sandbox, &["game.bas"]).0, "16k");
    assert_eq!(model_of(ZX, &sandbox, &["game.bas", "--model", "128K"]).0, "128k");
    assert_eq!(model_of(ZX, &sandbox, &["--model", "auto"]).0, "48k");
    assert_eq!(model_of(ZX, &sandbox, &[]).0, "plus2");
    ZX.run(&sandbox, &["model.szx", "--model", "48k"], &[]).assert_failed(1, &["+2", "48K"]);
    ZX.run(&sandbox, &["--model", "6128"], &[]).assert_failed(2, &["128k"]);
}

#[test]
fn a_tape_that_cannot_work_on_the_small_machine_gets_the_big_one() {
    // Fills banks 1 and 3 with different bytes, and returns.
    let fill = |bank: u8| {
        [
            0x01,
            0xfd,
            0x7f,
            0x3e,
            0x10 | bank,
            0xed,
            0x79,
            0x21,
            0,
            0xc0,
            0x11,
            1,
            0xc0,
            0x01,
            0,
            0x10,
            0x77,
            0xed,
            0xb0,
        ]
    };
    let back = [0x01, 0xfd, 0x7f, 0x3e, 0x10, 0xed, 0x79, 0xfb, 0xc9];
    let banked = [&[0xf3][..], &fill(1), &fill(3), &back].concat();
    let in_one_bank = [&[0xf3][..], &fill(1), &back].concat();
    let hang = "20 IF PEEK 49152 THEN GO TO 20";
    let page_on = "30 RANDOMIZE USR 32768: GO TO 30";
    let run_code = "10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768: PAUSE 0";
    for (emulator, lines, code, model) in [
        (ZX, &["#! model 128k", "10 PLAY \"c\": PAUSE 0"][..], &[][..], "128k"),
        (ZX, &[run_code], &banked, "128k"),
        (ZX, &[run_code.trim_end_matches(": PAUSE 0"), hang, page_on], &banked, "128k"),
        // A 48K has room for this at the same address.
        (ZX, &[run_code], &in_one_bank, "48k"),
        (ZX, &["10 IF PEEK 23388=0 THEN PRINT \"128K ONLY\"", "20 PAUSE 0"], &[], "128k"),
        (CPC, &["#! model 6128", "10 GRAPHICS PEN 2:CALL &BB18"], &[], "6128"),
        (
            CPC,
            &[
                "10 MEMORY &3FFF:OUT &7F00,&C4:POKE &4000,1:OUT &7F00,&C0:IF PEEK(&4000) THEN CALL 0",
            ],
            &[],
            "6128",
        ),
        (ZX, &["#! model 128k", "10 PLAY \"c\"", "20 PRINT 1/PEEK 30000"], &[], "128k"),
        // These fail only after an introduction.
        (ZX, &["5 PAUSE 0: IF INKEY$<>\" \" THEN GO TO 5", run_code], &banked, "128k"),
        (ZX, &["#! model 128k", "10 PAUSE 0: PLAY \"c\": PAUSE 0: GO TO 10"], &[], "128k"),
        (CPC, &["#! model 6128", "10 INPUT a$:CALL &BB18:FRAME:GOTO 10"], &[], "6128"),
        // An error that comes of the trial's own answer counts for nothing.
        (ZX, &["5 INPUT a$: IF a$=\"\" THEN PRINT 1/PEEK 23388", run_code], &[0xc9], "48k"),
        (ZX, &["10 PRINT 1/0"], &[], "48k"),
        (CPC, &["10 CALL 0"], &[], "464"),
    ] {
        let (sandbox, tape) = bare_tape(emulator, lines, code);
        assert_eq!(model_of(emulator, &sandbox, &[&tape]).0, model, "{lines:?}");
    }
}

#[test]
fn a_tape_that_works_on_both_starts_on_the_small_one_and_is_offered_the_other() {
    let detect = "10 CLEAR 32767: POKE 49152,0: OUT 32765,17: POKE 49152,1: OUT 32765,16: PRINT PEEK 49152: PAUSE 0";
    for (emulator, line, small, offer) in [
        (ZX, detect, "48k", "--model 128k"),
        (ZX, "10 OUT 65533,8: OUT 49149,15: PAUSE 0", "48k", "--model 128k"),
        (
            ZX,
            "#! model 128k\n10 PAUSE 0: IF INKEY$=\"m\" THEN PLAY \"c\"\n20 GO TO 10",
            "48k",
            "--model 128k",
        ),
        (CPC, "#! model 6128\n10 IF INKEY$=\"f\" THEN FILL 1\n20 GOTO 10", "464", "--model 6128"),
        (CPC, "10 OUT &7F00,&C4:OUT &7F00,&C0:CALL &BB18", "464", "--model 6128"),
    ] {
        let (sandbox, tape) = bare_tape(emulator, &[line], &[]);
        let (model, notes) = model_of(emulator, &sandbox, &[&tape]);
        assert_eq!((model, notes.matches(offer).count()), (small, 1), "{line}: {notes}");
        assert_eq!(model_of(emulator, &sandbox, &[&tape, "--model", small]).1, "");
    }
}

#[test]
fn a_tape_that_crashes_under_128_basic_is_loaded_as_after_usr_0() {
    // 128 BASIC keeps its paging routines in the printer's buffer.
    let wipe = "10 FOR a=23296 TO 23400: POKE a,199: NEXT a: PLOT 0,0: PRINT \"ALIVE\": STOP";
    let (sandbox, tape) = bare_tape(ZX, &[wipe], &[]);
    let outcome = ZX.run(&sandbox, &[&tape, "--model", "128k"], &[]);
    assert!(outcome.stderr.contains("USR 0") && outcome.stdout.contains("9 STOP"), "{outcome:?}");
}

#[test]
fn a_program_that_waits_at_the_prompt_gets_a_hint() {
    for (autostart, is_hinted) in [("#! autostart off", true), ("", false)] {
        let (sandbox, tape) = bare_tape(ZX, &[autostart, "10 PRINT 1"], &[]);
        assert_eq!(ZX.run(&sandbox, &[&tape], &[]).stderr.contains("type RUN"), is_hinted);
    }
}

#[test]
fn a_faster_cpu_does_more_in_each_frame() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(&["10 LET n=0: PRINT \"GO\"", "20 LET n=n+1: GOTO 20"]);
        let count = |speed| -> f64 {
            let arguments = ["game.bas", "--cpu-speed", speed];
            let script = ["expect GO", "wait 200", "var n"];
            emulator.run(&sandbox, &arguments, &script).success().trim().parse().unwrap()
        };
        let ratio = count("4") / count("1");
        assert!((3.7..4.8).contains(&ratio), "{ratio}");
    }
}

#[test]
fn each_models_rom_can_be_written_and_used() {
    for (emulator, model) in ALL {
        let sandbox = Sandbox::default();
        sandbox.run(emulator.program, &["--model", model, "--write-rom", "own.rom"]).success();
        let script = ["basic PRINT 1111*9", "expect 9999"];
        emulator.run(&sandbox, &["--model", model, "--rom", "own.rom"], &script).success();
    }
}
