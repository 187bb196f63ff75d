//! From a listing to a program.

use crate::code::{Code, Notation, skip_spaces};
use crate::listing::{Line, Listing, Settings};
use crate::program::{self, StoredLine};
use crate::{
    Autostart, Diagnostic, Dialect, Directive, Program, Span, Version, locomotive, sinclair,
};

/// What overrules a listing's own directives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub autostart: Option<Autostart>,
    /// Store whatever can be stored.
    pub no_check: bool,
}

#[derive(Clone, Debug)]
pub struct Compiled {
    /// Not to be used if there is an error. A Spectrum program's `autostart` is always set.
    pub program: Program,
    /// Each line's number, and where it was written.
    pub lines: Vec<(u16, Span)>,
    /// Those that are not among [`DIRECTIVES`](crate::DIRECTIVES), in their order.
    pub directives: Vec<Directive>,
    pub notation: Notation,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// A listing whose lines have been turned into their stored bytes.
pub(crate) struct Tokenized {
    pub listing: Listing,
    pub settings: Settings,
    /// One for each of the listing's lines.
    pub bodies: Vec<Body>,
}

pub(crate) struct Body {
    pub codes: Vec<Code>,
    /// How many characters it had before it was tokenized.
    pub typed_length: usize,
    pub problems: Vec<Diagnostic>,
}

impl Body {
    pub fn bytes(&self) -> Vec<u8> {
        self.codes.iter().map(|code| code.byte).collect()
    }

    pub fn is_blank(&self) -> bool {
        skip_spaces(&self.codes, 0) == self.codes.len()
    }
}

impl Tokenized {
    pub fn new(text: &str, dialect: Dialect) -> Self {
        Self::with_symbols(text, dialect, &[])
    }

    fn with_symbols(text: &str, dialect: Dialect, symbols: &[(String, u16)]) -> Self {
        let mut listing = Listing::read(text, dialect);
        listing.labels.add_symbols(symbols);
        let settings = Settings::read(&mut listing, text, dialect);
        let typed = |line: &Line| {
            let mut codes = Vec::with_capacity(line.body[0].range().len());
            let mut problems = Vec::new();
            for &piece in &line.body {
                settings.notation.read(text, piece, &mut codes, &mut problems);
            }
            Body { typed_length: codes.len(), codes, problems }
        };
        let mut bodies: Vec<Body> = listing.lines.iter().map(typed).collect();
        let mut keywords = sinclair::KeywordReader::default();
        if dialect == Dialect::Sinclair {
            bodies.iter().for_each(|body| keywords.learn(&body.codes));
        }
        for Body { codes, problems, .. } in &mut bodies {
            *codes = match dialect {
                Dialect::Sinclair => {
                    let words = keywords.read(codes, &listing.labels, problems);
                    sinclair::number::add_hidden(&words, problems)
                }
                Dialect::Locomotive => locomotive::tokenize(codes, &listing.labels, problems),
            };
        }
        Self { listing, settings, bodies }
    }
}

/// How a listing is to be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    pub version: Version,
    /// Overrules the listing's own directive.
    pub autostart: Option<Autostart>,
    /// Store whatever can be stored.
    pub no_check: bool,
    /// Values for the `@names` that are not the listing's own labels, such as an assembler's.
    pub symbols: Vec<(String, u16)>,
}

impl Config {
    pub fn new(version: Version) -> Self {
        Self { version, autostart: None, no_check: false, symbols: Vec::new() }
    }
}

/// All that is known of a listing.
#[derive(Clone, Debug)]
pub struct Analysis(Compiled);

impl Analysis {
    /// The program, with what it takes to put it on a tape.
    pub fn compiled(&self) -> Compiled {
        self.0.clone()
    }
}

pub fn compile(text: &str, dialect: Dialect, options: &Options) -> Compiled {
    let Options { autostart, no_check } = *options;
    analyze(text, &Config { autostart, no_check, ..Config::new(Version::first(dialect)) }).0
}

pub fn analyze(text: &str, options: &Config) -> Analysis {
    let dialect = options.version.dialect();
    let mut tokenized = Tokenized::with_symbols(text, dialect, &options.symbols);
    let mut diagnostics = std::mem::take(&mut tokenized.listing.problems);
    let (bytes, lines) = store(&tokenized, text, &mut diagnostics);
    let mut program = with_header(&tokenized, bytes, text, &mut diagnostics);
    if dialect == Dialect::Sinclair {
        let first_line = lines.first().map_or(Autostart::Off, |&(line, _)| Autostart::Line(line));
        let directed = tokenized.settings.autostart.map(|(start, _)| start);
        program.autostart = options.autostart.or(directed).or(Some(first_line));
    }

    let check = tokenized.settings.check && !options.no_check;
    let parsed = if check { tokenized.parse() } else { Vec::new() };
    diagnostics.extend(tokenized.problems(&parsed));
    let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
    if is_sound && lines.is_empty() && tokenized.settings.tail.is_none() {
        diagnostics.push(Diagnostic::error("empty", None, "the listing has no BASIC lines"));
    } else if let Some(too_big) = check_size(&program, check) {
        diagnostics.push(too_big);
    } else if is_sound && check {
        diagnostics.extend(tokenized.lint(&parsed, &program, options.autostart));
    }
    diagnostics.retain(|diagnostic| check || diagnostic.is_fatal());
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    let Settings { others: directives, notation, .. } = tokenized.settings;
    Analysis(Compiled { program, lines, directives, notation, diagnostics })
}

/// Adds the name and the saved variables.
fn with_header(
    Tokenized { listing, settings, .. }: &Tokenized,
    lines: Vec<u8>,
    text: &str,
    problems: &mut Vec<Diagnostic>,
) -> Program {
    let notation = &settings.notation;
    let mut or_report = |bytes: Result<_, _>| bytes.map_err(|problem| problems.push(problem)).ok();
    let name = settings.name.and_then(|name| or_report(notation.encode(text, name)));
    let basins = listing.saved_variables.iter();
    let basins =
        basins.filter_map(|&span| or_report(sinclair::basin::variable(text, span, notation)));
    let variables = settings.variables.iter().copied().chain(basins.flatten()).collect();
    Program { dialect: notation.dialect, name, autostart: None, lines, variables }
}

/// The program's bytes, and the lines that are in it.
fn store(
    tokenized: &Tokenized,
    text: &str,
    problems: &mut Vec<Diagnostic>,
) -> (Vec<u8>, Vec<(u16, Span)>) {
    let dialect = tokenized.settings.notation.dialect;
    let (mut bytes, mut lines) = (Vec::new(), Vec::new());
    for (line, body) in tokenized.listing.lines.iter().zip(&tokenized.bodies) {
        if let Some(stored) = as_stored(line, text, dialect, problems) {
            bytes.extend(stored);
        } else if body.is_blank() {
            let message = format!("line {} is empty, so it is not stored", line.number);
            problems.push(Diagnostic::warning("empty-line", line.span(), message));
            continue;
        } else {
            bytes.extend(program::frame(dialect, line.number, &body.bytes()));
        }
        lines.push((line.number, line.span()));
    }
    bytes.extend(tokenized.settings.tail.as_deref().unwrap_or(program::usual_tail(dialect)));
    (bytes, lines)
}

/// The bytes that `#! stored` gives for a line, for as long as nobody has edited the line.
fn as_stored(
    line: &Line,
    text: &str,
    dialect: Dialect,
    problems: &mut Vec<Diagnostic>,
) -> Option<Vec<u8>> {
    let bytes = line.stored.as_ref()?.bytes().map_err(|problem| problems.push(problem)).ok()?;
    let stored = StoredLine::whole(dialect, &bytes)?;
    let written: String = line.body.iter().map(|piece| &text[piece.range()]).collect();
    (stored.text(dialect).trim() == written.trim()).then(|| stored.renumbered(dialect, line.number))
}

fn check_size(program: &Program, check: bool) -> Option<Diagnostic> {
    /// A block's length is 16 bits, and counts a flag and a checksum.
    const ON_TAPE: usize = 65_533;
    let size = program.lines.len() + program.variables.len();
    let (machine, room) = (program.dialect.machine(), program.dialect.room());
    let message = format!("the program takes {size} bytes, and the {machine} has room for {room}");
    (size > if check { room } else { ON_TAPE }).then(|| Diagnostic::error("limit", None, message))
}
