//! A listing's outline: its lines, their numbers and labels, its directives.

mod directive;
mod labels;
mod numbering;
mod settings;

pub use directive::{Directive, Word};
pub(crate) use directive::{from_hex, to_hex};
pub(crate) use labels::Labels;
pub(crate) use settings::Settings;
pub use settings::{Autostart, DIRECTIVES};

use crate::code::is_invisible;
use crate::{Diagnostic, Dialect, Span, sinclair};
use std::iter::Peekable;

#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub lines: Vec<Line>,
    pub labels: Labels,
    pub directives: Vec<Directive>,
    /// BASin's `Var` lines, from after that word.
    pub saved_variables: Vec<Span>,
    pub problems: Vec<Diagnostic>,
}

/// A BASIC line, which may run over several of the file's.
#[derive(Debug)]
pub(crate) struct Line {
    pub number: u16,
    /// The number as written; empty, where it would be, if it was left out.
    pub number_span: Span,
    /// The statements: one piece for each line of the file.
    pub body: Vec<Span>,
    /// The `#! stored` just above it.
    pub stored: Option<Directive>,
}

impl Line {
    pub fn is_numbered(&self) -> bool {
        !self.number_span.range().is_empty()
    }

    /// What a message about the whole line points at.
    pub fn mark(&self) -> Span {
        if self.is_numbered() { self.number_span } else { self.span() }
    }

    /// From the number to the end of the first piece.
    pub fn span(&self) -> Span {
        self.number_span.to(self.body[0])
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// Every directive in a listing, in their order.
pub fn directives(text: &str) -> impl Iterator<Item = Directive> {
    text.lines().filter_map(|row| Directive::read(row.trim_start_matches(is_blank), text))
}

fn split_number(row: &str) -> (&str, &str) {
    row.split_at(row.bytes().take_while(u8::is_ascii_digit).count())
}

impl Listing {
    pub fn read(text: &str, dialect: Dialect) -> Self {
        let mut listing = Self::default();
        let mut labels = Vec::new();
        let mut stored = None;
        let mut rows = text.lines().peekable();
        while let Some(row) = rows.next() {
            let row = row.trim_start_matches(is_blank);
            if let Some(directive) = Directive::read(row, text) {
                match directive.name.text.as_str() {
                    "stored" => stored = Some(directive),
                    _ => listing.directives.push(directive),
                }
                continue;
            }
            if row.is_empty() || row.starts_with('#') || listing.read_header(row, text, dialect) {
                continue;
            }
            let index = listing.lines.len();
            let row = labels::strip_definitions(row, |name| labels.push((name, index)));
            let (number, body) = split_number(row);
            let body = body.strip_prefix(char::is_whitespace).unwrap_or(body);
            let body = labels::strip_definitions(body, |name| labels.push((name, index)));
            if index.max(labels.len()) > u16::MAX.into() {
                let message = "a listing has at most 65535 lines, and as many labels";
                listing.problems.push(Diagnostic::error("limit", Span::of(row, text), message));
                labels.clear();
                break;
            } else if !row.is_empty() {
                listing.lines.push(Line {
                    number: 0,
                    number_span: Span::of(number, text),
                    body: read_body(number, body, &mut rows, text, dialect),
                    stored: stored.take(),
                });
            }
        }
        let (lines, problems) = (&mut listing.lines, &mut listing.problems);
        numbering::number(lines, !labels.is_empty(), text, dialect, problems);
        listing.labels = Labels::new(&labels, lines, text, problems);
        listing
    }

    /// Takes in one of the lines that BASin writes above a program.
    fn read_header(&mut self, row: &str, text: &str, dialect: Dialect) -> bool {
        if dialect != Dialect::Sinclair || !self.lines.is_empty() {
            return false;
        }
        match sinclair::basin::header(row) {
            Some(sinclair::basin::Header::Checksum) => {}
            Some(sinclair::basin::Header::Autostart(line)) => {
                let word = |word: &str| Word { text: word.into(), span: Span::of(line, text) };
                let line = if line.parse::<u16>().is_ok_and(|n| n < 0x8000) { line } else { "off" };
                self.directives
                    .push(Directive { name: word("autostart"), words: vec![word(line)] });
            }
            Some(sinclair::basin::Header::Variable(rest)) => {
                self.saved_variables.push(Span::of(rest, text));
            }
            None => return false,
        }
        true
    }
}

fn read_body<'a>(
    number: &str,
    mut piece: &'a str,
    rows: &mut Peekable<std::str::Lines<'a>>,
    text: &str,
    dialect: Dialect,
) -> Vec<Span> {
    let mut body = Vec::with_capacity(1);
    while let Some(before) = rows.peek().and_then(|next| continued(number, piece, next, dialect)) {
        body.push(Span::of(before, text));
        piece = rows.next().unwrap_or(piece);
    }
    body.push(Span::of(piece, text));
    body
}

/// `piece` without its last backslash, if that joins it to `next`.
fn continued<'a>(number: &str, piece: &'a str, next: &str, dialect: Dialect) -> Option<&'a str> {
    let before = piece.trim_end().strip_suffix('\\')?;
    let (next_number, after_number) = split_number(next.trim_start());
    // A drawing in a remark may end in a backslash, and must not swallow the line below it.
    let is_new_line = !number.is_empty()
        && after_number.starts_with(char::is_whitespace)
        && after_number.trim_start().starts_with(|c: char| c.is_alphabetic() || "'?|".contains(c))
        && next_number.parse::<u16>().ok() > number.parse().ok();
    let joins = match dialect {
        Dialect::Sinclair => {
            let escaped = before.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
            !escaped && !piece.ends_with("\\  ")
        }
        Dialect::Locomotive => {
            let after_operand =
                before.ends_with(|c: char| c.is_alphanumeric() || ")%!".contains(c));
            !after_operand || next_number.is_empty()
        }
    };
    (joins && !is_new_line).then_some(before)
}
