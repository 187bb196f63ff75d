//! Tells what a program wants of the ULA's port, by following the byte through the code after the `IN`.

use crate::memory::Memory;
use typein_z80::Z80;

const MAX_INSTRUCTIONS: usize = 10;
const EAR_BIT: u8 = 6;
const SIGN_BIT: u8 = 7;
const CARRY: u8 = 8;
/// A's number in an opcode.
const A: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortUse {
    /// It singles out the EAR bit.
    Tape,
    /// It throws the EAR bit away.
    Keys,
    Unknown,
}

impl PortUse {
    /// For a CPU that has just read the port.
    pub fn of(cpu: &Z80, memory: &Memory) -> Self {
        let [first, second, next, last] = memory.array(cpu.pc.wrapping_sub(2));
        // INIR and its kin count in B, but are no loaders. While they repeat, PC stays before them.
        if matches!((first, second, next, last), (0xED, 0x80.., _, _) | (_, _, 0xED, 0xB2 | 0xBA)) {
            return Self::Keys;
        }
        let mut trail = Trail { at: cpu.pc, bit: EAR_BIT, copied: false };
        if first == 0xED {
            let register = second >> 3 & 7;
            match next {
                // A jump or return on parity, which is how the fastest loaders see an edge.
                0xE0 | 0xE2 | 0xE8 | 0xEA => return Self::Tape,
                _ if register == A => {}
                // LD A,r or XOR r
                _ if next == 0x78 | register || next == 0xA8 | register => {
                    trail = Trail { at: cpu.pc.wrapping_add(1), copied: true, ..trail };
                }
                _ => return Self::Unknown,
            }
        }
        (0..MAX_INSTRUCTIONS).find_map(|_| trail.step(cpu, memory)).unwrap_or(Self::Unknown)
    }
}

struct Trail {
    at: u16,
    /// Where in A the EAR bit is by now, or [`CARRY`].
    bit: u8,
    /// Another register has it too.
    copied: bool,
}

impl Trail {
    /// Goes past one instruction, taking no jump, unless that settles the matter.
    fn step(&mut self, cpu: &Z80, memory: &Memory) -> Option<PortUse> {
        let [opcode, operand] = memory.array(self.at);
        let length = match opcode {
            0x0F => self.shift((self.bit + 7) % 8),        // RRCA
            0x07 => self.shift((self.bit + 1) % 8),        // RLCA
            0x1F => self.shift((self.bit + 8) % 9),        // RRA
            0x17 | 0x87 => self.shift((self.bit + 1) % 9), // RLA, ADD A,A
            0xCB if operand == 0x1F => self.shift((self.bit + 8) % 9) + 1, // RR A
            0xE6 => return Some(self.masked(operand)),     // AND n
            0xF6 => return Some(self.masked(!operand)),    // OR n
            0xA0..=0xA5 => {
                let pair = [cpu.bc, cpu.de, cpu.hl][usize::from(opcode >> 1 & 3)];
                return Some(self.masked(pair.to_be_bytes()[usize::from(opcode & 1)]));
            }
            0xCB if self.bit < CARRY && operand == 0x47 | self.bit << 3 => {
                return Some(PortUse::Tape);
            }
            0x30 | 0x38 | 0xD0 | 0xD2 | 0xD8 | 0xDA if self.bit == CARRY => {
                return Some(PortUse::Tape);
            }
            0xF0 | 0xF2 | 0xF8 | 0xFA if self.bit == SIGN_BIT => return Some(PortUse::Tape),
            // LD r,A
            0x47 | 0x4F | 0x57 | 0x5F | 0x67 | 0x6F => {
                self.copied = true;
                1
            }
            _ => match harmless_length(opcode, operand) {
                Some(length) => length,
                None => return Some(PortUse::Unknown),
            },
        };
        self.at = self.at.wrapping_add(length);
        None
    }

    fn shift(&mut self, bit: u8) -> u16 {
        self.bit = bit;
        1
    }

    fn masked(&self, kept: u8) -> PortUse {
        match u16::from(kept) >> self.bit & 1 == 1 {
            // Some loaders keep SPACE's bit as well.
            true if kept.count_ones() <= 2 => PortUse::Tape,
            false if !self.copied => PortUse::Keys,
            _ => PortUse::Unknown,
        }
    }
}

/// The length of an instruction that leaves the bit where it is.
fn harmless_length(opcode: u8, operand: u8) -> Option<u16> {
    Some(match opcode {
        // NOP, CPL, SCF, AND A, OR A, XOR r
        0x00 | 0x2F | 0x37 | 0xA7 | 0xB7 | 0xA8..=0xAE => 1,
        // XOR n, JR cc
        0xEE | 0x20 | 0x28 | 0x30 | 0x38 => 2,
        // BIT
        0xCB if operand & 0xC0 == 0x40 => 2,
        // LD I,A and LD R,A
        0xED if operand & 0xF7 == 0x47 => 2,
        // INC r and DEC r, but not A
        ..0x30 if opcode & 6 == 4 => 1,
        // RET cc
        _ if opcode & 0xC7 == 0xC0 => 1,
        // JP cc
        _ if opcode & 0xC7 == 0xC2 => 3,
        _ => return None,
    })
}
