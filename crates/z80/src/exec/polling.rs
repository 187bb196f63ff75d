//! Skips whole laps of the loops that wait for a port or for memory to change.
//!
//! As with delays, one more lap is left to run before the next pause, and sets the flags and MEMPTR.

use super::lap::{A, Counter, Known, Lap, TESTED_FLAGS};
use super::operands::{Operand, Pair::*};
use super::{Core, State};
use crate::flags::{CARRY, ZERO};
use crate::{Bus, Clock};

/// Out of line, so that its locals do not keep a handler from ending in a jump.
#[inline(never)]
pub(super) fn skip_port_polling<T: Bus>(state: &mut State, bus: &mut T) {
    let mut core = Core::resume(state, bus);
    core.skip_port_polling();
    core.suspend();
}

impl<T: Bus> Core<'_, T> {
    #[inline(always)]
    fn known(&self, flags: u8) -> Known {
        let word = |pair| u64::from(self.pair(pair).swap_bytes());
        let registers = word(BC) | word(DE) << 16 | word(HL) << 32 | u64::from(self.a()) << (8 * A);
        Known { registers, f: self.f() & flags, flags }
    }

    /// Just after an `IN A,(n)` or `IN A,(C)`, whose port MEMPTR still shows.
    #[inline(always)]
    fn skip_port_polling(&mut self) -> Option<()> {
        let (port, value) = (self.state.cpu.memptr.wrapping_sub(1), self.a());
        // The other flags may be a counter's, unless the IN has just set them.
        let has_set_flags = self.state.flags_computed_at == self.fetches;
        let before = self.known(if has_set_flags { TESTED_FLAGS } else { ZERO | CARRY });
        // Following a lap takes longer than running it, so a loop that will not do is tried ever less.
        let misses = self.state.polling_misses;
        self.state.polling_misses = misses.saturating_add(1);
        if misses > 2 && !misses.is_power_of_two() || self.refresh_is_contended() {
            return None;
        }
        let mut lap = Lap::new(self.bus, self.now, self.pc, before);
        let input = lap.follow()??;
        lap.finish_input(&input, value);
        lap.set_flags(0, 0, !before.flags);
        let Lap { clock, fetches, known, counter, .. } = lap;
        let is_same_port = input.high == (port >> 8) as u8
            && input.low.map_or(self.bus.ignores_low_byte(port), |low| low == port as u8);
        if known != before || !is_same_port {
            return None;
        }
        self.state.polling_misses = 0;

        let count = counter.map_or(0, |counter| before.register(counter.register));
        let max_laps = match counter {
            None => u32::MAX,
            Some(Counter { step: 1, .. }) => u32::from(!count),
            Some(Counter { step: -1, .. }) => u32::from(count.wrapping_sub(1)),
            Some(Counter { step, .. }) => u32::from(!count).checked_div(step as u32)?,
        };
        let gap = clock.now() - self.now;
        let (mut clock, until) =
            (Clock::new(self.now, u64::MAX), self.state.pause.checked_sub(gap)?);
        let laps = self.bus.repeat_input(&mut clock, port, gap, max_laps.checked_sub(1)?, until);
        self.now = clock.now();
        self.fetches += u64::from(laps) * fetches;
        let Counter { register, step } = counter?;
        let count = count.wrapping_add((laps as u8).wrapping_mul(step as u8));
        self.set_register(Operand::decode(register), count);
        None
    }

    /// Between any two instructions. Only an interrupt can end such a loop, so it lasts the run.
    #[inline(always)]
    pub(super) fn skip_memory_polling(&mut self) -> Option<()> {
        if self.refresh_is_contended() {
            return None;
        }
        let known = self.known(TESTED_FLAGS);
        let mut lap = Lap::new(self.bus, self.now, self.pc, known);
        // The first lap takes up what the last interrupt left in memory, and may go its own way. So
        // the second may start between wait states, and it is the third that is like all the rest.
        // It comes to the same if the skipped ones go before the first.
        let mut ends = [(known, 0, 0); 2];
        for number in 1..=3 {
            if lap.follow()?.is_some() || lap.counter.is_some() {
                return None;
            }
            ends = [ends[1], (lap.known, lap.clock.now(), lap.fetches)];
            if number == 2 && ends[0].0 != ends[1].0 {
                return None;
            }
        }
        let [(_, start, earlier_fetches), (_, end, fetches)] = ends;
        // A run with no end would take the clock to where it wraps.
        let room = self.state.pause.checked_sub(end)?.min(u32::MAX.into());
        let laps = room.checked_div(end - start)?;
        self.now += laps * (end - start);
        self.fetches += laps * (fetches - earlier_fetches);
        None
    }
}
