//! What an editor is told. In each listing, `‸` marks the cursor.

mod broken;
mod completion;
mod diagnostics;
mod hover;
mod navigation;
mod rename;

use typein_basic::{Dialect, Span};
use typein_builder::{InMemory, WithBundled};
use typein_lsp::Document;

use Dialect::{Locomotive, Sinclair};

fn open(dialect: Dialect, marked: &str) -> (Document, usize) {
    let text = marked.replace('‸', "");
    let files = WithBundled(InMemory::from_iter([("rows.csv", b"1,2\n3,x\n".to_vec())]));
    let document = Document::new("game.bas".as_ref(), &text, &files, Some(dialect));
    assert_eq!(document.dialect(), dialect, "{marked}");
    (document, marked.find('‸').unwrap_or_default())
}

/// Each span as its row, from 1, and its text.
fn places(document: &Document, spans: impl IntoIterator<Item = Span>) -> Vec<String> {
    let place = |span: Span| {
        let row = document.lines().position(span.range().start).line + 1;
        format!("{row}:{}", &document.lines().text()[span.range()])
    };
    spans.into_iter().map(place).collect()
}
