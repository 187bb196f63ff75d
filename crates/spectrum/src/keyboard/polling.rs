//! Works out, for a typist, when the program is ready for a key and when it has had it.

use super::{SHIFTS, chords};
use crate::basic::{Wait, key_is_pending, token};
use crate::board::Board;
use crate::charset;
use crate::memory::Memory;
use crate::rom::variable;
use typein_machine::Keys;

/// The ROM forgets a key after this many scans without it.
const SCANS_TO_FORGET: u8 = 5;
const FIRST_HALF_ROW: u16 = 0xFEFE;
const LAST_HALF_ROW: u16 = 0x7FFE;

/// What one read of the keyboard made of the keys that are down: in effect, for how many more
/// frames they should stay down.
#[derive(Clone, Copy, Debug)]
pub enum KeyRead {
    /// The program has the key.
    Taken = 0,
    /// It knows that a key is down, and may look again to see which.
    AnyKey = 2,
    /// It asked after another key, and may come to this one.
    OtherKey = 8,
}

impl KeyRead {
    /// A read of the port by anything but the ROM's keyboard routines.
    pub fn at_port(port: u16, board: &Board) -> Self {
        let saw_key = board.controls.key_bits((port >> 8) as u8) != 0x1F;
        if saw_key { Self::AnyKey } else { Self::OtherKey }
    }

    /// An `INKEY$`, judged by what it is compared with.
    fn by_inkey(board: &Board) -> Self {
        let is_down = |code| {
            let keys = chords(charset::character(code)).pop().unwrap_or(Keys::NONE);
            keys.without(SHIFTS).overlaps(board.controls.keys())
        };
        match board.memory.array(board.memory.word(variable::CH_ADD)) {
            [b'=' | token::NOT_EQUAL, b'"', b'"', _] => Self::AnyKey,
            _ if board.controls.keys().is_empty() => Self::OtherKey,
            [b'=' | token::NOT_EQUAL, b'"', code, b'"'] if !is_down(code) => Self::OtherKey,
            _ => Self::Taken,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct KeyPolling {
    /// Frames until the keys that are down count as seen.
    countdown: Option<u8>,
    keys_at_inkey: Keys,
    /// In this frame.
    looked: bool,
    scanned: bool,
    /// Frames in a row in which the ROM's interrupt routine scanned the keyboard.
    scan_streak: u8,
    /// As the frame began.
    was_paused: bool,
    was_at_prompt: bool,
    key_was_pending: bool,
}

impl KeyPolling {
    pub fn begin_frame(&mut self, memory: &Memory) {
        (self.looked, self.scanned) = (false, false);
        self.key_was_pending = key_is_pending(memory);
    }

    pub fn note_scan(&mut self) {
        self.scanned = true;
    }

    /// One of the eight reads of an `INKEY$`, which counts only if no key moved in between.
    pub fn note_inkey(&mut self, port: u16, board: &Board) {
        match port {
            FIRST_HALF_ROW => self.keys_at_inkey = board.controls.keys(),
            LAST_HALF_ROW if self.keys_at_inkey == board.controls.keys() => {
                self.note_read(KeyRead::by_inkey(board));
            }
            _ => {}
        }
    }

    pub fn note_read(&mut self, read: KeyRead) {
        self.looked = true;
        self.countdown = Some(self.countdown.unwrap_or(u8::MAX).min(read as u8));
    }

    /// Returns the frame's `looked_for_key`.
    pub fn end_frame(&mut self, board: &Board, wait: Option<Wait>) -> bool {
        self.scan_streak = if self.scanned { self.scan_streak.saturating_add(1) } else { 0 };
        let looked_for_key = match board.controls.keys().is_empty() {
            true => self.is_ready(board, wait),
            false => self.has_seen(board, wait),
        };
        self.was_paused = matches!(wait, Some(Wait::Pause | Wait::Delay));
        self.was_at_prompt = wait == Some(Wait::Command);
        looked_for_key
    }

    fn is_ready(&mut self, board: &Board, wait: Option<Wait>) -> bool {
        self.countdown = None;
        let took_old_key = self.key_was_pending && !key_is_pending(&board.memory);
        let polled = self.scanned && board.traps.last_k_read && !took_old_key;
        let waits = wait.is_some_and(|wait| wait != Wait::Delay);
        // While interrupts are off, as in BEEP, the ROM goes on thinking that the last key is down.
        let has_caught_up = self.scan_streak >= SCANS_TO_FORGET || !remembers_key(&board.memory);
        self.looked || ((waits || polled) && has_caught_up)
    }

    fn has_seen(&mut self, board: &Board, wait: Option<Wait>) -> bool {
        if self.was_paused {
            self.note_read(KeyRead::AnyKey);
        }
        let waits_again =
            matches!(wait, Some(Wait::Command | Wait::Input | Wait::Menu | Wait::AnyKey));
        // Under a report, the 128K keeps the key while it lists the program.
        let is_kept = self.was_at_prompt && key_is_pending(&board.memory);
        if self.scanned && (board.traps.last_k_read || waits_again || is_kept) {
            self.note_read(KeyRead::Taken);
        }
        let countdown = self.countdown;
        self.countdown = countdown.map(|frames| frames.saturating_sub(1));
        countdown == Some(0)
    }
}

fn remembers_key(memory: &Memory) -> bool {
    [variable::KSTATE, variable::KSTATE + 4].iter().any(|&slot| memory.byte(slot) < 0x80)
}
