//! Loops, as far as the text shows them.

use super::{At, line_index, statements, statements_after, ungrouped};
use typein_basic::tree::{Expr, ExprKind, Name, Operator, Statement, StatementKind, Tree};

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub first: At,
    /// The `NEXT`, or the jump back.
    pub last: At,
}

/// The first `NEXT` of `variable` after `at`.
pub fn next_of(tree: &Tree, at: At, variable: &Name) -> Option<At> {
    let closes = |statement: &Statement| match &statement.kind {
        StatementKind::Next(names) => names.iter().any(|name| name.text == variable.text),
        _ => false,
    };
    statements_after(tree, at).find(|(_, statement)| closes(statement)).map(|(at, _)| at)
}

pub fn loops(tree: &Tree) -> Vec<Loop> {
    let found = statements(tree).filter_map(|(at, statement)| match &statement.kind {
        StatementKind::For { variable, .. } => {
            Some(Loop { first: at, last: next_of(tree, at, variable)? })
        }
        StatementKind::GoTo(to) => {
            let first = At { line: line_index(tree, to.number?), statement: 0 };
            (first <= at).then_some(Loop { first, last: at })
        }
        _ => None,
    });
    found.collect()
}

fn is_variable(expr: &Expr, name: &Name) -> bool {
    matches!(&ungrouped(expr).kind, ExprKind::Variable(it) if it.name.text == name.text)
}

fn mentions(expr: &Expr, test: impl Fn(&Expr) -> bool) -> bool {
    let mut is_found = false;
    expr.walk(&mut |part| is_found |= test(part));
    is_found
}

impl Loop {
    /// Whether it only counts, perhaps until a key is pressed. `reads_input` knows the functions
    /// that can tell.
    pub fn is_idle(self, tree: &Tree, reads_input: impl Fn(&Expr) -> bool) -> bool {
        use StatementKind::*;
        const MAX_STATEMENTS: usize = 8;
        const MIN_LAPS: f64 = 5.0;
        let first = &tree.lines[self.first.line].statements[self.first.statement];
        let rest = statements_after(tree, self.first).take_while(|(at, _)| *at < self.last);
        let all = std::iter::once(first).chain(rest.map(|(_, statement)| statement));
        let kinds = all.map(|it| &it.kind).filter(|kind| !matches!(kind, Empty | Remark));
        let kinds: Vec<_> = kinds.take(MAX_STATEMENTS + 1).collect();
        let is_next =
            matches!(tree.lines[self.last.line].statements[self.last.statement].kind, Next(_));
        match kinds[..] {
            [For { variable, from, to, step }, ref body @ ..]
                if is_next && body.len() < MAX_STATEMENTS =>
            {
                let step = step.as_ref().map_or(Some(1.0), |step| step.constant());
                let laps = || Some((to.constant()? - from.constant()?) / step?);
                let is_wait = |kind: &&StatementKind| matches!(kind, If(test) if !mentions(test, |it| is_variable(it, variable)));
                let polls = |kind: &&StatementKind| matches!(kind, If(test) if mentions(test, &reads_input));
                laps().is_none_or(|laps| laps >= MIN_LAPS)
                    && (body.is_empty() || body.iter().all(is_wait) && body.iter().any(polls))
            }
            [Let(counter, sum), If(test)] if counter.subscripts.is_empty() => {
                let is_counter = |expr: &Expr| is_variable(expr, &counter.name);
                let counts = matches!(&sum.kind, ExprKind::Binary(Operator::Add | Operator::Subtract, left, right)
                    if is_counter(left) && right.constant().is_some());
                let is_limit = match &ungrouped(test).kind {
                    ExprKind::Binary(operator, left, right) => {
                        operator.is_comparison() && is_counter(left) && right.constant().is_some()
                    }
                    _ => is_counter(test),
                };
                counts && is_limit
            }
            _ => false,
        }
    }
}
