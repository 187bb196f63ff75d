//! One lap of a loop: what it changed, and where the ULA can hold it up.

use crate::board::Board;
use crate::memory::Memory;
use crate::ports::is_ula;
use crate::timing::{MAX_LINE, PAPER_LINES, Timing};
use typein_z80::{Bus, Clock};

/// A loop that changes more bytes than this is at work.
const MAX_CHANGES: usize = 96;
/// `LD R,A` and `LD A,R`
const USES_R: [[u8; 2]; 2] = [[0xED, 0x4F], [0xED, 0x5F]];

#[derive(Default)]
pub struct Lap {
    /// The run ends after each instruction here, for the registers to be compared.
    anchor: u16,
    /// It did something that would show, or that the next lap might do differently.
    pub has_effect: bool,
    /// Without contention.
    pub t_states: u32,
    pub fetches: u32,
    pub ula_reads: u32,
    pub first_streak: u32,
    /// When each T-state that is open to delay would start, without contention.
    contended: Vec<u32>,
    changed: Vec<u16>,
    originals: Vec<u8>,
    last_opcode: u8,
}

impl Lap {
    pub fn from(anchor: u16) -> Self {
        Self { anchor, ..Self::default() }
    }

    /// One fetch, in contended memory.
    pub fn halted() -> Self {
        Self { t_states: 4, contended: vec![0], ..Self::default() }
    }

    pub fn start_again(&mut self, streak: u32) {
        *self = Self { first_streak: streak, ..Self::from(self.anchor) };
    }

    pub fn left_memory_as_it_was(&self, memory: &Memory) -> bool {
        self.changed.iter().zip(&self.originals).all(|(&at, &byte)| memory.byte(at) == byte)
    }

    /// How many laps from `now` end by `end`, and when the last of them does.
    pub fn fit(&self, mut now: u32, end: u32, contention: Option<&Timing>) -> (u32, u32) {
        let mut laps = 0;
        if let Some(timing) = contention.filter(|_| !self.contended.is_empty()) {
            let paper = timing.first_burst()..timing.first_burst() + PAPER_LINES * timing.line;
            laps = paper.start.min(end).saturating_sub(now) / self.t_states;
            now += laps * self.t_states;
            // Each line is like the next, so a stretch of laps depends only on where in one it starts.
            let mut stretches = [(0, 0); MAX_LINE];
            while now < paper.end {
                let known = &mut stretches[(now % timing.line) as usize];
                let fits =
                    |&(_, length): &(u32, u32)| length > 0 && now + length <= end.min(paper.end);
                let (count, length) =
                    Some(*known).filter(fits).unwrap_or_else(|| self.stretch(now, end, timing));
                if count == 0 {
                    return (laps, now);
                } else if now >= paper.start {
                    *known = (count, length);
                }
                (laps, now) = (laps + count, now + length);
            }
        }
        let rest = end.saturating_sub(now) / self.t_states;
        (laps + rest, now + rest * self.t_states)
    }

    /// Enough laps from `start` to fill a line, or as many as end by `end`, and their length.
    fn stretch(&self, start: u32, end: u32, timing: &Timing) -> (u32, u32) {
        let (mut laps, mut now) = (0, start);
        while now < start + timing.line {
            let held =
                |late: u32, at: &u32| late + timing.delays.at((now + at + late).into()) as u32;
            let next = now + self.t_states + self.contended.iter().fold(0, held);
            if next > end {
                break;
            }
            (laps, now) = (laps + 1, next);
        }
        (laps, now - start)
    }

    fn pass(&mut self, is_contended: bool, t_states: u32) {
        if is_contended {
            self.contended.push(self.t_states);
        }
        self.t_states += t_states;
    }

    fn spoil(&mut self, clock: &mut Clock) {
        self.has_effect = true;
        clock.stop();
    }
}

pub struct Recorder<'a> {
    pub board: &'a mut Board,
    pub lap: &'a mut Lap,
}

impl Bus for Recorder<'_> {
    fn fetch(&mut self, clock: &mut Clock, address: u16) -> u8 {
        self.lap.pass(self.board.is_contended(address), 4);
        self.lap.fetches += 1;
        let opcode = self.board.fetch(clock, address);
        if USES_R.contains(&[std::mem::replace(&mut self.lap.last_opcode, opcode), opcode]) {
            self.lap.spoil(clock);
        } else if address == self.lap.anchor {
            clock.stop();
        }
        opcode
    }

    fn read(&mut self, clock: &mut Clock, address: u16) -> u8 {
        self.lap.pass(self.board.is_contended(address), 3);
        self.board.read(clock, address)
    }

    fn write(&mut self, clock: &mut Clock, address: u16, value: u8) {
        self.lap.pass(self.board.is_contended(address), 3);
        let old = self.board.memory.byte(address);
        if old != value && !self.lap.changed.contains(&address) {
            self.lap.changed.push(address);
            self.lap.originals.push(old);
            if self.lap.changed.len() > MAX_CHANGES || self.board.is_on_screen(address) {
                self.lap.spoil(clock);
            }
        }
        self.board.write(clock, address, value);
    }

    fn idle(&mut self, clock: &mut Clock, address: u16, t_states: u8) {
        (0..t_states).for_each(|_| self.lap.pass(self.board.is_contended(address), 1));
        self.board.idle(clock, address, t_states);
    }

    fn input(&mut self, clock: &mut Clock, port: u16) -> u8 {
        let is_contended = self.board.is_contended(port);
        self.lap.pass(is_contended, 1);
        if is_ula(port) {
            self.lap.pass(true, 3);
            self.lap.ula_reads += 1;
        } else {
            (0..3).for_each(|_| self.lap.pass(is_contended, 1));
        }
        if !self.board.input_holds(port) {
            self.lap.spoil(clock);
        }
        self.board.input(clock, port)
    }

    fn output(&mut self, clock: &mut Clock, port: u16, value: u8) {
        self.lap.spoil(clock);
        self.board.output(clock, port, value);
    }

    /// A search starts after the frame's interrupt.
    fn interrupt_requested(&mut self, _now: u64) -> bool {
        false
    }

    fn acknowledge(&mut self, clock: &mut Clock) -> u8 {
        self.board.acknowledge(clock)
    }

    fn is_contended(&self, address: u16) -> bool {
        self.board.is_contended(address)
    }

    fn before_port_access(&mut self, pc: u16) {
        self.board.before_port_access(pc);
    }
}
