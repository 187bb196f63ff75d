//! Requests about memory and machine code.

use super::stack::file_source;
use super::{Adapter, count, text};
use crate::code::{self, Row};
use crate::program::{Address, Program, number};
use anyhow::Result;
use base64::Engine;
use serde_json::{Value, json};
use typein_machine::Debuggee;
use typein_session::Session;

const MEMORY_BYTES: i64 = 0x1_0000;
const MAX_INSTRUCTIONS: usize = 0x1_0000;

impl Adapter {
    pub(super) fn disassemble(&self, arguments: &Value, session: &Session) -> Result<Value> {
        let wanted = count(arguments, "instructionCount").unwrap_or(0).min(MAX_INSTRUCTIONS);
        let skipped = arguments["instructionOffset"].as_i64().unwrap_or(0).clamp(-0x4000, 0x4000);
        let middle = address(arguments, "memoryReference")?;
        self.debugger.engine().view(session, |view| {
            let (program, machine) = (view.program, view.cpu());
            let before = rows_before(machine, program, middle, skipped.min(0).unsigned_abs() as u16);
            let after = code::rows(machine, program, Address { bank: None, value: middle });
            let rows = before.into_iter().chain(after).skip(skipped.max(0) as usize);
            let instructions = rows.take(wanted).map(|row| {
                let address = format!("{:#06x}", row.address);
                let mut it = json!({"address": address, "instructionBytes": row.hex(), "instruction": row.text});
                if let Some(label) = program.label_at(row.address) {
                    it["symbol"] = label.into();
                }
                if let Some(line) = program.asm_line_at(row.address) {
                    it["location"] = file_source(line.file.as_ref());
                    it["line"] = (line.row - 1 + self.first_row).into();
                }
                it
            });
            Ok(json!({"instructions": Vec::from_iter(instructions)}))
        })
    }

    pub(super) fn read_memory(&self, arguments: &Value, session: &Session) -> Result<Value> {
        let base = number(text(arguments, "memoryReference")?, "an address")?;
        let start = i64::from(base).saturating_add(arguments["offset"].as_i64().unwrap_or(0));
        let start = start.clamp(0, MEMORY_BYTES);
        let addresses = (start..MEMORY_BYTES).take(count(arguments, "count").unwrap_or(0));
        self.debugger.engine().view(session, |view| {
            let bytes = Vec::from_iter(addresses.map(|address| view.cpu().peek(address as u16)));
            let data = base64::engine::general_purpose::STANDARD.encode(bytes);
            Ok(json!({"address": format!("{start:#06x}"), "data": data}))
        })
    }
}

/// A reference and its `offset`.
pub(super) fn address(arguments: &Value, name: &str) -> Result<u16> {
    let offset = arguments["offset"].as_i64().unwrap_or(0);
    Ok(number(text(arguments, name)?, "an address")?.wrapping_add(offset as u16))
}

/// Code cannot be read backwards, but a reading that starts early soon falls into step. Four bytes
/// hold at least one instruction.
fn rows_before(machine: &dyn Debuggee, program: &Program, end: u16, count: u16) -> Vec<Row> {
    let length = count.saturating_mul(4);
    let start = Address { bank: None, value: end.wrapping_sub(length) };
    let mut bytes = 0;
    let is_before = |row: &Row| {
        bytes += row.bytes.len();
        bytes - row.bytes.len() < usize::from(length)
    };
    let mut rows = Vec::from_iter(code::rows(machine, program, start).take_while(is_before));
    rows.split_off(rows.len().saturating_sub(count.into()))
}
