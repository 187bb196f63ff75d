//! The errors and warnings of one build, which may be about several files.

use crate::inputs::Text;
use std::path::{Path, PathBuf};
use typein_basic::{Diagnostic, Source};

/// Past this, the rest are only counted: the file is probably no listing at all.
pub(crate) const MAX_SHOWN: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// With the source line, and the place marked in it.
    #[default]
    Human,
    /// `file:line:column: error: message`.
    Short,
    /// One object a line.
    Json,
}

/// Errors and warnings, each with the file that it is about.
#[derive(Clone, Debug)]
pub struct Report {
    /// The listing first.
    files: Vec<(PathBuf, Source, Vec<Diagnostic>)>,
}

/// One error or warning.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry<'a> {
    pub path: &'a Path,
    /// The file's text, which the diagnostic's spans are in.
    pub source: &'a Source,
    pub diagnostic: &'a Diagnostic,
}

impl Report {
    pub(crate) fn new(listing: &Path, text: String, diagnostics: Vec<Diagnostic>) -> Self {
        let source = Source::new(&listing.to_string_lossy(), text);
        Self { files: vec![(listing.to_owned(), source, diagnostics)] }
    }

    pub(crate) fn listing(&self) -> &Source {
        &self.files[0].1
    }

    /// Adds diagnostics about the listing.
    pub(crate) fn extend(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.files[0].2.extend(diagnostics);
    }

    pub(crate) fn add_file(&mut self, file: Text, diagnostics: Vec<Diagnostic>) {
        if !diagnostics.is_empty() {
            self.files.extend(Self::new(&file.path, file.text, diagnostics).files);
        }
    }

    /// Those about the listing come first.
    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        self.files.iter().flat_map(|(path, source, all)| {
            all.iter().map(move |diagnostic| Entry { path, source, diagnostic })
        })
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn has_errors(&self) -> bool {
        self.iter().any(|entry| entry.diagnostic.is_error())
    }

    /// Errors first, then warnings; with no line end after the last.
    pub fn render(&self, style: Style, colour: bool) -> String {
        let mut all: Vec<_> = self.iter().map(|it| (it.source, it.diagnostic)).collect();
        all.sort_by_key(|(_, diagnostic)| !diagnostic.is_error());
        let left_out = all.len().saturating_sub(MAX_SHOWN);
        let message = format!("{left_out} more errors and warnings are not shown");
        let last = Diagnostic::warning("limit", None, message);
        all.truncate(MAX_SHOWN);
        all.extend((left_out > 0).then_some((self.listing(), &last)));
        let rendered = all.into_iter().map(|(source, diagnostic)| match style {
            Style::Human => source.render(diagnostic, colour),
            Style::Short => source.render_short(diagnostic),
            Style::Json => source.render_json(diagnostic),
        });
        rendered.collect::<Vec<_>>().join(if style == Style::Human { "\n\n" } else { "\n" })
    }
}
