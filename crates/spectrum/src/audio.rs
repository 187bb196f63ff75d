//! The ULA's one analogue pin, which the speaker and both tape sockets share, and the AY.

use crate::models::Hardware;
use crate::tape::Microphone;
use crate::timing::{CpuSpeed, Timing};
use typein_ay::Ay;
use typein_machine::{Deck, Family, Mixer, Sample};
use typein_media::AyState;

/// The pin's level for each state of EAR and MIC, in proportion to its measured voltage.
const LEVELS: [f32; 4] = [0.0, 1150.0, 11_500.0, 12_000.0];
const TAPE_LEVEL: f32 = 4000.0;
/// One of the AY's channels at full volume. All three and the speaker still fit the output.
const AY_LEVEL: f32 = 6000.0;
/// The ULA's T-states in each of the AY's cycles.
const AY_DIVIDER: u64 = 2;
/// The AY's port with nothing in the keypad's and RS232 sockets.
const AY_PORT_PINS: u8 = 0xBF;

const MIC: u8 = 0x08;
const EAR: u8 = 0x10;

/// Times are in the CPU's T-states, by which the tape also moves, so that loaders work at any speed.
#[derive(Clone)]
pub struct Audio {
    /// Up to date as of the last [`roll_tape`](Self::roll_tape).
    pub deck: Deck,
    pub microphone: Microphone,
    pub tape_is_audible: bool,
    /// The last read found the tape's signal as it was, so a loader will read on.
    pub awaits_edge: bool,
    /// On an issue 2 board MIC alone lifts the pin enough to read as high.
    pub issue_2: bool,
    pub speed: CpuSpeed,
    timing: &'static Timing,
    rolled_until: u32,
    outputs: u8,
    ay: Option<Ay>,
    /// The ULA's T-states from the AY's time 0 to this frame.
    ay_age: u64,
    output: Output,
}

/// The mixer adds up changes, so the pin's and the AY's need not come in turn.
#[derive(Clone)]
struct Output {
    mixer: Mixer<1>,
    pin: f32,
    ay: f32,
}

impl Output {
    fn new(timing: &Timing) -> Self {
        Self { mixer: Mixer::new(timing.cpu_hz), pin: 0.0, ay: 0.0 }
    }

    #[inline]
    fn set_pin(&mut self, ula_time: u32, outputs: u8, tape_high: bool) {
        self.pin = LEVELS[usize::from(outputs >> 3 & 3)] + if tape_high { TAPE_LEVEL } else { 0.0 };
        self.mixer.set_levels(ula_time, [self.pin + self.ay]);
    }

    #[inline]
    fn set_ay(&mut self, ula_time: u32, [a, b, c]: [f32; 3]) {
        self.ay = (a + b + c) * AY_LEVEL;
        self.mixer.set_levels(ula_time, [self.pin + self.ay]);
    }
}

impl Audio {
    pub fn new(hardware: &Hardware) -> Self {
        let timing = hardware.timing();
        let mut deck = Deck::new(Family::Spectrum, timing.cpu_hz);
        deck.set_128k(hardware.id.has_128k());
        Self {
            deck,
            microphone: Microphone::default(),
            tape_is_audible: false,
            awaits_edge: false,
            issue_2: false,
            speed: CpuSpeed::NORMAL,
            timing,
            rolled_until: 0,
            outputs: 0,
            ay: hardware.id.has_128k().then(Ay::default),
            ay_age: 0,
            output: Output::new(timing),
        }
    }

    /// MIC and EAR, in their places in the ULA's port.
    pub fn outputs(&self) -> u8 {
        self.outputs
    }

    pub fn samples(&self) -> &[Sample] {
        self.output.mixer.samples()
    }

    /// The next frame starts at `now`, in silence, with any AY as after a reset.
    pub fn restart(&mut self, port: u8, now: u32) {
        (self.outputs, self.rolled_until) = (port & (MIC | EAR), now);
        self.output = Output::new(self.timing);
        self.microphone = Microphone::default();
        self.set_ay(self.ay.as_ref().map(|_| AyState::default()));
    }

    #[inline]
    pub fn write(&mut self, port: u8, now: u32) {
        let outputs = port & (MIC | EAR);
        if outputs == self.outputs {
            return;
        }
        if outputs ^ self.outputs == MIC {
            self.microphone.edge(now);
        }
        if self.tape_is_audible {
            self.roll_tape(now);
        }
        self.outputs = outputs;
        let tape_high = self.tape_is_audible && self.deck.level();
        self.output.set_pin(self.speed.ula_time(now), outputs, tape_high);
    }

    /// Whether the pin reads as high. A tape's signal overpowers the ULA's own outputs.
    #[inline]
    pub fn read(&mut self, now: u32) -> bool {
        self.awaits_edge = false;
        if self.deck.is_playing() {
            let before = self.deck.level();
            self.roll_tape(now);
            self.awaits_edge = self.deck.level() == before;
            return self.deck.level();
        }
        self.outputs & if self.issue_2 { MIC | EAR } else { EAR } != 0
    }

    /// The level that was last read holds before this time. `None` while the deck is stopped.
    #[inline]
    pub fn next_edge(&self) -> Option<u64> {
        Some(u64::from(self.rolled_until) + self.deck.until_edge()?)
    }

    #[inline]
    pub fn roll_tape(&mut self, now: u32) {
        let since = self.rolled_until;
        self.rolled_until = since.max(now);
        self.deck.advance_with(self.rolled_until - since, |offset, high| {
            if self.tape_is_audible {
                self.output.set_pin(self.speed.ula_time(since + offset), self.outputs, high);
            }
        });
    }

    pub fn has_ay(&self) -> bool {
        self.ay.is_some()
    }

    pub fn ay_state(&self) -> Option<AyState> {
        self.ay.as_ref().map(|ay| AyState { selected: ay.selected(), registers: ay.registers() })
    }

    /// Fits an AY in this state, or takes it out.
    pub fn set_ay(&mut self, state: Option<AyState>) {
        self.ay = state.map(|state| Ay::with_registers(state.registers, state.selected));
        self.ay_age = 0;
        if self.output.ay != 0.0 {
            self.output.set_ay(0, [0.0; 3]);
        }
    }

    pub fn read_ay(&self) -> Option<u8> {
        self.ay.as_ref().map(|ay| ay.read(AY_PORT_PINS))
    }

    pub fn select_ay(&mut self, register: u8) {
        if let Some(ay) = &mut self.ay {
            ay.select(register);
        }
    }

    pub fn write_ay(&mut self, value: u8, now: u32) {
        self.play_ay(self.speed.ula_time(now));
        if let Some(ay) = &mut self.ay {
            ay.write(value);
        }
    }

    fn play_ay(&mut self, ula_time: u32) {
        let Some(ay) = &mut self.ay else { return };
        ay.run_to((self.ay_age + u64::from(ula_time)) / AY_DIVIDER, |time, levels| {
            self.output.set_ay((time * AY_DIVIDER).saturating_sub(self.ay_age) as u32, levels);
        });
    }

    /// `now` is at or just past the end of a frame of `length`.
    pub fn end_frame(&mut self, now: u32, length: u32) {
        self.roll_tape(now);
        self.rolled_until -= length;
        self.play_ay(self.timing.frame);
        self.ay_age += u64::from(self.timing.frame);
        self.output.mixer.end_frame(self.timing.frame);
    }
}
