//! What a compiler for either dialect needs.

pub mod addresses;
pub mod code;
pub mod flow;
pub mod heat;
pub mod library;
pub mod link;
pub mod loops;

use typein_basic::tree::{Expr, ExprKind, Statement, Tree};

/// A statement, by the indices of its line in the tree and of itself in the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct At {
    pub line: usize,
    pub statement: usize,
}

impl At {
    /// As a report gives it.
    pub fn place(self, tree: &Tree) -> (u16, usize) {
        (tree.lines[self.line].number, self.statement + 1)
    }
}

pub fn statements(tree: &Tree) -> impl Iterator<Item = (At, &Statement)> + Clone {
    statements_from(tree, 0)
}

fn statements_from(tree: &Tree, first: usize) -> impl Iterator<Item = (At, &Statement)> + Clone {
    tree.lines[first..].iter().zip(first..).flat_map(|(it, line)| {
        it.statements.iter().enumerate().map(move |(statement, it)| (At { line, statement }, it))
    })
}

pub fn statements_after(tree: &Tree, at: At) -> impl Iterator<Item = (At, &Statement)> {
    statements_from(tree, at.line).skip(at.statement + 1)
}

/// The index of the line that a jump to `number` reaches, or the number of lines.
pub fn line_index(tree: &Tree, number: u16) -> usize {
    tree.lines.partition_point(|line| line.number < number)
}

pub fn ungrouped(mut expr: &Expr) -> &Expr {
    while let ExprKind::Group(inner) = &expr.kind {
        expr = inner;
    }
    expr
}
