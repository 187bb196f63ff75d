//! The first ROM of the 128K and of the +2: the menu, the screen editor and 128 BASIC's statements.

use super::Interpreter;
use std::ops::Range;

/// Just past the `OUT` that picks each bank for the memory test, where B' counts down from 8.
pub const STARTED: u16 = 0x00D1;
/// The addresses of the messages from `a MERGE error` on.
pub const REPORT_MESSAGES: usize = 0x046C;

/// The code that switches ROMs, then the variables and the editor's own stack.
pub const WORKSPACE: Range<u16> = 0x5B00..0x5C00;
/// Routines in the editor's bank that page in 48 BASIC, to read its keywords.
pub const KEYWORD_ROUTINES: Range<u16> = 0xFCAE..0xFD6A;
/// The error handler in the workspace, and the variable that says where it goes on to.
pub const ONERR: u16 = 0x5B1D;
pub const SYNRET: u16 = 0x5B8B;
/// The bank that the editor works in, and its flag that a menu is showing.
pub const EDITOR_BANK: u8 = 7;
pub const EDITOR_FLAGS: u16 = 0xEC0D;
pub const MENU_SHOWN: u8 = 0x02;

#[derive(Debug)]
pub struct Editor128 {
    /// Of the whole ROM.
    pub fingerprint: u32,
    pub interpreter: Interpreter,
    /// The loops that wait for a key: under a report, and in the editor or a menu.
    pub key_loops: [Range<u16>; 2],
}

pub static ROMS: [Editor128; 2] = [
    // The 128K
    Editor128 {
        fingerprint: 0x0C71_41E6,
        interpreter: Interpreter {
            statement_counted: 0x17C7,
            error_raised: 0x05CC,
            program_replaced: 0x1358,
            report: 0x0321,
            past_report_halt: 0x032D,
            statement_break_read: 0x05DA,
        },
        key_loops: [0x25E3..0x25E7, 0x3683..0x3687],
    },
    // The +2
    Editor128 {
        fingerprint: 0xA2CD_99B2,
        interpreter: Interpreter {
            statement_counted: 0x17E6,
            error_raised: 0x05EB,
            program_replaced: 0x1377,
            report: 0x0321,
            past_report_halt: 0x032D,
            statement_break_read: 0x05F9,
        },
        key_loops: [0x2602..0x2606, 0x36A9..0x36AD],
    },
];
