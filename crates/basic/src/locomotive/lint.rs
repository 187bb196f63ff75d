//! The warnings that only Locomotive BASIC has.

use crate::lint::lone_end;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Statement, StatementKind};

pub fn check(survey: &Survey) -> Vec<Problem> {
    let hides_an_end =
        |it: &Statement| it.is_error() && ["FOR", "NEXT", "WHILE", "WEND"].contains(&it.spelling());
    if survey.tree.statements().any(hides_an_end) { Vec::new() } else { loops(survey) }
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
