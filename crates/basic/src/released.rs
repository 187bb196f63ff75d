//! The first release's entry points, which name a dialect where the later ones name a version.

use crate::analysis::{Compiled, Config, analyze};
use crate::detect::declared_version;
use crate::diagnostic::Diagnostic;
use crate::dialect::{Dialect, Version};
use crate::listing::Autostart;
use crate::memory::MemoryView;
use crate::problem::Edit;
use crate::program::Program;
use crate::renumber::renumber_edits;
use crate::values::{Memory, Variable};

/// What overrules a listing's own directives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub autostart: Option<Autostart>,
    /// Store whatever can be stored.
    pub no_check: bool,
}

#[derive(Clone, Debug)]
pub struct Renumbered {
    /// `None` if there is an error among the diagnostics.
    pub text: Option<String>,
    /// Their places are in the old text.
    pub diagnostics: Vec<Diagnostic>,
}

fn config(text: &str, dialect: Dialect) -> Config {
    Config::new(declared_version(text, dialect).unwrap_or(Version::first(dialect)))
}

/// As [`analyze`], for the version that `#! model` names or else the first.
pub fn compile(text: &str, dialect: Dialect, options: &Options) -> Compiled {
    let Options { autostart, no_check } = *options;
    analyze(text, &Config { autostart, no_check, ..config(text, dialect) }).compiled()
}

/// As [`renumber_edits`], with the edits made.
pub fn renumber(text: &str, dialect: Dialect, start: u16, step: u16) -> Renumbered {
    let (edits, diagnostics) = renumber_edits(text, &config(text, dialect), start, step);
    Renumbered { text: edits.map(|edits| Edit::apply(text, &edits)), diagnostics }
}

/// As [`MemoryView::line_numbers`], for the first version.
pub fn line_numbers(dialect: Dialect, memory: &Memory) -> Vec<u16> {
    MemoryView::new(Version::first(dialect), memory).line_numbers()
}

/// As [`MemoryView::variables`], for the first version.
pub fn variables(dialect: Dialect, memory: &Memory) -> Vec<Variable> {
    MemoryView::new(Version::first(dialect), memory).variables()
}

/// As [`MemoryView::variable`], for the first version.
pub fn variable(dialect: Dialect, memory: &Memory, name: &str) -> Option<String> {
    MemoryView::new(Version::first(dialect), memory).variable(name)
}

impl Program {
    /// As [`MemoryView::program`], for the first version.
    pub fn in_memory(dialect: Dialect, memory: &Memory) -> Self {
        MemoryView::new(Version::first(dialect), memory).program()
    }
}
