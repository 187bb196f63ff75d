//! The opcodes after `ED`.

use super::Core;
use super::block::Times::*;
use super::dispatch::{Handler, op, op_or_skip};
use super::operands::{B, C, D, E, H, L, Operand::A, Pair::*};
use crate::{Bus, InterruptMode};

impl<T: Bus> Core<'_, T> {
    pub(super) const fn extended(opcode: u8) -> Handler<T> {
        match opcode {
            0x40 => op!(in_c(Some(B))),
            0x41 => op!(out_c(Some(B))),
            0x42 => op!(sbc_hl(BC)),
            0x43 => op!(store_pair(BC)),
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => op!(neg()),
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => op!(retn()),
            0x46 | 0x4E | 0x66 | 0x6E => op!(im(InterruptMode::Zero)),
            0x47 => op!(ld_i_a()),
            0x48 => op!(in_c(Some(C))),
            0x49 => op!(out_c(Some(C))),
            0x4A => op!(adc_hl(BC)),
            0x4B => op!(load_pair(BC)),
            0x4F => op!(ld_r_a()),
            0x50 => op!(in_c(Some(D))),
            0x51 => op!(out_c(Some(D))),
            0x52 => op!(sbc_hl(DE)),
            0x53 => op!(store_pair(DE)),
            0x56 | 0x76 => op!(im(InterruptMode::One)),
            0x57 => op!(ld_a_i()),
            0x58 => op!(in_c(Some(E))),
            0x59 => op!(out_c(Some(E))),
            0x5A => op!(adc_hl(DE)),
            0x5B => op!(load_pair(DE)),
            0x5E | 0x7E => op!(im(InterruptMode::Two)),
            0x5F => op!(ld_a_r()),
            0x60 => op!(in_c(Some(H))),
            0x61 => op!(out_c(Some(H))),
            0x62 => op!(sbc_hl(HL)),
            0x63 => op!(store_pair(HL)),
            0x67 => op!(rrd()),
            0x68 => op!(in_c(Some(L))),
            0x69 => op!(out_c(Some(L))),
            0x6A => op!(adc_hl(HL)),
            0x6B => op!(load_pair(HL)),
            0x6F => op!(rld()),
            0x70 => op!(in_c(None)),
            0x71 => op!(out_c(None)),
            0x72 => op!(sbc_hl(SP)),
            0x73 => op!(store_pair(SP)),
            0x78 => op_or_skip!(in_a_c(), skip_polling_loop),
            0x79 => op!(out_c(Some(A))),
            0x7A => op!(adc_hl(SP)),
            0x7B => op!(load_pair(SP)),
            0xA0 => op!(block_load(1, Once)),
            0xA1 => op!(block_compare(1, Once)),
            0xA2 => op!(block_in(1, Once)),
            0xA3 => op!(block_out(1, Once)),
            0xA8 => op!(block_load(-1, Once)),
            0xA9 => op!(block_compare(-1, Once)),
            0xAA => op!(block_in(-1, Once)),
            0xAB => op!(block_out(-1, Once)),
            0xB0 => op_or_skip!(start_block_load(1), continue_block_load),
            0xB1 => op!(block_compare(1, Repeat)),
            0xB2 => op!(block_in(1, Repeat)),
            0xB3 => op!(block_out(1, Repeat)),
            0xB8 => op_or_skip!(start_block_load(-1), continue_block_load),
            0xB9 => op!(block_compare(-1, Repeat)),
            0xBA => op!(block_in(-1, Repeat)),
            0xBB => op!(block_out(-1, Repeat)),
            _ => op!(nop()),
        }
    }
}
