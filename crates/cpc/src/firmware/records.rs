//! The short cuts of instant loading and saving.
//!
//! Only a record that would surely load cleanly is trapped. Any other is left to true pulses, so that
//! it fails or not as the ROM makes it.

use super::CassetteTable;
use super::tape::Direction;
use crate::CPU_HZ;
use crate::cpc::Cpc;
use crate::run::Run;
use std::ops::RangeInclusive;
use typein_machine::{Deck, TapeSpeed};
use typein_media::{Block, CpcRecord, TAPE_HZ, Timing};
use typein_z80::flags::{CARRY, PARITY, ZERO};

const SEGMENT: usize = 256;

/// What is left of a CRC once it has taken in its own good value.
const CRC_RESIDUE: u16 = 0x1D0F;
/// More than the routines push while they read.
const STACK_USED: u16 = 32;
/// The ROM measures 256 pulses of the leader before it looks for the sync.
const MIN_LEADER_PULSES: u64 = 400;
/// Half a one bit, from about 3,200 baud down to 750. The ROM reads a little beyond both ends.
const SAFE_PULSES: RangeInclusive<u16> = 720..=3120;
/// The ROM writes four bytes after the last CRC. Many more would be meant for another loader.
const MAX_TRAILER: usize = 16;
/// More than one lap of the long delay takes, with its interrupts.
const MAX_DELAY_LAP: u64 = 56_000;

impl Cpc {
    /// The firmware waits seconds for the motor, and between files. A trap needs none of that.
    pub fn cut_tape_delay(&mut self) {
        let (Some(direction), Some(rom)) = (self.tape_watch.direction(), self.firmware.cassette)
        else {
            return;
        };
        let waits = rom.short_delay.contains(&self.cpu.pc)
            && self.memory.map.is_rom(self.cpu.pc)
            && self.stack().word(0) == rom.in_long_delay;
        if !waits || !self.is_instant() {
            return;
        }
        let cassette = &mut self.board.cassette;
        cassette.run_to(self.now, &mut self.board.sound);
        // The tape runs meanwhile, and may take a record past the head unheard.
        let (count, laps) = (self.stack().address(2), self.stack().word(2));
        let can_trap = || record_ahead(&self.board.cassette.deck, u64::from(laps) * MAX_DELAY_LAP);
        if laps > 1 && (direction == Direction::Write || can_trap().is_some()) {
            self.memory.set_word(count, 1);
        }
    }

    pub(super) fn is_instant(&self) -> bool {
        self.board.cassette.speed == TapeSpeed::Instant
    }

    fn record_addresses(&self) -> impl ExactSizeIterator<Item = u16> + Clone + use<> {
        let [segments, bytes] = self.cpu.de.to_be_bytes();
        let last = u16::from_be_bytes([segments, bytes.wrapping_sub(1)]);
        let start = self.cpu.ix;
        (0..=last).map(move |offset| start.wrapping_add(offset))
    }

    pub(super) fn write_record(&mut self, rom: &CassetteTable, can_trap: bool, run: &mut Run) {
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

    pub(super) fn read_record(&mut self, rom: &CassetteTable, only_checks: bool, run: &mut Run) {
        self.board.cassette.run_to(self.now, &mut self.board.sound);
        let addresses = self.record_addresses();
        // A record that overwrites the routine's own workings must get the chance to.
        let stack = self.cpu.sp.wrapping_add(1);
        let in_the_way =
            |at: u16| (rom.sync..rom.crc + 2).contains(&at) || stack.wrapping_sub(at) < STACK_USED;
        if addresses.clone().any(in_the_way) {
            return;
        }
        let Some((bytes, trailer_time)) = self.find_record(rom, addresses.len()) else { return };
        let memory = &mut self.memory;
        if only_checks && !addresses.clone().map(|at| memory.byte(at)).eq(bytes.iter().copied()) {
            return;
        }
        for (at, &byte) in addresses.zip(&bytes) {
            if only_checks { run.note_read(at, byte) } else { run.note_write(at, byte) }
        }
        self.board.catch_up(self.memory.ram_mut(), self.now);
        self.memory.set_bytes(self.cpu.ix, &bytes);
        // The ROM returns at the last CRC, with the trailer still to pass.
        self.board.cassette.skip_record(trailer_time);
        self.finish_record(rom, CRC_RESIDUE, run);
    }

    /// Winds past records with another sync byte, as the ROM would, and reads the next if it is sound.
    fn find_record(&mut self, rom: &CassetteTable, length: usize) -> Option<(Vec<u8>, u64)> {
        let deck = &mut self.board.cassette.deck;
        for _ in 0..deck.tape()?.blocks.len() {
            let (block, record) = record_ahead(deck, 0)?;
            if record.sync == self.memory.byte(rom.sync) {
                let (bytes, fault) = record.read(length);
                let whole = record.payload().len() == length.next_multiple_of(SEGMENT);
                return (whole && fault.is_none()).then(|| (bytes, trailer_time(block)));
            }
            deck.skip_data();
        }
        None
    }

    /// Leaves all as the routine does when it has succeeded.
    fn finish_record(&mut self, rom: &CassetteTable, hl: u16, run: &mut Run) {
        self.note_skipped(&rom.record_code, run);
        run.note_write(rom.crc, CRC_RESIDUE as u8);
        run.note_write(rom.crc + 1, (CRC_RESIDUE >> 8) as u8);
        self.memory.set_word(rom.crc, CRC_RESIDUE);
        self.memory.set_word(self.cpu.sp, self.cpu.af());
        self.cpu.ix = self.cpu.ix.wrapping_add(self.record_addresses().len() as u16);
        (self.cpu.a, self.cpu.f) = (0, ZERO | PARITY | CARRY);
        (self.cpu.hl, self.cpu.pc) = (hl, rom.after_record);
    }
}

/// The next record, if the ROM would be sure to hear it when it starts to listen after `wait`.
fn record_ahead(deck: &Deck, wait: u64) -> Option<(&Block, CpcRecord<'_>)> {
    let block = deck.next_data().filter(|_| deck.is_playing())?;
    let (record, timing) = (block.cpc_record()?, block.timing()?);
    let mut later = deck.clone();
    later.advance((wait + cpu_time(MIN_LEADER_PULSES * u64::from(timing.pilot))) as u32);
    let is_in_time = later.next_data().is_some_and(|next| std::ptr::eq(next, block));
    let is_plain = SAFE_PULSES.contains(&timing.pilot) && trailer(block).len() <= MAX_TRAILER;
    (is_in_time && is_plain).then_some((block, record))
}

/// What follows the sync byte and the last whole segment with its CRC.
fn trailer(block: &Block) -> &[u8] {
    let body = block.data().and_then(|data| data.get(1..)).unwrap_or_default();
    body.as_chunks::<{ SEGMENT + 2 }>().1
}

fn trailer_time(block: &Block) -> u64 {
    let (bytes, Some(timing)) = (trailer(block), block.timing()) else { return 0 };
    let ones: u64 = bytes.iter().map(|byte| u64::from(byte.count_ones())).sum();
    let zeros = 8 * bytes.len() as u64 - ones;
    cpu_time(2 * (ones * u64::from(timing.one) + zeros * u64::from(timing.zero)))
}

fn cpu_time(tape_time: u64) -> u64 {
    tape_time * u64::from(CPU_HZ) / u64::from(TAPE_HZ)
}
