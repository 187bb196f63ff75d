//! A listing's lines as the bytes that are stored, and their parse.

use super::config::Config;
use crate::code::span_of;
use crate::diagnostic::Severity;
use crate::dialect::Version;
use crate::language::{Body, Language};
use crate::listing::{self, Listing, Settings};
use crate::notation::NO_CHARACTER;
use crate::parser::Parsed;
use crate::piece::Class;
use crate::problem::Problem;
use crate::syntax::{Line, Tree};

#[derive(Clone, Debug)]
pub(crate) struct Tokenized {
    pub text: String,
    pub version: Version,
    pub listing: Listing,
    pub settings: Settings,
    /// One for each of the listing's lines.
    pub bodies: Vec<Body>,
}

impl Tokenized {
    pub fn new(text: &str, config: &Config) -> Self {
        let language = config.version.language();
        let mut listing = Listing::read(text, language, config.as_typed);
        listing.labels.add_symbols(&config.symbols);
        let settings = Settings::read(&mut listing, text, language);
        let typed = |line: &listing::Line| {
            let mut codes = Vec::with_capacity(line.body[0].range().len());
            let mut problems = Vec::new();
            for &piece in &line.body {
                settings.notation.read(text, piece, &mut codes, &mut problems);
            }
            Body { typed_length: codes.len(), codes, problems }
        };
        let mut bodies: Vec<Body> = listing.lines.iter().map(typed).collect();
        language.tokenize(&mut bodies, &listing.labels);
        bodies.iter_mut().for_each(|body| excuse_remark(body, language));
        Self { text: text.to_owned(), version: config.version, listing, settings, bodies }
    }

    pub fn language(&self) -> &'static dyn Language {
        self.version.language()
    }

    pub fn lines(&self) -> impl Iterator<Item = (&listing::Line, &Body)> {
        self.listing.lines.iter().zip(&self.bodies)
    }

    /// One for each line, with the lexer's problems as well as the parser's.
    pub fn parse_lines(&self) -> Vec<Parsed> {
        let codes: Vec<_> = self.bodies.iter().map(|body| &body.codes[..]).collect();
        let mut lines = self.language().parse(&codes);
        for (Body { problems: earlier, .. }, parsed) in self.bodies.iter().zip(&mut lines) {
            // The parser trips over whatever the lexer could not read.
            let is_echo = |it: &Problem| {
                let start = it.span().before();
                earlier
                    .iter()
                    .any(|it| it.is_fatal() || it.is_error() && it.span().before() == start)
            };
            parsed.problems.retain(|it| !is_echo(it));
            parsed.problems.splice(..0, earlier.iter().cloned());
        }
        lines
    }

    /// The tree of the lines that are not blank, and all that is wrong with the text.
    pub fn parse(&self) -> (Tree, Vec<Problem>) {
        let (mut lines, mut problems) = (Vec::new(), self.listing.problems.clone());
        for ((line, body), parsed) in self.lines().zip(self.parse_lines()) {
            problems.extend(parsed.problems);
            if !body.is_blank() {
                let statements = parsed.statements;
                lines.push(Line { number: line.number, span: line.mark(), statements });
            }
        }
        (Tree { lines }, problems)
    }
}

/// A character that the machine lacks does no harm in a remark, so one warning is enough.
fn excuse_remark(body: &mut Body, language: &dyn Language) {
    let is_lacking = |it: &Problem| it.is_error() && it.diagnostic.code == NO_CHARACTER;
    if !body.problems.iter().any(is_lacking) {
        return;
    }
    let Some(remark) = language.pieces(&body.codes).pop().filter(|it| it.class == Class::Remark)
    else {
        return;
    };
    let start = span_of(&body.codes[remark.range]).before();
    let excused = body.problems.extract_if(.., |it| is_lacking(it) && it.span() > start);
    let mut excused: Vec<Problem> = excused.collect();
    excused.truncate(1);
    for mut problem in excused {
        problem.diagnostic.severity = Severity::Warning;
        let help = "a remark stores such a letter without its accent, and any other as `?`";
        body.problems.push(problem.help(help));
    }
}
