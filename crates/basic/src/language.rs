//! All that shared code asks of a dialect.

use crate::code::Code;
use crate::diagnostic::{Diagnostic, Span};
use crate::labels::Labels;
use crate::notation::{Charset, Notation};
use crate::parser::Parsed;
use crate::piece::Piece;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::{Line, Statement, Tree};
use crate::values::{Entry, Memory};
use std::collections::HashMap;

/// One version of one dialect.
pub(crate) trait Language: Sync {
    fn rules(&self) -> &'static Rules;

    /// The escapes that `#! notation` names, or else those that the pieces of a listing use.
    fn charset(&self, named: Option<&str>, pieces: &[&str]) -> &'static Charset;
    /// One of the rows that another tool writes above a program.
    fn header<'a>(&self, _row: &'a str) -> Option<Header<'a>> {
        None
    }
    /// The bytes of a variable that a header holds.
    fn header_variable(&self, _text: &str, _: Span, _: &Notation) -> Result<Vec<u8>, Diagnostic> {
        Ok(Vec::new())
    }
    /// Whether the backslash that ends `row` may join it to `next`.
    fn joins(&self, row: &str, next: &str) -> bool;

    /// Turns each line from what is typed into what is stored.
    fn tokenize(&self, bodies: &mut [Body], labels: &Labels);
    /// What the machine's line editor holds once these have been typed.
    fn editor_line(&self, typed: Vec<Code>) -> Vec<Code>;
    /// How far a line is over what the editor takes: its size, the unit and the limit.
    fn excess(&self, number_width: usize, body: &Body) -> Option<(usize, &'static str, usize)>;
    /// The fewest characters in which a line can be typed, its number aside.
    fn keystrokes(&self, body: &Body) -> usize;
    /// Every spelling of a keyword.
    fn keywords(&self) -> Vec<&'static str>;

    fn pieces(&self, stored: &[Code]) -> Vec<Piece>;
    /// One for each of a program's lines.
    fn parse(&self, lines: &[&[Code]]) -> Vec<Parsed>;
    /// The warnings that only this dialect has.
    fn lint(&self, survey: &Survey) -> Vec<Problem>;

    /// The line that `bytes` start with.
    fn first_line<'a>(&self, bytes: &'a [u8]) -> Option<StoredLine<'a>>;
    /// A line as it is stored; its length field wraps if the body is too long for any machine.
    fn frame(&self, number: u16, body: &[u8]) -> Vec<u8>;
    /// A whole stored line with another number.
    fn renumbered(&self, line: &[u8], number: u16) -> Vec<u8>;
    /// A stored body as text.
    fn list(&self, body: &[u8]) -> String;

    /// Adds a statement in as few bytes as it can have to `line`. Its spans lie in `program`.
    fn shorten(&self, _: &Statement, program: &[u8], _: &Shortening, line: &mut Vec<u8>);
    /// Whether a colon and more statements can stand after this one, whose bytes are `stored`.
    fn may_be_followed(&self, _: &Statement, _stored: &[u8]) -> bool {
        true
    }
    /// Whether the ROM keeps the place of the program, a line or the variables at this address.
    fn is_pointer(&self, address: usize) -> bool;

    /// The lines in memory as they would be had they just been typed, and the variables that
    /// would be saved with them.
    fn program_in(&self, memory: &Memory) -> (Vec<u8>, Vec<u8>);
    fn variables_in(&self, memory: &Memory) -> Vec<Entry>;
    /// Those that are saved with a program.
    fn saved_variables(&self, _bytes: &[u8]) -> Vec<Entry> {
        Vec::new()
    }
    /// The variables that `name` may mean, the likeliest first.
    fn meanings(&self, name: &str, memory: &Memory) -> Vec<String>;
}

/// A dialect's limits, and how it runs a program.
#[derive(Debug)]
pub(crate) struct Rules {
    pub charset: &'static Charset,
    pub max_line: u16,
    /// The longest program that the machine's memory holds, and that it loads from tape.
    pub room: usize,
    pub room_when_loading: usize,
    /// Where a program starts in memory.
    pub program_address: usize,
    /// What follows the last line.
    pub tail: &'static [u8],
    /// A tape can name the line to start at.
    pub has_autostart: bool,
    /// A jump to a line that is not there goes to the next that is.
    pub jumps_to_next_line: bool,
    /// Only `DIM` makes an array.
    pub needs_dim: bool,
    /// `DEF FN` counts only once it has been run, and a wrong call is a syntax error.
    pub runs_definitions: bool,
    /// `VAL` works out any expression.
    pub val_evaluates: bool,
    pub lowest_index: u8,
    pub line: LineLimits,
    pub reports: Reports,
}

/// For a line that is made by joining others.
#[derive(Debug)]
pub(crate) struct LineLimits {
    /// What stands between two statements.
    pub colon: u8,
    pub max_statements: usize,
    pub max_bytes: usize,
}

/// What the ROM says when it stops.
#[derive(Debug)]
pub(crate) struct Reports {
    pub subscript: &'static str,
    pub no_data: &'static str,
    pub stray_return: &'static str,
}

/// What changes throughout a program that is crunched.
pub(crate) struct Shortening {
    /// By a name's letters in lower case.
    pub names: HashMap<String, String>,
    /// For each line that is dropped, the next that is not.
    pub lines: HashMap<u16, u16>,
}

pub(crate) enum Header<'a> {
    Checksum,
    /// The line, and whether it may only stand for "none".
    Autostart(&'a str, bool),
    Variable(&'a str),
}

/// A line's statements.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub codes: Vec<Code>,
    /// How many characters it had before it was tokenized.
    pub typed_length: usize,
    pub problems: Vec<Problem>,
}

impl Body {
    pub fn bytes(&self) -> Vec<u8> {
        crate::code::bytes_of(&self.codes)
    }

    pub fn is_blank(&self) -> bool {
        crate::code::skip_spaces(&self.codes, 0) == self.codes.len()
    }
}

/// Both machines start a line with its number and its length, two bytes each.
pub(crate) const LINE_HEADER: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredLine<'a> {
    pub number: u16,
    /// Without the number, the length and the end mark.
    pub body: &'a [u8],
    pub whole: &'a [u8],
}

impl dyn Language + '_ {
    /// `Spectrum` or `CPC`.
    pub fn machine(&self) -> &'static str {
        self.rules().charset.machine
    }

    /// The whole lines, and what is left after them.
    pub fn split<'a>(&self, mut bytes: &'a [u8]) -> (Vec<StoredLine<'a>>, &'a [u8]) {
        let mut lines = Vec::new();
        while let Some(line) = self.first_line(bytes) {
            bytes = &bytes[line.whole.len()..];
            lines.push(line);
        }
        (lines, bytes)
    }

    /// The tree of stored lines, whose spans lie in `bytes`, and what is wrong with them.
    pub fn tree(&self, bytes: &[u8]) -> (Tree, Vec<Problem>) {
        let code = |(at, &byte)| Code::typed(byte, Span::new(at..at + 1));
        let codes: Vec<Code> = bytes.iter().enumerate().map(code).collect();
        let (mut lines, mut bodies, mut start) = (Vec::new(), Vec::new(), 0);
        for stored in self.split(bytes).0 {
            let body = start + LINE_HEADER;
            let span = Span::new(start..body);
            lines.push(Line { number: stored.number, span, statements: Vec::new() });
            bodies.push(&codes[body..body + stored.body.len()]);
            start += stored.whole.len();
        }
        let mut problems = Vec::new();
        for (line, parsed) in lines.iter_mut().zip(self.parse(&bodies)) {
            line.statements = parsed.statements;
            problems.extend(parsed.problems);
        }
        (Tree { lines }, problems)
    }

    /// A stored body as a listing's row holds it.
    pub fn row(&self, body: &[u8]) -> String {
        let text = self.list(body);
        // An editor would strip a last space.
        match text.strip_suffix(' ') {
            Some(before) if body.ends_with(b" ") => format!("{before}\\{{32}}"),
            _ => text,
        }
    }
}
