//! Machine cycles, and the short runs of them that many instructions share.

use super::Core;
use super::operands::Pair::SP;
use crate::{Bus, Clock};

impl<B: Bus> Core<'_, B> {
    /// Lends the bus a clock of its own, so that no pointer into the core escapes and pins it in memory.
    #[inline(always)]
    pub(super) fn cycle<T>(&mut self, call: impl FnOnce(&mut B, &mut Clock) -> T) -> T {
        let mut clock = Clock::new(self.now, u64::MAX);
        let result = call(self.bus, &mut clock);
        self.now = clock.now();
        if clock.deadline() != u64::MAX {
            self.state.deadline = self.state.deadline.min(clock.deadline());
            self.state.pause = self.state.pause.min(clock.deadline());
        }
        result
    }

    /// An M1 cycle that leaves PC alone.
    #[inline(always)]
    pub(super) fn fetch_in_place(&mut self) -> u8 {
        let pc = self.pc;
        self.fetches += 1;
        self.cycle(
            #[inline(always)]
            |bus, clock| bus.fetch(clock, pc),
        )
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self) -> u8 {
        let opcode = self.fetch_in_place();
        self.pc = self.pc.wrapping_add(1);
        opcode
    }

    #[inline(always)]
    pub(super) fn read(&mut self, address: u16) -> u8 {
        self.cycle(
            #[inline(always)]
            |bus, clock| bus.read(clock, address),
        )
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u16, value: u8) {
        self.cycle(
            #[inline(always)]
            |bus, clock| bus.write(clock, address, value),
        );
    }

    #[inline(always)]
    pub(super) fn idle(&mut self, address: u16, t_states: u8) {
        self.cycle(
            #[inline(always)]
            |bus, clock| bus.idle(clock, address, t_states),
        );
    }

    /// Internal work straight after an M1 cycle, whose refresh address is still on the bus.
    #[inline(always)]
    pub(super) fn idle_after_fetch(&mut self, t_states: u8) {
        let refreshed = super::count_refreshes(self.r(), u8::MAX);
        self.idle(u16::from_be_bytes([self.state.cpu.i, refreshed]), t_states);
    }

    /// Internal work straight after reading an operand.
    #[inline(always)]
    pub(super) fn idle_after_operand(&mut self, t_states: u8) {
        self.idle(self.pc.wrapping_sub(1), t_states);
    }

    #[inline(always)]
    pub(super) fn input(&mut self, port: u16) -> u8 {
        self.bus.before_port_access(self.pc);
        self.cycle(|bus, clock| bus.input(clock, port))
    }

    #[inline(always)]
    pub(super) fn output(&mut self, port: u16, value: u8) {
        self.bus.before_port_access(self.pc);
        self.cycle(|bus, clock| bus.output(clock, port, value));
    }

    #[inline(always)]
    pub(super) fn next_byte(&mut self) -> u8 {
        let byte = self.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(super) fn next_word(&mut self) -> u16 {
        u16::from_le_bytes([self.next_byte(), self.next_byte()])
    }

    #[inline(always)]
    pub(super) fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    pub(super) fn push_word(&mut self, word: u16) {
        let [low, high] = word.to_le_bytes();
        let sp = self.advance(SP, -2);
        self.write(sp.wrapping_sub(1), high);
        self.write(sp.wrapping_sub(2), low);
    }

    #[inline(always)]
    pub(super) fn pop_word(&mut self) -> u16 {
        let sp = self.advance(SP, 2);
        self.read_word(sp)
    }
}
