//! Puts the end of each pilot tone midway between two of a loader's reads.
//!
//! Where an edge falls between reads is chance: it hangs on the microsecond at which the motor
//! started. In some images a sync pulse is so near its loader's limit that one try in ten fails.
//! Moving the tape by a few microseconds, far less than a real one's flutter, gives the likeliest
//! outcome every time, and so the same at every tape speed.

use typein_machine::Deck;

/// Fewer equal pulses than this are data.
const MIN_PILOT_PULSES: u32 = 128;
/// A program that reads less often, at 64 µs, is not timing pulses.
const MAX_READ_INTERVAL: u64 = 256;

#[derive(Clone, Debug, Default)]
pub struct PilotWatch {
    pub last_read: u64,
    /// By the last read.
    pub found_edge: bool,
    level: bool,
    /// The length of the last pulse that the program saw start, and how many like it came before.
    pulse: u64,
    equal_pulses: u32,
}

impl PilotWatch {
    /// The program has read the signal. Returns by how many T-states to move the tape on, or back.
    #[inline]
    pub fn note_read(&mut self, now: u64, last_edge: u64, deck: &Deck) -> i64 {
        let interval = now - std::mem::replace(&mut self.last_read, now);
        self.found_edge = std::mem::replace(&mut self.level, deck.level()) != deck.level();
        if !self.found_edge {
            return 0;
        }
        let lateness = now - last_edge;
        let pulse = lateness + deck.until_edge().unwrap_or(0);
        if pulse.abs_diff(std::mem::replace(&mut self.pulse, pulse)) < pulse / 4 {
            self.equal_pulses = self.equal_pulses.saturating_add(1);
            return 0;
        }
        let ends_pilot = std::mem::take(&mut self.equal_pulses) >= MIN_PILOT_PULSES;
        match ends_pilot && lateness <= interval && interval <= MAX_READ_INTERVAL {
            true => (interval / 2) as i64 - lateness as i64,
            false => 0,
        }
    }
}
