//! Whether a key that is tapped while the game is still drawing counts.

use crate::Game;
use typein_machine::{Keys, Machine};

/// A tenth of a second.
const TAP_FRAMES: u32 = 5;
/// A ROM takes a key for a new press only after a gap.
const GAP_FRAMES: u32 = 10;
const TAPS: u32 = 6;
const LOOKS_AT_REST: u32 = 10;
const MAX_FRAMES: u32 = 3000;

impl Game {
    /// On copies of a machine that is busy with the last move, taps `key` at moments all through
    /// that time. Each must end as it does for a player who waits. Gives the number of taps.
    #[track_caller]
    pub fn assert_keeps_early_key(&self, key: &str) -> usize {
        let keys = self.machine().model().keyboard.named(key).expect("a key's name");
        let mut patient = self.machine().checkpoint();
        let (busy, _) = run_to_rest(&mut *patient);
        hold(&mut *patient, keys, TAP_FRAMES);
        let (_, expected) = run_to_rest(&mut *patient);
        let moments = (GAP_FRAMES..busy).step_by((busy / TAPS).max(TAP_FRAMES) as usize);
        for moment in moments.clone() {
            let mut hasty = self.machine().checkpoint();
            hold(&mut *hasty, Keys::NONE, moment);
            hold(&mut *hasty, keys, TAP_FRAMES);
            let (_, shown) = run_to_rest(&mut *hasty);
            if shown != expected {
                self.fail(&format!("`{key}` after {moment} frames gave\n{shown}not\n{expected}"));
            }
        }
        moments.count()
    }
}

fn hold(machine: &mut dyn Machine, keys: Keys, frames: u32) {
    machine.set_keys(keys);
    (0..frames).for_each(|_| _ = machine.run_frame());
}

/// Gives the frames until the screen last changed, and its text.
fn run_to_rest(machine: &mut dyn Machine) -> (u32, String) {
    machine.set_keys(Keys::NONE);
    let (mut rest, mut looks) = ((0, String::new()), 0);
    for frames in 0..MAX_FRAMES {
        if !machine.run_frame().looked_for_key {
            continue;
        }
        let text = machine.text().to_string();
        if text != rest.1 {
            (rest, looks) = ((frames, text), 0);
        }
        looks += 1;
        if looks == LOOKS_AT_REST {
            break;
        }
    }
    rest
}
