//! Sinclair BASIC. 128 BASIC keeps the same records, and has the 48K ROM work out its expressions.
//!
//! The capitals are the labels of the published disassembly.

use crate::interpreter::{Interpreter, Patch, Position, Within, bytes, word};
use crate::scratch::Scratch;
use anyhow::Result;
use std::ops::Range;
use typein_machine::{Bank, Breakpoint, Debuggee, Machine};

const DEFADD: u16 = 0x5C0B;
const ERR_NR: u16 = 0x5C3A;
const FLAGS: u16 = 0x5C3B;
const ERR_SP: u16 = 0x5C3D;
const PPC: u16 = 0x5C45;
const VARS: u16 = 0x5C4B;
const E_LINE: u16 = 0x5C59;
const CH_ADD: u16 = 0x5C5D;
const WORKSP: u16 = 0x5C61;
const STKBOT: u16 = 0x5C63;
const STKEND: u16 = 0x5C65;
const MEM: u16 = 0x5C68;
const MEMBOT: u16 = 0x5C92;
const RAMTOP: u16 = 0x5CB2;
/// In `FLAGS`.
const RUNNING: u8 = 0x80;
const NUMERIC: u8 = 0x40;

/// In STMT-L-1, once the statement has been counted.
const STATEMENT_START: u16 = 0x1B32;
const STMT_RET: u16 = 0x1B76;
const SCANNING: u16 = 0x24FB;
/// The `RET` by which `USR` jumps.
const USR_JUMP: u16 = 0x34BB;
/// `EI`, and a jump to MAIN-4, which gives the report.
const REPORT_CODE: [u8; 4] = [0xFB, 0xC3, 0x03, 0x13];
/// ED-ERROR, ED-FULL and IN-VAR-1. Each lies on the stack over the `ERR_SP` that it replaced.
const INNER_HANDLERS: [u16; 3] = [0x107F, 0x1167, 0x213A];

const PAGING_PORT: u16 = 0x7FFD;
const BASIC_ROM_BIT: u8 = 0x10;
const EDITOR_BANK: u8 = 7;
/// Where the 128K switches its ROMs.
const WORKSPACE_128: Range<u16> = 0x5B00..0x5C00;

/// The high byte of the word that ends the `GO SUB` stack.
const END_MARKER: u8 = 0x3E;
const CALL_SIZE: u16 = 3;
const FOR_KIND: u8 = 0b111;
/// What an expression may need between the two stacks.
const WORKING_ROOM: u16 = 512;

pub(crate) struct Sinclair;

impl Interpreter for Sinclair {
    fn position(&self, machine: &dyn Debuggee) -> Option<Position> {
        let statement = machine.statement()?;
        Some(Position { line: statement.line, within: Within::Number(statement.number?) })
    }

    fn failure(&self, machine: &dyn Debuggee) -> Option<Position> {
        self.position(machine)
    }

    fn callers(&self, machine: &dyn Debuggee, _: bool) -> Vec<Position> {
        let entries = call_stack(machine).step_by(CALL_SIZE.into());
        let records = entries.map(|at| (word(machine, at), machine.peek(at.wrapping_add(2))));
        // A record has the statement to return to. A direct command's line is above the marker.
        let is_call = |&(line, next): &(u16, u8)| line >> 8 < u16::from(END_MARKER) && next > 1;
        let position = |(line, next)| Position { line, within: Within::Number(next - 1) };
        records.take_while(is_call).map(position).collect()
    }

    fn depth(&self, machine: &dyn Debuggee) -> usize {
        call_stack(machine).len() / usize::from(CALL_SIZE)
    }

    /// The ROM keeps no stack of them, so a loop is open while its counter is within its limit.
    fn loops(&self, machine: &dyn Debuggee) -> Vec<Position> {
        let open = |entry: Range<u16>| {
            let at = Some(entry.start).filter(|&at| machine.peek(at) >> 5 == FOR_KIND)?;
            let record = bytes(machine, at + 1, 18);
            let [value, limit, step] = [0, 5, 10].map(|at| number(&record[at..at + 5]));
            let line = u16::from_le_bytes([record[15], record[16]]);
            let within = Within::Number(record[17].checked_sub(1)?);
            let is_open = if step < 0.0 { value >= limit } else { value <= limit };
            is_open.then_some(Position { line, within })
        };
        let mut loops = Vec::from_iter(variables(machine).filter_map(open));
        loops.sort_by(|a, b| b.cmp(a));
        loops
    }

    fn call_breakpoint(&self, machine: &dyn Debuggee) -> Breakpoint {
        Breakpoint::Code { address: USR_JUMP, bank: Some(Bank::Rom(has_two_roms(machine).into())) }
    }

    fn is_firmware(&self, machine: &dyn Debuggee, address: u16) -> bool {
        WORKSPACE_128.contains(&address) && has_two_roms(machine)
    }

    fn program_end(&self, machine: &dyn Debuggee) -> u16 {
        word(machine, VARS)
    }

    fn stored(&self, machine: &dyn Debuggee, stem: &str) -> Vec<u8> {
        let initial = stem.bytes().next().unwrap_or_default() & 0x1F;
        let own = variables(machine).filter(|entry| machine.peek(entry.start) & 0x1F == initial);
        own.flatten().map(|address| machine.peek(address)).collect()
    }

    fn evaluate(&self, mut copy: Scratch, expression: &[u8]) -> Result<Option<Vec<u8>>> {
        prepare(&mut copy, expression, true)?;
        let end = copy.push(&[0]);
        copy.push(&end.to_le_bytes());
        copy.run(SCANNING, end)?;
        // A string is on the calculator's stack as its address and its length.
        let top = copy.word(STKEND);
        let (start, length) = (copy.word(top.wrapping_sub(4)), copy.word(top.wrapping_sub(2)));
        let machine = copy.debuggee();
        Ok((machine.peek(FLAGS) & NUMERIC == 0).then(|| bytes(machine, start, length)))
    }

    fn assign(&self, machine: &dyn Machine, statement: &[u8]) -> Result<Patch> {
        let (mut before, mut copy) = (Scratch::of(machine), Scratch::of(machine));
        prepare(&mut copy, statement, false)?;
        copy.run(STATEMENT_START, STMT_RET)?;
        let (start, old_end, end) = (before.word(VARS), before.word(E_LINE), copy.word(E_LINE));
        let mut area = bytes(copy.debuggee(), start, end.wrapping_sub(start));
        let rest = before.word(STKEND).wrapping_sub(old_end);
        area.extend(bytes(before.debuggee(), old_end, rest));
        let mut patch = vec![(start, area)];
        // What lies above the variables moves with their end, as in the ROM's POINTERS.
        for pointer in (VARS..=STKEND).step_by(2) {
            if let Some(offset) = before.word(pointer).checked_sub(old_end) {
                patch.push((pointer, end.wrapping_add(offset).to_le_bytes().into()));
            }
        }
        Ok(patch)
    }
}

fn has_two_roms(machine: &dyn Debuggee) -> bool {
    machine.peek_bank(Bank::Rom(1), 0).is_some()
}

/// The addresses of the `GO SUB` records, which lie between the error handler and the end marker.
fn call_stack(machine: &dyn Debuggee) -> Range<u16> {
    let mut handler = word(machine, ERR_SP);
    for _ in INNER_HANDLERS {
        if INNER_HANDLERS.contains(&word(machine, handler)) {
            handler = word(machine, handler.wrapping_add(2));
        }
    }
    match handler > word(machine, STKEND) {
        true => handler.saturating_add(2)..word(machine, RAMTOP).saturating_sub(1),
        false => 0..0,
    }
}

/// The addresses of each variable.
fn variables(machine: &dyn Debuggee) -> impl Iterator<Item = Range<u16>> {
    let (mut at, end) = (word(machine, VARS), word(machine, E_LINE).saturating_sub(1));
    std::iter::from_fn(move || {
        let length = match machine.peek(at) >> 5 {
            0b011 => 6,
            FOR_KIND => 19,
            0b101 => (at..end).skip(1).position(|it| machine.peek(it) >= 0x80)? as u16 + 7,
            _ => word(machine, at.wrapping_add(1)).checked_add(3)?,
        };
        let next = at.checked_add(length).filter(|&next| next <= end)?;
        Some(std::mem::replace(&mut at, next)..next)
    })
}

fn number(bytes: &[u8]) -> f64 {
    if bytes[0] == 0 {
        return f64::from(u16::from_le_bytes([bytes[2], bytes[3]]))
            - if bytes[1] == 0 { 0.0 } else { 65536.0 };
    }
    let mantissa = u32::from_be_bytes([bytes[1] | 0x80, bytes[2], bytes[3], bytes[4]]);
    let size = f64::from(mantissa) * 2f64.powi(i32::from(bytes[0]) - 160);
    if bytes[1] < 0x80 { size } else { -size }
}

/// Has the 48K ROM ready to read `text`, as it would a direct command.
fn prepare(copy: &mut Scratch, text: &[u8], may_take_call_stack: bool) -> Result<()> {
    if has_two_roms(copy.debuggee()) && copy.debuggee().bank_at(0) == Bank::Rom(0) {
        let (Bank::Ram(bank) | Bank::Rom(bank)) = copy.debuggee().bank_at(0xC000);
        let bank = if bank == EDITOR_BANK { 0 } else { bank };
        copy.output(PAGING_PORT, BASIC_ROM_BIT | bank, MEMBOT)?;
    }
    let start = copy.word(STKEND);
    let end = start.saturating_add(text.len() as u16 + 1);
    let stack = copy.word(ERR_SP);
    let is_cramped = stack < end.saturating_add(if may_take_call_stack { WORKING_ROOM } else { 0 });
    copy.cpu().sp = if is_cramped { copy.word(RAMTOP) } else { stack };
    copy.poke(start, &[text, b"\r"].concat());
    let pointers = [(CH_ADD, start), (WORKSP, end), (STKBOT, end), (STKEND, end), (MEM, MEMBOT)];
    for (address, value) in pointers.into_iter().chain([(DEFADD, 0), (PPC, 1)]) {
        copy.poke_word(address, value);
    }
    let flags = copy.debuggee().peek(FLAGS) | RUNNING;
    copy.poke(FLAGS, &[flags]);
    let report = copy.push(&REPORT_CODE);
    let handler = copy.push(&report.to_le_bytes());
    copy.poke_word(ERR_SP, handler);
    copy.cpu().iy = ERR_NR;
    Ok(())
}
