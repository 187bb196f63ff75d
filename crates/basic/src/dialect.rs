//! The dialects and their versions. Only this module knows which code serves each.

use crate::code::bytes_of;
use crate::diagnostic::Span;
use crate::language::Language;
use crate::locomotive::Locomotive;
use crate::notation::Notation;
use crate::sinclair::Sinclair;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The ZX Spectrum's.
    Sinclair,
    /// The Amstrad CPC's.
    Locomotive,
}

/// Text that has no codes on the machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TypingError(String);

impl Dialect {
    pub(crate) fn language(self) -> &'static dyn Language {
        Version::first(self).language()
    }

    /// As [`Version::editor_line`], for the first version.
    pub fn editor_line(self, text: &str) -> Result<Vec<u8>, TypingError> {
        Version::first(self).editor_line(text)
    }

    /// `Spectrum` or `CPC`.
    pub fn machine(self) -> &'static str {
        self.language().machine()
    }

    /// The machine's codes as a listing writes them inside a string.
    pub fn text(self, codes: &[u8]) -> String {
        (self.language().rules().charset.text)(codes)
    }

    /// The longest program that the machine's memory holds, in bytes.
    pub fn room(self) -> usize {
        self.language().rules().room
    }

    /// The longest that it loads from tape, for which the CPC takes a buffer of 4K.
    pub fn room_when_loading(self) -> usize {
        self.language().rules().room_when_loading
    }
}

impl Notation {
    pub fn new(dialect: Dialect) -> Self {
        Self::with(dialect.language().rules().charset)
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sinclair => "sinclair",
            Self::Locomotive => "locomotive",
        })
    }
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "sinclair" => Ok(Self::Sinclair),
            "locomotive" => Ok(Self::Locomotive),
            _ => Err("the dialects are `sinclair` (Spectrum) and `locomotive` (CPC)"),
        }
    }
}

/// A dialect as one family of ROMs has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Version {
    /// The Spectrum 16K's and 48K's.
    Sinclair48,
    /// The Spectrum 128K's and +2's, which adds `PLAY`, `SPECTRUM` and the RAM disc.
    Sinclair128,
    /// The CPC 464's.
    Locomotive10,
    /// The CPC 664's and 6128's.
    Locomotive11,
}

impl Version {
    /// The first of a dialect's versions: the 48K's or the 464's.
    pub fn first(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Sinclair => Self::Sinclair48,
            Dialect::Locomotive => Self::Locomotive10,
        }
    }

    pub(crate) fn last(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Sinclair => Self::Sinclair128,
            Dialect::Locomotive => Self::Locomotive11,
        }
    }

    /// That of a model, named as `--model` names it.
    #[doc(hidden)]
    pub fn of_model(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "16k" | "48k" => Self::Sinclair48,
            "128k" | "plus2" => Self::Sinclair128,
            "464" => Self::Locomotive10,
            "664" | "6128" => Self::Locomotive11,
            _ => return None,
        })
    }

    /// The first, unless `errors` counts fewer for the later one.
    pub(crate) fn needed(dialect: Dialect, errors: impl Fn(Self) -> usize) -> Self {
        let (first, later) = (Self::first(dialect), Self::last(dialect));
        let count = errors(first);
        if count > 0 && errors(later) < count { later } else { first }
    }

    /// The best known of the models that have it, as `--model` names them.
    #[doc(hidden)]
    pub fn model(self) -> &'static str {
        match self {
            Self::Sinclair48 => "48k",
            Self::Sinclair128 => "128k",
            Self::Locomotive10 => "464",
            Self::Locomotive11 => "6128",
        }
    }

    pub(crate) fn language(self) -> &'static dyn Language {
        match self {
            Self::Sinclair48 => &Sinclair::V48,
            Self::Sinclair128 => &Sinclair::V128,
            Self::Locomotive10 => &Locomotive::V10,
            Self::Locomotive11 => &Locomotive::V11,
        }
    }

    /// The codes that the machine's line editor holds once `text` has been typed, before ENTER: a
    /// program line, a command or an answer to `INPUT`.
    pub fn editor_line(self, text: &str) -> Result<Vec<u8>, TypingError> {
        let (mut codes, mut problems) = (Vec::new(), Vec::new());
        Notation::new(self.dialect()).read(text, Span::of(text, text), &mut codes, &mut problems);
        match problems.into_iter().next() {
            Some(problem) => Err(TypingError(problem.diagnostic.message)),
            None => Ok(bytes_of(&self.language().editor_line(codes))),
        }
    }

    /// Every way of spelling a keyword.
    #[doc(hidden)]
    pub fn keywords(self) -> Vec<&'static str> {
        self.language().keywords()
    }

    pub fn dialect(self) -> Dialect {
        match self {
            Self::Sinclair48 | Self::Sinclair128 => Dialect::Sinclair,
            Self::Locomotive10 | Self::Locomotive11 => Dialect::Locomotive,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sinclair48 => "48 BASIC",
            Self::Sinclair128 => "128 BASIC",
            Self::Locomotive10 => "BASIC 1.0",
            Self::Locomotive11 => "BASIC 1.1",
        })
    }
}
