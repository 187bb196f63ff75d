//! Numbers as the ROM reads them from a typed line.

use super::float::{self, Real};
use super::token::*;
use crate::code::{Code, skip_spaces, skip_while, typed_at};
use crate::diagnostic::Span;
use crate::syntax::Number;

/// The ROM reads no more significant digits than this; the rest only shift the point.
const MAX_DIGITS: i32 = 12;

pub enum Reading {
    /// The token and its value.
    Number(Vec<u8>),
    /// Not a number after all: the ROM stores the characters.
    Text,
    /// The ROM says so, and stores the characters.
    Overflow,
}

pub fn integer(value: u16) -> Vec<u8> {
    match value.to_le_bytes() {
        [digit @ ..10, 0] => vec![ZERO + digit],
        [byte, 0] => vec![BYTE, byte],
        _ if value > i16::MAX as u16 => real(Real::from_whole(value.into())),
        _ => with_word(WORD, value),
    }
}

fn real(value: Real) -> Vec<u8> {
    [&[REAL], &value.bytes()[..]].concat()
}

pub fn with_word(token: u8, value: u16) -> Vec<u8> {
    [&[token], &value.to_le_bytes()[..]].concat()
}

/// The digits from `at` on, `None` past 65535, and the index after them.
fn unsigned(codes: &[Code], at: usize, radix: u32) -> (Option<u16>, usize) {
    let end = skip_while(codes, at, |byte| char::from(byte).is_digit(radix));
    let value = codes[at..end].iter().try_fold(0u16, |value, code| {
        value.checked_mul(radix as u16)?.checked_add(char::from(code.byte).to_digit(radix)? as u16)
    });
    (value, end)
}

pub fn line_number(codes: &[Code], at: usize) -> (Reading, usize) {
    match unsigned(codes, at, 10) {
        (Some(line @ 1..), end) => (Reading::Number(with_word(LINE_NUMBER, line)), end),
        (_, end) => (Reading::Text, end),
    }
}

/// `&FF`, `&HFF` or `&X101`.
pub fn based(codes: &[Code], at: usize) -> (Reading, usize) {
    let mark = skip_spaces(codes, at + 1);
    let (token, radix, start) = match typed_at(codes, mark).map(|byte| byte.to_ascii_uppercase()) {
        Some(b'X') => (BINARY, 2, skip_spaces(codes, mark + 1)),
        Some(b'H') => (HEXADECIMAL, 16, skip_spaces(codes, mark + 1)),
        _ => (HEXADECIMAL, 16, mark),
    };
    match unsigned(codes, start, radix) {
        (_, end) if end == start => (Reading::Text, end),
        (Some(value), end) => (Reading::Number(with_word(token, value)), end),
        (None, end) => (Reading::Overflow, end),
    }
}

/// A decimal number's digits, which may have spaces between them.
#[derive(Default)]
struct Digits {
    value: u64,
    significant: i32,
}

impl Digits {
    /// Reads on from `at`, and says how many digits there were.
    fn read(&mut self, codes: &[Code], at: &mut usize) -> i32 {
        let mut count = 0;
        while let Some(digit @ b'0'..=b'9') = typed_at(codes, skip_spaces(codes, *at)) {
            *at = skip_spaces(codes, *at) + 1;
            count += 1;
            self.significant += i32::from(self.significant > 0 || digit != b'0');
            if self.significant <= MAX_DIGITS {
                self.value = self.value * 10 + u64::from(digit - b'0');
            }
        }
        count
    }
}

pub fn decimal(codes: &[Code], start: usize) -> (Reading, usize) {
    let (mut digits, mut at) = (Digits::default(), start);
    let whole_digits = digits.read(codes, &mut at);
    let has_point = typed_at(codes, skip_spaces(codes, at)) == Some(b'.');
    if has_point {
        at = skip_spaces(codes, at) + 1;
    }
    let places = if has_point { digits.read(codes, &mut at) } else { 0 };
    if whole_digits + places == 0 {
        return (Reading::Text, start + 1);
    }
    let exponent = exponent(codes, &mut at);
    if let (Ok(value), false, None) = (u16::try_from(digits.value), has_point, exponent) {
        return (Reading::Number(integer(value)), at);
    }
    let power = exponent.unwrap_or(0) + (digits.significant - MAX_DIGITS).max(0) - places;
    let value = Real::from_whole(digits.value).scaled(power.clamp(-127, 127));
    (value.map_or(Reading::Overflow, |value| Reading::Number(real(value))), at)
}

fn exponent(codes: &[Code], at: &mut usize) -> Option<i32> {
    let mark = skip_spaces(codes, *at);
    typed_at(codes, mark).filter(|byte| byte.eq_ignore_ascii_case(&b'e'))?;
    let mut start = skip_spaces(codes, mark + 1);
    let sign = typed_at(codes, start).filter(|byte| b"+-".contains(byte));
    if sign.is_some() {
        start = skip_spaces(codes, start + 1);
    }
    let (size, end) = Some(unsigned(codes, start, 10)).filter(|&(_, end)| end > start)?;
    *at = end;
    let size = size.filter(|&size| size < 100).map_or(127, i32::from);
    Some(if sign == Some(b'-') { -size } else { size })
}

/// Whether the ROM stores `text` as the real number `bytes`.
pub fn reads_as(text: &str, bytes: [u8; 5]) -> bool {
    let codes: Vec<_> = text.bytes().map(|byte| Code::typed(byte, Span::default())).collect();
    matches!(decimal(&codes, 0).0, Reading::Number(stored) if stored[1..] == bytes)
}

/// The number that a token and its value stand for.
pub fn stored(piece: &[u8]) -> Number {
    let [low, high] = match *piece {
        [REAL, a, b, c, d, e] => {
            let bytes = [a, b, c, d, e];
            return Number { value: float::value(bytes), bytes };
        }
        [_, low, high] => [low, high],
        [_, byte] => [byte, 0],
        _ => [piece[0] - ZERO, 0],
    };
    Number { value: i16::from_le_bytes([low, high]).into(), bytes: [low, high, 0, 0, 0] }
}
