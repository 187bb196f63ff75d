//! Turns a typed line into its stored form, step for step as the ROM does.

use super::keywords::{self, *};
use super::number::{self, Reading};
use super::token::{self, *};
use crate::code::{Code, skip_while, span_of, string_end, typed_at};
use crate::labels::Labels;
use crate::problem::Problem;
use crate::table::Index;
use std::sync::LazyLock;

static KEYWORDS_10: LazyLock<Index<u8>> = LazyLock::new(|| Index::new(keywords::all(false)));
static KEYWORDS_11: LazyLock<Index<u8>> = LazyLock::new(|| Index::new(keywords::all(true)));

/// How the ROM will take the next digit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Digits {
    Number,
    LineNumber,
    /// Straight after a name, it is only a character.
    Text,
}

struct Lexer<'a> {
    codes: &'a [Code],
    is_11: bool,
    keywords: &'static Index<u8>,
    labels: &'a Labels,
    problems: &'a mut Vec<Problem>,
    out: Vec<Code>,
    digits: Digits,
}

pub fn tokenize(
    codes: &[Code],
    is_11: bool,
    labels: &Labels,
    problems: &mut Vec<Problem>,
) -> Vec<Code> {
    let out = Vec::with_capacity(codes.len() * 2);
    let keywords = if is_11 { &KEYWORDS_11 } else { &KEYWORDS_10 };
    let mut lexer = Lexer { codes, is_11, keywords, labels, problems, out, digits: Digits::Number };
    let mut at = 0;
    while at < codes.len() {
        at = lexer.step(at);
    }
    lexer.out
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'.'
}

impl Lexer<'_> {
    /// Reads what starts at `at`, and gives the index past it.
    fn step(&mut self, at: usize) -> usize {
        let codes = self.codes;
        match typed_at(codes, at) {
            None | Some(b' ') => self.copy(at, at + 1),
            Some(..b' ') if self.is_11 => self.put(b" ", at, at + 1),
            Some(..b' ') => self.symbol(at, b' '),
            Some(b'"') => self.copy(at, string_end(codes, at)),
            Some(b'A'..=b'Z' | b'a'..=b'z') => self.word(at),
            Some(first @ (b'0'..=b'9' | b'.')) => match self.digits {
                Digits::Number => self.number(at, number::decimal(codes, at)),
                Digits::LineNumber if first != b'.' => {
                    self.number(at, number::line_number(codes, at))
                }
                _ => self.copy(at, at + 1),
            },
            Some(b'&') => self.number(at, number::based(codes, at)),
            Some(BAR) => self.extension(at),
            Some(b'@') if let Some(end) = self.label(at) => end,
            Some(0x80..) => {
                self.drop(at, "the CPC drops this character, as it is in no string, remark or DATA")
            }
            Some(byte) => self.symbol(at, byte),
        }
    }

    fn copy(&mut self, at: usize, end: usize) -> usize {
        self.out.extend(&self.codes[at..end]);
        end
    }

    fn drop(&mut self, at: usize, message: &str) -> usize {
        Problem::warning("character", self.codes[at].span, message).add_to(self.problems);
        at + 1
    }

    fn put(&mut self, bytes: &[u8], at: usize, end: usize) -> usize {
        let span = span_of(&self.codes[at..end]);
        self.out.extend(bytes.iter().map(|&byte| Code::typed(byte, span)));
        end
    }

    fn number(&mut self, at: usize, (reading, end): (Reading, usize)) -> usize {
        match reading {
            Reading::Number(bytes) => self.put(&bytes, at, end),
            Reading::Text => self.copy(at, end),
            Reading::Overflow => {
                let max = if self.codes[at].byte == b'&' { "&FFFF" } else { "1.7e38" };
                let message = format!("this number is too big: the CPC's end at {max}");
                Problem::syntax(span_of(&self.codes[at..end]), message).add_to(self.problems);
                self.copy(at, end)
            }
        }
    }

    /// Any `@` that is no label asks for a variable's address.
    fn label(&mut self, at: usize) -> Option<usize> {
        let is_variable = |end| typed_at(self.codes, end).is_some_and(|it| b"$%!(".contains(&it));
        let found = self.labels.at(self.codes, at).filter(|&(_, end)| !is_variable(end));
        let (line, end) = match found {
            None if self.digits == Digits::LineNumber && !self.labels.is_empty() => {
                let (problem, end) = self.labels.unknown(self.codes, at)?;
                problem.add_to(self.problems);
                (1, end)
            }
            found => found?,
        };
        let bytes = match self.digits {
            Digits::LineNumber => number::with_word(LINE_NUMBER, line),
            _ => number::integer(line),
        };
        Some(self.put(&bytes, at, end))
    }

    fn word(&mut self, at: usize) -> usize {
        let runs_on = |end: usize| {
            is_name_byte(self.codes[end - 1].byte)
                && typed_at(self.codes, end).is_some_and(is_name_byte)
        };
        match self.keywords.at(self.codes, at) {
            Some((keyword, end)) if keyword == FN || !runs_on(end) => {
                self.keyword(keyword, at, end)
            }
            _ => self.name(at),
        }
    }

    fn keyword(&mut self, keyword: u8, at: usize, end: usize) -> usize {
        self.digits = match keyword {
            RESTORE | AUTO | RENUM | DELETE | EDIT | RESUME | ERL | ELSE | RUN | LIST | GOTO
            | THEN | GOSUB => Digits::LineNumber,
            _ => Digits::Number,
        };
        match keyword {
            ..FIRST => self.put(&[FUNCTION, keyword], at, end),
            ELSE | APOSTROPHE => self.put(&[COLON, keyword], at, end),
            _ => self.put(&[keyword], at, end),
        };
        match keyword {
            REM | APOSTROPHE => self.copy(end, self.codes.len()),
            _ if token::takes_text(keyword) => self.text(end),
            _ => end,
        }
    }

    fn text(&mut self, mut at: usize) -> usize {
        while at < self.codes.len() {
            at = match typed_at(self.codes, at) {
                Some(b':') => break,
                Some(b'"') => self.copy(at, string_end(self.codes, at)),
                Some(b'@') if let Some((line, end)) = self.labels.at(self.codes, at) => {
                    self.put(line.to_string().as_bytes(), at, end)
                }
                Some(..b' ') if self.is_11 => self.put(b" ", at, at + 1),
                Some(0x80..) if self.is_11 => {
                    self.drop(at, "BASIC 1.1 drops this character, as it is not between quotes")
                }
                _ => self.copy(at, at + 1),
            };
        }
        at
    }

    fn name(&mut self, at: usize) -> usize {
        let name_end = skip_while(self.codes, at, is_name_byte);
        let (token, end) = match typed_at(self.codes, name_end) {
            Some(b'%') => (INTEGER_NAME, name_end + 1),
            Some(b'$') => (STRING_NAME, name_end + 1),
            Some(b'!') => (REAL_NAME, name_end + 1),
            _ => (PLAIN_NAME, name_end),
        };
        let mut bytes = vec![token, 0, 0];
        bytes.extend(self.codes[at..name_end].iter().map(|code| code.byte));
        self.digits = Digits::Text;
        self.put_name(bytes, at, end)
    }

    fn extension(&mut self, at: usize) -> usize {
        let end = skip_while(self.codes, at + 1, is_name_byte);
        let mut bytes = vec![BAR, 0];
        bytes.extend(self.codes[at + 1..end].iter().map(|code| code.byte.to_ascii_uppercase()));
        self.digits = Digits::Number;
        self.put_name(bytes, at, end)
    }

    fn put_name(&mut self, mut bytes: Vec<u8>, at: usize, end: usize) -> usize {
        if let Some(last) = bytes.last_mut() {
            *last |= 0x80;
        }
        self.put(&bytes, at, end)
    }

    fn symbol(&mut self, at: usize, byte: u8) -> usize {
        let (token, end) = self.keywords.at(self.codes, at).unwrap_or((byte, at + 1));
        if matches!(token, PRINT | APOSTROPHE) {
            return self.keyword(token, at, end);
        }
        if matches!(byte, b':' | b'#') || self.digits == Digits::Text {
            self.digits = Digits::Number;
        }
        self.put(&[if byte == b':' { COLON } else { token }], at, end)
    }
}
