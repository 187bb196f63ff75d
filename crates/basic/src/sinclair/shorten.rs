//! A statement in fewer bytes.

use super::keywords::*;
use crate::diagnostic::Span;
use crate::language::Shortening;
use crate::syntax::{ExprKind, Statement, Target};

/// The statement's spans lie in `program`.
pub fn statement(
    statement: &Statement,
    program: &[u8],
    shortening: &Shortening,
    out: &mut Vec<u8>,
) {
    let mut edits: Vec<(Span, Vec<u8>)> = Vec::new();
    let mut lines = Vec::new();
    for reference in statement.references() {
        match reference.target {
            // Only a number's name can have more than one letter.
            Target::Variable(name) => edits.extend(
                shortening.names.get(&name.text).map(|new| (name.span, new.clone().into_bytes())),
            ),
            Target::Line(_, Some(_)) => lines.push(reference.span),
            _ => {}
        }
    }
    statement.walk(&mut |expr| {
        if let ExprKind::Number(number) = expr.kind {
            let next = program.get(expr.span.range().end).copied();
            // A jump's line stays a plain number, for the tools that follow it.
            let cheap = cheap_form(number.bytes, next).filter(|_| !lines.contains(&expr.span));
            let written = &program[expr.span.range()];
            let hidden = || {
                if written.len() > 7 {
                    [&[b'0', NUMBER_MARK], &number.bytes[..]].concat()
                } else {
                    written.to_vec()
                }
            };
            edits.push((expr.span, cheap.unwrap_or_else(hidden)));
        }
    });
    edits.sort();
    let mut copied = statement.span.range().start;
    for (span, new) in edits {
        out.extend(&program[copied..span.range().start]);
        out.extend(new);
        copied = span.range().end;
    }
    out.extend(&program[copied..statement.span.range().end]);
}

/// What gives the same five bytes with no hidden number. `VAL` would too, but is many times slower.
fn cheap_form(hidden: [u8; 5], next: Option<u8>) -> Option<Vec<u8>> {
    let [0, 0, value, 0, 0] = hidden else { return None };
    // `NOT` would take in a sum or a comparison that followed.
    let ends_operand = matches!(
        next,
        None | Some(END_OF_LINE | b':' | b',' | b';' | b'\'' | b')' | THEN | TO | STEP | AND | OR)
    );
    Some(match value {
        0 if ends_operand => vec![NOT, PI],
        0 => vec![CODE, b'"', b'"'],
        1 => vec![SGN, PI],
        3 => vec![INT, PI],
        b' '.. if value != b'"' => vec![CODE, b'"', value, b'"'],
        _ => return None,
    })
}
