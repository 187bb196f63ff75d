//! The short queue of samples between the machine and the device.
//!
//! No two clocks agree, so the machine is run a little faster or slower to keep the queue's
//! length. That cannot be heard, and leaves the samples as they are.

use rtrb::{Consumer, Producer, RingBuffer};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use typein_machine::{SAMPLE_RATE, Sample};

const MILLISECOND: usize = SAMPLE_RATE as usize / 1000;
const CAPACITY: usize = 500 * MILLISECOND;
/// How late a frame may come without a gap in the sound.
const SLACK: usize = 14 * MILLISECOND;
/// A frame that would wait this much longer than it should is left out.
const MAX_EXCESS: usize = 24 * MILLISECOND;
/// The most by which time is stretched, and the error in the queue's length that calls for it.
const MAX_STRETCH: f64 = 0.01;
const ERROR_AT_MAX_STRETCH: f64 = (4 * MILLISECOND) as f64;
/// The device takes samples in blocks, so the length is averaged over some 20 frames.
const SMOOTHING: f64 = 0.05;
/// When the queue runs dry, the last level dies away in place of a click.
const FADE: f32 = 0.99;
const INAUDIBLE: f32 = 1e-5;

/// Left and right, from -1 to 1.
type Level = [f32; 2];

/// The machine's end.
pub(super) struct SampleSender {
    queue: Producer<Level>,
    block_size: Arc<AtomicUsize>,
    /// By how many samples the queue has lately been too long.
    error: f64,
}

/// The device's end.
pub(super) struct SampleReceiver {
    queue: Consumer<Level>,
    /// How many samples the device took at once.
    block_size: Arc<AtomicUsize>,
    /// The machine's samples for each of the device's.
    step: f64,
    /// How far the output is past `recent[1]`.
    phase: f64,
    recent: [Level; 4],
}

pub(super) fn connect(device_rate: u32) -> (SampleSender, SampleReceiver) {
    let (producer, consumer) = RingBuffer::new(CAPACITY);
    let block_size = Arc::new(AtomicUsize::new(0));
    let step = f64::from(SAMPLE_RATE) / f64::from(device_rate);
    let sender = SampleSender { queue: producer, block_size: Arc::clone(&block_size), error: 0.0 };
    (
        sender,
        SampleReceiver { queue: consumer, block_size, step, phase: 0.0, recent: [[0.0; 2]; 4] },
    )
}

impl SampleSender {
    /// Adds a frame's samples, and returns the factor by which to stretch that frame's time.
    pub fn push(&mut self, samples: &[Sample], gain: f32) -> f64 {
        let block_size = self.block_size.load(Ordering::Relaxed);
        let (wanted, queued) = (SLACK + block_size / 2, self.queued());
        if queued > wanted + block_size / 2 + MAX_EXCESS {
            self.error = 0.0;
            return 1.0;
        }
        if queued == 0 {
            self.add(std::iter::repeat_n([0.0; 2], wanted));
            self.error = 0.0;
        } else {
            self.error += (queued as f64 - wanted as f64 - self.error) * SMOOTHING;
        }
        self.add(
            samples.iter().map(|sample| sample.map(|level| f32::from(level) * gain / 32768.0)),
        );
        1.0 + MAX_STRETCH * (self.error / ERROR_AT_MAX_STRETCH).clamp(-1.0, 1.0)
    }

    fn queued(&self) -> usize {
        CAPACITY - self.queue.slots()
    }

    fn add(&mut self, levels: impl ExactSizeIterator<Item = Level>) {
        if let Ok(room) = self.queue.write_chunk_uninit(levels.len()) {
            room.fill_from_iter(levels);
        }
    }
}

impl SampleReceiver {
    /// The next `count` samples, at the device's rate.
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = Level> {
        self.block_size.store((count as f64 * self.step) as usize, Ordering::Relaxed);
        (0..count).map(|_| self.next_level())
    }

    fn next_level(&mut self) -> Level {
        self.phase += self.step;
        while self.phase >= 1.0 {
            self.phase -= 1.0;
            let [_, a, b, c] = self.recent;
            let fade = |level: f32| if level.abs() < INAUDIBLE { 0.0 } else { level * FADE };
            self.recent = [a, b, c, self.queue.pop().unwrap_or_else(|_| c.map(fade))];
        }
        if self.phase == 0.0 {
            return self.recent[1];
        }
        [0, 1].map(|side| curve(self.recent.map(|level| level[side]), self.phase as f32))
    }
}

/// The Catmull-Rom curve through four points, at `t` of the way from the second to the third.
fn curve([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

#[cfg(test)]
mod tests {
    use super::super::device::PERIOD;
    use super::*;
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    const FRAME_SECONDS: f64 = 69_888.0 / 3_500_000.0;
    const RATE: f64 = SAMPLE_RATE as f64;
    const LEVEL: i16 = 16384;

    #[derive(Debug, Default)]
    struct Run {
        gaps: usize,
        /// From the moment at which a frame is due until its last sample has left the device.
        max_lag_seconds: f64,
    }

    /// Plays a steady level to a device whose clock is out by `drift(time)`. Each frame comes up
    /// to 10 ms late, and the one after each whole minute is held up by `stall` more.
    fn simulate(seconds: f64, rate: u32, stall: f64, drift: fn(f64) -> f64) -> Run {
        let (mut sender, mut receiver) = connect(rate);
        let (mut random, mut run) = (StdRng::seed_from_u64(1), Run::default());
        let (mut due, mut now, mut device_due, mut owed) = (0.0, 0.0_f64, 0.0, 0.0);
        let (period, mut was_whole) = (PERIOD as usize, false);
        while due < seconds {
            let held_up = if due > 1.0 && due % 60.0 < FRAME_SECONDS { stall } else { 0.0 };
            now = now.max(due + held_up + random.random_range(0.0..0.010));
            while device_due < now {
                let is_whole = receiver
                    .take(period)
                    .fold(true, |all, [left, _]| all && (left - 0.5).abs() < 1e-3);
                run.gaps += usize::from(was_whole && !is_whole);
                was_whole = is_whole;
                device_due += period as f64 / f64::from(rate) / (1.0 + drift(device_due));
            }
            owed += FRAME_SECONDS * RATE;
            let stretch = sender.push(&vec![[LEVEL; 2]; owed as usize], 1.0);
            owed = owed.fract();
            // The device holds two periods, and takes the next when one is left.
            let lag =
                device_due + period as f64 / f64::from(rate) + sender.queued() as f64 / RATE - due;
            if due % 60.0 > 5.0 {
                run.max_lag_seconds = run.max_lag_seconds.max(lag);
            }
            due += FRAME_SECONDS * stretch;
        }
        run
    }

    #[test]
    fn ten_minutes_on_a_drifting_clock_have_no_gap_and_under_60_ms_of_lag() {
        // Fast, then slow, by ten times what a poor crystal is out.
        let run =
            simulate(600.0, SAMPLE_RATE, 0.0, |time| if time < 300.0 { 0.002 } else { -0.002 });
        assert!(run.gaps == 0 && run.max_lag_seconds < 0.060, "{run:?}");
    }

    #[test]
    fn a_stall_costs_one_gap_and_no_lasting_lag() {
        let run = simulate(90.0, 48_000, 0.090, |_| 0.0005);
        assert!(run.gaps == 1 && run.max_lag_seconds < 0.060, "{run:?}");
    }

    #[test]
    fn a_device_that_stops_listening_does_not_slow_the_machine() {
        let (mut sender, _outlet) = connect(SAMPLE_RATE);
        let stretches: Vec<f64> = (0..50).map(|_| sender.push(&[[0; 2]; 882], 1.0)).collect();
        assert!(stretches[5..].iter().all(|&stretch| stretch == 1.0));
    }

    #[test]
    fn a_tone_keeps_its_pitch_and_shape_at_another_rate() {
        let wave = |seconds: f64| (seconds * 1000.0 * std::f64::consts::TAU).sin();
        let (mut sender, mut receiver) = connect(48_000);
        let tone: Vec<Sample> =
            (0..4410).map(|n| [(wave(f64::from(n) / RATE) * 32767.0) as i16; 2]).collect();
        sender.push(&tone, 0.5);
        for (n, [left, _]) in receiver.take(4800).enumerate().skip(1000) {
            let seconds = (n + 1) as f64 / 48_000.0 - (SLACK + 3) as f64 / RATE;
            assert!((f64::from(left) - wave(seconds) * 0.5).abs() < 0.001, "sample {n}");
        }
    }
}
