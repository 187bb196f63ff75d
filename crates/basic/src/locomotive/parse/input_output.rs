//! The commands for the screen, the keyboard, sound, files and the editor that have a grammar of
//! their own.

use super::Parser;
use crate::locomotive::keywords::{self, *};
use crate::locomotive::token::{BAR, LINE_NUMBER, PLAIN_NAME};
use crate::parser::Parse;
use crate::syntax::{Item, LineUse};

const MAX_ENVELOPE_SECTIONS: usize = 5;

impl Parser<'_> {
    /// After the command's keyword.
    pub fn items(&mut self, command: u8) -> Parse<Vec<Item>> {
        let keyword = keywords::keyword(command);
        if let Some(items) = keyword.and_then(|keyword| self.by_signature(keyword)) {
            return items;
        }
        let mut all = Vec::new();
        let items = &mut all;
        match command {
            CAT | CLEAR | CLOSEIN | CLOSEOUT | CONT | DEG | DI | EI | ON_ERROR_OFF | RAD
            | TROFF | TRON => {}
            PRINT => self.print(items)?,
            WRITE => self.write(items)?,
            INPUT | LINE => self.input(command, items)?,
            MID => self.replacement(items)?,
            ERASE => *items = self.list_of(Self::array)?,
            CALL | BAR => self.machine_code(command, items)?,
            AFTER | EVERY | ON_SQ | ON_BREAK => self.event(command, items)?,
            ORIGIN => self.origin(items)?,
            ENV | ENT => self.envelope(items)?,
            SAVE => self.save(items)?,
            EDIT => items.push(Item::Line(self.line_number(LineUse::Mention)?)),
            DELETE => self.line_range(items)?,
            LIST => {
                self.line_range(items)?;
                items.extend(self.stream()?);
            }
            AUTO => self.new_line_numbers(2)?,
            RENUM => self.new_line_numbers(3)?,
            SPEED => return Err(self.expected("`INK`, `KEY` or `WRITE`")),
            GRAPHICS if self.state.is_11 => return Err(self.expected("`PEN` or `PAPER`")),
            _ => {
                self.at -= 1;
                return Err(self.no_statement());
            }
        }
        Ok(all)
    }

    fn separator(&mut self) -> Option<Item> {
        self.take_any(b";,").map(Item::Separator)
    }

    fn print(&mut self, items: &mut Vec<Item>) -> Parse {
        items.extend(self.stream()?);
        while !self.is_at_statement_end() {
            if let Some(separator) = self.separator() {
                items.push(separator);
                continue;
            }
            match self.take_any(&[USING, SPC, TAB]).and_then(keywords::keyword) {
                Some(using) if using.token == USING => {
                    items.push(Item::Clause(using, vec![self.string()?]));
                    self.expect(b';')?;
                    return self.values(true, items);
                }
                Some(keyword) => {
                    self.expect(b'(')?;
                    items.push(Item::Clause(keyword, vec![self.number()?]));
                    self.expect(b')')?;
                }
                None => items.push(Item::Value(self.value()?)),
            }
        }
        Ok(())
    }

    fn write(&mut self, items: &mut Vec<Item>) -> Parse {
        items.extend(self.stream()?);
        self.optional(|parser| parser.values(false, items)).map(drop)
    }

    /// At least one, with separators between them; for `USING` also after the last.
    fn values(&mut self, is_using: bool, items: &mut Vec<Item>) -> Parse {
        loop {
            items.push(Item::Value(self.value()?));
            let Some(separator) = self.separator() else { return Ok(()) };
            items.push(separator);
            if is_using && self.is_at_statement_end() {
                return Ok(());
            }
        }
    }

    /// `INPUT` or `LINE INPUT`.
    fn input(&mut self, command: u8, items: &mut Vec<Item>) -> Parse {
        if command == LINE {
            self.expect(INPUT)?;
        }
        items.extend(self.stream()?);
        items.extend(self.take_any(b";").map(Item::Separator));
        if self.is_at(b'"') {
            items.push(Item::Value(self.literal()?));
            items.push(self.separator().ok_or_else(|| self.expected("`;`"))?);
        }
        let targets =
            if command == LINE { vec![self.variable()?] } else { self.list_of(Self::variable)? };
        items.extend(targets.into_iter().map(Item::Target));
        Ok(())
    }

    /// `MID$(a$,1,2)="x"`.
    fn replacement(&mut self, items: &mut Vec<Item>) -> Parse {
        self.expect(b'(')?;
        items.push(Item::Target(self.variable()?));
        self.more_numbers(1, items)?;
        self.more_numbers(self.is_at(b',').into(), items)?;
        self.expect(b')')?;
        self.expect(EQUAL)?;
        items.push(Item::Value(self.string()?));
        Ok(())
    }

    fn machine_code(&mut self, command: u8, items: &mut Vec<Item>) -> Parse {
        if command == CALL {
            items.push(Item::Value(self.number()?));
        }
        while let Some(argument) = self.after(b',', Self::value)? {
            items.push(Item::Value(argument));
        }
        Ok(())
    }

    /// What sets up a subroutine for when something happens.
    fn event(&mut self, command: u8, items: &mut Vec<Item>) -> Parse {
        match command {
            ON_BREAK if self.is_at(STOP) => {
                items.extend(self.clause(STOP));
                return Ok(());
            }
            ON_BREAK => {}
            ON_SQ => {
                self.expect(b'(')?;
                items.push(Item::Value(self.number()?));
                self.expect(b')')?;
            }
            _ => {
                items.push(Item::Value(self.number()?));
                self.more_numbers(self.is_at(b',').into(), items)?;
            }
        }
        self.expect(GOSUB)?;
        items.push(Item::Line(self.line_number(LineUse::Call)?));
        Ok(())
    }

    fn origin(&mut self, items: &mut Vec<Item>) -> Parse {
        items.push(Item::Value(self.number()?));
        self.more_numbers(1, items)?;
        self.more_numbers(if self.is_at(b',') { 4 } else { 0 }, items)
    }

    /// A section is three numbers, or `=` and two.
    fn envelope(&mut self, items: &mut Vec<Item>) -> Parse {
        items.push(Item::Value(self.number()?));
        for _ in 0..MAX_ENVELOPE_SECTIONS {
            if self.take(b',') {
                let absolute = self.clause(EQUAL);
                let rest = if absolute.is_some() { 1 } else { 2 };
                items.extend(absolute);
                items.push(Item::Value(self.number()?));
                self.more_numbers(rest, items)?;
            }
        }
        Ok(())
    }

    fn save(&mut self, items: &mut Vec<Item>) -> Parse {
        items.push(Item::Value(self.string()?));
        if !self.take(b',') {
            return Ok(());
        }
        let letter = match self.text_at(self.at).to_ascii_uppercase().as_bytes() {
            &[letter @ (b'A' | b'B' | b'P')] if self.is_at(PLAIN_NAME) => letter,
            _ => return Err(self.expected("`A`, `B` or `P`")),
        };
        if self.is_followed_by_space(self.at) && !self.state.is_11 {
            return Err(self.error_from(self.at, "the CPC takes no space after this letter"));
        }
        self.at += 1;
        items.push(Item::FileType(letter));
        if letter == b'B' {
            self.more_numbers(2, items)?;
            self.more_numbers(self.is_at(b',').into(), items)?;
        }
        Ok(())
    }

    pub fn chain(&mut self) -> Parse<Vec<Item>> {
        let mut items = Vec::from_iter(self.clause(MERGE));
        items.push(Item::Value(self.string()?));
        if self.take(b',') && !self.is_at(b',') {
            items.push(Item::Value(self.number()?));
        }
        if self.take(b',') {
            items.push(self.clause(DELETE).ok_or_else(|| self.expected("`DELETE`"))?);
            self.line_range(&mut items)?;
        }
        Ok(items)
    }

    /// `10`, `10-`, `-20`, `10-20` or nothing, and a comma after it.
    fn line_range(&mut self, items: &mut Vec<Item>) -> Parse {
        let is_over = |parser: &mut Self| parser.take(b',') || parser.is_at_statement_end();
        if is_over(self) || self.is_at(b'#') {
            return Ok(());
        }
        if !self.is_at(MINUS) {
            items.push(Item::Line(self.line_number(LineUse::Mention)?));
            if is_over(self) {
                return Ok(());
            }
        }
        self.expect(MINUS)?;
        items.push(Item::Separator(b'-'));
        if !is_over(self) {
            items.push(Item::Line(self.line_number(LineUse::Mention)?));
            self.take(b',');
        }
        Ok(())
    }

    /// Those of `AUTO` or `RENUM`, of which any but the last may be left out.
    fn new_line_numbers(&mut self, count: usize) -> Parse {
        if self.is_at_statement_end() {
            return Ok(());
        }
        for place in 1..=count {
            if !self.take(LINE_NUMBER) && (place == count || !self.is_at(b',')) {
                return Err(self.no_line_number());
            } else if place == count || !self.take(b',') {
                break;
            }
        }
        Ok(())
    }
}
