//! Names, and the brackets after them.

use super::Parser;
use crate::code::bytes_of;
use crate::locomotive::keywords::FN;
use crate::locomotive::token::{self, *};
use crate::parser::Parse;
use crate::syntax::{Expr, Name, Subscript, Type, Variable};

const MAX_NAME: usize = 40;

impl Parser<'_> {
    pub fn name(&mut self) -> Parse<Name> {
        let Some(token) = self.peek().filter(|&token| is_name(token)) else {
            return Err(self.no_name());
        };
        let letters = &self.codes_at(self.at)[NAME_OFFSET..];
        if letters.len() > MAX_NAME {
            return Err(self.error_from(self.at, "a name has at most 40 characters"));
        }
        let text = token::name(&bytes_of(letters)).to_ascii_lowercase() + token::suffix(token);
        let ty = match token {
            STRING_NAME => Type::String,
            INTEGER_NAME | REAL_NAME => Type::Number,
            _ => self.state.plain,
        };
        self.at += 1;
        Ok(Name { text, ty, is_array: false, span: self.span_at(self.at - 1) })
    }

    /// A variable or an element.
    pub fn variable(&mut self) -> Parse<Variable> {
        let start = self.at;
        let mut variable = Variable::plain(self.name()?);
        if self.take_any(b"([").is_some() {
            if self.is_at(b'#') && variable.name.text == "copychr$" {
                self.at = start;
                return Err(self.only_later(start, "COPYCHR$"));
            }
            let indices = self.nested(|parser| parser.list_of(Self::number))?;
            if !self.take(b']') {
                self.expect(b')')?;
            }
            variable.name.is_array = true;
            variable.subscripts = indices.into_iter().map(Subscript::Index).collect();
            variable.span = self.span_from(start);
        }
        Ok(variable)
    }

    /// The name or number here, in a statement that has an error.
    pub fn salvage(&mut self) -> Option<Expr> {
        let is_function = self.previous() == Some(FN);
        let mut name = match self.peek()? {
            ZERO..=REAL => return self.literal().ok(),
            token if is_name(token) => self.name().ok()?,
            _ => return None,
        };
        name.is_array = !is_function && matches!(self.peek(), Some(b'(' | b'['));
        Some(Expr::named(name, is_function))
    }
}
