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
            _ => !is_next && kinds.len() <= MAX_STATEMENTS && only_counts(&kinds, reads_input),
        }
    }
}

/// Whether the body of a loop of jumps only steps one counter, and leaves at its limit or on input.
fn only_counts(body: &[&StatementKind], reads_input: impl Fn(&Expr) -> bool) -> bool {
    use StatementKind::*;
    let mut assignments = body.iter().filter(|kind| matches!(kind, Let(..)));
    let (Some(Let(counter, sum)), None) = (assignments.next(), assignments.next()) else {
        return false;
    };
    let is_counter = |expr: &Expr| is_variable(expr, &counter.name);
    let counts = match &ungrouped(sum).kind {
        ExprKind::Binary(Operator::Add, step, it) if is_counter(it) => step.constant().is_some(),
        ExprKind::Binary(Operator::Add | Operator::Subtract, it, step) => {
            is_counter(it) && step.constant().is_some()
        }
        _ => false,
    };
    // A test of anything more than plain numbers is a search.
    let is_work = |expr: &Expr| match &expr.kind {
        ExprKind::Variable(it) => !it.subscripts.is_empty(),
        ExprKind::Function(_, operands) if reads_input(expr) => {
            operands.iter().any(|it| mentions(it, is_counter))
        }
        ExprKind::Binary(Operator::Multiply | Operator::Divide | Operator::Power, ..) => {
            mentions(expr, is_counter)
        }
        ExprKind::Function(..) | ExprKind::Call(..) | ExprKind::Slice(..) => {
            expr.constant().is_none()
        }
        _ => false,
    };
    let is_idle = |(index, kind): (usize, &&StatementKind)| match kind {
        Let(..) => true,
        If(test) => !mentions(test, is_work),
        GoTo(_) | Return => matches!(body[..index].last(), Some(If(_))),
        _ => false,
    };
    counter.subscripts.is_empty()
        && counts
        && body.iter().enumerate().all(is_idle)
        && body.iter().any(|kind| matches!(kind, If(test) if mentions(test, is_counter)))
}
