//! Finds a pilot tone among pulses.

use std::ops::Range;

const SHORTEST_PILOT: usize = 256;

/// How much of each cycle's error goes into the running speed.
pub(super) const TRACKING: f32 = 1.0 / 24.0;

pub(super) fn cycle(pulses: &[u32], at: usize) -> f32 {
    pulses[at] as f32 + pulses[at + 1] as f32
}

pub(super) struct Pilot {
    pub pulses: Range<usize>,
    /// As it was at the end.
    pub cycle: f32,
}

impl Pilot {
    /// How far past a disturbance is looked, to see whether the tone goes on.
    const LOOK_AHEAD: usize = 28;

    /// The next steady tone that ends in a short pulse, with room after it for some bits.
    pub fn find(pulses: &[u32], mut start: usize) -> Option<Self> {
        // High and low pulses are followed apart.
        let mut usual = [0.0_f32; 2];
        let mut at = start;
        while at + Self::LOOK_AHEAD < pulses.len() {
            let (length, expected) = (pulses[at] as f32, usual[at % 2]);
            let tone = usual[0] + usual[1];
            let is_established = at - start >= SHORTEST_PILOT;
            if (0.75 * expected..=1.3 * expected).contains(&length) {
                usual[at % 2] += (length - expected) * TRACKING;
            } else if at - start >= 16 && Self::goes_on(&pulses[at..], tone) {
                at += 3;
                usual = [tone / 2.0; 2];
            } else if is_established && length < expected {
                return Some(Self { pulses: start..at, cycle: tone });
            } else {
                (start, usual[at % 2]) = (at, length);
            }
            at += 1;
        }
        None
    }

    fn goes_on(pulses: &[u32], tone: f32) -> bool {
        (4..Self::LOOK_AHEAD - 1).all(|at| (cycle(pulses, at) / tone - 1.0).abs() < 0.13)
    }
}
