//! Types on a machine at the pace at which its program reads, so that no key is lost or doubled.

use std::collections::VecDeque;
use typein_machine::{Frame, Keyboard, Keys, Machine};

/// How long a key waits for the program to look, tape time aside, before it is pressed anyway.
const MAX_WAIT_FRAMES: u32 = 500;
/// A key is let go this long before it would repeat.
const REPEAT_MARGIN_FRAMES: u32 = 5;
/// BREAK is not typed but held at once, for this long: a busy program looks for no key, and BASIC
/// looks for BREAK only between statements.
pub const BREAK_FRAMES: u32 = 10;

#[derive(Debug)]
pub struct Typist {
    keyboard: &'static Keyboard,
    queue: VecDeque<Keystroke>,
    state: KeyState,
    /// Frames for which the next stroke has waited. It stays run out while the program never looks.
    waited: u32,
}

#[derive(Debug)]
enum Keystroke {
    Chord(Keys),
    /// A line for the editor in the machine's own codes, and its text, to type if that fails.
    Line {
        codes: Vec<u8>,
        text: String,
    },
}

#[derive(Clone, Copy, Debug)]
enum KeyState {
    Down { keys: Keys, frames: u32, frames_seen: u32 },
    Up { last: Keys, frames: u32 },
}

impl Typist {
    pub(crate) fn new(keyboard: &'static Keyboard) -> Self {
        let state = KeyState::Up { last: Keys::NONE, frames: u32::MAX };
        Self { keyboard, queue: VecDeque::new(), state, waited: 0 }
    }

    pub fn tap(&mut self, keys: Keys) {
        self.queue.push_back(Keystroke::Chord(keys));
    }

    /// Characters that the machine lacks are left out.
    pub fn type_text(&mut self, text: &str) {
        self.queue.extend(text.chars().flat_map(self.keyboard.chords).map(Keystroke::Chord));
    }

    pub(crate) fn fill_editor(&mut self, codes: Vec<u8>, text: &str) {
        self.queue.push_back(Keystroke::Line { codes, text: text.to_owned() });
    }

    pub(crate) fn enter_line(&mut self, codes: Vec<u8>, text: &str) {
        self.fill_editor(codes, text);
        self.type_text("\n");
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && matches!(self.state, KeyState::Up { .. })
    }

    /// Whether the next call of [`next_keys`](Self::next_keys) may write to the machine's memory.
    pub(crate) fn may_fill_editor(&self) -> bool {
        matches!(self.queue.front(), Some(Keystroke::Line { .. }))
    }

    /// Drops all that is not yet typed.
    pub fn cancel(&mut self) {
        self.queue.clear();
    }

    /// Notes that someone else has just let go of `keys`.
    pub(crate) fn note_release(&mut self, keys: Keys) {
        self.state = KeyState::Up { last: keys, frames: 0 };
    }

    /// Whether the firmware would take `keys` for a new press.
    pub(crate) fn is_ready_for(&self, keys: Keys) -> bool {
        let KeyState::Up { last, frames } = self.state else { return false };
        let same = last == keys || last.without(self.keyboard.modifiers).overlaps(keys);
        frames >= if same { self.keyboard.same_key_gap_frames } else { self.keyboard.gap_frames }
    }

    /// The keys to hold in the frame after `last`.
    pub(crate) fn next_keys(&mut self, machine: &mut dyn Machine, last: Frame) -> Keys {
        if let KeyState::Up { .. } = self.state {
            self.start_stroke(machine, last);
        }
        match self.state {
            KeyState::Down { keys, .. } => keys,
            KeyState::Up { .. } => Keys::NONE,
        }
    }

    pub(crate) fn end_frame(&mut self, frame: Frame) {
        let timed_out = self.waited >= MAX_WAIT_FRAMES;
        if frame.looked_for_key {
            self.waited = 0;
        } else if !frame.used_tape && !self.queue.is_empty() {
            self.waited = self.waited.saturating_add(1);
        }
        match &mut self.state {
            KeyState::Up { frames, .. } => *frames = frames.saturating_add(1),
            KeyState::Down { keys, frames, frames_seen } => {
                *frames += 1;
                *frames_seen += u32::from(*frames_seen > 0 || frame.looked_for_key || timed_out);
                let about_to_repeat = *frames + REPEAT_MARGIN_FRAMES >= self.keyboard.repeat_frames;
                if *frames_seen >= self.keyboard.hold_frames || about_to_repeat {
                    self.state = KeyState::Up { last: *keys, frames: 0 };
                }
            }
        }
    }

    fn start_stroke(&mut self, machine: &mut dyn Machine, last: Frame) {
        if !last.looked_for_key && self.waited < MAX_WAIT_FRAMES {
            return;
        }
        match self.queue.pop_front() {
            Some(Keystroke::Chord(keys)) if self.is_ready_for(keys) => {
                self.state = KeyState::Down { keys, frames: 0, frames_seen: 0 };
            }
            Some(Keystroke::Line { codes, text }) if self.is_ready_for(Keys::NONE) => {
                let left_to_type = if machine.fill_editor(&codes) { "" } else { &text };
                for keys in left_to_type.chars().flat_map(self.keyboard.chords).rev() {
                    self.queue.push_front(Keystroke::Chord(keys));
                }
            }
            Some(too_soon) => self.queue.push_front(too_soon),
            None => {}
        }
    }
}
