//! One listing, as it stands in an editor.

use crate::LineIndex;
use std::path::{Path, PathBuf};
use typein_basic::tree::{Occurrence, Token};
use typein_basic::{Analysis, Config, Diagnostic, Dialect, Edit, Span, analyze};
use typein_builder::{BuildOptions, Report, Resolver, build_listing};

pub struct Document {
    pub(crate) lines: LineIndex,
    pub(crate) analysis: Analysis,
    pub(crate) config: Config,
    pub(crate) report: Report,
    /// The files that it names.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) occurrences: Vec<Occurrence>,
}

/// New text for a stretch of the document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub span: Span,
    pub text: String,
}

impl From<Edit> for Replacement {
    fn from(edit: Edit) -> Self {
        Self { span: edit.span, text: edit.text }
    }
}

impl Document {
    /// Reads the listing just as a build would. `hint` is its dialect if the text does not tell.
    pub fn new(path: &Path, text: &str, resolver: &dyn Resolver, hint: Option<Dialect>) -> Self {
        let mut options = BuildOptions::default();
        options.dialect_hint = hint;
        let outcome = build_listing(path, text.as_bytes(), resolver, &options);
        // A listing that the build gives up on still gets its colours and completions.
        let analysis = outcome.analysis.unwrap_or_else(|| {
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            let dialect = typein_basic::guess_dialect(&text, hint).unwrap_or(Dialect::Sinclair);
            analyze(&text, &Config::new(typein_basic::guess_version(&text, dialect)))
        });
        Self {
            lines: LineIndex::new(analysis.text()),
            config: analysis.config().clone(),
            tokens: analysis
                .tokens()
                .into_iter()
                .map(|it| first_row(it, analysis.text()))
                .collect(),
            occurrences: analysis.occurrences(),
            analysis,
            report: outcome.report,
            files: outcome.files.into_iter().skip(1).collect(),
        }
    }

    /// Its text, with `\n` for every line end. All offsets and spans lie in this.
    pub fn lines(&self) -> &LineIndex {
        &self.lines
    }

    pub fn dialect(&self) -> Dialect {
        self.analysis.version().dialect()
    }

    /// All of the text but its layout, in its order. None runs over a line end.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The edits, unless there is an error, and what is to be said of them.
    pub fn renumber(&self, start: u16, step: u16) -> (Option<Vec<Replacement>>, Vec<Diagnostic>) {
        let (edits, diagnostics) =
            typein_basic::renumber_edits(self.lines.text(), &self.config, start, step);
        (edits.map(|edits| edits.into_iter().map(Replacement::from).collect()), diagnostics)
    }

    /// The text with `edits` made, which are in the order of their places.
    pub fn edited(&self, edits: &[Replacement]) -> String {
        let mut text = self.lines.text().to_owned();
        edits.iter().rev().for_each(|edit| text.replace_range(edit.span.range(), &edit.text));
        text
    }

    pub(crate) fn text_of(&self, span: Span) -> &str {
        &self.lines.text()[span.range()]
    }

    /// The index of the token that holds the character at `offset`, or else ends there.
    pub(crate) fn token_at(&self, offset: usize) -> Option<usize> {
        let after = self.tokens.partition_point(|token| token.span.range().start <= offset);
        after.checked_sub(1).filter(|&index| offset <= self.tokens[index].span.range().end)
    }
}

/// A backslash may join two rows in the middle of a word.
fn first_row(token: Token, text: &str) -> Token {
    let row = text[token.span.range()].split('\n').next().unwrap_or_default();
    Token { span: Span::of(row, text), ..token }
}
