//! The tables of handlers: a small function for each opcode.
//!
//! How one handler leads to the next is up to `threaded`, or in WebAssembly to `switched`.

use super::delays::Jump;
use super::indexed::{Ix, Iy};
use super::polling::skip_port_polling;
use super::{Core, Exit, State};
use crate::Bus;

/// Takes the fields of a [`Core`], which as one argument would be passed in memory.
pub(super) type Handler<B> = fn(&mut State, &mut B, u64, u64, u16, u32) -> Exit;

type Table<B> = [Handler<B>; 256];

macro_rules! handler {
    (|$core:pat_param| $body:expr) => {
        |state, bus, now, fetches, pc, f| {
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
            core.next_instruction()
        })
    };
}

/// As [`op!`], for a method that returns whether it may have closed a loop that `skip` knows.
macro_rules! op_or_skip {
    ($method:ident $arguments:tt, $skip:ident) => {
        $crate::exec::dispatch::handler!(|mut core| {
            if core.$method $arguments {
                core.hand_to($crate::exec::dispatch::$skip)
            } else {
                core.next_instruction()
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
    #[cfg(not(target_family = "wasm"))]
    pub(super) const UNPREFIXED: Table<B> = table!(Self::unprefixed);
    pub(super) const BITS: Table<B> = table!(Self::bits);
    pub(super) const EXTENDED: Table<B> = table!(Self::extended);
    pub(super) const WITH_IX: Table<B> = table!(Self::indexed::<Ix>);
    pub(super) const WITH_IY: Table<B> = table!(Self::indexed::<Iy>);

    #[inline(always)]
    pub(super) fn fetch_and_execute(mut self, table: &Table<B>) -> Exit {
        let opcode = self.fetch();
        self.hand_to(table[usize::from(opcode)])
    }

    #[inline(always)]
    pub(super) fn hand_to(self, handler: Handler<B>) -> Exit {
        handler(self.state, self.bus, self.now, self.fetches, self.pc, self.f)
    }
}

/// Handlers of their own, so that the instructions which lead to them stay small.
macro_rules! shared_handlers {
    ($($(#[$attribute:meta])* $name:ident: |$core:pat_param| $body:expr;)*) => {$(
        $(#[$attribute])*
        #[inline(never)]
        pub(super) fn $name<B: Bus>(state: &mut State, bus: &mut B, now: u64, fetches: u64, pc: u16, f: u32) -> Exit {
            let $core = Core { state, bus, now, fetches, pc, f };
            $body
        }
    )*};
}

#[cfg(not(target_family = "wasm"))]
pub(super) use shared_handlers;

shared_handlers! {
    skip_djnz_loop: |mut core| {
        core.skip_djnz_loop();
        core.next_instruction()
    };
    skip_jr_loop: |mut core| {
        core.skip_count_down(Jump::Relative);
        core.next_instruction()
    };
    skip_jp_loop: |mut core| {
        core.skip_count_down(Jump::Absolute);
        core.next_instruction()
    };
    continue_block_load: |mut core| {
        core.continue_block_load();
        core.next_instruction()
    };
    skip_polling_loop: |core| {
        let (state, bus) = core.into_parts();
        skip_port_polling(state, bus);
        Core::resume(state, bus).next_instruction()
    };
}
