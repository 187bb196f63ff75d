//! Warnings of slips that the machine would take, and trip over later.

mod flow;
mod graph;
mod names;

use crate::diagnostic::Span;
use crate::language::Rules;
use crate::problem::Problem;
use crate::survey::Survey;

pub(crate) fn check(survey: &Survey, rules: &Rules) -> Vec<Problem> {
    // What seems to be missing may be in the part that is merged.
    if survey.uses("MERGE") {
        return Vec::new();
    }
    let mut warnings = names::check(survey, rules);
    // Lines that are out of order have an error already, and no flow to speak of.
    if survey.lines().is_sorted_by(|above, below| above.number < below.number) {
        warnings.extend(flow::check(&graph::Graph::new(survey), rules));
    }
    warnings
}

/// For one end of a loop.
pub(crate) fn lone_end(span: Span, end: &str, other: &str) -> Problem {
    Problem::warning("unmatched-loop", span, format!("`{end}` without `{other}`"))
}
