//! The operands of an instruction.

use crate::assembler::Assembler;
use crate::assembly::{Outcome, Problem};
use crate::expression::is_sum;
use crate::token::{Cursor, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A register or a condition.
    Register(&'static str),
    /// `(bc)`, `(de)`, `(hl)`, `(sp)` or `(c)`.
    At(&'static str),
    /// `(ix+d)` or `(iy+d)`, by the prefix.
    Indexed(u8, u8),
    Memory(u16),
    Value(u16),
}

pub fn index_prefix(register: &str) -> Option<u8> {
    match register {
        "ix" | "ixh" | "ixl" => Some(0xdd),
        "iy" | "iyh" | "iyl" => Some(0xfd),
        _ => None,
    }
}

fn is_register(key: &str) -> bool {
    crate::lexer::REGISTERS.split(' ').any(|register| register == key)
}

/// Whether the bracket that opens the operand also ends it, unlike that of `(1+2)*3`.
fn is_bracketed(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += i32::from(token.key() == Some("(")) - i32::from(token.key() == Some(")"));
        depth == 0
    });
    close.and_then(|at| tokens.get(at + 1)).is_none_or(|next| next.key() == Some(","))
}

impl Assembler<'_> {
    pub(crate) fn operand(&mut self, cursor: &mut Cursor) -> Outcome<Operand> {
        let close = match cursor.key() {
            Some("[") => "]",
            Some("(") if is_bracketed(cursor.rest) => ")",
            Some(key) if is_register(key) => {
                cursor.next();
                return Ok(Operand::Register(key));
            }
            _ => return self.expression(cursor).map(Operand::Value),
        };
        cursor.next();
        let operand = match cursor.key() {
            Some(key @ ("bc" | "de" | "hl" | "sp" | "c")) => {
                cursor.next();
                Operand::At(key)
            }
            Some(key @ ("ix" | "iy")) => {
                cursor.next();
                Operand::Indexed(if key == "ix" { 0xdd } else { 0xfd }, self.displacement(cursor)?)
            }
            _ => Operand::Memory(self.expression(cursor)?),
        };
        cursor.expect(close).map(|()| operand)
    }

    fn displacement(&mut self, cursor: &mut Cursor) -> Outcome<u8> {
        let is_negative = cursor.eat("-");
        if !is_negative && !cursor.eat("+") {
            return Ok(0);
        }
        let start = *cursor;
        let size = self.expression(cursor)?;
        let place = start.last.to(cursor.last);
        if is_negative && is_sum(&start.rest[..start.rest.len() - cursor.rest.len()]) {
            self.warn_of_sign(place);
        }
        let offset = if is_negative { size.wrapping_neg() } else { size } as i16;
        // pasmo takes `(ix+255)` for `(ix-1)`.
        if !(-128..=255).contains(&offset) {
            self.report(*Problem::range(place, format!("an offset of {offset} is out of reach")));
        }
        Ok(offset as u8)
    }
}
