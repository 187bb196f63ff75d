//! From a name to the places where it is defined and used.

use crate::Document;
use std::path::Path;
use typein_basic::tree::{Occurrence, Symbol};
use typein_basic::{Dialect, Span};

impl Document {
    /// The line, label, variable or function that is named at `offset`, or ends there.
    pub fn occurrence_at(&self, offset: usize) -> Option<&Occurrence> {
        self.occurrences.iter().rev().find(|it| {
            let sigil = usize::from(matches!(it.symbol, Symbol::Label(_)));
            (it.span.range().start - sigil..=it.span.range().end).contains(&offset)
        })
    }

    /// For a variable, every place that sets it.
    pub fn definitions(&self, offset: usize) -> Vec<Span> {
        let Some(here) = self.occurrence_at(offset) else { return Vec::new() };
        let symbol = self.landing(&here.symbol);
        self.named(&symbol).filter(|it| it.is_definition).map(|it| it.span).collect()
    }

    /// Definitions included. A line's are also those of its labels, and of jumps that land on it.
    pub fn references(&self, offset: usize) -> Vec<&Occurrence> {
        let Some(here) = self.occurrence_at(offset) else { return Vec::new() };
        let symbol = self.landing(&here.symbol);
        let is_alias = |other: &Occurrence| match (&symbol, &other.symbol) {
            (Symbol::Line(line), Symbol::Label(_)) => {
                !other.is_definition && self.line_of(&other.symbol) == Some(*line)
            }
            (Symbol::Line(_), Symbol::Line(_)) => self.landing(&other.symbol) == symbol,
            _ => false,
        };
        self.occurrences.iter().filter(|it| it.symbol == symbol || is_alias(it)).collect()
    }

    /// The file that a directive names at `offset`.
    pub fn file_at(&self, offset: usize) -> Option<&Path> {
        let holds = |span: Span| (span.range().start..=span.range().end).contains(&offset);
        self.named_files().find(|&(span, _)| holds(span)).map(|(_, file)| file)
    }

    pub(crate) fn named_files(&self) -> impl Iterator<Item = (Span, &Path)> {
        let words = typein_basic::directives(self.lines.text()).flat_map(|it| it.words);
        words.filter_map(|word| {
            let name = word.text.rsplit('=').next().filter(|name| !name.is_empty())?;
            let file = self.files.iter().find(|file| file.ends_with(name))?;
            Some((word.span, file.as_path()))
        })
    }

    pub(crate) fn named<'a>(&'a self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Occurrence> {
        self.occurrences.iter().filter(move |it| it.symbol == *symbol)
    }

    /// The Spectrum takes a jump to a missing line on to the next one.
    pub(crate) fn landing(&self, symbol: &Symbol) -> Symbol {
        match (symbol, self.dialect()) {
            (&Symbol::Line(wanted), Dialect::Sinclair) => {
                let numbers = self.analysis.tree().lines.iter().map(|line| line.number);
                Symbol::Line(numbers.filter(|&number| number >= wanted).min().unwrap_or(wanted))
            }
            _ => symbol.clone(),
        }
    }

    /// The number of the line that a label or a line number leads to.
    pub(crate) fn line_of(&self, symbol: &Symbol) -> Option<u16> {
        let lines = &self.analysis.tree().lines;
        match self.landing(symbol) {
            Symbol::Line(number) => self.analysis.tree().line(number).map(|line| line.number),
            Symbol::Label(_) => {
                let label = self.named(symbol).find(|it| it.is_definition)?.span.range().start;
                let end = |line: &typein_basic::tree::Line| {
                    line.statements.last().map_or(line.span, |last| last.span).range().end
                };
                lines.iter().filter(|line| end(line) > label).min_by_key(|line| line.span)
            }
            .map(|line| line.number),
            _ => None,
        }
    }
}
