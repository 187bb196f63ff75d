//! Which ROM's BASIC a program is for.

use crate::Dialect;
use std::fmt;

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

    /// That of a model, named as `--model` names it.
    pub fn of_model(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "16k" | "48k" => Self::Sinclair48,
            "128k" | "plus2" => Self::Sinclair128,
            "464" => Self::Locomotive10,
            "664" | "6128" => Self::Locomotive11,
            _ => return None,
        })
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
