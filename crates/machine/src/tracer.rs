use crate::{Bank, Breakpoint, Hit, Stop};
use std::ops::RangeInclusive;
use typein_z80::{Bus, Clock, Z80};

/// Gathers the hits of a debugged run. The machines share it.
pub struct Tracer<'a> {
    breakpoints: &'a [Breakpoint],
    hits: Vec<Hit>,
}

impl<'a> Tracer<'a> {
    pub fn new(breakpoints: &'a [Breakpoint]) -> Self {
        Self { breakpoints, hits: Vec::new() }
    }

    /// False if all the breakpoints are BASIC's, which traps can find at full speed.
    pub fn needs_steps(&self) -> bool {
        self.breakpoints.iter().any(|it| !matches!(it, Breakpoint::Statement | Breakpoint::Error))
    }

    /// As [`Z80::step`], noting the memory and ports that the instruction uses.
    pub fn step(&mut self, cpu: &mut Z80, bus: &mut dyn Bus, now: u64) -> u64 {
        cpu.run_dyn(&mut TracedBus { bus, tracer: self }, now, now + 1)
    }

    /// The CPU is about to execute the instruction at `pc`, which lies in `bank`.
    pub fn note_code(&mut self, pc: u16, bank: Bank) {
        self.note(pc, 0, |breakpoint| {
            matches!(*breakpoint, Breakpoint::Code { address, bank: wanted }
                if address == pc && wanted.is_none_or(|wanted| wanted == bank))
        });
    }

    /// Also for what a trap writes.
    pub fn note_write(&mut self, address: u16, value: u8) {
        self.note(
            address,
            value,
            |it| matches!(it, Breakpoint::Write(at) if at.contains(&address)),
        );
    }

    /// Also for what a trap reads.
    pub fn note_read(&mut self, address: u16, value: u8) {
        self.note(address, value, |it| matches!(it, Breakpoint::Read(at) if at.contains(&address)));
    }

    /// BASIC has come to a [`Breakpoint::Statement`] or a [`Breakpoint::Error`].
    pub fn note_basic(&mut self, kind: &Breakpoint, pc: u16) {
        self.note(pc, 0, |breakpoint| breakpoint == kind);
    }

    /// A short cut has stood in for this code, which lies in `bank`. Its breakpoints are met now.
    pub fn note_skipped(&mut self, code: &RangeInclusive<u16>, bank: Bank) {
        for breakpoint in self.breakpoints {
            if let Breakpoint::Code { address, .. } = *breakpoint
                && code.contains(&address)
            {
                self.note_code(address, bank);
            }
        }
    }

    pub fn take_stop(&mut self) -> Option<Stop> {
        (!self.hits.is_empty()).then(|| Stop::Breakpoint(std::mem::take(&mut self.hits)))
    }

    /// Keeps each breakpoint's first hit.
    fn note(&mut self, address: u16, value: u8, is_met: impl Fn(&Breakpoint) -> bool) {
        for (index, breakpoint) in self.breakpoints.iter().enumerate() {
            if is_met(breakpoint) && self.hits.iter().all(|hit| hit.index != index) {
                self.hits.push(Hit { index, address, value });
            }
        }
    }
}

struct TracedBus<'a, 'b> {
    bus: &'a mut dyn Bus,
    tracer: &'a mut Tracer<'b>,
}

impl Bus for TracedBus<'_, '_> {
    fn fetch(&mut self, clock: &mut Clock, address: u16) -> u8 {
        self.bus.fetch(clock, address)
    }

    fn read(&mut self, clock: &mut Clock, address: u16) -> u8 {
        let value = self.bus.read(clock, address);
        self.tracer.note_read(address, value);
        value
    }

    fn write(&mut self, clock: &mut Clock, address: u16, value: u8) {
        self.bus.write(clock, address, value);
        self.tracer.note_write(address, value);
    }

    fn idle(&mut self, clock: &mut Clock, address: u16, t_states: u8) {
        self.bus.idle(clock, address, t_states);
    }

    fn input(&mut self, clock: &mut Clock, address: u16) -> u8 {
        let value = self.bus.input(clock, address);
        self.tracer.note(address, value, |breakpoint| {
            matches!(breakpoint, Breakpoint::Input { port, mask } if (port ^ address) & mask == 0)
        });
        value
    }

    fn output(&mut self, clock: &mut Clock, address: u16, value: u8) {
        self.bus.output(clock, address, value);
        self.tracer.note(address, value, |breakpoint| {
            matches!(breakpoint, Breakpoint::Output { port, mask } if (port ^ address) & mask == 0)
        });
    }

    fn interrupt_requested(&mut self, now: u64) -> bool {
        self.bus.interrupt_requested(now)
    }

    fn acknowledge(&mut self, clock: &mut Clock) -> u8 {
        self.bus.acknowledge(clock)
    }

    fn is_contended(&self, address: u16) -> bool {
        self.bus.is_contended(address)
    }

    fn before_port_access(&mut self, pc: u16) {
        self.bus.before_port_access(pc);
    }

    fn end_run(&mut self, fetches: u64) {
        self.bus.end_run(fetches);
    }
}
