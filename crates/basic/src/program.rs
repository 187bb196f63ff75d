//! A program as the machine stores it.

use crate::code::Code;
use crate::diagnostic::Span;
use crate::dialect::{Dialect, Version};
use crate::language::LINE_HEADER;
use crate::listing::Autostart;
use crate::problem::Problem;
use crate::syntax::{Line, Tree};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub dialect: Dialect,
    /// Its name on tape, in the machine's codes.
    pub name: Option<Vec<u8>>,
    pub autostart: Option<Autostart>,
    /// The lines, and on the CPC the two zeros that end them.
    pub lines: Vec<u8>,
    /// The variables that a Spectrum saves with a program.
    pub variables: Vec<u8>,
}

impl Program {
    pub fn has_lines(&self) -> bool {
        self.dialect.language().first_line(&self.lines).is_some()
    }

    /// The later version of its dialect if it needs that, and else the first.
    pub fn version(&self) -> Version {
        Version::needed(self.dialect, |version| {
            parse(version, &self.lines).1.iter().filter(|it| it.is_error()).count()
        })
    }
}

/// The tree of a program that has no listing. Its spans lie in `lines`.
pub fn parse_program(version: Version, lines: &[u8]) -> Tree {
    parse(version, lines).0
}

fn parse(version: Version, bytes: &[u8]) -> (Tree, Vec<Problem>) {
    let language = version.language();
    let code = |(at, &byte)| Code::typed(byte, Span::new(at..at + 1));
    let codes: Vec<Code> = bytes.iter().enumerate().map(code).collect();
    let (mut lines, mut bodies, mut start) = (Vec::new(), Vec::new(), 0);
    for stored in language.split(bytes).0 {
        let body = start + LINE_HEADER;
        let span = Span::new(start..body);
        lines.push(Line { number: stored.number, span, statements: Vec::new() });
        bodies.push(&codes[body..body + stored.body.len()]);
        start += stored.whole.len();
    }
    let mut problems = Vec::new();
    for (line, parsed) in lines.iter_mut().zip(language.parse(&bodies)) {
        line.statements = parsed.statements;
        problems.extend(parsed.problems);
    }
    (Tree { lines }, problems)
}
