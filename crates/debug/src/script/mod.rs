//! The debugger as script commands.

mod command;

pub(crate) use command::statement;

use crate::code;
use crate::engine::Engine;
use crate::goal::Motion;
use crate::view::View;
use anyhow::{Context, Result, ensure};
use command::Command;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use typein_machine::Frame;
use typein_session::Session;
use typein_session::script::{End, Extension, Progress, Runner};

/// How many lines `list` shows on each side.
const CONTEXT_LINES: usize = 5;

/// Clones are the same debugger.
#[derive(Clone, Default)]
pub struct Debugger(Rc<RefCell<Shared>>);

#[derive(Default)]
struct Shared {
    engine: Engine,
    /// It is yet to be carried out.
    command: Option<Command>,
    /// The command has started a run, and lasts until that stops.
    awaits_stop: bool,
    /// How many more frames that may take.
    frames_left: Option<u32>,
    timeout: u32,
    /// The stop that a `continue` was meant to run to has come already.
    has_arrived: bool,
    /// A person is there to end a run that would never stop.
    is_interactive: bool,
    /// An editor waits for stops, and tells of them in its own way.
    serves_editor: bool,
}

impl Debugger {
    /// One that takes this debugger's commands too.
    pub fn runner(&self) -> Runner {
        Runner::with_extension(Box::new(self.clone()))
    }

    /// Has it follow the session from now on, as it does after its first command.
    pub fn attach(&self) {
        self.engine().is_attached = true;
    }

    /// Takes the breakpoints, the symbols and the last stop of one that has run a script for it.
    pub fn take_over(&self, other: &Self, session: &mut Session) {
        self.engine().take_over(std::mem::take(&mut other.engine()), session);
    }

    /// From now on, `timeout` does not limit a run.
    pub fn set_interactive(&self) {
        self.0.borrow_mut().is_interactive = true;
    }

    /// Ends the run that is under way, as a stop.
    pub fn pause(&self, session: &mut Session) {
        let mut shared = self.0.borrow_mut();
        if shared.engine.is_running() {
            shared.engine.pause();
            shared.tell_of_stop(session);
        }
    }

    /// The `count` hottest lines and subroutines since it was attached.
    pub fn profile(&self, session: &Session, count: usize) -> Result<String> {
        profile(&mut self.engine(), session, count)
    }

    pub(crate) fn engine(&self) -> RefMut<'_, Engine> {
        RefMut::map(self.0.borrow_mut(), |shared| &mut shared.engine)
    }

    pub(crate) fn serve_editor(&self) {
        self.0.borrow_mut().serves_editor = true;
    }
}

impl Extension for Debugger {
    fn usage(&self) -> &'static [&'static str] {
        command::USAGE
    }

    fn check(&self, name: &str, arguments: &str) -> Result<()> {
        Command::parse(name, arguments).map(drop)
    }

    fn start(
        &mut self,
        name: &str,
        arguments: &str,
        timeout: u32,
        has_arrived: bool,
    ) -> Result<bool> {
        let (shared, command) = (&mut *self.0.borrow_mut(), Command::parse(name, arguments)?);
        let looks = !matches!(command, Command::Add(..) | Command::Run(_));
        (shared.command, shared.timeout, shared.has_arrived) =
            (Some(command), timeout, has_arrived);
        shared.engine.is_attached = true;
        Ok(looks)
    }

    fn advance(&mut self, session: &mut Session) -> Result<Progress, End> {
        let shared = &mut *self.0.borrow_mut();
        if let Some(command) = shared.command.take() {
            shared.engine.follow(session);
            shared.carry_out(command, session)?;
        }
        shared.awaits_stop &= shared.engine.is_running();
        if shared.awaits_stop && shared.frames_left == Some(0) {
            shared.awaits_stop = false;
            shared.engine.pause();
            shared.tell_of_stop(session);
            return Err(End::Unmet(format!(
                "nothing stopped the run in {} frames",
                shared.timeout
            )));
        }
        Ok(if shared.awaits_stop { Progress::NeedsTick } else { Progress::Idle })
    }

    fn tick(&mut self, session: &mut Session) -> Result<Option<Frame>> {
        let shared = &mut *self.0.borrow_mut();
        let frame = shared.engine.tick(session)?;
        shared.frames_left = shared.frames_left.map(|left| left.saturating_sub(1));
        if shared.engine.stop.is_some() {
            shared.tell_of_stop(session);
        }
        Ok(frame)
    }

    fn interrupt(&mut self) {
        let shared = &mut *self.0.borrow_mut();
        shared.command = None;
        if std::mem::take(&mut shared.awaits_stop) {
            shared.engine.pause();
        }
    }
}

impl Shared {
    fn tell_of_stop(&mut self, session: &mut Session) {
        if let Some(Ok(text)) = (!self.serves_editor)
            .then(|| self.engine.view(session, |view| Ok(view.describe_stop())))
        {
            session.note(text);
        }
    }

    fn carry_out(&mut self, command: Command, session: &mut Session) -> Result<()> {
        let engine = &mut self.engine;
        match command {
            Command::Add(request, condition) => {
                let point = engine.add(session, request, condition, None)?;
                if self.is_interactive {
                    session.print(format!("{}  {point}\n", point.id));
                }
            }
            Command::Breakpoints => {
                let rows = engine.points().iter().map(|point| format!("{}  {point}\n", point.id));
                session.print(rows.collect());
            }
            Command::Delete(id) => {
                let exists = |id| engine.points().iter().any(|point| point.id == id);
                ensure!(id.is_none_or(exists), "there is no such breakpoint");
                engine.remove(|point| id.is_none_or(|id| id == point.id));
            }
            Command::StopOnError(stops) => engine.ignores_errors = !stops,
            Command::Run(Motion::Continue) if self.has_arrived => {}
            Command::Run(motion) => {
                engine.resume(session, motion)?;
                self.awaits_stop = !self.serves_editor;
                self.frames_left = (!self.is_interactive).then_some(self.timeout);
            }
            Command::Back(wanted) => {
                engine.go_back(session, wanted)?;
                self.tell_of_stop(session);
            }
            Command::Set(text) => engine.assign(session, &text)?,
            Command::SetRegister(name, value) => {
                let value = engine.program.address(&value)?.value;
                engine.set_register(session, &name, value)?;
            }
            Command::Symbols(path) => {
                let symbols = typein_asm::read_symbols(&session.read_text(path.as_ref())?);
                ensure!(!symbols.is_empty(), "{}: this defines no symbols", path.escape_debug());
                engine.load_symbols(symbols, session);
            }
            Command::Profile(count) => session.print(profile(engine, session, count.into())?),
            question => {
                let text = engine.view(session, |view| answer(question, view))?;
                session.print(text);
            }
        }
        Ok(())
    }
}

fn answer(question: Command, view: &mut View) -> Result<String> {
    Ok(match question {
        Command::Where => {
            view.stack().into_iter().map(|it| view.statement_row(it) + "\n").collect()
        }
        Command::Loops => {
            let loops = view.loops().into_iter().map(|(place, counter)| {
                let counter = counter.map(|(name, value)| format!("  ({name} = {value})"));
                format!("{}{}\n", view.statement_row(place), counter.unwrap_or_default())
            });
            loops.collect()
        }
        Command::List(line) => list(view, line)?,
        Command::Print(text) => view.evaluate(&text)?.0 + "\n",
        Command::Registers => {
            let all = code::registers(view.cpu()).into_iter();
            Vec::from_iter(all.map(|(name, value)| format!("{name}={value}"))).join(" ") + "\n"
        }
        Command::Disassemble(start, count) => {
            let start = start.map(|text| view.program.address(&text)).transpose()?;
            view.disassembly(start, count.into())
        }
        _ => String::new(),
    })
}

/// The lines round one, or round the one that is running, which is marked.
fn list(view: &mut View, line: Option<u16>) -> Result<String> {
    let running = view.stack().first().map(|place| place.line);
    let in_memory = Some(view.listing.as_ref()).filter(|listing| !listing.lines().is_empty());
    let listing = in_memory.or(view.program.source()).context("there is no BASIC program")?;
    let (lines, wanted) = (listing.lines(), line.or(running).unwrap_or(0));
    let middle = lines.partition_point(|line| line.number < wanted);
    let shown = lines.iter().skip(middle.saturating_sub(CONTEXT_LINES)).take(2 * CONTEXT_LINES + 1);
    let rows = shown.map(|line| {
        let mark = if Some(line.number) == running { '>' } else { ' ' };
        format!("{mark} {}\n", listing.line_text(line.number))
    });
    Ok(rows.collect())
}

fn profile(engine: &mut Engine, session: &Session, count: usize) -> Result<String> {
    let listing = engine.view(session, |view| Ok(view.listing.clone()))?;
    Ok(engine.profiler.report(&listing, session.model().cpu_hz, count))
}
