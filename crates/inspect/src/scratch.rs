//! A copy of a machine, on which the ROM's routines can be run at any moment.

use crate::interpreter::word;
use anyhow::{Result, bail};
use typein_machine::{Breakpoint, Debuggee, Event, Machine, Stop};
use typein_z80::{InterruptMode, Z80};

/// Ten seconds.
const MAX_FRAMES: u32 = 500;
const OUT_C_A: [u8; 2] = [0xED, 0x79];

pub(crate) struct Scratch {
    pub machine: Box<dyn Machine>,
}

impl Scratch {
    /// Its CPU is awake, with interrupts off. `machine` must be one that can be debugged.
    pub fn of(machine: &dyn Machine) -> Self {
        let mut copy = Self { machine: machine.checkpoint() };
        copy.machine.take_events();
        let cpu = copy.cpu();
        *cpu = Z80 { im: InterruptMode::from_number(1).unwrap_or_default(), ..Z80::default() };
        copy
    }

    pub fn debuggee(&mut self) -> &mut dyn Debuggee {
        self.machine.debuggee().expect("an inspector is made only for a debuggee")
    }

    pub fn cpu(&mut self) -> &mut Z80 {
        self.debuggee().cpu_mut()
    }

    pub fn word(&mut self, address: u16) -> u16 {
        word(self.debuggee(), address)
    }

    pub fn poke(&mut self, start: u16, bytes: &[u8]) {
        for (address, &byte) in (start..=u16::MAX).zip(bytes) {
            self.machine.poke(address, byte);
        }
    }

    pub fn poke_word(&mut self, address: u16, value: u16) {
        self.poke(address, &value.to_le_bytes());
    }

    /// Returns where the bytes now lie.
    pub fn push(&mut self, bytes: &[u8]) -> u16 {
        let top = self.cpu().sp.wrapping_sub(bytes.len() as u16);
        self.cpu().sp = top;
        self.poke(top, bytes);
        top
    }

    /// Writes to a port, by an instruction that is put at `spare`.
    pub fn output(&mut self, port: u16, value: u8, spare: u16) -> Result<()> {
        self.poke(spare, &OUT_C_A);
        (self.cpu().bc, self.cpu().a) = (port, value);
        self.run(spare, spare + 2)
    }

    /// The error is BASIC's own report.
    pub fn run(&mut self, from: u16, to: u16) -> Result<()> {
        self.cpu().pc = from;
        let end = [Breakpoint::Code { address: to, bank: None }];
        for _ in 0..MAX_FRAMES {
            if let Stop::Breakpoint(_) = self.debuggee().run_to_breakpoint(&end, u64::MAX) {
                return Ok(());
            }
            for event in self.machine.take_events() {
                if let Event::BasicError { report, .. } = event {
                    // A Spectrum's report ends with a line and a statement.
                    bail!("{}", report.rsplit_once(", ").map_or(&*report, |(text, _)| text));
                }
            }
        }
        bail!("BASIC gave no answer in ten seconds")
    }
}
