//! The CPC as a debugger sees it.

use crate::cpc::Cpc;
use crate::memory::{DISC_ROM, PAGE};
use crate::run::Run;
use std::ops::RangeInclusive;
use typein_machine::{Bank, Beam, Breakpoint, Debuggee, Statement, Stop, Tracer};
use typein_z80::Z80;

impl Cpc {
    /// Tests the breakpoints on what the CPU does next, and gives all that this step has met.
    pub fn check_breakpoints(&self, tracer: &mut Tracer) -> Option<Stop> {
        let cpu = &self.cpu;
        // An instruction that an interrupt puts off is come to again.
        let is_interrupted = cpu.iff1 && !cpu.after_ei && self.board.is_interrupting(self.now);
        if !(cpu.halted || cpu.prefix.is_some() || is_interrupted) {
            tracer.note_code(cpu.pc, self.bank_at(cpu.pc));
            if let Some(kind) = self.basic_breakpoint() {
                tracer.note_basic(&kind, cpu.pc);
            }
        }
        tracer.take_stop()
    }

    /// A short cut has stood in for this code.
    pub fn note_skipped(&self, code: &[RangeInclusive<u16>], run: &mut Run) {
        if let Some(tracer) = &mut run.tracer {
            code.iter().for_each(|code| tracer.note_skipped(code, self.bank_at(*code.start())));
        }
    }
}

/// The firmware numbers the upper ROMs only. Here the lower ROM goes by BASIC's number, 0, and the
/// address tells them apart.
impl Debuggee for Cpc {
    fn run_to_breakpoint(&mut self, breakpoints: &[Breakpoint], time: u64) -> Stop {
        self.run(Run { until: time, tracer: Some(Tracer::new(breakpoints)) })
    }

    fn cpu(&self) -> &Z80 {
        &self.cpu
    }

    fn cpu_mut(&mut self) -> &mut Z80 {
        &mut self.cpu
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    fn bank_at(&self, address: u16) -> Bank {
        match &self.memory.map {
            map if map.is_disc_rom(address) => Bank::Rom(DISC_ROM),
            map if map.is_rom(address) => Bank::Rom(0),
            map => Bank::Ram((map.for_read(address) / PAGE) as u8),
        }
    }

    fn peek_bank(&self, bank: Bank, address: u16) -> Option<u8> {
        let page = match bank {
            Bank::Ram(number) => self.memory.all_ram().chunks(PAGE).nth(number.into())?,
            Bank::Rom(0) if address < 0xC000 => self.memory.lower_rom(),
            Bank::Rom(0) => self.memory.basic_rom(),
            Bank::Rom(DISC_ROM) => self.memory.disc_rom(),
            Bank::Rom(_) => return None,
        };
        page.get(usize::from(address) % PAGE).copied()
    }

    /// A frame starts as the monitor's beam flies back.
    fn beam(&self) -> Beam {
        let now = self.board.timebase.real(self.now);
        let t_state = self.frame.map_or(0, |frame| now - frame.start) as u32;
        let (line, cell) = self.board.video.beam_at(now / 4);
        Beam { t_state, line, column: 4 * cell + (now % 4) as u32 }
    }

    fn statement(&self) -> Option<Statement> {
        self.running_statement()
    }
}
