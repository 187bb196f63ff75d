//! Holds a machine's keys as the user holds theirs, but never so briefly, or so soon after one
//! another, that the program would miss one.

use super::Source;
use std::collections::VecDeque;
use typein_machine::{Family, Keyboard, Keys};

/// A program that looked for a key this lately is likely to look again soon.
const RECENT_POLL_FRAMES: u32 = 12;
/// One that has not looked for this long is not waited for.
const POLL_TIMEOUT_FRAMES: u32 = 150;
/// A key that is still held after waiting this long goes down, whether the program looks or not.
const MAX_HELD_WAIT_FRAMES: u32 = 10;
/// Two keys that overlap for less than this are fast typing, not a player's chord.
const ROLL_FRAMES: u32 = 8;
/// A tap that has not been seen is let go this long before it would repeat.
const REPEAT_MARGIN_FRAMES: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PressKind {
    /// A character, which the firmware must see by itself.
    Typed,
    /// A switch, which may be closed along with any others. `shifts` were down when it was pressed.
    Direct { shifts: Keys },
}

/// What the program did in a frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Polling {
    pub looked: bool,
    /// It is an editor, to which two keys at once mean nothing.
    pub is_editing: bool,
    /// Someone else is typing, or the tape is running.
    pub must_wait: bool,
}

#[derive(Debug)]
pub(crate) struct KeyQueue {
    keyboard: &'static Keyboard,
    /// Whether the firmware takes a key while another is down.
    has_rollover: bool,
    waiting: VecDeque<Keystroke>,
    down: Vec<Keystroke>,
    lifted: Keys,
    frames_since_lift: u32,
    frames_since_poll: u32,
    is_held_up: bool,
}

#[derive(Debug)]
struct Keystroke {
    /// `None` once the user has let go.
    source: Option<Source>,
    keys: Keys,
    kind: PressKind,
    /// Spent in waiting, and then spent down.
    frames: u32,
    /// Since the program first looked at it.
    frames_seen: u32,
    /// It went down beside another, on a machine that makes no character of two keys.
    is_hidden: bool,
}

impl KeyQueue {
    pub fn new(keyboard: &'static Keyboard, family: Family) -> Self {
        let (waiting, down) = Default::default();
        Self {
            keyboard,
            has_rollover: family == Family::Cpc,
            waiting,
            down,
            lifted: Keys::NONE,
            frames_since_lift: u32::MAX,
            frames_since_poll: 0,
            is_held_up: false,
        }
    }

    /// With no source, it is a tap.
    pub fn press(&mut self, source: Option<Source>, keys: Keys, kind: PressKind) {
        self.waiting.push_back(Keystroke {
            source,
            keys,
            kind,
            frames: 0,
            frames_seen: 0,
            is_hidden: false,
        });
    }

    /// Presses BREAK. If the program is not looking, that goes in place of all else that waits.
    pub fn interrupt(&mut self, source: Source) {
        let keys = self.keyboard.named("escape").unwrap_or_default();
        if self.frames_since_poll > RECENT_POLL_FRAMES || self.is_held_up {
            self.waiting.retain(|stroke| stroke.keys == keys);
            self.frames_since_poll = POLL_TIMEOUT_FRAMES;
        }
        self.press(Some(source), keys, PressKind::Typed);
    }

    pub fn release(&mut self, is_released: impl Fn(Source) -> bool) {
        for stroke in self.waiting.iter_mut().chain(&mut self.down) {
            stroke.source.take_if(|source| is_released(*source));
        }
    }

    pub fn drop_waiting(&mut self) {
        self.waiting.clear();
    }

    /// Forgets a press that has not yet reached the machine.
    pub fn withdraw(&mut self, source: Source) {
        self.waiting.retain(|stroke| stroke.source != Some(source));
    }

    pub fn is_typing(&self) -> bool {
        self.waiting.iter().chain(&self.down).any(|stroke| stroke.kind == PressKind::Typed)
    }

    pub fn has_backlog(&self) -> bool {
        self.waiting.iter().any(|stroke| stroke.source.is_none())
    }

    /// Follows each frame, and gives the keys to hold in the next.
    pub fn next_keys(&mut self, polling: Polling) -> Keys {
        self.count_frame(polling);
        self.make_way(polling.is_editing);
        self.lift();
        let is_break = |next: &Keystroke| Some(next.keys) == self.keyboard.named("escape");
        self.is_held_up = polling.must_wait && !self.waiting.front().is_some_and(is_break);
        while !self.is_held_up && self.next_may_start() {
            let is_beside = !self.has_rollover && self.may_be_rolling();
            let start = |stroke: Keystroke| Keystroke {
                frames: 0,
                is_hidden: is_beside && stroke.kind == PressKind::Typed,
                ..stroke
            };
            self.down.extend(self.waiting.pop_front().map(start));
        }
        let held = |stroke: &Keystroke| match stroke.kind {
            PressKind::Direct { shifts } if !self.is_taken(stroke) => stroke.keys | shifts,
            _ => stroke.keys,
        };
        self.down.iter().map(held).fold(Keys::NONE, Keys::with)
    }

    fn count_frame(&mut self, Polling { looked, must_wait, .. }: Polling) {
        self.frames_since_poll =
            if looked { 0 } else { self.frames_since_poll.saturating_add((!must_wait).into()) };
        self.frames_since_lift = self.frames_since_lift.saturating_add(1);
        let is_seen = looked || self.has_timed_out();
        for stroke in &mut self.down {
            stroke.frames += 1;
            stroke.frames_seen += u32::from(is_seen || stroke.frames_seen > 0);
        }
        if let Some(next) = self.waiting.front_mut() {
            next.frames += 1;
        }
    }

    /// A key that was rolled onto, and so hidden, outlasts the first and is then pressed anew.
    fn lift(&mut self) {
        let is_done = |stroke: &Keystroke| {
            stroke.source.is_none()
                && self.is_taken(stroke)
                && !(stroke.is_hidden && self.may_be_rolling())
        };
        let Some(index) = self.down.iter().position(is_done) else { return };
        (self.lifted, self.frames_since_lift) = (self.down.remove(index).keys, 0);
        if index == 0 && self.down.first().is_some_and(|next| next.is_hidden) {
            self.down[0].is_hidden = false;
            if self.down[0].frames < ROLL_FRAMES {
                for stroke in self.down.drain(..).rev() {
                    self.waiting.push_front(Keystroke { frames: 0, frames_seen: 0, ..stroke });
                }
            }
        }
        self.lift();
    }

    /// A character cannot be typed while one with other shifts, or the same key, is down.
    fn make_way(&mut self, is_editing: bool) {
        let Some(next) = self.waiting.front().filter(|next| next.kind == PressKind::Typed) else {
            return;
        };
        let own = next.keys.without(self.keyboard.modifiers);
        for other in self.down.iter_mut().filter(|other| other.kind == PressKind::Typed) {
            let others = other.keys.without(self.keyboard.modifiers);
            if is_editing
                || own.overlaps(others)
                || next.keys.without(own) != other.keys.without(others)
            {
                other.source = None;
            }
        }
    }

    fn next_may_start(&self) -> bool {
        let Some(next) = self.waiting.front() else { return false };
        let is_again = self.lifted.without(self.keyboard.modifiers).overlaps(next.keys)
            || self.lifted == next.keys;
        let is_overdue =
            self.has_timed_out() || (next.source.is_some() && next.frames >= MAX_HELD_WAIT_FRAMES);
        let saw_lift = self.frames_since_poll < self.frames_since_lift;
        if self.down.iter().any(|other| other.source.is_none()) {
            return false;
        }
        if next.kind != PressKind::Typed && next.source.is_some() {
            return (saw_lift || is_overdue)
                && (!is_again || self.frames_since_lift >= self.keyboard.hold_frames);
        }
        let is_ready = saw_lift && self.frames_since_poll < RECENT_POLL_FRAMES;
        let gap =
            if is_again { self.keyboard.same_key_gap_frames } else { self.keyboard.gap_frames };
        let is_taken = self.down.iter().all(|other| self.is_taken(other));
        self.frames_since_lift >= gap && (is_ready && is_taken || is_overdue)
    }

    /// Whether it has been down for long enough.
    fn is_taken(&self, stroke: &Keystroke) -> bool {
        stroke.frames_seen >= self.keyboard.hold_frames
            || stroke.frames + REPEAT_MARGIN_FRAMES >= self.keyboard.repeat_frames
    }

    fn may_be_rolling(&self) -> bool {
        self.down.first().is_some_and(|first| first.frames < ROLL_FRAMES)
    }

    fn has_timed_out(&self) -> bool {
        self.frames_since_poll >= POLL_TIMEOUT_FRAMES
    }
}
