//! The commands that are a keyword and a list of items.

use super::{NAME, Parser};
use crate::parser::Parse;
use crate::sinclair::keywords::{self, *};
use crate::syntax::{Expr, Item, LineUse, Type};

const SEPARATORS: [u8; 3] = [b';', b',', b'\''];
const MAX_CHANNELS: usize = 8;

fn values(values: impl IntoIterator<Item = Expr>) -> Vec<Item> {
    values.into_iter().map(Item::Value).collect()
}

fn clause(token: u8, arguments: Vec<Expr>) -> Item {
    Item::Clause(keywords::keyword(token).expect("a clause opens with a keyword"), arguments)
}

impl Parser<'_> {
    pub fn items(&mut self, command: u8) -> Parse<Vec<Item>> {
        Ok(match command {
            CAT | ERASE | FORMAT if self.state.is_128 => self.redefined_in_128(command)?,
            CAT | ERASE if self.is_at(b'!') => return Err(self.only_in_128("the RAM disc")),
            CLS | COPY | CAT | SPECTRUM => Vec::new(),
            RANDOMIZE | CLEAR => values(self.optional(Self::number)?),
            PAUSE | BORDER | CLOSE | INK..=OVER => values([self.number()?]),
            POKE | BEEP | OUT => values(self.two_numbers()?),
            FORMAT | ERASE => values([self.string()?]),
            MOVE => values([self.string()?, self.expect(b',').and_then(|()| self.string())?]),
            OPEN => values([self.number()?, self.expect(b',').and_then(|()| self.string())?]),
            PRINT | LPRINT => self.print_list()?,
            INPUT => self.separated(Self::input_item)?,
            PLOT | DRAW | CIRCLE => self.drawing(command)?,
            LIST | LLIST => self.list_command()?,
            PLAY => self.play()?,
            _ => self.tape_command(command)?,
        })
    }

    fn redefined_in_128(&mut self, command: u8) -> Parse<Vec<Item>> {
        if command == FORMAT {
            return Ok(values([self.string()?, self.expect(b';').and_then(|()| self.number())?]));
        }
        self.expect(b'!')?;
        let name = (command == ERASE).then(|| self.string()).transpose()?;
        Ok([Item::RamDisc].into_iter().chain(values(name)).collect())
    }

    fn play(&mut self) -> Parse<Vec<Item>> {
        let start = self.at;
        let channels = self.list_of(Self::string)?;
        if channels.len() > MAX_CHANNELS {
            return Err(self.error_from(start, "`PLAY` takes at most 8 strings"));
        }
        Ok(values(channels))
    }

    fn is_at_list_end(&self) -> bool {
        self.is_at_statement_end() || self.is_at(b')')
    }

    /// Items with at least one separator between each and the next.
    fn separated(&mut self, item: fn(&mut Self, &mut Vec<Item>) -> Parse) -> Parse<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            while let Some(separator) = self.take_any(&SEPARATORS) {
                items.push(Item::Separator(separator));
                if self.is_at_list_end() {
                    return Ok(items);
                }
            }
            item(self, &mut items)?;
            if self.is_at_list_end() {
                return Ok(items);
            } else if !SEPARATORS.iter().any(|&separator| self.is_at(separator)) {
                return Err(self.expected("`;`, `,` or the end of the statement"));
            }
        }
    }

    fn print_list(&mut self) -> Parse<Vec<Item>> {
        if self.is_at_list_end() { Ok(Vec::new()) } else { self.separated(Self::print_item) }
    }

    fn print_item(&mut self, items: &mut Vec<Item>) -> Parse {
        items.push(match self.take_any(&[AT, TAB, b'#']).or_else(|| self.take_colour()) {
            Some(AT) => clause(AT, self.two_numbers()?),
            Some(b'#') => Item::Stream(self.number()?),
            Some(token) => clause(token, vec![self.number()?]),
            None => Item::Value(self.value()?),
        });
        Ok(())
    }

    fn input_item(&mut self, items: &mut Vec<Item>) -> Parse {
        let start = self.at;
        if self.take(b'(') {
            items.push(Item::Group(self.print_list()?));
            return self.expect(b')');
        } else if self.take(LINE) {
            let target = self.variable()?;
            if target.name.ty != Type::String {
                return Err(self.error_from(start, "`LINE` needs a string variable"));
            }
            items.extend([clause(LINE, Vec::new()), Item::Target(target)]);
        } else if self.is_at(NAME) {
            items.push(Item::Target(self.variable()?));
        } else {
            self.print_item(items)?;
        }
        Ok(())
    }

    fn take_colour(&mut self) -> Option<u8> {
        self.take_any(&[INK, PAPER, FLASH, BRIGHT, INVERSE, OVER])
    }

    /// Any colours, x and y, and then an angle or a radius.
    fn drawing(&mut self, command: u8) -> Parse<Vec<Item>> {
        let mut items = Vec::new();
        while let Some(colour) = self.take_colour() {
            items.push(clause(colour, vec![self.number()?]));
            self.take_any(b";,").ok_or_else(|| self.expected("`;`"))?;
        }
        items.extend(values(self.two_numbers()?));
        if command == CIRCLE || command == DRAW && self.is_at(b',') {
            self.expect(b',')?;
            items.push(Item::Value(self.number()?));
        }
        Ok(items)
    }

    fn list_command(&mut self) -> Parse<Vec<Item>> {
        let mut items = Vec::from_iter(self.after(b'#', Self::number)?.map(Item::Stream));
        if if items.is_empty() {
            !self.is_at_statement_end()
        } else {
            self.take_any(b";,").is_some()
        } {
            items.push(Item::Line(self.line_number(LineUse::Mention)?));
        }
        Ok(items)
    }

    /// `SAVE`, `LOAD`, `VERIFY` or `MERGE`.
    fn tape_command(&mut self, command: u8) -> Parse<Vec<Item>> {
        if self.is_at(b'!') && !self.state.is_128 {
            return Err(self.only_in_128("the RAM disc"));
        }
        let mut items = Vec::from_iter(self.take(b'!').then_some(Item::RamDisc));
        items.push(Item::Value(self.string()?));
        let kinds: &[u8] = match command {
            MERGE => &[],
            SAVE => &[DATA, CODE, SCREEN, LINE],
            _ => &[DATA, CODE, SCREEN],
        };
        let Some(kind) = self.take_any(kinds) else { return Ok(items) };
        let arguments = match kind {
            CODE if command == SAVE => self.two_numbers()?,
            CODE if !self.is_at_statement_end() => {
                [self.number()?].into_iter().chain(self.after(b',', Self::number)?).collect()
            }
            _ => Vec::new(),
        };
        items.push(clause(kind, arguments));
        if kind == DATA {
            items.push(Item::Array(self.array()?));
            self.expect(b')')?;
        } else if kind == LINE {
            items.push(Item::Line(self.line_number(LineUse::Entry)?));
        }
        Ok(items)
    }
}
