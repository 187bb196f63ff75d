//! One loop round a `match`, into which the handlers are inlined.
//!
//! In WebAssembly a call through a table is checked and makes a frame, and not every browser that we
//! serve has tail calls.

use super::Core;
use crate::Bus;

/// What a handler returns: the values that a [`Core`] holds in registers.
pub(super) struct Exit {
    now: u64,
    fetches: u64,
    pc: u16,
    f: u32,
}

macro_rules! switch {
    ($core:ident, $opcode:ident, $($high:literal)*) => {
        switch!(@ $core, $opcode, $(
            $high + 0, $high + 1, $high + 2, $high + 3, $high + 4, $high + 5, $high + 6, $high + 7,
        )*)
    };
    (@ $core:ident, $opcode:ident, $($code:expr,)*) => {
        match $opcode {
            $(code if code == $code => $core.hand_to(const { Self::unprefixed($code) }),)*
            _ => unreachable!(),
        }
    };
}

impl<B: Bus> Core<'_, B> {
    #[inline(never)]
    pub(super) fn execute_until_pause(self, mut opcode: u8) {
        let Self { state, bus, mut now, mut fetches, mut pc, mut f } = self;
        loop {
            let core = Core { state: &mut *state, bus: &mut *bus, now, fetches, pc, f };
            Exit { now, fetches, pc, f } = switch!(
                core, opcode,
                0x00 0x08 0x10 0x18 0x20 0x28 0x30 0x38 0x40 0x48 0x50 0x58 0x60 0x68 0x70 0x78
                0x80 0x88 0x90 0x98 0xA0 0xA8 0xB0 0xB8 0xC0 0xC8 0xD0 0xD8 0xE0 0xE8 0xF0 0xF8
            );
            let mut core = Core { state: &mut *state, bus: &mut *bus, now, fetches, pc, f };
            if now >= core.state.pause {
                return core.suspend();
            }
            opcode = core.fetch();
            Core { now, fetches, pc, .. } = core;
        }
    }

    #[inline(always)]
    pub(super) fn next_instruction(self) -> Exit {
        Exit { now: self.now, fetches: self.fetches, pc: self.pc, f: self.f }
    }
}
