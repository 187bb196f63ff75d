//! The syntax tree that each dialect's parser makes. Its detail may change between releases.
//!
//! A line's statements are a flat list, as the ROMs see them: an `IF` governs those after it, up
//! to its `ELSE` or the end of the line. What cannot be parsed is a [`StatementKind::Error`].
//!
//! Spans lie in the listing's text, or in the program's bytes if there is no listing.

mod constant;
mod expression;
mod reference;
mod statement;

pub use expression::{Expr, ExprKind, Name, Number, Operator, Subscript, Type, Variable};
pub use reference::{Access, Reference, Target};
pub use statement::{Item, LineRef, LineUse, Statement, StatementKind};

use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// In the order in which they are stored.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: u16,
    /// The number as written, or the line's start if it has none.
    pub span: Span,
    /// The Spectrum's reports number them from 1, empty ones included. The CPC numbers none, so
    /// its empty ones are left out, but for one after `DATA`.
    pub statements: Vec<Statement>,
}

/// One of a dialect's keywords. A Locomotive function's token is the byte after 0xFF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword {
    pub token: u8,
    pub spelling: &'static str,
}

impl Tree {
    pub fn line(&self, number: u16) -> Option<&Line> {
        self.lines.iter().find(|line| line.number == number)
    }

    /// The one that a report calls `line:statement`.
    pub fn statement(&self, line: u16, statement: usize) -> Option<&Statement> {
        self.line(line)?.statements.get(statement.checked_sub(1)?)
    }

    pub fn statements(&self) -> impl Iterator<Item = &Statement> + Clone {
        self.lines.iter().flat_map(|line| &line.statements)
    }
}

impl Line {
    /// The number, from 1, of the first statement that ends past `offset` in the stored line's
    /// body. A pointer to the colon or space before a statement thus finds that statement.
    pub fn statement_at(&self, offset: usize) -> Option<usize> {
        self.statements.iter().position(|it| it.bytes.end > offset).map(|index| index + 1)
    }
}
