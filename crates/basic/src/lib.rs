//! Sinclair and Locomotive BASIC: listings to program bytes and back.
//!
//! A listing is split into lines (`listing`), each line's text becomes the machine's character
//! codes (`code`), a dialect's lexer turns those into the stored bytes, and its parser checks the
//! bytes as the ROM would. Every byte keeps the place in the text that it came from.

mod check;
mod code;
mod compile;
mod cursor;
mod decimal;
mod detect;
mod diagnostic;
mod dialect;
mod facts;
mod lint;
mod list;
mod listing;
mod locomotive;
mod memory;
mod program;
mod renumber;
mod report;
mod sinclair;
mod table;
mod version;

pub use code::Notation;
pub use compile::{Analysis, Compiled, Config, Options, analyze, compile};
pub use detect::{declared_dialect, guess_dialect};
pub use diagnostic::{Diagnostic, Severity, Span};
pub use dialect::{Dialect, TypingError};
pub use listing::{Autostart, DIRECTIVES, Directive, Word};
pub use memory::{Memory, Variable, line_numbers, variable, variables};
pub use program::Program;
pub use renumber::{Renumbered, renumber};
pub use report::Source;
pub use sinclair::number::from_text as sinclair_number;
pub use version::Version;

#[doc(hidden)]
pub use listing::directives;
