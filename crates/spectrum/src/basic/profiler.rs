use crate::memory::Memory;
use crate::rom::{Interpreter, variable};
use typein_machine::Profile;

/// Follows the interpreter from line to line.
#[derive(Clone, Debug, Default)]
pub struct Profiler {
    pub profile: Profile,
    last_statement_end: u64,
}

impl Profiler {
    pub fn variable_written(&mut self, pc: u16, rom: &Interpreter, memory: &Memory, now: u64) {
        if pc == rom.statement_counted {
            self.begin_statement(memory, now);
        } else if pc == rom.error_raised {
            self.end_statement(now);
        } else if pc == rom.program_replaced {
            self.profile = Profile::default();
        }
    }

    fn begin_statement(&mut self, memory: &Memory, now: u64) {
        let line = memory.word(variable::PPC);
        self.last_statement_end = now;
        if !super::is_running_program(memory) {
            self.profile.stop(now);
        } else if memory.byte(variable::SUBPPC) == 1 {
            self.profile.begin_line(line, now);
        } else {
            self.profile.resume_line(line, now);
        }
    }

    pub fn end_statement(&mut self, now: u64) {
        self.last_statement_end = now;
    }

    /// A program that has `stopped` is not charged for the rest of the frame.
    pub fn end_frame(&mut self, stopped: bool, now: u64) {
        match stopped {
            true => self.profile.stop(self.last_statement_end),
            false => self.profile.charge(now),
        }
    }
}
