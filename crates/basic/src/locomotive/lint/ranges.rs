//! Constants that the ROM refuses when it runs the statement.

use crate::lint::out_of_range;
use crate::locomotive::signatures::{self, INTEGER, Parameter, STREAM};
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Expr, ExprKind, Item, Name, Statement, StatementKind};
use std::ops::RangeInclusive;

pub fn check(survey: &Survey, is_11: bool) -> Vec<Problem> {
    let mut warnings = overflows(survey);
    for statement in survey.tree.statements() {
        command(statement, is_11, &mut warnings);
        statement.walk(&mut |expr| {
            if let ExprKind::Function(keyword, arguments) = &expr.kind {
                let pairs =
                    arguments.iter().zip(signatures::function(keyword.spelling).parameters());
                warnings
                    .extend(pairs.filter_map(|(value, it)| argument(value, it, keyword.spelling)));
            }
        });
    }
    warnings
}

fn command(statement: &Statement, is_11: bool, warnings: &mut Vec<Problem>) {
    let (second, items) = match statement.items() {
        [] => return,
        [Item::Clause(second, _), rest @ ..] => (second.spelling, rest),
        items => ("", items),
    };
    let signature = signatures::command(statement.spelling(), second, is_11);
    let listed = signature.iter().flat_map(|it| it.parameters());
    let mut parameters = listed.chain(signatures::leading(statement.spelling())).peekable();
    let stream = parameters.next_if(|first| first.is_stream).unwrap_or(&STREAM);
    let name = signature.map_or(statement.spelling(), |it| it.name);
    for item in items {
        let parameter =
            if matches!(item, Item::Stream(_)) { Some(stream) } else { parameters.next() };
        if let (Item::Stream(value) | Item::Value(value), Some(parameter)) = (item, parameter) {
            warnings.extend(argument(value, parameter, name));
        }
    }
}

/// Constants that are too big for the integer variable that is given them.
fn overflows(survey: &Survey) -> Vec<Problem> {
    use StatementKind::*;
    // A `DEFINT` counts only if it is sure to have run, and nothing can undo it.
    let mut is_sure = !["DEFREAL", "DEFSTR", "CLEAR", "RUN"].iter().any(|it| survey.uses(it));
    let (mut initials, mut warnings) = (Vec::<&RangeInclusive<u8>>::new(), Vec::new());
    for statement in survey.tree.statements() {
        let mut assign = |name: &Name, value: &Expr| {
            let initial = name.text.bytes().next().unwrap_or_default();
            let is_default =
                !name.text.ends_with(['!', '$']) && initials.iter().any(|it| it.contains(&initial));
            if let Some(range) = INTEGER.range.filter(|_| is_default || name.text.ends_with('%')) {
                let what = format!("the integer `{}`", name.text);
                warnings.extend(out_of_range(value, range, &what));
            }
        };
        match &statement.kind {
            Let(variable, value) => assign(&variable.name, value),
            For { variable, from, to, step } => {
                [from, to].into_iter().chain(step.as_deref()).for_each(|it| assign(variable, it));
            }
            DefType('%', letters) if is_sure => initials.extend(letters),
            _ => {}
        }
        // The CPC skips a loop that has no turns.
        is_sure &= statement.runs_straight_on()
            && !matches!(statement.kind, For { .. } | While(_) | Error(_));
    }
    warnings
}

fn argument(value: &Expr, parameter: &Parameter, of: &str) -> Option<Problem> {
    value.constant()?;
    out_of_range(value, parameter.range?, &format!("this argument of `{of}`"))
}
