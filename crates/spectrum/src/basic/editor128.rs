//! The 128K's menu and screen editor. The editor keeps a line as rows of letters, in several
//! buffers, so it is given each key and left to do the work.

use super::editor::{ENTER, press};
use super::{Wait, rom_text, token};
use crate::memory::{Page, RAM_START, slot_of};
use crate::rom::{basic48, editor128};
use crate::spectrum::Spectrum;
use typein_machine::{Bank, Joystick, Keys, Machine};

const CURSOR_DOWN: u8 = 0x0A;
/// The editor takes lines of up to 20 rows.
const MAX_LINE: usize = 20 * 32 - 1;
/// A key that brings back the listing of a long program takes the longest.
const MAX_FRAMES_FOR_KEY: u64 = 500;
/// How often to look whether the editor is done, in T-states.
const POLL: u64 = 2000;

impl Spectrum {
    pub(super) fn choose_128_basic(&mut self) {
        self.give_key(CURSOR_DOWN);
        press(&mut self.board, ENTER);
    }

    /// A copy does the typing, so that no time passes here and a failure changes nothing.
    pub(super) fn insert_in_128_editor(&mut self, codes: &[u8]) -> bool {
        let Some(text) = spelt_out(codes, self.board.memory.basic_rom()) else { return false };
        let mut copy = Box::new(self.clone());
        copy.set_keys(Keys::NONE);
        copy.set_joystick(Joystick::default());
        if text.len() > MAX_LINE || !text.iter().all(|&code| copy.give_key(code)) {
            return false;
        }
        std::mem::swap(&mut self.board.memory, &mut copy.board.memory);
        self.cpu = copy.cpu;
        self.board.update_slots();
        self.board.video.memory_changed();
        true
    }

    /// Runs until the ROM has dealt with the key. False if it does not wait for another.
    fn give_key(&mut self, code: u8) -> bool {
        press(&mut self.board, code);
        let end = self.clock() + MAX_FRAMES_FOR_KEY * u64::from(self.board.frame_length());
        while self.clock() < end {
            self.run(self.clock() + POLL, None);
            if matches!(self.wait(), Some(Wait::Command | Wait::Menu)) {
                return true;
            }
        }
        false
    }

    /// Whether the CPU is in a ROM, or in the routines that the 128K's ROM keeps in RAM.
    pub fn is_in_firmware(&self) -> bool {
        let pc = self.cpu.pc;
        pc < RAM_START
            || self.known.editor128.is_some() && editor128::WORKSPACE.contains(&pc)
            || self.program_bank_at(pc) != self.board.memory.bank_in(slot_of(pc))
    }

    /// The bank that a program has at `address`. The editor hides the top one under its own.
    pub fn program_bank_at(&self, address: u16) -> Bank {
        let is_editing =
            self.known.editor128.is_some() && editor128::WORKSPACE.contains(&self.cpu.sp);
        match self.board.memory.bank_in(slot_of(address)) {
            Bank::Ram(editor128::EDITOR_BANK) if is_editing => Bank::Ram(0),
            bank => bank,
        }
    }
}

/// With keywords as letters, spaced so that the editor finds them. `None` if a code has no key.
fn spelt_out(codes: &[u8], rom: &Page) -> Option<Vec<u8>> {
    let (mut text, mut quoted) = (Vec::new(), false);
    for (at, &code) in codes.iter().enumerate() {
        let next = codes.get(at + 1).copied().unwrap_or(0);
        quoted ^= code == b'"';
        let word = match code {
            ..b' ' => return None,
            b' '..token::SPECTRUM => {
                text.push(code);
                // The ROM would put the sign after the letters, and read `a>b1` as `ab>1`.
                let starts_word = next.is_ascii_alphabetic() || next >= token::SPECTRUM;
                if !quoted && matches!(code, b'<' | b'>') && starts_word {
                    text.push(b' ');
                }
                continue;
            }
            _ if quoted => return None,
            token::SPECTRUM => b"SPECTRUM".to_vec(),
            token::PLAY => b"PLAY".to_vec(),
            _ => rom_text(&rom[basic48::KEYWORDS..], (code - token::RND).into()).collect(),
        };
        let is_word = word.first()?.is_ascii_alphabetic();
        let is_function = (token::RND..token::OR).contains(&code);
        if is_word && !is_function && text.last().is_some_and(|&last| last != b' ') {
            text.push(b' ');
        }
        text.extend(&word);
        if is_word && (next == b'#' || !(token::RND..token::FN).contains(&code)) {
            text.push(b' ');
        }
    }
    Some(text)
}
