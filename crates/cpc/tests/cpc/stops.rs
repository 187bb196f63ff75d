//! A frame can stop anywhere, with or without a debugger, and go on to the same result.

use crate::bare::Bare;
use crate::disc::disc_with_code;
use crate::rig::{Rig, Setup, seeded};
use crate::state::BUSY;
use crate::tape::{binary, pattern, program, tape};
use proptest::prelude::*;
use typein_machine::{Breakpoint, Stop, TapeSpeed};
use typein_media::DiscFormat;

const SCENES: usize = 7;

fn scene(number: usize) -> Rig {
    let loading = |speed| {
        let parts = [program("10 LOAD\"!\""), binary("art", 0xC000, pattern(9000), 2000)];
        let mut rig = Rig::with_tape(&tape(&parts), speed);
        rig.start_loading();
        rig
    };
    let entered = |mut rig: Rig, command, frames| {
        rig.enter(command).frames(frames);
        rig
    };
    match number {
        0 => Rig::of(Setup::Cpc664),
        1 => entered(Rig::new(), BUSY, 5),
        2 => loading(TapeSpeed::Instant),
        3 => entered(loading(TapeSpeed::Real), "", 120),
        4 => {
            let rig = Rig::with_disc(Setup::Cpc6128, disc_with_code(DiscFormat::Data));
            entered(rig, "MEMORY &3FFF:LOAD\"code\"", 80)
        }
        5 => {
            let mut rig = Rig::of(Setup::Cpc6128);
            rig.set_cpu_speed(3);
            entered(rig, BUSY, 5)
        }
        // After each interrupt: a new ink, a new start address and a write to the screen.
        _ => {
            let bare = Bare::new().memory(0x38, &[0xFB, 0xC9]).code(&[0xFB, 0x76, 0x14, 0x7A]);
            let ink = bare.code(&[0xE6, 31, 0xF6, 0x40]).op(0x01, 0x7F00).code(&[0xED, 0x79]);
            let moved = ink.out(0xBC, 13).code(&[0x04, 0xED, 0x51, 0x2B, 0x72]);
            moved.again().run(1)
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Stopping {
    Plain,
    Debugged,
    /// The run goes on in a checkpoint.
    Copied,
}

fn stopping() -> impl Strategy<Value = (u64, Stopping)> {
    let ways = [Stopping::Plain, Stopping::Debugged, Stopping::Copied];
    (prop_oneof![1..40u64, 1..30_000u64], prop::sample::select(ways.to_vec()))
}

#[test]
fn stopping_at_random_changes_no_picture_sound_or_state() {
    let stops = prop::collection::vec(stopping(), 20..40);
    let breakpoints = [Breakpoint::Statement, Breakpoint::Write(0xC000..=0xC0FF)];
    for number in 0..SCENES {
        let start = scene(number);
        proptest!(seeded(4), |(stops in &stops)| {
            let (mut plain, mut stopped) = (Rig(start.checkpoint()), Rig(start.checkpoint()));
            let mut stops = stops.iter().cycle();
            for _ in 0..12 {
                let frame = loop {
                    let &(length, way) = stops.next().unwrap();
                    let time = stopped.time() + length;
                    let stop = match way {
                        Stopping::Debugged => stopped.debuggee().unwrap().run_to_breakpoint(&breakpoints, time),
                        Stopping::Plain => stopped.run_until(time),
                        Stopping::Copied => {
                            stopped = Rig(stopped.checkpoint());
                            stopped.run_until(time)
                        }
                    };
                    match stop {
                        Stop::Frame(frame) => break frame,
                        Stop::Time => prop_assert!((time..time + 40).contains(&stopped.time())),
                        _ => {}
                    }
                };
                prop_assert_eq!((frame, stopped.time()), (plain.run_frame(), plain.time()));
                prop_assert!(stopped.picture().pixels == plain.picture().pixels, "scene {}", number);
                prop_assert!(stopped.sound() == plain.sound(), "scene {}", number);
                prop_assert!(stopped.state() == plain.state(), "scene {}", number);
            }
        });
    }
}

#[test]
fn a_state_from_the_middle_of_a_frame_runs_on_in_step() {
    let mut rig = scene(1);
    for length in [1000, 33_333, 60_000] {
        let time = rig.time() + length;
        assert_eq!(rig.run_until(time), Stop::Time);
        let mut copy = Rig::new();
        rig.pass_state_to(&mut copy);
        rig.frames(3);
        copy.frames(3);
        assert!(rig.state() == copy.state() && rig.picture().pixels == copy.picture().pixels);
    }
}
