//! Renaming, where that leaves the program doing the same.

use crate::{Document, Replacement};
use std::collections::HashMap;
use std::mem::discriminant;
use typein_basic::tree::{Class, Occurrence, StatementKind, Symbol, Target, Token};
use typein_basic::{Analysis, Dialect, Span, analyze};

const SUFFIXES: [char; 3] = ['$', '%', '!'];

impl Document {
    /// The part of the name at `offset` that a new one replaces: all but its `@` and its suffix.
    pub fn renamed_span(&self, offset: usize) -> Option<Span> {
        self.occurrence_at(offset).map(|it| self.stem(it))
    }

    /// The edits, or why there can be none. A line is given a new number.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<Replacement>, String> {
        let here = self.occurrence_at(offset).ok_or("there is nothing here to rename")?;
        let old = self.text_of(self.stem(here));
        let suffix = &self.text_of(here.span)[old.len()..];
        let name = name.trim().trim_start_matches('@');
        let name = name.strip_suffix(suffix).unwrap_or(name);
        if !matches!(here.symbol, Symbol::Variable(_))
            && !self.named(&here.symbol).any(|it| it.is_definition)
        {
            return Err(format!("`{old}` is not defined in this listing"));
        }
        if let Some(row) = self.row_with_val_of(here, old) {
            return Err(format!(
                "`{old}` is also in a string that VAL may read, in row {row} of the file"
            ));
        }
        let mut references = self.analysis.tree().statements().flat_map(|it| it.references());
        if matches!(here.symbol, Symbol::Line(_))
            && references.any(|it| matches!(it.target, Target::Line(_, None)))
        {
            return Err("a computed line number may lead here, and would not follow".to_owned());
        }
        // A jump that lands on a line by falling short of it must follow it too.
        let is_renamed = |it: &&Occurrence| self.landing(&it.symbol) == self.landing(&here.symbol);
        let edit = |it| Replacement { span: self.stem(it), text: name.to_owned() };
        let edits: Vec<_> = self.occurrences.iter().filter(is_renamed).map(edit).collect();
        let is_bare = |it: &Occurrence| self.stem(it) == it.span;
        let has_type = !matches!(here.symbol, Symbol::Line(_) | Symbol::Label(_));
        let default_differs = self.default_suffixes(old) != self.default_suffixes(name);
        if name.contains(SUFFIXES)
            || has_type && default_differs && self.named(&here.symbol).any(is_bare)
        {
            return Err(format!("`{name}` would be of another type"));
        }
        self.check_same_program(&analyze(&self.edited(&edits), &self.config), name)?;
        Ok(edits)
    }

    fn stem(&self, occurrence: &Occurrence) -> Span {
        Span::of(self.text_of(occurrence.span).trim_end_matches(SUFFIXES), self.lines.text())
    }

    /// What `DEFINT` and its like make of a name with no suffix.
    fn default_suffixes(&self, name: &str) -> Vec<char> {
        let initial = name.bytes().next().unwrap_or_default();
        let cases = [initial.to_ascii_lowercase(), initial.to_ascii_uppercase()];
        let suffixes = self.analysis.tree().statements().filter_map(|it| match &it.kind {
            StatementKind::DefType(suffix, initials) => initials
                .iter()
                .any(|range| cases.iter().any(|it| range.contains(it)))
                .then_some(*suffix),
            _ => None,
        });
        suffixes.collect()
    }

    /// The Spectrum's `VAL` reads variables from a string, where they cannot be told from text.
    fn row_with_val_of(&self, occurrence: &Occurrence, name: &str) -> Option<usize> {
        let is_name = matches!(occurrence.symbol, Symbol::Variable(_) | Symbol::Function(_));
        let is_val = |token: &Token| {
            ["VAL", "VAL$"].contains(&&*self.text_of(token.span).to_ascii_uppercase())
        };
        let pairs = || self.tokens.windows(2);
        // A string that is not written just after its `VAL` may be any of them.
        let takes_any = pairs().any(|pair| is_val(&pair[0]) && pair[1].class != Class::String);
        let found = pairs().find(|pair| {
            let mut words =
                self.text_of(pair[1].span).split(|it: char| !it.is_ascii_alphanumeric());
            (takes_any || is_val(&pair[0]))
                && pair[1].class == Class::String
                && words.any(|word| word.eq_ignore_ascii_case(name))
        });
        let found = found.filter(|_| is_name && self.dialect() == Dialect::Sinclair)?;
        Some(self.lines.line_at(found[1].span.range().start) + 1)
    }

    /// Each dialect has its own rules for names, so the result is read again and compared.
    fn check_same_program(&self, renamed: &Analysis, name: &str) -> Result<(), String> {
        let errors = |analysis: &Analysis| -> Vec<String> {
            let all = analysis.problems().iter().map(|problem| &problem.diagnostic);
            all.filter(|it| it.is_error()).map(|it| it.message.clone()).collect()
        };
        let (before, after) = (errors(&self.analysis), errors(renamed));
        if let Some(error) =
            after.iter().find(|it| after.len() > before.len() && !before.contains(it))
        {
            return Err(format!("`{name}` cannot be used here: {error}"));
        }
        let occurrences = renamed.occurrences();
        if after.len() > before.len() || occurrences.len() != self.occurrences.len() {
            return Err(format!("`{name}` cannot be used as a name here"));
        }
        let mut origins = HashMap::new();
        for (old, new) in self.occurrences.iter().zip(&occurrences) {
            let origin = self.landing(&old.symbol);
            if *origins.entry(&new.symbol).or_insert_with(|| origin.clone()) != origin {
                return Err(format!("`{name}` is already in use"));
            }
            if discriminant(&old.symbol) != discriminant(&new.symbol) {
                return Err(format!("`{name}` cannot be used as a name here"));
            }
        }
        Ok(())
    }
}
