//! All that happens between instructions, and the instructions that bear on it.

use core::mem::take;

use super::Core;
use crate::flags::PARITY;
use crate::{Bus, InterruptMode};

const MODE_1_HANDLER: u16 = 0x0038;
const NMI_HANDLER: u16 = 0x0066;
const FETCH_T_STATES: u64 = 4;
/// With fewer T-states than this left to run, it does not pay to look for a loop.
const MIN_POLLING_SKIP: u64 = 2000;

impl<B: Bus> Core<'_, B> {
    /// Sees to interrupts and `HALT`, and sets the next pause. Returns the opcode to go on with, if any.
    #[inline(always)]
    pub(super) fn check_interrupts(&mut self) -> Option<u8> {
        let after_ei = take(&mut self.state.cpu.after_ei);
        let after_ld_a_ir = take(&mut self.state.cpu.after_ld_a_ir);
        // Where an interrupt has to wait, look again after one instruction.
        self.pause();
        if let Some(prefix) = self.state.cpu.prefix.take() {
            return Some(prefix as u8);
        }
        if take(&mut self.state.cpu.nmi_pending) {
            self.accept_nmi();
            return None;
        }
        if !after_ei {
            if self.state.cpu.iff1 && self.bus.interrupt_requested(self.now) {
                return self.accept_interrupt(after_ld_a_ir);
            }
            self.state.pause = self.state.deadline;
        }
        if self.state.cpu.halted {
            self.stay_halted();
            return None;
        }
        // Runs start at every trap, and a wait is better found as an interrupt returns to it.
        if self.fetches != 0 && self.state.pause.saturating_sub(self.now) >= MIN_POLLING_SKIP {
            self.skip_memory_polling();
        }
        Some(self.fetch())
    }

    #[inline(always)]
    fn accept_nmi(&mut self) {
        (self.state.cpu.iff1, self.state.cpu.halted) = (false, false);
        self.fetch_in_place();
        self.rst(NMI_HANDLER);
    }

    #[inline(always)]
    fn accept_interrupt(&mut self, after_ld_a_ir: bool) -> Option<u8> {
        (self.state.cpu.iff1, self.state.cpu.iff2, self.state.cpu.halted) = (false, false, false);
        if after_ld_a_ir {
            // The NMOS part has cleared IFF2 by the time that it copies it to P/V.
            self.set_f(self.f() & !PARITY);
        }
        self.fetches += 1;
        let data = self.cycle(|bus, clock| bus.acknowledge(clock));
        if self.state.cpu.im == InterruptMode::Zero {
            return Some(data);
        }
        self.rst(MODE_1_HANDLER);
        if self.state.cpu.im == InterruptMode::Two {
            let handler = self.read_word(u16::from_be_bytes([self.state.cpu.i, data]));
            self.jump(handler);
        }
        None
    }

    #[inline(always)]
    fn stay_halted(&mut self) {
        self.fetch_in_place();
        if self.bus.is_contended(self.pc) {
            let until = self.state.pause;
            self.fetches += self.cycle(|bus, clock| bus.repeat_fetch(clock, until));
            while self.now < self.state.pause {
                self.fetch_in_place();
            }
        } else {
            let skipped = self.state.pause.saturating_sub(self.now).div_ceil(FETCH_T_STATES);
            self.fetches += skipped;
            self.now = self.now.saturating_add(skipped.saturating_mul(FETCH_T_STATES));
        }
    }

    #[inline(always)]
    pub(super) fn halt(&mut self) {
        self.state.cpu.halted = true;
        self.pause();
    }

    #[inline(always)]
    pub(super) fn im(&mut self, mode: InterruptMode) {
        self.state.cpu.im = mode;
    }

    #[inline(always)]
    pub(super) fn di(&mut self) {
        (self.state.cpu.iff1, self.state.cpu.iff2) = (false, false);
    }

    #[inline(always)]
    pub(super) fn ei(&mut self) {
        (self.state.cpu.iff1, self.state.cpu.iff2, self.state.cpu.after_ei) = (true, true, true);
        self.pause();
    }

    /// `RETN`, and `RETI`, which differs only to the peripherals that watch for it.
    #[inline(always)]
    pub(super) fn retn(&mut self) {
        self.state.cpu.iff1 = self.state.cpu.iff2;
        self.ret();
        self.pause();
    }
}
