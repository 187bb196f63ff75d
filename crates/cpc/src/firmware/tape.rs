//! Follows the cassette manager: what it is busy with, and what it saves.

use super::CassetteTable;
use crate::cassette::Activity;
use crate::cpc::Cpc;
use crate::run::Run;
use typein_machine::Event;
use typein_media::Block;
use typein_z80::flags::CARRY;

/// What the question "Press PLAY" is about: 1 to read, 2 to write. It is in C, under HL.
const ASKS_TO_RECORD: u8 = 2;
const PROMPT_BC_DEPTH: u16 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Read,
    Write,
}

#[derive(Clone, Debug, Default)]
pub struct TapeWatch {
    /// The firmware is busy with one of a file's blocks,
    block: Option<Direction>,
    /// or with a record: one of a block's two, or a program's own.
    record: Option<Direction>,
    /// The record that it is writing.
    pub saving: Option<Block>,
    /// A loader has listened to the tape in this frame.
    listened: bool,
}

impl TapeWatch {
    pub fn direction(&self) -> Option<Direction> {
        self.record.or(self.block)
    }
}

impl Cpc {
    pub fn end_tape_frame(&mut self) -> bool {
        let listening =
            std::mem::take(&mut self.tape_watch.listened) || self.tape_watch.direction().is_some();
        let activity = match (listening, self.key_watch.looked) {
            (true, _) => Activity::Tape,
            (false, true) => Activity::Keys,
            (false, false) => Activity::Neither,
        };
        self.board.cassette.end_frame(self.now, activity, &mut self.board.sound)
    }

    /// A wait for VSYNC reads the same port as a loader, but goes on to test bit 0.
    pub fn on_polling(&mut self) {
        let code = [0, 1].map(|offset| self.memory.read(self.cpu.pc.wrapping_add(offset)));
        let tests_bit_0 = matches!(
            code,
            // RRA or RRCA, then JR or JP on the carry; AND 1; BIT 0,r; a shift to the right
            [0x1F | 0x0F, 0x30 | 0x38 | 0xD2 | 0xDA]
                | [0xE6, 1]
                | [0xCB, 0x40..0x48 | 0x08..0x10 | 0x18..0x20 | 0x38..0x40]
        );
        self.tape_watch.listened |= !tests_bit_0;
    }

    /// Whether the prompt that is waiting for a key can be answered.
    pub(super) fn tape_is_ready(&self) -> bool {
        let to_record = self.stack().word(PROMPT_BC_DEPTH) as u8 == ASKS_TO_RECORD;
        self.firmware.cassette.is_some() && (to_record || self.board.cassette.deck.tape().is_some())
    }

    pub fn on_tape_control(&mut self, run: &mut Run) {
        let Some(rom) = self.firmware.cassette else { return };
        if self.is_in_rom_at(rom.set_motor) {
            self.follow_motor(rom);
        } else if self.is_in_rom_at(rom.ready_for_record) {
            let caller = self.stack().word(0);
            let can_trap = self.is_instant();
            if caller == rom.in_write {
                self.write_record(rom, can_trap, run);
            } else if can_trap && [rom.in_read, rom.in_check].contains(&caller) {
                self.read_record(rom, caller == rom.in_check, run);
            }
        }
    }

    fn follow_motor(&mut self, rom: &CassetteTable) {
        let [caller, below] = [1, 2].map(|depth| self.stack().word(depth));
        let caller = if Some(caller) == rom.in_start_block { below } else { caller };
        let watch = &mut self.tape_watch;
        if caller == rom.reads_block {
            watch.block = Some(Direction::Read);
        } else if caller == rom.writes_block {
            watch.block = Some(Direction::Write);
        } else if caller == rom.ends_block {
            watch.block = None;
        } else if caller == rom.starts_record {
            watch.record =
                Some(if below == rom.in_write { Direction::Write } else { Direction::Read });
        } else if caller == rom.ends_record {
            watch.record = None;
            let whole = watch.saving.take().filter(|_| below as u8 & CARRY != 0);
            self.events.extend(whole.map(Event::Saved));
        }
        let recording = watch.direction() == Some(Direction::Write);
        self.board.cassette.set_recording(self.now, recording, &mut self.board.sound);
        if caller == rom.reads_block && self.memory.byte(rom.input_state) == rom.cataloguing {
            self.board.cassette.disable_rewind();
        }
    }
}
