//! Sinclair BASIC, as the Spectrum's ROMs store and check it.

mod basin;
mod charset;
mod escapes;
mod float;
pub mod keywords;
mod lint;
mod list;
pub mod number;
mod parse;
mod rom;
mod shorten;
mod variables;
mod words;

use crate::code::{Code, skip_spaces, skip_while};
use crate::diagnostic::{Diagnostic, Span};
use crate::labels::Labels;
use crate::language::{Body, Header, Language, LineLimits, Reports, Rules, Shortening, StoredLine};
use crate::notation::{Charset, Notation};
use crate::parser::Parsed;
use crate::piece::Piece;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::Statement;
use crate::values::{Entry, Memory};
use words::KeywordReader;

pub struct Sinclair {
    is_128: bool,
}

impl Sinclair {
    pub const V48: Self = Self { is_128: false };
    pub const V128: Self = Self { is_128: true };
}

static BACKSLASHES: Charset = Charset {
    machine: "Spectrum",
    code: charset::code,
    text: charset::text,
    escape_mark: '\\',
    escape: |text| Some(escapes::backslash(text)),
};

/// bas2tap's `{A}` in place of the backslash.
static BRACES: Charset = Charset { escape_mark: '{', escape: escapes::braced, ..BACKSLASHES };

static RULES: Rules = Rules {
    charset: &BACKSLASHES,
    max_line: 9999,
    room: 41_476,
    room_when_loading: 41_476,
    program_address: rom::PROGRAM,
    tail: &[],
    has_autostart: true,
    jumps_to_next_line: true,
    needs_dim: true,
    runs_definitions: false,
    val_evaluates: true,
    lowest_index: 1,
    // The ROM finds a statement by reading its line from the start, so long lines are slow.
    line: LineLimits { colon: b':', max_statements: 127, max_bytes: 400 },
    reports: Reports {
        subscript: "3 Subscript wrong",
        no_data: "E Out of DATA",
        stray_return: "7 RETURN without GOSUB",
    },
};

/// The 48K's editor can show 22 rows.
const EDITOR_SIZE: usize = 22 * 32;

impl Language for Sinclair {
    fn rules(&self) -> &'static Rules {
        &RULES
    }

    fn charset(&self, named: Option<&str>, pieces: &[&str]) -> &'static Charset {
        let guess = || escapes::are_braced(pieces.iter().copied());
        if named.map_or_else(guess, |name| name == "bas2tap") { &BRACES } else { &BACKSLASHES }
    }

    fn header<'a>(&self, row: &'a str) -> Option<Header<'a>> {
        basin::header(row)
    }

    fn header_variable(
        &self,
        text: &str,
        span: Span,
        notation: &Notation,
    ) -> Result<Vec<u8>, Diagnostic> {
        basin::variable(text, span, notation)
    }

    fn joins(&self, row: &str, _: &str) -> bool {
        let backslashes = row.trim_end().bytes().rev().take_while(|&byte| byte == b'\\').count();
        backslashes % 2 == 1 && !row.ends_with("\\  ")
    }

    fn tokenize(&self, bodies: &mut [Body], labels: &Labels) {
        let mut keywords = KeywordReader::new(self.is_128);
        bodies.iter().for_each(|body| keywords.learn(&body.codes));
        for Body { codes, problems, .. } in bodies {
            *codes = number::add_hidden(&keywords.read(codes, labels, problems), problems);
        }
    }

    fn editor_line(&self, typed: Vec<Code>) -> Vec<Code> {
        // A line number is no operand: a statement follows it.
        let number = skip_spaces(&typed, 0);
        let body = skip_while(&typed, number, |byte| byte.is_ascii_digit());
        let mut keywords = KeywordReader::new(self.is_128);
        keywords.learn(&typed[body..]);
        let words = keywords.read(&typed[body..], &Labels::default(), &mut Vec::new());
        [&typed[number..body], &number::without_spaces(&words)].concat()
    }

    fn excess(&self, number_width: usize, body: &Body) -> Option<(usize, &'static str, usize)> {
        let size = number_width + list::width(&body.bytes());
        (size > EDITOR_SIZE).then_some((size, "characters", EDITOR_SIZE))
    }

    fn keystrokes(&self, body: &Body) -> usize {
        list::characters(&body.bytes()).count()
    }

    fn keywords(&self) -> Vec<&'static str> {
        let later = keywords::OF_128.into_iter().filter(|_| self.is_128);
        keywords::all().chain(later).map(|(spelling, _)| spelling).collect()
    }

    fn pieces(&self, stored: &[Code]) -> Vec<Piece> {
        parse::pieces(stored)
    }

    fn parse(&self, lines: &[&[Code]]) -> Vec<Parsed> {
        lines.iter().map(|codes| parse::line(codes, self.is_128)).collect()
    }

    fn lint(&self, survey: &Survey) -> Vec<Problem> {
        lint::check(survey)
    }

    fn first_line<'a>(&self, bytes: &'a [u8]) -> Option<StoredLine<'a>> {
        list::first_line(bytes)
    }

    fn frame(&self, number: u16, body: &[u8]) -> Vec<u8> {
        let length = ((body.len() + 1) as u16).to_le_bytes();
        [&number.to_be_bytes(), &length, body, &[keywords::END_OF_LINE]].concat()
    }

    fn renumbered(&self, line: &[u8], number: u16) -> Vec<u8> {
        [&number.to_be_bytes(), &line[2..]].concat()
    }

    fn list(&self, body: &[u8]) -> String {
        list::text(body)
    }

    fn shorten(
        &self,
        statement: &Statement,
        program: &[u8],
        shortening: &Shortening,
        line: &mut Vec<u8>,
    ) {
        shorten::statement(statement, program, shortening, line);
    }

    fn is_pointer(&self, address: usize) -> bool {
        rom::is_pointer(address)
    }

    fn program_in(&self, memory: &Memory) -> (Vec<u8>, Vec<u8>) {
        (rom::program_area(memory).to_vec(), rom::variables_area(memory).to_vec())
    }

    fn variables_in(&self, memory: &Memory) -> Vec<Entry> {
        variables::read(rom::variables_area(memory))
    }

    fn saved_variables(&self, bytes: &[u8]) -> Vec<Entry> {
        variables::read(bytes)
    }

    fn meanings(&self, name: &str, _: &Memory) -> Vec<String> {
        vec![name.to_owned()]
    }
}
