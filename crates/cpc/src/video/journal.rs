//! Writes to screen memory that the beam has yet to catch up with.
//!
//! The CPU never waits for the video. Its writes go straight to RAM and are noted here; to catch up,
//! the video takes them all back, and makes each again as its time comes.

use crate::memory::Ram;
use crate::timebase::Timebase;

/// More than any instruction writes, with an interrupt after it.
const SPARE_ENTRIES: u8 = 8;

#[derive(Clone, Debug)]
pub struct Journal {
    length: u8,
    /// How many have been made again.
    replayed: u8,
    entries: [Entry; 256],
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// By the CPU's clock until it is taken back, and then real.
    t_state: u64,
    /// Physical, and so in the first 64K.
    address: u16,
    /// Of the bytes before and after the write, the one that is not in RAM.
    other: u8,
}

impl Entry {
    fn toggle(&mut self, ram: &mut Ram) {
        std::mem::swap(&mut self.other, &mut ram[usize::from(self.address)]);
    }
}

impl Default for Journal {
    fn default() -> Self {
        Self { length: 0, replayed: 0, entries: [Entry::default(); _] }
    }
}

impl Journal {
    /// This makes no call, which would cost every instruction that writes.
    #[inline(always)]
    pub fn note(&mut self, t_state: u64, address: u16, old: u8) {
        self.entries[usize::from(self.length)] = Entry { t_state, address, other: old };
        self.length = self.length.wrapping_add(1);
    }

    /// The video must catch up before the next instruction.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.length > u8::MAX - SPARE_ENTRIES
    }

    pub fn take_back(&mut self, ram: &mut Ram, timebase: &Timebase) {
        for entry in self.entries[..self.length.into()].iter_mut().rev() {
            entry.toggle(ram);
            entry.t_state = timebase.real(entry.t_state);
        }
    }

    /// Makes the writes that the beam would see in reading `cells` characters from `first`, starting at
    /// the microsecond `now`. Returns for how many of them RAM is then right, which is at least one.
    #[inline]
    pub fn replay_for(&mut self, ram: &mut Ram, now: u64, first: u16, cells: u32) -> u32 {
        while self.replayed != self.length {
            let entry = &mut self.entries[usize::from(self.replayed)];
            let at = (entry.t_state / 4).saturating_sub(now) as u32;
            let behind_the_beam = u32::from(entry.address.wrapping_sub(first) / 2) < at;
            if at >= cells || behind_the_beam {
                return at.min(cells);
            }
            entry.toggle(ram);
            self.replayed += 1;
        }
        cells
    }

    pub fn replay_rest(&mut self, ram: &mut Ram) {
        let rest = &mut self.entries[self.replayed.into()..self.length.into()];
        rest.iter_mut().for_each(|entry| entry.toggle(ram));
        self.clear();
    }

    pub fn clear(&mut self) {
        (self.length, self.replayed) = (0, 0);
    }
}
