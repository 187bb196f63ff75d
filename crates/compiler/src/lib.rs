//! Compiles unchanged Sinclair BASIC to Z80 code that gives the interpreter's results.
//!
//! The result is again a BASIC program: a line 0 that starts the code, the author's lines, and the
//! code behind them. The code works on the ROM's own variables and keeps its records, so the ROM can
//! run any statement or line that is not compiled. Nothing here is for outside use.
//!
//! `middle` knows no dialect: it weighs lines, finds loops that only pass time, and links code with
//! the parts of a library that it uses. `sinclair` makes the code, for the library in `runtime/`.
#![doc(hidden)]

mod middle;
mod sinclair;

pub use sinclair::compile;

use std::fmt;
use std::ops::RangeInclusive;
use typein_basic::{Diagnostic, Program};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The lowest address that something else on the tape is loaded to.
    pub ceiling: Option<u16>,
    /// The bytes of the arrays that are on the tape for the program to load.
    pub arrays: usize,
    /// Leaves the loops that only pass time to the interpreter.
    pub keeps_pace: bool,
    /// Further lines to leave to it.
    pub interpreted: Vec<RangeInclusive<u16>>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` after an error.
    pub compiled: Option<Compiled>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    pub program: Program,
    pub sizes: Sizes,
}

/// In bytes, but for the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    pub text: usize,
    /// With its tables.
    pub code: usize,
    pub library: usize,
    /// What it gives up as it starts, to reach faster memory.
    pub padding: usize,
    pub lines: usize,
    /// Those left to the interpreter for want of room.
    pub lines_left_out: usize,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// A line's number, and a statement's as a report gives it.
    pub place: Option<(u16, usize)>,
    /// It has no span, since the compiler sees no listing.
    pub diagnostic: Diagnostic,
}

impl fmt::Display for Sizes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { text, code, library, lines, lines_left_out, .. } = self;
        write!(
            out,
            "compiled: {text} bytes of BASIC, {code} of code, {library} of run-time library"
        )?;
        if *lines_left_out > 0 {
            write!(
                out,
                "; {lines_left_out} of its {lines} lines stay interpreted, for want of room"
            )?;
        }
        Ok(())
    }
}
