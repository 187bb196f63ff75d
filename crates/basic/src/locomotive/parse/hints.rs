//! Errors that say what was probably meant.

use super::Parser;
use crate::Diagnostic;
use crate::cursor::Parse;
use crate::locomotive::keywords::{self, *};
use crate::locomotive::token::is_name;
use typein_text::closest;

const ONLY_LATER: &str = "is only in BASIC 1.1; the CPC 464 has BASIC 1.0";

fn commands() -> impl Iterator<Item = &'static str> {
    keywords::all().filter(|it| (FIRST..=EI).contains(&it.1)).map(|it| it.0)
}

impl Parser<'_> {
    /// Improves on `error`, knowing how its statement began.
    pub fn explain(&self, start: usize, error: Box<Diagnostic>) -> Box<Diagnostic> {
        let first = self.text_at(start);
        let later =
            |what: &str, span| Box::new(Diagnostic::syntax(span, format!("`{what}` {ONLY_LATER}")));
        let both = self.span_at(start).to(self.span_at(start + 1));
        match (first.to_ascii_uppercase().as_str(), self.token_at(start + 1)) {
            (word, next) if LATER.iter().any(|it| it.1 == word) && next != Some(EQUAL) => {
                later(word, self.span_at(start))
            }
            ("CLEAR", Some(INPUT)) => later("CLEAR INPUT", both),
            ("ON BREAK", Some(CONT)) => later("ON BREAK CONT", both),
            ("PEN" | "MOVE" | "MOVER" | "PLOT" | "PLOTR" | "DRAW" | "DRAWR", _)
                if self.is_at(b',') =>
            {
                Box::new(error.help(format!("this form of `{first}` {ONLY_LATER}")))
            }
            _ if self.token_at(start).is_some_and(is_name) => {
                self.explain_name(start, &first, error)
            }
            _ => self.explain_run_on(error),
        }
    }

    /// A statement that starts with a name is an assignment, unless the name is a slip.
    fn explain_name(&self, start: usize, name: &str, error: Box<Diagnostic>) -> Box<Diagnostic> {
        let upper = name.to_ascii_uppercase();
        let assigns = self.token_at(start + 1) == Some(EQUAL);
        let run_on = commands()
            .filter(|it| (it.len() > 2 || *it == "IF") && upper.starts_with(it))
            .max_by_key(|it| it.len());
        let help = match (closest(name, commands()), run_on) {
            (_, Some(command)) if !assigns || matches!(command, "FOR" | "IF") => {
                format!("put a space after `{command}`")
            }
            (Some(meant), _) if !assigns => format!("did you mean `{meant}`?"),
            _ if self.at == start + 1 => {
                "a statement that starts with a name needs `=` after it".into()
            }
            _ => return self.explain_run_on(error),
        };
        let message = format!("`{name:.40}` is not a command");
        Box::new(Diagnostic::syntax(self.span_at(start), message).help(help))
    }

    /// `TO10` is a name; `x=1 PRINT` lacks a colon.
    fn explain_run_on(&self, error: Box<Diagnostic>) -> Box<Diagnostic> {
        let found = self.text_at(self.at).to_ascii_uppercase();
        let joiners = ["TO", "STEP", "THEN", "ELSE", "GOTO", "GOSUB", "AND", "OR", "MOD"];
        let help = match self.peek() {
            Some(FIRST..=EI) if error.help.is_none() => "put a `:` between statements".into(),
            Some(token) if is_name(token) => match joiners.iter().find(|it| found.starts_with(*it))
            {
                Some(keyword) => format!("put a space after `{keyword}`"),
                None if error.help.is_some() => return error,
                None => return Box::new(error.suggest(&found, joiners)),
            },
            _ => return error,
        };
        Box::new(error.help(help))
    }

    pub fn no_then(&self, error: Box<Diagnostic>) -> Box<Diagnostic> {
        match self.peek() {
            Some(FIRST..=EI) => {
                Box::new(error.help(format!("write `THEN {}`", self.text_at(self.at))))
            }
            _ => self.explain_run_on(error),
        }
    }

    pub fn no_statement(&self) -> Box<Diagnostic> {
        self.as_reserved(self.expected("a command"))
    }

    pub fn no_name(&self) -> Box<Diagnostic> {
        self.as_reserved(self.expected("the name of a variable"))
    }

    fn as_reserved(&self, error: Box<Diagnostic>) -> Box<Diagnostic> {
        let text = self.text_at(self.at);
        if self.peek() >= Some(FIRST) && text.starts_with(char::is_alphabetic) {
            return Box::new(
                error.help(format!("`{text:.20}` is a keyword, so it cannot be a name")),
            );
        }
        error
    }

    pub fn no_operand(&self) -> Box<Diagnostic> {
        let error = self.expected("a number, a string or a variable");
        match (self.token_at(self.at.wrapping_sub(1)), self.peek()) {
            (Some(EQUAL), Some(LESS)) => Box::new(error.help("write `<=`")),
            (_, Some(b'0'..=b'9' | b'.')) => Box::new(error.help(
                "the CPC makes no number of this straight after a name, or where a line number may be",
            )),
            _ => self.as_reserved(error),
        }
    }

    pub fn no_line_number(&self) -> Box<Diagnostic> {
        let error = self.expected("a line number from 1 to 65535");
        match self.peek() {
            Some(token) if is_name(token) => {
                let number = crate::lint::as_number(&self.text_at(self.at));
                let computed = || "the CPC has no computed jumps; use `ON n GOTO`".into();
                Box::new(
                    error.help(number.map_or_else(computed, |it| crate::lint::digit_hint(&it))),
                )
            }
            _ => error,
        }
    }

    pub fn check_is_no_later_function(&self, name: usize) -> Parse {
        if self.token_at(name + 2) == Some(b'#')
            && self.text_at(name).eq_ignore_ascii_case("COPYCHR$")
        {
            return Err(self.error_from(name, format!("`COPYCHR$` {ONLY_LATER}")));
        }
        Ok(())
    }
}
