//! Warnings of slips that the machine would take, and trip over later.

mod data;
mod flow;
mod graph;
mod names;
mod subroutines;
mod subscripts;

use crate::diagnostic::Span;
use crate::language::Rules;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Expr, StatementKind};

const STOPS: &str = "the program stops here when it is run";

pub(crate) fn check(survey: &Survey, rules: &Rules) -> Vec<Problem> {
    // What seems to be missing may be in the part that is merged.
    if survey.uses("MERGE") {
        return Vec::new();
    }
    // Lines that are out of order have an error already, and no flow to speak of.
    if !survey.lines().is_sorted_by(|above, below| above.number < below.number) {
        return names::check(survey, rules, &[]);
    }
    let graph = graph::Graph::new(survey);
    let reached = graph.reached();
    let unreached =
        graph.nodes.iter().zip(reached.iter().flatten()).filter(|(_, reached)| !**reached);
    // The Spectrum finds these without running them.
    let runs = |kind: &StatementKind| {
        !matches!(kind, StatementKind::DefFn { .. } | StatementKind::Data(_))
    };
    let mut dead: Vec<Span> =
        unreached.map(|it| it.0.statement).filter(|it| runs(&it.kind)).map(|it| it.span).collect();
    dead.sort();
    let mut warnings = names::check(survey, rules, &dead);
    warnings.extend(flow::check(&graph, rules, reached.as_deref()));
    if !survey.traps_errors() {
        warnings.extend(subscripts::check(survey, rules));
        warnings.extend(subroutines::check(&graph, rules));
        warnings.extend(data::check(&graph, rules));
    }
    warnings
}

/// For one end of a loop.
pub(crate) fn lone_end(span: Span, end: &str, other: &str) -> Problem {
    Problem::warning("unmatched-loop", span, format!("`{end}` without `{other}`"))
}

pub(crate) fn stops_with(warning: Problem, report: &str) -> Problem {
    warning.help(format!("this stops with `{report}` when it is run"))
}

/// Whether it is a constant that lies outside these bounds however the ROM rounds it.
fn is_outside(value: &Expr, min: f64, max: f64) -> bool {
    value.constant().is_some_and(|value| value <= min - 1.0 || value >= max + 1.0)
}

pub(crate) fn out_of_range(value: &Expr, (min, max): (i32, i32), what: &str) -> Option<Problem> {
    is_outside(value, min.into(), max.into()).then(|| {
        let message = format!("{what} must be from {min} to {max}");
        Problem::warning("range", value.span, message).help(STOPS)
    })
}
