//! Errors that say what was probably meant.

use super::{NAME, NUMBER, Parser};
use crate::code::{span_of, text_of};
use crate::diagnostic::Span;
use crate::problem::{Problem, meant_command};
use crate::sinclair::keywords::{self, *};

fn only_in_128(span: Span, what: &str) -> Box<Problem> {
    let message = format!("{what} is only in 128 BASIC, which the 48K lacks");
    Box::new(Problem::syntax(span, message).needs_model("128k"))
}

impl Parser<'_> {
    pub fn only_in_128(&self, what: &str) -> Box<Problem> {
        only_in_128(self.span_at(self.at), what)
    }

    /// The error for a statement that starts with something else.
    pub fn no_command(&self) -> Box<Problem> {
        let error = self.expected("a command");
        Box::new(match self.peek() {
            Some(NAME) => return self.unknown_command(),
            Some(SPECTRUM | PLAY) => {
                return self.only_in_128(&format!("`{}`", self.text_at(self.at)));
            }
            Some(NUMBER) if self.previous() == Some(THEN) => {
                error.help(format!("write `THEN GO TO {}`", self.text_at(self.at))).insert("GO TO ")
            }
            Some(b'\'') => {
                error.help("a remark starts with `REM`").fix(self.span_at(self.at), "REM ")
            }
            _ => *error,
        })
    }

    fn unknown_command(&self) -> Box<Problem> {
        let codes = self.codes_at(self.at);
        // The spaces are gone, but a gap in the spans shows where the first word ended.
        let word = codes.chunk_by(|a, b| a.span.after() == b.span.before()).next().unwrap_or(codes);
        let (mut text, mut span) = (text_of(word), span_of(word));
        if let [dot, ..] = self.codes_at(self.at + 1)
            && dot.byte == b'.'
            && dot.span.before() == span.after()
        {
            (text, span) = (text + ".", span.to(dot.span));
        }
        let meant =
            meant_command(&text, keywords::all().filter(|it| is_command(it.1)).map(|it| it.0));
        let rest = (self.at + 1..).map_while(|index| self.token_at(index).filter(|&it| it != b':'));
        let assigns = rest.clone().any(|it| it == b'=')
            && matches!(rest.clone().next(), Some(b'=' | b'$' | b'('))
            && (word.len() == codes.len() || meant.is_none());
        let unknown = || Problem::syntax(span, format!("`{text:.30}` is not a command"));
        Box::new(match (text.to_ascii_uppercase().as_str(), meant) {
            _ if assigns => Problem::syntax(span, "an assignment needs `LET`")
                .help(format!("put `LET` before `{text:.30}`"))
                .insert("LET "),
            ("END", _) => unknown().help("the Spectrum has `STOP`").fix(span, "STOP"),
            (word @ ("PLAY" | "SPECTRUM"), _) => return only_in_128(span, &format!("`{word}`")),
            (_, Some(meant)) => unknown().meant(meant),
            (_, None) => unknown(),
        })
    }

    pub fn no_then(&self, error: Box<Problem>) -> Box<Problem> {
        if !self.peek().is_some_and(is_command) {
            return error;
        }
        Box::new(error.help(format!("write `THEN {}`", self.text_at(self.at))).insert("THEN "))
    }

    pub fn left_over(&self) -> Box<Problem> {
        let error = self.expected("the end of the statement");
        match self.peek() {
            Some(token) if is_command(token) => {
                Box::new(error.help("put a `:` between statements").insert(": "))
            }
            Some(NAME) => Box::new(error.suggest(&self.text_at(self.at), ["STEP", "LINE", "CODE"])),
            _ => error,
        }
    }
}
