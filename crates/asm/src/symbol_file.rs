//! Other assemblers' symbol files.

use crate::Symbol;
use crate::lexer::number;

/// Reads the symbols that pasmo, sjasmplus, z88dk, rasm, WinAPE, WLA DX, SDCC and ZX BASIC write.
/// Lines that define none are passed over, so a file of another kind gives nothing.
pub fn read_symbols(text: &str) -> Vec<Symbol> {
    // WLA DX writes a bank and a whole address, where sjasmplus has a bank and an offset.
    let has_offsets = !text.contains("wlalink") && !text.contains("[labels]");
    let (mut symbols, mut section) = (Vec::new(), "labels");
    for line in text.trim_start_matches('\u{feff}').lines() {
        let (code, comment) = line.split_once(';').unwrap_or((line, ""));
        if let Some(name) = code.trim().strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            section = name;
        } else if ["labels", "definitions"].contains(&section)
            && let Some((name, value)) = definition(code, has_offsets)
        {
            // As WLA DX, z88dk and rasm mark their constants, and SDCC the lengths of its areas.
            let is_constant = section == "definitions"
                || comment.starts_with(" const,")
                || [" B0 A", " B0 I", " B0 V"].iter().any(|end| code.trim_end().ends_with(end))
                || code.starts_with("DEF l_");
            symbols.push(Symbol { name: name.into(), value, is_label: !is_constant, place: None });
        }
    }
    symbols
}

fn definition(line: &str, has_offsets: bool) -> Option<(&str, u16)> {
    let is_noise = |word: &&str| {
        ["", "equ", ".equ", "def", "defc", "defl"].iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    let mut words = line.split([' ', '\t', '=']).filter(|word| !is_noise(word));
    let (first, second) = (words.next()?.trim_end_matches(':'), words.next()?);
    let is_name = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic() || "_.@?".contains(c))
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "_.@?$!#".contains(c))
    };
    if is_name(second) {
        return Some((second, address(first, has_offsets)?));
    }
    let has_digit_first = second.starts_with(|c: char| c.is_ascii_digit() || "$#&%".contains(c));
    Some((first, number(second).filter(|_| is_name(first) && has_digit_first)?))
}

/// Bare hexadecimal, perhaps after a bank. An offset in a bank of the 128K goes where that is paged.
fn address(word: &str, has_offsets: bool) -> Option<u16> {
    let (bank, digits) = word.split_once(':').unwrap_or(("", word));
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() >= 4)? as u16;
    Some(match bank {
        _ if value >= 0x4000 || !has_offsets || bank.len() != 2 => value,
        "05" => value | 0x4000,
        "02" => value | 0x8000,
        _ => u8::from_str_radix(bank, 16).ok().map(|_| value | 0xc000)?,
    })
}
