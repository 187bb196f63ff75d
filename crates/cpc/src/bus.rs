//! What the CPU is wired to for the length of a run.

use crate::board::{Board, DISPLAYED, Trap};
use crate::memory::{Map, Memory, Physical, Ram};
use crate::ports::is_only;
use crate::ppi::Port;
use typein_z80::{Bus, Clock};

/// It has a copy of the map, so that a read follows one pointer only.
pub struct SystemBus<'a> {
    pub map: Map,
    bytes: &'a mut Physical,
    pub board: &'a mut Board,
}

impl SystemBus<'_> {
    #[inline(always)]
    pub fn with<T>(
        memory: &mut Memory,
        board: &mut Board,
        run: impl FnOnce(&mut SystemBus) -> T,
    ) -> T {
        let mut bus = SystemBus { map: memory.map, bytes: memory.physical(), board };
        let result = run(&mut bus);
        memory.map = bus.map;
        result
    }

    #[inline(always)]
    pub fn board_and_ram(&mut self) -> (&mut Board, &mut Ram) {
        (self.board, self.bytes.first_chunk_mut().expect("the RAM comes first"))
    }

    #[inline(always)]
    pub fn catch_up(&mut self, now: u64) {
        let (board, ram) = self.board_and_ram();
        board.catch_up(ram, now);
    }

    /// Only the first 64K has flags.
    #[inline(always)]
    fn note_write(&mut self, clock: &mut Clock, physical: u16, flags: u8) {
        let board = &mut *self.board;
        if flags & DISPLAYED != 0 {
            board.video.journal.note(clock.now(), physical, self.bytes[usize::from(physical)]);
            if board.video.journal.is_full() {
                board.next_event = 0;
                clock.stop();
            }
        }
        if board.watched[usize::from(physical as u8)] == (physical >> 8) as u8 {
            board.trap = Some(Trap::Wrote(physical));
            clock.stop();
        }
    }

    #[inline(always)]
    fn stop_if_asked(&self, clock: &mut Clock) {
        if self.board.trap.is_some() || self.board.next_event == 0 {
            clock.stop();
        }
    }
}

/// The gate array holds WAIT low in all but the second T-state of each microsecond. This holds up a
/// cycle of `length` T-states, which samples WAIT `sampled_after` of them, until then.
#[inline(always)]
fn stretch(clock: &mut Clock, sampled_after: u64, length: u64) {
    let sampled = clock.now().wrapping_add(sampled_after + 2) & !3;
    clock.advance(sampled.wrapping_add(1 + length - sampled_after).wrapping_sub(clock.now()));
}

impl Bus for SystemBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, clock: &mut Clock, address: u16) -> u8 {
        stretch(clock, 1, 4);
        self.bytes[self.map.for_read(address)]
    }

    #[inline(always)]
    fn read(&mut self, clock: &mut Clock, address: u16) -> u8 {
        stretch(clock, 1, 3);
        self.bytes[self.map.for_read(address)]
    }

    #[inline(always)]
    fn write(&mut self, clock: &mut Clock, address: u16, value: u8) {
        stretch(clock, 1, 3);
        let physical = self.map.for_write(address);
        let flags = self.board.write_flags[physical >> 8];
        if flags != 0 {
            std::hint::cold_path();
            self.note_write(clock, physical as u16, flags);
        }
        self.bytes[physical] = value;
    }

    #[inline(always)]
    fn idle(&mut self, clock: &mut Clock, _address: u16, t_states: u8) {
        clock.advance(t_states.into());
    }

    #[inline(always)]
    fn input(&mut self, clock: &mut Clock, port: u16) -> u8 {
        stretch(clock, 2, 4);
        let value = self.read_port(clock.now() - 1, port);
        self.stop_if_asked(clock);
        value
    }

    /// The chips act as soon as IORQ falls, however long the CPU is then held.
    #[inline(always)]
    fn output(&mut self, clock: &mut Clock, port: u16, value: u8) {
        self.write_port(clock.now() + 1, port, value);
        stretch(clock, 2, 4);
        self.stop_if_asked(clock);
    }

    #[inline(always)]
    fn interrupt_requested(&mut self, now: u64) -> bool {
        self.board.is_interrupting(now)
    }

    #[inline(always)]
    fn acknowledge(&mut self, clock: &mut Clock) -> u8 {
        stretch(clock, 3, 6);
        // The gate array holds the count's top bit down until M1 ends.
        self.catch_up(clock.now() - 1);
        self.board.video.gate_array.acknowledge();
        self.board.interrupts += 1;
        0xFF
    }

    #[inline(always)]
    fn is_contended(&self, _address: u16) -> bool {
        false
    }

    #[inline(always)]
    fn peek_code(&self, address: u16) -> Option<u8> {
        Some(self.bytes[self.map.for_read(address)])
    }

    #[inline(always)]
    fn peek_input(&self, clock: &mut Clock, high: u8) -> Option<u8> {
        stretch(clock, 2, 4);
        let is_known = is_only(Port::A, u16::from(high) << 8) && self.board.has_reported_row;
        is_known.then(|| self.board.port_a())
    }

    #[inline(always)]
    fn may_repeat_input(&self, port: u16) -> bool {
        is_only(Port::B, port) && self.board.cassette.awaits_edge()
    }

    #[inline(always)]
    fn ignores_low_byte(&self, _port: u16) -> bool {
        true
    }

    #[inline(always)]
    fn repeat_input(
        &mut self,
        clock: &mut Clock,
        _port: u16,
        gap: u64,
        max_reads: u32,
        until: u64,
    ) -> u32 {
        let mut next = *clock;
        next.advance(gap);
        stretch(&mut next, 2, 4);
        let (last_read, lap) = (clock.now() - 1, next.now() - clock.now());
        let reads = self.board.repeat_port_b(last_read, lap, max_reads, until.saturating_sub(1));
        clock.advance(u64::from(reads) * lap);
        reads
    }
}
