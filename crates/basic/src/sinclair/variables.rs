//! The variables area.

use super::charset;
use super::float::{self, show};
use crate::values::{Entry, Value, take, word};

pub fn read(mut area: &[u8]) -> Vec<Entry> {
    std::iter::from_fn(|| entry(&mut area)).collect()
}

fn entry(area: &mut &[u8]) -> Option<Entry> {
    let first = take(area, 1)?[0];
    let mut name = String::from(char::from(first & 0x1f | 0x60));
    let kind = first >> 5;
    if kind == 0b101 {
        let length = area.iter().position(|byte| byte & 0x80 != 0)? + 1;
        name.extend(take(area, length)?.iter().map(|byte| char::from(byte & 0x7f)));
    }
    if !name.starts_with(char::is_alphabetic) || !name.bytes().all(|it| it.is_ascii_alphanumeric())
    {
        return None;
    }
    match kind {
        0b011 | 0b101 => Some(Entry::single(name, number(take(area, 5)?))),
        // A FOR variable has its limit, step and place after its value.
        0b111 => Some(Entry::single(name, number(take(area, 18)?))),
        0b010 => Some(Entry::single(name + "$", string(sized(area)?))),
        0b100 | 0b110 => array(name, kind == 0b110, sized(area)?),
        _ => None,
    }
}

fn sized<'a>(area: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = word(take(area, 2)?, 0);
    take(area, length)
}

fn array(name: String, of_strings: bool, mut body: &[u8]) -> Option<Entry> {
    let count = usize::from(take(&mut body, 1)?[0]);
    let mut sizes: Vec<usize> =
        take(&mut body, 2 * count)?.chunks(2).map(|it| word(it, 0)).collect();
    if of_strings {
        let length = sizes.pop().filter(|&length| length > 0)?;
        Entry::array(name + "$", sizes, 1, body.chunks_exact(length).map(string).collect())
    } else {
        Entry::array(name, sizes, 1, body.chunks_exact(5).map(number).collect())
    }
}

fn number(bytes: &[u8]) -> Value {
    Value::Number(show(float::value(bytes.first_chunk().copied().unwrap_or_default())))
}

fn string(codes: &[u8]) -> Value {
    Value::Text { codes: codes.to_vec(), show: charset::text, is_indexed: true }
}
