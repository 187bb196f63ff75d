//! Turns a line's text into what the Spectrum's keyboard would have typed.

mod keyword_or_name;

use super::keywords::{self, *};
use crate::code::{Code, skip_while, span_of, string_end, typed_at};
use crate::labels::Labels;
use crate::problem::Problem;
use crate::table::Index;
use std::collections::HashSet;
use std::sync::LazyLock;

static KEYWORDS: LazyLock<Index<u8>> = LazyLock::new(|| Index::new(keywords::all()));

/// Turns spelt-out keywords into tokens, and labels into digits.
pub struct KeywordReader {
    is_128: bool,
    /// The names that the program gives a value to and that look like keywords, as written.
    names: HashSet<String>,
}

/// What may come next in a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Statement,
    Operand,
    Operator,
    /// An operator, or more of a name that has a space in it.
    AfterName,
}

struct Scan<'a> {
    codes: &'a [Code],
    names: &'a HashSet<String>,
    is_128: bool,
    out: Vec<Code>,
    place: Place,
    command: u8,
    command_in_capitals: bool,
    /// The last token or character, spaces aside.
    previous: u8,
    brackets: usize,
    assigned: Vec<String>,
}

impl KeywordReader {
    pub fn new(is_128: bool) -> Self {
        Self { is_128, names: HashSet::new() }
    }

    /// Notes the names that a line assigns. Every line is to be learnt before any is read.
    pub fn learn(&mut self, codes: &[Code]) {
        let assigned = self.scan(codes, &Labels::default(), &mut Vec::new()).assigned;
        self.names.extend(assigned);
    }

    pub fn read(&self, codes: &[Code], labels: &Labels, problems: &mut Vec<Problem>) -> Vec<Code> {
        self.scan(codes, labels, problems).out
    }

    fn scan<'a>(
        &'a self,
        codes: &'a [Code],
        labels: &Labels,
        problems: &mut Vec<Problem>,
    ) -> Scan<'a> {
        let mut scan = Scan {
            codes,
            names: &self.names,
            is_128: self.is_128,
            out: Vec::with_capacity(codes.len()),
            place: Place::Statement,
            command: 0,
            command_in_capitals: false,
            previous: 0,
            brackets: 0,
            assigned: Vec::new(),
        };
        let mut at = 0;
        while at < codes.len() {
            at = scan.step(at, labels, problems);
        }
        scan
    }
}

impl Scan<'_> {
    /// Reads what starts at `at`, and gives the index past it.
    fn step(&mut self, at: usize, labels: &Labels, problems: &mut Vec<Problem>) -> usize {
        let codes = self.codes;
        match (codes[at].byte, codes[at].literal) {
            (REM, _) => self.copy(at, codes.len(), Place::Statement),
            (NUMBER_MARK, _) => self.copy(at, codes.len().min(at + 6), Place::Operator),
            (..=b' ', _) => {
                let end = super::number::skip_unseen(codes, at).max(at + 1);
                self.out.extend(&codes[at..end]);
                end
            }
            _ if let Some((token, end)) = self.opening_word(at) => self.token(token, at, end),
            (b'"', false) => self.string(at, labels),
            (b'@', false) => self.label(at, labels, problems),
            (b'0'..=b'9' | b'.', _) if self.place != Place::AfterName => self.number(at),
            (b'<' | b'>', false) => match KEYWORDS.at(codes, at) {
                Some((token, end)) => self.token(token, at, end),
                None => self.symbol(at),
            },
            (byte, _) if byte.is_ascii_alphanumeric() => self.word(at),
            _ => self.symbol(at),
        }
    }

    fn copy(&mut self, at: usize, end: usize, place: Place) -> usize {
        self.out.extend(&self.codes[at..end]);
        (self.place, self.previous) = (place, self.codes[end - 1].byte);
        end
    }

    fn symbol(&mut self, at: usize) -> usize {
        self.out.push(self.codes[at]);
        self.passed(self.codes[at].byte);
        at + 1
    }

    fn token(&mut self, token: u8, at: usize, end: usize) -> usize {
        self.out.push(Code::typed(token, span_of(&self.codes[at..end])));
        if token == REM {
            // LIST prints one space after a keyword.
            let remark = end + usize::from(typed_at(self.codes, end) == Some(b' '));
            self.out.extend(&self.codes[remark..]);
            return self.codes.len();
        }
        self.passed(token);
        end
    }

    fn passed(&mut self, byte: u8) {
        if self.place == Place::Statement {
            (self.command, self.brackets) = (byte, 0);
        }
        self.place = match byte {
            b':' | THEN => Place::Statement,
            b')' | b'$' | RND | INKEY | PI => Place::Operator,
            _ => Place::Operand,
        };
        self.brackets += usize::from(byte == b'(');
        self.brackets = self.brackets.saturating_sub(usize::from(byte == b')'));
        self.previous = byte;
    }

    fn number(&mut self, at: usize) -> usize {
        let end = skip_while(self.codes, at + 1, |byte| byte.is_ascii_digit() || byte == b'.');
        let has_exponent = matches!(typed_at(self.codes, end), Some(b'e' | b'E'))
            && !typed_at(self.codes, end + 1).is_some_and(|byte| byte.is_ascii_alphabetic());
        self.copy(at, end + usize::from(has_exponent), Place::Operator)
    }

    /// `VAL "@label"` is the one string in which a label is looked for.
    fn string(&mut self, at: usize, labels: &Labels) -> usize {
        let end = string_end(self.codes, at);
        if self.previous == VAL
            && typed_at(self.codes, at + 1) == Some(b'@')
            && let Some((line, name_end)) = labels.at(self.codes, at + 1)
            && name_end < end
        {
            self.out.push(self.codes[at]);
            self.digits(line, at + 1, name_end);
            return self.copy(name_end, end, Place::Operator);
        }
        self.copy(at, end, Place::Operator)
    }

    fn label(&mut self, at: usize, labels: &Labels, problems: &mut Vec<Problem>) -> usize {
        let found = labels.at(self.codes, at).or_else(|| {
            let (problem, end) = labels.unknown(self.codes, at)?;
            problem.add_to(problems);
            Some((0, end))
        });
        let Some((line, end)) = found else { return self.symbol(at) };
        self.digits(line, at, end);
        (self.place, self.previous) = (Place::Operator, b'0');
        end
    }

    fn digits(&mut self, line: u16, at: usize, end: usize) {
        let span = span_of(&self.codes[at..end]);
        self.out.extend(line.to_string().bytes().map(|digit| Code::typed(digit, span)));
    }
}
