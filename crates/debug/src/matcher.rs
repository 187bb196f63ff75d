//! Runs a machine against the breakpoints. Going forwards and searching backwards both use it, so
//! they stop at the same places.

use crate::breakpoints::{Point, Target};
use crate::program::Program;
use crate::stop::Reason;
use std::ops::RangeInclusive;
use typein_inspect::{Inspector, Position};
use typein_machine::{Bank, Breakpoint, Frame, Hit, Stop};

#[derive(Default)]
pub(crate) struct Matcher {
    watches: Vec<Watch>,
    /// What the machine is given, and what each of them is for.
    breakpoints: Vec<Breakpoint>,
    purposes: Vec<Purpose>,
    /// The statement that started last.
    previous: Option<Position>,
    /// A condition that could not be worked out counts as false. These say why, once for each.
    pub complaints: Vec<String>,
    /// What the points with a message have had to say.
    pub logged: Vec<String>,
}

struct Watch {
    point: Point,
    /// The bytes that it last saw. `None` until it has looked.
    bytes: Option<Vec<u8>>,
    /// A variable's value at that time.
    value: Option<String>,
    has_complained: bool,
}

#[derive(Clone, Copy)]
enum Purpose {
    Statement,
    Error,
    Call,
    Watch(usize),
}

/// What a run has come to.
#[derive(Default)]
pub(crate) struct Seen {
    pub frame: Option<Frame>,
    /// It is about to start.
    pub statement: Option<Position>,
    /// BASIC has raised an error or a report.
    pub error: bool,
    /// BASIC is about to call machine code.
    pub call: bool,
    pub reason: Option<Reason>,
}

impl Matcher {
    /// Keeps what it knows of the points that it had.
    pub fn set_points(&mut self, points: &[Point]) {
        let mut old = std::mem::take(&mut self.watches);
        let watch = |point: &Point| match old.iter().position(|it| it.point.id == point.id) {
            Some(index) => Watch { point: point.clone(), ..old.swap_remove(index) },
            None => Watch { point: point.clone(), bytes: None, value: None, has_complained: false },
        };
        self.watches = points.iter().filter(|it| it.armed.is_some()).map(watch).collect();
    }

    pub fn watches_variables(&self) -> bool {
        self.watches.iter().any(|it| matches!(it.point.target(), Some(Target::Variable(_))))
    }

    /// Whether it can stop anywhere but before a statement.
    pub fn watches_cpu(&self) -> bool {
        self.purposes.iter().any(|purpose| matches!(purpose, Purpose::Watch(_)))
    }

    /// Due before a run, as memory may have been changed from outside.
    pub fn prepare(&mut self, inspector: &mut Inspector, notes_calls: bool) {
        let statements = inspector.statement_breakpoints().map(|it| (it, Purpose::Statement));
        let mut all = Vec::from_iter(statements.chain([(Breakpoint::Error, Purpose::Error)]));
        all.extend(notes_calls.then(|| (inspector.call_breakpoint(), Purpose::Call)));
        for (index, watch) in self.watches.iter_mut().enumerate() {
            let breakpoint = match watch.point.target() {
                Some(Target::Code { address, .. }) => {
                    Breakpoint::Code { address: address.value, bank: address.bank }
                }
                Some(Target::Memory(bank, range)) => {
                    watch.bytes = Some(memory(inspector, *bank, range));
                    Breakpoint::Write(range.clone())
                }
                Some(Target::Access(breakpoint)) => breakpoint.clone(),
                _ => continue,
            };
            all.push((breakpoint, Purpose::Watch(index)));
        }
        (self.breakpoints, self.purposes) = all.into_iter().unzip();
    }

    /// Takes the variables as they are now: those that it has not yet looked at, or all.
    pub fn look_at_variables(&mut self, inspector: &mut Inspector, all: bool) {
        for watch in self.watches.iter_mut().filter(|watch| all || watch.bytes.is_none()) {
            watch.variable_change(inspector);
        }
        if all {
            self.previous = None;
        }
    }

    /// Runs until `time`, the frame's end, a statement or a breakpoint.
    pub fn run(&mut self, inspector: &mut Inspector, program: &mut Program, time: u64) -> Seen {
        let mut seen = Seen::default();
        let hits = match inspector.debuggee().run_to_breakpoint(&self.breakpoints, time) {
            Stop::Frame(frame) => return Seen { frame: Some(frame), ..seen },
            Stop::Breakpoint(hits) => hits,
            _ => return seen,
        };
        for hit in hits {
            let reason = match self.purposes[hit.index] {
                Purpose::Statement => {
                    seen.statement = inspector.position();
                    seen.statement.and_then(|it| self.at_statement(it, inspector, program))
                }
                Purpose::Watch(index) => {
                    let reason = self.watches[index].on_hit(hit, inspector);
                    reason.filter(|_| self.stops(index, inspector))
                }
                Purpose::Error => {
                    seen.error = true;
                    None
                }
                Purpose::Call => {
                    seen.call = true;
                    None
                }
            };
            seen.reason = seen.reason.or(reason);
        }
        seen
    }

    /// For a statement that has just ended.
    pub fn changed_variable(&mut self, inspector: &mut Inspector) -> Option<Reason> {
        let mut reason = None;
        for index in 0..self.watches.len() {
            let watch = &mut self.watches[index];
            if let Some((name, old, new)) = watch.variable_change(inspector) {
                let change =
                    Reason::Variable { id: watch.point.id, name, old, new, by: self.previous };
                reason = reason.or(self.stops(index, inspector).then_some(change));
            }
        }
        reason
    }

    fn at_statement(
        &mut self,
        position: Position,
        inspector: &mut Inspector,
        program: &mut Program,
    ) -> Option<Reason> {
        let mut reason = self.changed_variable(inspector);
        self.previous = Some(position);
        for index in 0..self.watches.len() {
            let point = &self.watches[index].point;
            if let (id, Some(&Target::Statement(place))) = (point.id, point.target())
                && place.line == position.line
                && program.own_listing(inspector).is_some_and(|it| it.place(position) == place)
                && self.stops(index, inspector)
            {
                reason = reason.or(Some(Reason::Breakpoint(id)));
            }
        }
        reason
    }

    /// For a point that has been met. One with a message gives that instead.
    fn stops(&mut self, index: usize, inspector: &Inspector) -> bool {
        let holds = self.holds(index, inspector);
        let Some(log) = &self.watches[index].point.log else { return holds };
        self.logged.extend(holds.then(|| log.message(inspector)));
        false
    }

    fn holds(&mut self, index: usize, inspector: &Inspector) -> bool {
        let watch = &mut self.watches[index];
        let Some((_, Some(condition))) = &watch.point.armed else { return true };
        match inspector.evaluate(condition) {
            Ok((value, _)) => value != "0",
            Err(error) => {
                if !std::mem::replace(&mut watch.has_complained, true) {
                    let point = &watch.point;
                    self.complaints.push(format!("{point}: {error}, which counts as false"));
                }
                false
            }
        }
    }
}

impl Watch {
    /// Its name, and its old and new values. To be cleared is no change.
    fn variable_change(
        &mut self,
        inspector: &mut Inspector,
    ) -> Option<(String, Option<String>, String)> {
        let Some(Target::Variable(name)) = self.point.target() else { return None };
        let bytes = Some(inspector.stored(name));
        if bytes == self.bytes {
            return None;
        }
        self.bytes = bytes;
        let new = inspector.view(|view| view.variable(name));
        let old = std::mem::replace(&mut self.value, new.clone());
        new.filter(|new| Some(new) != old.as_ref()).map(|new| (name.clone(), old, new))
    }

    fn on_hit(&mut self, hit: Hit, inspector: &mut Inspector) -> Option<Reason> {
        let (id, Hit { address, value, .. }) = (self.point.id, hit);
        match self.point.target()? {
            Target::Code { only_in_ram, .. } => {
                let is_in_ram = matches!(inspector.debuggee().bank_at(address), Bank::Ram(_));
                let reason = match inspector.debuggee().cpu().pc == address {
                    true => Reason::Breakpoint(id),
                    false => Reason::Skipped { id, address },
                };
                (is_in_ram || !only_in_ram).then_some(reason)
            }
            Target::Memory(bank, range) => {
                let new = memory(inspector, *bank, range);
                let old = self.bytes.replace(new.clone())?;
                let (address, (old, new)) = range
                    .clone()
                    .zip(old.into_iter().zip(new))
                    .find(|(_, (old, new))| old != new)?;
                Some(Reason::Memory { id, address, old, new })
            }
            Target::Access(breakpoint) => {
                let what = match breakpoint {
                    Breakpoint::Input { .. } => "read from port",
                    Breakpoint::Output { .. } => "written to port",
                    _ => "read from",
                };
                Some(Reason::Access { id, what, address, value })
            }
            _ => None,
        }
    }
}

fn memory(inspector: &mut Inspector, bank: Option<Bank>, range: &RangeInclusive<u16>) -> Vec<u8> {
    let Some(bank) = bank else {
        return inspector.machine().memory()
            [usize::from(*range.start())..=usize::from(*range.end())]
            .to_vec();
    };
    range.clone().filter_map(|address| inspector.debuggee().peek_bank(bank, address)).collect()
}
