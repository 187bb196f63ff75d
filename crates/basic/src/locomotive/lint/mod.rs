//! The warnings that only Locomotive BASIC has.

mod ranges;

use crate::lint::lone_end;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Statement, StatementKind};

pub fn check(survey: &Survey, is_11: bool) -> Vec<Problem> {
    let hides_an_end =
        |it: &Statement| it.is_error() && ["FOR", "NEXT", "WHILE", "WEND"].contains(&it.spelling());
    let mut warnings =
        if survey.tree.statements().any(hides_an_end) { Vec::new() } else { loops(survey) };
    if !survey.traps_errors() {
        warnings.extend(ranges::check(survey, is_11));
    }
    if !is_11 && survey.uses("READ") {
        warnings.extend(survey.lines().iter().filter_map(|line| after_data(&line.statements)));
    }
    warnings
}

/// BASIC 1.0's `READ` does not know that a colon ends an item.
fn after_data(statements: &[Statement]) -> Option<Problem> {
    let next = statements.windows(2).find_map(|pair| match &pair[0].kind {
        // An empty last item is most likely there to keep the rest from being read.
        StatementKind::Data(items) if items.last()?.span != pair[0].span => Some(&pair[1]),
        _ => None,
    })?;
    let message = "on the CPC 464, `READ` takes this for a part of the item before it";
    let help = "a number then stops it with `Syntax error`; end the line with its `DATA`";
    Some(Problem::warning("after-data", next.span, message).help(help))
}

/// The CPC pairs each loop's ends by counting through the text.
fn loops(survey: &Survey) -> Vec<Problem> {
    let (mut fors, mut whiles, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for Statement { kind, span, .. } in survey.tree.statements() {
        match kind {
            StatementKind::For { variable, .. } => fors.push(variable),
            StatementKind::While(_) => whiles.push(span),
            StatementKind::Wend if whiles.pop().is_none() => {
                warnings.push(lone_end(*span, "WEND", "WHILE"))
            }
            StatementKind::Next(names) if names.is_empty() && fors.pop().is_none() => {
                warnings.push(lone_end(*span, "NEXT", "FOR"));
            }
            StatementKind::Next(names) => {
                for name in names {
                    match fors.pop() {
                        None => warnings.push(lone_end(name.span, "NEXT", "FOR")),
                        Some(open) if survey.key(open) != survey.key(name) => {
                            let (end, other) =
                                (format!("NEXT {}", name.text), format!("FOR {}", name.text));
                            let warning = lone_end(name.span, &end, &other);
                            warnings.push(
                                warning.related(open.span, "the CPC pairs it with this `FOR`"),
                            );
                        }
                        Some(_) => {}
                    }
                }
            }
            _ => {}
        }
    }
    warnings
        .extend(fors.iter().map(|name| lone_end(name.span, &format!("FOR {}", name.text), "NEXT")));
    warnings.extend(whiles.iter().map(|span| lone_end(span.start("WHILE".len()), "WHILE", "WEND")));
    warnings
}
