//! The statements whose arguments are stored as they were typed.

use super::Parser;
use crate::code::{Code, bytes_of, span_of, text_of};
use crate::locomotive::keywords::{DEFINT, DEFSTR};
use crate::parser::Parse;
use crate::problem::{Problem, as_number};
use crate::syntax::{Expr, ExprKind, StatementKind, Type};

impl Parser<'_> {
    /// The `a-f,x` of `DEFINT`.
    pub fn initials(&mut self, command: u8) -> Parse<StatementKind> {
        let start = self.at - 1;
        let text = text_of(&self.codes_at(start)[1..]).replace(' ', "").to_ascii_lowercase();
        let initials = text.split(',').map(|range| match *range.as_bytes() {
            [only @ b'a'..=b'z'] => Ok(only..=only),
            [first @ b'a'..=b'z', b'-', last @ b'a'..=b'z'] if first <= last => Ok(first..=last),
            _ => Err(self.error_from(start, "expected letters such as `a-f,x`")),
        });
        let suffix = match command {
            DEFINT => '%',
            DEFSTR => '$',
            _ => '!',
        };
        Ok(StatementKind::DefType(suffix, initials.collect::<Parse<_>>()?))
    }

    pub fn data(&mut self) -> StatementKind {
        let (codes, mut quoted) = (self.codes_at(self.at - 1), false);
        let items = codes[1..].split(|code| {
            quoted ^= code.byte == b'"';
            code.byte == b',' && !quoted
        });
        let items: Vec<&[Code]> = items.map(trimmed).collect();
        self.check_numbers(&items);
        let item = |item: &[Code]| {
            let text = match &bytes_of(item)[..] {
                [b'"', inner @ .., b'"'] | [b'"', inner @ ..] | inner => inner.to_vec(),
            };
            let span = if item.is_empty() { span_of(codes) } else { span_of(item) };
            Expr::new(ExprKind::String(text), Type::Any, span)
        };
        StatementKind::Data(items.into_iter().map(item).collect())
    }

    /// Warns of `1O` in a list of numbers, where a letter would stop `READ`.
    fn check_numbers(&mut self, items: &[&[Code]]) {
        let texts: Vec<String> = items.iter().map(|item| text_of(item)).collect();
        let numbers = texts.iter().filter(|text| text.parse::<f64>().is_ok()).count();
        for (text, item) in texts.iter().zip(items).filter(|_| 2 * numbers >= items.len()) {
            if let Some(number) = as_number(text) {
                let message = format!("`{text}` is not a number, though it is among numbers");
                let warning = Problem::warning("lookalike", span_of(item), message);
                warning.misread(span_of(item), &number).add_to(&mut self.parsed.problems);
            }
        }
    }
}

fn trimmed(item: &[Code]) -> &[Code] {
    let is_text = |code: &Code| code.byte != b' ';
    let start = item.iter().position(is_text).unwrap_or(0);
    &item[start..item.iter().rposition(is_text).map_or(0, |last| last + 1)]
}
