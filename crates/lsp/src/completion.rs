//! What may be typed at the cursor.

use crate::Document;
use crate::reference;
use std::collections::HashSet;
use typein_basic::tree::{Class, Symbol, Token};
use typein_basic::{Config, Dialect, Span, analyze};
use typein_media::ModelId;

#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// The start of a word that each replaces.
    pub span: Span,
    /// The likeliest first. The editor picks those that fit what has been typed.
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub text: String,
    pub class: Class,
    /// A few plain words beside it.
    pub detail: String,
    /// In Markdown.
    pub documentation: String,
}

const BEFORE_A_LINE_NUMBER: [&str; 5] = ["GOTO", "GOSUB", "RESTORE", "RESUME", "RUN"];

impl Document {
    pub fn complete(&self, offset: usize) -> Completions {
        let row_start = self.lines.start_of(self.lines.line_at(offset));
        let row = &self.lines.text()[row_start..offset];
        let directive = row.trim_start().strip_prefix("#!");
        let is_part = |it: char| {
            it.is_ascii_alphanumeric() || "_$%".contains(it) || directive.is_some() && it == '-'
        };
        let mut head = row.trim_end_matches(is_part);
        if head.trim().is_empty() {
            // The line's own number is no part of a word.
            head = &row[..row.len()
                - row.trim_start().trim_start_matches(|it: char| it.is_ascii_digit()).len()];
        }
        let is_label = head.ends_with('@');
        let start = row_start + head.len() - usize::from(is_label);
        let items = match directive {
            _ if self.is_in_text(offset) => Vec::new(),
            _ if is_label => self.labels(),
            Some(_) => directive_words(head),
            None if start == offset
                && row.trim().bytes().all(|it| it.is_ascii_digit())
                && !row.ends_with(' ')
                && !row.is_empty() =>
            {
                Vec::new()
            }
            None => self.words(Span::new(start..offset), row_start),
        };
        Completions { span: Span::new(start..offset), items }
    }

    /// In a string, a remark or a comment.
    fn is_in_text(&self, offset: usize) -> bool {
        let Some(index) = offset.checked_sub(1).and_then(|before| self.token_at(before)) else {
            return false;
        };
        let Token { class, span } = self.tokens[index];
        let is_closed = || self.text_of(span).matches(['"', '“', '”']).count().is_multiple_of(2);
        match class {
            _ if offset > span.range().end => {
                matches!(self.text_of(span).to_ascii_uppercase().as_str(), "REM" | "'")
                    && class == Class::Keyword
                    && !self.lines.text()[span.range().end..offset].contains('\n')
            }
            Class::String => offset < span.range().end || !is_closed(),
            Class::Remark | Class::Comment | Class::Text => true,
            _ => false,
        }
    }

    fn words(&self, word: Span, row_start: usize) -> Vec<Completion> {
        let before = self.tokens.iter().rev().find(|it| it.span.range().end <= word.range().start);
        let before = before.filter(|it| it.span.range().start >= row_start);
        let spelling =
            before.map_or("", |it| self.text_of(it.span)).replace(' ', "").to_ascii_uppercase();
        let is_start = before.is_none_or(|it| {
            let is_first = || self.lines.text()[row_start..it.span.range().start].trim().is_empty();
            spelling.ends_with(':')
                || ["THEN", "ELSE"].contains(&&*spelling)
                || it.class == Class::LineNumber && is_first()
        });
        let is_sinclair = self.dialect() == Dialect::Sinclair;
        let keywords = self.keywords();
        let keywords = |wanted: bool| {
            keywords.iter().filter(move |it| (it.class == Class::Keyword) == wanted).cloned()
        };
        let mut items = Vec::new();
        if BEFORE_A_LINE_NUMBER.contains(&&*spelling) {
            items.extend(self.labels().into_iter().chain(self.line_numbers()));
        } else if spelling == "FN" {
            items.extend(self.names(word, Class::UserFunction));
        } else if is_start {
            items.extend(keywords(true));
            // Only the CPC lets `LET` be left out.
            items.extend(self.names(word, Class::Variable).filter(|_| !is_sinclair));
        } else {
            let call = |it: Completion| Completion {
                text: format!("FN{}{}", if is_sinclair { " " } else { "" }, it.text),
                ..it
            };
            items.extend(self.names(word, Class::Variable));
            items.extend(self.names(word, Class::UserFunction).map(call));
            items.extend(keywords(false).chain(keywords(true)));
        }
        items
    }

    /// The lexer says which are commands, functions and operators.
    fn keywords(&self) -> Vec<Completion> {
        let version = self.analysis.version();
        let mut words: Vec<_> =
            version.keywords().iter().map(|it| it.trim_end_matches(['#', ' '])).collect();
        words.retain(|word| word.starts_with(|it: char| it.is_ascii_alphabetic()));
        let mut seen = HashSet::new();
        words.retain(|word| seen.insert(word.replace(' ', "")));
        let completion = |word: &str| {
            let entries = reference::look_up(self.dialect(), ["", word, ""]);
            let tokens = analyze(&format!("1 {word}"), &Config::new(version)).tokens();
            let class = tokens
                .get(1)
                .map(|it| it.class)
                .filter(|it| matches!(it, Class::Function | Class::Operator));
            Completion {
                text: word.to_owned(),
                class: class.unwrap_or(Class::Keyword),
                detail: entries.first().map_or("", |entry| &entry.form).to_owned(),
                documentation: reference::markdown(&entries),
            }
        };
        words.into_iter().map(completion).collect()
    }

    /// Each once, as it is first spelt, but for the word that is being typed.
    fn names(&self, word: Span, class: Class) -> impl Iterator<Item = Completion> {
        let mut seen = HashSet::new();
        self.occurrences.iter().filter_map(move |it| {
            let key = match (&it.symbol, class) {
                (Symbol::Variable(key), Class::Variable)
                | (Symbol::Function(key), Class::UserFunction) => key,
                _ => return None,
            };
            let is_new = it.span.range().start != word.range().start && seen.insert(key);
            let bracket = if key.ends_with("()") && !key.contains('$') { "(" } else { "" };
            is_new.then(|| plain(self.text_of(it.span).to_owned() + bracket, class, ""))
        })
    }

    fn labels(&self) -> Vec<Completion> {
        let own = self
            .occurrences
            .iter()
            .filter(|it| it.is_definition && matches!(it.symbol, Symbol::Label(_)));
        let own = own.map(|it| (self.text_of(it.span), self.comment_on(it.span.range().start)));
        let assembled =
            self.config.symbols.iter().map(|(name, value)| (name.as_str(), value.to_string()));
        own.chain(assembled)
            .map(|(name, detail)| plain(format!("@{name}"), Class::Label, &detail))
            .collect()
    }

    fn line_numbers(&self) -> impl Iterator<Item = Completion> {
        let numbered = self
            .occurrences
            .iter()
            .filter(|it| it.is_definition && matches!(it.symbol, Symbol::Line(_)));
        numbered.map(|it| {
            let rest = self.lines.text()[it.span.range().end..].lines().next().unwrap_or_default();
            plain(
                self.text_of(it.span).to_owned(),
                Class::LineNumber,
                &format!("{:.60}", rest.trim()),
            )
        })
    }
}

/// `head` is the row before the word that is being typed.
fn directive_words(head: &str) -> Vec<Completion> {
    let values: Vec<&str> = match head.trim().trim_start_matches("#!").trim() {
        "" => {
            let entries = reference::directives().iter();
            let completion = |entry: &reference::Entry| Completion {
                documentation: reference::markdown(&[entry]),
                ..plain(entry.words.to_owned(), Class::Directive, &entry.form)
            };
            return entries.map(completion).collect();
        }
        "dialect" => vec!["sinclair", "locomotive"],
        "model" => ModelId::ALL.iter().map(|model| model.name()).collect(),
        _ => Vec::new(),
    };
    values.iter().map(|&value| plain(value.to_owned(), Class::Directive, "")).collect()
}

fn plain(text: String, class: Class, detail: &str) -> Completion {
    Completion { text, class, detail: detail.to_owned(), documentation: String::new() }
}
