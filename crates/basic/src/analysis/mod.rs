//! From a listing to its program, its tree and its diagnostics.

mod check;
mod config;
mod index;
mod size;
mod store;
mod tokenized;

pub use config::Config;
pub use index::{Occurrence, Symbol, Token};
pub(crate) use tokenized::Tokenized;

use crate::diagnostic::{Diagnostic, Span};
use crate::dialect::Version;
use crate::listing::Directive;
use crate::notation::Notation;
use crate::problem::Problem;
use crate::program::Program;
use crate::syntax::Tree;
use std::collections::HashMap;

/// All that is known of a listing.
#[derive(Clone, Debug)]
pub struct Analysis {
    config: Config,
    tokenized: Tokenized,
    tree: Tree,
    program: Program,
    lines: Vec<(u16, Span)>,
    problems: Vec<Problem>,
    short_names: HashMap<String, String>,
}

/// A listing's program, with what it takes to put it on a tape.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Not to be used if there is an error. A Spectrum program's `autostart` is always set.
    pub program: Program,
    /// Each line's number, and where it was written.
    pub lines: Vec<(u16, Span)>,
    /// Those that are not among [`DIRECTIVES`](crate::DIRECTIVES), in their order.
    pub directives: Vec<Directive>,
    pub notation: Notation,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// Tokenizes, parses and checks a listing. Any text gives a result.
pub fn analyze(text: &str, config: &Config) -> Analysis {
    let tokenized = Tokenized::new(text, config);
    let (tree, mut problems) = tokenized.parse();
    let (program, lines) = tokenized.store(config, &mut problems);
    let mut analysis = Analysis {
        config: config.clone(),
        tokenized,
        tree,
        program,
        lines,
        problems,
        short_names: HashMap::new(),
    };
    analysis.check();
    analysis
}

impl Analysis {
    pub fn version(&self) -> Version {
        self.tokenized.version
    }

    #[doc(hidden)]
    pub fn text(&self) -> &str {
        &self.tokenized.text
    }

    #[doc(hidden)]
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// What crunching has made of each name that it changed, both without their suffixes.
    #[doc(hidden)]
    pub fn short_names(&self) -> &HashMap<String, String> {
        &self.short_names
    }

    /// The errors and warnings, in the order of the text.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    pub fn compiled(&self) -> Compiled {
        let settings = &self.tokenized.settings;
        Compiled {
            program: self.program.clone(),
            lines: self.lines.clone(),
            directives: settings.others.clone(),
            notation: settings.notation.clone(),
            diagnostics: self.problems.iter().map(|it| it.diagnostic.clone()).collect(),
        }
    }

    /// The tree of what is written. A line under `#! stored` may hold other bytes, so a compiler
    /// reads [`parse_program`](crate::tree::parse_program) and comes here for a statement's span.
    #[doc(hidden)]
    pub fn tree(&self) -> &Tree {
        &self.tree
    }
}
