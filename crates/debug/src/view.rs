//! The machine as it stands, in a program's terms.

use crate::code::{self, Row};
use crate::engine::Engine;
use crate::program::{Address, Program};
use crate::stop::{Reason, Stop};
use anyhow::Result;
use std::sync::Arc;
use typein_basic::tree::StatementKind;
use typein_inspect::{Inspector, Listing, Place, Position, quoted};
use typein_machine::Debuggee;
use typein_session::Session;

pub(crate) struct View<'a> {
    pub inspector: Inspector<'a>,
    pub program: &'a Program,
    pub listing: Arc<Listing>,
    pub stop: Option<&'a Stop>,
    session: &'a Session,
    /// The statement that started last, if the debugger saw it.
    started: Option<Position>,
}

impl Engine {
    pub fn view<T>(
        &mut self,
        session: &Session,
        look: impl FnOnce(&mut View) -> Result<T>,
    ) -> Result<T> {
        let mut copy = session.machine().checkpoint();
        let mut inspector = Inspector::new(copy.as_mut())?;
        let listing = self.program.listing(&mut inspector);
        look(&mut View {
            inspector,
            program: &self.program,
            listing,
            stop: self.stop.as_ref(),
            session,
            started: self.started(),
        })
    }
}

impl View<'_> {
    pub fn cpu(&mut self) -> &dyn Debuggee {
        self.inspector.debuggee()
    }

    pub fn is_at_statement(&self) -> bool {
        self.stop.is_some_and(|stop| stop.is_at_statement)
    }

    /// Whether the CPU's place matters more than BASIC's.
    pub fn is_in_code(&mut self) -> bool {
        match self.stop.map(|stop| &stop.reason) {
            _ if self.is_at_statement() => false,
            Some(Reason::Pause | Reason::StartOfHistory) | None => self.inspector.is_in_user_code(),
            Some(Reason::Error(_) | Reason::End | Reason::Variable { .. } | Reason::Reset) => false,
            _ => true,
        }
    }

    /// The statement that is running, or that failed, and then its callers.
    pub fn stack(&mut self) -> Vec<Place> {
        let is_failing = matches!(self.stop, Some(Stop { reason: Reason::Error(_), .. }));
        let has_failed =
            self.session.basic_error().is_some() && self.inspector.position().is_none();
        let position = match is_failing || has_failed {
            true => self.inspector.failure(),
            false => self.position(),
        };
        let place = position.map(|position| match self.is_at_statement() {
            true => self.listing.place(position),
            false => self.inspector.place_under_way(&self.listing, position, || self.started()),
        });
        let Some(place) = place.filter(|&it| self.listing.span(it).is_some()) else {
            return vec![];
        };
        let callers = self.inspector.callers(is_failing || has_failed);
        [place].into_iter().chain(callers.into_iter().map(|it| self.listing.place(it))).collect()
    }

    /// After `STOP` or BREAK, a Spectrum has counted on to the statement that `CONTINUE` would run,
    /// and a CPC records none.
    fn position(&mut self) -> Option<Position> {
        let position = self.inspector.position();
        let is_at_prompt = self.session.last_frame().at_prompt;
        let started = if is_at_prompt { self.started() } else { self.started };
        let has_stopped = |&started: &Position| match position {
            Some(position) => position.follows(started),
            None => {
                let statement = self.listing.statement(self.listing.place(started));
                statement.is_some_and(|it| it.spelling() == "STOP")
            }
        };
        started.filter(has_stopped).or(position)
    }

    fn started(&self) -> Option<Position> {
        self.started.or_else(|| self.session.last_statement())
    }

    /// Each open loop's statement, and its counter with its value.
    pub fn loops(&mut self) -> Vec<(Place, Option<(String, String)>)> {
        let described = |position| {
            let place = self.listing.place(position);
            let counter = match self.listing.statement(place).map(|statement| &statement.kind) {
                Some(StatementKind::For { variable, .. }) => Some(variable.text.clone()),
                _ => None,
            };
            (
                place,
                counter.and_then(|name| Some((name.clone(), self.session.variable(&name).ok()?))),
            )
        };
        self.inspector.loops().into_iter().map(described).collect()
    }

    /// Its value, and whether that is a string. An array is given whole.
    pub fn evaluate(&self, text: &str) -> Result<(String, bool)> {
        if let Some(array) =
            text.trim().ends_with("()").then(|| self.session.variable(text).ok()).flatten()
        {
            return Ok((array, false));
        }
        self.inspector.evaluate(&self.program.expression(text, self.session)?)
    }

    /// `LINE:STATEMENT`, then its file and its text.
    pub fn statement_row(&self, place: Place) -> String {
        let file = self.listing.file_and_row(place).map(|file| file + "  ").unwrap_or_default();
        format!("{place}  {file}{}", self.listing.summary(place)).trim_end().to_owned()
    }

    pub fn disassembly(&mut self, start: Option<Address>, count: usize) -> String {
        let (program, machine) = (self.program, self.cpu());
        let start = start.unwrap_or(Address { bank: None, value: machine.cpu().pc });
        code::rows(machine, program, start)
            .take(count)
            .map(|it| it.show(machine, program) + "\n")
            .collect()
    }

    /// What the stop was for, in a few words.
    pub fn reason(&self) -> String {
        let name = |address| match self.program.name_of(address) {
            Some(name) => format!("{address} ({name})"),
            None => address.to_string(),
        };
        match self.stop.map_or(&Reason::Pause, |stop| &stop.reason) {
            Reason::Breakpoint(id) => format!("breakpoint {id}"),
            Reason::Skipped { id, address } => format!(
                "breakpoint {id}, at {address:#06x}, is in ROM code that a short cut for tapes has \
                 just stood in for; `--tape-speed fast` runs the loading and saving routines"
            ),
            Reason::Variable { name, old, new, by, .. } => {
                let value = |it: &str| quoted(it, name.contains('$') && !it.starts_with("[\""));
                let from = old.as_deref().map(|old| format!(" from {}", value(old)));
                let by = by.map(|position| format!(" by {}", self.listing.place(position)));
                let (from, by) = (from.unwrap_or_default(), by.unwrap_or_default());
                format!("{name} was changed{by}{from:.80} to {:.80}", value(new))
            }
            &Reason::Memory { address, old, new, .. } => {
                format!("the byte at {} was changed from {old} to {new}", name(address))
            }
            Reason::Access { what, address, value, .. } => {
                format!("{value} was {what} {address:#06x}")
            }
            Reason::Step => "step".into(),
            Reason::Pause => "paused".into(),
            Reason::Error(report) => report.clone(),
            Reason::Reset => "the machine was reset".into(),
            Reason::End => "the program has ended".into(),
            Reason::StartOfHistory => "the history goes no further back".into(),
        }
    }

    /// The reason, and the place in the source.
    pub fn describe_stop(&mut self) -> String {
        let (reason, place) = (self.reason(), self.stack().first().copied());
        let machine = self.session.machine();
        let details = match self.stop.map(|stop| &stop.reason) {
            Some(Reason::End | Reason::Reset) => return format!("stopped: {reason}"),
            Some(Reason::Error(_)) => {
                typein_inspect::explain_error(machine, self.program.sources.as_deref(), || {
                    self.started()
                })
            }
            _ if self.is_in_code() => {
                let (program, cpu) = (self.program, self.cpu());
                let value = cpu.cpu().pc;
                let name =
                    program.name_of(value).map(|name| format!(" ({name})")).unwrap_or_default();
                let within = place.map(|place| format!(" in {place}")).unwrap_or_default();
                let row = Row::at(cpu, program, Address { bank: None, value }).show(cpu, program);
                return format!("stopped at {value:#06x}{name}{within}: {reason}\n    {row}");
            }
            _ => place
                .and_then(|place| self.listing.excerpt(place))
                .map(|(row, marks)| format!("\n    {row}\n    {marks}"))
                .unwrap_or_default(),
        };
        let at = place.map(|place| {
            let file = self.listing.file_and_row(place).map(|file| format!(" ({file})"));
            let word = if self.is_at_statement() { "at" } else { "in" };
            format!(" {word} {place}{}", file.unwrap_or_default())
        });
        format!("stopped{}: {reason}{details}", at.unwrap_or_default())
    }
}
