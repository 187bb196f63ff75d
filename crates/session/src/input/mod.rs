//! From the user's keys and gamepad to the machine's keys and joystick.

mod controls;
mod joystick_keys;
mod key;
mod key_queue;
pub mod layout;
mod mapping;
#[cfg(test)]
mod tests;
mod typist;

pub use controls::Controls;
pub use joystick_keys::JoystickKeys;
pub use key::{Button, Key, Press, Source};
pub use typist::{BREAK_FRAMES, Typist};

use std::ops::BitOr;
use typein_machine::{Frame, Joystick, Keyboard, Keys, Machine};

/// A program that has looked at the keys alone for this long is done with the joystick.
const JOYSTICK_TIMEOUT_FRAMES: u32 = 100;

/// The machine's keys and joystick switches that are down during a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Held {
    pub keys: Keys,
    pub joystick: Joystick,
}

/// Merges what the user holds, what a script holds and what is being typed.
#[derive(Debug)]
pub(crate) struct Inputs {
    pub typist: Typist,
    pub user: Held,
    pub script: Held,
    pub joystick_keys: Option<JoystickKeys>,
    /// What is left of [`JOYSTICK_TIMEOUT_FRAMES`].
    joystick_frames_left: u32,
}

impl Held {
    pub fn apply(self, machine: &mut dyn Machine) {
        machine.set_keys(self.keys);
        machine.set_joystick(self.joystick);
    }
}

impl BitOr for Held {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { keys: self.keys | other.keys, joystick: self.joystick | other.joystick }
    }
}

impl Inputs {
    pub fn new(keyboard: &'static Keyboard) -> Self {
        let (user, script, joystick_keys) = Default::default();
        Self { typist: Typist::new(keyboard), user, script, joystick_keys, joystick_frames_left: 0 }
    }

    /// What to hold in the frame after `last`.
    pub fn next(&mut self, machine: &mut dyn Machine, last: Frame) -> Held {
        let typed = Held { keys: self.typist.next_keys(machine, last), ..Held::default() };
        typed | self.user | self.script
    }

    pub fn end_frame(&mut self, frame: Frame) {
        self.typist.end_frame(frame);
        self.joystick_frames_left = match frame {
            Frame { at_prompt: true, .. } => 0,
            Frame { read_joystick: true, .. } => JOYSTICK_TIMEOUT_FRAMES,
            _ => self.joystick_frames_left.saturating_sub(frame.looked_for_key.into()),
        };
    }

    pub fn program_reads_joystick(&self) -> bool {
        self.joystick_frames_left > 0
    }
}
