//! Writes to the screen and to watched variables, kept until the CPU's run ends.
//!
//! A call from the bus, however rare, would make every instruction that writes save the host's
//! registers. So the bus only notes these writes, and the picture catches up afterwards.

use crate::board::Board;
use crate::memory::{offset_of, slot_of};
use crate::video::layout;
use typein_machine::Bank;

/// An instruction writes two bytes at most, so there is room for the one that passes this.
const FULL: u8 = 250;

#[derive(Clone)]
pub struct Journal {
    length: u8,
    entries: [Entry; 256],
}

#[derive(Clone, Copy, Default)]
struct Entry {
    time: u32,
    address: u16,
    /// What memory held before. While the writes are undone, what was written.
    other: u8,
}

impl Journal {
    pub fn new() -> Self {
        Self { length: 0, entries: [Entry::default(); _] }
    }

    /// Returns whether the run has to end.
    #[inline(always)]
    pub fn note(&mut self, time: u32, address: u16, old: u8) -> bool {
        self.entries[usize::from(self.length)] = Entry { time, address, other: old };
        self.length = self.length.wrapping_add(1);
        self.length >= FULL || offset_of(address) >= layout::END
    }
}

impl Board {
    /// Due after each run of the CPU, and before the paging changes.
    #[inline]
    pub fn settle_writes(&mut self) {
        if self.journal.length != 0 {
            self.replay_journal();
        }
    }

    /// Undoes the writes to the screen, and makes them again with the beam where it was.
    #[inline(never)]
    fn replay_journal(&mut self) {
        let entries = &mut self.journal.entries[..std::mem::take(&mut self.journal.length).into()];
        let bank = self.memory.screen_bank();
        let is_shown: [_; 4] =
            std::array::from_fn(|slot| self.memory.bank_in(slot) == Bank::Ram(bank));
        let on_screen = |address| is_shown[slot_of(address)] && offset_of(address) < layout::END;
        let Some(screen) = self.memory.ram_mut(bank) else { return };
        // Most writes are ahead of the beam, or behind what has been read, and need only be noted.
        let noted = entries.iter().take_while(|&&Entry { time, address, .. }| {
            on_screen(address)
                && self.video.note_write(offset_of(address), self.speed.ula_time(time))
        });
        let noted = noted.count();
        let entries = &mut entries[noted..];
        for entry in entries.iter_mut().rev() {
            if on_screen(entry.address) {
                std::mem::swap(&mut screen[offset_of(entry.address)], &mut entry.other);
            }
        }
        for &mut Entry { time, address, other } in entries {
            if !on_screen(address) {
                self.traps.note_write(address);
            } else if screen[offset_of(address)] != other {
                self.video.before_write(screen, offset_of(address), self.speed.ula_time(time));
                screen[offset_of(address)] = other;
            }
        }
    }
}
