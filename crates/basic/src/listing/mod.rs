//! A listing's outline: its lines, their numbers and labels, its directives.

mod directive;
mod numbering;
mod settings;

pub use directive::{Directive, Word};
pub(crate) use settings::Settings;
pub use settings::{Autostart, DIRECTIVES};

use crate::diagnostic::Span;
use crate::labels::{self, Labels};
use crate::language::{Header, Language};
use crate::notation::is_blank;
use crate::piece::Class;
use crate::problem::Problem;
use std::iter::Peekable;

#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub lines: Vec<Line>,
    pub labels: Labels,
    pub directives: Vec<Directive>,
    /// The variables in another tool's header.
    pub saved_variables: Vec<Span>,
    /// Whether it has such a header.
    pub has_header: bool,
    /// The first line that is not kept, as the listing is read as typed.
    pub replaced: Option<Span>,
    /// The comments and the directives.
    pub other_rows: Vec<(Class, Span)>,
    pub problems: Vec<Problem>,
}

/// A BASIC line, which may run over several of the file's.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: u16,
    /// It was written with one, or has been given one.
    has_number: bool,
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

    pub fn whole_span(&self) -> Span {
        self.number_span.to(self.body[self.body.len() - 1])
    }

    pub fn number_width(&self) -> usize {
        self.number.checked_ilog10().unwrap_or(0) as usize + 1
    }
}

/// Every directive in a listing, in their order.
pub fn directives(text: &str) -> impl Iterator<Item = Directive> {
    text.lines().filter_map(|row| Directive::read(row.trim_start_matches(is_blank), text))
}

fn split_number(row: &str) -> (&str, &str) {
    row.split_at(row.bytes().take_while(u8::is_ascii_digit).count())
}

impl Listing {
    pub fn read(text: &str, language: &dyn Language, as_typed: bool) -> Self {
        let mut listing = Self::default();
        let (mut labels, mut stored, mut autostart) = (Vec::new(), None, None);
        let mut rows = text.lines().peekable();
        while let Some(row) = rows.next() {
            let row = row.trim_start_matches(is_blank);
            let span = Span::of(row, text);
            if let Some(directive) = Directive::read(row, text) {
                listing.other_rows.push((Class::Directive, span));
                match directive.name.text.as_str() {
                    "stored" => stored = Some(directive),
                    _ => listing.directives.push(directive),
                }
                continue;
            } else if row.starts_with('#') {
                listing.other_rows.push((Class::Comment, span));
                listing.problems.extend(directive::foreign(row, span));
                continue;
            } else if row.is_empty() {
                continue;
            } else if let Some(header) =
                listing.lines.is_empty().then(|| language.header(row)).flatten()
            {
                listing.other_rows.push((Class::Directive, span));
                listing.has_header = true;
                match header {
                    Header::Checksum => {}
                    Header::Autostart(line, is_doubtful) => autostart = Some((line, is_doubtful)),
                    Header::Variable(rest) => listing.saved_variables.push(Span::of(rest, text)),
                }
                continue;
            }
            let index = listing.lines.len();
            let row = labels::strip_definitions(row, |name| labels.push((name, index)));
            let (number, body) = split_number(row);
            let body = body.strip_prefix(char::is_whitespace).unwrap_or(body);
            let body = labels::strip_definitions(body, |name| labels.push((name, index)));
            if index.max(labels.len()) > u16::MAX.into() {
                let message = "a listing has at most 65535 lines, and as many labels";
                listing.problems.push(Problem::error("limit", span, message));
                labels.clear();
                break;
            } else if !row.is_empty() {
                listing.lines.push(Line {
                    number: 0,
                    has_number: false,
                    number_span: Span::of(number, text),
                    body: read_body(number, body, &mut rows, text, language),
                    stored: stored.take(),
                });
            }
        }
        listing.number(&labels, text, language, as_typed);
        if let Some((line, is_doubtful)) = autostart {
            listing.add_autostart(line, is_doubtful, text);
        }
        listing
    }

    fn number(
        &mut self,
        labels: &[(&str, usize)],
        text: &str,
        language: &dyn Language,
        as_typed: bool,
    ) {
        let (lines, problems) = (&mut self.lines, &mut self.problems);
        numbering::number(lines, !labels.is_empty(), text, language, problems);
        let numbers: Vec<u16> = lines.iter().map(|line| line.number).collect();
        self.labels = Labels::new(labels, &numbers, text, problems);
        if as_typed || self.directives.iter().any(|it| it.name.text == "as-typed") {
            (*lines, self.replaced) = numbering::as_typed(std::mem::take(lines), text, problems);
        } else {
            numbering::check(lines, text, problems);
        }
    }

    /// A header's line to start at, which the listing's own directives overrule.
    fn add_autostart(&mut self, line: &str, is_doubtful: bool, text: &str) {
        let exists = self.lines.iter().any(|it| line.parse() == Ok(it.number));
        let word = |word: &str| Word { text: word.into(), span: Span::of(line, text) };
        let words = vec![word(if is_doubtful && !exists { "off" } else { line })];
        self.directives.insert(0, Directive { name: word("autostart"), words });
    }
}

fn read_body<'a>(
    number: &str,
    mut piece: &'a str,
    rows: &mut Peekable<std::str::Lines<'a>>,
    text: &str,
    language: &dyn Language,
) -> Vec<Span> {
    let mut body = Vec::with_capacity(1);
    while let Some(before) = rows.peek().and_then(|next| continued(number, piece, next, language)) {
        body.push(Span::of(before, text));
        piece = rows.next().unwrap_or(piece);
    }
    body.push(Span::of(piece, text));
    body
}

/// `piece` without its last backslash, if that joins it to `next`.
fn continued<'a>(
    number: &str,
    piece: &'a str,
    next: &str,
    language: &dyn Language,
) -> Option<&'a str> {
    let before = piece.trim_end().strip_suffix('\\')?;
    let (next_number, after_number) = split_number(next.trim_start());
    // A drawing in a remark may end in a backslash, and must not swallow the line below it.
    let is_new_line = !number.is_empty()
        && after_number.starts_with(char::is_whitespace)
        && after_number.trim_start().starts_with(|c: char| c.is_alphabetic() || "'?|".contains(c))
        && next_number.parse::<u16>().ok() > number.parse().ok();
    (!is_new_line && language.joins(piece, next)).then_some(before)
}
