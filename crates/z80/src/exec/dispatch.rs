//! Threaded code: each opcode has a small function that ends by calling the next one's.
//!
//! The optimiser turns those calls into jumps, with the busiest values staying in argument registers.
//! That is far quicker than one loop round a `match`, which it cannot allocate registers for.

use super::indexed::{Ix, Iy};
use super::{Core, State};
use crate::Bus;

/// The most T-states between pauses. Rust does not promise the jumps, so this bounds the depth of
/// the stack where the calls stay calls.
const MAX_CHAIN: u64 = if cfg!(any(debug_assertions, target_family = "wasm")) { 256 } else { 8192 };

/// Takes the fields of a [`Core`], which as one argument would be passed in memory. F is wrapped
/// because a bare byte would have to be widened before each jump.
pub(super) type Handler<B> = fn(&mut State, &mut B, u64, u64, u16, [u8; 1]);

type Table<B> = [Handler<B>; 256];

macro_rules! handler {
    (|$core:pat_param| $body:expr) => {
        |state, bus, now, fetches, pc, [f]| {
            let $core = Core { state, bus, now, fetches, pc, f };
            $body
        }
    };
}

/// The handler that calls a method of [`Core`], then goes on to the next instruction.
macro_rules! op {
    ($method:ident $arguments:tt) => {
        $crate::exec::dispatch::handler!(|mut core| {
            core.$method $arguments;
            core.next_instruction();
        })
    };
}

/// As [`op!`], for a method that returns whether it may have closed a loop that `skip` knows.
macro_rules! op_or_skip {
    ($method:ident $arguments:tt, $skip:ident) => {
        $crate::exec::dispatch::handler!(|mut core| {
            if core.$method $arguments {
                core.hand_to($crate::exec::loops::$skip);
            } else {
                core.next_instruction();
            }
        })
    };
}

/// The handler that looks the next opcode up in another table.
macro_rules! prefix {
    ($table:ident) => {
        $crate::exec::dispatch::handler!(|core| core.fetch_and_execute(&Self::$table))
    };
}

macro_rules! table {
    ($decode:expr) => {{
        let mut table = [$decode(0); 256];
        let mut opcode = 1;
        while opcode < table.len() {
            table[opcode] = $decode(opcode as u8);
            opcode += 1;
        }
        table
    }};
}

pub(super) use {handler, op, op_or_skip, prefix};

impl<B: Bus> Core<'_, B> {
    const UNPREFIXED: Table<B> = table!(Self::unprefixed);
    pub(super) const BITS: Table<B> = table!(Self::bits);
    pub(super) const EXTENDED: Table<B> = table!(Self::extended);
    pub(super) const WITH_IX: Table<B> = table!(Self::indexed::<Ix>);
    pub(super) const WITH_IY: Table<B> = table!(Self::indexed::<Iy>);

    #[inline(always)]
    pub(super) fn execute_until_pause(self, opcode: u8) {
        self.state.pause = self.state.pause.min(self.now.saturating_add(MAX_CHAIN));
        self.execute(&Self::UNPREFIXED, opcode);
    }

    #[inline(always)]
    pub(super) fn next_instruction(mut self) {
        if self.now >= self.state.pause {
            self.hand_to(end_chain);
        } else if let Some(opcode) = self.quick_fetch() {
            self.execute(&Self::UNPREFIXED, opcode);
        } else {
            self.hand_to(fetch_in_full);
        }
    }

    #[inline(always)]
    pub(super) fn fetch_and_execute(mut self, table: &Table<B>) {
        let opcode = self.fetch();
        self.execute(table, opcode);
    }

    #[inline(always)]
    fn execute(self, table: &Table<B>, opcode: u8) {
        self.hand_to(table[usize::from(opcode)]);
    }

    #[inline(always)]
    pub(super) fn hand_to(self, handler: Handler<B>) {
        handler(self.state, self.bus, self.now, self.fetches, self.pc, [self.f]);
    }
}

#[inline(never)]
fn fetch_in_full<B: Bus>(
    state: &mut State,
    bus: &mut B,
    now: u64,
    fetches: u64,
    pc: u16,
    [f]: [u8; 1],
) {
    Core { state, bus, now, fetches, pc, f }.fetch_and_execute(&Core::UNPREFIXED);
}

#[cold]
#[inline(never)]
fn end_chain<B: Bus>(
    state: &mut State,
    bus: &mut B,
    now: u64,
    fetches: u64,
    pc: u16,
    [f]: [u8; 1],
) {
    Core { state, bus, now, fetches, pc, f }.suspend();
}
