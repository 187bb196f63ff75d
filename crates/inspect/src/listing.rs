//! A program's text, and where its statements lie in it.

use crate::interpreter::{Position, Within};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use typein_basic::tree::{Line, Statement, StatementKind, Symbol, Tree};
use typein_basic::{Analysis, Config, Program, Source, Span, Version, analyze};

/// How much of a long row is shown, and how much of that comes before the part that matters.
const MAX_WIDTH: usize = 110;
const MAX_LEAD: usize = 50;

/// A statement, as a Spectrum's report names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub line: u16,
    /// From 1. What follows `THEN` or `ELSE` is a statement of its own, and so is `ELSE`.
    pub statement: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&format!("{}:{}", self.line, self.statement))
    }
}

#[derive(Debug)]
pub struct Listing {
    /// `None` if it was listed from memory.
    path: Option<PathBuf>,
    source: Source,
    tree: Tree,
    /// The values of its `@names`: its labels, then the assembler's.
    symbols: Vec<(String, u16)>,
    labels: usize,
}

impl Listing {
    pub(crate) fn new(path: Option<PathBuf>, analysis: &Analysis) -> Self {
        let tree = analysis.tree().clone();
        let label = |found: typein_basic::tree::Occurrence| {
            let Symbol::Label(name) = found.symbol else { return None };
            let is_past = |line: &&Line| line.statements.iter().any(|it| it.span > found.span);
            let line = found.is_definition.then(|| tree.lines.iter().find(is_past))??;
            Some((name, line.number))
        };
        let mut symbols = Vec::from_iter(analysis.occurrences().into_iter().filter_map(label));
        let labels = symbols.len();
        symbols.extend(analysis.config().symbols.iter().cloned());
        Self { path, source: Source::new("", analysis.text().to_owned()), tree, symbols, labels }
    }

    /// Lists a program that has no source.
    pub fn of_program(mut program: Program, version: Version) -> Self {
        program.variables.clear();
        let mut config = Config::new(version);
        config.no_check = true;
        Self::new(None, &analyze(&program.listing(), &config))
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    pub fn text_of(&self, span: Span) -> &str {
        self.text().get(span.range()).unwrap_or_default()
    }

    pub fn lines(&self) -> &[Line] {
        &self.tree.lines
    }

    pub fn symbols(&self) -> &[(String, u16)] {
        &self.symbols
    }

    /// Each label, with its line.
    pub fn labels(&self) -> &[(String, u16)] {
        &self.symbols[..self.labels]
    }

    pub fn places(&self) -> impl Iterator<Item = (Place, &Statement)> {
        self.lines().iter().flat_map(|line| {
            let place = |statement| Place { line: line.number, statement };
            (1..).map(place).zip(&line.statements)
        })
    }

    pub fn place(&self, position: Position) -> Place {
        let statement = match (position.within, self.tree.line(position.line)) {
            (Within::Number(number), _) => number.into(),
            (Within::Offset(offset), Some(line)) => {
                line.statements.iter().filter(|it| it.bytes.start <= usize::from(offset)).count()
            }
            (_, None) => 1,
        };
        Place { line: position.line, statement: statement.max(1) }
    }

    pub fn statement(&self, place: Place) -> Option<&Statement> {
        self.tree.statement(place.line, place.statement)
    }

    /// The statement's span, or else its line's.
    pub fn span(&self, place: Place) -> Option<Span> {
        let line = self.tree.line(place.line)?;
        Some(self.statement(place).map_or(line.span, |statement| statement.span))
    }

    /// The row of the text in which a span starts, from 1.
    pub fn row(&self, span: Span) -> usize {
        self.source.line(span)
    }

    /// `file:row`, if it has a file.
    pub fn file_and_row(&self, place: Place) -> Option<String> {
        Some(format!("{}:{}", self.path()?.display(), self.row(self.span(place)?)))
    }

    /// The statement on one row.
    pub fn summary(&self, place: Place) -> String {
        let text = self.statement(place).map_or("", |statement| self.text_of(statement.span));
        excerpt(text.trim(), 0..0).0
    }

    /// The statement's row, and a row that underlines it.
    pub fn excerpt(&self, place: Place) -> Option<(String, String)> {
        Some(excerpt(self.text(), self.span(place)?.range()))
    }

    /// A line's first row. It starts with the number, even if the listing leaves that out.
    pub fn line_text(&self, line: u16) -> String {
        let row = self.excerpt(Place { line, statement: 1 }).unwrap_or_default().0;
        let (number, row) = (line.to_string(), row.trim_start());
        if row.starts_with(&number) { row.to_owned() } else { format!("{number} {row}") }
    }

    /// The `ELSE` that belongs to an `IF`.
    pub(crate) fn else_of(&self, place: Place) -> Option<Place> {
        let mut open = 0;
        let is_own = |statement: &Statement| {
            match statement.kind {
                StatementKind::If(_) => open += 1,
                StatementKind::Else => open -= 1,
                _ => {}
            }
            open < 0
        };
        let rest = self.tree.line(place.line)?.statements.get(place.statement..)?;
        Some(Place { statement: place.statement + 1 + rest.iter().position(is_own)?, ..place })
    }
}

/// The row of `text` in which `part` starts, cut to fit a terminal, and a row that underlines it.
pub fn excerpt(text: &str, part: Range<usize>) -> (String, String) {
    let (before, rest) = text.split_at_checked(part.start).unwrap_or(("", text));
    let before = Vec::from_iter(before.rsplit('\n').next().unwrap_or_default().chars());
    let rest = rest.lines().next().unwrap_or_default().trim_end();
    let marked = rest.get(..part.len()).unwrap_or(rest).trim_end().chars().count();
    let is_long = before.len() + rest.chars().count() > MAX_WIDTH;
    let lead = match before.len().checked_sub(MAX_LEAD).filter(|&cut| is_long && cut > 3) {
        Some(cut) => format!("...{}", String::from_iter(&before[cut..])),
        None => String::from_iter(before),
    };
    let indent = lead.chars().count();
    let room = MAX_WIDTH.saturating_sub(indent);
    let more = if rest.chars().count() > room { "..." } else { "" };
    let row = format!("{lead}{rest:.room$}{more}").replace(char::is_control, " ");
    (row, format!("{:indent$}{}", "", "^".repeat(marked.min(room).max(1))))
}
