use std::path::{Path, PathBuf};
use std::sync::Arc;
use typein_basic::{Source, Span};

/// Where each BASIC line was written.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    listing: PathBuf,
    source: Option<Arc<Source>>,
    lines: Vec<(u16, Span)>,
}

impl SourceMap {
    pub(crate) fn new(listing: &Path, source: &Source, lines: Vec<(u16, Span)>) -> Self {
        Self { listing: listing.to_owned(), source: Some(Arc::new(source.clone())), lines }
    }

    /// The file, and the line in it counted from 1.
    pub fn place(&self, basic_line: u16) -> Option<(&Path, usize)> {
        Some((&self.listing, self.source()?.line(self.span(basic_line)?)))
    }

    /// The listing's text as it was built, which the spans are in.
    #[doc(hidden)]
    pub fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    /// From a line's number to the end of its first line in the file.
    pub fn span(&self, basic_line: u16) -> Option<Span> {
        self.lines().find(|&(number, _)| number == basic_line).map(|(_, span)| span)
    }

    /// Every line's number and span, in the program's order.
    pub fn lines(&self) -> impl Iterator<Item = (u16, Span)> {
        self.lines.iter().copied()
    }
}
