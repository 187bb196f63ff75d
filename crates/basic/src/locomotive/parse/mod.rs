//! Finds what the CPC would only find once it ran the line.

mod arguments;
mod expression;
mod hints;
mod input_output;
mod statement;
mod text;
mod variable;

use super::keywords::{self, *};
use super::list;
use super::token::{self, *};
use crate::code::{Code, bytes_of};
use crate::parser::{self, Parsed};
use crate::piece::{Class, Piece};
use crate::syntax::{StatementKind, Type};

type Parser<'a> = parser::Parser<'a, State>;

struct State {
    is_11: bool,
    /// The type of a name that has no suffix.
    plain: Type,
    /// How many `IF`s still lack their `ELSE`.
    open_ifs: usize,
}

fn class(token: u8) -> Class {
    match token {
        REM | APOSTROPHE => Class::Remark,
        _ if token::takes_text(token) => Class::Text,
        _ if token::is_name(token) => Class::Variable,
        LINE_NUMBER | LINE_ADDRESS => Class::LineNumber,
        ZERO..=REAL => Class::Number,
        b'"' => Class::String,
        FUNCTION | MID | ERL => Class::Function,
        GREATER..=NOT | b'@' => Class::Operator,
        BAR | FIRST.. => Class::Keyword,
        _ => Class::Punctuation,
    }
}

pub fn pieces(codes: &[Code]) -> Vec<Piece> {
    let bytes = bytes_of(codes);
    let piece = |range: std::ops::Range<usize>| {
        // A piece that is cut short is no token at all.
        let token = if range.end > bytes.len() { 0 } else { bytes[range.start] };
        Piece { token, class: class(token), range: range.start..range.end.min(bytes.len()) }
    };
    token::pieces(&bytes).map(piece).filter(|piece| piece.token != b' ').collect()
}

/// Whether the line may make a name with no suffix a string's.
pub fn has_defstr(codes: &[Code]) -> bool {
    codes.iter().any(|code| code.byte == DEFSTR)
        && pieces(codes).iter().any(|it| it.token == DEFSTR)
}

pub fn line(codes: &[Code], is_11: bool, has_defstr: bool) -> Parsed {
    let plain = if has_defstr { Type::Any } else { Type::Number };
    let state = State { is_11, plain, open_ifs: 0 };
    let mut parser = Parser::new(codes, pieces(codes), COLON, list::text, state);
    while let Some(token) = parser.peek() {
        if parser.take(COLON) {
            // A last colon is nothing, but to BASIC 1.0's `READ`.
            if parser.peek().is_none() && parser.token_at(parser.at.wrapping_sub(2)) == Some(DATA) {
                parser.push(parser.at - 1, None, StatementKind::Empty);
            }
            continue;
        }
        let (start, mut keyword) = (parser.at, keywords::keyword(token));
        let kind = parser.statement().unwrap_or_else(|error| {
            keyword = keyword.or_else(|| parser.meant_keyword(start));
            let kind = parser.recover(start, *error, THEN, Parser::salvage);
            // The error may have hidden the `IF` that a later `ELSE` belongs to.
            parser.state.open_ifs += usize::from(token != IF);
            kind
        });
        // A line number alone is a jump.
        if matches!(kind, StatementKind::GoTo(_)) {
            keyword = keywords::keyword(GOTO);
        }
        parser.push(start, keyword, kind);
    }
    parser.parsed
}
