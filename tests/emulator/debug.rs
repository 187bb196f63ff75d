//! The debugger through the commands. Its own crate tests what it does.

use crate::*;

const LOOP: &[&str] = &["10 FOR i=1 TO 9", "20 LET a=i*i", "30 NEXT i", "40 GOTO 40"];

#[test]
fn answers_go_to_standard_output_and_stops_to_standard_error() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(LOOP);
        let script = ["break 30 if a>20", "continue", "print a", "back", "where", "continue"];
        let outcome = emulator.run(&sandbox, &["game.bas"], &script);
        outcome.assert_failed(0, &["stopped at 30:1 (game.bas:4): breakpoint 1"]);
        assert_eq!(outcome.stdout, "25\n20:1  game.bas:3  LET a=i*i\n");
        let never = emulator.run(&sandbox, &["game.bas"], &["timeout 500", "continue"]);
        never.assert_failed(3, &["nothing stopped the run in 500 frames"]);
        emulator.run(&sandbox, &[], &["break ten"]).assert_failed(2, &["`ten`"]);
    }
}

#[test]
fn the_prompt_goes_on_after_a_mistake() {
    let sandbox = ZX.with_listing(LOOP);
    sandbox.write("typed", "breka 40\nbreak 40\ncontinue\nprint b\nprint a\nhelp\n");
    let mut command = ZX.headless(&sandbox, &["game.bas", "--debug"]);
    command.stdin(std::fs::File::open(sandbox.path("typed")).unwrap());
    let outcome = Outcome::from(command.output().unwrap());
    outcome.assert_failed(0, &["`break`", "2 Variable not found"]);
    assert!(outcome.stdout.starts_with("81\n") && outcome.stdout.contains("\nreverse-continue\n"));
}

#[test]
fn a_tapes_error_is_explained_from_its_listing() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(&["10 LET q=-4: GOSUB 20", "20 PRINT SQR(q)"]);
        let outcome = emulator.run(&sandbox, &[&emulator.build(&sandbox)], &[]);
        outcome.assert_failed(0, &["argument", "20 PRINT SQR", "q = -4", "called from 10:2"]);
    }
}

#[test]
fn the_profile_report_is_printed_on_exit() {
    let sandbox = CPC.with_listing(LOOP);
    let report = CPC.run(&sandbox, &["game.bas", "--profile-report"], &["wait 400"]).success();
    assert!(report.lines().nth(3).is_some_and(|row| row.ends_with("40 GOTO 40")), "{report}");
}

#[test]
fn a_replay_script_hands_over_its_breakpoints_and_its_stop() {
    for emulator in BOTH {
        let sandbox = emulator.with_listing(LOOP);
        sandbox.write("place.txt", "break 30 if a>20\ncontinue\n");
        let script = ["print a", "set fresh=1", "continue", "print a", "breakpoints"];
        let outcome = emulator.run(&sandbox, &["game.bas", "--replay", "place.txt"], &script);
        assert_eq!(outcome.stdout, "25\n36\n1  break 30:1 if a>20\n", "{}", outcome.stderr);
    }
}
