//! The language server's answers, with places in UTF-16 units as the browser counts them.

use crate::host::PageHost;
use crate::message::Request;
use anyhow::Result;
use serde_json::{Value, json};
use std::path::Path;
use typein_basic::{Dialect, Span};
use typein_lsp::{Completion, Document, Finding, Replacement};
use typein_session::Host;

pub struct Language {
    document: Document,
    /// The byte offset of each UTF-16 unit's character, and of the end.
    offsets: Vec<usize>,
}

impl Language {
    pub fn new(request: &Request, host: &PageHost) -> Result<Self> {
        let (path, hint) = (Path::new(request.text("name")?), request.model("hint")?);
        let (text, resolver) = (str::from_utf8(request.bytes)?, host.resolver(path));
        let document = Document::new(path, text, resolver.as_ref(), Some(super::dialect_of(hint)));
        let text = document.lines().text();
        let units = |(at, it): (usize, char)| std::iter::repeat_n(at, it.len_utf16());
        let offsets = text.char_indices().flat_map(units).chain([text.len()]).collect();
        Ok(Self { document, offsets })
    }

    pub fn analysis(&self) -> Value {
        let tokens = self.document.tokens().iter().map(|token| {
            let [from, to] = self.units(token.span);
            json!([from, to, format!("{:?}", token.class)])
        });
        let findings = self.document.findings().into_iter().map(|it| self.describe(it));
        json!({
            "family": if self.document.dialect() == Dialect::Sinclair { "spectrum" } else { "cpc" },
            "tokens": Value::from_iter(tokens),
            "findings": Value::from_iter(findings),
        })
    }

    pub fn hover(&self, at: usize) -> Value {
        let describe = |(span, text)| json!({ "span": self.units(span), "markdown": text });
        self.document.hover(self.offset(at)).map(describe).into()
    }

    pub fn complete(&self, at: usize) -> Value {
        let completions = self.document.complete(self.offset(at));
        let item = |Completion { text, class, detail, documentation }| {
            let class = format!("{class:?}");
            json!({ "text": text, "class": class, "detail": detail, "markdown": documentation })
        };
        let items = Value::from_iter(completions.items.into_iter().map(item));
        json!({ "span": self.units(completions.span), "items": items })
    }

    fn describe(&self, finding: Finding) -> Value {
        let fix = |(title, Replacement { span, text })| json!({ "title": title, "span": self.units(span), "text": text });
        json!({
            "span": self.units(finding.span),
            "isError": finding.is_error,
            "message": finding.message,
            "fixes": Value::from_iter(finding.fixes.into_iter().map(fix)),
        })
    }

    fn offset(&self, unit: usize) -> usize {
        self.offsets[unit.min(self.offsets.len() - 1)]
    }

    fn units(&self, span: Span) -> [usize; 2] {
        [span.range().start, span.range().end].map(|at| self.offsets.partition_point(|&it| it < at))
    }
}
