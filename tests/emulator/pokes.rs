use crate::*;

const TRAINERS: &str =
    "NInfinite lives\r\nM 8 40000 1 0\r\nZ 8 40001 2 0\r\nNStart level\r\nZ 8 40002 256 0\r\nY\r\n";

/// The three bytes at 40000, once a tape has loaded other bytes over them.
fn poked(arguments: &[&str]) -> Outcome {
    let sandbox = Sandbox::default();
    let save = ["basic SAVE \"c\" CODE 40000,3", "press enter", "expect 0 OK"];
    ZX.run(&sandbox, &["--save-tape", "code.tap", "--do", "poke 40000 9 9 9"], &save).success();
    sandbox.write("game.pok", TRAINERS);
    sandbox.write("bad.pok", "NLives\nZ 8 70000 1 0\nY\n");
    ZX.run(
        &sandbox,
        &[&["code.tap"], arguments].concat(),
        &["expect 0 OK", "wait 5", "peek 40000 3"],
    )
}

#[test]
fn pokes_go_in_after_the_load() {
    assert_eq!(poked(&[]).success(), "090909\n");
    assert_eq!(poked(&["--poke", "40001,0x20", "--poke", "40002=7"]).success(), "092007\n");
}

#[test]
fn a_pok_file_gives_all_its_trainers_or_the_chosen_ones() {
    let all = poked(&["--poke", "game.pok"]);
    assert!(all.stderr.contains("Start level"));
    assert_eq!(all.success(), "010209\n");
    assert_eq!(poked(&["--poke", "game.pok", "--trainer", "level=5"]).success(), "090905\n");
    poked(&["--poke", "game.pok", "--trainer", "ammo"]).assert_failed(1, &["Infinite lives"]);
    poked(&["--poke", "bad.pok"]).assert_failed(1, &["bad.pok:2", "70000"]);
}

#[test]
fn a_program_finds_a_poke_to_free_memory_at_once() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(&["10 LET a=PEEK(30000): PRINT \"READ\""]);
        let outcome =
            emulator.run(&sandbox, &["game.bas", "--poke", "30000,77"], &["expect READ", "var a"]);
        assert_eq!(outcome.success(), "77\n");
    }
}

#[test]
fn a_trainer_for_the_128k_takes_its_bank_there_and_is_left_out_elsewhere() {
    let sandbox = Sandbox::default();
    sandbox.write("game.pok", "NBoth\nZ 2 32768 1 0\nNBig\nM 8 32769 2 0\nZ 3 49152 3 0\nY\n");
    let small = ZX.run(&sandbox, &["--poke", "game.pok"], &["peek 32768 2"]);
    small.assert_failed(0, &["`Big`", "left out"]);
    assert_eq!(small.stdout, "0100\n");
    ZX.run(&sandbox, &["--poke", "game.pok", "--trainer", "big"], &[]).assert_failed(1, &["128K"]);
    ZX.run(&sandbox, &[], &["poke 3:49152 1"]).assert_failed(1, &["no such bank"]);
    let script = ["poke 4:49153 5", "peek 32768 2", "peek 49152", "peek 3:49152", "peek 4:49152 2"];
    let arguments = ["--model", "128k", "--poke", "game.pok", "--poke", "4:49152,4"];
    assert_eq!(ZX.run(&sandbox, &arguments, &script).success(), "0102\n00\n03\n0405\n");
}
