//! What makes a program depend on its own bytes.

use crate::language::Language;
use crate::survey::Survey;
use crate::syntax::{ExprKind, Item, Statement, StatementKind, Type};
use std::collections::BTreeSet;

/// These work on the program's text, or bring in lines that share its numbers and names.
const READ_THE_TEXT: [&str; 9] =
    ["LIST", "LLIST", "EDIT", "DELETE", "RENUM", "AUTO", "MERGE", "CHAIN", "TRON"];

/// Lower numbers are too common to be taken for addresses.
const MIN_ADDRESS: f64 = 16384.0;
const LOOKS_AT_ITSELF: &str = "it looks at the program in memory";

/// A line that forbids any change, and why.
pub fn find(survey: &Survey, language: &dyn Language, bytes: &[u8]) -> Option<(u16, &'static str)> {
    let mut above = None;
    let in_line = survey.lines().iter().find_map(|line| {
        let is_in_order = above.replace(line.number) < Some(line.number);
        let why = line.statements.iter().find_map(|it| hazard(language, it, bytes));
        Some((line.number, why.or((!is_in_order).then_some("it is out of order"))?))
    });
    in_line
        .or_else(|| {
            Some((
                code_in_remark(survey, language, bytes)?,
                "its remark seems to hold machine code",
            ))
        })
        .or_else(|| Some((address_kept_aside(survey, language, bytes)?, LOOKS_AT_ITSELF)))
}

fn hazard(language: &dyn Language, statement: &Statement, bytes: &[u8]) -> Option<&'static str> {
    if statement.is_error() {
        return Some("it has an error");
    } else if READ_THE_TEXT.contains(&statement.spelling()) {
        return Some("it works on the program's text");
    }
    let mut reads_itself = false;
    let start = language.rules().program_address;
    let mut look_at = |address: Option<f64>| {
        let address = address.map(|it| it.rem_euclid(65536.0) as usize);
        reads_itself |= address.is_some_and(|it| {
            (start..start + bytes.len()).contains(&it) || language.is_pointer(it)
        });
    };
    if let ("POKE" | "CALL", [Item::Value(address), ..]) = (statement.spelling(), statement.items())
    {
        look_at(address.constant());
    }
    statement.walk(&mut |expr| {
        if let ExprKind::Function(keyword, arguments) = &expr.kind
            && matches!(keyword.spelling, "PEEK" | "USR")
        {
            look_at(arguments[0].constant());
        }
    });
    reads_itself.then_some(LOOKS_AT_ITSELF)
}

/// In a program that calls machine code, a line whose remark is not text, or whose address in
/// memory is written somewhere.
fn code_in_remark(survey: &Survey, language: &dyn Language, bytes: &[u8]) -> Option<u16> {
    let (mut calls, mut addresses) = (survey.uses("CALL"), BTreeSet::new());
    for statement in survey.tree.statements() {
        statement.walk(&mut |expr| match &expr.kind {
            ExprKind::Function(keyword, arguments) if keyword.spelling == "USR" => {
                calls |= arguments[0].ty == Type::Number
            }
            ExprKind::Number(number) if number.value >= MIN_ADDRESS => {
                _ = addresses.insert(number.value as usize)
            }
            _ => {}
        });
    }
    let holds_code = |statement: &Statement| {
        let (range, start) = (statement.span.range(), language.rules().program_address);
        matches!(statement.kind, StatementKind::Remark)
            && (bytes[range.clone()].iter().any(|&byte| byte < b' ')
                || addresses.range(start + range.start..start + range.end).next().is_some())
    };
    survey
        .lines()
        .iter()
        .find(|line| calls && line.statements.iter().any(holds_code))
        .map(|line| line.number)
}

/// In a program that works its addresses out, a line with the address of a pointer or a remark,
/// as in `LET a=23635: PRINT PEEK a`.
fn address_kept_aside(survey: &Survey, language: &dyn Language, bytes: &[u8]) -> Option<u16> {
    let start = language.rules().program_address;
    let (mut computes, mut remarks) = (false, Vec::new());
    for statement in survey.tree.statements() {
        if let ("POKE", [Item::Value(address), ..]) = (statement.spelling(), statement.items()) {
            computes |= address.constant().is_none();
        } else if matches!(statement.kind, StatementKind::Remark) {
            remarks.push(statement.span.range());
        }
        statement.walk(&mut |expr| {
            if let ExprKind::Function(keyword, arguments) = &expr.kind {
                computes |= keyword.spelling == "PEEK" && arguments[0].constant().is_none();
            }
        });
    }
    let is_in_remark = |address: usize| {
        let offset = address.checked_sub(start).filter(|&it| it < bytes.len());
        offset.is_some_and(|it| remarks.iter().any(|remark| remark.contains(&it)))
    };
    let has_address = |statement: &Statement| {
        let mut found = false;
        statement.walk(&mut |expr| {
            if let ExprKind::Number(number) = &expr.kind {
                let address = number.value.rem_euclid(65536.0);
                found |= address >= MIN_ADDRESS
                    && (language.is_pointer(address as usize) || is_in_remark(address as usize));
            }
        });
        found
    };
    let mut lines = survey.lines().iter();
    lines.find(|line| computes && line.statements.iter().any(has_address)).map(|line| line.number)
}
