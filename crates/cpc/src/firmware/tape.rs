//! Follows the cassette manager: what it saves, and the short cuts of instant loading.
//!
//! Only a record that would load cleanly is trapped. Any other is left to true pulses, so errors come
//! out as the ROM makes them.

use super::CassetteTable;
use crate::cassette::Activity;
use crate::cpc::Cpc;
use crate::run::Run;
use typein_machine::{Event, TapeSpeed};
use typein_media::{Block, TAPE_HZ, Timing};
use typein_z80::flags::{CARRY, PARITY, ZERO};

/// What the question "Press PLAY" is about: 1 to read, 2 to write. It is in C, under HL.
const ASKS_TO_RECORD: u8 = 2;
const PROMPT_BC_DEPTH: u16 = 6;

const SEGMENT: usize = 256;

/// What is left of a CRC once it has taken in its own good value.
const CRC_RESIDUE: u16 = 0x1D0F;
/// More than the routines push while they read.
const STACK_USED: u16 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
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
    saving: Option<Block>,
    /// A loader has listened to the tape in this frame.
    listened: bool,
}

impl TapeWatch {
    fn direction(&self) -> Option<Direction> {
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
            let has_breakpoint = rom.record_code.iter().any(|code| run.stops_within(code));
            let can_trap = self.is_instant() && !has_breakpoint;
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

    /// The firmware waits seconds for the motor, and between files. A trap needs none of that.
    pub fn cut_tape_delay(&mut self) {
        let (Some(direction), Some(rom)) = (self.tape_watch.direction(), self.firmware.cassette)
        else {
            return;
        };
        let waits = rom.short_delay.contains(&self.cpu.pc)
            && self.memory.map.is_rom(self.cpu.pc)
            && self.stack().word(0) == rom.in_long_delay;
        let deck = &self.board.cassette.deck;
        let can_trap = || direction == Direction::Write || deck.next_data().is_some_and(is_record);
        if waits && self.is_instant() && can_trap() {
            let count = self.stack().address(2);
            self.memory.set_word(count, 1);
        }
    }

    fn is_instant(&self) -> bool {
        self.board.cassette.speed == TapeSpeed::Instant
    }

    fn record_addresses(&self) -> impl ExactSizeIterator<Item = u16> + Clone + use<> {
        let [segments, bytes] = self.cpu.de.to_be_bytes();
        let last = u16::from_be_bytes([segments, bytes.wrapping_sub(1)]);
        let start = self.cpu.ix;
        (0..=last).map(move |offset| start.wrapping_add(offset))
    }

    fn write_record(&mut self, rom: &CassetteTable, can_trap: bool, run: &mut Run) {
        let memory = &self.memory;
        let bytes: Vec<u8> = self.record_addresses().map(|address| memory.byte(address)).collect();
        let half_zero_us = 4 * u32::from(memory.byte(rom.write_speed)).max(1);
        let zero = (half_zero_us * (TAPE_HZ / 1000) / 1000) as u16;
        let timing =
            Timing { pilot: 2 * zero, sync: [zero; 2], zero, one: 2 * zero, ..Timing::cpc(1000) };
        self.tape_watch.saving = Some(Block::cpc(memory.byte(rom.sync), &bytes, timing));
        if can_trap {
            self.record_addresses().zip(bytes).for_each(|(at, byte)| run.note_read(at, byte));
            self.finish_record(rom, 0, run);
        }
    }

    fn read_record(&mut self, rom: &CassetteTable, only_checks: bool, run: &mut Run) {
        self.board.cassette.run_to(self.now, &mut self.board.sound);
        let addresses = self.record_addresses();
        // A record that overwrites the routine's own workings must get the chance to.
        let stack = self.cpu.sp.wrapping_add(1);
        let in_the_way =
            |at: u16| (rom.sync..rom.crc + 2).contains(&at) || stack.wrapping_sub(at) < STACK_USED;
        if addresses.clone().any(in_the_way) {
            return;
        }
        let Some(bytes) = self.find_record(rom, addresses.len()) else { return };
        let memory = &mut self.memory;
        if only_checks && !addresses.clone().map(|at| memory.byte(at)).eq(bytes.iter().copied()) {
            return;
        }
        for (at, &byte) in addresses.zip(&bytes) {
            if only_checks { run.note_read(at, byte) } else { run.note_write(at, byte) }
        }
        self.board.catch_up(self.memory.ram_mut(), self.now);
        self.memory.set_bytes(self.cpu.ix, &bytes);
        self.board.cassette.deck.skip_data();
        self.finish_record(rom, CRC_RESIDUE, run);
    }

    /// Winds past records with another sync byte, as the ROM would, and reads the next if it is sound.
    fn find_record(&mut self, rom: &CassetteTable, length: usize) -> Option<Vec<u8>> {
        let deck = &mut self.board.cassette.deck;
        for _ in 0..deck.tape()?.blocks.len() {
            let record = deck.next_data().filter(|_| deck.is_playing())?.cpc_record()?;
            if record.sync == self.memory.byte(rom.sync) {
                let (bytes, fault) = record.read(length);
                let whole = record.payload().len() == length.next_multiple_of(SEGMENT);
                return (whole && fault.is_none()).then_some(bytes);
            }
            deck.skip_data();
        }
        None
    }

    /// Leaves all as the routine does when it has succeeded.
    fn finish_record(&mut self, rom: &CassetteTable, hl: u16, run: &mut Run) {
        run.note_write(rom.crc, CRC_RESIDUE as u8);
        run.note_write(rom.crc + 1, (CRC_RESIDUE >> 8) as u8);
        self.memory.set_word(rom.crc, CRC_RESIDUE);
        self.memory.set_word(self.cpu.sp, self.cpu.af());
        self.cpu.ix = self.cpu.ix.wrapping_add(self.record_addresses().len() as u16);
        (self.cpu.a, self.cpu.f) = (0, ZERO | PARITY | CARRY);
        (self.cpu.hl, self.cpu.pc) = (hl, rom.after_record);
    }
}

fn is_record(block: &Block) -> bool {
    block.cpc_record().is_some()
}
