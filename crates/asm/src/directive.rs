//! One line: its label, and the directives that open no block.

use crate::assembler::Assembler;
use crate::assembly::{Outcome, Place, Problem};
use crate::lexer::{DIRECTIVES, MNEMONICS};
use crate::symbols::Role;
use crate::token::{Cursor, Kind, Name, Token, TokenLine};

/// sjasmplus's words, which pasmo leaves free for labels, and what they stand for.
const SOFT_WORDS: [(&str, &str); 9] = [
    ("ifdef", "ifdef"),
    ("ifndef", "ifndef"),
    ("dup", "rept"),
    ("edup", "endm"),
    ("endr", "endm"),
    ("align", "align"),
    ("dm", "db"),
    ("sli", "sll"),
    ("sl1", "sll"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    None,
    Word(&'static str),
    Macro(Name),
}

pub struct Statement<'a> {
    pub label: Option<(Name, Place)>,
    pub verb: Verb,
    /// Just past the verb.
    pub cursor: Cursor<'a>,
}

impl Assembler<'_> {
    fn verb(&self, token: &Token, is_indented: bool) -> Option<Verb> {
        match token.kind {
            Kind::Key(key) => Some(Verb::Word(key)),
            Kind::Name(name) if self.pass.macros.contains_key(&name) => Some(Verb::Macro(name)),
            Kind::Name(name) if is_indented => {
                let text = self.symbols.names.text(name);
                let soft = SOFT_WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
                soft.map(|&(_, meaning)| Verb::Word(meaning))
            }
            _ => None,
        }
    }

    pub(crate) fn statement<'a>(&self, line: &'a TokenLine) -> Statement<'a> {
        let mut cursor = Cursor { rest: &line.tokens, last: line.place };
        let mut label = None;
        if let [first, rest @ ..] = cursor.rest
            && let Some(name) = first.name()
        {
            let next = rest.first().and_then(Token::key);
            let is_named = matches!(next, Some(":" | "equ" | "defl" | "=" | "macro"));
            if is_named || self.verb(first, line.is_indented).is_none() {
                cursor.next();
                cursor.eat(":");
                label = Some((name, first.place));
            }
        }
        let verb = cursor.rest.first().and_then(|token| self.verb(token, true));
        Statement { label, verb: verb.inspect(|_| _ = cursor.next()).unwrap_or(Verb::None), cursor }
    }

    pub(crate) fn define_label(&mut self, label: Option<(Name, Place)>) {
        if let Some((name, place)) = label
            && let Err(problem) = self.symbols.define(name, self.here, Role::Label, place)
        {
            self.report(*problem);
        }
    }

    /// A line that has no verb must have only a label.
    pub(crate) fn no_verb(&self, Statement { label, cursor, .. }: Statement) -> Outcome {
        let unknown = match (cursor.rest.first(), label) {
            (None, _) => return Ok(()),
            (Some(Token { kind: Kind::Name(name), place }), Some((_, label)))
                if cursor.rest.len() > 1 && cursor.rest[1].key() != Some(",")
                    || cursor.last != label =>
            {
                (*name, *place)
            }
            (Some(Token { kind: Kind::Bad(_), .. }), _) | (_, None) => {
                return Err(cursor.expected("an instruction"));
            }
            (_, Some(label)) => label,
        };
        Err(self.unknown_verb(unknown))
    }

    fn unknown_verb(&self, (name, place): (Name, Place)) -> Box<Problem> {
        let name = self.symbols.names.text(name);
        let mut problem = Problem::syntax(place, format!("`{name}` is no instruction or macro"));
        let known = MNEMONICS.split(' ').chain(DIRECTIVES.split(' '));
        problem.diagnostic = problem.diagnostic.suggest(name, known);
        problem
    }

    pub(crate) fn simple(&mut self, word: &'static str, statement: Statement) -> Outcome {
        let Statement { label, mut cursor, .. } = statement;
        let (cursor, place) = (&mut cursor, statement.cursor.last);
        if !matches!(word, "equ" | "defl" | "=" | "org") {
            self.define_label(label);
        }
        match word {
            "equ" | "defl" | "=" => {
                let nameless =
                    || Problem::syntax(place, format!("`{word}` needs a name before it"));
                let (name, place) = label.ok_or_else(nameless)?;
                let role = if word == "equ" { Role::Constant } else { Role::Variable };
                let misses = self.pass.misses;
                let value = self.expression(cursor)?;
                // A guess would let `x equ x` define itself.
                if self.pass.misses == misses || role == Role::Variable {
                    self.symbols.define(name, value, role, place)?;
                }
            }
            "org" => {
                self.here = self.expression(cursor)?;
                self.set_origin(self.here);
                self.define_label(label);
            }
            "db" | "defb" | "defm" => self.each(cursor, Self::bytes)?,
            "dw" | "defw" => self.each(cursor, |this, cursor| {
                let word = this.expression(cursor)?;
                this.emit(&word.to_le_bytes(), cursor.last)
            })?,
            "ds" | "defs" | "align" => {
                let mut count = self.expression(cursor)?;
                if word == "align" {
                    count = self.here.checked_rem(count).map_or(0, |over| (count - over) % count);
                }
                let fill = if cursor.eat(",") { self.expression(cursor)? } else { 0 };
                self.emit(&vec![fill as u8; count.into()], place.to(cursor.last))?;
            }
            "incbin" => {
                let bytes = self.binary_file(text(cursor, "a file's name")?, cursor.last)?;
                self.emit(&bytes, cursor.last)?;
            }
            "include" => {
                let file = self.source(text(cursor, "a file's name")?, cursor.last)?;
                self.run_file(file);
            }
            "end" => {
                if !cursor.rest.is_empty() {
                    self.pass.entry = Some(self.expression(cursor)?);
                }
                self.pass.has_ended = true;
            }
            "proc" => self.open_proc(),
            "endp" if self.symbols.close_proc() => {}
            "endp" => return Err(Problem::syntax(place, "there is no `proc` for this to end")),
            "local" => self.each(cursor, |this, cursor| {
                let is_in_block = this.symbols.make_local(cursor.name()?);
                let outside = || Problem::syntax(place, "`local` belongs in a macro or a `proc`");
                is_in_block.then_some(()).ok_or_else(outside)
            })?,
            "public" => self.each(cursor, |_, cursor| cursor.name().map(drop))?,
            ".error" => return Err(Problem::error("asm-user", place, text(cursor, "a message")?)),
            ".warning" => {
                self.report(Problem::warning("asm-user", place, text(cursor, "a message")?))
            }
            _ if MNEMONICS.split(' ').any(|known| known == word) => {
                self.instruction(word, cursor)?
            }
            _ if label.is_none() && cursor.rest.first().and_then(Token::key) == Some(":") => {
                let message = format!("`{word}` is reserved, so it cannot be a label");
                return Err(Problem::syntax(place, message));
            }
            _ => {
                let unexpected = || Problem::syntax(place, format!("`{word}` is no instruction"));
                return Err(label.map_or_else(unexpected, |label| self.unknown_verb(label)));
            }
        }
        cursor.end()
    }

    fn each(
        &mut self,
        cursor: &mut Cursor,
        item: impl Fn(&mut Self, &mut Cursor) -> Outcome,
    ) -> Outcome {
        item(self, cursor)?;
        while cursor.eat(",") {
            item(self, cursor)?;
        }
        Ok(())
    }

    fn bytes(&mut self, cursor: &mut Cursor) -> Outcome {
        match cursor.rest.first().map(|token| &token.kind) {
            Some(Kind::Text(text)) if text.len() != 1 => {
                cursor.next();
                self.emit(text, cursor.last)
            }
            _ => {
                let byte = self.expression(cursor)? as u8;
                self.emit(&[byte], cursor.last)
            }
        }
    }
}

fn text(cursor: &mut Cursor, what: &str) -> Outcome<String> {
    match cursor.rest.first().map(|token| &token.kind) {
        Some(Kind::Text(text)) => {
            cursor.next();
            Ok(String::from_utf8_lossy(text).into_owned())
        }
        _ => Err(cursor.expected(what)),
    }
}
