//! Sinclair and Locomotive BASIC: listings to program bytes and back.
//!
//! ```
//! use typein_basic::{Config, Edit, Version, analyze};
//!
//! let config = Config::new(Version::Sinclair48);
//! let text = "10 PRNT \"hello\"\n20 GO TO 15\n";
//! let analysis = analyze(text, &config);
//! let [error, warning] = analysis.problems() else { panic!() };
//! assert_eq!(error.diagnostic.message, "`PRNT` is not a command");
//! assert_eq!(warning.diagnostic.message, "there is no line 15");
//!
//! let mended = Edit::apply(text, error.fix.as_slice());
//! let program = analyze(&mended, &config).compiled().program;
//! assert_eq!(program.lines[..5], [0, 10, 9, 0, 0xf5]);
//! assert!(program.listing().contains("10 PRINT \"hello\""));
//! ```
//!
//! A listing is split into lines, each line's text becomes the machine's character codes, a
//! dialect's lexer turns those into the stored bytes, and its parser makes a tree of the bytes as
//! the ROM would read them. Every byte keeps the place in the text that it came from.

// Each group uses only those above it. The first knows no dialect.
mod code;
mod crunch;
mod decimal;
mod diagnostic;
mod hex;
mod labels;
mod language;
mod lint;
mod listing;
mod notation;
mod parser;
mod piece;
mod problem;
mod report;
mod survey;
mod syntax;
mod table;
mod values;

mod locomotive;
mod sinclair;

mod analysis;
mod detect;
mod dialect;
mod list;
mod memory;
mod program;
mod released;
mod renumber;

pub use analysis::{Analysis, Compiled, Config, analyze};
pub use detect::{declared_dialect, guess_dialect, guess_version};
pub use diagnostic::{Diagnostic, Severity, Span};
pub use dialect::{Dialect, TypingError, Version};
pub use listing::{Autostart, DIRECTIVES, Directive, Word};
pub use memory::MemoryView;
pub use notation::Notation;
pub use problem::{Edit, Problem};
pub use program::Program;
pub use released::{Options, Renumbered, compile, line_numbers, renumber, variable, variables};
pub use renumber::renumber_edits;
pub use report::Source;
pub use sinclair::number::from_text as sinclair_number;
pub use values::{Memory, Variable};

#[doc(hidden)]
pub use listing::directives;

/// For Typein's compiler, debugger and language server. It may change between releases.
#[doc(hidden)]
pub mod tree {
    pub use crate::analysis::{Occurrence, Symbol, Token};
    pub use crate::locomotive::keywords as locomotive;
    pub use crate::piece::Class;
    pub use crate::program::parse_program;
    pub use crate::sinclair::keywords as sinclair;
    pub use crate::syntax::*;
}
