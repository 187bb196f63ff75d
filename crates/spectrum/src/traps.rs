//! The few bus cycles after which the machine wants to see the CPU's registers.
//!
//! Instant tape, the profile and the typist's cue all hang on port accesses and on writes to system
//! variables, so that opcode fetches pay nothing for them.

use crate::rom::{basic48, editor128, variable};

/// Reads of the ULA's port that are no further apart than this belong to one loop.
const LOOP_GAP: u32 = 1000;
/// Past this many reads in one loop, two in every [`SKIPPED_READS`] + 2 tell enough.
const LONG_STREAK: u32 = 24;
const SKIPPED_READS: u32 = 60;
const SKIPPED_TAPE_READS: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    UlaRead {
        port: u16,
    },
    /// A port was written from the address where the ROM starts to save.
    Save,
    /// The same, where a ROM starts to test the memory.
    ColdStart,
    VariableWritten,
}

#[derive(Clone, Debug, Default)]
pub struct Traps {
    pub pending: Option<Trap>,
    /// Just past the latest `IN` or `OUT`.
    pub port_pc: u16,
    pub last_k_read: bool,
    pub joystick_read: bool,
    /// How many reads of the ULA's port came hard before the last one.
    pub streak: u32,
    last_read: u32,
    reads_to_skip: u32,
}

impl Traps {
    pub fn note_write(&mut self, address: u16) {
        if matches!(address, variable::SUBPPC | variable::ERR_NR | variable::VARS) {
            self.pending = Some(Trap::VariableWritten);
        }
    }

    #[inline]
    pub fn note_port_write(&mut self) {
        match self.port_pc {
            basic48::PILOT_PULSE_SENT => self.pending = Some(Trap::Save),
            basic48::STARTED | editor128::STARTED => self.pending = Some(Trap::ColdStart),
            _ => {}
        }
    }

    #[inline]
    pub fn note_ula_read(&mut self, port: u16, now: u32, tape_is_playing: bool) {
        if now.wrapping_sub(std::mem::replace(&mut self.last_read, now)) > LOOP_GAP {
            (self.streak, self.reads_to_skip) = (0, 0);
        } else {
            self.streak = self.streak.saturating_add(1);
        }
        if self.reads_to_skip > 0 {
            self.reads_to_skip -= 1;
            return;
        }
        self.pending = Some(Trap::UlaRead { port });
        if self.is_long_streak() && self.streak % 2 == 1 {
            self.reads_to_skip = if tape_is_playing { SKIPPED_TAPE_READS } else { SKIPPED_READS };
        }
    }

    /// How many more reads in this loop will raise no trap.
    #[inline]
    pub fn untrapped_reads(&self) -> u32 {
        self.reads_to_skip
    }

    /// So many reads have been added to the streak by laps that were skipped in `t_states`.
    #[inline]
    pub fn skip_reads(&mut self, reads: u32, t_states: u32) {
        self.streak = self.streak.saturating_add(reads);
        self.reads_to_skip = self.reads_to_skip.saturating_sub(reads);
        self.last_read = self.last_read.wrapping_add(t_states);
    }

    pub fn is_long_streak(&self) -> bool {
        self.streak >= LONG_STREAK
    }

    pub fn end_frame(&mut self, length: u32) {
        self.last_read = self.last_read.wrapping_sub(length);
        (self.last_k_read, self.joystick_read, self.reads_to_skip) = (false, false, 0);
    }
}
