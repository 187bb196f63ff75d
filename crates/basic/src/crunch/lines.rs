//! Fewer lines.

use crate::language::{Language, Shortening};
use crate::survey::Survey;
use crate::syntax::{ExprKind, Line, LineUse, Statement, StatementKind, Target};
use std::collections::{HashMap, HashSet};

fn does_something(statement: &Statement) -> bool {
    !matches!(statement.kind, StatementKind::Empty | StatementKind::Remark)
}

/// The lines that stay, and for each that goes, the next that stays.
pub fn kept<'a>(
    survey: &Survey<'a>,
    language: &dyn Language,
    entries: &[u16],
) -> (Vec<&'a Line>, HashMap<u16, u16>) {
    let must_exist = !language.rules().jumps_to_next_line;
    let named: HashSet<u16> = named_lines(survey).flatten().collect();
    let (mut kept, mut moved) = (Vec::<&Line>::new(), HashMap::new());
    for line in survey.lines().iter().rev() {
        let is_needed = must_exist
            && (entries.contains(&line.number) || kept.is_empty() && named.contains(&line.number));
        if is_needed || line.statements.iter().any(does_something) {
            kept.push(line);
        } else if let Some(next) = kept.last() {
            moved.insert(line.number, next.number);
        }
    }
    if kept.is_empty() {
        kept.extend(survey.lines().first());
    }
    kept.reverse();
    (kept, moved)
}

/// `None` for a number that is computed.
fn named_lines(survey: &Survey) -> impl Iterator<Item = Option<u16>> {
    survey.references.iter().filter_map(|reference| match reference.target {
        Target::Line(_, line) => Some(line),
        _ => None,
    })
}

/// Puts each line that nothing leads to at the end of the one above, where that changes nothing.
pub fn join(
    survey: &Survey,
    language: &dyn Language,
    kept: &[&Line],
    entries: &[u16],
    shortening: &Shortening,
    bytes: &[u8],
) -> Vec<u8> {
    let limits = &language.rules().line;
    let mut tells_lines =
        survey.references.iter().any(|it| matches!(it.target, Target::Line(LineUse::Mention, _)));
    for statement in survey.tree.statements() {
        statement.walk(&mut |expr| {
            tells_lines |= matches!(&expr.kind, ExprKind::Function(it, _) if it.spelling == "ERL")
        });
    }
    let landing = |number: u16| kept.partition_point(|line| line.number < number);
    let named = named_lines(survey).chain(entries.iter().copied().map(Some));
    let targets: Option<HashSet<usize>> = named.map(|line| line.map(landing)).collect();
    let targets = targets.filter(|_| !tells_lines);

    let mut lines = Vec::<(u16, Vec<u8>)>::new();
    // How many statements the last of those has, if more may follow them.
    let mut open: Option<usize> = None;
    for (index, line) in kept.iter().enumerate() {
        let statements: Vec<&Statement> =
            line.statements.iter().filter(|it| does_something(it)).collect();
        let body = body(language, &statements, shortening, bytes);
        let is_free = targets.as_ref().is_some_and(|targets| !targets.contains(&index));
        let count = open.filter(|_| is_free).map(|count| count + statements.len());
        let count = match (lines.last_mut(), count) {
            (Some((_, above)), Some(count))
                if count < limits.max_statements && above.len() + body.len() < limits.max_bytes =>
            {
                above.push(limits.colon);
                above.extend(body);
                count
            }
            _ => {
                lines.push((line.number, body));
                statements.len()
            }
        };
        let is_closed = statements
            .iter()
            .any(|it| matches!(it.kind, StatementKind::If(_) | StatementKind::Else))
            || statements
                .last()
                .is_none_or(|last| !language.may_be_followed(last, &bytes[last.span.range()]));
        open = (!is_closed).then_some(count);
    }
    lines.iter().flat_map(|(number, body)| language.frame(*number, body)).collect()
}

/// A line that has nothing left is one colon.
fn body(
    language: &dyn Language,
    statements: &[&Statement],
    shortening: &Shortening,
    bytes: &[u8],
) -> Vec<u8> {
    let colon = language.rules().line.colon;
    let (mut body, mut needs_colon) = (Vec::new(), false);
    for statement in statements {
        if needs_colon || matches!(statement.kind, StatementKind::Else) {
            body.push(colon);
        }
        language.shorten(statement, bytes, shortening, &mut body);
        needs_colon = !matches!(statement.kind, StatementKind::If(_) | StatementKind::Else);
    }
    if body.is_empty() { vec![colon] } else { body }
}
