//! Booting, the editor, errors and the profile.

use crate::rig::{Rig, Setup, key};
use typein_cpc::MODEL;
use typein_machine::TapeSpeed;
use typein_media::Tape;

#[test]
fn it_boots_to_amstrads_greeting() {
    let lines = Rig::new().lines();
    assert_eq!(lines[1], " Amstrad 64K Microcomputer  (v1)");
    assert_eq!(lines[3], " ©1984 Amstrad Consumer Electronics plc");
    assert_eq!(lines[6..9], [" BASIC 1.0", "", "Ready"]);
}

#[test]
fn the_seed_decides_what_randomize_time_gives() {
    for setup in Setup::MODELS {
        let roll = |seed| {
            let mut rig = Rig(setup.switch_on());
            assert!(rig.boot(seed));
            rig.run("CLS:RANDOMIZE TIME:PRINT RND").lines().remove(0)
        };
        assert_eq!(roll(1), roll(1));
        assert_ne!(roll(1), roll(2));
    }
}

#[test]
fn a_strange_rom_runs_but_is_not_booted() {
    assert!((MODEL.power_on)(&[0; 16384]).is_none());
    let mut machine = (MODEL.power_on)(&[0; 32768]).unwrap();
    assert!(!machine.boot(0) && !machine.fill_editor(b"RUN"));
    machine.start_loading();
    assert!(machine.run_frame().t_states < 100_000 && machine.text().columns > 0);
}

#[test]
fn a_reset_starts_afresh_and_keeps_the_tape() {
    let mut rig = Rig::with_tape(&Tape::default(), TapeSpeed::Instant);
    rig.run("10 REM gone\nMODE 0").reset();
    assert!(rig.boot(0) && rig.deck().tape().is_some());
    assert_eq!(rig.lines(), Rig::new().lines());
    assert!(!rig.run("LIST").text().contains("gone"));
}

#[test]
fn the_editor_is_filled_after_what_was_typed() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.type_text("print 6");
        assert!(rig.fill_editor(b"*") && rig.fill_editor(b"7"));
        assert!(!rig.fill_editor(&[b' '; 247]) && !rig.fill_editor(b"\0"));
        rig.type_text("\n");
        rig.expect("print 6*7\n 42\nReady");
        assert!(rig.fill_editor(&[b':'; 255]));
    }
}

#[test]
fn input_takes_a_line_but_is_not_the_prompt() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.enter("10 FOR i=1 TO 500:NEXT:INPUT a$:PRINT UPPER$(a$)\nRUN");
        assert!(!rig.fill_editor(b"early"));
        rig.until("INPUT", |_, frame| frame.looked_for_key);
        assert!(!rig.run_frame().at_prompt && rig.fill_editor(b"answer"));
        rig.type_text("\n");
        rig.expect("? answer\nANSWER\n");
    }
}

#[test]
fn errors_are_reported_with_their_line() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.run("10 PRINT 1\n65000 RETURN\nRUN");
        assert_eq!(rig.errors(), [("Unexpected RETURN".into(), 65000)]);
        rig.run("20 ERROR 200\nRUN\n20 PRNT\nRUN");
        assert_eq!(rig.errors(), [("Unknown error".into(), 20), ("Syntax error".into(), 20)]);
    }
}

#[test]
fn handled_errors_commands_stop_and_break_are_not_reported() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.run("10 ON ERROR GOTO 30:ERROR 5\n20 STOP\n30 RESUME 20\nRUN\nNEW\nNEXT");
        rig.enter("10 GOTO 10\nRUN").frames(10);
        for _ in 0..2 {
            rig.set_keys(key("break"));
            rig.frames(3);
            rig.set_keys(Default::default());
            rig.frames(3);
        }
        rig.expect("Break in 10");
        assert_eq!(rig.errors(), []);
    }
}

const COUNTED: &str = "10 FOR i=1 TO 7:GOSUB 50:NEXT
                       20 IF i=0 THEN 40
                       30 t=TIME:WHILE TIME<t+300:WEND:END
                       40 PRINT
                       50 a=i:RETURN";

#[test]
fn the_profile_counts_runs_and_time() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.start_profile();
        rig.run(COUNTED).run("RUN").frames(100);
        let costs = [10, 20, 30, 40, 50].map(|line| rig.profile().unwrap().cost(line));
        assert_eq!(costs.map(|cost| cost.runs), [1, 1, 1, 0, 7]);
        assert!((3_980_000..4_080_000).contains(&costs[2].t_states), "{costs:?}");
    }
}

#[test]
fn profiling_changes_no_result() {
    for setup in Setup::MODELS {
        let (mut plain, mut profiled) = (Rig::of(setup), Rig::of(setup));
        profiled.start_profile();
        assert!(plain.run(COUNTED).run("RUN").state() == profiled.run(COUNTED).run("RUN").state());
    }
}

#[test]
fn the_profile_starts_anew_with_a_program_but_not_with_a_binary() {
    for setup in Setup::MODELS {
        let mut author = Rig::using_tape(setup, &Tape::default(), TapeSpeed::Instant);
        author.run("10 a=1\n20 RUN\"!game\"\nSAVE\"loader\"");
        author.run("20 LOAD\"!art\"\nSAVE\"game\"\nSAVE\"art\",B,&C000,10");
        let mut rig =
            Rig::using_tape(setup, &author.saved().into_iter().collect(), TapeSpeed::Instant);
        rig.start_profile();
        rig.start_loading();
        rig.ready();
        assert_eq!([10, 20].map(|line| rig.profile().unwrap().cost(line).runs), [1, 1]);
    }
}

/// The screen shows what the ROM itself makes of its table.
#[test]
fn every_error_is_reported_in_the_roms_own_words() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.run("10 CLS:ERROR n");
        for number in (1..32).filter(|&number| number != 2) {
            let printed = rig.output(&format!("n={number}:GOTO 10"));
            let [(report, 10)] = &rig.errors()[..] else { panic!("{setup:?} {number}") };
            assert_eq!(printed, format!("{report} in 10"));
        }
    }
}
