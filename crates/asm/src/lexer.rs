//! Source text to lines of tokens.

use crate::assembly::Place;
use crate::token::{Kind, Names, Token, TokenLine};
use std::collections::HashSet;
use std::sync::LazyLock;
use typein_basic::Span;

pub const MNEMONICS: &str = "adc add and bit call ccf cp cpd cpdr cpi cpir cpl daa dec di djnz ei \
    ex exx halt im in inc ind indr ini inir jp jr ld ldd lddr ldi ldir neg nop or otdr otir out \
    outd outi pop push res ret reti retn rl rla rlc rlca rld rr rra rrc rrca rrd rst sbc scf set \
    sla sll sra srl sub xor";
pub const DIRECTIVES: &str = "db defb defl defm defs defw ds dw else end endif endm endp equ exitm \
    if incbin include irp local macro org proc public rept .error .shift .warning";
pub const REGISTERS: &str = "a b c d e h l i r af af' bc de hl sp ix iy ixh ixl iyh iyl \
    nz z nc po pe p m";
const OPERATORS: &str = "defined eq ge gt high le low lt mod ne not nul shl shr";
/// Longer marks come before those that they start with.
const MARKS: [&str; 30] = [
    ",", "(", ")", "+", "-", "::", ":", "##", "<<", ">>", "<=", ">=", "<>", "!=", "==", "&&", "||",
    "[", "]", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">", "=",
];
const MAX_NAME: usize = 256;

fn reserved(word: &str) -> Option<&'static str> {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        [MNEMONICS, DIRECTIVES, REGISTERS, OPERATORS].iter().flat_map(|it| it.split(' ')).collect()
    });
    let mut buffer = [0; 8];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    WORDS.get(str::from_utf8(lower).ok()?).copied()
}

pub fn lex(text: &str, file: usize, names: &mut Names) -> Vec<TokenLine> {
    let place = |part: &str| Place { file, span: Span::of(part, text) };
    let mut lines = Vec::new();
    let mut tokens: Vec<Token> = Vec::new();
    for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        let mut rest = without_line_number(line);
        let mut has_key = false;
        loop {
            let start = rest.trim_start();
            if start.is_empty() || start.starts_with(';') || start.starts_with("//") {
                break;
            }
            let after_value = match tokens.last().map(|token| &token.kind) {
                Some(Kind::Number(_) | Kind::Text(_) | Kind::Key(")" | "$")) => true,
                Some(Kind::Name(_)) => has_key || start.len() == rest.len(),
                _ => false,
            };
            let (kind, length) = match tokens.last().and_then(Token::key) {
                Some("include" | "incbin") => file_name(start),
                Some(".error" | ".warning") => (Kind::Text(start.as_bytes().into()), start.len()),
                _ => token(start, after_value, names),
            };
            has_key |= matches!(kind, Kind::Key(key) if key != ":");
            tokens.push(Token { kind, place: place(&start[..length]) });
            rest = &start[length..];
        }
        if let (Some(first), Some(last)) = (tokens.first(), tokens.last()) {
            let place = Place { file, span: first.place.span.to(last.place.span) };
            let (tokens, is_indented) = (tokens.drain(..).collect(), line.starts_with([' ', '\t']));
            lines.push(TokenLine { tokens, place, number: index + 1, is_indented });
        }
    }
    lines
}

/// Old assemblers numbered their lines.
fn without_line_number(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.is_empty() || rest.starts_with([' ', '\t']) { rest } else { line }
}

fn run(text: &str, from: usize, is_part: impl Fn(u8) -> bool) -> usize {
    from + text.bytes().skip(from).take_while(|&byte| is_part(byte)).count()
}

/// The token that `text` starts with, and its length. After a value, `%` and `&` are operators.
fn token(text: &str, after_value: bool, names: &mut Names) -> (Kind, usize) {
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_?@.$".contains(&byte);
    let bytes = text.as_bytes();
    let second = bytes.get(1).copied().unwrap_or(b' ');
    let is_number = match bytes[0] {
        b'0'..=b'9' => true,
        b'$' | b'#' => second.is_ascii_hexdigit(),
        b'&' => !after_value && (second.is_ascii_hexdigit() || b"hHoOxX".contains(&second)),
        b'%' => !after_value && matches!(second, b'0' | b'1'),
        _ => false,
    };
    match bytes[0] {
        _ if is_number => {
            let length = run(text, 1, |byte| byte.is_ascii_alphanumeric() || b"$_".contains(&byte));
            (number(&text[..length]).map_or(Kind::Bad("not a number"), Kind::Number), length)
        }
        b'$' => (Kind::Key("$"), 1),
        b'?' if !in_name(second) => (Kind::Key("?"), 1),
        b'"' | b'\'' => string(bytes),
        first if in_name(first) => {
            let length = run(text, 1, in_name);
            let word = &text[..length];
            match reserved(word) {
                Some("af") if bytes.get(2) == Some(&b'\'') => (Kind::Key("af'"), 3),
                Some(key) => (Kind::Key(key), length),
                None if length > MAX_NAME => (Kind::Bad("this name is too long"), length),
                None if word.contains('$') => {
                    (Kind::Name(names.intern(&word.replace('$', ""))), length)
                }
                None => (Kind::Name(names.intern(word)), length),
            }
        }
        _ => match MARKS.iter().find(|&&mark| text.starts_with(mark)) {
            Some(&"::") => (Kind::Key(":"), 2),
            Some(mark) => (Kind::Key(mark), mark.len()),
            None => (Kind::Bad("this character has no meaning here"), text.ceil_char_boundary(1)),
        },
    }
}

/// In any of the usual notations. Only the low 16 bits are kept.
pub fn number(text: &str) -> Option<u16> {
    let text = text.to_ascii_lowercase();
    let prefixes = [("$", 16), ("#", 16), ("&h", 16), ("&x", 16), ("&o", 8), ("&", 16), ("%", 2)];
    let prefixed = |&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix));
    let suffixed = |&(suffix, radix)| Some((text.strip_suffix(suffix)?, radix));
    let (digits, radix) = (prefixes.iter().chain(&[("0x", 16)]).find_map(prefixed))
        .or_else(|| [('h', 16), ('b', 2), ('o', 8), ('q', 8), ('d', 10)].iter().find_map(suffixed))
        .or_else(|| prefixed(&("0b", 2)))
        .unwrap_or((&text, 10));
    let mut digits = digits.chars().filter(|c| !"$_".contains(*c)).peekable();
    digits.peek()?;
    digits.try_fold(0u16, |value, digit| {
        Some(value.wrapping_mul(radix).wrapping_add(digit.to_digit(radix.into())? as u16))
    })
}

fn string(source: &[u8]) -> (Kind, usize) {
    let (quote, mut at, mut text) = (source[0], 1, Vec::new());
    while let Some(&byte) = source.get(at) {
        at += 1;
        match (byte, source.get(at)) {
            (b'\'', Some(b'\'')) if quote == b'\'' => {
                text.push(byte);
                at += 1;
            }
            _ if byte == quote => return (Kind::Text(text.into()), at),
            (b'\\', Some(_)) if quote == b'"' => {
                let (code, length) = escape(&source[at..]);
                text.push(code);
                at += length;
            }
            _ => text.push(byte),
        }
    }
    (Kind::Bad("this string has no closing quote"), source.len())
}

/// The code for what follows a backslash, and how many bytes that takes.
fn escape(source: &[u8]) -> (u8, usize) {
    let digits = |from: usize, most: usize, radix: u8| {
        let digit = |&byte: &u8| char::from(byte).to_digit(radix.into());
        source[from..].iter().take(most).map_while(digit).fold((0u8, from), |(code, at), digit| {
            (code.wrapping_mul(radix).wrapping_add(digit as u8), at + 1)
        })
    };
    match source[0] {
        b'n' => (10, 1),
        b'r' => (13, 1),
        b't' => (9, 1),
        b'a' => (7, 1),
        b'x' | b'X' => digits(1, 2, 16),
        b'0'..=b'7' => digits(0, 3, 8),
        other => (other, 1),
    }
}

/// A file's name has no escapes, and needs no quotes.
fn file_name(text: &str) -> (Kind, usize) {
    let named = |name: &str| Kind::Text(name.as_bytes().into());
    match text.strip_prefix(['"', '\'']).map(|rest| rest.split_once(&text[..1])) {
        Some(Some((name, _))) => (named(name), name.len() + 2),
        Some(None) => (Kind::Bad("this name has no closing quote"), text.len()),
        None => {
            let length = text.find([' ', '\t', ';']).unwrap_or(text.len());
            (named(&text[..length]), length)
        }
    }
}
