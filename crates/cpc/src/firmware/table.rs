//! The addresses that differ from one ROM to the next.
//!
//! One that is named for a place in the code is the address just past the instruction that is
//! trapped there. One whose name starts with `in_` is a return address.

use std::ops::{Range, RangeInclusive};

pub struct RomTable {
    /// The cold start has made the printer's port idle.
    pub in_cold_start: u16,
    /// The clock behind `TIME`, in 300ths of a second.
    pub clock: u16,
    /// The first code that `SYMBOL AFTER` has put in RAM, a flag that is 0xFF if it has put any
    /// there, and their address.
    pub symbols: u16,
    pub keys: KeyTable,
    pub cassette: CassetteTable,
    pub basic: BasicTable,
}

/// The code that a table relies on. Key tables and messages are left out, as they differ between
/// countries.
pub struct Code {
    /// Counted from the start of the ROM.
    pub parts: &'static [Range<usize>],
    pub fingerprint: u32,
}

impl Code {
    pub fn is_in(&self, rom: &[u8]) -> bool {
        let bytes = self.parts.iter().flat_map(|part| &rom[part.clone()]);
        typein_machine::fingerprint(bytes) == self.fingerprint
    }
}

/// The kernel, the key manager and the line editor.
pub struct KeyTable {
    pub code: Code,
    /// One more than the number of presses in the buffer.
    pub buffer_count: u16,
    /// Interrupts until the keys are next scanned. It is 6 at most, but for its first time round.
    /// `None` for a ROM that scans soon enough after its first prompt to miss no key.
    pub scan_countdown: Option<u16>,
    /// A character put back here is the next that `KM READ CHAR` gives.
    pub returned_character: u16,
    /// `KM READ KEY` has counted a press out of the buffer. The zero flag says that there was none.
    pub took_key: u16,
    /// The code that runs from there until `KM WAIT KEY` returns.
    pub key_taken: [RangeInclusive<u16>; 2],
    pub in_wait_key: u16,
    pub in_read_char: u16,
    pub in_wait_char: u16,
    /// The buffer is being emptied.
    pub in_flush: u16,
    /// "Press PLAY then any key" is waiting for the key.
    pub in_tape_prompt: u16,
    /// The interrupt has read a row of the matrix.
    pub scanned_row: u16,
    /// In RAM, a jumpblock entry has switched the ROM in, and is about to go to DE with A in A'.
    pub jumping_low: u16,
    /// `KM TEST KEY`
    pub test_key: u16,
    /// `KM GET JOYSTICK`
    pub get_joystick: u16,
    /// The editor waits in `KM WAIT CHAR`, with its cursor on,
    pub in_editor_wait: u16,
    /// for its main loop, which has pushed the cursor's address, then its position and the line's
    /// length.
    pub in_editor_loop: u16,
}

/// The cassette manager.
pub struct CassetteTable {
    pub code: Code,
    /// The motor's relay has been set, with BC and then one of these callers on the stack.
    pub set_motor: u16,
    pub reads_block: u16,
    pub writes_block: u16,
    /// In later ROMs, this lies over either of those two.
    pub in_start_block: Option<u16>,
    pub ends_block: u16,
    /// Under this one is the return to `CAS READ`, `CAS WRITE` or `CAS CHECK`.
    pub starts_record: u16,
    /// Under this one is the record's result, as AF.
    pub ends_record: u16,
    /// All is set for a record at IX, with D whole segments and E more bytes, for one of these.
    pub ready_for_record: u16,
    pub in_read: u16,
    pub in_write: u16,
    pub in_check: u16,
    /// All three end here, with the motor's old state on the stack as AF.
    pub after_record: u16,
    /// The code that a trapped record does not run.
    pub record_code: [RangeInclusive<u16>; 4],
    /// The loop that waits 10 ms,
    pub short_delay: Range<u16>,
    /// called from one that has pushed its count and HL.
    pub in_long_delay: u16,
    /// The state of the file that is being read, and its value during `CAT`.
    pub input_state: u16,
    pub cataloguing: u8,
    pub sync: u16,
    /// Half a zero bit, in units of 4 µs.
    pub write_speed: u16,
    pub crc: u16,
}

/// BASIC's prompt, statement loop, error handler and loader.
pub struct BasicTable {
    pub code: Code,
    /// The word at the bottom of the stack while a command is typed: plain, in `AUTO` or in `EDIT`.
    pub in_command_loop: [u16; 3],
    /// A word that points just before the running statement.
    pub statement: u16,
    /// A word that points to the running line's number, or is 0 for a command.
    pub line: u16,
    /// The type of the file that `LOAD`, `RUN`, `CHAIN` or `MERGE` has opened.
    pub file_type: u16,
    /// What `line` was at the last error.
    pub error_line: u16,
    pub error_number: u16,
    /// Not zero while an `ON ERROR` routine runs.
    pub is_handling_error: u16,
    pub starts_statement: u16,
    /// An error's number and line have been stored, and no stack has been touched.
    pub raises_error: u16,
    /// No `ON ERROR` has taken the error, so it is about to be printed.
    pub reports_error: u16,
    pub messages: Messages,
}

/// Where the error messages are, from the start of the ROM. The first stands for any number from
/// `count` on.
pub enum Messages {
    /// Each ends in a zero.
    Plain { start: usize, count: u8 },
    /// Each ends with its top bit set, and a control code stands for one of the `words`, which are
    /// kept in the same way.
    Packed { start: usize, count: u8, words: usize },
}
