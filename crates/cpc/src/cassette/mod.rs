//! The recorder: a deck behind the motor's relay. It plays and rewinds as a user would.

mod pilot;

use crate::sound::Sound;
use pilot::PilotWatch;
use typein_machine::{Deck, Family, TapeSpeed};

/// The firmware's interrupt reads the tape's port six times in a frame, and any loader hundreds.
const POLLING_READS: u32 = 32;
/// A loader that listens this long at the end of the tape has not found what it wants.
const FRAMES_BEFORE_REWIND: u32 = 25;
/// A loader may stop listening for this long: while the motor comes up to speed, or in a pilot tone.
const MAX_UNHEARD_FRAMES: u32 = 110;
/// Each change of the PPI's mode drops the motor's line for a few microseconds, too few for the relay.
const RELAY_T_STATES: u64 = 800;
/// The tape runs on for 60 ms without power, which takes it past the tail of a record.
const COAST_T_STATES: u64 = 240_000;
/// The firmware's wait for the motor, of up to 2.8 s, and time to measure a leader.
const LEAD_IN_T_STATES: u32 = crate::CPU_HZ / 4 * 13;

/// What the program listened to in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Tape,
    Keys,
    Neither,
}

#[derive(Clone, Debug)]
pub struct Cassette {
    pub deck: Deck,
    pub speed: TapeSpeed,
    /// While the machine saves, it is as if a blank tape were in: the inserted one keeps its place.
    recording: bool,
    motor: bool,
    /// When the motor was last switched off.
    motor_stopped: Option<u64>,
    output: bool,
    /// The T-state up to which the deck has run.
    now: u64,
    /// For how long the tape must stand still, to be where it should.
    delay: u64,
    last_edge: u64,
    pilot: PilotWatch,
    /// Reads of the signal in this frame, with the motor on.
    reads: u32,
    /// Frames since the motor started or the program last listened.
    frames_unheard: u32,
    frames_at_end: u32,
    /// The tape has been rewound since the motor started, which is once for each search.
    rewound: bool,
}

impl Default for Cassette {
    fn default() -> Self {
        Self {
            deck: Deck::new(Family::Cpc, crate::CPU_HZ),
            speed: TapeSpeed::default(),
            recording: false,
            motor: false,
            motor_stopped: None,
            output: false,
            now: 0,
            delay: 0,
            last_edge: 0,
            pilot: PilotWatch::default(),
            reads: 0,
            frames_unheard: 0,
            frames_at_end: 0,
            rewound: false,
        }
    }
}

impl Cassette {
    /// Sets the relay and the signal that is written.
    #[inline]
    pub fn drive(&mut self, now: u64, motor: bool, output: bool, sound: &mut Sound) {
        if motor != self.motor {
            self.run_to(now, sound);
            self.motor = motor;
            if !motor {
                self.motor_stopped = Some(now);
            } else if self.motor_stopped.is_none_or(|then| now - then > RELAY_T_STATES) {
                (self.rewound, self.frames_at_end, self.frames_unheard) = (false, 0, 0);
                self.deck.play();
                if self.lacks_lead_in() {
                    self.delay = LEAD_IN_T_STATES.into();
                }
            }
        }
        if std::mem::replace(&mut self.output, output) != output && motor && self.is_audible() {
            sound.set_tape_level(now, output);
        }
    }

    /// A cassette starts with blank tape, which many images leave out. Their first record would
    /// pass while the motor comes up to speed.
    #[cold]
    fn lacks_lead_in(&self) -> bool {
        let first = self.deck.next_data().filter(|_| self.deck.progress() == 0.0);
        first.filter(|first| first.cpc_record().is_some()).is_some_and(|first| {
            let mut later = self.deck.clone();
            later.advance(LEAD_IN_T_STATES);
            later.next_data().is_none_or(|next| !std::ptr::eq(next, first))
        })
    }

    pub fn set_recording(&mut self, now: u64, recording: bool, sound: &mut Sound) {
        self.run_to(now, sound);
        if std::mem::replace(&mut self.recording, recording) && !self.motor {
            // It is the blank tape that coasts.
            self.motor_stopped = None;
        }
    }

    /// For a trap: winds past the next record, but for the time that its trailer is still to take.
    pub fn skip_record(&mut self, trailer_time: u64) {
        self.deck.skip_data();
        self.delay = trailer_time;
    }

    /// Until the motor next starts, the end of the tape is the end.
    pub fn disable_rewind(&mut self) {
        self.rewound = true;
    }

    #[inline]
    pub fn read(&mut self, now: u64, sound: &mut Sound) -> bool {
        if !self.motor {
            return false;
        }
        self.reads += 1;
        self.run_to(now, sound);
        let level = self.deck.level();
        match self.pilot.note_read(now, self.last_edge, &self.deck) {
            0 => {}
            back @ ..0 => self.delay += back.unsigned_abs(),
            on => self.deck.advance(on as u32),
        }
        // Few loaders care which way up the signal is. Gremlin's do, and the CDT files of their
        // tapes need the pulse that follows a pause to read as high.
        !level
    }

    /// False if the last read found an edge, after which a loader leaves its loop.
    #[inline]
    pub fn awaits_edge(&self) -> bool {
        !self.motor || !self.pilot.found_edge
    }

    /// While it [awaits an edge](Self::awaits_edge): the time before which reads are like the last,
    /// and how many of them can come before the one that raises a trap.
    #[inline]
    pub fn steady_reads(&self) -> (u64, u32) {
        if !self.motor {
            return (u64::MAX, u32::MAX);
        }
        let edge = self.deck.until_edge().map_or(u64::MAX, |left| self.now + self.delay + left);
        (edge, (POLLING_READS - 1).wrapping_sub(self.reads))
    }

    /// So many such reads have passed, the last of them at `now`.
    #[inline]
    pub fn skip_reads(&mut self, reads: u32, now: u64) {
        if self.motor {
            self.reads += reads;
            self.pilot.last_read = now;
        }
    }

    /// True for one read in a frame, once there have been more than the firmware makes.
    #[inline]
    pub fn has_just_been_polled(&self) -> bool {
        self.motor && self.reads == POLLING_READS
    }

    #[inline]
    pub fn run_to(&mut self, now: u64, sound: &mut Sound) {
        let then = std::mem::replace(&mut self.now, now);
        let until = match self.motor_stopped {
            _ if self.recording => return,
            _ if self.motor => now,
            Some(stopped) => now.min(stopped + COAST_T_STATES),
            None => return,
        };
        let audible = self.is_audible();
        let start = until.clamp(then, then + self.delay);
        self.delay -= start - then;
        self.deck.advance_with(until.saturating_sub(start) as u32, |after, high| {
            self.last_edge = start + u64::from(after);
            if audible {
                sound.set_tape_level(self.last_edge, high);
            }
        });
    }

    /// True if the tape was in use.
    pub fn end_frame(&mut self, now: u64, activity: Activity, sound: &mut Sound) -> bool {
        self.run_to(now, sound);
        self.reads = 0;
        self.frames_unheard = match activity {
            Activity::Tape => 0,
            Activity::Keys => MAX_UNHEARD_FRAMES,
            Activity::Neither => self.frames_unheard.saturating_add(1),
        };
        if self.recording || !self.motor {
            return self.recording;
        }
        if activity != Activity::Tape {
            return self.frames_unheard < MAX_UNHEARD_FRAMES && self.deck.is_playing();
        }
        if self.deck.at_end() && !self.rewound {
            self.frames_at_end += 1;
            if self.frames_at_end < FRAMES_BEFORE_REWIND {
                return true;
            }
            self.rewound = true;
            self.deck.rewind();
        }
        // A tape that was put in or rewound during a search needs PLAY again.
        if !self.deck.is_playing() && self.deck.progress() == 0.0 {
            self.deck.play();
        }
        self.deck.is_playing()
    }

    fn is_audible(&self) -> bool {
        self.speed == TapeSpeed::Real
    }
}
