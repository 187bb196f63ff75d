//! Machine code and registers, as text.

use crate::program::{Address, Program};
use anyhow::{Result, bail};
use typein_inspect::excerpt;
use typein_machine::{Bank, Debuggee};
use typein_z80::{Z80, disassemble};

/// One instruction.
pub(crate) struct Row {
    pub address: u16,
    pub bytes: Vec<u8>,
    /// With a label in place of any address that has one.
    pub text: String,
}

impl Row {
    pub fn at(machine: &dyn Debuggee, program: &Program, start: Address) -> Self {
        let (mut text, bytes) = instruction_at(machine, start.bank, start.value);
        let word = text.find('$').and_then(|at| Some((at, text.get(at + 1..at + 5)?)));
        if let Some((at, Ok(word))) = word.map(|(at, it)| (at, u16::from_str_radix(it, 16)))
            && let Some(label) = program.label_at(word)
        {
            text.replace_range(at..at + 5, label);
        }
        Self { address: start.value, bytes, text }
    }

    pub fn hex(&self) -> String {
        Vec::from_iter(self.bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
    }

    /// With its source, where that is known.
    pub fn show(&self, machine: &dyn Debuggee, program: &Program) -> String {
        let is_in_ram = matches!(machine.bank_at(self.address), Bank::Ram(_));
        let source = program.asm_line_at(self.address).filter(|_| is_in_ram).map(|line| {
            format!("; {}:{}: {}", line.file, line.row, excerpt(line.text.trim(), 0..0).0)
        });
        let label = program.label_at(self.address).map(|label| format!("{label}: "));
        let text = label.unwrap_or_default() + &self.text;
        let (address, source) = (self.address, source.unwrap_or_default());
        format!("{address:04X}  {:11}  {text:24} {source}", self.hex()).trim_end().to_owned()
    }
}

/// The instructions from `start` on.
pub(crate) fn rows<'a>(
    machine: &'a dyn Debuggee,
    program: &'a Program,
    mut start: Address,
) -> impl Iterator<Item = Row> + 'a {
    std::iter::repeat_with(move || {
        let row = Row::at(machine, program, start);
        start.value = start.value.wrapping_add(row.bytes.len() as u16);
        row
    })
}

/// Its text and its bytes.
pub(crate) fn instruction_at(
    machine: &dyn Debuggee,
    bank: Option<Bank>,
    address: u16,
) -> (String, Vec<u8>) {
    let bytes = [0, 1, 2, 3].map(|offset| {
        let address = address.wrapping_add(offset);
        bank.and_then(|bank| machine.peek_bank(bank, address)).unwrap_or(machine.peek(address))
    });
    let instruction = disassemble(address, bytes);
    (instruction.to_string(), bytes[..instruction.length.into()].to_vec())
}

/// Each with its name: the registers in hexadecimal, then the beam's place and the banks.
pub(crate) fn registers(machine: &dyn Debuggee) -> Vec<(&'static str, String)> {
    let (cpu, beam) = (machine.cpu(), machine.beam());
    let pairs = [
        ("PC", cpu.pc),
        ("SP", cpu.sp),
        ("AF", cpu.af()),
        ("BC", cpu.bc),
        ("DE", cpu.de),
        ("HL", cpu.hl),
        ("IX", cpu.ix),
        ("IY", cpu.iy),
        ("AF'", cpu.af_alt),
        ("BC'", cpu.bc_alt),
        ("DE'", cpu.de_alt),
        ("HL'", cpu.hl_alt),
    ];
    let flag = |(bit, name)| if cpu.f << bit & 0x80 != 0 { name } else { '-' };
    let banks = [0, 0x4000, 0x8000, 0xC000].map(|address| match machine.bank_at(address) {
        Bank::Rom(number) => format!("rom{number}"),
        Bank::Ram(number) => number.to_string(),
    });
    let others = [
        ("I", format!("{:02X}", cpu.i)),
        ("R", format!("{:02X}", cpu.r)),
        ("IM", (cpu.im as u8).to_string()),
        ("IFF", u8::from(cpu.iff1).to_string()),
        ("flags", "SZ5H3PNC".char_indices().map(flag).collect()),
        ("T", beam.t_state.to_string()),
        ("beam", format!("{}:{}", beam.line, beam.column)),
        ("banks", banks.join(",")),
    ];
    pairs.into_iter().map(|(name, value)| (name, format!("{value:04X}"))).chain(others).collect()
}

pub(crate) fn set_register(cpu: &mut Z80, name: &str, value: u16) -> Result<()> {
    match name.to_ascii_uppercase().as_str() {
        "PC" => (cpu.pc, cpu.halted, cpu.prefix) = (value, false, None),
        "SP" => cpu.sp = value,
        "AF" => cpu.set_af(value),
        "BC" => cpu.bc = value,
        "DE" => cpu.de = value,
        "HL" => cpu.hl = value,
        "IX" => cpu.ix = value,
        "IY" => cpu.iy = value,
        "AF'" => cpu.af_alt = value,
        "BC'" => cpu.bc_alt = value,
        "DE'" => cpu.de_alt = value,
        "HL'" => cpu.hl_alt = value,
        _ => bail!("`{}` is not a pair of registers, such as HL or PC", name.escape_debug()),
    }
    Ok(())
}
