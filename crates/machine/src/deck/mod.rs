mod position;

pub use position::TapePosition;

use crate::Family;
use std::sync::Arc;
use typein_media::{Block, Playhead, Signal, TAPE_HZ, Tape, Timeline};

/// A cassette player. Copies share the tape, which is never changed.
///
/// It has no clock of its own: a machine tells it, by [`advance`](Self::advance), how many of the
/// machine's T-states have passed with the motor on.
#[derive(Clone, Debug)]
pub struct Deck {
    family: Family,
    cpu_hz: u32,
    cassette: Option<Arc<Cassette>>,
    head: Playhead,
    playing: bool,
    at_end: bool,
    high: bool,
    /// What is left of the present pulse, in the machine's T-states.
    left: u64,
    /// The part of a T-state that earlier pulses left over, so that the tape does not drift.
    remainder: u64,
    /// Where the present pulse ends, in the tape's T-states.
    position: u64,
    /// The block that the tape was last wound to.
    origin: usize,
    /// The last thing played was a request to stop.
    past_stop: bool,
    /// A 128K plays on where a tape asks only a 48K to stop.
    is_128k: bool,
}

#[derive(Debug)]
struct Cassette {
    tape: Arc<Tape>,
    timeline: Timeline,
}

impl Deck {
    /// An empty deck for a machine with this clock.
    pub fn new(family: Family, cpu_hz: u32) -> Self {
        Self {
            family,
            cpu_hz,
            cassette: None,
            head: Playhead::default(),
            playing: false,
            at_end: false,
            high: false,
            left: 0,
            remainder: 0,
            position: 0,
            origin: 0,
            past_stop: false,
            is_128k: false,
        }
    }

    #[doc(hidden)]
    pub fn set_128k(&mut self, is_128k: bool) {
        self.is_128k = is_128k;
    }

    fn emptied(&self) -> Self {
        Self { is_128k: self.is_128k, ..Self::new(self.family, self.cpu_hz) }
    }

    /// The tape is left at its start, stopped.
    pub fn insert(&mut self, tape: impl Into<Arc<Tape>>) {
        let tape = tape.into();
        let timeline = tape.timeline().unwrap_or_default();
        self.eject();
        self.cassette = Some(Arc::new(Cassette { tape, timeline }));
    }

    pub fn eject(&mut self) {
        *self = self.emptied();
    }

    pub fn tape(&self) -> Option<&Arc<Tape>> {
        self.cassette.as_ref().map(|cassette| &cassette.tape)
    }

    /// Does nothing with no tape, or at its end.
    pub fn play(&mut self) {
        self.playing = self.cassette.is_some() && !self.at_end;
    }

    pub fn stop(&mut self) {
        self.playing = false;
    }

    /// The deck stops by itself at the end, and where a Spectrum's tape asks it to.
    #[inline]
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// The tape has been played to its very end. See also [`next_data`](Self::next_data).
    pub fn at_end(&self) -> bool {
        self.at_end
    }

    pub fn rewind(&mut self) {
        self.wind_to(0);
    }

    /// To the start of a block, counted from 0. A deck that was playing plays on.
    pub fn wind_to(&mut self, block: usize) {
        let Some(cassette) = self.cassette.take() else { return };
        let Timeline { starts, total, .. } = &cassette.timeline;
        *self = Self {
            head: Playhead::at(block.min(cassette.tape.blocks.len())),
            position: starts.iter().skip(block).find_map(|start| *start).unwrap_or(*total),
            playing: self.playing,
            origin: block,
            cassette: Some(cassette),
            ..self.emptied()
        };
    }

    /// The block under the head, counted from 0; at the end, the number of blocks.
    pub fn block(&self) -> usize {
        self.head.block()
    }

    /// How much of the playing time has passed, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let total = self.cassette.as_ref().map_or(0, |cassette| cassette.timeline.total);
        let ahead = self.left * u64::from(TAPE_HZ) / u64::from(self.cpu_hz);
        (self.position.saturating_sub(ahead) as f64 / total.max(1) as f64).min(1.0)
    }

    /// Whether the signal is high.
    #[inline]
    pub fn level(&self) -> bool {
        self.high
    }

    /// The level holds for at least this many T-states. `None` while the deck is stopped.
    #[inline]
    pub fn until_edge(&self) -> Option<u64> {
        self.playing.then_some(self.left)
    }

    /// Lets time pass, if the deck is playing. Between edges it is one comparison and a subtraction.
    #[inline]
    pub fn advance(&mut self, t_states: u32) {
        self.advance_with(t_states, |_, _| {});
    }

    /// As [`advance`](Self::advance), reporting each edge: how far into `t_states` it comes, and
    /// the new level.
    #[inline]
    pub fn advance_with(&mut self, t_states: u32, mut on_edge: impl FnMut(u32, bool)) {
        let mut rest = u64::from(t_states);
        while self.playing {
            if rest < self.left {
                self.left -= rest;
                return;
            }
            rest -= self.left;
            let was_high = self.high;
            self.start_pulse();
            if self.high != was_high {
                on_edge(t_states - rest as u32, self.high);
            }
        }
    }

    /// For a trap: the next block with a signal, past any pauses, remarks and stops, whether or not
    /// the deck is playing. A block whose pilot tone has gone by is passed over, as a loader would.
    ///
    /// If it is not one that the ROM could read, the trap must leave it to true pulses.
    pub fn next_data(&self) -> Option<&Block> {
        self.head.next_audible(self.tape()?)
    }

    /// For a trap: winds past [`next_data`](Self::next_data), to where true pulses would have left
    /// the tape, which is the start of that block's pause.
    pub fn skip_data(&mut self) {
        let Some(cassette) = &self.cassette else { return };
        self.position += self.head.skip_audible(&cassette.tape);
        (self.left, self.past_stop) = (0, false);
    }

    fn start_pulse(&mut self) {
        let Some(cassette) = &self.cassette else { return self.stop() };
        (self.left, self.past_stop) = (0, false);
        match self.head.next(&cassette.tape) {
            Signal::Pulse(pulse) => {
                let scaled = u64::from(pulse.length) * u64::from(self.cpu_hz) + self.remainder;
                self.left = scaled / u64::from(TAPE_HZ);
                self.remainder = scaled % u64::from(TAPE_HZ);
                self.position += u64::from(pulse.length);
                if pulse.length > 0 {
                    self.high = pulse.high;
                }
            }
            Signal::Stop => {
                self.past_stop = true;
                let only_48k =
                    cassette.tape.blocks.get(self.head.block()) == Some(&Block::StopIf48K);
                // A CPC works the motor itself, and CDT gives these blocks no meaning.
                self.playing = self.family == Family::Cpc || (only_48k && self.is_128k);
            }
            Signal::End => (self.playing, self.at_end, self.high) = (false, true, false),
        }
    }
}
