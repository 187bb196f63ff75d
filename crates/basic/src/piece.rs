//! The pieces of a stored line, and their classes.

use std::ops::Range;

/// What a stretch of a listing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    Keyword,
    /// A keyword that gives a value.
    Function,
    Operator,
    Punctuation,
    Number,
    String,
    Variable,
    /// The name after `FN`.
    UserFunction,
    Parameter,
    LineNumber,
    Label,
    /// What follows `REM`.
    Remark,
    /// What follows the CPC's `DATA` or `DEFINT`.
    Text,
    /// A row that starts with `#`.
    Comment,
    Directive,
}

/// A keyword, a symbol, a name, a number or a string. A remark is one piece with its keyword.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub token: u8,
    pub class: Class,
    pub range: Range<usize>,
}
