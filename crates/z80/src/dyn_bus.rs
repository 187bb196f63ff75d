//! Any bus behind one type.

use crate::{Bus, Clock};

pub(crate) struct DynBus<'a>(pub &'a mut dyn Bus);

impl DynBus<'_> {
    /// A clock whose address escaped would keep the handlers from ending in jumps, so the call is
    /// made out of line on a copy.
    #[inline(always)]
    fn call(&mut self, clock: &mut Clock, cycle: Cycle, address: u16, value: u8) -> u8 {
        let (now, stop_at_and_value) = self.call_by_value(clock.now(), cycle, address, value);
        clock.advance(now - clock.now());
        if stop_at_and_value >> 8 != u64::MAX >> 8 {
            clock.stop_at(stop_at_and_value >> 8);
        }
        stop_at_and_value as u8
    }

    /// Returns two words, which come back in registers: the time, and the deadline above the byte.
    #[inline(never)]
    fn call_by_value(&mut self, now: u64, cycle: Cycle, address: u16, mut value: u8) -> (u64, u64) {
        let clock = &mut Clock::new(now, u64::MAX >> 8);
        match cycle {
            Cycle::Fetch => value = self.0.fetch(clock, address),
            Cycle::Read => value = self.0.read(clock, address),
            Cycle::Write => self.0.write(clock, address, value),
            Cycle::Idle => self.0.idle(clock, address, value),
            Cycle::Input => value = self.0.input(clock, address),
            Cycle::Output => self.0.output(clock, address, value),
            Cycle::Acknowledge => value = self.0.acknowledge(clock),
        }
        (clock.now(), clock.deadline() << 8 | u64::from(value))
    }
}

#[derive(Clone, Copy)]
enum Cycle {
    Fetch,
    Read,
    Write,
    Idle,
    Input,
    Output,
    Acknowledge,
}

impl Bus for DynBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, clock: &mut Clock, address: u16) -> u8 {
        self.call(clock, Cycle::Fetch, address, 0)
    }

    #[inline(always)]
    fn read(&mut self, clock: &mut Clock, address: u16) -> u8 {
        self.call(clock, Cycle::Read, address, 0)
    }

    #[inline(always)]
    fn write(&mut self, clock: &mut Clock, address: u16, value: u8) {
        self.call(clock, Cycle::Write, address, value);
    }

    #[inline(always)]
    fn idle(&mut self, clock: &mut Clock, address: u16, t_states: u8) {
        self.call(clock, Cycle::Idle, address, t_states);
    }

    #[inline(always)]
    fn input(&mut self, clock: &mut Clock, port: u16) -> u8 {
        self.call(clock, Cycle::Input, port, 0)
    }

    #[inline(always)]
    fn output(&mut self, clock: &mut Clock, port: u16, value: u8) {
        self.call(clock, Cycle::Output, port, value);
    }

    fn interrupt_requested(&mut self, now: u64) -> bool {
        self.0.interrupt_requested(now)
    }

    #[inline(always)]
    fn acknowledge(&mut self, clock: &mut Clock) -> u8 {
        self.call(clock, Cycle::Acknowledge, 0, 0)
    }

    fn is_contended(&self, address: u16) -> bool {
        self.0.is_contended(address)
    }

    fn before_port_access(&mut self, pc: u16) {
        self.0.before_port_access(pc);
    }

    fn end_run(&mut self, fetches: u64) {
        self.0.end_run(fetches);
    }
}
