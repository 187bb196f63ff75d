//! Expressions: unsigned, of 16 bits, with pasmo's precedence.

use crate::assembler::Assembler;
use crate::assembly::{Outcome, Place, Problem};
use crate::token::{Cursor, Kind, Token};

const MAX_DEPTH: usize = 64;
const CONDITIONAL: u8 = 0;
const BYTE_OF: u8 = 1;
const UNARY: u8 = 6;
const SUM: u8 = 8;

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "?" => CONDITIONAL,
        "||" => 2,
        "&&" => 3,
        "or" | "|" | "xor" | "^" => 4,
        "and" | "&" => 5,
        "eq" | "=" | "==" | "ne" | "!=" | "<>" => 7,
        "lt" | "<" | "le" | "<=" | "gt" | ">" | "ge" | ">=" => 7,
        "+" | "-" => SUM,
        "*" | "/" | "mod" | "%" | "shl" | "<<" | "shr" | ">>" => 9,
        _ => return None,
    })
}

/// Whether something is added or subtracted outside any brackets.
pub fn is_sum(tokens: &[Token]) -> bool {
    let (mut depth, mut after_value) = (0, false);
    tokens.iter().any(|token| {
        let key = token.key();
        depth += i32::from(key == Some("(")) - i32::from(key == Some(")"));
        let adds = depth == 0 && after_value && matches!(key, Some("+" | "-"));
        after_value = matches!(key, None | Some(")" | "$"));
        adds
    })
}

fn truth(holds: bool) -> u16 {
    if holds { 0xffff } else { 0 }
}

/// `None` for a division by zero.
fn apply(operator: &str, left: u16, right: u16) -> Option<u16> {
    Some(match operator {
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right)?,
        "mod" | "%" => left.checked_rem(right)?,
        // pasmo shifts 32 bits, by the low five bits of the count.
        "shl" | "<<" => u32::from(left).wrapping_shl(right.into()) as u16,
        "shr" | ">>" => u32::from(left).wrapping_shr(right.into()) as u16,
        "||" => truth(left != 0 || right != 0),
        "&&" => truth(left != 0 && right != 0),
        "or" | "|" => left | right,
        "xor" | "^" => left ^ right,
        "and" | "&" => left & right,
        "eq" | "=" | "==" => truth(left == right),
        "ne" | "!=" | "<>" => truth(left != right),
        "lt" | "<" => truth(left < right),
        "le" | "<=" => truth(left <= right),
        "gt" | ">" => truth(left > right),
        _ => truth(left >= right),
    })
}

#[derive(Clone, Copy)]
struct Context {
    depth: usize,
    /// Not so in the branch that a short circuit leaves out, where only the syntax matters.
    counts: bool,
}

impl Context {
    fn only_if(self, counts: bool) -> Self {
        Self { counts: self.counts && counts, ..self }
    }
}

impl Assembler<'_> {
    /// A name with no value is reported and read as 0, so that the line keeps its length.
    pub(crate) fn expression(&mut self, cursor: &mut Cursor) -> Outcome<u16> {
        self.binary(cursor, CONDITIONAL, Context { depth: 0, counts: true })
    }

    fn binary(&mut self, cursor: &mut Cursor, least: u8, context: Context) -> Outcome<u16> {
        if context.depth == MAX_DEPTH {
            return Err(Problem::syntax(cursor.place(), "this expression is nested too deeply"));
        }
        let context = Context { depth: context.depth + 1, ..context };
        let mut left = self.unary(cursor, least, context)?;
        while let Some(operator) = cursor.key()
            && let Some(level) = precedence(operator).filter(|&level| level >= least)
        {
            cursor.next();
            let place = cursor.last;
            if operator == "?" {
                let then = self.binary(cursor, CONDITIONAL, context.only_if(left != 0))?;
                cursor.expect(":")?;
                let otherwise = self.binary(cursor, CONDITIONAL, context.only_if(left == 0))?;
                return Ok(if left != 0 { then } else { otherwise });
            }
            let is_decided = operator == "&&" && left == 0 || operator == "||" && left != 0;
            let misses = self.pass.misses;
            let right = self.binary(cursor, level + 1, context.only_if(!is_decided))?;
            left = apply(operator, left, right).unwrap_or_else(|| {
                if context.counts && self.pass.misses == misses {
                    self.report(*Problem::range(place, "division by zero"));
                }
                0
            });
        }
        Ok(left)
    }

    fn unary(&mut self, cursor: &mut Cursor, least: u8, context: Context) -> Outcome<u16> {
        let (level, apply): (u8, fn(u16) -> u16) = match cursor.key() {
            Some("high") => (BYTE_OF, |value| value >> 8),
            Some("low") => (BYTE_OF, |value| value & 0xff),
            Some("not" | "~") => (UNARY, |value| !value),
            Some("!") => (UNARY, |value| truth(value == 0)),
            Some("+") => (UNARY, |value| value),
            Some("-") => return self.negation(cursor, least, context),
            _ => return self.primary(cursor, context),
        };
        cursor.next();
        self.binary(cursor, level.max(least), context).map(apply)
    }

    /// In pasmo a minus sign covers a whole sum, which few expect.
    fn negation(&mut self, cursor: &mut Cursor, least: u8, context: Context) -> Outcome<u16> {
        cursor.next();
        let start = *cursor;
        let value = self.binary(cursor, UNARY.max(least), context)?;
        if least <= SUM && is_sum(&start.rest[..start.rest.len() - cursor.rest.len()]) {
            self.warn_of_sign(start.last.to(cursor.last));
        }
        Ok(value.wrapping_neg())
    }

    pub(crate) fn warn_of_sign(&mut self, place: Place) {
        let message = "this minus sign covers the whole sum, as in pasmo: `-1+2` is -3";
        let mut warning = Problem::warning("asm-sign", place, message);
        warning.diagnostic.help = Some("add brackets, or put the negative term last".into());
        self.report(warning);
    }

    fn primary(&mut self, cursor: &mut Cursor, context: Context) -> Outcome<u16> {
        let before = *cursor;
        match cursor.next().map(|token| &token.kind) {
            Some(&Kind::Number(value)) => Ok(value),
            Some(&Kind::Name(name)) => Ok(self.symbols.value(name).unwrap_or_else(|| {
                if context.counts {
                    self.report_undefined(name, cursor.last);
                }
                0
            })),
            Some(Kind::Text(text)) => match **text {
                [code] => Ok(code.into()),
                _ => Err(Problem::syntax(cursor.last, "only a string of one byte is a number")),
            },
            Some(Kind::Key("$")) => Ok(self.here),
            Some(Kind::Key("(")) => {
                let value = self.binary(cursor, CONDITIONAL, context)?;
                cursor.expect(")").map(|()| value)
            }
            Some(Kind::Key("defined")) => Ok(truth(self.symbols.is_defined(cursor.name()?))),
            Some(Kind::Key("nul")) => Ok(truth(std::mem::take(&mut cursor.rest).is_empty())),
            _ => Err(before.expected("a value")),
        }
    }
}
