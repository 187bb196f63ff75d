//! A document's answers, in the protocol's types.

use super::uri;
use crate::{Completions, Document, Finding, Position, Replacement, Section};
use lsp_types::{self as lsp, CompletionItemKind, Range, SemanticTokenType, Uri};
use typein_basic::Span;
use typein_basic::tree::Class;

pub const TOKEN_TYPES: [(SemanticTokenType, &[Class]); 10] = [
    (SemanticTokenType::KEYWORD, &[Class::Keyword]),
    (SemanticTokenType::FUNCTION, &[Class::Function, Class::UserFunction]),
    (SemanticTokenType::OPERATOR, &[Class::Operator]),
    (SemanticTokenType::NUMBER, &[Class::Number]),
    (SemanticTokenType::STRING, &[Class::String, Class::Text]),
    (SemanticTokenType::VARIABLE, &[Class::Variable]),
    (SemanticTokenType::PARAMETER, &[Class::Parameter]),
    (SemanticTokenType::COMMENT, &[Class::Remark, Class::Comment]),
    (SemanticTokenType::MACRO, &[Class::Directive]),
    (SemanticTokenType::new("label"), &[Class::Label, Class::LineNumber]),
];

pub fn offset(document: &Document, position: lsp::Position) -> usize {
    document.lines().offset(Position { line: position.line, column: position.character })
}

pub fn range(document: &Document, span: Span) -> Range {
    range_of([span.range().start, span.range().end].map(|at| document.lines().position(at)))
}

fn range_of(ends: [Position; 2]) -> Range {
    let [start, end] = ends.map(|it| lsp::Position::new(it.line, it.column));
    Range { start, end }
}

pub fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

pub fn diagnostic(document: &Document, uri: &Uri, finding: &Finding) -> lsp::Diagnostic {
    let related = finding.related.as_ref().and_then(|related| {
        let uri = related.file.as_deref().map_or_else(|| Some(uri.clone()), uri::of_path)?;
        let location = lsp::Location { uri, range: range_of(related.range) };
        Some(vec![lsp::DiagnosticRelatedInformation { location, message: related.message.clone() }])
    });
    let severity = if finding.is_error {
        lsp::DiagnosticSeverity::ERROR
    } else {
        lsp::DiagnosticSeverity::WARNING
    };
    lsp::Diagnostic {
        range: range(document, finding.span),
        severity: Some(severity),
        code: Some(lsp::NumberOrString::String(finding.code.to_owned())),
        source: Some("bastape".to_owned()),
        message: finding.message.clone(),
        related_information: related,
        ..lsp::Diagnostic::default()
    }
}

pub fn workspace_edit(
    document: &Document,
    uri: &Uri,
    edits: Vec<Replacement>,
) -> lsp::WorkspaceEdit {
    let edits =
        edits.into_iter().map(|edit| lsp::TextEdit::new(range(document, edit.span), edit.text));
    lsp::WorkspaceEdit::new([(uri.clone(), edits.collect())].into())
}

pub fn completions(document: &Document, completions: Completions) -> Vec<lsp::CompletionItem> {
    let range = range(document, completions.span);
    let items = completions.items.into_iter().enumerate().map(|(rank, item)| lsp::CompletionItem {
        kind: Some(match item.class {
            Class::Function | Class::UserFunction => CompletionItemKind::FUNCTION,
            Class::Variable => CompletionItemKind::VARIABLE,
            Class::Label | Class::LineNumber => CompletionItemKind::REFERENCE,
            Class::Operator => CompletionItemKind::OPERATOR,
            _ => CompletionItemKind::KEYWORD,
        }),
        detail: Some(item.detail).filter(|it| !it.is_empty()),
        documentation: Some(item.documentation)
            .filter(|it| !it.is_empty())
            .map(|text| lsp::Documentation::MarkupContent(markdown(text))),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(lsp::TextEdit::new(range, item.text.clone()).into()),
        label: item.text,
        ..lsp::CompletionItem::default()
    });
    items.collect()
}

#[expect(deprecated, reason = "the field must be given")]
pub fn symbol(document: &Document, section: Section) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        name: section.name,
        detail: Some(section.detail),
        kind: if section.is_callable { lsp::SymbolKind::FUNCTION } else { lsp::SymbolKind::KEY },
        tags: None,
        deprecated: None,
        range: range(document, section.span),
        selection_range: range(document, section.name_span),
        children: None,
    }
}

/// Each token's place is given from the one before.
pub fn semantic_tokens(document: &Document) -> lsp::SemanticTokens {
    let mut last = lsp::Position::default();
    let data = document.tokens().iter().filter_map(|token| {
        let token_type = TOKEN_TYPES.iter().position(|it| it.1.contains(&token.class))? as u32;
        let Range { start, end } = range(document, token.span);
        let length = end.character.checked_sub(start.character).filter(|&length| length > 0)?;
        let last = std::mem::replace(&mut last, start);
        let from = if start.line == last.line { last.character } else { 0 };
        Some(lsp::SemanticToken {
            delta_line: start.line - last.line,
            delta_start: start.character - from,
            length,
            token_type,
            token_modifiers_bitset: 0,
        })
    });
    lsp::SemanticTokens { result_id: None, data: data.collect() }
}
