//! Errors that say what was probably meant.

use super::Parser;
use crate::diagnostic::Span;
use crate::locomotive::keywords::{self, *};
use crate::locomotive::token::is_name;
use crate::parser::Parse;
use crate::problem::{Problem, as_number, meant_command};
use crate::syntax::Keyword;

const ONLY_LATER: &str = "is only in BASIC 1.1; the CPC 464 has BASIC 1.0";
const JOINERS: [&str; 9] = ["TO", "STEP", "THEN", "ELSE", "GOTO", "GOSUB", "AND", "OR", "MOD"];

fn is_command(token: u8) -> bool {
    (FIRST..=CURSOR).contains(&token)
}

fn only_later(span: Span, what: &str) -> Box<Problem> {
    Box::new(Problem::syntax(span, format!("`{what}` {ONLY_LATER}")).needs_model("6128"))
}

/// For a keyword that has run into what follows it.
fn needs_space(error: Problem, keyword: &str) -> Problem {
    let end = (error.span().range().start + keyword.len()).min(error.span().range().end);
    error.help(format!("put a space after `{keyword}`")).fix(Span::new(end..end), " ")
}

impl Parser<'_> {
    pub fn only_later(&self, start: usize, what: &str) -> Box<Problem> {
        only_later(self.span_from(start), what)
    }

    fn commands(&self) -> impl Iterator<Item = &'static str> + Clone {
        keywords::all(self.state.is_11).filter(|it| is_command(it.1)).map(|it| it.0)
    }

    /// Improves on `error`, knowing how its statement began.
    pub fn explain(&self, start: usize, error: Problem) -> Box<Problem> {
        let first = self.text_at(start);
        let both = self.span_at(start).to(self.span_at(start + 1));
        let is_later_word = |word| keywords::all(true).any(|it| it.0 == word && is_later(it.1));
        match (first.to_ascii_uppercase().as_str(), self.token_at(start + 1)) {
            _ if self.state.is_11 => {}
            (word, next) if next != Some(EQUAL) && is_later_word(word) => {
                return only_later(self.span_at(start), word);
            }
            ("CLEAR", Some(INPUT)) => return only_later(both, "CLEAR INPUT"),
            ("ON BREAK", Some(CONT)) => return only_later(both, "ON BREAK CONT"),
            ("PEN" | "MOVE" | "MOVER" | "PLOT" | "PLOTR" | "DRAW" | "DRAWR", _)
                if self.is_at(b',') =>
            {
                let help = format!("this form of `{first}` {ONLY_LATER}");
                return Box::new(error.help(help).add_directive("model 6128"));
            }
            _ => {}
        }
        match self.token_at(start).is_some_and(is_name) {
            true => self.explain_name(start, &first, error),
            false => self.explain_run_on(error),
        }
    }

    /// The command that the name at `start` begins with, and the one that it is a slip for.
    fn guesses(&self, start: usize) -> (Option<&'static str>, Option<&'static str>) {
        let name = self.text_at(start).to_ascii_uppercase();
        let assigns = self.token_at(start + 1) == Some(EQUAL);
        let run_on =
            self.commands().filter(|it| (it.len() > 2 || *it == "IF") && name.starts_with(it));
        let run_on =
            run_on.max_by_key(|it| it.len()).filter(|it| !assigns || matches!(*it, "FOR" | "IF"));
        match name.as_str() {
            "CONTINUE" if !assigns => (None, Some("CONT")),
            _ => (run_on, meant_command(&name, self.commands()).filter(|_| !assigns)),
        }
    }

    /// What a statement that has an error and starts with a name was meant to be.
    pub fn meant_keyword(&self, start: usize) -> Option<Keyword> {
        self.token_at(start).filter(|&token| is_name(token))?;
        let (run_on, slip) = self.guesses(start);
        let meant = run_on.or(slip)?;
        keywords::keyword(keywords::all(true).find(|it| it.0 == meant)?.1)
    }

    /// A statement that starts with a name is an assignment, unless the name is a slip.
    fn explain_name(&self, start: usize, name: &str, error: Problem) -> Box<Problem> {
        let unknown =
            Problem::syntax(self.span_at(start), format!("`{name:.40}` is not a command"));
        Box::new(match self.guesses(start) {
            (Some(command), _) => needs_space(unknown, command),
            (_, Some(meant)) => unknown.meant(meant),
            _ if self.at == start + 1 => {
                unknown.help("a statement that starts with a name needs `=` after it")
            }
            _ => return self.explain_run_on(error),
        })
    }

    /// `TO10` is a name; `x=1 PRINT` lacks a colon.
    fn explain_run_on(&self, error: Problem) -> Box<Problem> {
        let found = self.text_at(self.at).to_ascii_uppercase();
        let is_here = error.span() == self.span_at(self.at);
        Box::new(match self.peek().filter(|_| is_here) {
            Some(token) if is_command(token) && !error.has_help() => {
                error.help("put a `:` between statements").insert(":")
            }
            Some(token) if is_name(token) => match JOINERS.iter().find(|it| found.starts_with(*it))
            {
                Some(keyword) => needs_space(error, keyword),
                None if error.has_help() => error,
                None => error.suggest(&found, JOINERS),
            },
            _ => error,
        })
    }

    pub fn no_then(&self, error: Problem) -> Box<Problem> {
        if !self.peek().is_some_and(is_command) {
            return self.explain_run_on(error);
        }
        Box::new(error.help(format!("write `THEN {}`", self.text_at(self.at))).insert("THEN "))
    }

    pub fn no_statement(&self) -> Box<Problem> {
        self.as_reserved(self.expected("a command"))
    }

    pub fn no_name(&self) -> Box<Problem> {
        self.as_reserved(self.expected("the name of a variable"))
    }

    fn as_reserved(&self, error: Box<Problem>) -> Box<Problem> {
        let text = self.text_at(self.at);
        if self.peek() >= Some(FIRST) && text.starts_with(char::is_alphabetic) {
            return Box::new(
                error.help(format!("`{text:.20}` is a keyword, so it cannot be a name")),
            );
        }
        error
    }

    pub fn no_operand(&self) -> Box<Problem> {
        let error = self.expected("a number, a string or a variable");
        match (self.previous(), self.peek()) {
            (Some(EQUAL), Some(LESS)) => {
                let both = self.span_at(self.at - 1).to(error.span());
                Box::new(error.help("write `<=`").fix(both, "<="))
            }
            (_, Some(b'0'..=b'9' | b'.')) => Box::new(error.help(
                "the CPC makes no number of this straight after a name, or where a line number may be",
            )),
            _ => self.as_reserved(error),
        }
    }

    pub fn no_line_number(&self) -> Box<Problem> {
        let error = self.expected("a line number from 1 to 65535");
        if !self.peek().is_some_and(is_name) {
            return error;
        }
        Box::new(match as_number(&self.text_at(self.at)) {
            Some(number) => error.misread(self.span_at(self.at), &number),
            None => error.help("the CPC has no computed jumps; use `ON n GOTO`"),
        })
    }

    /// A slip in BASIC 1.0 makes `DEC$` want two.
    pub fn second_bracket(&mut self) -> Parse {
        let help = "in BASIC 1.0 it takes a second bracket: `DEC$((x,\"##\")`";
        self.expect(b'(').map_err(|error| Box::new(error.help(help).add_directive("model 6128")))
    }
}
