//! Skips whole laps of the loops that only count: delays, and waits for a port to change.
//!
//! Each skip leaves one more lap to run before the next pause. That lap sets the flags and A, so
//! only the counter, R and the time have to be worked out.

use super::operands::{B, Operand, Pair};
use super::{Core, State};
use crate::alu::{self, Shift};
use crate::flags::{CARRY, ZERO};
use crate::{Bus, Clock};

/// The displacements of the jumps that close `DJNZ $`, `DEC r`, and `DEC rr; LD A,r; OR r`.
pub(super) const DJNZ_LOOP: i8 = -2;
pub(super) const BYTE_LOOP: i8 = -3;
pub(super) const WORD_LOOP: i8 = -5;

const MAX_SAMPLING_INSTRUCTIONS: usize = 16;
/// The field of an opcode that stands for `(HL)`.
const AT_HL: u8 = 6;

/// One lap of a loop that samples a port, from the end of one `IN A,(n)` to the next one's port cycle.
#[derive(Default)]
struct SamplingLap {
    t_states: u64,
    fetches: u64,
    /// The register that counts laps, by its number in an opcode, and its step.
    counter: Option<(u8, i8)>,
}

/// Handlers of their own, so that the instructions which lead here stay small.
macro_rules! skips {
    ($($name:ident),*) => {$(
        #[inline(never)]
        pub(super) fn $name<T: Bus>(state: &mut State, bus: &mut T, now: u64, fetches: u64, pc: u16, [f]: [u8; 1]) {
            let mut core = Core { state, bus, now, fetches, pc, f };
            core.$name();
            core.next_instruction();
        }
    )*};
}

skips!(skip_djnz_loop, skip_jr_loop, skip_sampling_loop);

impl<T: Bus> Core<'_, T> {
    #[inline(always)]
    fn code(&self, offset: u16) -> Option<u8> {
        self.bus.peek_code(self.pc.wrapping_add(offset))
    }

    #[inline(always)]
    fn refresh_is_contended(&self) -> bool {
        self.bus.is_contended(u16::from(self.state.cpu.i) << 8)
    }

    #[inline(always)]
    fn time_lap(&mut self, fetches: u16, internal: u8) -> u64 {
        let (bus, pc, mut clock) = (&mut *self.bus, self.pc, Clock::new(self.now, u64::MAX));
        bus.fetch(&mut clock, pc);
        clock.advance(internal.into());
        (1..fetches).for_each(|offset| _ = bus.fetch(&mut clock, pc.wrapping_add(offset)));
        bus.read(&mut clock, pc.wrapping_add(fetches));
        clock.now() + 5 - self.now
    }

    /// For a lap of one-byte instructions and a relative jump, whose first has `internal` T-states
    /// after its fetch. Returns how many of the `count` laps that are left it has skipped.
    #[inline(always)]
    fn skip_laps(&mut self, count: u16, fetches: u16, internal: u8) -> u16 {
        if self.code(0).and(self.code(fetches)).is_none()
            || internal > 0 && self.refresh_is_contended()
        {
            return 0;
        }
        let length = self.time_lap(fetches, internal);
        let (wanted, room) =
            (u64::from(count.saturating_sub(1)), self.state.pause.saturating_sub(self.now));
        let laps =
            if (wanted + 1) * length <= room { wanted } else { (room / length).saturating_sub(1) };
        self.now += laps * length;
        self.fetches += laps * u64::from(fetches);
        laps as u16
    }

    #[inline(always)]
    fn skip_djnz_loop(&mut self) {
        // In mode 0 an interrupt may supply the opcode, so look at what memory holds.
        if (self.code(0), self.code(1)) == (Some(0x10), Some(DJNZ_LOOP as u8)) {
            let count = self.register(B);
            let laps = self.skip_laps(count.into(), 1, 1);
            self.set_register(B, count - laps as u8);
        }
    }

    #[inline(always)]
    fn skip_jr_loop(&mut self) -> Option<()> {
        let closes_at = |offset: u16, displacement: i8| {
            (self.code(offset), self.code(offset + 1)) == (Some(0x20), Some(displacement as u8))
        };
        let first = self.code(0)?;
        let field = first >> 3 & 7;
        if first & 0xC7 == 0x05 && field != AT_HL && closes_at(1, BYTE_LOOP) {
            let register = Operand::decode(field);
            let count = self.register(register);
            let laps = self.skip_laps(count.into(), 2, 0);
            self.set_register(register, count - laps as u8);
        } else if matches!(first, 0x0B | 0x1B | 0x2B) && closes_at(3, WORD_LOOP) {
            let (high, low, test) = (field - 1, field, [self.code(1)?, self.code(2)?]);
            if test == [0x78 | high, 0xB0 | low] || test == [0x78 | low, 0xB0 | high] {
                let pair = [Pair::BC, Pair::DE, Pair::HL][usize::from(field / 2)];
                let count = self.pair(pair);
                let laps = self.skip_laps(count, 4, 2);
                self.set_pair(pair, count - laps);
            }
        }
        None
    }

    /// Just after an `IN A,(n)`, whose port MEMPTR still shows.
    #[inline(always)]
    fn skip_sampling_loop(&mut self) -> Option<()> {
        let port = self.state.cpu.memptr.wrapping_sub(1);
        let lap = self.sampling_lap(port).filter(|_| !self.refresh_is_contended())?;
        let count = lap.counter.map_or(0, |(field, _)| self.register(Operand::decode(field)));
        // The counter must not come to zero in these laps, or in the one that follows.
        let max_laps = match lap.counter {
            Some((_, 1)) => !count,
            _ => count.wrapping_sub(1),
        };
        let mut clock = Clock::new(self.now, u64::MAX);
        let until = self.state.pause.saturating_sub(lap.t_states);
        let laps =
            self.bus.repeat_input(&mut clock, port, lap.t_states, max_laps.checked_sub(1)?, until);
        self.now = clock.now();
        self.fetches += u64::from(laps) * lap.fetches;
        let (field, step) = lap.counter?;
        self.set_register(
            Operand::decode(field),
            count.wrapping_add(laps.wrapping_mul(step as u8)),
        );
        None
    }

    /// Follows the code with the byte just read. `None` unless it comes back to read the same port
    /// with nothing changed but a counter, on which only a test for zero depends.
    #[inline(always)]
    fn sampling_lap(&self, port: u16) -> Option<SamplingLap> {
        let (mut a, mut f, mut pc) = (self.state.cpu.a, self.f, self.pc);
        let (mut lap, mut registers_read) = (SamplingLap::default(), 0_u8);
        for _ in 0..MAX_SAMPLING_INSTRUCTIONS {
            let opcode = self.bus.peek_code(pc)?;
            let operand = self.bus.peek_code(pc.wrapping_add(1))?;
            let (field, source) = (opcode >> 3 & 7, opcode & 7);
            let holds = (f & if field & 2 == 0 { ZERO } else { CARRY } != 0) == (field & 1 == 1);
            let mut register = || {
                registers_read |= 1 << source;
                if source == 7 { a } else { self.register(Operand::decode(source)) }
            };
            let relative = 2_u16.wrapping_add_signed((operand as i8).into());
            lap.fetches += 1;
            let (length, t_states) = match opcode {
                0xDB => {
                    let is_same = pc.wrapping_add(2) == self.pc && a == (port >> 8) as u8;
                    let is_free = lap.counter.is_none_or(|(it, _)| registers_read >> it & 1 == 0);
                    lap.t_states += 7;
                    return (is_same && is_free && (f ^ self.f) & (ZERO | CARRY) == 0)
                        .then_some(lap);
                }
                // NOP
                0x00 => (1, 4),
                // RLCA, RRCA, RLA, RRA
                0x07 | 0x0F | 0x17 | 0x1F => {
                    let shift =
                        [Shift::Rlc, Shift::Rrc, Shift::Rl, Shift::Rr][usize::from(field & 3)];
                    (a, f) = alu::rotate_a(shift, a, f);
                    (1, 4)
                }
                // LD A,n
                0x3E => {
                    a = operand;
                    (2, 7)
                }
                // LD A,r
                0x78..=0x7D => {
                    a = register();
                    (1, 4)
                }
                // ADD A,A
                0x87 => {
                    (a, f) = alu::add(a, a, 0);
                    (1, 4)
                }
                // AND, XOR and OR, with a register or a number
                0xA0..=0xB7 if source != AT_HL => {
                    (a, f) = logic(field, a, register());
                    (1, 4)
                }
                0xE6 | 0xEE | 0xF6 => {
                    (a, f) = logic(field, a, operand);
                    (2, 7)
                }
                // INC r and DEC r, but not A
                ..0x30 if source & 6 == 4 && lap.counter.is_none() => {
                    lap.counter = Some((field, if source == 4 { 1 } else { -1 }));
                    f &= !ZERO;
                    (1, 4)
                }
                // DJNZ
                0x10 if lap.counter.is_none() => {
                    lap.counter = Some((0, -1));
                    (relative, 13)
                }
                // JR, and JR, RET and JP on the zero or carry flag
                0x18 => (relative, 12),
                0x20 | 0x28 | 0x30 | 0x38 if holds => (relative, 12),
                0x20 | 0x28 | 0x30 | 0x38 => (2, 7),
                0xC0 | 0xC8 | 0xD0 | 0xD8 if !holds => (1, 5),
                0xC2 | 0xC3 | 0xCA | 0xD2 | 0xDA => {
                    let target =
                        u16::from_le_bytes([operand, self.bus.peek_code(pc.wrapping_add(2))?]);
                    (if holds || opcode == 0xC3 { target.wrapping_sub(pc) } else { 3 }, 10)
                }
                _ => return None,
            };
            pc = pc.wrapping_add(length);
            lap.t_states += t_states;
        }
        None
    }
}

/// `AND`, `XOR` or `OR`, by its field, with the two flags that matter here.
#[inline(always)]
fn logic(field: u8, a: u8, operand: u8) -> (u8, u8) {
    let result = [a & operand, a ^ operand, a | operand, 0][usize::from(field & 3)];
    (result, alu::when(result == 0, ZERO))
}
