//! Constants that the ROM refuses when it runs the statement.

use crate::lint::out_of_range;
use crate::locomotive::signatures::{self, Parameter, STREAM};
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Expr, ExprKind, Item, Statement};

pub fn check(survey: &Survey, is_11: bool) -> Vec<Problem> {
    let mut warnings = Vec::new();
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
    let mut parameters = signature.iter().flat_map(|it| it.parameters()).peekable();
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

fn argument(value: &Expr, parameter: &Parameter, of: &str) -> Option<Problem> {
    value.constant()?;
    out_of_range(value, parameter.range?, &format!("this argument of `{of}`"))
}
