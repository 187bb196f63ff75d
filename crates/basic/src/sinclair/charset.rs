//! The Spectrum's characters, to and from Unicode.

use super::escapes;
use super::keywords::{self, FIRST_BLOCK, FIRST_GRAPHIC, parameter_count};
use std::fmt::Write;

const BLOCKS: &str = "\u{0}▝▘▀▗▐▚▜▖▞▌▛▄▟▙█";

/// The code of a character that is not in ASCII.
pub fn code(character: char) -> Option<u8> {
    match character {
        '↑' => Some(b'^'),
        '£' => Some(b'`'),
        '©' => Some(0x7f),
        '\0' => None,
        _ => BLOCKS.chars().position(|it| it == character).map(|at| FIRST_BLOCK + at as u8),
    }
}

/// Codes as a listing writes them in a string or a remark.
pub fn text(codes: &[u8]) -> String {
    let mut text = String::new();
    let mut parameters = 0;
    for (index, &code) in codes.iter().enumerate() {
        if parameters > 0 {
            parameters -= 1;
            push_number(&mut text, code);
        } else if code == b'{' && reads_as_braced(&codes[index..]) {
            push_number(&mut text, code);
        } else {
            parameters = parameter_count(code);
            push(&mut text, code);
        }
    }
    text
}

fn reads_as_braced(codes: &[u8]) -> bool {
    let start = &codes[..codes.len().min(escapes::MAX_LENGTH)];
    escapes::braced(&String::from_utf8_lossy(start)).is_some()
}

pub fn push(text: &mut String, code: u8) {
    let half = |top: u8, bottom: u8| match (code & top != 0, code & bottom != 0) {
        (false, false) => ' ',
        (true, false) => '\'',
        (false, true) => '.',
        (true, true) => ':',
    };
    match code {
        b'\\' => text.push_str("\\\\"),
        b'`' => text.push('£'),
        0x7f => text.push('©'),
        b' '..=b'~' => text.push(code.into()),
        // Blanks at the end of a line do not survive an editor.
        ..b' ' | FIRST_BLOCK => push_number(text, code),
        0x81..FIRST_GRAPHIC => text.extend(['\\', half(2, 8), half(1, 4)]),
        FIRST_GRAPHIC..keywords::FIRST => {
            text.extend(['\\', char::from(code - FIRST_GRAPHIC + b'a')])
        }
        _ => text.extend(["\\{", keywords::spelling(code).unwrap_or_default(), "}"]),
    }
}

pub fn push_number(text: &mut String, code: u8) {
    write!(text, "\\{{{code}}}").expect("a string grows");
}
