use crate::*;

const HELLO: &[&str] = &["10 PRINT \"HELLO THERE\""];

#[test]
fn a_missing_empty_truncated_or_foreign_file_is_named_with_its_fault() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(HELLO);
        let tape = sandbox.read(emulator.build(&sandbox));
        sandbox.write("empty.tap", "");
        sandbox.write("cut.tap", &tape[..15]);
        sandbox.write("cut-later.tap", &tape[..tape.len() - if emulator == ZX { 5 } else { 100 }]);
        sandbox.write("picture.tap", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01");
        sandbox.write("letter.tap", "Dear Sir,\nI enclose a cheque.\n");
        std::fs::create_dir(sandbox.path("folder")).unwrap();
        for (file, fault) in [
            ("absent.tap", "no such file"),
            ("empty.tap", "empty"),
            ("cut.tap", ""),
            ("cut-later.tap", "block"),
            ("picture.tap", ""),
            ("letter.tap", ""),
            ("folder", "folder"),
        ] {
            emulator.run(&sandbox, &[file], &[]).assert_failed(1, &[file, fault]);
        }
    }
}

#[test]
fn a_file_for_the_other_machine_names_the_other_command() {
    for (maker, taker, command) in [(ZX, CPC, "zxemu"), (CPC, ZX, "cpcemu")] {
        let sandbox = maker.with_listing(HELLO);
        maker.run(&sandbox, &[], &["save-state state.sna"]).success();
        for file in [&maker.build(&sandbox), "game.bas", "state.sna"] {
            taker.run(&sandbox, &[file], &[]).assert_failed(1, &[file, command]);
        }
    }
}

#[test]
fn content_decides_the_format() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(HELLO);
        sandbox.run(BASTAPE, &["build", "game.bas", "-o", "game.tzx"]).success();
        sandbox.write("really-tzx.tap", sandbox.read("game.tzx"));
        sandbox.write("really-listing.sna", sandbox.read("game.bas"));
        for file in ["really-tzx.tap", "really-listing.sna"] {
            assert!(emulator.run(&sandbox, &[file], &[]).success().contains("HELLO THERE"));
        }
    }
}

#[test]
fn a_tape_given_as_the_rom_is_refused() {
    let sandbox = ZX.with_listing(HELLO);
    ZX.run(&sandbox, &["--rom", &ZX.build(&sandbox)], &[]).assert_failed(1, &["game.tap", "ROM"]);
}

#[test]
fn a_broken_listing_is_shown_with_its_place() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(&["10 PRINT 1", "20 PRINT (2"]);
        emulator.run(&sandbox, &["game.bas"], &[]).assert_failed(1, &["game.bas:3:", "PRINT (2"]);
    }
}

#[test]
fn a_basic_error_is_shown_with_its_source_line() {
    for (emulator, report) in [(ZX, "RETURN without GOSUB"), (CPC, "Unexpected RETURN")] {
        let sandbox = emulator.with_listing(&["# a comment", "10 PRINT 1", "20 RETURN"]);
        emulator.run(&sandbox, &["game.bas"], &[]).assert_failed(0, &["game.bas:4: ", report]);
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    let sandbox = Sandbox::default();
    for (arguments, word) in [
        (&["--frames", "many"][..], "many"),
        (&["--tape-speed", "warp"], "instant"),
        (&["--volume", "101"], "0 to 100"),
        (&["--do", "scren"], "`screen`"),
        (&["--do", "wait"], "wait N"),
        (&["--do", "press entr"], "`enter`"),
        (&["--do", "poke 40000 256"], "0 to 255"),
        (&["--do", "peek 65535 2"], "length"),
        (&["--do", "type ж"], "ж"),
        (&["--poke", "70000,1"], "65535"),
    ] {
        ZX.run(&sandbox, arguments, &[]).assert_failed(2, &[word]);
    }
}

#[test]
fn no_output_goes_over_an_input() {
    let sandbox = ZX.with_listing(HELLO);
    let before = sandbox.read(ZX.build(&sandbox));
    for option in ["--save-tape", "--profile", "--record-audio"] {
        ZX.run(&sandbox, &["game.tap", option, "./game.tap"], &[]).assert_failed(1, &["game.tap"]);
        ZX.run(&sandbox, &[option, "nowhere/file.tap"], &[]).assert_failed(1, &["nowhere"]);
    }
    for command in ["screenshot game.tap", "save-state game.tap"] {
        ZX.run(&sandbox, &["game.tap"], &[command]).assert_failed(1, &["game.tap"]);
    }
    assert_eq!(sandbox.read("game.tap"), before);
}

#[test]
fn with_no_display_and_no_terminal_it_runs_headless_and_says_why() {
    let sandbox = ZX.with_listing(HELLO);
    let outcome = sandbox.run(ZX.program, &["game.bas"]);
    assert!(outcome.stderr.contains("--headless"));
    assert!(outcome.success().contains("HELLO THERE"));
}

#[test]
fn a_missing_rom_is_named_with_its_hash_and_folder() {
    let sandbox = Sandbox::default();
    let outcome: Outcome =
        CPC.headless(&sandbox, &[]).env_remove("TYPEIN_ROMS").output().unwrap().into();
    outcome.assert_failed(1, &["cpc464.rom", "00960d9b", sandbox.data().to_str().unwrap()]);
}

#[test]
fn with_strict_a_basic_error_ends_the_run_at_once() {
    for (emulator, report) in [(ZX, "RETURN without GOSUB"), (CPC, "Unexpected RETURN")] {
        let sandbox = emulator.with_listing(&["10 RETURN"]);
        for file in ["game.bas", &emulator.build(&sandbox)] {
            for script in [&[][..], &["timeout 4000000000", "expect NEVER"]] {
                emulator.run(&sandbox, &[file, "--strict"], script).assert_failed(1, &[report]);
            }
        }
        let direct = emulator.run(&sandbox, &["--strict"], &["basic RETURN", "wait 50"]);
        assert!(direct.status == Some(1) && direct.stdout.contains(report), "{direct:?}");
        emulator
            .run(&sandbox, &["--strict"], &["basic PRINT 1", "press break", "wait 50"])
            .success();
        emulator.write_listing(&sandbox, &["10 STOP"]);
        emulator.run(&sandbox, &["game.bas", "--strict"], &[]).success();
    }
}
