//! Jumps, calls and returns.

use super::Core;
use super::delays::{BYTE_LOOP, DJNZ_LOOP, WORD_LOOP};
use super::operands::{B, Pair};
use crate::Bus;
use crate::flags::{CARRY, PARITY, SIGN, ZERO};

#[derive(Clone, Copy)]
pub(super) enum Condition {
    Always,
    NotZero,
    Zero,
    NoCarry,
    Carry,
    Odd,
    Even,
    Plus,
    Minus,
}

impl<T: Bus> Core<'_, T> {
    #[inline(always)]
    pub(super) fn is(&self, flag: u8) -> bool {
        self.f() & flag != 0
    }

    #[inline(always)]
    fn holds(&self, condition: Condition) -> bool {
        match condition {
            Condition::Always => true,
            Condition::NotZero => !self.is(ZERO),
            Condition::Zero => self.is(ZERO),
            Condition::NoCarry => !self.is(CARRY),
            Condition::Carry => self.is(CARRY),
            Condition::Odd => !self.is(PARITY),
            Condition::Even => self.is(PARITY),
            Condition::Plus => !self.is(SIGN),
            Condition::Minus => self.is(SIGN),
        }
    }

    #[inline(always)]
    pub(super) fn nop(&mut self) {}

    #[inline(always)]
    pub(super) fn jp_pair(&mut self, pair: Pair) {
        self.pc = self.pair(pair);
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, target: u16) {
        self.pc = target;
        self.state.cpu.memptr = target;
    }

    #[inline(always)]
    pub(super) fn jp(&mut self, condition: Condition) {
        let target = self.next_word();
        self.state.cpu.memptr = target;
        if self.holds(condition) {
            // Keeps this a branch, which the host predicts; after a conditional move it would wait for F.
            core::hint::black_box(());
            self.pc = target;
        }
    }

    /// Returns whether it may have closed a delay loop.
    #[inline(always)]
    pub(super) fn jp_nz(&mut self) -> bool {
        // Where a relative jump in its place would count from.
        let origin = self.pc.wrapping_add(1);
        self.jp(Condition::NotZero);
        let displacement = self.pc.wrapping_sub(origin) as i16;
        [BYTE_LOOP, WORD_LOOP].map(i16::from).contains(&displacement) && self.may_be_counting_down()
    }

    #[inline(always)]
    pub(super) fn jr(&mut self, condition: Condition) {
        self.jump_relative(self.holds(condition));
    }

    /// Returns whether it may have closed a delay loop.
    #[inline(always)]
    pub(super) fn jr_nz(&mut self) -> bool {
        let jumped = self.jump_relative(self.holds(Condition::NotZero));
        matches!(jumped, Some(BYTE_LOOP | WORD_LOOP)) && self.may_be_counting_down()
    }

    /// Returns the displacement, if it jumps.
    #[inline(always)]
    fn jump_relative(&mut self, taken: bool) -> Option<i8> {
        let displacement = self.next_byte() as i8;
        if taken {
            self.idle_after_operand(5);
            self.jump(self.pc.wrapping_add_signed(displacement.into()));
        }
        taken.then_some(displacement)
    }

    /// Returns whether it jumped to itself.
    #[inline(always)]
    pub(super) fn djnz(&mut self) -> bool {
        self.idle_after_fetch(1);
        let count = self.count_down_b();
        self.jump_relative(count != 0) == Some(DJNZ_LOOP) && self.may_be_counting_down()
    }

    #[inline(always)]
    fn may_be_counting_down(&self) -> bool {
        self.bus.peek_code(self.pc).is_some_and(|opcode| opcode < 0x40)
    }

    #[inline(always)]
    pub(super) fn count_down_b(&mut self) -> u8 {
        let count = self.register(B).wrapping_sub(1);
        self.set_register(B, count);
        count
    }

    #[inline(always)]
    pub(super) fn call(&mut self, condition: Condition) {
        let target = self.next_word();
        self.state.cpu.memptr = target;
        if self.holds(condition) {
            self.idle_after_operand(1);
            self.push_word(self.pc);
            self.pc = target;
        }
    }

    #[inline(always)]
    pub(super) fn rst(&mut self, target: u16) {
        self.idle_after_fetch(1);
        self.push_word(self.pc);
        self.jump(target);
    }

    #[inline(always)]
    pub(super) fn ret(&mut self) {
        let target = self.pop_word();
        self.jump(target);
    }

    #[inline(always)]
    pub(super) fn ret_if(&mut self, condition: Condition) {
        self.idle_after_fetch(1);
        if self.holds(condition) {
            self.ret();
        }
    }
}
