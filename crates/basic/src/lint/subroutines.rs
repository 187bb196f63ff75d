//! The main program running on into a subroutine.

use super::graph::Graph;
use super::stops_with;
use crate::language::Rules;
use crate::problem::Problem;
use crate::syntax::{ExprKind, Item, LineUse, Statement, StatementKind};

/// Bounds the work, as each costs a walk of the program.
const MAX_SUSPECTS: usize = 20;

pub fn check(graph: &Graph, rules: &Rules) -> Vec<Problem> {
    let subroutines = &graph.subroutines;
    let returns = can_return(graph);
    // What lies past the first subroutine that is entered so is only an echo of it.
    let in_main = walk(graph, &returns, graph.start(), |node| subroutines.contains_key(&node));
    let suspects = subroutines.iter().filter_map(|(&entry, &call)| {
        let last = (0..entry).rev().find(|&node| does_something(graph.nodes[node].statement))?;
        let falls = |node: usize| in_main[node] && steps(graph, &returns, node).contains(&entry);
        let from =
            (graph.line_start(graph.nodes[entry - 1].line)..entry).find(|&node| falls(node))?;
        let is_jump = matches!(
            graph.nodes[from].statement.kind,
            StatementKind::GoTo(_) | StatementKind::On(..)
        );
        (in_main[graph.line_start(graph.nodes[last].line)] && !is_jump && !ends_choice(graph, last))
            .then_some((last, entry, call))
    });
    let sure = suspects.take(MAX_SUSPECTS).filter(|&(last, entry, _)| {
        let body = walk(graph, &returns, entry, |_| false);
        let leaves = |node: usize| {
            body[node] && matches!(graph.nodes[node].statement.kind, StatementKind::Exit(_))
        };
        // A call that leads back to the main program may seem to return only by this very slip.
        let calls = graph.jumps(last).into_iter().filter(|line| line.usage == LineUse::Call);
        let mut callees = calls.filter_map(|line| Some(graph.landing(line.number?)));
        let restarts = callees.any(|callee| walk(graph, &returns, callee, |_| false)[last]);
        returns[entry] && !restarts && !body[last] && !(0..graph.nodes.len()).any(leaves)
    });
    let lines = graph.survey.lines();
    let warnings = sure.map(|(last, entry, call)| {
        let (above, line) = (&lines[graph.nodes[last].line], &lines[graph.nodes[entry].line]);
        let message =
            format!("line {} runs on into the subroutine at line {}", above.number, line.number);
        let warning = Problem::warning("fall-through", above.span, message);
        stops_with(warning, rules.reports.stray_return).related(call, "it is called here")
    });
    warnings.collect()
}

fn does_something(statement: &Statement) -> bool {
    use StatementKind::*;
    !matches!(statement.kind, Empty | Remark | Data(_) | DefFn { .. })
}

/// Whether the node's line is the last of several that each jump away on a condition. One of
/// those may always hold.
fn ends_choice(graph: &Graph, node: usize) -> bool {
    let branches = |line: usize| {
        let statements = &graph.survey.lines()[line].statements;
        let leaves =
            |it: &Statement| matches!(it.kind, StatementKind::GoTo(_) | StatementKind::Exit(_));
        statements.iter().any(|it| it.spelling() == "IF") && statements.iter().any(leaves)
    };
    let line = graph.nodes[node].line;
    branches(line) && line.checked_sub(1).is_some_and(branches)
}

/// Whether machine code or another program may take over for good.
fn may_not_come_back(statement: &Statement) -> bool {
    let mut calls = false;
    statement.walk(&mut |expr| {
        calls |= matches!(&expr.kind, ExprKind::Function(it, _) if it.spelling == "USR")
    });
    let has_clause = statement.items().iter().any(|item| matches!(item, Item::Clause(..)));
    calls
        || statement.is_error()
        || statement.spelling() == "CALL"
        || statement.spelling() == "LOAD" && !has_clause
}

/// The nodes that may follow one, with no further `GO SUB` pending.
fn steps(graph: &Graph, returns: &[bool], node: usize) -> Vec<usize> {
    let (statement, skip) = (graph.nodes[node].statement, graph.nodes[node].skip);
    let lines = graph.jumps(node);
    let targets = |usage| {
        let lines = lines.iter().filter(move |line| line.usage == usage);
        lines.filter_map(|line| Some(graph.landing(line.number?)))
    };
    let is_last = graph.nodes.get(node + 1).is_none_or(|next| {
        graph.subroutines.contains_key(&(node + 1)) || !does_something(next.statement)
    });
    match &statement.kind {
        StatementKind::GoSub(_)
            if targets(LineUse::Call).any(|it| returns.get(it) != Some(&true)) =>
        {
            Vec::new()
        }
        // The selector may always be in range.
        StatementKind::On(..) if targets(LineUse::Jump).next().is_some() => {
            targets(LineUse::Jump).collect()
        }
        StatementKind::If(condition) | StatementKind::While(condition)
            if condition.constant().is_some_and(|it| it != 0.0) =>
        {
            vec![node + 1]
        }
        // A loop is left from its head, which may never let it end.
        StatementKind::Wend => Vec::new(),
        _ if is_last && may_not_come_back(statement) => Vec::new(),
        _ => graph.next(node).into_iter().chain(skip).chain(targets(LineUse::Jump)).collect(),
    }
}

/// The nodes that can be reached from `start` by `steps`, without entering one that `is_barred`.
fn walk(
    graph: &Graph,
    returns: &[bool],
    start: usize,
    is_barred: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut reached = vec![false; graph.nodes.len()];
    let mut pending = vec![start];
    while let Some(node) = pending.pop() {
        if reached.get_mut(node).is_some_and(|reached| !std::mem::replace(reached, true)) {
            pending.extend(steps(graph, returns, node).into_iter().filter(|&it| !is_barred(it)));
        }
    }
    reached
}

/// For each node, whether a `RETURN` can be reached from it.
fn can_return(graph: &Graph) -> Vec<bool> {
    let count = graph.nodes.len();
    let (all, mut sources) = (vec![true; count], vec![Vec::new(); count + 1]);
    for node in 0..count {
        steps(graph, &all, node).into_iter().for_each(|next| sources[next].push(node));
    }
    let is_return =
        |&node: &usize| matches!(graph.nodes[node].statement.kind, StatementKind::Return);
    let (mut returns, mut pending) =
        (vec![false; count], Vec::from_iter((0..count).filter(is_return)));
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut returns[node], true) {
            pending.append(&mut sources[node]);
        }
    }
    returns
}
