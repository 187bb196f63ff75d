//! The CPC's characters, to and from Unicode.

use crate::notation::Escape;
use std::fmt::Write;
use std::sync::LazyLock;

/// The characters from 0x80 on, but for those that a listing would read as other codes.
static UPPER_HALF: LazyLock<Vec<Option<char>>> = LazyLock::new(|| {
    let written = |character| match character {
        ' ' | '‘' => None,
        // The key for `^` shows `↑`, so listings use it for that.
        '↑' => Some('⭡'),
        other => Some(other),
    };
    typein_text::cpc_characters().skip(0x80).map(written).collect()
});

/// The code of a character that is not in ASCII.
pub fn code(character: char) -> Option<u8> {
    let character = match character {
        // Programs print control codes, and the machine saves them into text as they are.
        '\x01'..='\u{9f}' if character != '\t' => return Some(character as u8),
        '↑' => return Some(b'^'),
        '▓' => return Some(0x7f),
        'µ' => 'μ',
        '⭣' => '↓',
        '⭠' => '←',
        '⭢' => '→',
        '⭥' => '↕',
        '⭤' => '↔',
        other => other,
    };
    UPPER_HALF.iter().position(|&it| it == Some(character)).map(|at| 0x80 + at as u8)
}

/// The `\{200}` that `text` starts with; any other backslash is itself.
pub fn escape(text: &str) -> Option<Escape> {
    let rest = text.strip_prefix("\\{")?;
    let inner = &rest[..rest.bytes().take(8).position(|byte| byte == b'}')?];
    let number = match inner.strip_prefix('&').or(inner.strip_prefix("0x")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok()?,
        None => inner.parse().ok()?,
    };
    let byte =
        u8::try_from(number).map_err(|_| format!("`\\{{{inner}}}` is no code from 0 to 255"));
    Some((byte.map(|byte| vec![byte]), inner.len() + 3))
}

/// Codes as a listing writes them in a string, a remark or `DATA`.
pub fn text(codes: &[u8]) -> String {
    let mut text = String::new();
    for (index, &code) in codes.iter().enumerate() {
        let character = match code {
            b'\\' if codes.get(index + 1) == Some(&b'{') => None,
            b' '..=b'~' => Some(char::from(code)),
            // Few fonts have what lies past the basic plane.
            0x80.. => UPPER_HALF[usize::from(code - 0x80)].filter(|&it| it < '\u{ffff}'),
            _ => None,
        };
        match character {
            Some(character) => text.push(character),
            None => push_number(&mut text, code),
        }
    }
    text
}

pub fn push_number(text: &mut String, code: u8) {
    write!(text, "\\{{{code}}}").expect("a string grows");
}
