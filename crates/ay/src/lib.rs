//! General Instrument's AY-3-8912: three square waves, noise, an envelope and one port.
//!
//! It knows no machine. Time is in cycles of the chip's own clock, and the sound is a list of timed
//! changes of level, so what cannot be heard costs nothing.
//!
//! ```
//! let mut ay = typein_ay::Ay::default();
//! for (register, value) in [(0, 100), (7, 0b111_110), (8, 15)] {
//!     ay.select(register);
//!     ay.write(value);
//! }
//! let mut changes = Vec::new();
//! ay.run_to(2000, |time, [a, _, _]| changes.push((time, a)));
//! assert_eq!(changes, [(0, 0.0), (800, 1.0), (1600, 0.0)]);
//! ```
#![no_std]

mod divider;
mod envelope;

use divider::Divider;
use envelope::Envelope;

const NOISE_PERIOD: usize = 6;
const ENABLE: usize = 7;
const VOLUME_A: usize = 8;
const ENVELOPE_FINE: usize = 11;
const ENVELOPE_COARSE: usize = 12;
const ENVELOPE_SHAPE: usize = 13;
const PORT: usize = 14;

const USE_ENVELOPE: u8 = 0x10;
const PORT_IS_OUTPUT: u8 = 0x40;

/// The bits that each register has.
const WIDTHS: [u8; 16] = [255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15, 255, 255];

/// The output at each volume, out of 65535, as Hacker KAY measured it on a real chip.
const VOLUMES: [u16; 16] = [
    0, 836, 1212, 1773, 2619, 3875, 5397, 8823, 10392, 16706, 23339, 29292, 36969, 46421, 55195,
    65535,
];

/// A tone with a half wave this short is at 31 kHz or more in any machine, and is heard as its mean.
const ULTRASONIC_CYCLES: u64 = 16;

/// The chip. The default is its state after a reset, at time 0.
#[derive(Clone, Debug)]
pub struct Ay {
    registers: [u8; 16],
    selected: u8,
    now: u64,
    tones: [Tone; 3],
    noise_divider: Divider,
    /// A 17-bit shift register, whose lowest bit is the noise.
    noise: u32,
    envelope: Envelope,
    /// The levels last reported.
    levels: Option<[f32; 3]>,
}

#[derive(Clone, Copy, Debug)]
struct Tone {
    divider: Divider,
    high: bool,
}

/// What can be heard of a channel, until a register is written.
struct Voice {
    /// While its tone and noise are high. With the envelope, it is a share of that.
    level: f32,
    has_tone: bool,
    has_noise: bool,
    has_envelope: bool,
}

impl Default for Ay {
    fn default() -> Self {
        Self {
            registers: [0; 16],
            selected: 0,
            now: 0,
            tones: [Tone { divider: Divider::new(8), high: false }; 3],
            noise_divider: Divider::new(16),
            noise: 1,
            envelope: Envelope::default(),
            levels: None,
        }
    }
}

impl Ay {
    /// A chip at time 0 whose registers have just been written, as a snapshot gives them.
    pub fn with_registers(registers: [u8; 16], selected: u8) -> Self {
        let mut ay = Self::default();
        for (register, value) in (0..).zip(registers) {
            ay.select(register);
            ay.write(value);
        }
        ay.select(selected);
        ay
    }

    /// Latches a register's number. With one above 15 the chip is not addressed at all.
    pub fn select(&mut self, register: u8) {
        self.selected = register;
    }

    /// The number last latched.
    pub fn selected(&self) -> u8 {
        self.selected
    }

    /// All sixteen registers.
    pub fn registers(&self) -> [u8; 16] {
        self.registers
    }

    /// Whether [`read`](Self::read) would give the port's pins.
    pub fn port_is_selected(&self) -> bool {
        usize::from(self.selected) == PORT
    }

    /// Reads the selected register, with the outside world holding the port's pins at `pins`.
    pub fn read(&self, pins: u8) -> u8 {
        match usize::from(self.selected) {
            PORT if self.registers[ENABLE] & PORT_IS_OUTPUT != 0 => pins & self.registers[PORT],
            PORT => pins,
            // The second port has no pins in this package, and reads high as an input.
            15 if self.registers[ENABLE] & 0x80 == 0 => 0xFF,
            register => self.registers.get(register).copied().unwrap_or(0xFF),
        }
    }

    /// Writes the selected register, at the time last given to [`run_to`](Self::run_to).
    pub fn write(&mut self, value: u8) {
        let register = usize::from(self.selected);
        let Some(width) = WIDTHS.get(register) else { return };
        self.registers[register] = value & width;
        let word = |fine: usize| u16::from_le_bytes([0, 1].map(|byte| self.registers[fine + byte]));
        match register {
            0..NOISE_PERIOD => {
                self.tones[register / 2].divider.set_period(word(register & !1), self.now);
            }
            NOISE_PERIOD => self.noise_divider.set_period((value & width).into(), self.now),
            ENVELOPE_FINE | ENVELOPE_COARSE => {
                self.envelope.divider.set_period(word(ENVELOPE_FINE), self.now);
            }
            ENVELOPE_SHAPE => self.envelope.restart(value, self.now),
            _ => {}
        }
    }

    /// Plays up to `end`. `emit` gets the time of each change, and the levels of channels A, B and
    /// C from then on, between 0 and 1.
    pub fn run_to(&mut self, end: u64, mut emit: impl FnMut(u64, [f32; 3])) {
        if self.now >= end {
            return;
        }
        let voices = [0, 1, 2].map(|channel| self.voice(channel));
        let noise_is_heard = voices.iter().any(|voice| voice.has_noise);
        let envelope_is_heard = voices.iter().any(|voice| voice.has_envelope);
        while self.now < end {
            let envelope = if envelope_is_heard { level_of(self.envelope.volume()) } else { 0.0 };
            let (mut levels, mut next) = ([0.0; 3], end);
            for ((voice, tone), level) in voices.iter().zip(&self.tones).zip(&mut levels) {
                let is_open =
                    (tone.high | !voice.has_tone) & ((self.noise & 1 == 1) | !voice.has_noise);
                let full = if voice.has_envelope { envelope * voice.level } else { voice.level };
                *level = full * f32::from(u8::from(is_open));
                next = next.min(if voice.has_tone { tone.divider.due() } else { end });
            }
            if self.levels.replace(levels) != Some(levels) {
                emit(self.now, levels);
            }
            if noise_is_heard {
                next = next.min(self.noise_divider.due());
            }
            if envelope_is_heard && !self.envelope.is_held() {
                next = next.min(self.envelope.divider.due());
                self.envelope.run_to(next);
            }
            for (voice, tone) in voices.iter().zip(&mut self.tones) {
                tone.high ^= tone.divider.tick_if_due(next, voice.has_tone);
            }
            // One stretch of noise is as good as another, so it waits while nobody listens.
            if self.noise_divider.tick_if_due(next, noise_is_heard) {
                self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 3) & 1) << 16;
            }
            self.now = next;
        }
        // What nobody heard catches up.
        for tone in &mut self.tones {
            tone.high ^= tone.divider.ticks_until(end) % 2 == 1;
        }
        self.noise_divider.ticks_until(end);
        self.envelope.run_to(end);
    }

    #[inline]
    fn voice(&self, channel: usize) -> Voice {
        let volume = self.registers[VOLUME_A + channel];
        let lets_in = |bit: usize| volume != 0 && self.is_enabled(bit);
        let (has_envelope, is_ultrasonic) =
            (volume & USE_ENVELOPE != 0, self.tones[channel].is_ultrasonic());
        let full = if has_envelope { 1.0 } else { level_of(volume) };
        Voice {
            level: if lets_in(channel) && is_ultrasonic { full / 2.0 } else { full },
            has_tone: lets_in(channel) && !is_ultrasonic,
            has_noise: lets_in(channel + 3),
            has_envelope,
        }
    }

    /// Bits 0 to 2 are the channels' tones, and 3 to 5 their noise.
    fn is_enabled(&self, bit: usize) -> bool {
        self.registers[ENABLE] & (1 << bit) == 0
    }
}

#[inline]
fn level_of(volume: u8) -> f32 {
    f32::from(VOLUMES[usize::from(volume & 15)]) / 65535.0
}

impl Tone {
    fn is_ultrasonic(&self) -> bool {
        self.divider.cycles() <= ULTRASONIC_CYCLES
    }
}

#[cfg(test)]
mod tests;
