//! What the machine does at each trap, with the CPU just past the instruction that raised it.

use crate::basic;
use crate::keyboard::KeyRead;
use crate::memory::RAM_START;
use crate::rom::{basic48, editor128};
use crate::spectrum::Spectrum;
use crate::tape::load_trap;
use crate::traps::Trap;
use std::ops::RangeInclusive;
use typein_machine::{Event, TapeSpeed, Tracer};

impl Spectrum {
    pub fn handle_trap(&mut self, trap: Trap, tracer: Option<&mut Tracer>) {
        match trap {
            Trap::UlaRead { port } => self.on_ula_read(port, tracer),
            Trap::Save if self.rom().saver => self.on_save(tracer),
            Trap::Save => {}
            Trap::ColdStart => self.on_cold_start(),
            Trap::VariableWritten => self.on_variable_written(tracer),
        }
    }

    fn on_ula_read(&mut self, port: u16, tracer: Option<&mut Tracer>) {
        if self.rom().saver && self.cpu.pc == basic48::SAVE_BREAK_READ {
            self.events.extend(self.save_trap.finished_block(&self.cpu).map(Event::Saved));
        } else if !(self.on_basic_read(port)
            || self.on_loader_waiting(tracer)
            || self.tape_control.note_read(&self.cpu, &mut self.board, self.now))
        {
            self.key_polling.note_read(KeyRead::at_port(port, &self.board));
        }
    }

    /// False if the read is not one of BASIC's own.
    fn on_basic_read(&mut self, port: u16) -> bool {
        let (rom, pc, time) = (self.rom(), self.cpu.pc, self.clock());
        let interpreter = rom.interpreter().or(rom.editor.then_some(&basic48::INTERPRETER));
        let Some(interpreter) = interpreter.filter(|_| pc < RAM_START) else { return false };
        if pc == interpreter.statement_break_read {
            if let Some(profiler) = &mut self.profiler {
                profiler.end_statement(time);
            }
            return true;
        }
        match (pc, self.board.memory.word(self.cpu.sp)) {
            _ if pc == interpreter.second_break_read() => {}
            _ if !rom.editor => return false,
            (basic48::KEY_LINE_READ, basic48::IN_KEYBOARD) => self.key_polling.note_scan(),
            (basic48::KEY_LINE_READ, basic48::IN_INKEY | basic48::IN_INKEY_128) => {
                self.key_polling.note_inkey(port, &self.board);
            }
            // Compiled BASIC calls the routine itself, with `CH_ADD` where the interpreter has it.
            (basic48::KEY_LINE_READ, RAM_START..) if basic::is_past_inkey(&self.board.memory) => {
                self.key_polling.note_inkey(port, &self.board);
            }
            _ => return pc == basic48::BLOCK_BREAK_READ,
        }
        true
    }

    /// Returns whether the ROM was waiting for a block, and has been given it.
    fn on_loader_waiting(&mut self, mut tracer: Option<&mut Tracer>) -> bool {
        if !(self.rom().loader && load_trap::is_waiting(&self.cpu, &self.board.memory))
            || self.tape_control.is_stopped_by_user()
        {
            return false;
        }
        self.board.audio.roll_tape(self.now);
        self.tape_control.skip_unloadable(&mut self.board);
        if !self.may_skip() {
            return false;
        }
        let Some(bytes) = load_trap::block_to_load(&self.cpu, &self.board) else { return false };
        self.tape_control.play_for_loader(&mut self.board, self.now);
        self.note_skipped(&basic48::SKIPPED_BY_LOAD, tracer.as_deref_mut());
        load_trap::load(&mut self.cpu, &mut self.board, &bytes, self.now, tracer);
        true
    }

    fn on_save(&mut self, mut tracer: Option<&mut Tracer>) {
        let instant = self.may_skip();
        self.save_trap.on_pilot_pulse(&mut self.cpu, &self.board, instant, tracer.as_deref_mut());
        if self.cpu.pc == basic48::BYTE_SENT {
            self.note_skipped(&[basic48::SKIPPED_BY_SAVE], tracer);
        }
    }

    /// A recording counts every instruction.
    fn may_skip(&self) -> bool {
        self.tape_speed == TapeSpeed::Instant && self.board.replay.is_none()
    }

    fn note_skipped(&self, code: &[RangeInclusive<u16>], tracer: Option<&mut Tracer>) {
        if let Some(tracer) = tracer {
            code.iter().for_each(|code| tracer.note_skipped(code, self.board.memory.bank_in(0)));
        }
    }

    fn on_cold_start(&mut self) {
        let [b, b_alt] = [self.cpu.bc, self.cpu.bc_alt].map(|pair| pair >> 8);
        let is_cold_start = match self.cpu.pc {
            basic48::STARTED => self.rom().basic && b == 0,
            editor128::STARTED => self.rom().editor128.is_some() && b_alt == 8,
            _ => false,
        };
        if !is_cold_start || std::mem::take(&mut self.just_switched_on) {
            return;
        }
        let usage = &mut self.board.usage;
        usage.resets = usage.resets.saturating_add(1);
    }

    fn on_variable_written(&mut self, tracer: Option<&mut Tracer>) {
        let Some(interpreter) = self.rom().interpreter() else { return };
        let time = self.clock();
        if let Some(profiler) = &mut self.profiler {
            profiler.variable_written(self.cpu.pc, interpreter, &self.board.memory, time);
        }
        if let Some(tracer) = tracer {
            self.trace_basic(interpreter, tracer);
        }
    }
}
