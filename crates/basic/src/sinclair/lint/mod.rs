//! The warnings that only Sinclair BASIC has.

mod ranges;

use crate::lint::lone_end;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Access, StatementKind, Target};
use std::collections::HashSet;

pub fn check(survey: &Survey) -> Vec<Problem> {
    [loops(survey), ranges::check(survey)].concat()
}

/// A `NEXT` anywhere goes with the `FOR` of its variable.
fn loops(survey: &Survey) -> Vec<Problem> {
    let ends = survey.tree.statements().filter_map(|statement| match &statement.kind {
        StatementKind::For { variable, .. } => Some(("FOR", variable, "NEXT")),
        StatementKind::Next(names) => Some(("NEXT", names.first()?, "FOR")),
        _ => None,
    });
    let mut present: HashSet<_> = ends.clone().map(|(end, name, _)| (end, &name.text)).collect();
    present.extend(survey.saved.iter().map(|name| ("FOR", name)));
    for reference in survey.references.iter().filter(|it| it.access == Access::Unknown) {
        if let Target::Variable(name) = reference.target {
            present.extend([("FOR", &name.text), ("NEXT", &name.text)]);
        }
    }
    let lone = ends.filter(|&(_, name, other)| !present.contains(&(other, &name.text)));
    lone.map(|(end, name, other)| lone_end(name.span, &format!("{end} {}", name.text), other))
        .collect()
}
