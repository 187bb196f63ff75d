//! Variables that are never set, and functions that are never defined.

use crate::diagnostic::Span;
use crate::language::Rules;
use crate::problem::{Problem, as_number};
use crate::survey::Survey;
use crate::syntax::{Access, ExprKind, StatementKind, Target};
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use typein_text::closest;

/// The first place where each variable is set, and where it is read.
#[derive(Default)]
struct Uses<'a> {
    set: HashMap<Cow<'a, str>, Span>,
    read: HashMap<Cow<'a, str>, Span>,
}

/// What is left of a name when nobody can tell `o` from `0` or `l` from `1`.
fn shape(name: &str) -> String {
    name.replace('o', "0").replace('l', "1")
}

/// `dead` are the statements that never run, in the order of the text.
pub fn check(survey: &Survey, rules: &Rules, dead: &[Span]) -> Vec<Problem> {
    let Uses { set, read } = Uses::new(survey, rules, dead);
    let known: BTreeSet<&str> = set.keys().map(Cow::as_ref).collect();
    let in_use = known.iter().filter(|name| read.contains_key(**name));
    let by_shape: HashMap<_, _> =
        known.iter().chain(in_use).map(|&name| (shape(name), name)).collect();
    let twin = |name: &str| by_shape.get(&shape(name)).copied().filter(|&twin| twin != name);

    let unset = read.iter().filter(|(name, _)| !set.contains_key(*name));
    let mut warnings: Vec<_> =
        unset.map(|(name, &span)| never_set(rules, name, span, twin(name), &known)).collect();
    for (name, &span) in set.iter().filter(|(name, _)| !read.contains_key(*name)) {
        if let Some(twin) = twin(name).filter(|twin| read.contains_key(*twin)) {
            let message = format!("`{name}` is set but never read");
            warnings.push(Problem::warning("lookalike", span, message).misread(span, twin));
        }
    }
    warnings.extend(check_functions(survey, rules));
    warnings
}

impl<'a> Uses<'a> {
    fn new(survey: &Survey<'a>, rules: &Rules, dead: &[Span]) -> Self {
        let mut uses = Self::default();
        for statement in survey.tree.statements().filter(|_| rules.val_evaluates) {
            statement.walk(&mut |expr| {
                uses.read.extend(name_in_val(&expr.kind).map(|it| (it.into(), expr.span)))
            });
        }
        // A `NEXT` that has no `FOR` gets a warning of its own.
        let mut in_next = HashSet::new();
        for statement in survey.tree.statements() {
            if let StatementKind::Next(names) = &statement.kind {
                in_next.extend(names.iter().map(|name| name.span));
            }
        }
        for reference in survey.references.iter().filter(|it| !in_next.contains(&it.span)) {
            let Target::Variable(name) = reference.target else { continue };
            let (is_set, is_read) = match reference.access {
                Access::Read => (false, true),
                Access::Write => (true, false),
                Access::WritePart => (!rules.needs_dim, rules.needs_dim),
                Access::Unknown => (true, true),
            };
            let is_read = is_read && !reference.span.starts_in(dead);
            for (is_so, places) in [(is_set, &mut uses.set), (is_read, &mut uses.read)] {
                if is_so {
                    places.entry(survey.key(name)).or_insert(reference.span);
                }
            }
        }
        uses.read.retain(|name, _| !survey.is_saved(name));
        uses
    }
}

/// `VAL "a+b"` reads its variables out of sight, but a lone one is plain to see.
fn name_in_val(kind: &ExprKind) -> Option<String> {
    let ExprKind::Function(keyword, arguments) = kind else { return None };
    let ExprKind::String(codes) = &arguments.first()?.kind else { return None };
    let is_name =
        codes.first()?.is_ascii_alphabetic() && codes.iter().all(u8::is_ascii_alphanumeric);
    (keyword.spelling == "VAL" && is_name).then(|| String::from_utf8_lossy(codes).to_lowercase())
}

fn check_functions(survey: &Survey, rules: &Rules) -> Vec<Problem> {
    let calls = survey.references.iter().filter_map(|reference| match reference.target {
        Target::Function(name, count) => Some((reference, name, count)),
        _ => None,
    });
    // How many arguments each may take; a definition that has an error takes any number.
    let mut defined: HashMap<Cow<str>, BTreeSet<Option<usize>>> = HashMap::new();
    for (reference, name, count) in calls.clone().filter(|it| it.0.access != Access::Read) {
        let count = Some(count).filter(|_| reference.access == Access::Write);
        defined.entry(survey.key(name)).or_default().insert(count);
    }
    let warnings = calls.filter_map(|(reference, name, count)| {
        let (span, text) = (reference.span, &name.text);
        let Some(counts) = defined.get(&survey.key(name)) else {
            let message = format!("`FN {text}` is not defined by any `DEF FN`");
            return Some(Problem::warning("undefined-function", span, message));
        };
        let takes = (*counts.first()?).filter(|_| !counts.contains(&Some(count)))?;
        let message = format!("`FN {text}` is given {count} arguments, but takes {takes}");
        Some(match rules.runs_definitions {
            true => Problem::syntax(span, message),
            false => Problem::warning("undefined-function", span, message),
        })
    });
    warnings.collect()
}

fn never_set(
    rules: &Rules,
    name: &str,
    span: Span,
    twin: Option<&str>,
    known: &BTreeSet<&str>,
) -> Problem {
    let message = match rules.needs_dim && name.ends_with("()") {
        true => format!("the array `{name}` has no `DIM`"),
        false => format!("`{name:.40}` is read but never set"),
    };
    if let Some(meant) = as_number(name).as_deref().or(twin) {
        return Problem::warning("lookalike", span, message).misread(span, meant);
    }
    let warning = Problem::warning("unset-variable", span, message);
    let alike = known.iter().filter(|it| it.ends_with("()") == name.ends_with("()"));
    match closest(name.trim_end_matches("()"), alike.map(|it| it.trim_end_matches("()"))) {
        Some(meant) => warning.meant(meant),
        None => warning,
    }
}
