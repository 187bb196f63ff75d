//! Diagnostics as people, editors and programs read them.

use crate::diagnostic::{Diagnostic, Span};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};
use typein_text::is_hidden;

/// A file's name and text, to show diagnostics against.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        let after_ends = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(after_ends).collect();
        Self { name: name.to_owned(), text, line_starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.line_at(span.range().start)
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Line and column, both from 1; columns count characters.
    fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_at(offset);
        (line, self.text[self.line_starts[line - 1]..offset].chars().count() + 1)
    }

    /// With the source line, and the place marked in it.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
        let (name, message) = (printable(&self.name), printable(&diagnostic.message));
        let mut group = Group::with_title(level.primary_title(message));
        group = match diagnostic.span {
            Some(span) => group.element(self.snippet(&name, span, AnnotationKind::Primary, None)),
            None => group.element(Origin::path(&name)),
        };
        if let Some((span, how)) = diagnostic.related {
            group = group.element(self.snippet(&name, span, AnnotationKind::Context, Some(how)));
        }
        if let Some(help) = &diagnostic.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }

    /// Only the span's first line is handed over, so that the cost does not grow with the file.
    fn snippet<'a>(
        &'a self,
        name: &'a str,
        span: Span,
        kind: AnnotationKind,
        label: Option<&'a str>,
    ) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
        let line = self.line(span);
        let start = self.line_starts[line - 1];
        let text = self.text[start..].lines().next().unwrap_or_default();
        let within = |offset: usize| (offset - start).min(text.len());
        let range = within(span.range().start)..within(span.range().end);
        // The C1 controls are as long in UTF-8 as what stands for them.
        let text = text.replace(|c| ('\u{80}'..'\u{a0}').contains(&c), "¤");
        Snippet::source(text).path(name).line_start(line).annotation(kind.span(range).label(label))
    }

    /// `file:line:column: error: message`, on one line.
    pub fn render_short(&self, diagnostic: &Diagnostic) -> String {
        let place = |span: Span| {
            let (line, column) = self.position(span.range().start);
            format!("{}:{line}:{column}", self.name)
        };
        let at = diagnostic.span.map_or_else(|| self.name.clone(), place);
        let mut text = format!("{at}: {}: {}", severity(diagnostic), diagnostic.message);
        if let Some((span, how)) = diagnostic.related {
            text += &format!(" ({how}: {})", place(span));
        }
        if let Some(help) = &diagnostic.help {
            text += &format!("; {help}");
        }
        printable(&text)
    }

    /// One JSON object, on one line.
    pub fn render_json(&self, diagnostic: &Diagnostic) -> String {
        let mut object = self.json_place(diagnostic.span);
        object["severity"] = severity(diagnostic).into();
        object["code"] = diagnostic.code.into();
        object["message"] = diagnostic.message.as_str().into();
        object["help"] = diagnostic.help.as_deref().into();
        object["related"] = diagnostic.related.map_or(Value::Null, |(span, how)| {
            let mut related = self.json_place(Some(span));
            related["message"] = how.into();
            related
        });
        // JSON lets the C1 controls through, and a terminal would obey them.
        let escaped = |it: char| {
            if is_hidden(it) { format!("\\u{:04x}", u32::from(it)) } else { it.into() }
        };
        object.to_string().chars().map(escaped).collect()
    }

    fn json_place(&self, span: Option<Span>) -> Value {
        let (line, column) = span.map(|span| self.position(span.range().start)).unzip();
        let (end_line, end_column) = span.map(|span| self.position(span.range().end)).unzip();
        json!({
            "file": self.name,
            "line": line,
            "column": column,
            "end_line": end_line,
            "end_column": end_column,
        })
    }
}

fn severity(diagnostic: &Diagnostic) -> &'static str {
    if diagnostic.is_error() { "error" } else { "warning" }
}

/// Keeps a file's control codes off the terminal.
fn printable(text: &str) -> String {
    text.replace(is_hidden, "\u{fffd}")
}
