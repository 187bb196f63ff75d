//! Sees when a program looks at the keyboard, and skips the firmware's wait for a key.
//!
//! There are three ways to look: in the firmware's buffer of presses (the editor, `INPUT`,
//! `INKEY$`), in its map of the keys that are down (`INKEY`, `JOY`), and at the matrix itself.

use super::KeyTable;
use crate::cpc::Cpc;
use crate::keyboard::{JOYSTICK_ROW, SECOND_JOYSTICK_ROW, keys_in_row};
use crate::run::Run;
use typein_machine::Keys;
use typein_z80::Z80;
use typein_z80::flags::{CARRY, ZERO};

/// Where `KM READ KEY` has its caller's return address, under its own call, BC and HL.
const CALLER: u16 = 3;
const INTERRUPTS_PER_SCAN: u8 = 6;

#[derive(Clone, Debug, Default)]
pub struct KeyWatch {
    /// In this frame.
    pub looked: bool,
    /// How many more scans the firmware's map needs to show the keys as they are.
    scans_to_settle: u8,
    last_lap: Option<Lap>,
    /// Where on the stack the line editor's wait will return from.
    pub editor_frame: Option<u16>,
}

/// The machine as it passed through the firmware's wait for a key.
#[derive(Clone, Debug)]
struct Lap {
    cpu: Z80,
    now: u64,
    interrupts: u64,
}

impl Cpc {
    pub fn watch_keys(&mut self) {
        if let Some(keys) = self.firmware.keys {
            self.board.watch(keys.buffer_count);
        }
    }

    pub fn press(&mut self, keys: Keys) {
        self.board.has_reported_row = false;
        if self.board.keys.set_keys(keys) {
            self.key_watch.scans_to_settle = if keys.is_empty() { 2 } else { 1 };
        }
    }

    pub fn start_key_frame(&mut self) {
        (self.key_watch.looked, self.key_watch.last_lap) = (false, None);
        self.board.trap_firmware_calls = self.firmware.keys.is_some();
        self.board.has_reported_row = false;
    }

    fn looked(&mut self) {
        self.key_watch.looked = true;
        self.board.trap_firmware_calls = false;
    }

    /// While a key is down, only a look at that key counts, so that it is held until it is seen.
    fn looked_at(&mut self, keys: Keys) {
        let held = self.board.keys.main_keys();
        if held.is_empty() || held.overlaps(keys) {
            self.looked();
        }
    }

    pub fn on_key_scan(&mut self, row: u8) {
        if !self.firmware.keys.is_some_and(|keys| self.is_in_rom_at(keys.scanned_row)) {
            self.looked_at(keys_in_row(row));
        } else if row == JOYSTICK_ROW {
            self.key_watch.scans_to_settle = self.key_watch.scans_to_settle.saturating_sub(1);
        }
    }

    pub fn on_firmware_call(&mut self) {
        let Some(keys) = self.firmware.keys else { return };
        if self.cpu.pc != keys.jumping_low || self.key_watch.scans_to_settle != 0 {
            return;
        }
        if self.cpu.de == keys.test_key {
            self.looked_at(Keys::single((self.cpu.af_alt >> 8) as u8 & 127));
        } else if self.cpu.de == keys.get_joystick {
            self.looked_at(keys_in_row(JOYSTICK_ROW) | keys_in_row(SECOND_JOYSTICK_ROW));
        }
    }

    pub fn on_key_buffer(&mut self, keys: &KeyTable, run: &mut Run) {
        if !self.is_in_rom_at(keys.took_key) {
            return;
        }
        let [first, second, third] = [0, 1, 2].map(|depth| self.stack().word(CALLER + depth));
        let empty = self.cpu.f & ZERO != 0;
        self.key_watch.editor_frame = None;
        if first == keys.in_wait_key {
            if second == keys.in_tape_prompt && self.tape_is_ready() {
                self.note_skipped(&keys.key_taken, run);
                return self.answer_prompt(keys);
            } else if empty {
                self.skip_laps(keys, run);
            }
        } else if first == keys.in_read_char {
            // A 6128 comes to its prompt before it has begun to scan, and would miss a key.
            let is_scanning =
                keys.scan_countdown.is_none_or(|at| self.memory.byte(at) <= INTERRUPTS_PER_SCAN);
            if third == keys.in_flush || !is_scanning {
                return;
            } else if third == keys.in_wait_char && empty {
                self.key_watch.editor_frame = self.find_editor_frame(CALLER + 3);
                self.skip_laps(keys, run);
            }
        }
        self.looked();
    }

    /// Returns from `KM WAIT KEY` with a space, leaving the buffer as it was.
    fn answer_prompt(&mut self, keys: &KeyTable) {
        let stack = self.stack();
        (self.cpu.bc, self.cpu.hl, self.cpu.sp) =
            (stack.word(1), stack.word(2), stack.address(CALLER + 2));
        (self.cpu.a, self.cpu.f, self.cpu.pc) = (b' ', CARRY, keys.in_tape_prompt);
        let count = self.memory.byte(keys.buffer_count);
        self.memory.set_byte(keys.buffer_count, count.wrapping_add(1));
    }

    /// With the buffer empty, a lap of the wait changes nothing but R and the time, and only an
    /// interrupt can end it. So once two passes agree, all the laps up to the next event are known.
    fn skip_laps(&mut self, keys: &KeyTable, run: &Run) {
        let lap = Lap { cpu: self.cpu.clone(), now: self.now, interrupts: self.board.interrupts };
        let Some(last) = self.key_watch.last_lap.replace(lap) else { return };
        let refreshes = self.cpu.r.wrapping_sub(last.cpu.r);
        let same = last.interrupts == self.board.interrupts
            && Z80 { r: self.cpu.r, ..last.cpu } == self.cpu
            && !(self.cpu.iff1 && self.board.video.gate_array.interrupt.is_some());
        // Even the stack's comings and goings would show on a screen that covers it.
        let is_displayed = |address| self.board.is_displayed(self.memory.map.for_write(address));
        if same
            && run.tracer.is_none()
            && !is_displayed(self.cpu.sp)
            && !is_displayed(keys.buffer_count)
        {
            let length = self.now - last.now;
            let laps = self.board.next_event.min(run.until).saturating_sub(self.now) / length;
            self.now += laps * length;
            let r = self.cpu.r.wrapping_add(refreshes.wrapping_mul(laps as u8));
            self.cpu.r = self.cpu.r & 0x80 | r & 0x7F;
            self.key_watch.last_lap = None;
        }
    }
}
