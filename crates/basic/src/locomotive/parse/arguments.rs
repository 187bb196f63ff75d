//! The lists that `signatures` describes.

use super::Parser;
use crate::locomotive::keywords;
use crate::locomotive::signatures::{self, Parameter, Signature};
use crate::parser::Parse;
use crate::syntax::{Expr, Item, Keyword};

impl Parser<'_> {
    /// The items of a command whose keyword has been read, if it is in the table.
    pub fn by_signature(&mut self, command: Keyword) -> Option<Parse<Vec<Item>>> {
        let (first, is_11) = (command.spelling, self.state.is_11);
        let second = self.peek().and_then(keywords::keyword);
        let of_two = second.and_then(|it| signatures::command(first, it.spelling, is_11));
        let signature = of_two.or_else(|| signatures::command(first, "", is_11))?;
        let mut items = Vec::from_iter(of_two.and(second).map(|it| Item::Clause(it, Vec::new())));
        self.at += items.len();
        Some(self.command_arguments(signature, &mut items).map(|()| items))
    }

    fn command_arguments(&mut self, signature: &Signature, items: &mut Vec<Item>) -> Parse {
        let has_stream = signature.required.first().is_some_and(|first| first.is_stream);
        if has_stream {
            items.extend(self.stream()?);
        }
        let required = &signature.required[usize::from(has_stream)..];
        for (index, parameter) in required.iter().chain(signature.optional).enumerate() {
            match (index, index < required.len()) {
                (0, false) if self.is_at_statement_end() => break,
                (0, _) => {}
                (_, true) => self.expect(b',')?,
                (_, false) if self.take(b',') => {}
                (_, false) => break,
            }
            items.push(match parameter.is_skippable && self.is_at(b',') {
                true => Item::Omitted,
                false => Item::Value(self.typed(0, parameter.ty)?),
            });
        }
        Ok(())
    }

    /// Such as `#1,`, if there is one.
    pub fn stream(&mut self) -> Parse<Option<Item>> {
        let stream = self.after(b'#', Self::number)?;
        if stream.is_some() && !self.is_at_statement_end() {
            self.expect(b',')?;
        }
        Ok(stream.map(Item::Stream))
    }

    /// Those between a function's brackets.
    pub fn function_arguments(&mut self, signature: &Signature) -> Parse<Vec<Expr>> {
        let mut arguments = Vec::new();
        for (index, Parameter { ty, is_stream, .. }) in signature.parameters().enumerate() {
            if index >= signature.required.len() && !self.is_at(b',') {
                break;
            } else if index > 0 || *is_stream {
                self.expect(if *is_stream { b'#' } else { b',' })?;
            }
            arguments.push(self.typed(0, *ty)?);
        }
        Ok(arguments)
    }

    /// So many numbers, each after a comma.
    pub fn more_numbers(&mut self, count: usize, items: &mut Vec<Item>) -> Parse {
        for _ in 0..count {
            self.expect(b',')?;
            items.push(Item::Value(self.number()?));
        }
        Ok(())
    }
}
