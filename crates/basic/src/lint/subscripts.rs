//! Constant subscripts that lie outside their array.

use super::{STOPS, is_outside, stops_with};
use crate::language::Rules;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Access, Expr, Item, StatementKind, Subscript, Target, Type, Variable};
use std::borrow::Cow;
use std::collections::HashMap;

/// The highest subscript of an array that has no `DIM`, where it needs none.
const DEFAULT_SIZE: f64 = 10.0;

/// An array's highest subscripts, each if it is known.
type Sizes = Vec<Option<f64>>;

pub fn check(survey: &Survey, rules: &Rules) -> Vec<Problem> {
    let (arrays, mut warnings) = (arrays(survey), Vec::new());
    let lowest = rules.lowest_index;
    for statement in survey.tree.statements() {
        statement.for_each_variable(&mut |variable| {
            let all = variable.subscripts.iter().chain(&variable.slices);
            let firsts = all.filter_map(|subscript| match subscript {
                Subscript::Index(first) | Subscript::Range(Some(first), _) => Some(first),
                Subscript::Range(None, _) => None,
            });
            for index in firsts.filter(|index| is_outside(index, lowest.into(), f64::MAX)) {
                let warning =
                    Problem::warning("range", index.span, format!("subscripts start at {lowest}"));
                warnings.push(warning.help(STOPS));
            }
            if !variable.subscripts.is_empty() && !matches!(statement.kind, StatementKind::Dim(_)) {
                let key = survey.key(&variable.name);
                let has_default = !rules.needs_dim && !survey.is_saved(&key);
                let default =
                    || has_default.then(|| vec![Some(DEFAULT_SIZE); variable.subscripts.len()]);
                let sizes = arrays.get(&key).cloned().unwrap_or_else(default);
                warnings.extend(sizes.and_then(|sizes| misfit(variable, &sizes, rules)));
            }
        });
    }
    warnings
}

/// Each array that is dimensioned, with sizes that hold for all its `DIM`s, if there are such.
fn arrays<'a>(survey: &'a Survey) -> HashMap<Cow<'a, str>, Option<Sizes>> {
    let mut arrays = HashMap::<Cow<str>, Option<Sizes>>::new();
    for statement in survey.tree.statements() {
        let StatementKind::Dim(declared) = &statement.kind else { continue };
        for array in declared {
            let own: Sizes = array.expressions().map(Expr::constant).collect();
            let widen = |sizes: &mut Option<Sizes>| {
                let same_shape = sizes.take().filter(|sizes| sizes.len() == own.len());
                let wider = |(a, b): (Option<f64>, &Option<f64>)| Some(a?.max((*b)?));
                *sizes = same_shape.map(|sizes| sizes.into_iter().zip(&own).map(wider).collect());
            };
            arrays.entry(survey.key(&array.name)).and_modify(widen).or_insert(Some(own.clone()));
        }
    }
    // These may have any shape.
    let whole = survey.tree.statements().flat_map(|it| it.items()).filter_map(|item| match item {
        Item::Array(name) => Some(name),
        _ => None,
    });
    let unparsed = survey.references.iter().filter_map(|it| match it.target {
        Target::Variable(name) if it.access == Access::Unknown => Some(name),
        _ => None,
    });
    let keys = whole
        .chain(unparsed)
        .map(|name| survey.key(name))
        .chain(survey.saved.iter().map(Cow::from));
    arrays.extend(keys.map(|key| (key, None)));
    arrays
}

fn misfit(variable: &Variable, sizes: &Sizes, rules: &Rules) -> Option<Problem> {
    let (name, count) = (&variable.name.text, variable.subscripts.len());
    if !variable.name.is_array && variable.name.ty == Type::String {
        // A string that is dimensioned later may be an ordinary one until then.
        if count == 1 {
            return None;
        }
    } else if count != sizes.len() {
        let message = format!("`{name}()` has {} dimensions, not {count}", sizes.len());
        let message = message.replace(" 1 dimensions", " 1 dimension");
        return Some(stops_with(
            Problem::warning("range", variable.span, message),
            rules.reports.subscript,
        ));
    }
    variable.subscripts.iter().zip(sizes).find_map(|(subscript, &size)| {
        let (Subscript::Index(index), Some(size)) = (subscript, size) else { return None };
        let message = format!("this subscript of `{name}()` goes up to {}", size.round());
        is_outside(index, f64::MIN, size.round()).then(|| {
            stops_with(Problem::warning("range", index.span, message), rules.reports.subscript)
        })
    })
}
