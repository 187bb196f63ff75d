//! What an editor asks of a listing: what each stretch of text is, and what it names.

use super::Analysis;
use crate::code::{Code, span_of};
use crate::diagnostic::Span;
use crate::piece::Class;
use crate::survey::Survey;
use crate::syntax::{Access, Target};
use std::collections::HashMap;

/// A stretch of one row of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub class: Class,
    pub span: Span,
}

/// Equal for all the spellings of one thing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Line(u16),
    Label(String),
    /// An array's name ends in `()`.
    Variable(String),
    Function(String),
    /// With the span of its `DEF FN`.
    Parameter(String, Span),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub symbol: Symbol,
    /// Of the name with its suffix, or of the digits; a label's is without its `@`.
    pub span: Span,
    /// A variable is defined wherever all of it is assigned or dimensioned.
    pub is_definition: bool,
}

#[doc(hidden)]
impl Analysis {
    /// Each line, label, variable and function wherever it is named, in the order of the text.
    pub fn occurrences(&self) -> Vec<Occurrence> {
        let (text, listing) = (&self.tokenized.text, &self.tokenized.listing);
        let mut found = Vec::new();
        let mut add = |symbol, span, is_definition| {
            found.push(Occurrence { symbol, span, is_definition });
        };
        for line in listing.lines.iter().filter(|line| line.is_numbered()) {
            add(Symbol::Line(line.number), line.number_span, true);
        }
        for (name, span) in listing.labels.definitions() {
            add(Symbol::Label(name.to_owned()), span, true);
        }
        let in_directives = || self.tokenized.settings.lines();
        let codes = self.tokenized.bodies.iter().flat_map(|body| &body.codes);
        for span in codes.map(|code| code.span).chain(in_directives().map(|it| it.1)) {
            if let Some(name) = self.label_at(span) {
                add(Symbol::Label(name.to_owned()), Span::of(name, text), false);
            }
        }
        for (line, span) in in_directives().filter(|it| self.label_at(it.1).is_none()) {
            add(Symbol::Line(line), span, false);
        }
        let survey = Survey::new(&self.tree);
        for statement in self.tree.statements() {
            for reference in statement.references() {
                let (symbol, span) = match reference.target {
                    Target::Line(_, Some(line)) if self.label_at(reference.span).is_none() => {
                        (Symbol::Line(line), reference.span)
                    }
                    Target::Line(..) => continue,
                    Target::Variable(name) => {
                        (Symbol::Variable(survey.key(name).into()), name.span)
                    }
                    Target::Function(name, _) => {
                        (Symbol::Function(survey.key(name).into()), name.span)
                    }
                    Target::Parameter(name) => {
                        (Symbol::Parameter(survey.key(name).into(), statement.span), name.span)
                    }
                };
                add(symbol, span, reference.access == Access::Write);
            }
        }
        found.sort_by_key(|it| it.span);
        found.dedup();
        found
    }

    /// All of the text but its layout, in its order.
    pub fn tokens(&self) -> Vec<Token> {
        let listing = &self.tokenized.listing;
        let mut tokens: Vec<Token> =
            listing.other_rows.iter().map(|&(class, span)| Token { class, span }).collect();
        for (_, name) in listing.labels.definitions() {
            let span = Span::new(name.range().start - 1..name.range().end + 1);
            tokens.push(Token { class: Class::Label, span });
        }
        for (line, body) in self.tokenized.lines() {
            let number = Token { class: Class::LineNumber, span: line.number_span };
            tokens.extend(line.is_numbered().then_some(number));
            for piece in self.tokenized.language().pieces(&body.codes) {
                let mut codes = &body.codes[piece.range];
                if matches!(piece.class, Class::Remark | Class::Text) {
                    self.add_tokens(&codes[..1], Class::Keyword, &mut tokens);
                    codes = &codes[1..];
                }
                self.add_tokens(codes, piece.class, &mut tokens);
            }
        }
        let classes = self.occurrences().into_iter().map(|it| {
            let class = match it.symbol {
                Symbol::Line(_) => Class::LineNumber,
                Symbol::Label(_) => Class::Label,
                Symbol::Variable(_) => Class::Variable,
                Symbol::Function(_) => Class::UserFunction,
                Symbol::Parameter(..) => Class::Parameter,
            };
            (it.span.before(), Token { class, span: it.span })
        });
        let named: HashMap<Span, Token> = classes.collect();
        for token in
            tokens.iter_mut().filter(|it| matches!(it.class, Class::Number | Class::Variable))
        {
            // This also joins a Sinclair name to its `$`.
            *token = *named.get(&token.span.before()).unwrap_or(token);
        }
        // The CPC's hidden colon lies at its `ELSE`, and the keyword is the one to keep.
        tokens.sort_by_key(|it| (it.span.before(), it.class == Class::Punctuation));
        tokens.dedup_by(|next, kept| next.span.before() < kept.span.after());
        tokens.into_iter().flat_map(|token| self.by_rows(token)).collect()
    }

    /// Without the backslashes that join the rows.
    fn by_rows(&self, token: Token) -> impl Iterator<Item = Token> {
        let text = &self.tokenized.text;
        let rows =
            text[token.span.range()].split_inclusive('\n').map(|row| match row.ends_with('\n') {
                true => row.trim_end().strip_suffix('\\').unwrap_or_default(),
                false => row,
            });
        rows.filter(|row| !row.is_empty())
            .map(move |row| Token { span: Span::of(row, text), ..token })
    }

    /// A piece is cut around a label.
    fn add_tokens(&self, codes: &[Code], class: Class, tokens: &mut Vec<Token>) {
        let is_label = |code: &Code| self.label_at(code.span).is_some();
        let runs = codes.chunk_by(|a, b| is_label(a) == is_label(b));
        tokens.extend(runs.map(|run| Token {
            class: if is_label(&run[0]) { Class::Label } else { class },
            span: span_of(run),
        }));
    }

    /// The name, if `span` is that of an `@name`.
    fn label_at(&self, span: Span) -> Option<&str> {
        self.tokenized.text[span.range()].strip_prefix('@').filter(|name| !name.is_empty())
    }
}
