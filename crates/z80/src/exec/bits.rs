//! The opcodes after `CB`: shifts and single bits. They are regular, so they are decoded by their fields.

use super::Core;
use super::dispatch::{Handler, op};
use super::operands::{B, C, D, E, H, L, Operand, Operand::A, Pair};
use crate::Bus;
use crate::alu::{self, Shift::*};

const SHIFTS: [alu::Shift; 8] = [Rlc, Rrc, Rl, Rr, Sla, Sra, Sll, Srl];

#[inline(always)]
fn is_bit_test(opcode: u8) -> bool {
    matches!(opcode, 0x40..=0x7F)
}

/// The number of the bit or of the shift.
#[inline(always)]
fn selector(opcode: u8) -> u8 {
    opcode >> 3 & 7
}

impl<T: Bus> Core<'_, T> {
    pub(super) const fn bits(opcode: u8) -> Handler<T> {
        macro_rules! rows {
            ($($row:literal)*) => { [$(Self::row_of_bits::<$row>()),*] };
        }
        let rows = rows!(
            0x00 0x08 0x10 0x18 0x20 0x28 0x30 0x38 0x40 0x48 0x50 0x58 0x60 0x68 0x70 0x78
            0x80 0x88 0x90 0x98 0xA0 0xA8 0xB0 0xB8 0xC0 0xC8 0xD0 0xD8 0xE0 0xE8 0xF0 0xF8
        );
        rows[opcode as usize / 8][opcode as usize % 8]
    }

    /// One operation, on each operand.
    const fn row_of_bits<const OPCODE: u8>() -> [Handler<T>; 8] {
        [
            op!(bits_in_register(OPCODE, B)),
            op!(bits_in_register(OPCODE, C)),
            op!(bits_in_register(OPCODE, D)),
            op!(bits_in_register(OPCODE, E)),
            op!(bits_in_register(OPCODE, H)),
            op!(bits_in_register(OPCODE, L)),
            op!(bits_at_hl(OPCODE)),
            op!(bits_in_register(OPCODE, A)),
        ]
    }

    #[inline(always)]
    fn bits_in_register(&mut self, opcode: u8, register: Operand) {
        let value = self.register(register);
        if is_bit_test(opcode) {
            self.test_bit(opcode, value, value);
        } else {
            let result = self.change_bits(opcode, value);
            self.set_register(register, result);
        }
    }

    #[inline(always)]
    fn bits_at_hl(&mut self, opcode: u8) {
        self.bits_in_memory(opcode, self.pair(Pair::HL));
    }

    /// After `DD CB` or `FD CB`, the operand is always in memory; a register that the opcode names gets a copy.
    #[inline(always)]
    pub(super) fn indexed_bits(&mut self, index: Pair) {
        let address = self.displace(index);
        let opcode = self.next_byte();
        self.idle_after_operand(2);
        if let Some(result) = self.bits_in_memory(opcode, address) {
            self.set_register(Operand::decode(opcode), result);
        }
    }

    /// Returns the byte written, if any.
    #[inline(always)]
    fn bits_in_memory(&mut self, opcode: u8, address: u16) -> Option<u8> {
        let value = self.read_and_hold(address);
        if is_bit_test(opcode) {
            self.test_bit(opcode, value, (self.state.cpu.memptr >> 8) as u8);
            return None;
        }
        let result = self.change_bits(opcode, value);
        self.write(address, result);
        Some(result)
    }

    #[inline(always)]
    fn test_bit(&mut self, opcode: u8, value: u8, leak: u8) {
        self.set_flags(alu::bit(value & 1 << selector(opcode), leak, self.f()));
    }

    #[inline(always)]
    fn change_bits(&mut self, opcode: u8, value: u8) -> u8 {
        match opcode {
            0xC0.. => value | 1 << selector(opcode),
            0x80.. => value & !(1 << selector(opcode)),
            _ => self.flagged(alu::shift(SHIFTS[usize::from(selector(opcode))], value, self.f())),
        }
    }
}
