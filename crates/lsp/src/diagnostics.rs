//! A build's errors and warnings, each at a place in the listing.

use crate::{Document, LineIndex, Position, Replacement};
use std::path::{Path, PathBuf};
use typein_basic::{Diagnostic, Dialect, Span};

/// An editor that is handed more than this slows down, and the file is probably no listing.
const MAX_FINDINGS: usize = 500;

#[derive(Clone, Debug)]
pub struct Finding {
    pub span: Span,
    pub is_error: bool,
    pub code: &'static str,
    /// With the help, if any, on a second line.
    pub message: String,
    pub related: Option<Related>,
    /// What to call each, and its edit.
    pub fixes: Vec<(String, Replacement)>,
}

/// A second place that bears on a finding.
#[derive(Clone, Debug)]
pub struct Related {
    /// `None` for the listing itself.
    pub file: Option<PathBuf>,
    pub range: [Position; 2],
    pub message: String,
}

impl Document {
    pub fn findings(&self) -> Vec<Finding> {
        // A new file is no mistake.
        let is_new = self.lines.text().trim().is_empty();
        let mut entries: Vec<_> = self.report.iter().filter(|_| !is_new).collect();
        entries.sort_by_key(|entry| !entry.diagnostic.is_error());
        let findings = entries.into_iter().take(MAX_FINDINGS).map(|entry| {
            match self.files.iter().any(|file| file == entry.path) {
                true => self.in_other_file(entry.path, entry.source.text(), entry.diagnostic),
                false => self.in_listing(entry.diagnostic),
            }
        });
        findings.collect()
    }

    fn in_listing(&self, diagnostic: &Diagnostic) -> Finding {
        let problem = self.analysis.problems().iter().find(|it| it.diagnostic == *diagnostic);
        let mut fixes =
            Vec::from_iter(problem.and_then(|it| it.fix.clone()).map(Replacement::from));
        if diagnostic.code == "dialect" && diagnostic.span.is_none() {
            fixes.extend([Dialect::Sinclair, Dialect::Locomotive].map(|dialect| Replacement {
                span: Span::default(),
                text: format!("#! dialect {dialect}\n"),
            }));
        }
        let related = diagnostic.related.map(|(span, how)| Related {
            file: None,
            range: range(&self.lines, span),
            message: how.to_owned(),
        });
        Finding {
            related,
            fixes: fixes.into_iter().map(|fix| (self.title_of(&fix), fix)).collect(),
            ..finding(diagnostic, diagnostic.span.unwrap_or_else(|| self.first_row()))
        }
    }

    /// Shown where the listing names that file.
    fn in_other_file(&self, path: &Path, text: &str, diagnostic: &Diagnostic) -> Finding {
        let named = self.named_files().find(|&(_, file)| file == path);
        let plain = finding(diagnostic, named.map_or_else(|| self.first_row(), |(span, _)| span));
        let range = range(&LineIndex::new(text), diagnostic.span.unwrap_or_default());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let message = diagnostic.message.clone();
        Finding {
            message: format!("{name}:{}: {}", range[0].line + 1, plain.message),
            related: Some(Related { file: Some(path.to_owned()), range, message }),
            ..plain
        }
    }

    fn first_row(&self) -> Span {
        Span::new(0..self.lines.row(0).len())
    }

    fn title_of(&self, fix: &Replacement) -> String {
        match (self.text_of(fix.span).trim(), fix.text.trim()) {
            ("", "") => "Put a space here".to_owned(),
            ("", new) => format!("Add `{new}`"),
            (old, "") => format!("Remove `{old}`"),
            (_, new) => format!("Change to `{new}`"),
        }
    }
}

fn finding(diagnostic: &Diagnostic, span: Span) -> Finding {
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    Finding {
        span,
        is_error: diagnostic.is_error(),
        code: diagnostic.code,
        message: diagnostic.message.clone() + &help,
        related: None,
        fixes: Vec::new(),
    }
}

fn range(lines: &LineIndex, span: Span) -> [Position; 2] {
    [span.range().start, span.range().end].map(|offset| lines.position(offset))
}
