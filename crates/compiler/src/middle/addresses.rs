//! The constants that an address is likely to be counted from.

use super::flow::Flow;
use super::{At, statements, ungrouped};
use std::cell::RefCell;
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

/// One of the things that are added to make an address.
pub struct Term<'a> {
    pub expr: &'a Expr,
    /// It is in `DATA`, and the `READ` may never take it.
    pub is_guess: bool,
}

/// A statement that sets a variable, and to what. `None` is from `DATA`.
type Setting<'a> = (At, Option<&'a Expr>);

/// All that each plain variable is ever set to.
pub struct Assignments<'a> {
    tree: &'a Tree,
    flow: Flow,
    /// In the order of the text.
    settings: HashMap<&'a str, Vec<Setting<'a>>>,
    data: Vec<(At, &'a Expr)>,
    known: RefCell<HashMap<(&'a str, At), Vec<Setting<'a>>>>,
}

impl<'a> Assignments<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (mut settings, mut data) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (at, statement) in statements(tree) {
            let mut set =
                |name: &'a Name, value| settings.entry(&*name.text).or_default().push((at, value));
            match &statement.kind {
                StatementKind::Let(target, value) if target.subscripts.is_empty() => {
                    set(&target.name, Some(value));
                }
                StatementKind::For { variable, from, to, .. } => {
                    set(variable, Some(from));
                    set(variable, Some(to));
                }
                StatementKind::Read(targets) => {
                    let plain = targets.iter().filter(|target| target.subscripts.is_empty());
                    plain.for_each(|target| set(&target.name, None));
                }
                StatementKind::Data(items) => data.extend(items.iter().map(|it| (at, it))),
                _ => {}
            }
        }
        Self { tree, flow: Flow::new(tree), settings, data, known: RefCell::default() }
    }

    /// The value of a constant, or of a variable that is only ever set to one.
    pub fn constant(&self, expr: &Expr) -> Option<f64> {
        expr.constant().or_else(|| match self.settings.get(plain_name(expr)?)?[..] {
            [(_, only)] => only?.constant(),
            _ => None,
        })
    }

    /// Those that may be the variable's last before `at`; or all, if the text does not show.
    fn settings_at(&self, name: &'a str, at: At) -> Vec<Setting<'a>> {
        let Some(all) = self.settings.get(name) else { return Vec::new() };
        let kind = &self.tree.lines[at.line].statements[at.statement].kind;
        if matches!(kind, StatementKind::DefFn { .. } | StatementKind::Data(_)) {
            return all.clone();
        }
        let find = || {
            let sets = |place| all.binary_search_by_key(&place, |it| it.0).is_ok();
            let last = self.flow.last_before(at, sets);
            all.iter().filter(|it| last.is_empty() || last.contains(&it.0)).copied().collect()
        };
        self.known.borrow_mut().entry((name, at)).or_insert_with(find).clone()
    }

    /// The terms that are added to make `address` at `at`, with those of the variables among them.
    /// What is read from `DATA` and added to a term that `is_base` is only an offset, and is left out.
    pub fn terms(&self, address: &'a Expr, at: At, is_base: fn(&Expr) -> bool) -> Vec<Term<'a>> {
        let (mut terms, mut seen) = (Vec::new(), HashSet::new());
        let mut open = vec![(at, address, false, false)];
        let mut has_data = false;
        let holds_base = |expr: &'a Expr, at| {
            let settings = plain_name(expr).map_or(Vec::new(), |name| self.settings_at(name, at));
            let has_base = |sum| addends(sum).into_iter().any(is_base);
            !settings.is_empty() && settings.iter().all(|it| it.1.is_some_and(has_base))
        };
        while let Some((at, sum, is_offset, is_guess)) = open.pop() {
            let parts = addends(sum);
            let is_offset = is_offset || parts.iter().any(|it| is_base(it) || holds_base(it, at));
            for expr in parts {
                let Some(name) = plain_name(expr) else {
                    terms.push(Term { expr, is_guess });
                    continue;
                };
                for (at, value) in self.settings_at(name, at) {
                    match value {
                        Some(value) if seen.insert((value.span.range(), is_offset, is_guess)) => {
                            open.push((at, value, is_offset, is_guess));
                        }
                        None if !is_offset && !std::mem::replace(&mut has_data, true) => {
                            open.extend(self.data.iter().map(|&(at, it)| (at, it, false, true)));
                        }
                        _ => {}
                    }
                }
            }
        }
        terms
    }
}

fn plain_name(expr: &Expr) -> Option<&str> {
    match &ungrouped(expr).kind {
        ExprKind::Variable(it) if it.subscripts.is_empty() => Some(&it.name.text),
        _ => None,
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
