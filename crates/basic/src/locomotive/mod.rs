//! Locomotive BASIC, as the CPC's ROMs store and run it.

mod charset;
mod float;
pub mod keywords;
mod lexer;
mod lint;
mod list;
mod number;
mod parse;
mod rom;
mod shorten;
mod signatures;
mod token;
mod variables;

use crate::code::Code;
use crate::labels::Labels;
use crate::language::{Body, Language, LineLimits, Reports, Rules, Shortening, StoredLine};
use crate::notation::Charset;
use crate::parser::Parsed;
use crate::piece::Piece;
use crate::problem::Problem;
use crate::survey::Survey;
use crate::syntax::Statement;
use crate::values::{Entry, Memory};

pub struct Locomotive {
    is_11: bool,
    addresses: &'static rom::Addresses,
}

impl Locomotive {
    pub const V10: Self = Self { is_11: false, addresses: &rom::BASIC_10 };
    pub const V11: Self = Self { is_11: true, addresses: &rom::BASIC_11 };
}

static CHARSET: Charset = Charset {
    machine: "CPC",
    code: charset::code,
    text: charset::text,
    escape_mark: '\\',
    escape: charset::escape,
};

static RULES: Rules = Rules {
    charset: &CHARSET,
    max_line: 65535,
    room: 43_533,
    room_when_loading: 39_311,
    program_address: rom::PROGRAM,
    tail: &[0, 0],
    has_autostart: false,
    jumps_to_next_line: false,
    needs_dim: false,
    runs_definitions: true,
    val_evaluates: false,
    lowest_index: 0,
    line: LineLimits { colon: token::COLON, max_statements: usize::MAX, max_bytes: BUFFER_SIZE },
    reports: Reports {
        subscript: "Subscript out of range",
        no_data: "DATA exhausted",
        stray_return: "Unexpected RETURN",
    },
};

const EDITOR_SIZE: usize = 255;
/// What the ROM's tokenizer can write before it says "Line too long".
const BUFFER_SIZE: usize = 299;

impl Language for Locomotive {
    fn rules(&self) -> &'static Rules {
        &RULES
    }

    fn charset(&self, _: Option<&str>, _: &[&str]) -> &'static Charset {
        &CHARSET
    }

    /// A backslash between two operands divides.
    fn joins(&self, row: &str, next: &str) -> bool {
        let before = row.trim_end().strip_suffix('\\').unwrap_or(row);
        !before.ends_with(|c: char| c.is_alphanumeric() || ")%!".contains(c))
            || !next.trim_start().starts_with(|c: char| c.is_ascii_digit())
    }

    fn tokenize(&self, bodies: &mut [Body], labels: &Labels) {
        for Body { codes, problems, .. } in bodies {
            *codes = lexer::tokenize(codes, self.is_11, labels, problems);
        }
    }

    fn editor_line(&self, typed: Vec<Code>) -> Vec<Code> {
        typed
    }

    fn excess(&self, number_width: usize, body: &Body) -> Option<(usize, &'static str, usize)> {
        let typed = (number_width + 1 + body.typed_length, "characters", EDITOR_SIZE);
        [(body.codes.len(), "bytes", BUFFER_SIZE), typed].into_iter().find(|it| it.0 > it.2)
    }

    /// `PRINT` can be typed as `?`.
    fn keystrokes(&self, body: &Body) -> usize {
        let prints =
            parse::pieces(&body.codes).into_iter().filter(|it| it.token == keywords::PRINT);
        let is_spelt = |piece: &Piece| {
            body.codes[piece.range.start].span.range().len() == "PRINT".len()
                && !body.codes[piece.range.start].literal
        };
        body.typed_length - prints.filter(is_spelt).count() * ("PRINT".len() - 1)
    }

    fn keywords(&self) -> Vec<&'static str> {
        keywords::all(self.is_11).map(|(spelling, _)| spelling).collect()
    }

    fn pieces(&self, stored: &[Code]) -> Vec<Piece> {
        parse::pieces(stored)
    }

    fn parse(&self, lines: &[&[Code]]) -> Vec<Parsed> {
        let has_defstr = lines.iter().any(|codes| parse::has_defstr(codes));
        lines.iter().map(|codes| parse::line(codes, self.is_11, has_defstr)).collect()
    }

    fn lint(&self, survey: &Survey) -> Vec<Problem> {
        lint::check(survey, self.is_11)
    }

    fn first_line<'a>(&self, bytes: &'a [u8]) -> Option<StoredLine<'a>> {
        list::first_line(bytes)
    }

    fn frame(&self, number: u16, body: &[u8]) -> Vec<u8> {
        let length = ((body.len() + 5) as u16).to_le_bytes();
        [&length, &number.to_le_bytes(), body, &[0]].concat()
    }

    fn renumbered(&self, line: &[u8], number: u16) -> Vec<u8> {
        [&line[..2], &number.to_le_bytes(), &line[4..]].concat()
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
        shorten::statement(statement, &program[statement.span.range()], shortening, line);
    }

    fn may_be_followed(&self, statement: &Statement, stored: &[u8]) -> bool {
        shorten::may_be_followed(statement, stored)
    }

    fn is_pointer(&self, address: usize) -> bool {
        self.addresses.is_pointer(address)
    }

    fn program_in(&self, memory: &Memory) -> (Vec<u8>, Vec<u8>) {
        let (lines, tail) = (self as &dyn Language).split(self.addresses.program(memory));
        let typed =
            |line: &StoredLine| self.frame(line.number, &variables::as_typed(line.body, memory));
        (lines.iter().flat_map(typed).chain(tail.iter().copied()).collect(), Vec::new())
    }

    fn variables_in(&self, memory: &Memory) -> Vec<Entry> {
        variables::read(memory, self.addresses)
    }

    fn meanings(&self, name: &str, memory: &Memory) -> Vec<String> {
        variables::meanings(name, memory, self.addresses)
    }
}
