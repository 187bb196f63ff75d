//! A statement in fewer bytes.

use super::keywords::{ELSE, GOTO, LET, THEN};
use super::number;
use super::token::{self, *};
use crate::language::Shortening;
use crate::syntax::{Statement, StatementKind};
use crate::values::word;

/// The ROM needs no space in a line once it is stored. `out` holds the line so far.
pub fn statement(statement: &Statement, stored: &[u8], shortening: &Shortening, out: &mut Vec<u8>) {
    let last = token::pieces(out).last().map(|range| out[range.start]);
    let follows_branch = matches!(last, Some(THEN | ELSE));
    let is_jump = matches!(statement.kind, StatementKind::GoTo(_));
    for range in token::pieces(stored) {
        match stored[range.start..range.end.min(stored.len())] {
            [b' '] | [LET] => {}
            [GOTO] if is_jump && follows_branch => {}
            ref piece @ [LINE_NUMBER, _, _] => {
                let line = word(piece, 1) as u16;
                out.extend(number::with_word(
                    LINE_NUMBER,
                    *shortening.lines.get(&line).unwrap_or(&line),
                ));
            }
            [HEXADECIMAL | BINARY, byte, 0] => out.extend(number::integer(byte.into())),
            [token, _, _, ref letters @ ..] if is_name(token) => {
                let name = token::name(letters).to_ascii_lowercase();
                let mut name = shortening.names.get(&name).unwrap_or(&name).clone().into_bytes();
                name.last_mut().into_iter().for_each(|last| *last |= 0x80);
                out.extend([token, 0, 0].into_iter().chain(name));
            }
            ref piece => out.extend(piece),
        }
    }
}

/// A string that is not closed would swallow what followed, and on the 464 so would `DATA`.
pub fn may_be_followed(statement: &Statement, stored: &[u8]) -> bool {
    let last = token::pieces(stored).last().and_then(|range| stored.get(range));
    let is_open = last.is_some_and(|it| it[0] == b'"' && (it.len() == 1 || !it.ends_with(b"\"")));
    !is_open && !matches!(statement.kind, StatementKind::Data(_) | StatementKind::DefType(..))
}
