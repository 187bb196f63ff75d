//! Machine code of our own on a CPC with both ROMs off, started with the beam in a known place.
//!
//! Times here are in microseconds, each instruction's being the published one.

use crate::rig::{Rig, Setup};
use typein_machine::{Picture, Rgb};
use typein_media::{CpcCounters, CpcSnapshot, Registers, Snapshot};

pub const ORIGIN: u16 = 0x0100;
pub const LINE: u32 = 64;

/// Where the firmware's screen starts in the picture.
pub const LEFT: usize = 64;
pub const TOP: usize = 36;

/// A hardware colour number, and its colour.
#[derive(Clone, Copy)]
pub struct Ink(pub u8, pub Rgb);
pub const BLUE: Ink = Ink(4, 0x000080);
pub const YELLOW: Ink = Ink(10, 0xFFFF00);
pub const WHITE: Ink = Ink(11, 0xFFFFFF);
pub const RED: Ink = Ink(12, 0xFF0000);
pub const GREEN: Ink = Ink(18, 0x00FF00);

/// A program in the making, and the machine that it will find. It starts at the top of the
/// firmware's screen in mode 1, with a green border, blue paper, and pens of yellow, white and red.
#[derive(Clone)]
pub struct Bare {
    pub state: CpcSnapshot,
    pub here: u16,
}

impl Bare {
    pub fn new() -> Self {
        let mut palette = [RED.0; 17];
        (palette[0], palette[1], palette[2], palette[16]) = (BLUE.0, YELLOW.0, WHITE.0, GREEN.0);
        let state = CpcSnapshot {
            registers: Registers { pc: ORIGIN, sp: 0xB000, im: 1, ..Registers::default() },
            palette,
            mode_and_roms: 0x0D,
            crtc: [63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0, 0, 0, 0, 0],
            ppi_control: 0x82,
            counters: Some(CpcCounters { monitor_line: 70, ..CpcCounters::default() }),
            ..CpcSnapshot::default()
        };
        Self { state, here: ORIGIN }
    }

    pub fn counters(&mut self) -> &mut CpcCounters {
        self.state.counters.as_mut().unwrap()
    }

    pub fn crtc_type(mut self, number: u8) -> Self {
        self.counters().crtc_type = number;
        self
    }

    pub fn registers(mut self, values: &[(usize, u8)]) -> Self {
        values.iter().for_each(|&(register, value)| self.state.crtc[register] = value);
        self
    }

    pub fn memory(mut self, address: usize, bytes: &[u8]) -> Self {
        self.state.ram[address..][..bytes.len()].copy_from_slice(bytes);
        self
    }

    pub fn code(mut self, bytes: &[u8]) -> Self {
        let start = self.here;
        self.here += bytes.len() as u16;
        self.memory(start.into(), bytes)
    }

    /// An instruction with a word for its operand.
    pub fn op(self, opcode: u8, word: u16) -> Self {
        self.code(&[opcode]).code(&word.to_le_bytes())
    }

    /// `LD BC,nn` and `OUT (C),C`: 7 µs, acting in the sixth.
    pub fn out(self, port: u8, value: u8) -> Self {
        self.op(0x01, u16::from_be_bytes([port, value])).code(&[0xED, 0x49])
    }

    /// 14 µs, acting in the thirteenth.
    pub fn crtc(self, register: u8, value: u8) -> Self {
        self.out(0xBC, register).out(0xBD, value)
    }

    /// Reads a port to an address: 11 µs, reading in the seventh.
    pub fn input(self, port: u8, to: u16) -> Self {
        self.op(0x01, u16::from(port) << 8).code(&[0xED, 0x78]).op(0x32, to)
    }

    /// Selects one of the AY's registers, and writes it.
    pub fn ay(self, register: u8, value: u8) -> Self {
        let selected = self.out(0xF4, register).out(0xF6, 0xC0).out(0xF6, 0);
        selected.out(0xF4, value).out(0xF6, 0x80).out(0xF6, 0)
    }

    pub fn wait(mut self, mut microseconds: u32) -> Self {
        // LD B,n and DJNZ take 4n + 1.
        while microseconds > 4 {
            let turns = ((microseconds - 1) / 4).min(255);
            self = self.code(&[0x06, turns as u8, 0x10, 0xFE]);
            microseconds -= 4 * turns + 1;
        }
        self.code(&vec![0; microseconds as usize])
    }

    /// Jumps back to the start: 3 µs.
    pub fn again(self) -> Self {
        self.op(0xC3, ORIGIN)
    }

    /// Ends the program with `DI` and `HALT`, and runs it.
    pub fn run(self, frames: usize) -> Rig {
        self.run_on(Setup::Cpc464, frames)
    }

    pub fn run_on(self, setup: Setup, frames: usize) -> Rig {
        let mut rig = Rig::of(setup);
        assert!(rig.restore(&Snapshot::Cpc(self.code(&[0xF3, 0x76]).state)));
        rig.frames(frames);
        rig
    }
}

/// Each run of one colour in a row: where it starts, and the colour.
pub fn runs(picture: &Picture, y: usize) -> Vec<(usize, Rgb)> {
    let mut runs: Vec<_> = (0..picture.width).map(|x| (x, picture.pixel(x, y))).collect();
    runs.dedup_by_key(|run| run.1);
    runs
}

/// The same, down a column.
pub fn bands(picture: &Picture, x: usize) -> Vec<(usize, Rgb)> {
    let mut bands: Vec<_> = (0..picture.height).map(|y| (y, picture.pixel(x, y))).collect();
    bands.dedup_by_key(|band| band.1);
    bands
}

/// The first pixel of a colour, row by row.
pub fn find(picture: &Picture, ink: Ink) -> Option<(usize, usize)> {
    let index = picture.pixels.iter().position(|&pixel| pixel == ink.1)?;
    Some((index % picture.width, index / picture.width))
}

/// The microsecond, from the top of the screen, in which the paper was made red.
pub fn time_of_red(picture: &Picture) -> u32 {
    let (x, y) = find(picture, RED).expect("nothing is red");
    ((y - TOP) * 64 + (x + 8 - LEFT) / 16) as u32
}
