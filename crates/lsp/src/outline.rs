//! A listing's parts: its labels, subroutines and functions.

use crate::Document;
use std::collections::HashSet;
use typein_basic::Span;
use typein_basic::tree::{Class, LineUse, StatementKind, Symbol, Target};

#[derive(Clone, Debug)]
pub struct Section {
    pub name: String,
    /// The comment above it, or the remark on it.
    pub detail: String,
    /// A `GO SUB` or an `FN` calls it.
    pub is_callable: bool,
    /// Of its label, number or name.
    pub name_span: Span,
    /// Up to the next section; a function's is its `DEF FN`.
    pub span: Span,
}

impl Document {
    /// In the order of the text.
    pub fn outline(&self) -> Vec<Section> {
        let mut sections = self.headings();
        let ends: Vec<_> = sections.iter().skip(1).map(|next| next.span.range().start).collect();
        for (section, end) in
            sections.iter_mut().zip(ends.into_iter().chain([self.lines.text().len()]))
        {
            let end = self.lines.text()[..end].trim_end().len();
            section.span = section.span.to(Span::new(end..end)).to(section.name_span);
        }
        sections.extend(self.analysis.tree().statements().filter_map(|statement| {
            let StatementKind::DefFn { name, .. } = &statement.kind else { return None };
            Some(Section {
                name: format!("FN {}", self.text_of(name.span)),
                detail: String::new(),
                is_callable: true,
                name_span: name.span,
                span: statement.span.to(name.span),
            })
        }));
        sections.sort_by_key(|section| section.name_span);
        sections
    }

    /// Each label; and each line without one that is called, or that is only a remark.
    fn headings(&self) -> Vec<Section> {
        let tree = self.analysis.tree();
        let references = tree.statements().flat_map(|statement| statement.references());
        let called = references.filter_map(|it| match it.target {
            Target::Line(LineUse::Call, line) => self.line_of(&Symbol::Line(line?)),
            _ => None,
        });
        let called: HashSet<u16> = called.collect();
        let labels = self
            .occurrences
            .iter()
            .filter(|it| it.is_definition && matches!(it.symbol, Symbol::Label(_)));
        let labels = labels
            .map(|it| (format!("@{}", self.text_of(it.span)), it.span, self.line_of(&it.symbol)));
        let mut found: Vec<_> = labels.collect();
        let labelled: HashSet<u16> = found.iter().filter_map(|it| it.2).collect();
        let mut follows_a_remark = false;
        for line in &tree.lines {
            let is_remark = matches!(&line.statements[..], [only] if matches!(only.kind, StatementKind::Remark));
            let is_heading = is_remark && !follows_a_remark || called.contains(&line.number);
            if is_heading && !labelled.contains(&line.number) {
                found.push((line.number.to_string(), line.span, Some(line.number)));
            }
            follows_a_remark = is_remark;
        }
        found.sort_by_key(|it| it.1);
        let section = |(name, name_span, line): (String, Span, Option<u16>)| {
            let row = self.lines.start_of(self.lines.line_at(name_span.range().start));
            Section {
                name,
                detail: self.comment_on(row),
                is_callable: line.is_some_and(|line| called.contains(&line)),
                name_span,
                span: Span::new(row..name_span.range().end),
            }
        };
        found.into_iter().map(section).collect()
    }

    /// The first comment in the rows just above the one at `offset`, or the remark in that row.
    pub(crate) fn comment_on(&self, offset: usize) -> String {
        let line = self.lines.line_at(offset);
        let start = self.lines.start_of(line - self.heading_rows(line));
        let end = self.lines.start_of(line) + self.lines.row(line).len();
        let first = self.tokens.partition_point(|it| it.span.range().start < start);
        let tokens = self.tokens[first..].iter().take_while(|it| it.span.range().start < end);
        let comments = tokens.filter(|it| matches!(it.class, Class::Comment | Class::Remark));
        let is_rule = |it: char| it.is_whitespace() || "#*=-".contains(it);
        let mut texts = comments.map(|it| self.text_of(it.span).trim_matches(is_rule));
        texts.find(|text| !text.is_empty()).unwrap_or_default().to_owned()
    }
}
