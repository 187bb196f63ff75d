//! How zmakebas, BASin and bas2tap write what a keyboard lacks.

use super::keywords::{self, FIRST_BLOCK, FIRST_GRAPHIC, NUMBER_MARK};
use super::number;
use crate::hex::from_hex;
use crate::notation::Escape;

/// No escape is longer, in bytes.
pub const MAX_LENGTH: usize = 128;

const FIRST_CONTROL: u8 = 0x10;
const CONTROLS: [&str; 8] = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB"];

/// The escape that `text` starts with, backslash and all.
pub fn backslash(text: &str) -> Escape {
    let one = |byte, length| (Ok(vec![byte]), length);
    match text.as_bytes()[1..] {
        [letter @ (b'a'..=b'u' | b'A'..=b'U'), ..] => one(graphic(letter), 2),
        [b'*', ..] => one(0x7f, 2),
        [byte @ (b'\\' | b'@' | b'`'), ..] => one(byte, 2),
        [left, right, ..] if let Some(code) = block(left, right) => one(code, 3),
        [b'#', ..] => match text.get(2..5).and_then(|digits| digits.parse().ok()) {
            Some(byte) => one(byte, 5),
            None => (Err("`\\#` needs three digits, from 000 to 255".into()), 2),
        },
        [b'{', ..] => match between_braces(&text[1..]) {
            Some(inner) => {
                let unknown =
                    || format!("`\\{{{inner}}}` is no code from 0 to 255, colour or keyword");
                (backslash_braces(inner).ok_or_else(unknown), inner.len() + 3)
            }
            None => (Err("this `\\{` has no `}`".into()), 2),
        },
        // Listings from elsewhere draw with backslashes, and zmakebas lets them.
        _ => one(b'\\', 1),
    }
}

fn graphic(letter: u8) -> u8 {
    FIRST_GRAPHIC + (letter.to_ascii_lowercase() - b'a')
}

fn block(left: u8, right: u8) -> Option<u8> {
    let half =
        |drawn| [(b' ', 0), (b'\'', 1), (b'.', 4), (b':', 5)].into_iter().find(|it| it.0 == drawn);
    Some(FIRST_BLOCK | half(left)?.1 << 1 | half(right)?.1)
}

fn between_braces(text: &str) -> Option<&str> {
    text.bytes().take(MAX_LENGTH).position(|byte| byte == b'}').map(|end| &text[1..end])
}

fn backslash_braces(inner: &str) -> Option<Vec<u8>> {
    if let Some(value) = inner.strip_prefix('=') {
        let bytes = match value.strip_prefix('$') {
            Some(hex) => from_hex(hex)?.try_into().ok()?,
            None => number::from_text(value)?,
        };
        return Some([&[NUMBER_MARK], &bytes[..]].concat());
    }
    let keyword = || keywords::all().find(|(spelling, _)| spelling.eq_ignore_ascii_case(inner));
    let single = c_number(inner).or_else(|| keyword().map(|(_, token)| token));
    single.map(|byte| vec![byte]).or_else(|| control(inner)).or_else(|| basin_controls(inner))
}

/// As C's `strtol` reads it, which is what zmakebas uses.
fn c_number(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => u8::from_str_radix(&text[2..], 16).ok(),
        [b'0', ..] => u8::from_str_radix(text, 8).ok(),
        _ => text.parse().ok(),
    }
}

/// `INK 2`, `AT 1,2` or `TAB 5`.
fn control(text: &str) -> Option<Vec<u8>> {
    let (name, numbers) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let index = CONTROLS.iter().position(|control| control.eq_ignore_ascii_case(name))?;
    let numbers: Vec<u8> =
        numbers.split(',').map(|it| it.trim().parse().ok()).collect::<Option<_>>()?;
    let code = FIRST_CONTROL + index as u8;
    match (CONTROLS[index], &numbers[..]) {
        ("AT", &[row, column]) => Some(vec![code, row, column]),
        ("TAB", &[column]) => Some(vec![code, column, 0]),
        ("AT", _) => None,
        (_, &[value]) => Some(vec![code, value]),
        _ => None,
    }
}

/// A run such as `i2p7b1`, `vi` or `a3,4`, whose letters are in the order of the control codes.
fn basin_controls(text: &str) -> Option<Vec<u8>> {
    let text = text.to_ascii_lowercase().replace("vi", "v1").replace("vn", "v0");
    let mut values = text.split(char::is_alphabetic);
    values.next().filter(|before| before.is_empty() && !text.is_empty())?;
    let mut codes = Vec::new();
    for (letter, values) in text.matches(char::is_alphabetic).zip(values) {
        codes.push(FIRST_CONTROL + "ipfbvoat".find(letter)? as u8);
        let values: Vec<u8> =
            values.split(',').map(|it| it.trim().parse().ok()).collect::<Option<_>>()?;
        codes.extend(Some(values).filter(|it| it.len() == if letter == "a" { 2 } else { 1 })?);
    }
    Some(codes)
}

/// The escape of bas2tap's that `text` starts with, if it starts with one.
pub fn braced(text: &str) -> Option<Escape> {
    let inner = between_braces(text)?;
    let bytes = match *inner.to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'U'] => vec![graphic(letter)],
        // The block on a digit's key, without or with CAPS SHIFT.
        [b'-', key @ b'1'..=b'8'] => vec![FIRST_BLOCK | key & 7],
        [b'+', key @ b'1'..=b'8'] => vec![FIRST_BLOCK | (key & 7 ^ 15)],
        [b'(', b'C', b')'] => vec![0x7f],
        [b'C', b'O', b'D', b'E'] => vec![keywords::CODE],
        [b'C', b'A', b'T'] => vec![keywords::CAT],
        [_, _] => from_hex(inner)?,
        _ => control(inner)?,
    };
    Some((Ok(bytes), inner.len() + 2))
}

/// Whether a listing has bas2tap's escapes, and none that only the others have.
pub fn are_braced<'a>(pieces: impl Iterator<Item = &'a str> + Clone) -> bool {
    let starting = |mark| {
        let pieces = pieces.clone();
        pieces.flat_map(move |piece| piece.match_indices(mark).map(move |(at, _)| &piece[at..]))
    };
    // A drawing may have `\ .` or `\\` by chance, so only the unmistakable escapes count.
    let unmistakable = |text: &str| {
        let next = text.as_bytes().get(1);
        backslash(text).1 > 1
            && next.is_some_and(|it| it.is_ascii_lowercase() || b"{#".contains(it))
    };
    starting('{').any(|text| braced(text).is_some()) && !starting('\\').any(unmistakable)
}
