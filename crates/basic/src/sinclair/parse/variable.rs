//! Names, and the brackets after them.

use super::{NAME, NUMBER, Parser};
use crate::code::text_of;
use crate::parser::Parse;
use crate::problem::meant_command;
use crate::sinclair::keywords::{self, BIN, DEF_FN, FN, TO};
use crate::syntax::{Expr, Name, Subscript, Type, Variable};

const MAX_SUBSCRIPTS: usize = 255;

impl Parser<'_> {
    pub fn name(&mut self, of: &str) -> Parse<Name> {
        let start = self.at;
        if !self.take(NAME) {
            return Err(self.expected(&format!("the name of {of}")));
        }
        let mut text = text_of(self.codes_at(start));
        text.retain(|character| character.is_ascii_alphanumeric());
        text.make_ascii_lowercase();
        let (text, ty) =
            if self.take(b'$') { (text + "$", Type::String) } else { (text, Type::Number) };
        Ok(Name { text, ty, is_array: false, span: self.span_from(start) })
    }

    /// The name of something that may have only one letter.
    pub fn letter(&mut self, of: &str) -> Parse<Name> {
        let name = self.name(of)?;
        self.check_one_letter(&name, of).map(|()| name)
    }

    /// An array's name and its `(`.
    pub fn array(&mut self) -> Parse<Name> {
        let name = self.letter("an array")?;
        self.expect(b'(')?;
        Ok(Name { is_array: name.ty == Type::Number, ..name })
    }

    fn check_one_letter(&self, name: &Name, of: &str) -> Parse {
        let letters = name.text.trim_end_matches('$');
        if letters.len() == 1 {
            return Ok(());
        }
        let short = format!("{}{}", &letters[..1], &name.text[letters.len()..]);
        let start = self.at - if name.ty == Type::String { 2 } else { 1 };
        let error = self.error_from(start, format!("the name of {of} must be a single letter"));
        let functions = keywords::all().filter(|it| it.1 <= BIN && self.is_at(b'(')).map(|it| it.0);
        Err(Box::new(match meant_command(&name.text, functions) {
            Some(meant) => error.meant(meant),
            None => error.help(format!("use a name such as `{short}`")),
        }))
    }

    /// A variable, an element or a slice.
    pub fn variable(&mut self) -> Parse<Variable> {
        let mut variable = Variable::plain(self.name("a variable")?);
        let name = &mut variable.name;
        if name.ty == Type::String {
            self.check_one_letter(name, "a string")?;
        } else if self.is_at(b'(') {
            self.check_one_letter(name, "an array")?;
            name.is_array = true;
        }
        if self.take(b'(') {
            let is_string = name.ty == Type::String;
            self.nested(|parser| parser.subscripts(&mut variable, is_string))?;
        }
        Ok(variable)
    }

    /// After their `(`. A string's last may be a range, and more slices may follow.
    pub fn subscripts(&mut self, variable: &mut Variable, is_string: bool) -> Parse {
        loop {
            let subscript = match is_string {
                true => self.index_or_range()?,
                false => Subscript::Index(self.number()?),
            };
            let is_last = matches!(subscript, Subscript::Range(..));
            variable.subscripts.push(subscript);
            if is_last || variable.subscripts.len() == MAX_SUBSCRIPTS || !self.take(b',') {
                break;
            }
        }
        self.expect(b')')?;
        while is_string && self.take(b'(') {
            variable.slices.push(self.slice()?);
        }
        variable.span = variable.span.to(self.span_at(self.at - 1));
        Ok(())
    }

    /// After its `(`.
    pub fn slice(&mut self) -> Parse<Subscript> {
        let slice = self.nested(Self::index_or_range)?;
        self.expect(b')').map(|()| slice)
    }

    fn index_or_range(&mut self) -> Parse<Subscript> {
        let from = if self.is_at(b')') || self.is_at(TO) { None } else { Some(self.number()?) };
        Ok(match (from, self.take(TO)) {
            (Some(index), false) => Subscript::Index(index),
            (from, true) if !self.is_at(b')') => Subscript::Range(from, Some(self.number()?)),
            (from, _) => Subscript::Range(from, None),
        })
    }

    /// The name or number here, in a statement that has an error.
    pub fn salvage(&mut self) -> Option<Expr> {
        if self.is_at(NUMBER) {
            return self.literal().ok();
        }
        let is_function = matches!(self.previous(), Some(FN | DEF_FN));
        let mut name = self.is_at(NAME).then(|| self.name("").ok())??;
        name.is_array = !is_function && name.ty == Type::Number && self.is_at(b'(');
        Some(Expr::named(name, is_function))
    }
}
