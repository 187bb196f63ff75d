//! The Spectrum as a debugger sees it.

use crate::basic;
use crate::memory::{offset_of, slot_of};
use crate::rom::{Interpreter, editor128, variable};
use crate::spectrum::Spectrum;
use typein_machine::{Bank, Beam, Breakpoint, Debuggee, Statement, Stop, Tracer};
use typein_z80::Z80;

impl Debuggee for Spectrum {
    fn run_to_breakpoint(&mut self, breakpoints: &[Breakpoint], time: u64) -> Stop {
        self.board.watch_variables();
        self.run(time, Some(&mut Tracer::new(breakpoints)))
    }

    fn cpu(&self) -> &Z80 {
        &self.cpu
    }

    fn cpu_mut(&mut self) -> &mut Z80 {
        &mut self.cpu
    }

    fn peek(&self, address: u16) -> u8 {
        self.board.memory.byte(address)
    }

    fn bank_at(&self, address: u16) -> Bank {
        self.board.memory.bank_in(slot_of(address))
    }

    fn peek_bank(&self, bank: Bank, address: u16) -> Option<u8> {
        Some(self.board.memory.bank(bank)?[offset_of(address)])
    }

    fn beam(&self) -> Beam {
        let (t_state, line) = (self.board.speed.ula_time(self.now), self.board.timing.line);
        Beam { t_state, line: t_state / line, column: t_state % line }
    }

    fn statement(&self) -> Option<Statement> {
        let memory = &self.board.memory;
        let line = memory.word(variable::PPC);
        (self.known.basic && line != variable::DIRECT_COMMAND).then(|| Statement {
            line,
            number: Some(memory.byte(variable::SUBPPC)),
            address: memory.word(variable::CH_ADD),
        })
    }
}

impl Spectrum {
    /// Runs one instruction, or up to `t_states` where no breakpoint can be missed.
    pub fn run_debugged(&mut self, t_states: u64, tracer: &mut Tracer) -> Option<Stop> {
        // BASIC's breakpoints are traps, and a halted CPU meets no others until its interrupt.
        let sleeps = self.cpu.halted && self.now >= self.board.interrupt_until;
        if tracer.needs_steps() && !sleeps {
            self.now = tracer.step(&mut self.cpu, &mut self.board, self.now.into()) as u32;
            self.end_run(Some(tracer));
        } else {
            self.run_cpu(t_states, Some(tracer));
        }
        // The instruction at PC waits for the interrupt, and would otherwise be stopped at twice.
        let is_interrupted = self.cpu.iff1
            && !self.cpu.after_ei
            && (self.now < self.board.interrupt_until || self.left_in_frame() == 0);
        if !(self.cpu.halted || self.cpu.prefix.is_some() || is_interrupted) {
            tracer.note_code(self.cpu.pc, self.bank_at(self.cpu.pc));
        }
        tracer.take_stop()
    }

    /// After a write to one of the variables that follow BASIC's progress.
    pub fn trace_basic(&self, interpreter: &Interpreter, tracer: &mut Tracer) {
        let pc = self.cpu.pc;
        if pc == interpreter.statement_counted && basic::is_running_program(&self.board.memory) {
            tracer.note_basic(&Breakpoint::Statement, pc);
        } else if pc == interpreter.error_raised && self.error_stops_basic() {
            tracer.note_basic(&Breakpoint::Error, pc);
        }
    }

    /// The editor raises errors too, as it checks a line. `VAL` does the same, but for good.
    fn error_stops_basic(&self) -> bool {
        let memory = &self.board.memory;
        let handler = match (memory.word(memory.word(variable::ERR_SP)), self.known.editor128) {
            (editor128::ONERR, Some(rom)) => {
                memory.word(editor128::SYNRET) == rom.interpreter.report
            }
            (handler, _) => handler == crate::rom::basic48::INTERPRETER.report,
        };
        handler || basic::is_running(memory)
    }
}
