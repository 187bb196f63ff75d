//! Turns timed changes of level into samples that are band-limited and free of DC.
//!
//! A change adds a low-pass impulse to a buffer of differences. Summing that buffer, with a slight
//! leak in place of the machine's coupling capacitor, gives the sound. Silence costs nothing.

use std::f64::consts::PI;
use std::sync::LazyLock;

pub const SAMPLE_RATE: u32 = 44_100;

/// Left, then right.
pub type Sample = [i16; 2];

const TAPS: usize = 32;
/// Impulses are tabled at this many offsets within a sample, and interpolated between.
const PHASES: usize = 64;
/// With this window and length, all above half the sample rate is 75 dB down.
const CUTOFF_HZ: f64 = 18_500.0;
const KAISER_BETA: f64 = 7.5;
/// A high-pass filter at 14 Hz.
const LEAK: f32 = 0.998;
/// Well under half a unit of the output.
const INAUDIBLE: f32 = 0.05;
const FRACTION_BITS: u32 = 32;

/// `CHANNELS` is 1 or 2. Levels are in units of the 16-bit output.
#[derive(Clone, Debug)]
pub struct Mixer<const CHANNELS: usize> {
    samples_per_tick: u64,
    /// Where in a sample this frame starts.
    frame_offset: u64,
    channels: [Channel; CHANNELS],
    samples: Vec<Sample>,
}

#[derive(Clone, Debug, Default)]
struct Channel {
    level: f32,
    differences: Vec<f32>,
    output: f32,
}

impl<const CHANNELS: usize> Mixer<CHANNELS> {
    /// Times will be ticks of a clock of `hz`, counted from the start of the frame.
    pub fn new(hz: u32) -> Self {
        Self {
            samples_per_tick: (u64::from(SAMPLE_RATE) << FRACTION_BITS).div_ceil(hz.into()),
            frame_offset: 0,
            channels: std::array::from_fn(|_| Channel::default()),
            samples: Vec::new(),
        }
    }

    /// From `time` on, which may lie past the frame's end, the speaker is at `levels`.
    #[inline]
    pub fn set_levels(&mut self, time: u32, levels: [f32; CHANNELS]) {
        let position = self.position(time);
        for (channel, level) in self.channels.iter_mut().zip(levels) {
            if level != channel.level {
                channel.step(position, level);
            }
        }
    }

    /// Makes the samples of a frame of `length` ticks. The next frame's times start there.
    pub fn end_frame(&mut self, length: u32) {
        let end = self.position(length);
        self.frame_offset = end & ((1 << FRACTION_BITS) - 1);
        self.samples.clear();
        self.samples.resize((end >> FRACTION_BITS) as usize, [0; 2]);
        for channel in self.channels.iter_mut().filter(|it| it.differences.is_empty()) {
            channel.output = if channel.output.abs() < INAUDIBLE { 0.0 } else { channel.output };
        }
        if self.channels.iter().any(|it| !it.differences.is_empty() || it.output != 0.0) {
            self.play();
        }
    }

    /// Each sample waits for the one before it, so the channels go side by side.
    fn play(&mut self) {
        let count = self.samples.len();
        let mut outputs = self.channels.each_ref().map(|channel| channel.output);
        let differences = self.channels.each_mut().map(|channel| {
            channel.differences.resize(channel.differences.len().max(count), 0.0);
            &channel.differences[..count]
        });
        for (index, sample) in self.samples.iter_mut().enumerate() {
            for side in 0..CHANNELS {
                outputs[side] = outputs[side] * LEAK + differences[side][index];
            }
            *sample = [outputs[0] as i16, outputs[CHANNELS - 1] as i16];
        }
        for (channel, output) in self.channels.iter_mut().zip(outputs) {
            channel.output = output;
            channel.differences.drain(..count);
        }
    }

    /// The samples of the last frame that ended.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    fn position(&self, time: u32) -> u64 {
        self.frame_offset + u64::from(time) * self.samples_per_tick
    }
}

impl Channel {
    fn step(&mut self, position: u64, level: f32) {
        let height = level - std::mem::replace(&mut self.level, level);
        let first = (position >> FRACTION_BITS) as usize;
        if self.differences.len() < first + TAPS {
            self.differences.resize(first + 8 * TAPS, 0.0);
        }
        let scaled = u64::from(position as u32) * PHASES as u64;
        let phase = (scaled >> FRACTION_BITS) as usize;
        let late = height * (scaled as u32 as f32 / (1u64 << FRACTION_BITS) as f32);
        let early = height - late;
        let impulses = &*IMPULSES;
        let taps = impulses[phase].iter().zip(&impulses[phase + 1]);
        for (difference, (before, after)) in
            self.differences[first..first + TAPS].iter_mut().zip(taps)
        {
            *difference += early * before + late * after;
        }
    }
}

/// What a band-limited step adds to each sample. Samples of the impulse itself would do nearly as
/// well, but summing them would swell the aliases that land near 0 Hz.
static IMPULSES: LazyLock<[[f32; TAPS]; PHASES + 1]> = LazyLock::new(|| {
    const POINTS: usize = (TAPS - 1) * PHASES;
    let mut step = vec![0.0];
    for point in 0..POINTS {
        step.push(step[point] + impulse((2 * point + 1) as f64 / POINTS as f64 - 1.0));
    }
    std::array::from_fn(|phase| {
        let before = |tap: usize| step[(tap * PHASES).saturating_sub(phase).min(POINTS)];
        std::array::from_fn(|tap| ((before(tap + 1) - before(tap)) / step[POINTS]) as f32)
    })
});

/// A Kaiser-windowed sinc, at a `place` from -1 to 1 other than 0.
fn impulse(place: f64) -> f64 {
    let angle = PI * CUTOFF_HZ / f64::from(SAMPLE_RATE) * (TAPS - 1) as f64 * place;
    angle.sin() / angle * bessel_i0(KAISER_BETA * (1.0 - place * place).sqrt())
}

fn bessel_i0(x: f64) -> f64 {
    let terms = (1..25).scan(1.0, |term: &mut f64, k| {
        *term *= (x / (2.0 * f64::from(k))).powi(2);
        Some(*term)
    });
    1.0 + terms.sum::<f64>()
}
