//! What the machine knows of Sinclair's ROMs: one table of addresses for each.

pub mod basic48;
pub mod editor128;
pub mod variable;

pub use variable::flag;

use crate::memory::Memory;
use editor128::Editor128;
use std::ops::Range;
use typein_machine::{Bank, fingerprint};

/// The places in a BASIC's main loop that the machine follows it by.
#[derive(Debug)]
pub struct Interpreter {
    /// Just past the increment of `SUBPPC`.
    pub statement_counted: u16,
    /// Just past the write of an error's number to `ERR_NR`.
    pub error_raised: u16,
    /// Just past the write to `VARS` as a program is loaded.
    pub program_replaced: u16,
    /// Where a program goes when it stops.
    pub report: u16,
    /// It waits here for an interrupt before it prints the report, so a frame always ends here.
    pub past_report_halt: u16,
    /// Just past the first `IN` of the check for BREAK after each statement.
    pub statement_break_read: u16,
}

impl Interpreter {
    /// Just past the `IN` for CAPS SHIFT, which follows if SPACE is down.
    pub fn second_break_read(&self) -> u16 {
        self.statement_break_read + 6
    }
}

/// Which parts of the ROMs are the originals, so that the short cuts which rely on them are safe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    pub loader: bool,
    pub saver: bool,
    /// The 48K editor's wait for a key, which OpenSE BASIC keeps too.
    pub editor: bool,
    /// The keyboard routines, the editor and the statement loop.
    pub basic: bool,
    pub editor128: Option<&'static Editor128>,
}

impl Known {
    pub fn recognise(memory: &Memory) -> Self {
        let rom = memory.basic_rom();
        let has = |(parts, fingerprints): (&[Range<u16>], &[u32])| {
            let bytes = parts.iter().flat_map(|part| &rom[part.start.into()..part.end.into()]);
            fingerprints.contains(&fingerprint(bytes))
        };
        let first_rom = memory.bank(Bank::Rom(1)).and(memory.bank(Bank::Rom(0))).map(fingerprint);
        Self {
            loader: has(basic48::LOADER),
            saver: has(basic48::SAVER),
            editor: has(basic48::EDITOR),
            basic: has(basic48::BASIC),
            editor128: editor128::ROMS.iter().find(|rom| Some(rom.fingerprint) == first_rom),
        }
    }

    /// Only what is paged in. An address means nothing in the other ROM, so traps ask this.
    pub fn paged_in(self, memory: &Memory) -> Self {
        match memory.shows_basic_rom() {
            true => Self { editor128: None, ..self },
            false => Self { editor128: self.editor128, ..Self::default() },
        }
    }

    pub fn interpreter(self) -> Option<&'static Interpreter> {
        let of_128 = self.editor128.map(|rom| &rom.interpreter);
        of_128.or(self.basic.then_some(&basic48::INTERPRETER))
    }
}
