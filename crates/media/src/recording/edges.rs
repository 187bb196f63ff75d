//! From sound to pulses.

use super::Recording;
use crate::TAPE_HZ;

/// The mean over this long is taken for the zero line, which removes any offset and most hum.
const BASELINE_SECONDS: f32 = 0.005;

/// How long the loudness takes to follow a change.
const LOUDNESS_SECONDS: f32 = 0.008;

/// How far past the zero line the signal must swing, as a part of its loudness.
const HYSTERESIS: f32 = 0.25;

/// One way of listening to a recording.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    /// The time, in T-states, over which samples are averaged to drown hiss.
    pub smoothing: u32,
    /// The zero line is taken from earlier samples alone. This removes less hum, but a jump in
    /// level straight after a block cannot then swamp its last bits.
    pub looks_back: bool,
}

/// A swing of less than `min_swing` is silence. `None` if there are more than `max_pulses`.
pub(super) fn find(
    samples: impl Iterator<Item = i32>,
    rate: u32,
    Filter { smoothing, looks_back }: Filter,
    min_swing: f32,
    max_pulses: usize,
) -> Option<Recording> {
    let sample_length = f64::from(TAPE_HZ) / f64::from(rate);
    let narrow = (f64::from(smoothing) / sample_length).round().max(1.0) as usize;
    let mut filter = BandPass::new(narrow, (BASELINE_SECONDS * rate as f32) as usize, looks_back);
    let follow = 1.0 / (LOUDNESS_SECONDS * rate as f32);
    let (mut loudness, mut before) = (0.0, 0.0);
    let (mut high, mut last_edge, mut count) = (false, 0, 0_u64);
    let mut pulses = Vec::new();
    // Silence is added to push the last samples through the filter.
    for sample in samples.chain(std::iter::repeat_n(0, filter.margin + narrow / 2)) {
        let value = filter.next(sample);
        loudness += (value.abs() - loudness) * follow;
        let swing = (loudness * HYSTERESIS).max(min_swing);
        let threshold = if high { -swing } else { swing };
        if (value > threshold) != high {
            let part = ((threshold - before) / (value - before)).clamp(0.0, 1.0);
            let edge = ((count as f64 + f64::from(part)) * sample_length) as u64;
            pulses.push(u32::try_from(edge.saturating_sub(last_edge)).unwrap_or(u32::MAX));
            (high, last_edge) = (!high, edge);
            if pulses.len() >= max_pulses {
                return None;
            }
        }
        (before, count) = (value, count + 1);
    }
    let end = (count as f64 * sample_length) as u64;
    pulses.push(u32::try_from(end.saturating_sub(last_edge)).unwrap_or(u32::MAX));
    Some(Recording { starts_high: false, pulses })
}

/// A narrow mean less a wide one, as a rule both about the same sample, so that no edge is moved.
struct BandPass {
    narrow: usize,
    wide: usize,
    /// How many samples the narrow mean lags the newest.
    margin: usize,
    scales: [f32; 2],
    /// The sum of all samples so far, after each of the latest. Its length is a power of two.
    sums: Vec<i64>,
    newest: usize,
}

impl BandPass {
    fn new(narrow: usize, wide: usize, looks_back: bool) -> Self {
        let margin = if looks_back { 0 } else { (wide - narrow) / 2 };
        let scales = [narrow, wide].map(|width| 1.0 / width as f32);
        Self {
            narrow,
            wide,
            margin,
            scales,
            sums: vec![0; (wide + 1).next_power_of_two()],
            newest: 0,
        }
    }

    fn next(&mut self, sample: i32) -> f32 {
        let mask = self.sums.len() - 1;
        let total = self.sums[self.newest].wrapping_add(sample.into());
        self.newest = (self.newest + 1) & mask;
        self.sums[self.newest] = total;
        let ago = |samples: usize| self.sums[self.newest.wrapping_sub(samples) & mask];
        let narrow = ago(self.margin).wrapping_sub(ago(self.margin + self.narrow));
        let wide = total.wrapping_sub(ago(self.wide));
        narrow as f32 * self.scales[0] - wide as f32 * self.scales[1]
    }
}
