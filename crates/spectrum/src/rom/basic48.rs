//! Sinclair's 48K ROM. The second ROM of the 128K and the +2 is the same at all these addresses.
//!
//! The capitals in the comments are the labels of the published disassembly.

use super::Interpreter;
use std::ops::{Range, RangeInclusive};

pub const KEYWORDS: usize = 0x0096;
pub const REPORT_MESSAGES: usize = 0x1391;
/// What `CHARS` holds for the ROM's own font.
pub const CHARS: u16 = 0x3C00;
/// Just past the `OUT` of START-NEW, where B is 0 unless it is a `NEW`.
pub const STARTED: u16 = 0x11D0;

pub static INTERPRETER: Interpreter = Interpreter {
    statement_counted: 0x1B2F,
    error_raised: 0x0058,
    program_replaced: 0x089B,
    report: 0x1303,
    past_report_halt: 0x1304,
    statement_break_read: 0x1F58,
};

/// Just past the `IN` of KEY-SCAN, and its return addresses into KEYBOARD and into `INKEY$`, which
/// the 128K moves.
pub const KEY_LINE_READ: u16 = 0x0298;
pub const IN_KEYBOARD: u16 = 0x02C2;
pub const IN_INKEY: u16 = 0x2649;
pub const IN_INKEY_128: u16 = 0x3B6F;
/// Just past the `IN` that checks for BREAK after each block of tape.
pub const BLOCK_BREAK_READ: u16 = 0x054E;

/// WAIT-KEY's own loop, what it calls on the way to KEY-INPUT, and KEY-INPUT.
pub const WAIT_KEY: RangeInclusive<u16> = 0x15DE..=0x15E3;
pub const INPUT_AD: [RangeInclusive<u16>; 2] = [0x15E6..=0x1600, 0x162C..=0x162C];
pub const KEY_INPUT: RangeInclusive<u16> = 0x10A6..=0x10B4;
/// Return addresses: into WAIT-KEY, and from there into the editor.
pub const IN_WAIT_KEY: u16 = 0x15E1;
pub const IN_EDITOR: u16 = 0x0F3B;
pub const PAST_PAUSE_HALT: u16 = 0x1F3E;

pub const LD_BYTES: Range<u16> = 0x0556..0x0605;
/// Just past the `IN` of LD-SAMPLE.
pub const SAMPLED: u16 = 0x05F3;
/// Its return address while LD-START waits for the first edge.
pub const IN_LD_START: u16 = 0x056F;
/// Where LD-SYNC has found the sync pulses.
pub const SYNCHRONISED: u16 = 0x059F;
pub const LD_8_BITS: u16 = 0x05CA;
pub const BYTE_IN_L: u16 = 0x05D8;
pub const BYTE_LOOP: Range<u16> = SYNCHRONISED..0x05E3;
/// What timing a bit leaves below the stack pointer.
pub const EDGE_RETURNS: [(u16, u16); 2] = [(2, 0x05CD), (4, 0x05E6)];
/// The code that an instant load runs less often than true pulses do: all that waits and loops.
pub const SKIPPED_BY_LOAD: [RangeInclusive<u16>; 2] = [0x056B..=0x05DE, 0x05E3..=0x0604];

pub const SA_BYTES: Range<u16> = 0x04C2..0x053F;
/// Just past the `OUT` of SA-LEADER.
pub const PILOT_PULSE_SENT: u16 = 0x04DC;
/// Just before the check for BREAK that follows each byte, and just past its `IN`.
pub const BYTE_SENT: u16 = 0x052F;
pub const SAVE_BREAK_READ: u16 = 0x0533;
pub const SKIPPED_BY_SAVE: RangeInclusive<u16> = 0x04D8..=0x0538;

/// The parts by which the ROM is known, and their fingerprints.
pub const LOADER: (&[Range<u16>], &[u32]) = (&[LD_BYTES], &[0x3128_CFE0]);
pub const SAVER: (&[Range<u16>], &[u32]) = (&[SA_BYTES], &[0x65C9_9520]);
pub const EDITOR: (&[Range<u16>], &[u32]) = (&[0x0F2C..0x0F3C, 0x15D4..0x1601], &[0x27C6_3459]);
pub const BASIC: (&[Range<u16>], &[u32]) = (
    &[
        0x028E..0x031E,
        0x0F2C..0x0F50,
        0x10A8..0x10C5,
        0x12A9..0x1304,
        0x15D4..0x1601,
        0x1B28..0x1B32,
        0x1B76..0x1B7D,
        0x1F3A..0x1F60,
        0x2646..0x2649,
    ],
    &[0xB033_0D99, 0x0B12_EC2A],
);
