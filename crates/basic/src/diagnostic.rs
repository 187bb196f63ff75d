//! Errors and warnings, as plain data.

use std::ops::Range;
use typein_text::closest;

/// A stretch of a file's text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// Where `part`, which must be a slice of `text`, lies in it.
    pub fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start..start + part.len())
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The least span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The empty span at this one's start.
    pub(crate) fn before(self) -> Self {
        Self { start: self.start, end: self.start }
    }

    /// Whether it starts in, or just after, one of `sorted`.
    pub(crate) fn starts_in(self, sorted: &[Self]) -> bool {
        let after = sorted.partition_point(|it| it.start <= self.start);
        sorted[..after].last().is_some_and(|it| self.start <= it.end)
    }

    /// Its first bytes.
    pub(crate) fn start(self, length: usize) -> Self {
        Self { start: self.start, end: self.end.min(self.start + length as u32) }
    }

    /// The empty span just past this one.
    pub(crate) fn after(self) -> Self {
        Self { start: self.end, end: self.end }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The kind, such as `syntax` or `missing-line`.
    pub code: &'static str,
    pub message: String,
    /// `None` if it is about the whole file.
    pub span: Option<Span>,
    /// A second place that bears on it, and how.
    pub related: Option<(Span, &'static str)>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(
        code: &'static str,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Self {
        let (span, message) = (span.into(), message.into());
        Self { severity: Severity::Error, code, message, span, related: None, help: None }
    }

    pub fn warning(
        code: &'static str,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Asks "did you mean", if one of `known` is close to `word`.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(word, known) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
