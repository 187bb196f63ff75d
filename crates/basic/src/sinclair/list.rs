//! A stored line as text.

use super::charset::{self, push_number};
use super::keywords::{self, *};
use super::{float, number};
use crate::hex::to_hex;
use crate::language::{LINE_HEADER, StoredLine};

/// The line that `bytes` start with.
pub fn first_line(bytes: &[u8]) -> Option<StoredLine<'_>> {
    let (&[high, low, length_low, length_high], rest) = bytes.split_first_chunk::<LINE_HEADER>()?;
    let stated = usize::from(u16::from_le_bytes([length_low, length_high]));
    // A false length is an old way to keep a program from being listed.
    let length = if stated <= rest.len() { stated } else { true_length(rest)? };
    Some(StoredLine {
        number: u16::from_be_bytes([high, low]),
        body: rest[..length].strip_suffix(&[END_OF_LINE]).unwrap_or(&rest[..length]),
        whole: &bytes[..LINE_HEADER + length],
    })
}

fn true_length(body: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        match *body.get(at)? {
            END_OF_LINE => return Some(at + 1),
            NUMBER_MARK => at += 6,
            _ => at += 1,
        }
    }
}

pub fn text(body: &[u8]) -> String {
    let mut text = String::new();
    // Where the digits began that the next hidden number stands for.
    let mut digits: Option<usize> = None;
    let mut in_name = false;
    let mut at = 0;
    while let Some(&byte) = body.get(at) {
        let mut end = at + 1;
        match byte {
            REM => {
                push_keyword(&mut text, REM);
                let remark = charset::text(&body[end..]);
                return if remark.is_empty() { text.trim_end().into() } else { text + &remark };
            }
            b'"' => {
                let inner = body[end..].split(|&byte| byte == b'"').next().unwrap_or_default();
                text.extend(["\"", &charset::text(inner)]);
                end += inner.len();
                text.extend(body.get(end).map(|_| '"'));
                end += 1;
            }
            NUMBER_MARK if let Some(&hidden) = body[end..].first_chunk() => {
                let digits = digits.take().map(|start| &body[start..at]);
                end += hidden.len();
                // Building puts a hidden number after any spaces, as the ROM does.
                let is_early = body.get(end).is_some_and(|&next| next <= b' ');
                if is_early || usual_hidden(&text, digits) != Some(hidden) {
                    push_hidden(&mut text, hidden);
                }
            }
            ..=b' ' | b'@' | b'{' => {
                end = body.len().min(end + parameter_count(byte));
                body[at..end].iter().for_each(|&byte| push_number(&mut text, byte));
            }
            b':' if end < body.len() => text.push_str(": "),
            SPECTRUM | PLAY if matches!(body[..at], [] | [.., b':' | THEN]) => {
                push_keyword(&mut text, byte)
            }
            keywords::FIRST.. => push_keyword(&mut text, byte),
            _ => charset::push(&mut text, byte),
        }
        if byte > b' ' {
            let signs_exponent =
                b"+-".contains(&byte) && text[..text.len() - 1].ends_with(['e', 'E']);
            digits = match byte {
                b'0'..=b'9' | b'.' | BIN if !in_name => digits.or(Some(at)),
                _ => digits.filter(|_| matches!(byte, b'e' | b'E') || signs_exponent),
            };
            in_name = digits.is_none() && byte.is_ascii_alphanumeric();
        }
        at = end;
    }
    if body.last().is_some_and(|&last| last >= SPECTRUM) {
        text.truncate(text.trim_end().len());
    }
    text
}

/// With the spaces that `LIST` prints around it.
fn push_keyword(text: &mut String, token: u8) {
    let spelling = keywords::keyword(token).map_or("", |keyword| keyword.spelling);
    let is_word = spelling.starts_with(|c: char| c.is_ascii_alphabetic());
    let touches = text.ends_with(|c: char| c.is_ascii_alphanumeric() || "$\")".contains(c));
    if is_word && (touches || matches!(token, OR | AND | THEN | TO | STEP) && !text.ends_with(' '))
    {
        text.push(' ');
    }
    text.push_str(spelling);
    if is_word && !(RND..=PI).contains(&token) && !spelling.ends_with('#') {
        text.push(' ');
    }
}

/// The hidden number that building would put after `text`, which ends in `digits`.
fn usual_hidden(text: &str, digits: Option<&[u8]>) -> Option<[u8; 5]> {
    match digits {
        Some(digits) => number::from_digits(digits.trim_ascii_end()),
        // The room that DEF FN keeps for an argument.
        None => text.ends_with(|c: char| c.is_ascii_alphabetic() || c == '$').then_some([0; 5]),
    }
}

fn push_hidden(text: &mut String, hidden: [u8; 5]) {
    let value = float::show(float::value(hidden));
    if number::from_text(&value) == Some(hidden) {
        text.extend(["\\{=", &value, "}"]);
    } else {
        text.extend(["\\{=$", &to_hex(&hidden), "}"]);
    }
}

/// Each character and keyword that was typed, without hidden numbers and colours.
pub fn characters(mut body: &[u8]) -> impl Iterator<Item = u8> {
    let all = std::iter::from_fn(move || {
        let byte = *body.first()?;
        let length = if byte == NUMBER_MARK { 6 } else { 1 + parameter_count(byte) };
        body = body.get(length..).unwrap_or_default();
        Some(byte)
    });
    all.filter(|&byte| byte >= b' ')
}

/// How many places of the screen the line takes in the editor.
pub fn width(body: &[u8]) -> usize {
    characters(body).map(|byte| keywords::spelling(byte).map_or(1, |it| it.len() + 1)).sum()
}
