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

/// The kinds of error that do not keep a line from being stored.
pub(crate) const SYNTAX: &str = "syntax";
pub(crate) const LINE_NUMBER: &str = "line-number";

/// After this many problems in one line, the rest are most likely their echoes.
pub(crate) const MOST_IN_A_LINE: usize = 10;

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

    pub(crate) fn syntax(span: Span, message: impl Into<String>) -> Self {
        Self::error(SYNTAX, span, message)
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

    pub(crate) fn related(self, span: Span, how: &'static str) -> Self {
        Self { related: Some((span, how)), ..self }
    }

    /// Keeps it among one line's problems, unless there are enough of them already.
    pub(crate) fn add_to(self, problems: &mut Vec<Self>) {
        if problems.len() < MOST_IN_A_LINE
            || self.is_fatal() && !problems.iter().any(Self::is_fatal)
        {
            problems.push(self);
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether even a build without checks must stop for it.
    pub(crate) fn is_fatal(&self) -> bool {
        self.is_error() && ![SYNTAX, LINE_NUMBER].contains(&self.code)
    }
}
