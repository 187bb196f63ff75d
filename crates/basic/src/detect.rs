//! Which dialect a listing is in, and which version of it.

use crate::analysis::{Config, Tokenized};
use crate::diagnostic::{Diagnostic, Span};
use crate::dialect::{Dialect, Version};
use crate::listing;
use crate::problem::Problem;
use std::collections::{HashMap, HashSet};

/// What the listing's `#! dialect` says, if it has one.
pub fn declared_dialect(text: &str) -> Result<Option<Dialect>, Diagnostic> {
    let Some(directive) = listing::directives(text).find(|it| it.name.text == "dialect") else {
        return Ok(None);
    };
    let [word] = &directive.words[..] else { return Err(directive.misused("sinclair|locomotive")) };
    word.text.parse().map(Some).map_err(|help| {
        let message = format!("there is no dialect `{}`", word.text);
        Diagnostic::error("directive", word.span, message).help(help)
    })
}

/// The version of each model that the listing names.
fn models(text: &str) -> impl Iterator<Item = Version> {
    let models = listing::directives(text).filter(|it| it.name.text == "model");
    models.filter_map(|it| Version::of_model(&it.words.first()?.text))
}

pub(crate) fn declared_version(text: &str, dialect: Dialect) -> Option<Version> {
    models(text).find(|version| version.dialect() == dialect)
}

/// The version that the listing's `#! model` has. With no such directive it is the dialect's
/// first, unless the listing has lines that only the later one takes.
pub fn guess_version(text: &str, dialect: Dialect) -> Version {
    declared_version(text, dialect).unwrap_or_else(|| {
        Version::needed(dialect, |version| {
            let lines = Tokenized::new(text, &Config::new(version)).parse_lines();
            lines.iter().flat_map(|line| &line.problems).filter(|it| it.is_error()).count()
        })
    })
}

const FIRST_READ: usize = 4 << 10;
/// No program that fits in either machine is longer, comments and all.
const MAX_READ: usize = 256 << 10;
/// A keyword in a line that the other dialect refuses outweighs many a missing `LET`.
const KEYWORD_WEIGHT: usize = 10;

/// The dialect that the listing's keywords and syntax point to. It takes a keyword of the other
/// dialect's to overrule `hint`.
pub fn guess_dialect(text: &str, hint: Option<Dialect>) -> Option<Dialect> {
    if let Some(version) = models(text).next() {
        return Some(version.dialect());
    }
    // The start of a listing mostly leaves no doubt.
    let scores = match scores(text, FIRST_READ) {
        clear @ ([(_, true), (0, _)] | [(0, _), (_, true)]) => clear,
        _ => scores(text, MAX_READ),
    };
    let (best, (_, has_keyword)) = match scores[0].0.cmp(&scores[1].0) {
        std::cmp::Ordering::Greater => (Dialect::Sinclair, scores[0]),
        std::cmp::Ordering::Less => (Dialect::Locomotive, scores[1]),
        std::cmp::Ordering::Equal => return hint,
    };
    hint.filter(|_| !has_keyword).or(Some(best))
}

/// Sinclair's and Locomotive's, for the lines that start within `length` bytes.
fn scores(text: &str, length: usize) -> [(usize, bool); 2] {
    let cut = text.floor_char_boundary(length);
    let text = &text[..text[cut..].find('\n').map_or(text.len(), |end| cut + end)];
    let sinclair = Reading::new(text, Dialect::Sinclair);
    if sinclair.has_header {
        return [(KEYWORD_WEIGHT, true), (0, false)];
    }
    let locomotive = Reading::new(text, Dialect::Locomotive);
    [sinclair.score(&locomotive, text), locomotive.score(&sinclair, text)]
}

/// The listing as one dialect sees it.
struct Reading {
    dialect: Dialect,
    /// Each line's first piece, by where it starts, and whether the line is sound.
    lines: HashMap<usize, (Span, bool)>,
    keywords: HashSet<String>,
    /// It starts as a tool for this dialect saves it.
    has_header: bool,
}

impl Reading {
    fn new(text: &str, dialect: Dialect) -> Self {
        let read = |version| {
            let tokenized = Tokenized::new(text, &Config::new(version));
            (tokenized.parse_lines(), tokenized)
        };
        let (mut parsed, mut tokenized) = read(Version::first(dialect));
        let errors = parsed.iter().flat_map(|line| &line.problems).filter(|it| it.is_error());
        // The other dialect's lines ask for it only now and then.
        if 3 * errors.clone().filter(|it| it.asks_for_model()).count() > errors.count() {
            (parsed, tokenized) = read(Version::last(dialect));
        }
        let (version, max_line) = (tokenized.version, tokenized.language().rules().max_line);
        let lines = tokenized.listing.lines.iter().zip(parsed);
        let lines = lines.map(|(line, parsed)| {
            let is_sound = !parsed.problems.iter().any(Problem::is_error);
            (line.span().range().start, (line.body[0], is_sound && line.number <= max_line))
        });
        Self {
            dialect,
            lines: lines.collect(),
            keywords: version.keywords().iter().map(|it| it.replace(' ', "")).collect(),
            has_header: tokenized.listing.has_header,
        }
    }

    /// Both take `GO TO`, but only the Spectrum lists it with the space.
    fn is_listed_so(&self, body: &str) -> bool {
        self.dialect == Dialect::Sinclair && words(body).any(|word| word == "GO")
    }

    /// How much speaks for this reading, and whether a keyword does.
    fn score(&self, other: &Self, text: &str) -> (usize, bool) {
        let (mut score, mut has_keyword) = (0, false);
        for (start, &(body, is_sound)) in &self.lines {
            let other_refuses = other.lines.get(start).is_none_or(|&(_, is_sound)| !is_sound);
            // In a line that both take, a word in lower case is more likely a variable.
            let is_own = |word: &str| {
                let word = if other_refuses { word.to_ascii_uppercase() } else { word.into() };
                self.keywords.contains(&word) && !other.keywords.contains(&word)
            };
            let has_own = words(&text[body.range()]).any(is_own);
            has_keyword |= has_own && other_refuses && is_sound;
            score += match (is_sound, other_refuses) {
                (true, true) if has_own => KEYWORD_WEIGHT,
                (true, true) => 1,
                (false, false) => 0,
                _ => usize::from(has_own || self.is_listed_so(&text[body.range()])),
            };
        }
        (score, has_keyword)
    }
}

/// The words outside strings, remarks and `DATA`.
fn words(body: &str) -> impl Iterator<Item = &str> {
    let outside = body.split(['"', '“', '”']).step_by(2);
    let words =
        outside.flat_map(|part| part.split(|it: char| !it.is_ascii_alphanumeric() && it != '$'));
    let is_text =
        |word: &str| word.eq_ignore_ascii_case("REM") || word.eq_ignore_ascii_case("DATA");
    words.filter(|word| word.len() > 1).take_while(move |word| !is_text(word))
}
