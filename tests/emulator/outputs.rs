use crate::*;

#[test]
fn no_output_replaces_another_kind_of_file() {
    let sandbox = ZX.with_listing(&["10 PRINT 1"]);
    let tape = sandbox.read(ZX.build(&sandbox));
    ["tape.png", "tape.sna", "tape.wav"].iter().for_each(|name| sandbox.write(name, &tape));
    let listing = sandbox.read("game.bas");
    for call in [
        &["--profile", "game.bas"][..],
        &["--record-audio", "tape.wav"],
        &["--save-tape", "game.bas"],
        &["--do", "screenshot tape.png"],
        &["--do", "save-state tape.sna"],
    ] {
        ZX.run(&sandbox, call, &[]).assert_failed(1, &[call[1].rsplit(' ').next().unwrap()]);
    }
    sandbox.run(ZX.program, &["--write-rom", "game.tap"]).assert_failed(1, &["game.tap"]);
    assert_eq!(sandbox.read("game.bas"), listing);
    assert!(
        ["game.tap", "tape.png", "tape.sna", "tape.wav"].iter().all(|it| sandbox.read(it) == tape)
    );
}

#[test]
fn no_output_replaces_an_input_or_another_output_but_each_replaces_its_own_kind() {
    let sandbox = ZX.with_listing(&["#! code empty.csv at=40000", "10 PRINT 1"]);
    sandbox.write("empty.csv", "line,runs,t_states\n");
    ZX.run(&sandbox, &["game.bas", "--profile", "empty.csv"], &[]).assert_failed(1, &["reads"]);
    ZX.run(&sandbox, &["--profile", "x", "--record-audio", "./x"], &[]).assert_failed(1, &["x"]);
    ZX.run(&sandbox, &["--profile", "x.png"], &["screenshot x.png"]).assert_failed(1, &["x.png"]);
    let script = ["screenshot a.png", "screenshot a.png", "save-state a.z80"];
    ZX.run(&sandbox, &["--profile", "a.csv", "--record-audio", "a.wav"], &script).success();
    let script = [&["load-state a.z80"], &script[..]].concat();
    ZX.run(&sandbox, &["--profile", "a.csv", "--record-audio", "a.wav"], &script).success();
    ZX.run(&sandbox, &["a.z80"], &["save-state a.z80"]).assert_failed(1, &["reads"]);
}

#[cfg(unix)]
#[test]
fn control_codes_in_a_name_do_not_reach_the_terminal() {
    let name = "a\x1b[2J\u{9b}\nb";
    let sandbox = Sandbox::default();
    sandbox.write(format!("{name}.bas"), "10 GO TO 99: RETURN\n99 RETURN\n");
    sandbox.write(format!("{name}.tap"), "");
    let [listing, tape, absent] = ["bas", "tap", "pok"].map(|end| format!("{name}.{end}"));
    for call in [
        &[&listing[..]][..],
        &["one.tap", &tape],
        &[&tape],
        &[&absent],
        &["--poke", &absent],
        &["--settings", &listing],
    ] {
        let said = ZX.run(&sandbox, call, &[]).stderr;
        assert!(said.contains("a?[2J??b") && !said.contains(['\x1b', '\u{9b}']), "{said:?}");
    }
}

#[test]
fn a_zipped_listing_reads_its_zip_and_nothing_else() {
    let sandbox = Sandbox::default();
    let listing = b"#! code data.bin at=40000\n10 LOAD \"\"CODE : PRINT \"BYTE \";PEEK 40000\n";
    sandbox.write("data.bin", [1]);
    write_zip(&sandbox, "with.zip", &[("src/game.bas", listing), ("src/data.bin", &[77])]);
    assert!(ZX.run(&sandbox, &["with.zip"], &[]).success().contains("BYTE 77"));
    write_zip(&sandbox, "without.zip", &[("game.bas", listing)]);
    ZX.run(&sandbox, &["without.zip"], &[]).assert_failed(1, &["data.bin"]);
}

#[test]
fn each_emulator_takes_its_own_tape_from_a_zip() {
    let tapes = BOTH.map(|emulator| {
        let sandbox = emulator.with_listing(&[&format!("10 PRINT \"{}\"", emulator.dialect)]);
        sandbox.read(emulator.build(&sandbox))
    });
    let sandbox = Sandbox::default();
    write_zip(&sandbox, "both.zip", &[("game.tap", &tapes[0]), ("game.cdt", &tapes[1])]);
    for emulator in BOTH {
        assert!(emulator.run(&sandbox, &["both.zip"], &[]).success().contains(emulator.dialect));
    }
}
