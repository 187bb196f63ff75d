//! A faster CPU, with all else keeping its time.

use crate::bare::{Bare, GREEN, LINE, RED, find};
use crate::disc::disc_with_code;
use crate::rig::{Rig, Setup};
use crate::tape::{binary, pattern, tape};
use typein_machine::{MAX_CPU_SPEED, TapeSpeed};
use typein_media::DiscFormat;

#[test]
fn a_frame_holds_that_many_more_instructions() {
    for speed in [1, 2, 3, 7] {
        // INC HL; JR back: 5 µs, in a frame of 19,968.
        let mut rig = Bare::new().code(&[0x23, 0x18, 0xFD]).run(1);
        assert!(rig.set_cpu_speed(speed));
        rig.frames(1);
        let before = rig.state().registers.hl;
        let length: u32 = rig.frames(2).iter().map(|frame| frame.t_states).sum();
        let laps = u32::from(rig.state().registers.hl.wrapping_sub(before));
        assert!(length.abs_diff(2 * 4 * 19_968) < 16 && laps.abs_diff(2 * 19_968 * speed / 5) < 2);
    }
    assert!(![0, MAX_CPU_SPEED + 1].into_iter().any(|speed| Rig::new().set_cpu_speed(speed)));
}

#[test]
fn the_beam_keeps_its_pace() {
    let line_of_red = |speed: u32| {
        let mut rig = Bare::new().wait(200 * LINE).out(0x7F, 0x10).out(0x7F, 0x40 | RED.0).run(0);
        rig.set_cpu_speed(speed);
        rig.frames(1);
        find(rig.picture(), RED).unwrap().1 - find(rig.picture(), GREEN).unwrap().1
    };
    assert_eq!([1, 2, 4].map(line_of_red), [200, 100, 50]);
}

#[test]
fn the_clock_and_a_note_keep_their_time_through_changes_of_speed() {
    let mut rig = Rig::new();
    // A period of 125 is 500 Hz, which changes sign twenty times in a frame.
    rig.run("SOUND 1,125,3000,7:t=TIME").frames(20);
    let mut changes = 0;
    for speed in [5, 1, MAX_CPU_SPEED, 3, 1] {
        rig.set_cpu_speed(speed);
        for _ in 0..10 {
            rig.run_frame();
            changes += rig.sound().windows(2).filter(|it| (it[0][0] < 0) != (it[1][0] < 0)).count();
        }
    }
    assert!((990..=1000).contains(&changes), "{changes}");
    let ticks: u32 = rig.output("PRINT TIME-t").parse().unwrap();
    assert!((6 * 70..6 * 85).contains(&ticks), "{ticks}");
}

#[test]
fn tapes_and_discs_still_load() {
    let code = tape(&[binary("code", 0x4000, pattern(300), 2000)]);
    let from_tape = Rig::with_tape(&code, TapeSpeed::Real);
    for mut rig in [from_tape, Rig::with_disc(Setup::Cpc6128, disc_with_code(DiscFormat::Data))] {
        rig.set_cpu_speed(5);
        rig.run("MEMORY &3FFF:LOAD\"code\"");
        assert_eq!(rig.peek(0x4000, 300), pattern(300));
    }
}
