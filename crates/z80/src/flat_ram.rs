//! The simplest bus.

use crate::{Bus, Clock};

/// What a data bus that nothing drives reads as.
const FLOATING: u8 = 0xFF;

/// 64K of RAM with no wait states and no interrupts. A write to a port ends the run,
/// which is how a program calls on its host.
#[derive(Clone)]
pub struct FlatRam {
    /// The whole address space.
    pub bytes: [u8; 0x1_0000],
    /// What every port reads as: `0xFF` by default.
    pub input: u8,
}

impl FlatRam {
    /// Copies `bytes` to `address`, wrapping round at the top of memory.
    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.bytes[usize::from(address.wrapping_add(offset as u16))] = byte;
        }
    }
}

impl Default for FlatRam {
    fn default() -> Self {
        Self { bytes: [0; 0x1_0000], input: FLOATING }
    }
}

impl Bus for FlatRam {
    #[inline(always)]
    fn fetch(&mut self, clock: &mut Clock, address: u16) -> u8 {
        clock.advance(4);
        self.bytes[usize::from(address)]
    }

    #[inline(always)]
    fn read(&mut self, clock: &mut Clock, address: u16) -> u8 {
        clock.advance(3);
        self.bytes[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, clock: &mut Clock, address: u16, value: u8) {
        clock.advance(3);
        self.bytes[usize::from(address)] = value;
    }

    #[inline(always)]
    fn idle(&mut self, clock: &mut Clock, _address: u16, t_states: u8) {
        clock.advance(t_states.into());
    }

    #[inline]
    fn input(&mut self, clock: &mut Clock, _port: u16) -> u8 {
        clock.advance(4);
        self.input
    }

    #[inline]
    fn output(&mut self, clock: &mut Clock, _port: u16, _value: u8) {
        clock.advance(4);
        clock.stop();
    }

    #[inline]
    fn interrupt_requested(&mut self, _now: u64) -> bool {
        false
    }

    #[inline]
    fn acknowledge(&mut self, clock: &mut Clock) -> u8 {
        clock.advance(6);
        FLOATING
    }

    #[inline]
    fn is_contended(&self, _address: u16) -> bool {
        false
    }

    #[inline(always)]
    fn peek_code(&self, address: u16) -> Option<u8> {
        Some(self.bytes[usize::from(address)])
    }
}
