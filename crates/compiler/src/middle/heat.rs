//! A guess at how often each line runs, for choosing lines when not all fit.

use super::loops::Loop;
use super::{line_index, statements};
use typein_basic::tree::{Line, StatementKind, Tree};

/// What a loop multiplies by. A long jump back is more likely a game's round than an inner loop,
/// and a player waits for all the laps of a `FOR`.
fn laps(lines: usize, is_counted: bool) -> f64 {
    match lines {
        ..=40 if is_counted => 12.0,
        ..=10 => 2.0,
        11..=40 => 1.3,
        _ => 1.02,
    }
}

/// Whether control never runs on from it.
fn is_last(line: &Line) -> bool {
    let kinds = line.statements.iter().map(|statement| &statement.kind);
    let mut certain = kinds.take_while(|kind| !matches!(kind, StatementKind::If(_)));
    certain.any(|kind| matches!(kind, StatementKind::Return | StatementKind::GoTo(_)))
}

pub fn heat(tree: &Tree, loops: &[Loop]) -> Vec<f64> {
    const MAX_OWN: f64 = 4096.0;
    const CALL_DEPTH: usize = 4;
    let mut own = vec![1.0f64; tree.lines.len()];
    for Loop { first, last } in loops {
        let lines = &mut own[first.line..=last.line];
        let closing = &tree.lines[last.line].statements[last.statement];
        let laps = laps(lines.len(), matches!(closing.kind, StatementKind::Next(_)));
        lines.iter_mut().for_each(|heat| *heat = (*heat * laps).min(MAX_OWN));
    }
    let calls = statements(tree).filter_map(|(at, statement)| match &statement.kind {
        StatementKind::GoSub(to) => Some((at.line, line_index(tree, to.number?))),
        _ => None,
    });
    let mut heat = own.clone();
    for _ in 0..CALL_DEPTH {
        let mut entered = vec![0.0; own.len() + 1];
        calls.clone().for_each(|(from, to)| entered[to] += heat[from]);
        let mut calls = 0.0;
        for (index, line) in tree.lines.iter().enumerate() {
            calls += entered[index];
            heat[index] = own[index] * (1.0 + calls);
            calls = if is_last(line) { 0.0 } else { calls };
        }
    }
    heat
}
