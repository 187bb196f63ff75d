use crate::*;
use std::fs::File;

#[test]
fn each_save_restarts_the_listing_and_a_broken_one_is_reported() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(&["10 PRINT \"FIRST\""]);
        let log = File::create(sandbox.path("log")).unwrap();
        let mut command = emulator.headless(&sandbox, &["game.bas", "--watch"]);
        let mut child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        let shown = std::panic::catch_unwind(|| {
            let see = |text| {
                wait_until(text, || String::from_utf8_lossy(&sandbox.read("log")).contains(text))
            };
            see("FIRST");
            emulator.write_listing(&sandbox, &["10 PRINT (\"BROKEN\""]);
            see("game.bas:2:");
            // As editors do that save by renaming.
            sandbox.write("draft", "10 PRINT \"SECOND\"\n");
            std::fs::rename(sandbox.path("draft"), sandbox.path("game.bas")).unwrap();
            see("SECOND");
        });
        child.kill().unwrap();
        child.wait().unwrap();
        shown.unwrap();
    }
}

#[test]
fn a_broken_save_leaves_the_old_run_going() {
    let sandbox = ZX.with_listing(&["10 LET n=1: PRINT \"FIRST\"", "20 LET n=n+1: GO TO 20"]);
    let mut command = ZX.headless(&sandbox, &["game.bas", "--watch", "--script", "-"]);
    command.stdin(Stdio::piped()).stderr(File::create(sandbox.path("log")).unwrap());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "expect FIRST\nsave-state started.sna").unwrap();
    wait_until("the start", || sandbox.path("started.sna").exists());
    ZX.write_listing(&sandbox, &["10 PRNT 1"]);
    wait_until("the error", || String::from_utf8_lossy(&sandbox.read("log")).contains("PRNT"));
    writeln!(input, "timeout 0\nexpect FIRST\nvar n").unwrap();
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_listing_starts_at_a_line_or_a_label() {
    for emulator in BOTH {
        let lines = [
            "10 PRINT \"TITLE\": STOP",
            "@level:",
            "300 PRINT \"LEVEL\"",
            "400 @end: PRINT \"END\"",
        ];
        let sandbox = emulator.with_listing(&lines);
        for (place, is_level_shown) in [("300", true), ("@level", true), ("@end", false)] {
            let screen = emulator.run(&sandbox, &["game.bas", "--start-at", place], &[]).success();
            let shown = ["TITLE", "LEVEL", "END"].map(|word| screen.contains(word));
            assert_eq!(shown, [false, is_level_shown, true], "{screen}");
        }
        emulator.run(&sandbox, &["game.bas", "--start-at", "301"], &[]).assert_failed(1, &["301"]);
    }
}

#[test]
fn each_rebuild_replays_the_script_and_one_that_fails_is_only_reported() {
    for emulator in BOTH {
        let listing = |word: &str| format!("30 PRINT \"{word} \";k$");
        let sandbox = emulator.with_listing(&[emulator.get_key, &listing("FIRST")]);
        sandbox.write("place.txt", "type x\n");
        let log = File::create(sandbox.path("log")).unwrap();
        let mut command =
            emulator.headless(&sandbox, &["game.bas", "--watch", "--replay", "place.txt"]);
        let _running =
            Running(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
        let see = |text| {
            wait_until(text, || String::from_utf8_lossy(&sandbox.read("log")).contains(text))
        };
        see("FIRST x");
        emulator.write_listing(&sandbox, &[emulator.get_key, &listing("SECOND")]);
        see("SECOND x");
        sandbox.write("place.txt", "timeout 1\nexpect NEVER\n");
        see("place.txt:2");
        sandbox.write("place.txt", "type y\n");
        see("SECOND y");
    }
}

#[test]
fn a_cpcs_line_1_is_never_shadowed_to_start_elsewhere() {
    let sandbox = CPC.with_listing(&["1 PRINT 1111*1:END", "2 GOTO 1"]);
    CPC.run(&sandbox, &["game.bas", "--start-at", "1"], &["timeout 500", "expect 1111"]).success();
    CPC.run(&sandbox, &["game.bas", "--start-at", "2"], &[])
        .assert_failed(1, &["line 1", "renumber"]);
}
