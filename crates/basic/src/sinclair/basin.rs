//! The lines that BASin writes above a program.

use super::number;
use crate::diagnostic::{Diagnostic, Span};
use crate::language::Header;
use crate::notation::Notation;

/// Two spaces, which is what BASin writes for a program that has no line to start at.
const NO_AUTOSTART: u16 = 0x2020;

pub fn header(row: &str) -> Option<Header<'_>> {
    let (word, rest) = row.trim_end().split_once(' ')?;
    let rest = rest.trim_start();
    let all = |test: fn(&u8) -> bool| rest.as_bytes().iter().all(test);
    match word.to_ascii_lowercase().as_str() {
        "check" if all(u8::is_ascii_hexdigit) => Some(Header::Checksum),
        "auto" if all(u8::is_ascii_digit) => {
            let is_doubtful = matches!(rest.parse(), Ok(NO_AUTOSTART | 10_000..) | Err(_));
            Some(Header::Autostart(rest, is_doubtful))
        }
        "var" if rest.contains(':') => Some(Header::Variable(rest)),
        _ => None,
    }
}

/// A saved variable such as `a: Num = 5`, as the machine stores it.
pub fn variable(text: &str, span: Span, notation: &Notation) -> Result<Vec<u8>, Diagnostic> {
    // BASin writes a string array as one string, and doubles no quotes.
    let strings = |values: &str| {
        let inner = values.strip_prefix('"')?.strip_suffix('"')?;
        notation.encode(text, Span::of(inner, text)).ok()
    };
    encode(&text[span.range()], strings).ok_or_else(|| {
        Diagnostic::error("notation", span, "this is not a variable as BASin saves it")
            .help("write `Var a: Num = 1`, `Var a$: Str = \"x\"` or `Var a: NumArray(2) = 1, 2`")
    })
}

fn encode(text: &str, strings: impl Fn(&str) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
    let (name, rest) = text.split_once(':')?;
    let (kind, values) = rest.split_once('=')?;
    let (kind, sizes) = kind.trim().trim_end_matches(')').split_once('(').unwrap_or((kind, ""));
    let mut name = name.replace(['$', ' '], "").to_ascii_lowercase().into_bytes();
    let letter = name.first().filter(|first| first.is_ascii_lowercase())? & 0x1f;
    let values = values.trim();
    let numbers =
        || values.split(',').map(|it| number::from_text(it.trim())).collect::<Option<Vec<_>>>();
    match (kind.trim().to_ascii_lowercase().as_str(), name.len()) {
        ("num", 1) => Some([&[0x60 | letter], &number::from_text(values)?[..]].concat()),
        ("num", length) => {
            name[0] = 0xa0 | letter;
            name[length - 1] |= 0x80;
            Some([&name, &number::from_text(values)?[..]].concat())
        }
        ("numfor", 1) => {
            let [value, limit, step, line, statement] = numbers()?[..] else { return None };
            let place = [line[2], line[3], statement[2]];
            Some([&[0xe0 | letter][..], &value, &limit, &step, &place].concat())
        }
        ("str", 1) => with_length(0x40 | letter, &strings(values)?),
        ("numarray", 1) => array(0x80 | letter, sizes, &numbers()?.concat(), 5),
        ("strarray", 1) => array(0xc0 | letter, sizes, &strings(values)?, 1),
        _ => None,
    }
}

fn array(name: u8, sizes: &str, data: &[u8], element_size: usize) -> Option<Vec<u8>> {
    let sizes: Vec<u16> =
        sizes.split(',').map(|it| it.trim().parse().ok()).collect::<Option<_>>()?;
    let length = sizes.iter().try_fold(element_size, |all, &size| all.checked_mul(size.into()))?;
    let mut body = vec![u8::try_from(sizes.len()).ok()?];
    body.extend(sizes.iter().flat_map(|size| size.to_le_bytes()));
    body.extend(data);
    with_length(name, &body).filter(|_| data.len() == length)
}

fn with_length(name: u8, body: &[u8]) -> Option<Vec<u8>> {
    Some([&[name], &u16::try_from(body.len()).ok()?.to_le_bytes()[..], body].concat())
}
