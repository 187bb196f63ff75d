//! Skips whole laps of the loops that only count.
//!
//! Each skip leaves one more lap to run before the next pause. That lap sets the flags and A, so
//! only the counter, R and the time have to be worked out.

use super::Core;
use super::operands::{B, Operand, Pair};
use crate::{Bus, Clock};

/// The displacements of the relative jumps that close `DJNZ $`, `DEC r`, and `DEC rr; LD A,r; OR r`.
pub(super) const DJNZ_LOOP: i8 = -2;
pub(super) const BYTE_LOOP: i8 = -3;
pub(super) const WORD_LOOP: i8 = -5;

/// The field of an opcode that stands for `(HL)`.
const AT_HL: u8 = 6;

#[derive(Clone, Copy)]
pub(super) enum Jump {
    Relative,
    Absolute,
}

impl<T: Bus> Core<'_, T> {
    #[inline(always)]
    fn code(&self, offset: u16) -> Option<u8> {
        self.bus.peek_code(self.pc.wrapping_add(offset))
    }

    #[inline(always)]
    pub(super) fn refresh_is_contended(&self) -> bool {
        self.bus.is_contended(u16::from(self.state.cpu.i) << 8)
    }

    #[inline(always)]
    fn time_lap(&mut self, fetches: u16, internal: u8, jump: Jump) -> u64 {
        let (bus, pc, mut clock) = (&mut *self.bus, self.pc, Clock::new(self.now, u64::MAX));
        bus.fetch(&mut clock, pc);
        clock.advance(internal.into());
        (1..fetches).for_each(|offset| _ = bus.fetch(&mut clock, pc.wrapping_add(offset)));
        bus.read(&mut clock, pc.wrapping_add(fetches));
        match jump {
            Jump::Relative => clock.advance(5),
            Jump::Absolute => _ = bus.read(&mut clock, pc.wrapping_add(fetches + 1)),
        }
        clock.now() - self.now
    }

    /// For a lap of one-byte instructions and a jump, whose first has `internal` T-states
    /// after its fetch. Returns how many of the `count` laps that are left it has skipped.
    #[inline(always)]
    fn skip_laps(&mut self, count: u16, fetches: u16, internal: u8, jump: Jump) -> u16 {
        if internal > 0 && self.refresh_is_contended() {
            return 0;
        }
        let length = self.time_lap(fetches, internal, jump);
        let (wanted, room) =
            (u64::from(count.saturating_sub(1)), self.state.pause.saturating_sub(self.now));
        let laps =
            if (wanted + 1) * length <= room { wanted } else { (room / length).saturating_sub(1) };
        self.now += laps * length;
        self.fetches += laps * u64::from(fetches);
        laps as u16
    }

    #[inline(always)]
    pub(super) fn skip_djnz_loop(&mut self) {
        // In mode 0 an interrupt may supply the opcode, so look at what memory holds.
        if (self.code(0), self.code(1)) == (Some(0x10), Some(DJNZ_LOOP as u8)) {
            let count = self.register(B);
            let laps = self.skip_laps(count.into(), 1, 1, Jump::Relative);
            self.set_register(B, count - laps as u8);
        }
    }

    #[inline(always)]
    pub(super) fn skip_count_down(&mut self, jump: Jump) -> Option<()> {
        let closes_at = |offset: u16| {
            let code = |next: u16| self.code(offset + next);
            match jump {
                Jump::Relative => [code(0), code(1)] == [0x20, !(offset as u8 + 1)].map(Some),
                Jump::Absolute => {
                    let [low, high] = self.pc.to_le_bytes();
                    [code(0), code(1), code(2)] == [0xC2, low, high].map(Some)
                }
            }
        };
        let first = self.code(0)?;
        let field = first >> 3 & 7;
        if first & 0xC7 == 0x05 && field != AT_HL && closes_at(1) {
            let register = Operand::decode(field);
            let count = self.register(register);
            let laps = self.skip_laps(count.into(), 2, 0, jump);
            self.set_register(register, count - laps as u8);
        } else if matches!(first, 0x0B | 0x1B | 0x2B) && closes_at(3) {
            let (high, low, test) = (field - 1, field, [self.code(1)?, self.code(2)?]);
            if test == [0x78 | high, 0xB0 | low] || test == [0x78 | low, 0xB0 | high] {
                let pair = [Pair::BC, Pair::DE, Pair::HL][usize::from(field / 2)];
                let count = self.pair(pair);
                let laps = self.skip_laps(count, 4, 2, jump);
                self.set_pair(pair, count - laps);
            }
        }
        None
    }
}
