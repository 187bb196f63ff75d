//! Runs of lines: files, conditionals, macros and repeats.

use crate::assembler::Assembler;
use crate::assembly::{Outcome, Place, Problem};
use crate::directive::{Statement, Verb};
use crate::symbols::Role;
use crate::token::{Cursor, Kind, Name, Token, TokenLine};
use std::rc::Rc;

const MAX_DEPTH: usize = 64;
const MAX_PASTED: usize = 256;

pub struct Macro {
    parameters: Vec<Name>,
    body: Vec<TokenLine>,
}

/// The lines being read, and what their parameters stand for.
#[derive(Default)]
struct Frame<'a> {
    lines: &'a [TokenLine],
    parameters: &'a [Name],
    arguments: &'a [&'a [Token]],
    is_macro: bool,
    is_file: bool,
    conditions: Vec<Condition>,
    has_exited: bool,
}

struct Condition {
    place: Place,
    is_taken: bool,
    /// Whether the lines around it are assembled.
    is_reached: bool,
    has_else: bool,
}

fn arguments(tokens: &[Token]) -> Vec<&[Token]> {
    tokens.split(|token| token.key() == Some(",")).collect()
}

impl Assembler<'_> {
    pub(crate) fn run_file(&mut self, file: usize) {
        let lines = self.lines_of(file);
        self.run(Frame { lines: &lines, is_file: true, ..Frame::default() });
    }

    pub(crate) fn open_proc(&mut self) {
        self.symbols.open_block(true);
        if self.symbols.depth() > MAX_DEPTH {
            self.give_up("too many blocks are open: is an `endp` missing?");
        }
    }

    /// Says whether `exitm` ended it.
    fn run(&mut self, mut frame: Frame) -> bool {
        if self.pass.depth == MAX_DEPTH {
            self.give_up("macros or files are nested too deeply: does one use itself?");
        }
        self.pass.depth += 1;
        while self.spend(1) && !frame.has_exited {
            let Some((line, rest)) = frame.lines.split_first() else { break };
            frame.lines = rest;
            if frame.is_file {
                self.pass.line = (line.place, line.number);
            }
            let line = self.substitute(line, &frame);
            self.here = self.pass.address as u16;
            if let Err(problem) = self.line(&line, &mut frame) {
                self.report(*problem);
            }
        }
        self.pass.depth -= 1;
        if let Some(open) =
            frame.conditions.last().filter(|_| frame.is_file && !self.pass.has_ended)
        {
            self.pass.line.0 = open.place;
            self.report(*Problem::syntax(open.place, "this has no `endif`"));
        }
        frame.has_exited
    }

    /// Runs lines whose local names are their own.
    fn expand(&mut self, frame: Frame, counter: Option<(Name, u16)>) -> bool {
        let (depth, place) = (self.symbols.depth(), self.pass.line.0);
        self.symbols.open_block(false);
        if let Some((name, value)) = counter {
            self.symbols.make_local(name);
            _ = self.symbols.define(name, value, Role::Variable, place);
        }
        let has_exited = self.run(frame);
        self.symbols.close_to(depth);
        has_exited || self.pass.has_ended
    }

    fn substitute(&mut self, line: &TokenLine, frame: &Frame) -> TokenLine {
        self.spend(line.tokens.len() * (1 + frame.parameters.len() / 16));
        if frame.parameters.is_empty() && !frame.is_macro {
            return line.clone();
        }
        let mut tokens: Vec<Token> = Vec::new();
        for token in line.tokens.iter() {
            let index = frame.parameters.iter().position(|&name| token.name() == Some(name));
            let meaning = match index {
                Some(index) => frame.arguments.get(index).copied().unwrap_or_default(),
                None => std::slice::from_ref(token),
            };
            if !self.spend(meaning.len()) {
                break;
            }
            for token in meaning {
                let joined = match &tokens[..] {
                    [.., left, paste] if paste.key() == Some("##") => self.paste(left, token),
                    _ => None,
                };
                tokens.truncate(tokens.len() - if joined.is_some() { 2 } else { 0 });
                tokens.push(joined.unwrap_or_else(|| token.clone()));
            }
        }
        TokenLine { tokens: tokens.into(), ..*line }
    }

    fn paste(&mut self, left: &Token, right: &Token) -> Option<Token> {
        let text = |token: &Token| match token.kind {
            Kind::Name(name) => Some(self.symbols.names.text(name).to_owned()),
            Kind::Key(key) => Some(key.to_ascii_uppercase()),
            Kind::Number(number) => Some(format!("{number:04X}")),
            _ => None,
        };
        let joined = Some(text(left)? + &text(right)?).filter(|it| it.len() <= MAX_PASTED)?;
        Some(Token { kind: Kind::Name(self.symbols.names.intern(&joined)), place: left.place })
    }

    /// Takes the lines up to the `endm` that matches.
    fn body(&mut self, frame: &mut Frame, start: Place, is_raw: bool) -> Outcome<Vec<TokenLine>> {
        let (mut body, mut depth) = (Vec::new(), 0);
        while let Some((line, rest)) = frame.lines.split_first() {
            frame.lines = rest;
            let statement = self.statement(line);
            match statement.verb {
                Verb::Word("macro" | "rept" | "irp") => depth += 1,
                Verb::Word("endm") if depth == 0 => {
                    let label = statement.label.map(|_| line.tokens[..1].into());
                    body.extend(label.map(|tokens| TokenLine { tokens, ..*line }));
                    return Ok(body);
                }
                Verb::Word("endm") => depth -= 1,
                _ => {}
            }
            self.spend(1);
            body.push(if is_raw { line.clone() } else { self.substitute(line, frame) });
        }
        Err(Problem::syntax(start, "this has no `endm`"))
    }

    fn line(&mut self, line: &TokenLine, frame: &mut Frame) -> Outcome {
        let statement = self.statement(line);
        let Statement { label, verb, mut cursor } = statement;
        let place = cursor.last;
        let is_reached = frame.conditions.last().is_none_or(|it| it.is_reached && it.is_taken);
        let stray =
            |opener: &str| Problem::syntax(place, format!("there is no `{opener}` for this"));
        match verb {
            Verb::Word(word @ ("if" | "ifdef" | "ifndef")) => {
                self.define_label(label.filter(|_| is_reached));
                let test = if is_reached { self.test(word, &mut cursor) } else { Ok(false) };
                let is_taken = matches!(test, Ok(true));
                frame.conditions.push(Condition { place, is_taken, is_reached, has_else: false });
                test.map(drop)
            }
            Verb::Word("else") => {
                self.define_label(label.filter(|_| is_reached));
                let open = frame.conditions.last_mut().filter(|open| !open.has_else);
                let open = open.ok_or_else(|| stray("if"))?;
                (open.is_taken, open.has_else) = (!open.is_taken, true);
                cursor.end()
            }
            Verb::Word("endif") => {
                self.define_label(label.filter(|_| is_reached));
                frame.conditions.pop().ok_or_else(|| stray("if"))?;
                cursor.end()
            }
            Verb::Word("macro" | "rept" | "irp") if !is_reached => {
                self.body(frame, place, true).map(drop)
            }
            _ if !is_reached => Ok(()),
            Verb::Word("macro") => {
                let body = self.body(frame, place, true)?;
                self.define_macro(label.map(|(name, _)| name), cursor, body)
            }
            Verb::Word(word @ ("rept" | "irp")) => {
                self.define_label(label);
                let body = self.body(frame, place, false)?;
                if word == "rept" { self.rept(cursor, &body) } else { self.irp(cursor, &body) }
            }
            Verb::Word("exitm") if !frame.is_file => {
                frame.has_exited = true;
                cursor.end()
            }
            Verb::Word(".shift") if frame.is_macro => {
                frame.arguments = frame.arguments.get(1..).unwrap_or_default();
                cursor.end()
            }
            Verb::Word("endm" | "exitm" | ".shift") => Err(stray("macro")),
            Verb::Word(word) => self.simple(word, statement),
            Verb::Macro(name) => {
                self.define_label(label);
                let Macro { parameters, body } = &*self.pass.macros[&name].clone();
                let (lines, arguments) = (&body[..], &arguments(cursor.rest)[..]);
                let frame =
                    Frame { lines, parameters, arguments, is_macro: true, ..Frame::default() };
                self.expand(frame, None);
                Ok(())
            }
            Verb::None => self.no_verb(statement).map(|()| self.define_label(label)),
        }
    }

    fn test(&mut self, word: &str, cursor: &mut Cursor) -> Outcome<bool> {
        let holds = match word {
            "if" => self.expression(cursor)? != 0,
            _ => self.symbols.is_defined(cursor.name()?) == (word == "ifdef"),
        };
        cursor.end().map(|()| holds)
    }

    fn define_macro(
        &mut self,
        name: Option<Name>,
        mut cursor: Cursor,
        body: Vec<TokenLine>,
    ) -> Outcome {
        let name = match name {
            Some(name) => name,
            None => cursor.name().inspect(|_| _ = cursor.eat(","))?,
        };
        let mut parameters = Vec::new();
        while parameters.is_empty() && !cursor.rest.is_empty() || cursor.eat(",") {
            parameters.push(cursor.name()?);
        }
        self.pass.macros.insert(name, Rc::new(Macro { parameters, body }));
        cursor.end()
    }

    /// `rept count[,counter[,first[,step]]]`
    fn rept(&mut self, mut cursor: Cursor, lines: &[TokenLine]) -> Outcome {
        let count = self.expression(&mut cursor)?;
        let counter = cursor.eat(",").then(|| cursor.name()).transpose()?;
        let first = if cursor.eat(",") { self.expression(&mut cursor)? } else { 0 };
        let step = if cursor.eat(",") { self.expression(&mut cursor)? } else { 1 };
        cursor.end()?;
        for lap in 0..count {
            let counter = counter.map(|name| (name, first.wrapping_add(lap.wrapping_mul(step))));
            if self.expand(Frame { lines, ..Frame::default() }, counter) {
                break;
            }
        }
        Ok(())
    }

    /// `irp parameter,arguments`
    fn irp(&mut self, mut cursor: Cursor, lines: &[TokenLine]) -> Outcome {
        let parameters = &[cursor.name()?];
        cursor.expect(",")?;
        for argument in arguments(cursor.rest) {
            if self.expand(
                Frame { lines, parameters, arguments: &[argument], ..Frame::default() },
                None,
            ) {
                break;
            }
        }
        Ok(())
    }
}
