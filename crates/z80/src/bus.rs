//! What the CPU is wired to.

use crate::Clock;

/// The memory, ports and interrupt line of a machine: one call for each machine cycle.
///
/// Each call starts at the cycle's T1 and **advances the clock by the whole cycle**: the length given
/// here, plus any wait states. So the bus also decides when within the cycle the access lands.
///
/// * A Spectrum adds its contention delay at the start of each memory cycle and before each single
///   T-state of [`idle`](Self::idle), and plays out its four I/O patterns in [`input`](Self::input) and
///   [`output`](Self::output).
/// * A CPC holds each cycle but `idle` at the T-state that samples WAIT (each method says which) until
///   the gate array's slot.
///
/// # Events and traps
///
/// Any call may end the run early with [`Clock::stop`] or [`Clock::stop_at`]; the current instruction
/// still finishes. A port write that moves the next interrupt does that. So does a trap: one that hangs
/// on a routine's first `IN`, `OUT` or write costs other code nothing, and one that compares the address
/// in [`fetch`](Self::fetch) costs a comparison. Either way the machine then finds the registers in
/// [`Z80`](crate::Z80), just past the instruction that raised it.
///
/// # Speed
///
/// Mark `fetch`, `read`, `write` and `idle` `#[inline(always)]` and keep them tiny, for they are copied
/// into hundreds of instructions. Any call out of line, however rare, makes each of those instructions
/// save host registers, so have none in `fetch` and `read`, and mark the others `#[cold]`.
/// Each type that implements `Bus` compiles a whole CPU, so have one for each machine.
pub trait Bus {
    /// An opcode fetch (M1) with its refresh: 4 T-states. WAIT is sampled in T2.
    fn fetch(&mut self, clock: &mut Clock, address: u16) -> u8;

    /// A memory read: 3 T-states. WAIT is sampled in T2.
    fn read(&mut self, clock: &mut Clock, address: u16) -> u8;

    /// A memory write: 3 T-states. WAIT is sampled in T2.
    fn write(&mut self, clock: &mut Clock, address: u16, value: u8);

    /// `t_states` (1 to 7) of internal work, which never sample WAIT. `address` stays on the bus
    /// meanwhile: I and R straight after an opcode fetch, otherwise the last address used.
    fn idle(&mut self, clock: &mut Clock, address: u16, t_states: u8);

    /// A port read: 4 T-states. IORQ falls in the second, WAIT is sampled in the third, and the data is
    /// taken in the last.
    fn input(&mut self, clock: &mut Clock, port: u16) -> u8;

    /// A port write: 4 T-states. IORQ and WR fall in the second, and WAIT is sampled in the third.
    fn output(&mut self, clock: &mut Clock, port: u16, value: u8);

    /// Whether INT is held low for an instruction that ends at `now`.
    ///
    /// The CPU asks only when it could accept: as a run starts, once `EI` or `RETN` has let
    /// interrupts in, and now and then between. So the request may go away at any time, but **a run
    /// must end where one begins**.
    fn interrupt_requested(&mut self, now: u64) -> bool;

    /// An interrupt acknowledge: 6 T-states. IORQ falls in the third, and WAIT is sampled in the fourth.
    /// Returns the byte on the data bus: the opcode in mode 0, the vector in mode 2.
    ///
    /// One idle T-state and the two writes of the return address follow, making 13 in mode 1, and mode 2
    /// reads two bytes more. In mode 0, any further bytes of the instruction come from memory.
    fn acknowledge(&mut self, clock: &mut Clock) -> u8;

    /// Whether an opcode fetch at `address`, straight after another, can take more than 4 T-states.
    ///
    /// A halted CPU fetches from the address after the `HALT` over and over. Where this is false, it
    /// makes the first of those calls and skips to the end of the run.
    fn is_contended(&self, address: u16) -> bool;

    /// [`fetch`](Self::fetch) where that is short, and otherwise `None` with nothing done. Each
    /// instruction ends with a copy of this, and they all share one of the full fetch.
    #[doc(hidden)]
    #[inline(always)]
    fn quick_fetch(&mut self, clock: &mut Clock, address: u16) -> Option<u8> {
        Some(self.fetch(clock, address))
    }

    /// The byte at `address`, if reading there does nothing else, only the CPU changes it, and a
    /// loop there takes as long for one lap as for the next. The CPU may then skip laps.
    #[doc(hidden)]
    #[inline(always)]
    fn peek_code(&self, _address: u16) -> Option<u8> {
        None
    }

    /// Lets some of a halted CPU's contended fetches pass, which must end by `until`. Returns how many.
    #[doc(hidden)]
    #[inline(always)]
    fn repeat_fetch(&self, _clock: &mut Clock, _until: u64) -> u64 {
        0
    }

    /// [`input`](Self::input), if that does nothing else and gives the same byte for the rest of
    /// the run, whatever the port's low byte.
    #[doc(hidden)]
    #[inline(always)]
    fn peek_input(&self, _clock: &mut Clock, _high: u8) -> Option<u8> {
        None
    }

    /// Whether to offer [`repeat_input`](Self::repeat_input) the port that has just been read.
    #[doc(hidden)]
    #[inline(always)]
    fn may_repeat_input(&self, _port: u16) -> bool {
        false
    }

    /// Whether such a port answers whatever its low byte is, so that a loop may count in C.
    #[doc(hidden)]
    #[inline(always)]
    fn ignores_low_byte(&self, _port: u16) -> bool {
        false
    }

    /// A loop will read `port` again `gap` after the end of each port cycle. Lets up to
    /// `max_reads` of those reads pass, as long as they give the same byte and end before `until`.
    /// Returns how many.
    #[doc(hidden)]
    #[inline(always)]
    fn repeat_input(
        &mut self,
        _clock: &mut Clock,
        _port: u16,
        _gap: u64,
        _max_reads: u32,
        _until: u64,
    ) -> u32 {
        0
    }

    /// Comes before each port access, with the address just past the instruction, so that a trap
    /// need not end the run to see where the CPU is.
    #[doc(hidden)]
    #[inline(always)]
    fn before_port_access(&mut self, _pc: u16) {}

    /// Comes at the end of each run, with its count of M1 cycles.
    #[doc(hidden)]
    #[inline(always)]
    fn end_run(&mut self, _fetches: u64) {}
}
