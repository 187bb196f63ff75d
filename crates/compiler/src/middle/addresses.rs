//! The constants that an address is likely to be counted from.

use super::ungrouped;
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
    values: HashMap<&'a str, Vec<&'a Expr>>,
    read: HashSet<&'a str>,
    data: Vec<&'a Expr>,
}

impl<'a> Assignments<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut all = Self { values: HashMap::new(), read: HashSet::new(), data: Vec::new() };
        for statement in tree.statements() {
            match &statement.kind {
                StatementKind::Let(target, value) if target.subscripts.is_empty() => {
                    all.values.entry(&target.name.text).or_default().push(value);
                }
                StatementKind::For { variable, from, to, .. } => {
                    all.values.entry(&variable.text).or_default().extend([from, to]);
                }
                StatementKind::Read(targets) => {
                    let plain = targets.iter().filter(|target| target.subscripts.is_empty());
                    all.read.extend(plain.map(|target| &*target.name.text));
                }
                StatementKind::Data(items) => all.data.extend(items),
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
                    [only] => only.constant(),
                    _ => None,
                }
            }
            _ => None,
        })
    }

    /// The terms that are added to make `address`, with those of the variables among them.
    pub fn terms(&self, address: &'a Expr) -> Vec<&'a Expr> {
        let (mut terms, mut seen, mut open) = (Vec::new(), HashSet::new(), vec![address]);
        let mut has_data = false;
        while let Some(expr) = open.pop().map(ungrouped) {
            match &expr.kind {
                ExprKind::Binary(Operator::Add, left, right) if expr.constant().is_none() => {
                    open.extend([&**left, right]);
                }
                ExprKind::Binary(Operator::Subtract, left, _) if expr.constant().is_none() => {
                    open.push(left);
                }
                ExprKind::Variable(it) if it.subscripts.is_empty() => {
                    let name = &*it.name.text;
                    open.extend(
                        self.values.get(name).filter(|_| seen.insert(name)).into_iter().flatten(),
                    );
                    if self.read.contains(name) && !std::mem::replace(&mut has_data, true) {
                        open.extend(&self.data);
                    }
                }
                _ => terms.push(expr),
            }
        }
        terms
    }
}
