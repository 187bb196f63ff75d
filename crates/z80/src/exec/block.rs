//! The block instructions. `step` is 1 for those that go up through memory and -1 for those that go down.

use super::Core;
use super::operands::Pair::{BC, DE, HL};
use crate::flags::{XY, ZERO};
use crate::{Bus, alu};

/// Whether a block instruction runs until it is done.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Times {
    Once,
    Repeat,
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn block_load(&mut self, step: i16, times: Times) {
        let (source, target) = (self.advance(HL, step), self.advance(DE, step));
        let more = self.advance(BC, -1) != 1;
        let value = self.read(source);
        self.write(target, value);
        self.idle(target, 2);
        self.set_flags(alu::block_load(self.a(), value, more, self.f()));
        if times == Times::Repeat && more {
            self.rewind(target);
        }
    }

    /// `LDIR` or `LDDR`. Returns whether several more bytes are to come.
    #[inline(always)]
    pub(super) fn start_block_load(&mut self, step: i16) -> bool {
        self.block_load(step, Times::Repeat);
        self.pair(BC) > 4
    }

    /// Goes on with that, up to its last byte. While it repeats, the flags stay as they are.
    #[inline(always)]
    pub(super) fn continue_block_load(&mut self) {
        let (pc, next) = (self.pc, self.pc.wrapping_add(1));
        let code = |core: &Self| [pc, next].map(|address| core.bus.peek_code(address));
        let (instruction, step) = match code(self) {
            instruction @ [Some(0xED), Some(0xB0)] => (instruction, 1),
            instruction @ [Some(0xED), Some(0xB8)] => (instruction, -1),
            _ => return,
        };
        let [mut source, mut target, mut count] = [HL, DE, BC].map(|pair| self.pair(pair));
        while count > 1 && self.now < self.state.pause && code(self) == instruction {
            self.fetch();
            self.fetch();
            self.pc = pc;
            let value = self.read(source);
            self.write(target, value);
            self.idle(target, 2);
            self.idle(target, 5);
            [source, target] = [source, target].map(|address| address.wrapping_add_signed(step));
            count -= 1;
        }
        for (pair, value) in [(HL, source), (DE, target), (BC, count)] {
            self.set_pair(pair, value);
        }
        self.set_flags(self.f());
    }

    #[inline(always)]
    pub(super) fn block_compare(&mut self, step: i16, times: Times) {
        let source = self.advance(HL, step);
        let more = self.advance(BC, -1) != 1;
        let value = self.read(source);
        self.idle(source, 5);
        self.set_flags(alu::block_compare(self.a(), value, more, self.f()));
        self.state.cpu.memptr = self.state.cpu.memptr.wrapping_add_signed(step);
        if times == Times::Repeat && more && !self.is(ZERO) {
            self.rewind(source);
        }
    }

    #[inline(always)]
    pub(super) fn block_in(&mut self, step: i16, times: Times) {
        self.idle_after_fetch(1);
        let (port, target) = (self.pair(BC), self.advance(HL, step));
        let value = self.input(port);
        self.write(target, value);
        let count = self.count_down_b();
        self.state.cpu.memptr = port.wrapping_add_signed(step);
        self.set_flags(alu::block_io(count, value, self.state.cpu.memptr as u8));
        self.repeat_io(count, target, times);
    }

    #[inline(always)]
    pub(super) fn block_out(&mut self, step: i16, times: Times) {
        self.idle_after_fetch(1);
        let source = self.advance(HL, step);
        let value = self.read(source);
        let count = self.count_down_b();
        let port = self.pair(BC);
        self.output(port, value);
        self.state.cpu.memptr = port.wrapping_add_signed(step);
        self.set_flags(alu::block_io(count, value, self.pair(HL) as u8));
        self.repeat_io(count, port, times);
    }

    #[inline(always)]
    fn repeat_io(&mut self, count: u8, last_address: u16, times: Times) {
        if times == Times::Repeat && count != 0 {
            self.rewind(last_address);
            self.set_f(alu::block_io_repeat(count, self.f()));
        }
    }

    /// Puts PC back on the instruction. Its high byte shows in X and Y.
    #[inline(always)]
    fn rewind(&mut self, last_address: u16) {
        self.idle(last_address, 5);
        self.pc = self.pc.wrapping_sub(2);
        self.state.cpu.memptr = self.pc.wrapping_add(1);
        self.set_f(self.f() & !XY | (self.pc >> 8) as u8 & XY);
    }
}
