//! A diagnostic together with the edit that would mend it.

use crate::diagnostic::{Diagnostic, Span};
use typein_text::closest;

/// New text for a stretch of a listing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    pub diagnostic: Diagnostic,
    /// What its help proposes, where that is one edit.
    pub fix: Option<Edit>,
}

/// The kinds of error that do not keep a line from being stored.
pub(crate) const SYNTAX: &str = "syntax";
pub(crate) const LINE_NUMBER: &str = "line-number";

/// After this many problems in one line, the rest are most likely their echoes.
pub(crate) const MAX_IN_A_LINE: usize = 10;

impl Edit {
    pub(crate) fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// `text` with all of `edits` made, which are in the order of their places and do not overlap.
    pub fn apply(text: &str, edits: &[Self]) -> String {
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for edit in edits {
            edited.extend([&text[copied..edit.span.range().start], &edit.text]);
            copied = edit.span.range().end;
        }
        edited + &text[copied..]
    }
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, fix: None }
    }
}

impl Problem {
    pub(crate) fn error(
        code: &'static str,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Self {
        Diagnostic::error(code, span, message).into()
    }

    pub(crate) fn warning(
        code: &'static str,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Self {
        Diagnostic::warning(code, span, message).into()
    }

    pub(crate) fn syntax(span: Span, message: impl Into<String>) -> Self {
        Self::error(SYNTAX, span, message)
    }

    pub(crate) fn span(&self) -> Span {
        self.diagnostic.span.unwrap_or_default()
    }

    pub(crate) fn is_error(&self) -> bool {
        self.diagnostic.is_error()
    }

    pub(crate) fn has_help(&self) -> bool {
        self.diagnostic.help.is_some()
    }

    /// Whether even a build without checks must stop for it.
    pub(crate) fn is_fatal(&self) -> bool {
        self.is_error() && ![SYNTAX, LINE_NUMBER].contains(&self.diagnostic.code)
    }

    /// In place of any earlier help, and of its fix.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        self.diagnostic.help(help).into()
    }

    pub(crate) fn related(mut self, span: Span, how: &'static str) -> Self {
        self.diagnostic.related = Some((span, how));
        self
    }

    pub(crate) fn fix(self, span: Span, text: impl Into<String>) -> Self {
        Self { fix: Some(Edit::new(span, text)), ..self }
    }

    /// Its fix is to write `text` just before its place.
    pub(crate) fn insert(self, text: impl Into<String>) -> Self {
        let place = self.span().before();
        self.fix(place, text)
    }

    /// Its fix is to add a directive. An empty span at the very start stands for the listing's head.
    pub(crate) fn add_directive(self, words: &str) -> Self {
        self.fix(Span::default(), format!("#! {words}\n"))
    }

    pub(crate) fn needs_model(self, model: &str) -> Self {
        self.help(format!("add `#! model {model}`")).add_directive(&format!("model {model}"))
    }

    pub(crate) fn asks_for_model(&self) -> bool {
        self.fix.as_ref().is_some_and(|fix| fix.text.starts_with("#! model"))
    }

    /// Asks whether `meant` should stand at its place.
    pub(crate) fn meant(self, meant: &str) -> Self {
        let span = self.span();
        self.help(format!("did you mean `{meant}`?")).fix(span, meant)
    }

    /// Asks "did you mean", if one of `known` is close to `word`, which stands at its place.
    pub(crate) fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(word, known) {
            Some(meant) => self.meant(meant),
            None => self,
        }
    }

    /// Asks whether `meant` was misread as what stands at `span`.
    pub(crate) fn misread(self, span: Span, meant: &str) -> Self {
        let why = "The letters O and l look like the digits 0 and 1";
        let help = format!("did you mean `{meant:.40}`? {why}");
        self.help(help).fix(span, meant.trim_end_matches("()"))
    }

    /// Keeps it among one line's problems, unless there are enough of them already.
    pub(crate) fn add_to(self, problems: &mut Vec<Self>) {
        if problems.len() < MAX_IN_A_LINE || self.is_fatal() && !problems.iter().any(Self::is_fatal)
        {
            problems.push(self);
        }
    }
}

/// The number that `text` would be with digits in place of their lookalikes, if it has any.
pub(crate) fn as_number(text: &str) -> Option<String> {
    let digits = text.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
    let is_number =
        digits.trim_start_matches('-').chars().all(|it| it.is_ascii_digit() || it == '.');
    (is_number && digits != text).then_some(digits)
}

/// The command that `word` is short for, or a slip for.
pub(crate) fn meant_command<'a>(
    word: &str,
    commands: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    let short = word.trim_end_matches('.').to_ascii_uppercase();
    let is_short = short.len() >= 3 || !short.is_empty() && word.ends_with('.');
    let begins =
        |it: &&str| it.bytes().filter(|&it| it != b' ').take(short.len()).eq(short.bytes());
    let full = commands.clone().filter(|it| is_short && begins(it));
    // `P.` and `PR.` stand for `PRINT` wherever they are known.
    let full = full.min_by_key(|it| (*it != "PRINT", it.len()));
    full.or_else(|| closest(word, commands))
}
