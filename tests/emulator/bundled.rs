use crate::*;

const GAMES: [(Emulator, &str); 5] =
    [(ZX, "warlock"), (ZX, "speculator"), (ZX, "adventure"), (CPC, "dealer"), (CPC, "wqrdli")];

#[test]
fn each_game_is_listed_and_starts_by_name_from_any_folder() {
    let sandbox = Sandbox::default();
    for (emulator, name) in GAMES {
        let tape = format!("{name}.{}", emulator.tape);
        assert!(sandbox.run(emulator.program, &["--list"]).success().contains(&tape));
        for called in [name, &tape] {
            let outcome = emulator.run(&sandbox, &[called], &[]);
            assert!(outcome.stderr.contains("bundled"), "{}", outcome.stderr);
            let screen = outcome.success();
            assert!(screen.to_lowercase().contains(name), "{screen}");
        }
    }
}

#[test]
fn each_game_loads_by_true_pulses() {
    let sandbox = Sandbox::default();
    for (emulator, name) in GAMES {
        let screen = emulator.run(&sandbox, &[name, "--tape-speed", "fast"], &[]).success();
        assert!(screen.to_lowercase().contains(name), "{screen}");
    }
}

#[test]
fn an_edited_game_shows_the_change_as_a_listing_and_as_a_tape() {
    for (emulator, name) in [(ZX, "warlock"), (CPC, "dealer")] {
        let sandbox = Sandbox::default();
        sandbox.run(BASTAPE, &["source", name, "-d", "."]).success();
        let listing = format!("{name}.bas");
        let text = String::from_utf8(sandbox.read(&listing)).unwrap();
        let edited = text
            .replace("econstruction", "ecombobulated")
            .replace("ECONSTRUCTION", "ECOMBOBULATED");
        sandbox.write(&listing, edited);
        sandbox.run(BASTAPE, &["build", &listing]).success();
        for file in [listing, format!("{name}.{}", emulator.tape)] {
            let outcome = emulator.run(&sandbox, &[&file], &[]);
            assert!(!outcome.stderr.contains("bundled"));
            assert!(outcome.success().to_lowercase().contains("recombobulated"));
        }
    }
}

#[test]
fn a_game_for_the_other_machine_names_the_other_command() {
    let sandbox = Sandbox::default();
    ZX.run(&sandbox, &["dealer.cdt"], &[]).assert_failed(1, &["dealer.cdt", "cpcemu"]);
    CPC.run(&sandbox, &["warlock"], &[]).assert_failed(1, &["warlock", "zxemu"]);
    ZX.run(&sandbox, &["worlock.tap"], &[]).assert_failed(1, &["no such file", "warlock.tap"]);
}

#[test]
fn typein_takes_the_games_keys_and_options_of_both_machines() {
    const TYPEIN: &str = env!("CARGO_BIN_EXE_typein");
    let sandbox = Sandbox::default();
    let list = sandbox.run(TYPEIN, &["--list"]).success();
    assert!(GAMES.iter().all(|(_, name)| list.contains(name)), "{list}");
    for (name, key) in [("warlock", "press extend"), ("dealer", "press copy")] {
        let options = ["--headless", "--monitor", "green", "--issue", "2"];
        let script = ["--do", "expect reconstruction", "--do", "screen", "--do", key];
        let screen = sandbox.run(TYPEIN, &[&[name], &options[..], &script].concat()).success();
        assert!(screen.to_lowercase().contains(name), "{screen}");
    }
    let screen = sandbox.run(TYPEIN, &["--headless", "--model", "6128"]).success();
    assert!(screen.contains("BASIC 1.1"), "{screen}");
}
