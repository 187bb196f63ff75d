//! Follows Locomotive BASIC, for its errors, the profile of its lines, and the debugger.

use super::BasicTable;
use super::table::Messages;
use crate::cpc::Cpc;
use typein_machine::{Breakpoint, Event, Profile, Statement};

/// BASIC 1.1's error for a file that could not be read. The byte after the error's number says why,
/// and is 0 for ESC.
const BROKEN: u8 = 32;
/// The ROM's own words nest three deep.
const MAX_WORD_DEPTH: u8 = 4;

impl Cpc {
    pub fn watch_errors(&mut self) {
        if let Some(basic) = self.firmware.basic {
            self.board.watch(basic.is_handling_error);
        }
    }

    /// A word's high byte is written last.
    pub fn watch_lines(&mut self) {
        self.profile = Some(Profile::default());
        if let Some(basic) = self.firmware.basic {
            for address in [basic.statement + 1, basic.line + 1, basic.file_type] {
                self.board.watch(address);
            }
        }
    }

    pub fn on_basic_write(&mut self, address: u16) {
        let pc = self.cpu.pc;
        let Some(basic) = self.firmware.basic.filter(|_| pc >= 0xC000 && self.is_in_rom_at(pc))
        else {
            return;
        };
        if pc == basic.reports_error {
            self.report_error(basic);
        }
        let (memory, Some(profile)) = (&self.memory, &mut self.profile) else { return };
        let line = memory.word(basic.line);
        if address == basic.line + 1 && line == 0 {
            profile.stop(self.now);
        } else if address == basic.statement + 1 && line != 0 && pc == basic.starts_statement {
            match memory.word(basic.statement) == line.wrapping_add(1) {
                true => profile.begin_line(memory.word(line), self.now),
                false => profile.resume_line(memory.word(line), self.now),
            }
        } else if address == basic.file_type && is_program(memory.byte(address)) {
            *profile = Profile::default();
        }
    }

    /// The kind of breakpoint that BASIC has come to, if any.
    pub fn basic_breakpoint(&self) -> Option<Breakpoint> {
        let basic = self.firmware.basic?;
        if self.is_in_rom_at(basic.starts_statement) && self.memory.word(basic.line) != 0 {
            return Some(Breakpoint::Statement);
        }
        self.is_in_rom_at(basic.raises_error).then_some(Breakpoint::Error)
    }

    /// The address is that of the statement's first byte.
    pub fn running_statement(&self) -> Option<Statement> {
        let (basic, memory) = (self.firmware.basic?, &self.memory);
        let line = Some(memory.word(basic.line)).filter(|&line| line != 0)?;
        let address = memory.word(basic.statement).wrapping_add(1);
        Some(Statement { line: memory.word(line), number: None, address })
    }

    fn report_error(&mut self, basic: &BasicTable) {
        let memory = &self.memory;
        let (line, number) = (memory.word(basic.error_line), memory.byte(basic.error_number));
        let is_escape = matches!(basic.messages, Messages::Packed { .. })
            && number == BROKEN
            && memory.byte(basic.error_number + 1) & 0x7F == 0;
        if line != 0 && !is_escape {
            let report = message(memory.basic_rom(), &basic.messages, number);
            self.events.push(Event::BasicError { report, line: memory.word(line) });
        } else if !is_escape {
            self.board.usage.command_errors += 1;
        }
    }
}

fn message(rom: &[u8], messages: &Messages, number: u8) -> String {
    let (Messages::Plain { start, count } | Messages::Packed { start, count, .. }) = *messages;
    let number = if number < count { number } else { 0 };
    let bytes = match *messages {
        Messages::Plain { .. } => {
            rom[start..].split(|&byte| byte == 0).nth(number.into()).unwrap_or_default().to_vec()
        }
        Messages::Packed { words, .. } => unpack(&rom[start..], number, &rom[words..], 0),
    };
    String::from_utf8_lossy(&bytes).into_owned()
}

fn unpack(table: &[u8], number: u8, words: &[u8], depth: u8) -> Vec<u8> {
    let entry = table.split_inclusive(|byte| byte & 0x80 != 0).nth(number.into());
    let expand = |byte: &u8| match byte & 0x7F {
        word @ ..b' ' if depth < MAX_WORD_DEPTH => unpack(words, word, words, depth + 1),
        character => vec![character],
    };
    entry.unwrap_or_default().iter().take(40).flat_map(expand).take(80).collect()
}

/// Tokenized or ASCII, and not binary.
fn is_program(file_type: u8) -> bool {
    file_type & 0x0E != 2
}
