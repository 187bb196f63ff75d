//! A deck's place on its tape, to keep beside a saved state.

use super::Deck;
use std::fmt;
use typein_media::TAPE_HZ;

/// Exactly where a deck stands, and whether it is playing. It prints as one line of numbers, which
/// [`parse`](Self::parse) reads in this and every later release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TapePosition {
    origin: usize,
    position: u64,
    left: u64,
    remainder: u64,
    flags: [bool; 4],
}

#[doc(hidden)]
impl Deck {
    pub fn position(&self) -> TapePosition {
        let Self { origin, position, left, remainder, .. } = *self;
        let flags = [self.playing, self.high, self.past_stop, self.at_end];
        TapePosition { origin, position, left, remainder, flags }
    }

    /// Winds to where a deck with the same tape stood. Past the tape's end, it stops there.
    pub fn seek(&mut self, to: TapePosition) {
        let [playing, high, past_stop, at_end] = to.flags;
        self.wind_to(to.origin);
        // A tape that loops for ever has no length, and no place on it can be kept.
        let total = self.cassette.as_ref().map_or(0, |cassette| cassette.timeline.total);
        let target = to.position.min(self.position + total);
        while self.position < target && !self.at_end {
            self.start_pulse();
        }
        if past_stop || at_end {
            self.start_pulse();
        }
        self.playing = playing && self.cassette.is_some() && !self.at_end;
        (self.high, self.left) = (high, to.left.min(2 * u64::from(u32::MAX)));
        self.remainder = to.remainder % u64::from(TAPE_HZ);
    }
}

impl TapePosition {
    pub fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<u64>> = text.split_whitespace().map(|n| n.parse().ok()).collect();
        let [origin, position, left, remainder, flags] = numbers?.try_into().ok()?;
        let flags = std::array::from_fn(|bit| flags >> bit & 1 != 0);
        Some(Self { origin: origin.try_into().ok()?, position, left, remainder, flags })
    }
}

impl fmt::Display for TapePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, position, left, remainder, flags } = self;
        let flags = flags.iter().rfold(0, |bits, &flag| bits << 1 | u8::from(flag));
        write!(f, "{origin} {position} {left} {remainder} {flags}")
    }
}
