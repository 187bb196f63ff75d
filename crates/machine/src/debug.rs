//! What a debugger needs of a machine.

use crate::Stop;
use std::ops::RangeInclusive;
use typein_z80::Z80;

/// A machine as a debugger sees it. Nothing here but the setters changes what the machine does.
pub trait Debuggee {
    /// As [`Machine::run_until`](crate::Machine::run_until), but it also stops at `breakpoints`.
    ///
    /// They are tested after each instruction, so a run never stops twice in one place. A hit in
    /// a frame's last instruction is reported first, and the frame's end by the next call.
    fn run_to_breakpoint(&mut self, breakpoints: &[Breakpoint], time: u64) -> Stop;

    fn cpu(&self) -> &Z80;

    fn cpu_mut(&mut self) -> &mut Z80;

    /// The byte that the CPU would read there now, from ROM or RAM.
    fn peek(&self, address: u16) -> u8;

    /// The bank that the CPU would read there now.
    fn bank_at(&self, address: u16) -> Bank;

    /// Only the low 14 bits of `address` count. `None` if the model has no such bank.
    fn peek_bank(&self, bank: Bank, address: u16) -> Option<u8>;

    fn beam(&self) -> Beam;

    /// The statement that BASIC is in, or is about to start at a [`Breakpoint::Statement`]. `None`
    /// in a direct command, or with a ROM that the machine does not know.
    fn statement(&self) -> Option<Statement>;
}

/// 16K of memory, numbered as the machine's own manuals do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Rom(u8),
    Ram(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// T-states since the frame began.
    pub t_state: u32,
    /// The scan line, from the frame's first, and the T-state within it.
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    pub line: u16,
    /// Counted from 1, where the ROM keeps a count.
    pub number: Option<u8>,
    /// Where the interpreter is reading the program.
    pub address: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// Before the instruction at this address, in this bank or in any; or just after a short cut
    /// that has stood in for it.
    Code {
        address: u16,
        bank: Option<Bank>,
    },
    /// After an instruction that read one of these addresses, other than as an opcode.
    Read(RangeInclusive<u16>),
    /// After an instruction that wrote to one of these addresses, even the same value.
    Write(RangeInclusive<u16>),
    /// After a read of a port that equals `port` in the bits of `mask`.
    Input {
        port: u16,
        mask: u16,
    },
    Output {
        port: u16,
        mask: u16,
    },
    /// Before each statement of a running BASIC program.
    Statement,
    /// When BASIC raises an error or a report, while its stacks are still as the program left them.
    Error,
}

/// A breakpoint that was met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Its place in the list.
    pub index: usize,
    /// The address or port, and the byte that passed. For the other kinds, the instruction's
    /// address and 0.
    pub address: u16,
    pub value: u8,
}
