//! Threaded code: each handler ends by calling the next one.
//!
//! The optimiser turns those calls into jumps, with the busiest values staying in argument registers.
//! That is far quicker than one loop round a `match`, which it cannot allocate registers for.

use super::dispatch::shared_handlers;
use super::{Core, State};
use crate::Bus;

/// The most T-states between pauses. Rust does not promise the jumps, so this bounds the depth of
/// the stack where the calls stay calls.
const MAX_CHAIN: u64 = if cfg!(debug_assertions) { 256 } else { 8192 };

/// What a handler returns.
pub(super) type Exit = ();

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn execute_until_pause(self, opcode: u8) {
        self.state.pause = self.state.pause.min(self.now.saturating_add(MAX_CHAIN));
        self.hand_to(Self::UNPREFIXED[usize::from(opcode)]);
    }

    #[inline(always)]
    pub(super) fn next_instruction(mut self) -> Exit {
        if self.now >= self.state.pause {
            self.hand_to(end_chain)
        } else if let Some(opcode) = self.quick_fetch() {
            self.hand_to(Self::UNPREFIXED[usize::from(opcode)])
        } else {
            self.hand_to(fetch_in_full)
        }
    }

    #[inline(always)]
    fn quick_fetch(&mut self) -> Option<u8> {
        let pc = self.pc;
        let opcode = self.cycle(
            #[inline(always)]
            |bus, clock| bus.quick_fetch(clock, pc),
        )?;
        (self.pc, self.fetches) = (pc.wrapping_add(1), self.fetches + 1);
        Some(opcode)
    }
}

shared_handlers! {
    fetch_in_full: |core| core.fetch_and_execute(&Core::UNPREFIXED);
    #[cold]
    end_chain: |core| core.suspend();
}
