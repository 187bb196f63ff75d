//! Tokens, and a cursor over one line of them.

use crate::assembly::{Outcome, Place, Problem};
use std::collections::HashMap;
use std::rc::Rc;

/// An interned name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

#[derive(Default)]
pub struct Names {
    ids: HashMap<Rc<str>, Name>,
    texts: Vec<Rc<str>>,
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.ids.get(text).copied().unwrap_or_else(|| {
            let (name, text) = (Name(self.texts.len() as u32), Rc::<str>::from(text));
            self.texts.push(text.clone());
            self.ids.insert(text, name);
            name
        })
    }

    pub fn text(&self, name: Name) -> &str {
        &self.texts[name.0 as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Name(Name),
    /// A reserved word in lower case, or a punctuation mark.
    Key(&'static str),
    Number(u16),
    Text(Rc<[u8]>),
    /// What is wrong with it. That is no error in a line that is skipped.
    Bad(&'static str),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub place: Place,
}

impl Token {
    pub fn key(&self) -> Option<&'static str> {
        if let Kind::Key(key) = self.kind { Some(key) } else { None }
    }

    pub fn name(&self) -> Option<Name> {
        if let Kind::Name(name) = self.kind { Some(name) } else { None }
    }
}

/// A source line that has at least one token.
#[derive(Clone, Debug)]
pub struct TokenLine {
    pub tokens: Rc<[Token]>,
    pub place: Place,
    pub number: usize,
    pub is_indented: bool,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [Token],
    /// The token last taken, or else the line: where to point when something is missing.
    pub last: Place,
}

impl<'a> Cursor<'a> {
    pub fn next(&mut self) -> Option<&'a Token> {
        let (first, rest) = self.rest.split_first()?;
        (self.rest, self.last) = (rest, first.place);
        Some(first)
    }

    pub fn key(&self) -> Option<&'static str> {
        self.rest.first()?.key()
    }

    pub fn eat(&mut self, key: &str) -> bool {
        self.key() == Some(key) && self.next().is_some()
    }

    pub fn expect(&mut self, key: &str) -> Outcome {
        if self.eat(key) { Ok(()) } else { Err(self.expected(&format!("`{key}`"))) }
    }

    pub fn name(&mut self) -> Outcome<Name> {
        let name = self.rest.first().and_then(Token::name);
        name.inspect(|_| _ = self.next()).ok_or_else(|| self.expected("a name"))
    }

    pub fn end(&self) -> Outcome {
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// The next token's place.
    pub fn place(&self) -> Place {
        self.rest.first().map_or(self.last, |token| token.place)
    }

    pub fn expected(&self, what: &str) -> Box<Problem> {
        let message = match self.rest.first().map(|token| &token.kind) {
            Some(Kind::Bad(why)) => (*why).to_owned(),
            Some(Kind::Key(key)) if key.starts_with(char::is_alphabetic) => {
                format!("expected {what}, but `{key}` is a reserved word")
            }
            Some(_) => format!("expected {what}"),
            None => format!("expected {what} after this"),
        };
        Problem::syntax(self.place(), message)
    }
}
