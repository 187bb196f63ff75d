//! One machine's BASIC, whichever its ROM.

use crate::expression::{self, Expression};
use crate::interpreter::{Interpreter, Patch, Position, Within};
use crate::scratch::Scratch;
use crate::sinclair::Sinclair;
use crate::{Listing, Place, locomotive};
use anyhow::{Context, Result, ensure};
use typein_basic::tree::StatementKind;
use typein_basic::{MemoryView, Version};
use typein_machine::{Bank, Breakpoint, Debuggee, Family, Machine, ModelId};

/// It changes nothing, though a machine lends its [`Debuggee`] only mutably.
pub struct Inspector<'a> {
    machine: &'a mut dyn Machine,
    interpreter: &'static dyn Interpreter,
}

/// The BASIC in a model's ROM.
pub fn version_of(model: ModelId) -> Version {
    Version::of_model(model.name()).unwrap_or(match model.family() {
        Family::Spectrum => Version::Sinclair48,
        Family::Cpc => Version::Locomotive10,
    })
}

impl<'a> Inspector<'a> {
    pub fn new(machine: &'a mut dyn Machine) -> Result<Self> {
        machine.debuggee().context("this machine cannot be debugged")?;
        let interpreter: &dyn Interpreter = match machine.model_id() {
            ModelId::Cpc464 => &locomotive::CPC_464,
            ModelId::Cpc664 => &locomotive::CPC_664,
            ModelId::Cpc6128 => &locomotive::CPC_6128,
            _ => &Sinclair,
        };
        Ok(Self { machine, interpreter })
    }

    pub fn machine(&self) -> &dyn Machine {
        self.machine
    }

    pub fn debuggee(&mut self) -> &mut dyn Debuggee {
        self.machine.debuggee().expect("it had one when the inspector was made")
    }

    pub fn version(&self) -> Version {
        version_of(self.machine.model_id())
    }

    pub fn view<T>(&self, look: impl FnOnce(MemoryView) -> T) -> T {
        look(MemoryView::new(self.version(), &self.machine.memory()))
    }

    /// The statement that is running, or starting.
    pub fn position(&mut self) -> Option<Position> {
        self.interpreter.position(self.debuggee())
    }

    /// The statement that last failed.
    pub fn failure(&mut self) -> Option<Position> {
        self.interpreter.failure(self.debuggee())
    }

    /// Each `GO SUB` that has not returned, innermost first.
    pub fn callers(&mut self, has_failed: bool) -> Vec<Position> {
        self.interpreter.callers(self.debuggee(), has_failed)
    }

    pub fn depth(&mut self) -> usize {
        self.interpreter.depth(self.debuggee())
    }

    /// The statement that opened each loop that is still open.
    pub fn loops(&mut self) -> Vec<Position> {
        self.interpreter.loops(self.debuggee())
    }

    /// Those that stop before each statement.
    pub fn statement_breakpoints(&self) -> impl Iterator<Item = Breakpoint> + use<> {
        [Breakpoint::Statement].into_iter().chain(self.interpreter.branch_breakpoint())
    }

    /// It stops just before `USR` or `CALL` jumps.
    pub fn call_breakpoint(&mut self) -> Breakpoint {
        self.interpreter.call_breakpoint(self.debuggee())
    }

    /// Whether the CPU is in a program's own machine code.
    pub fn is_in_user_code(&mut self) -> bool {
        let (interpreter, machine) = (self.interpreter, self.debuggee());
        let pc = machine.cpu().pc;
        matches!(machine.bank_at(pc), Bank::Ram(_)) && !interpreter.is_firmware(machine, pc)
    }

    /// Where the program ends, which tells one program from the next.
    pub fn program_end(&mut self) -> u16 {
        self.interpreter.program_end(self.debuggee())
    }

    /// Bytes that change whenever a variable whose name starts so does. They are much quicker to
    /// get than its value.
    pub fn stored(&mut self, name: &str) -> Vec<u8> {
        let stem = name.split(['$', '%', '!', '(']).next().unwrap_or_default();
        self.interpreter.stored(self.debuggee(), stem)
    }

    /// The ROM's own result, and whether it is a string, which has no quotes.
    pub fn evaluate(&self, expression: &Expression) -> Result<(String, bool)> {
        let text = |stored: &Option<Vec<u8>>| -> Result<Option<String>> {
            let Some(stored) = stored else { return Ok(None) };
            let codes = self.interpreter.evaluate(Scratch::of(self.machine), stored)?;
            Ok(codes.map(|codes| self.version().dialect().text(&codes)))
        };
        if let Some(string) = text(&expression.plain)? {
            return Ok((string, true));
        }
        let number = text(&expression.as_text)?.context("BASIC gave no value")?;
        Ok((number.trim().to_owned(), false))
    }

    /// What `LET` would write for `name=value`. In mid-statement the ROM holds the addresses of
    /// variables, so then none may move.
    pub fn assign(
        &self,
        text: &str,
        symbols: &[(String, u16)],
        is_between_statements: bool,
    ) -> Result<Patch> {
        let (stored, is_string) = expression::assignment(text, self.version(), symbols)?;
        let patch = self.interpreter.assign(self.machine, &stored)?;
        let exists = || {
            let name = text.split(['=', '(']).next().unwrap_or_default();
            self.view(|view| view.variable(name)).is_some()
        };
        ensure!(
            is_between_statements || !is_string && exists(),
            "in the middle of a statement only a number that exists can be set: `step` first"
        );
        Ok(patch)
    }

    /// For a statement that is under way. The CPC records an `IF` in place of the statement after
    /// its `THEN` or `ELSE`, so then `started` is asked which one started last. If that was too long
    /// ago to know, the condition is worked out again.
    pub fn place_under_way(
        &self,
        listing: &Listing,
        position: Position,
        started: impl FnOnce() -> Option<Position>,
    ) -> Place {
        let mut place = listing.place(position);
        if let Within::Offset(_) = position.within
            && let Some(StatementKind::If(_)) = listing.statement(place).map(|it| &it.kind)
            && let Some(started) = started().filter(|it| it.line == position.line)
        {
            return listing.place(started).max(place);
        }
        while let Within::Offset(_) = position.within
            && let Some(StatementKind::If(condition)) = listing.statement(place).map(|it| &it.kind)
        {
            let text = listing.text_of(condition.span);
            let expression = Expression::parse(text, self.version(), listing.symbols());
            let Ok((value, _)) = expression.and_then(|it| self.evaluate(&it)) else { break };
            let branch = if value == "0" { listing.else_of(place) } else { None };
            let next = Place { statement: branch.unwrap_or(place).statement + 1, ..place };
            if listing.statement(next).is_none() {
                break;
            }
            place = next;
        }
        place
    }
}
