//! The program and its variables in a running machine.

use super::charset;
use super::float::{self, show};
use super::rom::Addresses;
use super::token::{self, LINE_ADDRESS, LINE_NUMBER, PLAIN_NAME, REAL_NAME};
use crate::values::{Entry, Memory, Value, slice, take, word};

const INTEGER_SIZE: usize = 2;
const STRING_SIZE: usize = 3;
const REAL_SIZE: usize = 5;

/// A line without the short cuts that running it has written into it.
pub fn as_typed(stored: &[u8], memory: &Memory) -> Vec<u8> {
    let mut body = stored.to_vec();
    for range in token::pieces(stored) {
        match body.get_mut(range) {
            Some([token, low, high, ..]) if token::is_name(*token) => {
                *token = if *token > REAL_NAME { PLAIN_NAME } else { *token };
                (*low, *high) = (0, 0);
            }
            Some([token @ LINE_ADDRESS, low, high]) => {
                // The address is that of the byte before the line's length.
                let number = u16::from_le_bytes([*low, *high]).saturating_add(3).min(0xfffe);
                (*token, *low, *high) =
                    (LINE_NUMBER, memory[usize::from(number)], memory[usize::from(number) + 1]);
            }
            _ => {}
        }
    }
    body
}

pub fn read(memory: &Memory, addresses: &Addresses) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut variables = addresses.variables(memory);
    while let Some((name, kind)) = heading(&mut variables) {
        // A function keeps only the address of its definition.
        let is_function = kind & 0x40 != 0;
        let Some(value) = take(&mut variables, if is_function { 2 } else { size(kind) }) else {
            break;
        };
        entries.extend((!is_function).then(|| Entry::single(name, read_value(value, memory))));
    }
    let mut arrays = addresses.arrays(memory);
    entries.extend(std::iter::from_fn(|| array(&mut arrays, memory)));
    entries
}

fn size(kind: u8) -> usize {
    usize::from(kind & 0x0f) + 1
}

fn suffix(size: usize) -> &'static str {
    match size {
        INTEGER_SIZE => "%",
        STRING_SIZE => "$",
        _ => "",
    }
}

/// An entry's name and kind, which follow a link to another entry.
fn heading(area: &mut &[u8]) -> Option<(String, u8)> {
    take(area, 2)?;
    let length = area.iter().position(|byte| byte & 0x80 != 0)? + 1;
    // The ROM makes capitals by clearing a bit, which digits and full stops lose too.
    let name: String =
        take(area, length)?.iter().map(|byte| char::from(byte & 0x7f | 0x20)).collect();
    let kind = take(area, 1)?[0];
    let is_sound = [INTEGER_SIZE, STRING_SIZE, REAL_SIZE].contains(&size(kind))
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.');
    is_sound.then(|| (name + suffix(size(kind)), kind))
}

fn array(area: &mut &[u8], memory: &Memory) -> Option<Entry> {
    let (name, kind) = heading(area)?;
    let length = word(take(area, 2)?, 0);
    let mut body = take(area, length)?;
    let count = usize::from(take(&mut body, 1)?[0]);
    // The sizes are kept last first, and the first index runs fastest.
    let sizes: Vec<usize> =
        take(&mut body, 2 * count)?.chunks(2).rev().map(|it| word(it, 0)).collect();
    let stored: Vec<&[u8]> = body.chunks_exact(size(kind)).collect();
    let values = (0..stored.len()).map(|mut rest| {
        let mut place = 0;
        for &size in sizes.iter().rev() {
            place = rest.checked_rem(size)?.checked_add(size.checked_mul(place)?)?;
            rest /= size;
        }
        Some(read_value(stored.get(place)?, memory))
    });
    let values = values.collect::<Option<_>>()?;
    Entry::array(name, sizes, 0, values)
}

fn read_value(bytes: &[u8], memory: &Memory) -> Value {
    match *bytes {
        [low, high] => Value::Number(i16::from_le_bytes([low, high]).to_string()),
        [length, _, _] => {
            let start = word(bytes, 1);
            let codes = slice(memory, start, start + usize::from(length)).to_vec();
            Value::Text { codes, show: charset::text, is_indexed: false }
        }
        _ => Value::Number(show(float::value(bytes.try_into().unwrap_or_default()))),
    }
}

/// The entries that `name` may mean, the likeliest first.
pub fn meanings(name: &str, memory: &Memory, addresses: &Addresses) -> Vec<String> {
    match name.as_bytes() {
        [.., b'%' | b'$'] => vec![name.to_owned()],
        [.., b'!'] => vec![name[..name.len() - 1].to_owned()],
        [letter @ b'a'..=b'z', ..] => {
            let default =
                suffix(memory[addresses.default_sizes + usize::from(letter - b'a')].into());
            [default, "", "%"].map(|suffix| format!("{name}{suffix}")).into()
        }
        _ => Vec::new(),
    }
}
