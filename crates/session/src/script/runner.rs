//! Carries out a script's lines in turn.

use super::command::{self, Command};
use super::settle::Settle;
use super::step::Step;
use super::{End, Extension, Line, Progress};
use crate::Session;
use crate::input::Held;
use anyhow::Result;
use std::collections::VecDeque;
use typein_machine::{Frame, Keyboard};

const DEFAULT_TIMEOUT_FRAMES: u32 = 30_000;

/// Runs script lines on a session. What they print comes out as [`Effect`](crate::Effect)s.
pub struct Runner {
    lines: VecDeque<Line>,
    running: Option<Running>,
    timeout: u32,
    /// The last command typed something, and no frame has run since.
    just_typed: bool,
    /// A debugger stopped the machine while that command was typing.
    typing_was_stopped: bool,
    extension: Option<Box<dyn Extension>>,
}

struct Running {
    line: Line,
    steps: VecDeque<Step>,
    /// How many the first step has had.
    frames: u32,
    /// After the steps, the extension has a command to carry out.
    is_extension: bool,
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            lines: VecDeque::new(),
            running: None,
            timeout: DEFAULT_TIMEOUT_FRAMES,
            just_typed: false,
            typing_was_stopped: false,
            extension: None,
        }
    }
}

impl Runner {
    #[doc(hidden)]
    pub fn with_extension(extension: Box<dyn Extension>) -> Self {
        Self { extension: Some(extension), ..Self::default() }
    }

    /// Each command as it is written.
    #[doc(hidden)]
    pub fn usage(&self) -> impl Iterator<Item = &'static str> + use<> {
        command::USAGE.iter().chain(self.extra_usage()).copied()
    }

    /// Finds what can be wrong with a line before any machine runs.
    #[doc(hidden)]
    pub fn check(&self, line: &Line, keyboard: &Keyboard) -> Result<()> {
        let outcome = match (&self.extension, self.extension_command(line)) {
            (Some(extension), Some((name, arguments))) => extension.check(&name, arguments),
            _ => Command::parse(&line.text, keyboard, self.extra_usage()).map(drop),
        };
        outcome.map_err(|error| line.blame(error))
    }

    /// Whether the line is one of the extension's commands.
    #[doc(hidden)]
    pub fn is_extension(&self, line: &Line) -> bool {
        self.extension_command(line).is_some()
    }

    /// Adds a line after those that wait.
    pub fn push(&mut self, line: Line) {
        self.lines.push_back(line);
    }

    /// In place of any command that is running: waits until the screen has settled, and prints it.
    #[doc(hidden)]
    pub fn print_settled_screen(&mut self) {
        let steps = [Step::Settle(Settle::default()), Step::Act(Command::Screen)];
        self.running = Some(Running::new(Line::new(""), steps.into()));
    }

    /// Does all that can be done without running the machine. A command that fails is dropped, and
    /// the next call goes on with the line after it.
    pub fn advance(&mut self, session: &mut Session) -> Result<Progress, End> {
        loop {
            let mut running = match self.running.take() {
                Some(running) => running,
                None => match self.lines.pop_front() {
                    Some(line) => self.start(line, session)?,
                    None => return Ok(Progress::Idle),
                },
            };
            let progress = self.carry_on(&mut running, session);
            if progress.map_err(|end| end.at(&running.line))? == Progress::NeedsTick {
                self.running = Some(running);
                return Ok(Progress::NeedsTick);
            }
        }
    }

    /// Runs the session for a frame. It is `None` only if a debugger has stopped that midway.
    pub fn tick(&mut self, session: &mut Session) -> Result<Option<Frame>> {
        let outcome = match &mut self.extension {
            Some(extension) => extension.tick(session),
            None => session.tick().map(Some),
        };
        match (outcome, &mut self.running) {
            (Err(error), Some(running)) => {
                let error = running.line.blame(error);
                self.interrupt(session);
                Err(error)
            }
            (Ok(None), running) => {
                self.typing_was_stopped = std::mem::take(&mut self.just_typed);
                session.inputs.script = Held::default();
                if let Some(running) = running {
                    running.steps.retain(|step| matches!(step, Step::Act(_)));
                }
                Ok(None)
            }
            (outcome, Some(running)) => {
                running.frames += 1;
                outcome
            }
            (outcome, None) => outcome,
        }
    }

    /// Drops the command that is running, and lets go of what it holds.
    #[doc(hidden)]
    pub fn interrupt(&mut self, session: &mut Session) {
        self.running = None;
        self.extension.iter_mut().for_each(|extension| extension.interrupt());
        session.inputs.script = Held::default();
    }

    /// Gives an `expect` no more frames. False if some other command is running.
    #[doc(hidden)]
    pub fn time_out(&mut self) -> bool {
        let Some(Running { steps, frames, .. }) = &mut self.running else { return false };
        let Some(Step::Expect { timeout, .. }) = steps.front_mut() else { return false };
        *timeout = *frames;
        true
    }

    fn start(&mut self, line: Line, session: &Session) -> Result<Running> {
        let is_extension = self.is_extension(&line);
        match self.steps_for(&line, session) {
            Ok(steps) => Ok(Running { is_extension, ..Running::new(line, steps) }),
            Err(error) => Err(line.blame(error)),
        }
    }

    fn steps_for(&mut self, line: &Line, session: &Session) -> Result<Vec<Step>> {
        let has_arrived = !line.is_blank() && std::mem::take(&mut self.typing_was_stopped);
        if let (Some((name, arguments)), Some(extension)) =
            (self.extension_command(line), &mut self.extension)
        {
            let looks = extension.start(&name, arguments, self.timeout, has_arrived)?;
            let just_typed = std::mem::take(&mut self.just_typed);
            return Ok(Vec::from_iter((looks && just_typed).then_some(Step::ANSWER)));
        }
        match Command::parse(&line.text, session.keyboard(), self.extra_usage())? {
            None => Ok(Vec::new()),
            Some(Command::Timeout(frames)) => {
                self.timeout = frames;
                Ok(Vec::new())
            }
            Some(command) => {
                let just_typed = std::mem::replace(&mut self.just_typed, command.types());
                let answer = (just_typed && !command.runs_frames()).then_some(Step::ANSWER);
                Ok(answer.into_iter().chain(Step::of(command, session, self.timeout)).collect())
            }
        }
    }

    fn carry_on(&mut self, running: &mut Running, session: &mut Session) -> Result<Progress, End> {
        while let Some(step) = running.steps.front_mut() {
            if !step.advance(session, running.frames)? {
                return Ok(Progress::NeedsTick);
            }
            running.steps.pop_front();
            running.frames = 0;
        }
        match &mut self.extension {
            Some(extension) if running.is_extension => extension.advance(session),
            _ => Ok(Progress::Idle),
        }
    }

    fn extra_usage(&self) -> &'static [&'static str] {
        self.extension.as_ref().map_or(&[], |extension| extension.usage())
    }

    /// The name and the arguments, if the line is one of the extension's.
    fn extension_command<'a>(&self, line: &'a Line) -> Option<(String, &'a str)> {
        let (name, arguments) = command::first_word(&line.text);
        let name = name.to_ascii_lowercase();
        let is_named = |usage: &&str| command::first_word(usage).0 == name;
        self.extra_usage().iter().any(is_named).then_some((name, arguments))
    }
}

impl Running {
    fn new(line: Line, steps: Vec<Step>) -> Self {
        Self { line, steps: steps.into(), frames: 0, is_extension: false }
    }
}
