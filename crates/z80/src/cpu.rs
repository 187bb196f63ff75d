//! The CPU's state between runs.

use crate::dyn_bus::DynBus;
use crate::{Bus, exec};

/// How a maskable interrupt is answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InterruptMode {
    /// Executes the byte on the data bus.
    #[default]
    Zero = 0,
    /// Calls `0x0038`.
    One = 1,
    /// Calls through the table that I and the byte on the data bus point into.
    Two = 2,
}

impl InterruptMode {
    /// The mode with this number, if there is one. `mode as u8` is the reverse.
    pub fn from_number(number: u8) -> Option<Self> {
        [Self::Zero, Self::One, Self::Two].get(usize::from(number)).copied()
    }
}

/// A prefix that puts an index register in the place of HL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    /// `DD`
    Ix = 0xDD,
    /// `FD`
    Iy = 0xFD,
}

/// All of a Z80's state, free to read and change between runs. The default is the state at power-on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Z80 {
    /// The accumulator.
    pub a: u8,
    /// The [`flags`](crate::flags).
    pub f: u8,
    /// B in the high byte, C in the low.
    pub bc: u16,
    /// D in the high byte, E in the low.
    pub de: u16,
    /// H in the high byte, L in the low.
    pub hl: u16,
    /// AF'
    pub af_alt: u16,
    /// BC'
    pub bc_alt: u16,
    /// DE'
    pub de_alt: u16,
    /// HL'
    pub hl_alt: u16,
    /// The first index register.
    pub ix: u16,
    /// The second index register.
    pub iy: u16,
    /// The stack pointer.
    pub sp: u16,
    /// The program counter. While [`halted`](Self::halted), it is already past the `HALT`.
    pub pc: u16,
    /// The page of the mode 2 interrupt table.
    pub i: u8,
    /// The refresh counter, all eight bits.
    pub r: u8,
    /// Whether maskable interrupts are accepted.
    pub iff1: bool,
    /// Keeps `iff1` during a non-maskable interrupt.
    pub iff2: bool,
    /// The interrupt mode.
    pub im: InterruptMode,
    /// Waiting for an interrupt after `HALT`.
    pub halted: bool,
    /// The internal address latch, also called WZ. It shows in the flags of `BIT n,(HL)`.
    pub memptr: u16,
    /// F if the last instruction computed flags, otherwise 0. It shows in the flags of `SCF` and `CCF`.
    pub q: u8,
    /// The last instruction was `EI`, so a maskable interrupt must wait for one more.
    pub after_ei: bool,
    /// The last instruction was `LD A,I` or `LD A,R`, so a maskable interrupt now clears P/V.
    pub after_ld_a_ir: bool,
    /// Set this to raise a non-maskable interrupt. The CPU clears it on accepting.
    pub nmi_pending: bool,
    /// A prefix that was fetched but has yet to act. Only a chain of prefixes, which may be endless and
    /// admits no interrupt, is ever left half done at the end of a run.
    pub prefix: Option<Prefix>,
}

impl Default for Z80 {
    fn default() -> Self {
        Self {
            a: 0xFF,
            f: 0xFF,
            bc: 0,
            de: 0,
            hl: 0,
            af_alt: 0xFFFF,
            bc_alt: 0,
            de_alt: 0,
            hl_alt: 0,
            ix: 0,
            iy: 0,
            sp: 0xFFFF,
            pc: 0,
            i: 0,
            r: 0,
            iff1: false,
            iff2: false,
            im: InterruptMode::Zero,
            halted: false,
            memptr: 0,
            q: 0,
            after_ei: false,
            after_ld_a_ir: false,
            nmi_pending: false,
            prefix: None,
        }
    }
}

impl Z80 {
    /// Runs whole instructions from time `now` until one ends at or after `deadline`, or the bus stops
    /// the clock. Returns the time reached. Does nothing if `now` is not before `deadline`.
    ///
    /// How time is cut into runs never changes what happens.
    pub fn run<B: Bus>(&mut self, bus: &mut B, now: u64, deadline: u64) -> u64 {
        exec::run(self, bus, now, deadline)
    }

    /// As [`run`](Self::run), several times slower and with no short cut. All buses share this one
    /// copy of the CPU, so it suits those that are seldom used, such as a debugger's.
    #[doc(hidden)]
    #[inline(never)]
    pub fn run_dyn(&mut self, bus: &mut dyn Bus, now: u64, deadline: u64) -> u64 {
        exec::run(self, &mut DynBus(bus), now, deadline)
    }

    /// Executes one instruction, accepts one interrupt or makes one halted fetch. Returns the time reached.
    pub fn step<B: Bus>(&mut self, bus: &mut B, now: u64) -> u64 {
        self.run(bus, now, now + 1)
    }

    /// A and F as a pair.
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    /// Sets A and F as a pair.
    pub fn set_af(&mut self, af: u16) {
        [self.a, self.f] = af.to_be_bytes();
    }
}
