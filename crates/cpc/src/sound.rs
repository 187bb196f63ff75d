//! The AY, clocked at 1 MHz, and the tape's signal, on their way to the stereo socket.

use crate::timebase::Timebase;
use typein_ay::Ay;
use typein_machine::{Mixer, Sample};

/// A channel at full volume. With the middle one and the tape, a side has room for overshoot.
const SIDE: f32 = 13_000.0;
/// A and C reach their own sides through 10 kΩ, and B reaches both through 22 kΩ.
const MIDDLE: f32 = SIDE * 10.0 / 22.0;
const TAPE: f32 = 5_000.0;

#[derive(Clone, Debug)]
pub struct Sound {
    pub ay: Ay,
    /// The times that it is given are the CPU's.
    pub timebase: Timebase,
    mixer: Mixer<2>,
    /// In real microseconds.
    frame_start: u64,
    ay_levels: [f32; 2],
    tape_level: f32,
    /// The AY's output has changed in this frame.
    is_playing: bool,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            ay: Ay::default(),
            mixer: Mixer::new(crate::CPU_HZ / 4),
            frame_start: 0,
            ay_levels: [0.0; 2],
            tape_level: 0.0,
            is_playing: false,
            timebase: Timebase::default(),
        }
    }
}

impl Sound {
    /// Writes the AY's selected register at the T-state `now`.
    pub fn write(&mut self, now: u64, value: u8) {
        self.run_to(now);
        self.ay.write(value);
    }

    /// Puts the AY's registers in place, and starts a frame.
    pub fn load(&mut self, now: u64, registers: [u8; 16], selected: u8) {
        if self.microseconds(now) > self.frame_start + 1 {
            self.end_frame(now);
        }
        self.ay = Ay::default();
        self.ay.run_to(self.frame_start, |_, _| {});
        for (register, value) in (0..).zip(registers) {
            self.ay.select(register);
            self.ay.write(value);
        }
        self.ay.select(selected);
        self.ay_levels = [0.0; 2];
        self.mixer.set_levels(0, [self.tape_level; 2]);
    }

    /// The mixer adds up changes, so these need not come in turn with the AY's.
    pub fn set_tape_level(&mut self, now: u64, high: bool) {
        self.tape_level = if high { TAPE } else { 0.0 };
        let levels = self.ay_levels.map(|level| level + self.tape_level);
        self.mixer
            .set_levels(self.microseconds(now).saturating_sub(self.frame_start) as u32, levels);
    }

    /// True if the AY made a sound.
    pub fn end_frame(&mut self, now: u64) -> bool {
        self.run_to(now);
        let end = self.microseconds(now);
        self.mixer.end_frame((end - std::mem::replace(&mut self.frame_start, end)) as u32);
        std::mem::take(&mut self.is_playing)
    }

    pub fn samples(&self) -> &[Sample] {
        self.mixer.samples()
    }

    fn microseconds(&self, now: u64) -> u64 {
        self.timebase.real(now) / 4
    }

    fn run_to(&mut self, now: u64) {
        self.ay.run_to(self.microseconds(now), |time, [a, b, c]| {
            self.is_playing = true;
            self.ay_levels = [a, c].map(|side| side * SIDE + b * MIDDLE);
            let levels = self.ay_levels.map(|level| level + self.tape_level);
            self.mixer.set_levels((time - self.frame_start) as u32, levels);
        });
    }
}
