//! The directives that bear on the program itself.

use super::{Directive, Listing, Word};
use crate::diagnostic::Span;
use crate::language::Language;
use crate::notation::Notation;
use crate::problem::Problem;
use std::str::FromStr;

/// Where a Spectrum program starts once it has loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autostart {
    Line(u16),
    Off,
}

impl FromStr for Autostart {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "off" | "none" | "no" => Ok(Self::Off),
            _ => text.parse().map(Self::Line).map_err(|_| "expected a line number or `off`"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub notation: Notation,
    /// The name's text, still in the listing's notation.
    pub name: Option<Span>,
    pub autostart: Option<(Autostart, Span)>,
    pub entries: Vec<(u16, Span)>,
    pub check: bool,
    /// The longest line, if it is for the contest.
    pub ten_liner: Option<usize>,
    pub variables: Vec<u8>,
    /// What follows the last line, where that is not the usual.
    pub tail: Option<Vec<u8>>,
    /// The directives that are none of this crate's business.
    pub others: Vec<Directive>,
}

/// In one directive.
const MAX_ENTRIES: usize = 100;

/// The directives that this crate reads.
#[rustfmt::skip]
pub const DIRECTIVES: [&str; 10] = [
    "dialect", "name", "autostart", "entry", "check", "notation", "character", "variables", "tail",
    "stored",
];

impl Settings {
    pub fn read(listing: &mut Listing, text: &str, language: &dyn Language) -> Self {
        let pieces = listing.lines.iter().flat_map(|line| &line.body);
        let pieces: Vec<&str> = pieces.map(|piece| &text[piece.range()]).collect();
        let named = listing.directives.iter().rfind(|it| it.name.text == "notation");
        let named = named.and_then(|it| it.words.first()).map(|word| word.text.as_str());
        let mut settings = Self {
            notation: Notation::with(language.charset(named, &pieces)),
            name: None,
            autostart: None,
            entries: Vec::new(),
            check: true,
            ten_liner: None,
            variables: Vec::new(),
            tail: None,
            others: Vec::new(),
        };
        for directive in std::mem::take(&mut listing.directives) {
            if let Err(problem) = settings.apply(directive, listing, text) {
                listing.problems.push(*problem);
            }
        }
        settings
    }

    /// The lines that directives name, each with its word.
    pub fn lines(&self) -> impl Iterator<Item = (u16, Span)> {
        let autostart = self.autostart.and_then(|(start, span)| match start {
            Autostart::Line(line) => Some((line, span)),
            Autostart::Off => None,
        });
        self.entries.iter().copied().chain(autostart)
    }

    fn apply(&mut self, it: Directive, listing: &Listing, text: &str) -> Result<(), Box<Problem>> {
        let misused = |usage| Box::new(Problem::from(it.misused(usage)));
        let bytes = || it.bytes().map_err(|error| Box::new(error.into()));
        let words: Vec<&str> = it.words.iter().map(|word| word.text.as_str()).collect();
        let line = |word: &Word| match word.text.strip_prefix('@') {
            Some(label) => listing.labels.line(label, word.span),
            None => word.text.trim_end_matches(',').parse().map_err(|_| misused("LINE")),
        };
        match (it.name.text.as_str(), &words[..]) {
            ("dialect", _) => {}
            ("name", [_, ..]) => self.name = Some(unquoted(&it.words, text)),
            ("name", _) => return Err(misused("NAME")),
            ("autostart", [word]) => {
                let start = word.parse().or_else(|_| line(&it.words[0]).map(Autostart::Line))?;
                self.autostart = Some((start, it.words[0].span));
            }
            ("autostart", _) => return Err(misused("LINE|off")),
            ("entry", [_, ..]) if words.len() <= MAX_ENTRIES => {
                for word in &it.words {
                    self.entries.push((line(word)?, word.span));
                }
            }
            ("entry", _) => return Err(misused("LINE...")),
            ("check", [state @ ("on" | "off")]) => self.check = *state == "on",
            ("check", _) => return Err(misused("off")),
            ("notation", ["zmakebas" | "basin" | "bas2tap"]) | ("as-typed", []) => {}
            ("notation", _) => return Err(misused("zmakebas|basin|bas2tap")),
            ("ten-liner", [limit @ ("80" | "120" | "256")]) => self.ten_liner = limit.parse().ok(),
            ("ten-liner", _) => return Err(misused("80|120|256")),
            ("character", _) => {
                let (character, code) = character(&it.words).ok_or_else(|| misused("ä 200"))?;
                self.notation.own.insert(character, code);
            }
            ("variables", _) => self.variables.extend(bytes()?),
            ("tail", _) => self.tail.get_or_insert_default().extend(bytes()?),
            _ => self.others.push(it),
        }
        Ok(())
    }
}

/// All the words together, less a pair of quotes around them.
fn unquoted(words: &[Word], text: &str) -> Span {
    let whole = &text[words[0].span.to(words[words.len() - 1].span).range()];
    let inner = whole.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
    Span::of(inner.unwrap_or(whole), text)
}

fn character(words: &[Word]) -> Option<(char, u8)> {
    let [character, code] = words else { return None };
    Some((character.text.parse().ok()?, code.number()?.try_into().ok()?))
}
