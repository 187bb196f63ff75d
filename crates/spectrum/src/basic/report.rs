use super::rom_text;
use crate::charset;
use crate::memory::Memory;
use crate::rom::variable::{self, DIRECT_COMMAND};
use crate::rom::{Interpreter, basic48, editor128};
use typein_machine::{Bank, Event};
use typein_z80::Z80;

/// 48 BASIC's reports, a number that is never used, and those that 128 BASIC adds.
const CODES: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQR?abcdefghijklmnop";
const COUNT_IN_48_BASIC: usize = 28;
/// OK, STOP, the two kinds of BREAK, and STOP in INPUT.
const NO_ERRORS: &[u8] = b"09DLH";
const TAPE_ERROR: u8 = b'R';

/// How BASIC stopped.
pub struct Report {
    number: usize,
    line: u16,
    statement: u8,
}

impl Report {
    /// The report that is about to be printed, at the end of a frame.
    pub fn due(cpu: &Z80, memory: &Memory, rom: &Interpreter) -> Option<Self> {
        (cpu.halted && cpu.iff1 && cpu.pc == rom.past_report_halt).then(|| Self {
            number: memory.byte(variable::ERR_NR).wrapping_add(1).into(),
            line: memory.word(variable::PPC),
            statement: memory.byte(variable::SUBPPC),
        })
    }

    pub fn is_command_error(&self) -> bool {
        let is_error = CODES.get(self.number).is_some_and(|code| !NO_ERRORS.contains(code));
        is_error && self.line == DIRECT_COMMAND
    }

    pub fn event(&self, memory: &Memory) -> Option<Event> {
        let code = *CODES.get(self.number).filter(|code| !NO_ERRORS.contains(code))?;
        if self.line == DIRECT_COMMAND {
            let notice = || Event::Notice("The Spectrum reports a tape loading error.".into());
            return (code == TAPE_ERROR).then(notice);
        }
        let Self { line, statement, .. } = *self;
        let report = format!("{} {}, {line}:{statement}", char::from(code), self.message(memory)?);
        Some(Event::BasicError { report, line })
    }

    /// `None` for a number that the ROM which is paged in has no message for.
    fn message(&self, memory: &Memory) -> Option<String> {
        let text = if self.number < COUNT_IN_48_BASIC {
            // The table starts with a marker.
            rom_text(&memory.basic_rom()[basic48::REPORT_MESSAGES..], self.number + 1)
        } else {
            let rom = memory.bank(Bank::Rom(0)).filter(|_| !memory.shows_basic_rom())?;
            let at =
                editor128::REPORT_MESSAGES + 2 * self.number.checked_sub(COUNT_IN_48_BASIC + 1)?;
            rom_text(rom.get(u16::from_le_bytes([rom[at], rom[at + 1]]).into()..)?, 0)
        };
        Some(text.map(charset::character).collect())
    }
}
