use super::{Expr, Keyword, Name, Variable};
use crate::diagnostic::Span;
use std::ops::{Range, RangeInclusive};

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// The one that opens it; for an error, the one that seems to be meant. An assignment on the
    /// CPC needs none, and a `|` command has none.
    pub keyword: Option<Keyword>,
    pub span: Span,
    /// Where it lies in the stored line, counted from after the line's number and length.
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Empty,
    Remark,
    Let(Variable, Expr),
    /// Up to its `THEN`.
    If(Expr),
    Else,
    For {
        variable: Name,
        from: Expr,
        to: Expr,
        step: Option<Box<Expr>>,
    },
    /// The Spectrum's has one name.
    Next(Vec<Name>),
    While(Expr),
    Wend,
    /// Also the CPC's line number after `THEN` or `ELSE`.
    GoTo(LineRef),
    GoSub(LineRef),
    /// `ON ... GOTO` or `ON ... GOSUB`.
    On(Expr, Vec<LineRef>),
    Return,
    Restore(Option<LineRef>),
    Read(Vec<Variable>),
    Data(Vec<Expr>),
    /// The Spectrum's has one array.
    Dim(Vec<Variable>),
    DefFn {
        name: Name,
        parameters: Vec<Name>,
        body: Expr,
    },
    /// `DEFINT`, `DEFREAL` or `DEFSTR`: the suffix that names with these initials get by default.
    DefType(char, Vec<RangeInclusive<u8>>),
    /// One that the next statement does not follow, such as `STOP`, `NEW`, `RUN` or `RESUME`.
    Exit(Vec<Item>),
    /// Any other, such as `PRINT` or `POKE`: the statement's keyword says which.
    Command(Vec<Item>),
    /// It could not be parsed. These are the names and numbers in it.
    Error(Vec<Expr>),
}

/// A part of a command. The commas between plain arguments are left out.
#[derive(Clone, Debug)]
pub enum Item {
    Value(Expr),
    /// An argument that is left out, as in `SOUND 1,2,3,,4`.
    Omitted,
    /// `#n`.
    Stream(Expr),
    /// `;`, `,` or `'` among the items of `PRINT` or `INPUT`; `-` in a range of lines.
    Separator(u8),
    /// A further keyword with its own arguments: `AT 1,2`, `INK 3`, `CODE 1,2`, `SCREEN$`, `SWAP`.
    /// `LINE` and `DATA` have none, and bear on the next item.
    Clause(Keyword, Vec<Expr>),
    /// A variable that is given a value, as by `INPUT`.
    Target(Variable),
    /// A whole array, as after `SAVE "x" DATA` or `ERASE`.
    Array(Name),
    Line(LineRef),
    /// What the Spectrum's `INPUT` prints from between brackets.
    Group(Vec<Item>),
    /// The 128's `!`.
    RamDisc,
    /// The `A`, `B` or `P` of the CPC's `SAVE`, in capitals.
    FileType(u8),
}

/// A line number as an argument.
#[derive(Clone, Debug)]
pub struct LineRef {
    pub usage: LineUse,
    pub expr: Expr,
    /// `None` if it is worked out as the program runs.
    pub number: Option<u16>,
    /// Of the digits, which in `VAL "100"` are not the whole expression.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineUse {
    Jump,
    /// It starts a subroutine.
    Call,
    /// Control may get there later, as by `ON ERROR GOTO`, `RUN` or `SAVE ... LINE`.
    Entry,
    Restore,
    /// As by `LIST`, which needs no such line.
    Mention,
}

impl Statement {
    /// Those that open it and its clauses.
    pub fn keywords(&self) -> impl Iterator<Item = Keyword> {
        self.keyword.into_iter().chain(self.items().iter().filter_map(|item| match item {
            Item::Clause(keyword, _) => Some(*keyword),
            _ => None,
        }))
    }

    pub fn has_keyword(&self, spelling: &str) -> bool {
        self.keywords().any(|keyword| keyword.spelling == spelling)
    }

    /// That of its keyword, or nothing.
    pub fn spelling(&self) -> &'static str {
        self.keyword.map_or("", |keyword| keyword.spelling)
    }

    pub fn items(&self) -> &[Item] {
        match &self.kind {
            StatementKind::Command(items) | StatementKind::Exit(items) => items,
            _ => &[],
        }
    }

    /// Whether it neither branches nor names a line, as one that sets an interrupt does. Loops
    /// are not looked at.
    #[doc(hidden)]
    pub fn runs_straight_on(&self) -> bool {
        use StatementKind::*;
        let names_a_line = self.items().iter().any(|item| matches!(item, Item::Line(_)));
        !names_a_line && !matches!(self.kind, If(_) | GoTo(_) | GoSub(_) | On(..) | Exit(_))
    }

    pub fn is_error(&self) -> bool {
        matches!(self.kind, StatementKind::Error(_))
    }
}
