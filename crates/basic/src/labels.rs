//! The names that a listing writes as `@name`.

use crate::code::{Code, skip_while, span_of, text_of};
use crate::diagnostic::Span;
use crate::notation::is_blank;
use crate::problem::Problem;
use std::collections::BTreeMap;
use typein_text::closest;

const MAX_NAME: usize = 64;
/// How far to either side, in the order of the alphabet, a misspelt label's meaning is sought.
const NEIGHBOURS: usize = 25;

/// Each name's value, and where it is defined if that is in the listing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels(BTreeMap<String, (u16, Option<Span>)>);

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-.".contains(&byte)
}

/// `row` from after the labels that open it, each of which is passed to `found`.
pub(crate) fn strip_definitions<'a>(mut row: &'a str, mut found: impl FnMut(&'a str)) -> &'a str {
    while let Some(rest) = row.trim_start_matches(is_blank).strip_prefix('@') {
        let (name, rest) = rest.split_at(rest.bytes().take_while(|&b| is_name_byte(b)).count());
        let Some(rest) = rest.strip_prefix(':') else { break };
        if !(1..=MAX_NAME).contains(&name.len()) {
            break;
        }
        found(name);
        row = rest.trim_start_matches(is_blank);
    }
    row
}

impl Labels {
    /// From each name, as a slice of `text`, and the index of its line among `numbers`.
    pub(crate) fn new(
        names: &[(&str, usize)],
        numbers: &[u16],
        text: &str,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut labels = BTreeMap::new();
        for &(name, index) in names {
            let span = Span::of(name, text);
            let error = |why| Problem::error("label", span, format!("the label `@{name}` {why}"));
            let line = numbers.get(index).copied();
            if let Some(&(_, Some(first))) = labels.get(name) {
                problems.push(error("is defined twice").related(first, "first defined here"));
                continue;
            } else if line.is_none() {
                problems.push(error("has no line after it"));
            }
            labels.insert(name.to_owned(), (line.unwrap_or(1), Some(span)));
        }
        Self(labels)
    }

    /// Adds the names that come from elsewhere. The listing's own labels hide them.
    pub fn add_symbols(&mut self, symbols: &[(String, u16)]) {
        for (name, value) in symbols {
            self.0.entry(name.clone()).or_insert((*value, None));
        }
    }

    /// Each of the listing's own, with the place of its name.
    pub fn definitions(&self) -> impl Iterator<Item = (&str, Span)> {
        self.0.iter().filter_map(|(name, &(_, span))| Some((name.as_str(), span?)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn line(&self, name: &str, span: Span) -> Result<u16, Box<Problem>> {
        self.0.get(name).map(|&(line, _)| line).ok_or_else(|| {
            let before = self.0.range(..name.to_owned()).rev().take(NEIGHBOURS);
            let near = before.chain(self.0.range(name.to_owned()..).take(NEIGHBOURS));
            let error = Problem::error("label", span, format!("there is no label `@{name:.64}`"));
            Box::new(match closest(name, near.map(|(name, _)| name.as_str())) {
                Some(meant) => error.meant(meant).fix(span, format!("@{meant}")),
                None => error,
            })
        })
    }

    /// The line that the `@` at `index` names, and the index past the name. In `@top-1`, the name
    /// is `top` unless there is a `top-1`.
    pub fn at(&self, codes: &[Code], index: usize) -> Option<(u16, usize)> {
        let codes = &codes[..codes.len().min(index + MAX_NAME + 2)];
        let whole = text_of(&codes[index + 1..skip_while(codes, index + 1, is_name_byte)]);
        let mut name = whole.as_str();
        loop {
            match self.0.get(name) {
                Some(&(line, _)) => return Some((line, index + 1 + name.len())),
                None => name = name.rsplit_once(['-', '.'])?.0,
            }
        }
    }

    /// The error for an `@` at `index` that names no label, and the index past its name.
    pub fn unknown(&self, codes: &[Code], index: usize) -> Option<(Problem, usize)> {
        let end = skip_while(codes, index + 1, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let name = Some(text_of(&codes[index + 1..end])).filter(|name| !name.is_empty())?;
        Some((*self.line(&name, span_of(&codes[index..end])).err()?, end))
    }
}
