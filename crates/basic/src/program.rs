//! A program as the machine stores it.

use crate::dialect::{Dialect, Version};
use crate::listing::Autostart;
use crate::syntax::Tree;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub dialect: Dialect,
    /// Its name on tape, in the machine's codes.
    pub name: Option<Vec<u8>>,
    pub autostart: Option<Autostart>,
    /// The lines, and on the CPC the two zeros that end them.
    pub lines: Vec<u8>,
    /// The variables that a Spectrum saves with a program.
    pub variables: Vec<u8>,
}

impl Program {
    pub fn has_lines(&self) -> bool {
        self.dialect.language().first_line(&self.lines).is_some()
    }

    /// The later version of its dialect if it needs that, and else the first.
    pub fn version(&self) -> Version {
        Version::needed(self.dialect, |version| {
            version.language().tree(&self.lines).1.iter().filter(|it| it.is_error()).count()
        })
    }
}

/// The tree of a program that has no listing. Its spans lie in `lines`.
pub fn parse_program(version: Version, lines: &[u8]) -> Tree {
    version.language().tree(lines).0
}
