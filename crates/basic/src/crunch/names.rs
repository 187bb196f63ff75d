//! Shorter names.

use crate::language::Language;
use crate::survey::Survey;
use crate::syntax::{ExprKind, Item, StatementKind, Target, Type};
use std::collections::{BTreeMap, HashMap, HashSet};

/// Whether text that may name a variable is worked out as the program runs.
pub fn are_evaluated(survey: &Survey) -> bool {
    survey.tree.statements().any(|statement| {
        let is_number =
            |item: &Item| matches!(item, Item::Target(it) if it.name.ty == Type::Number);
        let mut evaluates = statement.items().iter().any(is_number);
        statement.walk(&mut |expr| {
            let is_val =
                matches!(&expr.kind, ExprKind::Function(it, _) if it.spelling.starts_with("VAL"));
            evaluates |= is_val && expr.constant().is_none();
        });
        evaluates
    })
}

/// The shortest names go to those that are written most often.
pub fn shorten(survey: &Survey, language: &dyn Language) -> HashMap<String, String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for reference in &survey.references {
        if let Target::Variable(name) | Target::Function(name, _) | Target::Parameter(name) =
            reference.target
        {
            *counts.entry(name.letters()).or_default() += 1;
        }
    }
    let letters = || ('a'..='z').map(String::from);
    let pairs = letters()
        .flat_map(|first| ('a'..='z').chain('0'..='9').map(move |it| format!("{first}{it}")));
    let keywords: HashSet<_> = language.keywords().iter().map(|it| it.to_lowercase()).collect();
    let is_free = |name: &String| {
        !counts.contains_key(name.as_str()) && !keywords.contains(name) && !name.starts_with("fn")
    };
    let mut free: Vec<String> = letters().chain(pairs).filter(is_free).collect();
    let mut by_use: Vec<_> = counts.iter().collect();
    by_use.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
    // A name's initial may give it its type.
    let types = |name: &str| -> Vec<bool> {
        let ranges = survey.tree.statements().filter_map(|statement| match &statement.kind {
            StatementKind::DefType(_, ranges) => Some(ranges),
            _ => None,
        });
        ranges.map(|ranges| ranges.iter().any(|it| it.contains(&name.as_bytes()[0]))).collect()
    };
    let types: HashMap<u8, _> = letters().map(|it| (it.as_bytes()[0], types(&it))).collect();
    let type_of = |name: &str| types.get(name.as_bytes().first()?);
    let shortened = by_use.into_iter().filter_map(|(&name, _)| {
        let place =
            free.iter().position(|it| it.len() < name.len() && type_of(it) == type_of(name))?;
        Some((name.to_owned(), free.remove(place)))
    });
    shortened.collect()
}
