//! Follows one lap of a loop on paper, to see whether the next ones will go the same way.
//!
//! It knows only instructions that write no memory and no port, and gives up at any other.

use crate::alu::{self, Shift};
use crate::flags::{CARRY, PARITY, SIGN, ZERO};
use crate::{Bus, Clock};

const MAX_INSTRUCTIONS: usize = 16;

/// Registers, by their numbers in an opcode.
const B: u8 = 0;
const C: u8 = 1;
const H: u8 = 4;
const L: u8 = 5;
const AT_HL: u8 = 6;
pub(super) const A: u8 = 7;

/// The flag that each pair of conditions tests.
const TESTED: [u8; 4] = [ZERO, CARRY, PARITY, SIGN];
pub(super) const TESTED_FLAGS: u8 = ZERO | CARRY | PARITY | SIGN;

/// All that can decide which way a lap goes, but for memory and ports.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Known {
    /// A byte each, B lowest.
    pub registers: u64,
    /// Holds nothing outside `flags`.
    pub f: u8,
    /// The flags that are the same in every lap.
    pub flags: u8,
}

impl Known {
    #[inline(always)]
    pub fn register(&self, register: u8) -> u8 {
        (self.registers >> (8 * register)) as u8
    }
}

/// A register that counts laps. The lap takes it that the count reaches neither zero nor a carry.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub register: u8,
    pub step: i8,
}

/// An `IN A,(n)` or `IN A,(C)`, followed as far as its port cycle.
pub(super) struct Input {
    pub high: u8,
    /// `None` if it is the counter.
    pub low: Option<u8>,
    pub sets_flags: bool,
}

pub(super) struct Lap<'a, T> {
    bus: &'a mut T,
    pub clock: Clock,
    pc: u16,
    pub fetches: u64,
    pub known: Known,
    pub counter: Option<Counter>,
    /// A bit for each register that has been read or loaded, which the counter must not be.
    used: u8,
    /// A has a copy of the count.
    a_is_count: bool,
}

impl<'a, T: Bus> Lap<'a, T> {
    #[inline(always)]
    pub fn new(bus: &'a mut T, now: u64, pc: u16, known: Known) -> Self {
        let clock = Clock::new(now, u64::MAX);
        Self { bus, clock, pc, fetches: 0, known, counter: None, used: 0, a_is_count: false }
    }

    /// Goes on until it is back where it started. If an `IN` brings it there, that is left undone.
    #[inline(always)]
    pub fn follow(&mut self) -> Option<Option<Input>> {
        let start = self.pc;
        for _ in 0..MAX_INSTRUCTIONS {
            let input = match self.fetch()? {
                0xDB => {
                    Some(Input { high: self.get(A)?, low: Some(self.byte()?), sets_flags: false })
                }
                0xED if self.fetch()? == 0x78 => {
                    let low = if self.counts_in(C) { None } else { Some(self.get(C)?) };
                    Some(Input { high: self.get(B)?, low, sets_flags: true })
                }
                opcode => self.execute(opcode).map(|()| None)?,
            };
            if self.pc == start {
                let counter = self.counter.map_or(0, |counter| 1 << counter.register);
                return (self.used & counter == 0).then_some(input);
            } else if let Some(input) = input {
                let value = self.bus.peek_input(&mut self.clock, input.high)?;
                self.finish_input(&input, value);
            }
        }
        None
    }

    #[inline(always)]
    pub fn finish_input(&mut self, input: &Input, value: u8) {
        self.set(A, value);
        if input.sets_flags {
            self.set_flags(alu::szxyp(value), TESTED_FLAGS & !CARRY, 0);
        }
    }

    #[inline(always)]
    fn execute(&mut self, opcode: u8) -> Option<()> {
        let (field, source) = (opcode >> 3 & 7, opcode & 7);
        match opcode {
            // NOP
            0x00 => {}
            // RLCA, RRCA, RLA, RRA
            0x07 | 0x0F | 0x17 | 0x1F => {
                let shift = [Shift::Rlc, Shift::Rrc, Shift::Rl, Shift::Rr][usize::from(field & 3)];
                let (value, carry) = (self.get(A)?, field >= 2 && self.flag(CARRY)?);
                let (result, f) = alu::rotate_a(shift, value, carry.into());
                self.set(A, result);
                self.set_flags(f, CARRY, 0);
            }
            // DJNZ
            0x10 => {
                self.count(B, -1)?;
                self.clock.advance(1);
                self.jump_relative(true)?;
            }
            0x18 => self.jump_relative(true)?,
            0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative(self.holds(field & 3)?)?,
            // INC r and DEC r, but not A
            ..0x30 if source & 6 == 4 => {
                self.count(field, if source == 4 { 1 } else { -1 })?;
                self.set_flags(0, ZERO, SIGN | PARITY);
            }
            // LD r,n
            ..0x40 if source == AT_HL && field != AT_HL => {
                let value = self.byte()?;
                self.set(field, value);
            }
            // LD A,(nn)
            0x3A => {
                let address = self.word()?;
                let value = self.read(address)?;
                self.set(A, value);
            }
            // LD A,r; ADD A,n; LD r,A: how the CPC's firmware counts.
            0x78..=0x7D if self.peek(0)? == 0xC6 && self.peek(2)? == 0x47 | source << 3 => {
                self.fetch()?;
                let step = i8::try_from(self.byte()?).ok().filter(|&step| step > 0)?;
                self.fetch()?;
                self.count(source, step)?;
                self.a_is_count = true;
                self.set_flags(0, ZERO | CARRY, SIGN | PARITY);
            }
            // LD r,r and LD r,(HL)
            0x40..0x80 if field != AT_HL => {
                let value = self.get(source)?;
                self.set(field, value);
            }
            0x80..0xC0 => {
                let operand = self.get(source)?;
                self.calculate(field, operand)?;
            }
            0xC0.. if source == 6 => {
                let operand = self.byte()?;
                self.calculate(field, operand)?;
            }
            // A RET cc that goes on
            0xC0.. if source == 0 && !self.holds(field)? => self.clock.advance(1),
            0xC3 => self.pc = self.word()?,
            0xC0.. if source == 2 => {
                let target = self.word()?;
                if self.holds(field)? {
                    self.pc = target;
                }
            }
            // BIT
            0xCB => {
                let opcode = self.fetch().filter(|opcode| opcode & 0xC0 == 0x40)?;
                let masked = self.get(opcode & 7)? & 1 << (opcode >> 3 & 7);
                self.clock.advance((opcode & 7 == AT_HL).into());
                self.set_flags(alu::bit(masked, 0, 0), ZERO | PARITY | SIGN, 0);
            }
            _ => return None,
        }
        Some(())
    }

    /// The operation of the ALU that `field` names.
    #[inline(always)]
    fn calculate(&mut self, field: u8, operand: u8) -> Option<()> {
        let a = self.get(A)?;
        let logic = |result| (result, alu::szxyp(result));
        let (result, f) = match field {
            0 => alu::add(a, operand, 0),
            2 => alu::sub(a, operand, 0),
            4 => logic(a & operand),
            5 => logic(a ^ operand),
            6 => logic(a | operand),
            7 => (a, alu::compare(a, operand)),
            _ => return None,
        };
        self.set(A, result);
        self.set_flags(f, TESTED_FLAGS, 0);
        Some(())
    }

    #[inline(always)]
    fn count(&mut self, register: u8, step: i8) -> Option<()> {
        self.counter.replace(Counter { register, step }).is_none().then_some(())
    }

    #[inline(always)]
    fn counts_in(&self, register: u8) -> bool {
        self.counter.is_some_and(|counter| counter.register == register)
    }

    #[inline(always)]
    fn get(&mut self, source: u8) -> Option<u8> {
        if source == AT_HL {
            self.used |= 1 << H | 1 << L;
            return self.read(u16::from_be_bytes([H, L].map(|it| self.known.register(it))));
        }
        self.used |= 1 << source;
        (source != A || !self.a_is_count).then_some(self.known.register(source))
    }

    #[inline(always)]
    fn set(&mut self, register: u8, value: u8) {
        self.used |= 1 << register;
        self.a_is_count &= register != A;
        self.known.registers ^= u64::from(self.known.register(register) ^ value) << (8 * register);
    }

    /// Takes the flags `set` from `f`. Those in `lost` now depend on the count.
    #[inline(always)]
    pub fn set_flags(&mut self, f: u8, set: u8, lost: u8) {
        self.known.flags = self.known.flags & !lost | set;
        self.known.f = self.known.f & !(set | lost) | f & set;
    }

    #[inline(always)]
    fn flag(&self, flag: u8) -> Option<bool> {
        (self.known.flags & flag != 0).then_some(self.known.f & flag != 0)
    }

    #[inline(always)]
    fn holds(&self, condition: u8) -> Option<bool> {
        Some(self.flag(TESTED[usize::from(condition >> 1 & 3)])? == (condition & 1 == 1))
    }

    #[inline(always)]
    fn jump_relative(&mut self, taken: bool) -> Option<()> {
        let displacement = self.byte()? as i8;
        if taken {
            self.clock.advance(5);
            self.pc = self.pc.wrapping_add_signed(displacement.into());
        }
        Some(())
    }

    #[inline(always)]
    fn peek(&self, offset: u16) -> Option<u8> {
        self.bus.peek_code(self.pc.wrapping_add(offset))
    }

    #[inline(always)]
    fn fetch(&mut self) -> Option<u8> {
        let opcode = self.peek(0)?;
        self.bus.fetch(&mut self.clock, self.pc);
        (self.pc, self.fetches) = (self.pc.wrapping_add(1), self.fetches + 1);
        Some(opcode)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> Option<u8> {
        self.bus.peek_code(address)?;
        Some(self.bus.read(&mut self.clock, address))
    }

    #[inline(always)]
    fn byte(&mut self) -> Option<u8> {
        self.pc = self.pc.wrapping_add(1);
        self.read(self.pc.wrapping_sub(1))
    }

    #[inline(always)]
    fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }
}
