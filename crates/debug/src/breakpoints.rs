//! Breakpoints and watchpoints: as the user gave them, and as they apply to one build.

use crate::log::Log;
use crate::program::{Address, Program};
use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::ops::RangeInclusive;
use typein_inspect::{Expression, Inspector, Listing, Place};
use typein_machine::{Bank, Breakpoint, Family};
use typein_session::Session;
use typein_text::did_you_mean;

/// What the user asked for. It is looked up again after each build, as labels and symbols move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Statement(Place),
    Label(String),
    /// The first statement of the listing that ends after this row and this count of characters.
    Row(usize, usize),
    Code(String),
    /// The first instruction from this row of this assembler source on.
    AsmRow(String, usize),
    Variable(String),
    Memory(String, u16),
    Read(String, u16),
    Port {
        port: u16,
        is_output: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Statement(Place),
    /// Assembled code is in RAM, so a ROM that is paged over it is not meant.
    Code {
        address: Address,
        only_in_ram: bool,
    },
    /// In lower case, with no spaces and with numbers for subscripts.
    Variable(String),
    Memory(Option<Bank>, RangeInclusive<u16>),
    /// Met whenever the machine says so.
    Access(Breakpoint),
}

#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub id: u32,
    pub request: Request,
    pub condition: Option<String>,
    pub log: Option<Log>,
    /// `None` while this build has no such place.
    pub armed: Option<(Target, Option<Expression>)>,
}

impl Point {
    pub fn arm(&mut self, program: &mut Program, session: &Session) -> Result<()> {
        self.armed = None;
        let condition = self.condition.as_ref().map(|text| program.expression(text, session));
        let condition = condition.transpose()?;
        ensure!(!condition.as_ref().is_some_and(Expression::is_string), "a condition is a number");
        self.log.iter_mut().try_for_each(|log| log.arm(program, session))?;
        let target = self.request.target(program, session)?;
        // After a rebuild, a subscript's variables are gone.
        if let Target::Variable(name) = &target
            && name.contains('(')
        {
            self.request = Request::Variable(name.clone());
        }
        self.armed = Some((target, condition));
        Ok(())
    }

    pub fn target(&self) -> Option<&Target> {
        self.armed.as_ref().map(|(target, _)| target)
    }
}

impl Request {
    fn target(&self, program: &mut Program, session: &Session) -> Result<Target> {
        let mut copy = session.machine().checkpoint();
        let mut inspector = Inspector::new(copy.as_mut())?;
        let in_memory = program.listing(&mut inspector);
        let mut address = |text: &str| -> Result<Address> {
            let address = program.address(text)?;
            let has = |bank| inspector.debuggee().peek_bank(bank, address.value).is_some();
            ensure!(address.bank.is_none_or(has), "the {} has no such bank", session.model().id);
            Ok(address)
        };
        Ok(match self {
            Self::Statement(place) => {
                // A tape's program may be yet to load, so only a source can rule a place out.
                if let Some(source) =
                    program.source().filter(|_| in_memory.statement(*place).is_none())
                {
                    check_place(source, *place)?;
                }
                Target::Statement(*place)
            }
            Self::Label(name) => {
                let labels = program.source().context("only a listing has labels")?.labels();
                let Some(&(_, line)) = labels.iter().find(|(own, _)| own == name) else {
                    let hint = did_you_mean(name, labels.iter().map(|(own, _)| own.as_str()));
                    bail!("there is no label `@{}`{hint}", name.escape_debug());
                };
                Target::Statement(Place { line, statement: 1 })
            }
            &Self::Row(row, column) => {
                let listing = program.source().unwrap_or(&in_memory);
                Target::Statement(place_at(listing, row, column).context("no statement follows")?)
            }
            Self::Code(text) => {
                let address = address(text)?;
                Target::Code { address, only_in_ram: program.asm_line_at(address.value).is_some() }
            }
            Self::AsmRow(file, row) => {
                let lines = program.sources.iter().flat_map(|sources| sources.asm_lines());
                let line =
                    lines.filter(|it| it.file == file && it.row >= *row).min_by_key(|it| it.row);
                let value = line.context("no code follows")?.address;
                Target::Code { address: Address { bank: None, value }, only_in_ram: true }
            }
            Self::Variable(name) => {
                Target::Variable(variable_name(name, program, session, &inspector)?)
            }
            Self::Memory(text, length) => {
                let start = address(text)?;
                Target::Memory(start.bank, range(start, *length)?)
            }
            Self::Read(text, length) => {
                let start = address(text)?;
                ensure!(start.bank.is_none(), "reads are watched in whichever bank is paged in");
                Target::Access(Breakpoint::Read(range(start, *length)?))
            }
            &Self::Port { port, is_output } => {
                // The Spectrum picks a device by a port's low byte, and the CPC by its high one.
                let (port, mask) = match (session.model().family, port.to_be_bytes()) {
                    (Family::Spectrum, [0, _]) => (port, 0x00FF),
                    (Family::Cpc, [0, high] | [high, 0]) => (u16::from(high) << 8, 0xFF00),
                    _ => (port, 0xFFFF),
                };
                Target::Access(match is_output {
                    true => Breakpoint::Output { port, mask },
                    false => Breakpoint::Input { port, mask },
                })
            }
        })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.request {
            Request::Statement(place) => write!(out, "break {place}"),
            Request::Label(name) => write!(out, "break @{name}"),
            Request::Row(row, _) => write!(out, "break in row {row}"),
            Request::Code(address) => write!(out, "break-at {address}"),
            Request::AsmRow(file, row) => write!(out, "break-at {file}:{row}"),
            Request::Variable(name) => write!(out, "watch-var {name}"),
            Request::Memory(address, length) => write!(out, "watch-mem {address} {length}"),
            Request::Read(address, length) => write!(out, "watch-read {address} {length}"),
            Request::Port { port, is_output: false } => write!(out, "watch-in {port:#x}"),
            Request::Port { port, is_output: true } => write!(out, "watch-out {port:#x}"),
        }?;
        self.condition.iter().try_for_each(|condition| write!(out, " if {condition}"))
    }
}

fn check_place(listing: &Listing, Place { line, statement }: Place) -> Result<()> {
    let found = listing.lines().iter().find(|it| it.number == line);
    let count = found.with_context(|| format!("the program has no line {line}"))?.statements.len();
    ensure!(statement <= count, "line {line} has no statement {statement}: its last is {count}");
    Ok(())
}

fn place_at(listing: &Listing, row: usize, column: usize) -> Option<Place> {
    let mut rows = listing.text().split_inclusive('\n');
    let start: usize = rows.by_ref().take(row.saturating_sub(1)).map(str::len).sum();
    let at = start + rows.next()?.chars().take(column).map(char::len_utf8).sum::<usize>();
    listing.places().find(|(_, it)| it.span.range().end > at).map(|(place, _)| place)
}

fn range(start: Address, length: u16) -> Result<RangeInclusive<u16>> {
    let more = length.checked_sub(1).context("the length must be 1 or more")?;
    Ok(start.value..=start.value.checked_add(more).context("this runs past the end of memory")?)
}

/// A subscript that is not a number is worked out now.
fn variable_name(
    text: &str,
    program: &Program,
    session: &Session,
    inspector: &Inspector,
) -> Result<String> {
    let (name, subscripts) =
        text.trim().strip_suffix(')').and_then(|it| it.split_once('(')).unwrap_or((text, ""));
    let name = name.replace(char::is_whitespace, "").to_ascii_lowercase();
    let stem = name.strip_suffix(['$', '%', '!']).unwrap_or(&name);
    let is_name = stem.starts_with(|first: char| first.is_ascii_alphabetic())
        && stem.chars().all(|it| it.is_ascii_alphanumeric() || it == '.');
    ensure!(is_name, "`{}` is not a variable or an element", text.escape_debug());
    if let Some(source) = program.source().filter(|_| session.variable(&name).is_err()) {
        let variables = source.places().flat_map(|(_, statement)| statement.variables());
        let names = Vec::from_iter(variables.map(|variable| variable.name.text));
        let is_used = names.iter().any(|it| it.trim_end_matches(['$', '%', '!']) == stem);
        let hint = || did_you_mean(&name, names.iter().map(String::as_str));
        ensure!(is_used, "the program has no variable `{name}`{}", hint());
    }
    if subscripts.trim().is_empty() {
        return Ok(if text.contains('(') { name + "()" } else { name });
    }
    let value = |text: &str| match text.trim().parse::<u16>() {
        Ok(number) => Ok(number.to_string()),
        Err(_) => Ok(inspector.evaluate(&program.expression(text, session)?)?.0),
    };
    let subscripts = subscripts.split(',').map(value).collect::<Result<Vec<_>>>()?;
    Ok(format!("{name}({})", subscripts.join(",")))
}
