//! Instructions that move data: loads, the stack, exchanges and ports.

use super::Core;
use super::operands::{Operand, Pair};
use crate::flags::{CARRY, PARITY};
use crate::{Bus, alu};

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn ld(&mut self, target: Operand, source: Operand) {
        let value = self.get(source);
        self.set(target, value);
    }

    /// `LD (IX+d),n` adds the displacement while it reads `n`.
    #[inline(always)]
    pub(super) fn ld_indexed_immediate(&mut self, index: Pair) {
        let address = self.displace(index);
        let value = self.next_byte();
        self.idle_after_operand(2);
        self.write(address, value);
    }

    #[inline(always)]
    pub(super) fn load_a_at(&mut self, pointer: Pair) {
        self.load_a(self.pair(pointer));
    }

    #[inline(always)]
    pub(super) fn store_a_at(&mut self, pointer: Pair) {
        self.store_a(self.pair(pointer));
    }

    #[inline(always)]
    fn load_a(&mut self, address: u16) {
        let value = self.read(address);
        self.set_a(value);
        self.state.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    fn store_a(&mut self, address: u16) {
        self.write(address, self.a());
        self.latch_a_and_next(address as u8);
    }

    /// Where A is written out, it also takes the place of MEMPTR's high byte.
    #[inline(always)]
    fn latch_a_and_next(&mut self, address_low: u8) {
        self.state.cpu.memptr = u16::from_be_bytes([self.a(), address_low.wrapping_add(1)]);
    }

    #[inline(always)]
    pub(super) fn load_a_absolute(&mut self) {
        let address = self.next_word();
        self.load_a(address);
    }

    #[inline(always)]
    pub(super) fn store_a_absolute(&mut self) {
        let address = self.next_word();
        self.store_a(address);
    }

    #[inline(always)]
    pub(super) fn ld_pair_immediate(&mut self, pair: Pair) {
        let value = self.next_word();
        self.set_pair(pair, value);
    }

    #[inline(always)]
    pub(super) fn load_pair(&mut self, pair: Pair) {
        let address = self.next_word();
        let value = self.read_word(address);
        self.set_pair(pair, value);
        self.state.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn store_pair(&mut self, pair: Pair) {
        let address = self.next_word();
        let [low, high] = self.pair(pair).to_le_bytes();
        self.state.cpu.memptr = address.wrapping_add(1);
        self.write(address, low);
        self.write(address.wrapping_add(1), high);
    }

    #[inline(always)]
    pub(super) fn ld_sp(&mut self, source: Pair) {
        self.idle_after_fetch(2);
        self.set_pair(Pair::SP, self.pair(source));
    }

    #[inline(always)]
    pub(super) fn ld_i_a(&mut self) {
        self.idle_after_fetch(1);
        self.state.cpu.i = self.a();
    }

    #[inline(always)]
    pub(super) fn ld_r_a(&mut self) {
        self.idle_after_fetch(1);
        self.set_r(self.a());
    }

    #[inline(always)]
    pub(super) fn ld_a_i(&mut self) {
        self.ld_a_ir(self.state.cpu.i);
    }

    #[inline(always)]
    pub(super) fn ld_a_r(&mut self) {
        self.ld_a_ir(self.r());
    }

    #[inline(always)]
    fn ld_a_ir(&mut self, value: u8) {
        self.idle_after_fetch(1);
        self.set_a(value);
        self.set_flags(
            self.f() & CARRY | alu::szxy(value) | alu::when(self.state.cpu.iff2, PARITY),
        );
        self.state.cpu.after_ld_a_ir = true;
        self.pause();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, pair: Pair) {
        self.idle_after_fetch(1);
        self.push_word(self.pair(pair));
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, pair: Pair) {
        let value = self.pop_word();
        self.set_pair(pair, value);
    }

    #[inline(always)]
    pub(super) fn ex(&mut self, one: Pair, other: Pair) {
        let values = (self.pair(one), self.pair(other));
        self.set_pair(one, values.1);
        self.set_pair(other, values.0);
    }

    #[inline(always)]
    pub(super) fn exx(&mut self) {
        self.ex(Pair::BC, Pair::AltBC);
        self.ex(Pair::DE, Pair::AltDE);
        self.ex(Pair::HL, Pair::AltHL);
    }

    /// `EX (SP),HL`
    #[inline(always)]
    pub(super) fn ex_stack(&mut self, pair: Pair) {
        let sp = self.pair(Pair::SP);
        let value = self.pop_word();
        self.idle(sp.wrapping_add(1), 1);
        self.push_word(self.pair(pair));
        self.idle(sp, 2);
        self.set_pair(pair, value);
        self.state.cpu.memptr = value;
    }

    /// `IN A,(n)`. Returns whether the bus expects more of the same.
    #[inline(always)]
    pub(super) fn in_a(&mut self) -> bool {
        let port = u16::from_be_bytes([self.a(), self.next_byte()]);
        let value = self.input(port);
        self.set_a(value);
        self.state.cpu.memptr = port.wrapping_add(1);
        self.bus.may_repeat_input(port)
    }

    /// `IN A,(C)`, likewise.
    #[inline(always)]
    pub(super) fn in_a_c(&mut self) -> bool {
        self.in_c(Some(Operand::A));
        self.bus.may_repeat_input(self.pair(Pair::BC))
    }

    /// `OUT (n),A`
    #[inline(always)]
    pub(super) fn out_a(&mut self) {
        let low = self.next_byte();
        self.output(u16::from_be_bytes([self.a(), low]), self.a());
        self.latch_a_and_next(low);
    }

    /// `IN r,(C)`, or with no register just the flags.
    #[inline(always)]
    pub(super) fn in_c(&mut self, target: Option<Operand>) {
        let port = self.pair(Pair::BC);
        let value = self.input(port);
        self.state.cpu.memptr = port.wrapping_add(1);
        self.set_flags(self.f() & CARRY | alu::szxyp(value));
        if let Some(register) = target {
            self.set_register(register, value);
        }
    }

    /// `OUT (C),r`, or with no register a zero.
    #[inline(always)]
    pub(super) fn out_c(&mut self, source: Option<Operand>) {
        let value = source.map_or(0, |register| self.register(register));
        let port = self.pair(Pair::BC);
        self.output(port, value);
        self.state.cpu.memptr = port.wrapping_add(1);
    }
}
