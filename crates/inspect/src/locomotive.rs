//! Locomotive BASIC.

use crate::interpreter::{Interpreter, Patch, Position, Within, bytes, word};
use crate::scratch::Scratch;
use anyhow::Result;
use std::ops::Range;
use typein_machine::{Bank, Breakpoint, Debuggee, Machine};

/// The addresses in one ROM.
pub(crate) struct Locomotive {
    /// Points to the running line's number.
    line: u16,
    /// The same for the last error. A pointer to just before its statement follows, and its number.
    error_line: u16,
    on_error: u16,
    /// The first byte of the stack that `GOSUB`, `FOR` and `WHILE` share. The pointer to its top
    /// follows it, and then those to the strings.
    stack: Range<u16>,
    /// Points to its top as it is between statements.
    stack_top: u16,
    /// Points to the buffer of a direct command. The pointers to the byte before the program, its
    /// end, the variables, the arrays and their end follow it.
    areas: u16,
    /// The heads of the lists of variables.
    links: Range<u16>,
    /// The type of an expression's value, and then the value.
    accumulator: u16,
    /// In `IF`, with HL at what follows the `THEN` or `ELSE` that is taken.
    branch: u16,
    /// The far call of `CALL` and of `|` commands.
    call: u16,
    evaluate: u16,
    assign: u16,
}

pub(crate) static CPC_464: Locomotive = Locomotive {
    line: 0xAE36,
    error_line: 0xADA6,
    on_error: 0xADAF,
    stack: 0xAE8C..0xB08B,
    stack_top: 0xAE32,
    areas: 0xAE7F,
    links: 0xADD0..0xAE0C,
    accumulator: 0xB0C1,
    branch: 0xC6DF,
    call: 0xF1E7,
    evaluate: 0xCEFB,
    assign: 0xD654,
};

pub(crate) static CPC_664: Locomotive =
    Locomotive { branch: 0xC780, call: 0xF290, evaluate: 0xCF65, assign: 0xD691, ..LATER };

pub(crate) static CPC_6128: Locomotive = LATER;

const LATER: Locomotive = Locomotive {
    line: 0xAE1D,
    error_line: 0xAD8C,
    on_error: 0xAD96,
    stack: 0xAE70..0xB06F,
    stack_top: 0xAE19,
    areas: 0xAE62,
    links: 0xADB7..0xADF3,
    accumulator: 0xB09F,
    branch: 0xC77D,
    call: 0xF28B,
    evaluate: 0xCF62,
    assign: 0xD68E,
};

/// Each record on the stack ends with its length, which tells its kind.
const GOSUB: u16 = 6;
const WHILE: u16 = 7;
const FOR_INTEGER: u16 = 16;
const FOR_REAL: u16 = 22;
const MEMORY_FULL: u8 = 7;
const STRING: u8 = 3;

/// The restarts, BASIC 1.0's hooks, and the firmware's routines and jumpblocks.
const FIRMWARE: [Range<u16>; 3] = [0..0x40, 0xAC01..0xAC1C, 0xB900..0xBE00];
const WORKSPACE: u16 = 0xAC00;
/// At the bottom of the machine's stack.
const SPARE: u16 = 0xBFF8;
const GATE_ARRAY: u16 = 0x7F00;
const UPPER_ROM_ONLY: u8 = 0x85;
const ROM_SELECT: u16 = 0xDF00;

impl Interpreter for Locomotive {
    fn position(&self, machine: &dyn Debuggee) -> Option<Position> {
        let (statement, cpu) = (machine.statement()?, machine.cpu());
        let is_at_branch = cpu.pc == self.branch && machine.bank_at(cpu.pc) == Bank::Rom(0);
        let address = if is_at_branch { cpu.hl } else { statement.address };
        starting_at(machine, word(machine, self.line), address)
    }

    fn failure(&self, machine: &dyn Debuggee) -> Option<Position> {
        let address = word(machine, self.error_line + 2).wrapping_add(1);
        // The ROM has yet to record the statement as it raises the error.
        self.position(machine)
            .or_else(|| starting_at(machine, word(machine, self.error_line), address))
    }

    fn callers(&self, machine: &dyn Debuggee, has_failed: bool) -> Vec<Position> {
        let mut records = self.records(machine);
        if has_failed && records.is_empty() && machine.peek(self.error_line + 4) == MEMORY_FULL {
            records = self.records_before_overflow(machine);
        }
        let caller = |record: Range<u16>| {
            let (address, line) =
                (word(machine, record.start + 1), word(machine, record.start + 3));
            match machine.peek(record.start) {
                0 => ending_at(machine, line, address),
                // A timer or BREAK keeps the statement that it put off in a block of its own.
                _ => {
                    let before = word(machine, address.wrapping_add(1));
                    starting_at(machine, line, before.wrapping_add(1))
                }
            }
        };
        records.into_iter().filter(|it| it.len() == usize::from(GOSUB)).filter_map(caller).collect()
    }

    fn depth(&self, machine: &dyn Debuggee) -> usize {
        self.records(machine).iter().filter(|record| record.len() == usize::from(GOSUB)).count()
    }

    fn loops(&self, machine: &dyn Debuggee) -> Vec<Position> {
        let opener = |record: Range<u16>| {
            let (line, address) = match record.end - record.start {
                WHILE => (record.start, record.start + 4),
                FOR_INTEGER | FOR_REAL => (record.end - 7, record.end - 9),
                _ => return None,
            };
            ending_at(machine, word(machine, line), word(machine, address))
        };
        self.records(machine).into_iter().filter_map(opener).collect()
    }

    fn branch_breakpoint(&self) -> Option<Breakpoint> {
        Some(Breakpoint::Code { address: self.branch, bank: Some(Bank::Rom(0)) })
    }

    fn call_breakpoint(&self, _: &dyn Debuggee) -> Breakpoint {
        Breakpoint::Code { address: self.call, bank: Some(Bank::Rom(0)) }
    }

    fn is_firmware(&self, _: &dyn Debuggee, address: u16) -> bool {
        FIRMWARE.iter().any(|area| area.contains(&address))
    }

    fn program_end(&self, machine: &dyn Debuggee) -> u16 {
        word(machine, self.areas + 4)
    }

    fn stored(&self, machine: &dyn Debuggee, stem: &str) -> Vec<u8> {
        let [mut at, arrays, end] = [6, 8, 10].map(|offset| word(machine, self.areas + offset));
        let mut stored = Vec::new();
        // Each entry is a link, a name, a type, and for an array a length and its dimensions.
        while at < end.min(WORKSPACE) {
            let name = at + 2;
            let Some(last) = (name..end).find(|&it| ram(machine, it) >= 0x80) else { break };
            let (kind, body) = (ram(machine, last + 1), last.saturating_add(2));
            let size = if kind & 0x40 == 0 { u16::from(kind & 0x0F) + 1 } else { 2 };
            let (length, head) = match at < arrays {
                true => (size, 0),
                false => {
                    let dimensions = u16::from(ram(machine, body.saturating_add(2)));
                    (ram_word(machine, body).saturating_add(2), 3 + 2 * dimensions)
                }
            };
            at = body.saturating_add(length);
            if (name..=last).map(|it| ram(machine, it) & 0x7F | 0x20).eq(stem.bytes()) {
                stored.extend((body..at).map(|it| ram(machine, it)));
                let values = (body.saturating_add(head)..at).step_by(size.into());
                let strings = values.filter(|_| size == u16::from(STRING));
                stored.extend(strings.flat_map(|descriptor| string(machine, descriptor)));
            }
        }
        stored
    }

    fn evaluate(&self, mut copy: Scratch, expression: &[u8]) -> Result<Option<Vec<u8>>> {
        self.run(&mut copy, self.evaluate, expression)?;
        let (descriptor, machine) = (copy.word(self.accumulator + 1), copy.debuggee());
        Ok((machine.peek(self.accumulator) == STRING).then(|| string(machine, descriptor)))
    }

    fn assign(&self, machine: &dyn Machine, statement: &[u8]) -> Result<Patch> {
        let mut copy = Scratch::of(machine);
        let start = statement.iter().skip(1).position(|&byte| byte != b' ').unwrap_or(0) + 1;
        self.run(&mut copy, self.assign, &statement[start..])?;
        let variables = copy.word(self.areas + 6)..WORKSPACE;
        let (pointers, strings) =
            (self.areas..self.areas + 12, self.stack.end + 2..self.stack.end + 6);
        let machine = copy.debuggee();
        let run = |area: Range<u16>| (area.start, bytes(machine, area.start, area.len() as u16));
        Ok([variables, pointers, strings, self.links.clone()].map(run).into())
    }
}

impl Locomotive {
    /// The addresses of each record on the stack, the latest first.
    fn records(&self, machine: &dyn Debuggee) -> Vec<Range<u16>> {
        self.records_below(machine, word(machine, self.stack_top)).unwrap_or_default()
    }

    /// When the stack overflows, the ROM resets its pointer but leaves the records.
    fn records_before_overflow(&self, machine: &dyn Debuggee) -> Vec<Range<u16>> {
        let tops = (self.stack.end - 2 * FOR_REAL..=self.stack.end).rev();
        tops.into_iter().find_map(|top| self.records_below(machine, top)).unwrap_or_default()
    }

    /// `None` unless they lead exactly to the bottom.
    fn records_below(&self, machine: &dyn Debuggee, mut top: u16) -> Option<Vec<Range<u16>>> {
        let mut records = Vec::new();
        while top > self.stack.start && top <= self.stack.end {
            let length = u16::from(machine.peek(top - 1));
            [GOSUB, WHILE, FOR_INTEGER, FOR_REAL].contains(&length).then_some(())?;
            records.push(top - length..top);
            top -= length;
        }
        (top == self.stack.start).then_some(records)
    }

    /// Calls a routine of BASIC's with HL at `text`, which takes the place of a direct command.
    fn run(&self, copy: &mut Scratch, routine: u16, text: &[u8]) -> Result<()> {
        copy.output(GATE_ARRAY, UPPER_ROM_ONLY, SPARE)?;
        copy.output(ROM_SELECT, 0, SPARE)?;
        let buffer = copy.word(self.areas);
        copy.poke(buffer, &[text, &[0, 0, 0]].concat());
        // An error is reported only in a line, and with no `ON ERROR`.
        copy.poke_word(self.line, SPARE);
        copy.poke_word(self.on_error, 0);
        copy.poke_word(self.stack.end, self.stack.start);
        let cpu = copy.cpu();
        // The firmware keeps the gate array's port and state in BC', and carry clear in F'.
        (cpu.bc_alt, cpu.af_alt) = (GATE_ARRAY | u16::from(UPPER_ROM_ONLY), 0);
        (cpu.sp, cpu.hl, cpu.a) = (SPARE, buffer, text.first().copied().unwrap_or_default());
        copy.push(&SPARE.to_le_bytes());
        copy.run(routine, SPARE)
    }
}

/// What lies under the lower ROM, which the firmware pages in at any time.
fn ram(machine: &dyn Debuggee, address: u16) -> u8 {
    match machine.bank_at(address) {
        Bank::Rom(_) if address < 0x4000 => machine.peek_bank(Bank::Ram(0), address).unwrap_or(0),
        _ => machine.peek(address),
    }
}

fn ram_word(machine: &dyn Debuggee, address: u16) -> u16 {
    u16::from_le_bytes([ram(machine, address), ram(machine, address.wrapping_add(1))])
}

fn string(machine: &dyn Debuggee, descriptor: u16) -> Vec<u8> {
    let start = ram_word(machine, descriptor.wrapping_add(1));
    (0..ram(machine, descriptor)).map(|at| ram(machine, start.wrapping_add(at.into()))).collect()
}

/// The statement whose first byte, or a space before it, is at `address`.
fn starting_at(machine: &dyn Debuggee, line: u16, address: u16) -> Option<Position> {
    let first = (address..u16::MAX).find(|&at| ram(machine, at) != b' ')?;
    holding(machine, line, first)
}

fn ending_at(machine: &dyn Debuggee, line: u16, address: u16) -> Option<Position> {
    holding(machine, line, address.wrapping_sub(1))
}

/// `line` points to a line's number, or is 0 for a direct command.
fn holding(machine: &dyn Debuggee, line: u16, address: u16) -> Option<Position> {
    let (offset, length) =
        (address.wrapping_sub(line).wrapping_sub(2), ram_word(machine, line.checked_sub(2)?));
    // `FOR` and `WEND` move to another line in mid-statement.
    let within = Within::Offset(if offset < length { offset } else { 0 });
    Some(Position { line: ram_word(machine, line), within })
}
