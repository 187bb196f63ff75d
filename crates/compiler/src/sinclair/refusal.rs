//! What a compiled program cannot do.

use crate::Problem;
use crate::middle::{At, statements};
use typein_basic::tree::Tree;
use typein_basic::tree::sinclair::{LIST, LLIST, MERGE};
use typein_basic::{Diagnostic, Dialect, Program, Version};

const CODE: &str = "compile";

pub fn at(tree: &Tree, at: At, what: &str, why: &str) -> Problem {
    let place = at.place(tree);
    let message = format!("line {} cannot be compiled: {what}", place.0);
    Problem { place: Some(place), diagnostic: Diagnostic::error(CODE, None, message).help(why) }
}

pub fn of_program(program: &Program, tree: &Tree) -> Vec<Problem> {
    let whole = |message: &str| {
        vec![Problem { place: None, diagnostic: Diagnostic::error(CODE, None, message) }]
    };
    if program.dialect != Dialect::Sinclair {
        return whole("only Sinclair BASIC can be compiled");
    }
    let body_end = |line: &typein_basic::tree::Line| {
        let body = line.span.range().end;
        body + usize::from(u16::from_le_bytes([program.lines[body - 2], program.lines[body - 1]]))
    };
    let is_ended = tree.lines.iter().all(|line| program.lines.get(body_end(line) - 1) == Some(&13));
    if !is_ended || tree.lines.last().map_or(0, body_end) != program.lines.len() {
        return whole("the program holds bytes that are not lines, so it cannot be compiled");
    }
    if let Some(line) = tree.lines.windows(2).position(|it| it[0].number >= it[1].number) {
        let place = At { line: line + 1, statement: 0 };
        return vec![at(tree, place, "it is out of order", "`--as-typed` sorts the lines")];
    }
    let is_128 =
        tree.statements().any(|it| it.is_error()) && program.version() != Version::Sinclair48;
    let refused = statements(tree).filter_map(|(place, statement)| {
        let (what, why) = match statement.keyword.map(|keyword| keyword.token) {
            _ if is_128 && statement.is_error() => {
                ("it needs 128 BASIC", "the compiler takes the BASIC of the 48K")
            }
            Some(MERGE) => ("`MERGE` changes the program", "put the other lines in the listing"),
            Some(LIST | LLIST) => {
                ("it lists the program", "a compiled program's text is not the same")
            }
            _ => return None,
        };
        Some(at(tree, place, what, why))
    });
    refused.collect()
}
