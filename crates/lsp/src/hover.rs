//! What to show for the word under the pointer.

use crate::Document;
use crate::reference::{self, code_block};
use typein_basic::Span;
use typein_basic::tree::{Class, Occurrence, Symbol};

/// Of a variable's assignments, or of the comments above a line.
const MAX_ROWS: usize = 6;

impl Document {
    /// The word's span, and Markdown.
    pub fn hover(&self, offset: usize) -> Option<(Span, String)> {
        let index = self.token_at(offset)?;
        let token = self.tokens[index];
        let entries = match token.class {
            Class::Keyword | Class::Function | Class::Operator => self.keyword_entries(index),
            // The Spectrum's `BIN` is part of its number.
            Class::Number if self.text_of(token.span).starts_with(['B', 'b']) => {
                reference::look_up(self.dialect(), ["", "BIN", ""])
            }
            Class::Directive => self.directive_entries(token.span),
            _ => Vec::new(),
        };
        match self.occurrence_at(offset) {
            Some(it) if entries.is_empty() || it.span.range().contains(&offset) => {
                Some((it.span, self.describe(it)?))
            }
            _ => (!entries.is_empty()).then(|| (token.span, reference::markdown(&entries))),
        }
    }

    fn keyword_entries(&self, index: usize) -> Vec<&'static reference::Entry> {
        let keyword = |index: usize| {
            let token = self.tokens.get(index);
            let token = token.filter(|it| {
                matches!(it.class, Class::Keyword | Class::Function | Class::Operator)
            });
            token.map_or("", |token| self.text_of(token.span))
        };
        reference::look_up(self.dialect(), [index.wrapping_sub(1), index, index + 1].map(keyword))
    }

    fn directive_entries(&self, row: Span) -> Vec<&'static reference::Entry> {
        let name = typein_basic::directives(self.text_of(row)).next().map(|it| it.name.text);
        reference::directives().iter().filter(|it| Some(it.words) == name.as_deref()).collect()
    }

    fn describe(&self, occurrence: &Occurrence) -> Option<String> {
        let symbol = &occurrence.symbol;
        let name = self.text_of(occurrence.span);
        match symbol {
            Symbol::Line(_) | Symbol::Label(_) => {
                let Some(number) = self.line_of(symbol) else {
                    let (_, value) = self.config.symbols.iter().find(|it| it.0 == name)?;
                    return Some(format!("From the assembler: {value}, or 0x{value:04X}."));
                };
                let start = self.analysis.tree().line(number)?.span.range().start;
                let uses = self.references(occurrence.span.range().start);
                let uses = uses.iter().filter(|it| !it.is_definition).count();
                let text = code_block(&self.rows_with_comments(start));
                Some(format!("{text}\nLine {number}, named in {}.", places(uses)))
            }
            Symbol::Parameter(..) => Some("A parameter of this `DEF FN`.".to_owned()),
            Symbol::Variable(_) | Symbol::Function(_) => {
                let (sets, reads): (Vec<_>, Vec<_>) =
                    self.named(symbol).partition(|it| it.is_definition);
                let shown: Vec<_> = sets
                    .iter()
                    .filter_map(|it| self.statement_at(it.span))
                    .take(MAX_ROWS)
                    .collect();
                let block = if shown.is_empty() {
                    String::new()
                } else {
                    code_block(&shown.join("\n")) + "\n"
                };
                Some(format!(
                    "{block}{} {}, and used in {}.",
                    defined_as(symbol),
                    places(sets.len()),
                    places(reads.len())
                ))
            }
        }
    }

    /// With its line's number before it.
    fn statement_at(&self, span: Span) -> Option<String> {
        self.analysis.tree().lines.iter().find_map(|line| {
            let holds = |whole: Span| whole.range().contains(&span.range().start);
            let statement = line.statements.iter().find(|it| holds(it.span))?;
            Some(format!("{} {}", line.number, self.text_of(statement.span).trim()))
        })
    }

    /// The row at `offset`, under the comments and labels just above it.
    fn rows_with_comments(&self, offset: usize) -> String {
        let line = self.lines.line_at(offset);
        let rows =
            (line - self.heading_rows(line).min(MAX_ROWS)..=line).map(|it| self.lines.row(it));
        rows.collect::<Vec<_>>().join("\n")
    }

    /// How many rows just above `line` hold only a comment or a label.
    pub(crate) fn heading_rows(&self, line: usize) -> usize {
        let is_heading = |row: &str| {
            let is_label = row.starts_with('@') && row.find(':') == Some(row.len() - 1);
            is_label || row.starts_with('#') && !row.starts_with("#!")
        };
        (0..line).rev().take_while(|&it| is_heading(self.lines.row(it).trim())).count()
    }
}

fn defined_as(symbol: &Symbol) -> &'static str {
    match symbol {
        Symbol::Variable(name) if name.ends_with("()") => "An array, made in",
        Symbol::Variable(name) if name.ends_with('$') => "A string, set in",
        Symbol::Variable(name) if name.ends_with('%') => "An integer, set in",
        Symbol::Variable(_) => "A number, set in",
        _ => "A function, defined in",
    }
}

fn places(count: usize) -> String {
    match count {
        0 => "no place".to_owned(),
        1 => "1 place".to_owned(),
        _ => format!("{count} places"),
    }
}
