//! The interpreter.

mod arithmetic;
mod bits;
mod block;
mod control;
mod cycles;
mod delays;
mod dispatch;
mod extended;
mod indexed;
mod interrupts;
mod lap;
mod loads;
mod operands;
mod polling;
#[cfg(target_family = "wasm")]
mod switched;
#[cfg(not(target_family = "wasm"))]
mod threaded;
mod unprefixed;

use crate::{Bus, Z80};
#[cfg(target_family = "wasm")]
use switched::Exit;
#[cfg(not(target_family = "wasm"))]
use threaded::Exit;

/// The part of a run that lies in memory.
struct State {
    cpu: Z80,
    /// These take the place of the pairs in `cpu`.
    slots: operands::Slots,
    now: u64,
    /// When the run ends.
    deadline: u64,
    /// When to look up from executing instructions: the deadline, or sooner if an interrupt may be due.
    pause: u64,
    /// M1 cycles in this run. `cpu.r` lags by as many.
    fetches: u64,
    /// What `fetches` was when flags were last computed, which gives Q at no cost to other instructions.
    flags_computed_at: u64,
    /// Port reads in a row that were in no loop that can be skipped.
    polling_misses: u32,
}

/// The CPU while it executes. These six values go from one instruction to the next in host registers,
/// and their namesakes in `state` are stale until [`suspend`](Self::suspend).
struct Core<'a, B> {
    state: &'a mut State,
    bus: &'a mut B,
    now: u64,
    fetches: u64,
    pc: u16,
    /// A whole word, or it would be widened before each jump.
    f: u32,
}

pub(crate) fn run<B: Bus>(cpu: &mut Z80, bus: &mut B, now: u64, deadline: u64) -> u64 {
    let mut state = State {
        cpu: cpu.clone(),
        slots: operands::load_slots(cpu),
        now,
        deadline,
        pause: 0,
        fetches: 0,
        flags_computed_at: u64::MAX,
        polling_misses: 0,
    };
    while state.now < state.deadline {
        let mut core = Core::resume(&mut state, bus);
        match core.check_interrupts() {
            Some(opcode) => core.execute_until_pause(opcode),
            None => core.suspend(),
        }
    }
    bus.end_run(state.fetches);
    let core = Core::resume(&mut state, bus);
    *cpu = Z80 { q: core.q_after(core.fetches), r: core.r(), ..state.cpu };
    operands::store_slots(&state.slots, cpu);
    state.now
}

impl<'a, B: Bus> Core<'a, B> {
    #[inline(always)]
    fn resume(state: &'a mut State, bus: &'a mut B) -> Self {
        Self {
            now: state.now,
            fetches: state.fetches,
            pc: state.cpu.pc,
            f: state.cpu.f.into(),
            state,
            bus,
        }
    }

    #[inline(always)]
    fn suspend(self) {
        self.into_parts();
    }

    #[inline(always)]
    fn into_parts(self) -> (&'a mut State, &'a mut B) {
        (self.state.now, self.state.fetches) = (self.now, self.fetches);
        (self.state.cpu.pc, self.state.cpu.f) = (self.pc, self.f());
        (self.state, self.bus)
    }

    /// Has [`check_interrupts`](Self::check_interrupts) called after this instruction.
    #[inline(always)]
    fn pause(&mut self) {
        self.state.pause = 0;
    }

    #[inline(always)]
    fn f(&self) -> u8 {
        self.f as u8
    }

    #[inline(always)]
    fn set_f(&mut self, f: u8) {
        self.f = f.into();
    }

    /// For flags that have been computed, and so show in Q.
    #[inline(always)]
    fn set_flags(&mut self, f: u8) {
        self.set_f(f);
        self.state.flags_computed_at = self.fetches;
    }

    /// Q as it was left by the instruction whose last M1 cycle was number `fetches`.
    #[inline(always)]
    fn q_after(&self, fetches: u64) -> u8 {
        match fetches {
            0 => self.state.cpu.q,
            _ if fetches == self.state.flags_computed_at => self.f(),
            _ => 0,
        }
    }

    #[inline(always)]
    fn r(&self) -> u8 {
        count_refreshes(self.state.cpu.r, self.fetches as u8)
    }

    #[inline(always)]
    fn set_r(&mut self, r: u8) {
        self.state.cpu.r = count_refreshes(r, (self.fetches as u8).wrapping_neg());
    }
}

/// Only the low seven bits of R count.
#[inline(always)]
fn count_refreshes(r: u8, count: u8) -> u8 {
    r & 0x80 | r.wrapping_add(count) & 0x7F
}
