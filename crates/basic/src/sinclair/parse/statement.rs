use super::{NAME, NUMBER, Parser, STRING};
use crate::code::{span_of, text_of};
use crate::cursor::{Parse, Type};
use crate::facts::{Fact, LineUse};
use crate::sinclair::keywords::{self, *};
use crate::sinclair::{NUMBER_MARK, float};
use crate::{Diagnostic, Span};
use typein_text::closest;

impl Parser<'_> {
    /// True if it ends in `THEN`, which needs no colon after it.
    pub fn statement(&mut self) -> Parse<bool> {
        self.state.parameters.clear();
        let command = match self.peek() {
            None | Some(b':') => return Ok(false),
            Some(command) if is_command(command) => command,
            Some(_) => return Err(self.no_command()),
        };
        self.at += 1;
        self.parsed.acts |= !matches!(command, REM | DATA | DEF_FN);
        if command == IF {
            return self.condition().map(|()| true);
        }
        self.arguments(command)?;
        if matches!(command, GO_TO | RUN | RETURN | STOP | NEW | CONTINUE) {
            self.stop();
        }
        if self.is_at_statement_end() { Ok(false) } else { Err(self.left_over()) }
    }

    fn arguments(&mut self, command: u8) -> Parse {
        match command {
            REM | STOP | RETURN | NEW | CONTINUE | CLS | COPY | CAT => Ok(()),
            RUN | RESTORE | RANDOMIZE | CLEAR if self.is_at_statement_end() => Ok(()),
            GO_TO | GO_SUB | RUN => self.line_number(LineUse::Jump),
            RESTORE => self.line_number(LineUse::Restore),
            RANDOMIZE | CLEAR | PAUSE | BORDER | CLOSE | INK..=OVER => self.number(),
            POKE | BEEP | OUT => self.numbers(2),
            FORMAT | ERASE => self.typed(0, Type::String),
            MOVE => self.pair(Type::String, Type::String),
            OPEN => self.pair(Type::Number, Type::String),
            LET => self.assignment(),
            FOR => self.for_loop(),
            NEXT => self.loop_variable(|name| Fact::Next(Some(name))),
            DIM => self.dimension(),
            DEF_FN => self.definition(),
            READ => self.list_of(|parser| parser.variable(Fact::Set)),
            DATA => self.list_of(|parser| parser.expression(0)),
            PRINT | LPRINT => self.print_list(),
            INPUT => self.input_list(),
            PLOT => self.coloured_point(),
            DRAW | CIRCLE => {
                self.coloured_point()?;
                if command == DRAW && !self.is_at(b',') {
                    return Ok(());
                }
                self.expect(b',').and_then(|()| self.number())
            }
            LIST | LLIST => self.list_command(),
            _ => self.tape_command(command),
        }
    }

    fn pair(&mut self, first: Type, second: Type) -> Parse {
        self.typed(0, first)?;
        self.expect(b',')?;
        self.typed(0, second)
    }

    fn list_of(&mut self, item: fn(&mut Self) -> Parse<Type>) -> Parse {
        item(self)?;
        while self.take(b',') {
            item(self)?;
        }
        Ok(())
    }

    fn condition(&mut self) -> Parse {
        self.conditional = true;
        self.number()?;
        let before_command = self.peek().is_some_and(is_command);
        self.expect(THEN).map_err(|error| match before_command {
            true => Box::new(error.help(format!("write `THEN {}`", self.text_at(self.at)))),
            false => error,
        })
    }

    fn assignment(&mut self) -> Parse {
        let kind = self.variable(Fact::Set)?;
        self.expect(b'=')?;
        self.typed(0, kind)
    }

    fn loop_variable(&mut self, fact: fn(String) -> Fact) -> Parse {
        let start = self.at;
        let (name, kind) = self.letter("a `FOR` variable")?;
        if kind == Type::String {
            return Err(self.error_from(start, "a `FOR` variable must be a number"));
        }
        self.note(fact(name), start);
        Ok(())
    }

    fn for_loop(&mut self) -> Parse {
        self.loop_variable(Fact::For)?;
        self.expect(b'=')?;
        self.number()?;
        self.expect(TO)?;
        self.number()?;
        if self.take(STEP) { self.number() } else { Ok(()) }
    }

    /// An array's name and its `(`.
    fn array(&mut self, fact: fn(String) -> Fact) -> Parse {
        let start = self.at;
        let (name, kind) = self.letter("an array")?;
        self.note(fact(if kind == Type::String { name } else { name + "(" }), start);
        self.expect(b'(')
    }

    fn dimension(&mut self) -> Parse {
        self.array(Fact::Set)?;
        self.subscripts(Type::Number)
    }

    fn definition(&mut self) -> Parse {
        let start = self.at;
        let (name, kind) = self.letter("a function")?;
        let span = self.span_from(start);
        self.expect(b'(')?;
        while if self.state.parameters.is_empty() { !self.is_at(b')') } else { self.take(b',') } {
            let (parameter, _) = self.letter("a parameter")?;
            self.state.parameters.push(parameter);
        }
        let fact = Fact::Define(name, self.state.parameters.len());
        self.state.parameters.sort();
        self.state.parameters.dedup();
        self.parsed.facts.push((fact, span));
        self.expect(b')')?;
        self.expect(b'=')?;
        self.typed(0, kind)
    }

    fn list_command(&mut self) -> Parse {
        let has_line = if self.take(b'#') {
            self.number()?;
            self.take_any(b";,")
        } else {
            !self.is_at_statement_end()
        };
        if has_line { self.line_number(LineUse::Mention) } else { Ok(()) }
    }

    /// `SAVE`, `LOAD`, `VERIFY` or `MERGE`.
    fn tape_command(&mut self, command: u8) -> Parse {
        let start = self.at - 1;
        self.typed(0, Type::String)?;
        if command == MERGE {
            self.note(Fact::Merge, start);
        } else if self.take(DATA) {
            self.array(if command == LOAD { Fact::Set } else { Fact::Read })?;
            self.expect(b')')?;
        } else if self.take(CODE) {
            if command == SAVE {
                self.numbers(2)?;
            } else if !self.is_at_statement_end() {
                self.number()?;
                self.take(b',').then(|| self.number()).transpose()?;
            }
        } else if command == SAVE && self.take(LINE) {
            self.line_number(LineUse::Jump)?;
        } else {
            self.take(SCREEN);
        }
        Ok(())
    }

    fn line_number(&mut self, usage: LineUse) -> Parse {
        let start = self.at;
        self.number()?;
        let (line, span) = self.constant_from(start).unzip();
        let span = span.unwrap_or(self.span_from(start));
        self.parsed.facts.push((Fact::Line(usage, line), span));
        Ok(())
    }

    /// The value and the digits of a lone number, or of the `VAL "100"` that saves three bytes.
    fn constant_from(&self, start: usize) -> Option<(u16, Span)> {
        let codes = self.codes_at(self.at - 1);
        let (value, codes) =
            match (self.at - start, self.token_at(start)?, self.token_at(self.at - 1)?) {
                (1, NUMBER, _) => {
                    let [mark, hidden @ ..] = codes.last_chunk::<6>()?.map(|code| code.byte);
                    ((mark == NUMBER_MARK).then(|| float::value(hidden))?, codes)
                }
                (2, VAL, STRING) => {
                    let digits = codes.get(1..codes.len() - 1)?;
                    (text_of(digits).parse().ok()?, digits)
                }
                _ => return None,
            };
        (0.0..65535.5).contains(&value).then(|| (value.round() as u16, span_of(codes)))
    }

    /// The error for a statement that starts with something else.
    fn no_command(&self) -> Box<Diagnostic> {
        let codes = self.codes_at(self.at);
        if self.is_at(NUMBER) && self.token_at(self.at.wrapping_sub(1)) == Some(THEN) {
            let help = format!("write `THEN GO TO {}`", self.text_at(self.at));
            return Box::new(self.expected("a command").help(help));
        } else if !self.is_at(NAME) {
            return self.expected("a command");
        }
        // The spaces are gone, but a gap in the spans shows where the first word ended.
        let word = codes.chunk_by(|a, b| a.span.after() == b.span.before()).next().unwrap_or(codes);
        let (text, span) = (text_of(word), span_of(word));
        let commands = keywords::all().filter(|it| is_command(it.1)).map(|it| it.0);
        let meant = closest(&text, commands);
        let rest = (self.at + 1..).map_while(|index| self.token_at(index).filter(|&it| it != b':'));
        let assigns = rest.clone().any(|it| it == b'=')
            && matches!(rest.clone().next(), Some(b'=' | b'$' | b'('))
            && (word.len() == codes.len() || meant.is_none());
        let unknown = || Diagnostic::syntax(span, format!("`{text:.30}` is not a command"));
        Box::new(match meant {
            _ if assigns => Diagnostic::syntax(span, "an assignment needs `LET`")
                .help(format!("put `LET` before `{text:.30}`")),
            _ if text.eq_ignore_ascii_case("end") => unknown().help("the Spectrum has `STOP`"),
            Some(meant) => unknown().help(format!("did you mean `{meant}`?")),
            None => unknown(),
        })
    }

    fn left_over(&self) -> Box<Diagnostic> {
        let error = self.expected("the end of the statement");
        match self.peek() {
            Some(token) if is_command(token) => {
                Box::new(error.help("put a `:` between statements"))
            }
            Some(NAME) => Box::new(error.suggest(&self.text_at(self.at), ["STEP", "LINE", "CODE"])),
            _ => error,
        }
    }
}
