use crate::*;

#[test]
fn the_last_few_runs_can_each_be_resumed() {
    let sandbox = ZX.with_listing(&["10 LET n=0", ZX.get_key, "30 LET n=n+1: GOTO 20"]);
    for _ in 0..3 {
        ZX.run(&sandbox, &["game.bas", "--resume"], &["type a", "wait 30"]).success();
    }
    assert_eq!(ZX.run(&sandbox, &["game.bas", "--resume=3"], &["var n"]).success(), "1\n");
    ZX.run(&sandbox, &["game.bas", "--resume=9"], &["var n"]).assert_failed(1, &["only 4"]);
}

#[test]
fn a_bundled_game_finds_its_states_where_the_first_release_kept_them() {
    for (emulator, game, state) in [
        (ZX, "warlock", "spectrum/warlock-8413aba7/resume.szx"),
        (ZX, "speculator", "spectrum/speculator-9f326f7c/resume.szx"),
        (ZX, "adventure", "spectrum/adventure-7d9b31d2/resume.szx"),
        (CPC, "dealer", "cpc/dealer-32e22fcc/resume.sna"),
        (CPC, "wqrdli", "cpc/wqrdli-671841a8/resume.sna"),
    ] {
        let (sandbox, name) = (Sandbox::default(), format!("old.{}", emulator.states[0]));
        emulator.run(&sandbox, &[], &["poke 30000 0xa5", &format!("save-state {name}")]).success();
        sandbox.write(sandbox.data().join("states").join(state), sandbox.read(name));
        let tape = typein_games::find(game).unwrap().tape;
        for called in [game, tape.path] {
            let outcome = emulator.run(&sandbox, &[called, "--resume"], &["peek 30000"]);
            assert_eq!(outcome.success(), "a5\n", "{called}");
            sandbox.write(tape.path, tape.bytes);
        }
    }
}
