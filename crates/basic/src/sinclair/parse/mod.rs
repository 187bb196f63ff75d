//! The syntax check of the Spectrum's editor, which knows the type of everything.

mod expression;
mod hints;
mod input_output;
mod statement;
mod variable;

use super::keywords::{self, *};
use super::list;
use super::number::skip_unseen;
use crate::code::Code;
use crate::parser::{self, Parsed};
use crate::piece::{Class, Piece};

/// The tokens of the pieces that are more than one byte.
const NAME: u8 = b'a';
const NUMBER: u8 = b'0';
const STRING: u8 = b'"';

/// The ROM counts statements in a signed byte.
const MAX_STATEMENTS: usize = 127;

type Parser<'a> = parser::Parser<'a, State>;

struct State {
    is_128: bool,
    /// The line opens more brackets than it closes.
    is_unbalanced: bool,
}

pub fn line(codes: &[Code], is_128: bool) -> Parsed {
    let pieces = pieces(codes);
    let count = |bracket| pieces.iter().filter(|piece| piece.token == bracket).count();
    let state = State { is_128, is_unbalanced: count(b'(') > count(b')') };
    let mut parser = Parser::new(codes, pieces, b':', list::text, state);
    loop {
        let start = parser.at;
        if parser.parsed.statements.len() == MAX_STATEMENTS {
            let error = parser.error_from(start, "a line holds at most 127 statements");
            let kind = parser.recover(start, *error, THEN, Parser::salvage);
            parser.push(start, None, kind);
            return parser.parsed;
        }
        let keyword = parser.peek().and_then(keywords::keyword);
        let kind = parser
            .statement()
            .unwrap_or_else(|error| parser.recover(start, *error, THEN, Parser::salvage));
        parser.push(start, keyword, kind);
        // `THEN` needs no colon after it.
        if !(parser.at > start && parser.previous() == Some(THEN) || parser.take(b':')) {
            return parser.parsed;
        }
    }
}

fn class(token: u8) -> Class {
    match token {
        REM => Class::Remark,
        NAME => Class::Variable,
        NUMBER => Class::Number,
        STRING => Class::String,
        AT | TAB | FN | SPECTRUM | PLAY | LINE.. => Class::Keyword,
        NOT | OR..=UNEQUAL | b'+' | b'-' | b'*' | b'/' | b'^' | b'=' | b'<' | b'>' => {
            Class::Operator
        }
        RND.. => Class::Function,
        _ => Class::Punctuation,
    }
}

pub fn pieces(codes: &[Code]) -> Vec<Piece> {
    let mut pieces = Vec::with_capacity(codes.len() / 2);
    let mut at = skip_unseen(codes, 0);
    while let Some(code) = codes.get(at) {
        let (token, end) = match code.byte {
            REM => (REM, codes.len()),
            NUMBER_MARK => (NUMBER_MARK, at + 6),
            STRING => (STRING, string_end(codes, at)),
            b'0'..=b'9' | b'.' | BIN => (NUMBER, number_end(codes, at)),
            letter if letter.is_ascii_alphabetic() => {
                (NAME, run_end(codes, at, |byte| byte.is_ascii_alphanumeric()))
            }
            other => (other, at + 1),
        };
        let end = end.min(codes.len());
        // A mark on its own is the room that DEF FN keeps for an argument.
        pieces.extend((token != NUMBER_MARK).then_some(Piece {
            token,
            class: class(token),
            range: at..end,
        }));
        at = skip_unseen(codes, end);
    }
    pieces
}

/// Past the code at `at` and those after it that pass `test`, whatever is unseen between them.
fn run_end(codes: &[Code], at: usize, mut test: impl FnMut(u8) -> bool) -> usize {
    let mut end = at + 1;
    loop {
        let next = skip_unseen(codes, end);
        match codes.get(next) {
            Some(code) if test(code.byte) => end = next + 1,
            _ => return end,
        }
    }
}

/// The lexer has already read the digits, and put the hidden number after them.
fn number_end(codes: &[Code], at: usize) -> usize {
    let mut previous = 0;
    let end = run_end(codes, at, |byte| {
        let after_e = matches!(std::mem::replace(&mut previous, byte), b'e' | b'E');
        byte.is_ascii_digit() || b".eE".contains(&byte) || after_e && b"+-".contains(&byte)
    });
    let mark = skip_unseen(codes, end);
    if codes.get(mark).is_some_and(|code| code.byte == NUMBER_MARK) { mark + 6 } else { end }
}

/// Two quotes in a row stand for one.
fn string_end(codes: &[Code], at: usize) -> usize {
    let mut open = true;
    let inside = codes[at + 1..].iter().take_while(|code| {
        let belongs = open || code.byte == STRING;
        open ^= code.byte == STRING;
        belongs
    });
    at + 1 + inside.count()
}
