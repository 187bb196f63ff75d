//! Instructions that calculate.

use super::Core;
use super::operands::{Operand, Pair};
use crate::Bus;
use crate::alu::{self, Shift};
use crate::flags::{CARRY, HALF};

impl<B: Bus> Core<'_, B> {
    /// Takes the flags from an ALU operation and passes its result on.
    #[inline(always)]
    pub(super) fn flagged<T>(&mut self, (result, f): (T, u8)) -> T {
        self.set_flags(f);
        result
    }

    /// Takes A and the flags from an ALU operation.
    #[inline(always)]
    fn calculate(&mut self, (result, f): (u8, u8)) {
        self.set_a(result);
        self.set_flags(f);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, source: Operand) {
        let value = self.get(source);
        self.calculate(alu::add(self.a(), value, 0));
    }

    #[inline(always)]
    pub(super) fn adc(&mut self, source: Operand) {
        let value = self.get(source);
        self.calculate(alu::add(self.a(), value, self.f() & CARRY));
    }

    #[inline(always)]
    pub(super) fn sub(&mut self, source: Operand) {
        let value = self.get(source);
        self.calculate(alu::sub(self.a(), value, 0));
    }

    #[inline(always)]
    pub(super) fn sbc(&mut self, source: Operand) {
        let value = self.get(source);
        self.calculate(alu::sub(self.a(), value, self.f() & CARRY));
    }

    #[inline(always)]
    pub(super) fn and(&mut self, source: Operand) {
        let result = self.get(source) & self.a();
        self.set_a(result);
        self.set_flags(alu::szxyp(result) | HALF);
    }

    #[inline(always)]
    pub(super) fn xor(&mut self, source: Operand) {
        let result = self.get(source) ^ self.a();
        self.set_a(result);
        self.set_flags(alu::szxyp(result));
    }

    #[inline(always)]
    pub(super) fn or(&mut self, source: Operand) {
        let result = self.get(source) | self.a();
        self.set_a(result);
        self.set_flags(alu::szxyp(result));
    }

    #[inline(always)]
    pub(super) fn cp(&mut self, source: Operand) {
        let value = self.get(source);
        self.set_flags(alu::compare(self.a(), value));
    }

    #[inline(always)]
    pub(super) fn inc(&mut self, operand: Operand) {
        self.modify(operand, |core, value| core.flagged(alu::inc(value, core.f())));
    }

    #[inline(always)]
    pub(super) fn dec(&mut self, operand: Operand) {
        self.modify(operand, |core, value| core.flagged(alu::dec(value, core.f())));
    }

    #[inline(always)]
    pub(super) fn rotate_a(&mut self, shift: Shift) {
        self.calculate(alu::rotate_a(shift, self.a(), self.f()));
    }

    #[inline(always)]
    pub(super) fn daa(&mut self) {
        self.calculate(alu::daa(self.a(), self.f()));
    }

    #[inline(always)]
    pub(super) fn cpl(&mut self) {
        self.calculate(alu::cpl(self.a(), self.f()));
    }

    #[inline(always)]
    pub(super) fn neg(&mut self) {
        self.calculate(alu::sub(0, self.a(), 0));
    }

    #[inline(always)]
    pub(super) fn scf(&mut self, prefixes: u64) {
        self.set_flags(alu::scf(self.a(), self.f(), self.q_before(prefixes)));
    }

    #[inline(always)]
    pub(super) fn ccf(&mut self, prefixes: u64) {
        self.set_flags(alu::ccf(self.a(), self.f(), self.q_before(prefixes)));
    }

    /// Q as this instruction found it: a prefix leaves it alone.
    #[inline(always)]
    fn q_before(&self, prefixes: u64) -> u8 {
        self.q_after(self.fetches.saturating_sub(1 + prefixes))
    }

    /// `INC rr` and `DEC rr`.
    #[inline(always)]
    pub(super) fn count(&mut self, pair: Pair, step: i16) {
        self.idle_after_fetch(2);
        self.advance(pair, step);
    }

    /// Steps a pair, and returns what it was before.
    #[inline(always)]
    pub(super) fn advance(&mut self, pair: Pair, step: i16) -> u16 {
        let before = self.pair(pair);
        self.set_pair(pair, before.wrapping_add_signed(step));
        before
    }

    #[inline(always)]
    pub(super) fn add_pair(&mut self, target: Pair, source: Pair) {
        self.combine_pairs(target, source, alu::add_words);
    }

    #[inline(always)]
    pub(super) fn adc_hl(&mut self, source: Pair) {
        self.combine_pairs(Pair::HL, source, alu::adc_words);
    }

    #[inline(always)]
    pub(super) fn sbc_hl(&mut self, source: Pair) {
        self.combine_pairs(Pair::HL, source, alu::sbc_words);
    }

    #[inline(always)]
    fn combine_pairs(
        &mut self,
        target: Pair,
        source: Pair,
        operation: impl FnOnce(u16, u16, u8) -> (u16, u8),
    ) {
        self.idle_after_fetch(7);
        let before = self.pair(target);
        let result = self.flagged(operation(before, self.pair(source), self.f()));
        self.set_pair(target, result);
        self.state.cpu.memptr = before.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn rld(&mut self) {
        self.rotate_digits(|digit, byte| (byte >> 4, byte << 4 | digit));
    }

    #[inline(always)]
    pub(super) fn rrd(&mut self) {
        self.rotate_digits(|digit, byte| (byte & 0x0F, digit << 4 | byte >> 4));
    }

    /// `rotate` maps the low digit of A and the byte at HL to their new values.
    #[inline(always)]
    fn rotate_digits(&mut self, rotate: impl FnOnce(u8, u8) -> (u8, u8)) {
        let address = self.pair(Pair::HL);
        let (digit, byte) = rotate(self.a() & 0x0F, self.read(address));
        self.idle(address, 4);
        self.write(address, byte);
        self.set_a(self.a() & 0xF0 | digit);
        self.set_flags(self.f() & CARRY | alu::szxyp(self.a()));
        self.state.cpu.memptr = address.wrapping_add(1);
    }
}
