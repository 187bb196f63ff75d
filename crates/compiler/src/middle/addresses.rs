//! The constants that an address is likely to be counted from.

use super::loops::next_of;
use super::{At, line_index, statements, statements_after, ungrouped};
use std::collections::{HashMap, HashSet};
use typein_basic::tree::{Expr, ExprKind, Name, Operator, StatementKind, Tree};

/// Whether `address` is this variable, or a sum with it.
pub fn is_counted_from(address: &Expr, name: &Name) -> bool {
    match &ungrouped(address).kind {
        ExprKind::Binary(Operator::Add, left, right) => {
            is_counted_from(left, name) || is_counted_from(right, name)
        }
        ExprKind::Binary(Operator::Subtract, left, _) => is_counted_from(left, name),
        ExprKind::Variable(it) => it.subscripts.is_empty() && it.name.text == name.text,
        _ => false,
    }
}

/// All that each plain variable is ever set to.
pub struct Assignments<'a> {
    tree: &'a Tree,
    values: HashMap<&'a str, Vec<(At, &'a Expr)>>,
    read: HashSet<&'a str>,
    data: Vec<(At, &'a Expr)>,
    /// For each line, whether a jump may land on it.
    is_entered: Vec<bool>,
}

impl<'a> Assignments<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (values, read, data) = Default::default();
        let is_entered = vec![false; tree.lines.len() + 1];
        let mut all = Self { tree, values, read, data, is_entered };
        for (at, statement) in statements(tree) {
            match &statement.kind {
                StatementKind::Let(target, value) if target.subscripts.is_empty() => {
                    all.values.entry(&target.name.text).or_default().push((at, value));
                }
                StatementKind::For { variable, from, to, .. } => {
                    all.values.entry(&variable.text).or_default().extend([(at, from), (at, to)]);
                }
                StatementKind::Read(targets) => {
                    let plain = targets.iter().filter(|target| target.subscripts.is_empty());
                    all.read.extend(plain.map(|target| &*target.name.text));
                }
                StatementKind::Data(items) => all.data.extend(items.iter().map(|it| (at, it))),
                StatementKind::GoTo(to) | StatementKind::GoSub(to) => match to.expr.constant() {
                    Some(number) => all.is_entered[line_index(tree, number.round() as u16)] = true,
                    None => all.is_entered.fill(true),
                },
                _ => {}
            }
        }
        all
    }

    /// The value of a constant, or of a variable that is only ever set to one.
    pub fn constant(&self, expr: &Expr) -> Option<f64> {
        expr.constant().or_else(|| match &ungrouped(expr).kind {
            ExprKind::Variable(it) if !self.read.contains(&*it.name.text) => {
                match self.values.get(&*it.name.text).filter(|_| it.subscripts.is_empty())?[..] {
                    [(_, only)] => only.constant(),
                    _ => None,
                }
            }
            _ => None,
        })
    }

    /// Whether the variable was surely given its value at `at` by a `LET` or a `FOR`: one comes
    /// before it, and there is no way in between them, nor a `READ` on any way round.
    fn is_freshly_set(&self, name: &str, at: At) -> bool {
        let Some(&(set, _)) = self.values.get(name).and_then(|it| it.iter().rfind(|it| it.0 < at))
        else {
            return false;
        };
        let own = &self.tree.lines[set.line].statements;
        let is_conditional =
            own[..set.statement].iter().any(|it| matches!(it.kind, StatementKind::If(_)));
        if set.line < at.line && is_conditional
            || self.is_entered[set.line + 1..=at.line].contains(&true)
        {
            return false;
        }
        let mut end = at;
        for (here, statement) in
            [(set, &own[set.statement])].into_iter().chain(statements_after(self.tree, set))
        {
            match &statement.kind {
                _ if here > end => break,
                StatementKind::For { variable, .. } => match next_of(self.tree, here, variable) {
                    Some(next) => end = end.max(next),
                    None => return false,
                },
                StatementKind::Read(targets) if targets.iter().any(|it| it.name.text == name) => {
                    return false;
                }
                StatementKind::GoTo(_) | StatementKind::GoSub(_) => return false,
                _ => {}
            }
        }
        true
    }

    /// The terms that are added to make `address` at `at`, with those of the variables among them.
    /// What is read from `DATA` and added to a term that `is_base` is only an offset, and is left out.
    pub fn terms(&self, address: &'a Expr, at: At, is_base: fn(&Expr) -> bool) -> Vec<&'a Expr> {
        let (mut terms, mut seen, mut open) =
            (Vec::new(), HashSet::new(), vec![(at, address, false)]);
        let mut has_data = false;
        while let Some((at, sum, is_offset)) = open.pop() {
            let parts = addends(sum);
            let is_offset = is_offset || parts.iter().any(|it| is_base(it));
            for part in parts {
                let name = match &part.kind {
                    ExprKind::Variable(it) if it.subscripts.is_empty() => &*it.name.text,
                    _ => {
                        terms.push(part);
                        continue;
                    }
                };
                let values = self.values.get(name).filter(|_| seen.insert((name, is_offset)));
                let is_read = !(has_data || is_offset)
                    && self.read.contains(name)
                    && !self.is_freshly_set(name, at);
                has_data |= is_read;
                let sources = values.into_iter().chain(is_read.then_some(&self.data)).flatten();
                open.extend(sources.map(|&(at, value)| (at, value, is_offset)));
            }
        }
        terms
    }
}

/// The parts of a sum, without those that are taken away.
fn addends(sum: &Expr) -> Vec<&Expr> {
    let sum = ungrouped(sum);
    match &sum.kind {
        _ if sum.constant().is_some() => vec![sum],
        ExprKind::Binary(Operator::Add, left, right) => [addends(left), addends(right)].concat(),
        ExprKind::Binary(Operator::Subtract, left, _) => addends(left),
        _ => vec![sum],
    }
}
