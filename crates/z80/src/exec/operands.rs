//! Where instructions find their data. The opcode tables name operands as constants, so once these
//! functions are inlined nothing is left of their matches.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Core;
use crate::{Bus, Z80};

/// A 16-bit register.
#[derive(Clone, Copy)]
pub(super) enum Pair {
    BC,
    DE,
    HL,
    SP,
    IX,
    IY,
    AltAF,
    AltBC,
    AltDE,
    AltHL,
    AF,
}

/// Where a register is kept during a run. A host can hand a stored word straight to the next load
/// of that whole word, while a narrower load waits some eight cycles. It is atomic only because
/// the optimiser leaves the width of those accesses alone.
#[derive(Default)]
pub(super) struct Slot(AtomicU32);

impl Slot {
    #[inline(always)]
    fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }

    #[inline(always)]
    fn set(&self, value: u32) {
        self.0.store(value, Relaxed);
    }
}

/// In the order of [`Pair`]. That of AF holds only A.
pub(super) type Slots = [Slot; 11];

#[inline(always)]
fn pairs_of(cpu: &mut Z80) -> [&mut u16; 10] {
    let Z80 { bc, de, hl, sp, ix, iy, af_alt, bc_alt, de_alt, hl_alt, .. } = cpu;
    [bc, de, hl, sp, ix, iy, af_alt, bc_alt, de_alt, hl_alt]
}

#[inline(always)]
pub(super) fn load_slots(cpu: &mut Z80) -> Slots {
    let slots = Slots::default();
    slots[Pair::AF as usize].set(cpu.a.into());
    pairs_of(cpu).into_iter().zip(&slots).for_each(|(&mut pair, slot)| slot.set(pair.into()));
    slots
}

#[inline(always)]
pub(super) fn store_slots(slots: &Slots, cpu: &mut Z80) {
    cpu.a = slots[Pair::AF as usize].get() as u8;
    pairs_of(cpu).into_iter().zip(slots).for_each(|(pair, slot)| *pair = slot.get() as u16);
}

/// An 8-bit operand.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    A,
    High(Pair),
    Low(Pair),
    /// `(HL)`
    AtHL,
    /// `(IX+d)` or `(IY+d)`
    Indexed(Pair),
    /// The byte after the opcode.
    Immediate,
}

pub(super) const B: Operand = Operand::High(Pair::BC);
pub(super) const C: Operand = Operand::Low(Pair::BC);
pub(super) const D: Operand = Operand::High(Pair::DE);
pub(super) const E: Operand = Operand::Low(Pair::DE);
pub(super) const H: Operand = Operand::High(Pair::HL);
pub(super) const L: Operand = Operand::Low(Pair::HL);

impl Operand {
    /// The operand that the low three bits of `code` name.
    #[inline(always)]
    pub(super) fn decode(code: u8) -> Self {
        [B, C, D, E, H, L, Self::AtHL, Self::A][usize::from(code & 7)]
    }
}

impl<T: Bus> Core<'_, T> {
    #[inline(always)]
    pub(super) fn a(&self) -> u8 {
        self.state.slots[Pair::AF as usize].get() as u8
    }

    #[inline(always)]
    pub(super) fn set_a(&mut self, value: u8) {
        self.state.slots[Pair::AF as usize].set(value.into());
    }

    #[inline(always)]
    pub(super) fn pair(&self, pair: Pair) -> u16 {
        match pair {
            Pair::AF => u16::from_be_bytes([self.a(), self.f()]),
            _ => self.state.slots[pair as usize].get() as u16,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, pair: Pair, value: u16) {
        match pair {
            Pair::AF => {
                self.set_a((value >> 8) as u8);
                self.set_f(value as u8);
            }
            _ => self.state.slots[pair as usize].set(value.into()),
        }
    }

    /// Reads the displacement and adds it to an index register.
    #[inline(always)]
    pub(super) fn displace(&mut self, index: Pair) -> u16 {
        let displacement = self.next_byte() as i8;
        self.state.cpu.memptr = self.pair(index).wrapping_add_signed(displacement.into());
        self.state.cpu.memptr
    }

    /// Where an operand is, if it is in memory. For an indexed one, this takes its cycles.
    #[inline(always)]
    fn locate(&mut self, operand: Operand) -> Option<u16> {
        match operand {
            Operand::AtHL => Some(self.pair(Pair::HL)),
            Operand::Indexed(index) => {
                let address = self.displace(index);
                self.idle_after_operand(5);
                Some(address)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn get(&mut self, operand: Operand) -> u8 {
        match (self.locate(operand), operand) {
            (Some(address), _) => self.read(address),
            (_, Operand::Immediate) => self.next_byte(),
            _ => self.register(operand),
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, operand: Operand, value: u8) {
        match self.locate(operand) {
            Some(address) => self.write(address, value),
            None => self.set_register(operand, value),
        }
    }

    #[inline(always)]
    pub(super) fn register(&self, register: Operand) -> u8 {
        match register {
            Operand::High(pair) => (self.pair(pair) >> 8) as u8,
            Operand::Low(pair) => self.pair(pair) as u8,
            _ => self.a(),
        }
    }

    /// Does nothing for an operand that is no register.
    #[inline(always)]
    pub(super) fn set_register(&mut self, register: Operand, value: u8) {
        match register {
            Operand::A => self.set_a(value),
            Operand::High(pair) => {
                self.set_pair(pair, self.pair(pair) & 0x00FF | u16::from(value) << 8)
            }
            // The whole slot, not the pair: if one host register holds both the address and the pair,
            // Rust 1.95 for x86-64 compiles `LD L,(HL)` to a load that clears H.
            Operand::Low(pair) => {
                let slot = &self.state.slots[pair as usize];
                slot.set(slot.get() & !0xFF | u32::from(value));
            }
            _ => {}
        }
    }

    /// Replaces an operand with a function of it.
    #[inline(always)]
    pub(super) fn modify(&mut self, operand: Operand, change: impl FnOnce(&mut Self, u8) -> u8) {
        if let Some(address) = self.locate(operand) {
            let value = self.read_and_hold(address);
            let result = change(self, value);
            self.write(address, result);
        } else {
            let result = change(self, self.register(operand));
            self.set_register(operand, result);
        }
    }

    /// A read that is one T-state longer, in which the ALU works on the byte.
    #[inline(always)]
    pub(super) fn read_and_hold(&mut self, address: u16) -> u8 {
        let value = self.read(address);
        self.idle(address, 1);
        value
    }
}
