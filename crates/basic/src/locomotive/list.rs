//! A stored line as text.

use super::charset::{self, push_number};
use super::keywords::{self, APOSTROPHE, ELSE, FN, FUNCTION, WHOLE_DIVIDE};
use super::token::{self, *};
use super::{float, number};
use crate::decimal::Decimal;
use crate::language::{LINE_HEADER, StoredLine};
use crate::values::word;

/// The line that `bytes` start with.
pub fn first_line(bytes: &[u8]) -> Option<StoredLine<'_>> {
    let length = word(bytes.get(..LINE_HEADER)?, 0);
    let body = bytes.get(LINE_HEADER..length)?;
    Some(StoredLine {
        number: word(bytes, 2) as u16,
        body: body.strip_suffix(&[0]).unwrap_or(body),
        whole: &bytes[..length],
    })
}

pub fn text(body: &[u8]) -> String {
    let mut text = String::new();
    let mut previous = 0;
    for range in token::pieces(body) {
        let after = body.get(range.end).copied();
        let piece = match body.get(range.clone()) {
            Some([COLON]) if matches!(after, Some(ELSE | APOSTROPHE)) => continue,
            // These would open a label, or join the next line to this one.
            Some([b'@']) if text.trim().is_empty() => None,
            Some([WHOLE_DIVIDE]) if body[range.end..].iter().all(|&byte| byte == b' ') => None,
            piece => piece.and_then(piece_text),
        };
        match piece {
            Some(piece) => {
                if would_run_together(previous, &text, &piece) {
                    text.push(' ');
                }
                text.push_str(&piece);
            }
            None => body
                .iter()
                .take(range.end)
                .skip(range.start)
                .for_each(|&it| push_number(&mut text, it)),
        }
        previous = body[range.start];
    }
    match text.strip_suffix('\\') {
        Some(before) => format!("{before}\\{{92}}"),
        None => text,
    }
}

/// A program that was squeezed may have no space between a keyword and a name.
fn would_run_together(previous: u8, text: &str, piece: &str) -> bool {
    let is_word = previous >= keywords::FIRST && previous != FN || is_name(previous);
    let in_name = |c: char| c.is_ascii_alphanumeric() || c == '.';
    is_word && text.ends_with(in_name) && piece.starts_with(in_name)
}

fn piece_text(piece: &[u8]) -> Option<String> {
    let name = |bytes| {
        Some(token::name(bytes))
            .filter(|it| it.chars().all(|c| c.is_ascii_alphanumeric() || c == '.'))
    };
    Some(match *piece {
        [COLON] => ":".into(),
        [token, _, _, ref rest @ ..] if is_name(token) => name(rest)? + suffix(token),
        [BAR, _, ref rest @ ..] => format!("|{}", name(rest)?),
        [digit @ ZERO..=TEN] => (digit - ZERO).to_string(),
        [BYTE, value] => value.to_string(),
        [WORD | LINE_NUMBER, ..] => word(piece, 1).to_string(),
        [BINARY, ..] => format!("&X{:b}", word(piece, 1)),
        [HEXADECIMAL, ..] => format!("&{:X}", word(piece, 1)),
        [REAL, a, b, c, d, e] => real([a, b, c, d, e]),
        [FUNCTION, token] => keywords::function(token)?.spelling.into(),
        [token @ keywords::FIRST..=u8::MAX, ref rest @ ..] => {
            keywords::keyword(token)?.spelling.to_owned() + &charset::text(rest)
        }
        [b' '..=b'~', ..] => charset::text(piece),
        _ => return None,
    })
}

/// The shortest text that the ROM reads back as `bytes`, or else what `LIST` would show.
fn real(bytes: [u8; 5]) -> String {
    let value = float::value(bytes);
    if value == 0.0 {
        return "0.0".into();
    }
    let written = |digits| {
        let decimal = Decimal::new(value, digits);
        match decimal.point {
            -7..=12 if value < 32768.0 && !decimal.fixed().contains('.') => decimal.fixed() + ".0",
            -7..=12 => decimal.fixed(),
            _ => decimal.scientific(2),
        }
    };
    (1..=12).map(written).find(|text| number::reads_as(text, bytes)).unwrap_or_else(|| written(9))
}
