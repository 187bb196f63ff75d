//! Runs a session's frames through a front end, and carries out its effects.

use crate::file_host::FileHost;
use crate::front::FrontEnd;
use crate::outputs::Outputs;
use crate::replay::Replay;
use crate::watch::Watcher;
use crate::{settings_file, signals};
use anyhow::{Context, Result, anyhow};
use std::path::PathBuf;
use std::time::Duration;
use typein_debug::Debugger;
use typein_machine::Frame;
use typein_session::script::{End, Line, Progress, Runner};
use typein_session::{Effect, Session};

pub(crate) const IDLE_INTERVAL: Duration = Duration::from_millis(20);

const REPORT_FRAMES: u32 = 10;

pub(crate) type Step<T = ()> = Result<T, End>;

pub(crate) struct Driver {
    pub session: Session,
    pub runner: Runner,
    /// The runner's own.
    pub debugger: Debugger,
    pub front: Box<dyn FrontEnd>,
    pub host: FileHost,
    pub outputs: Outputs,
    pub watcher: Option<Watcher>,
    /// Where changed settings are kept.
    pub settings_file: Option<PathBuf>,
    pub frames_left: Option<u64>,
    pub replay: Option<Replay>,
    /// A BASIC error ends the run.
    pub is_strict: bool,
    /// How many answers have been dropped because standard output is closed.
    pub unread_answers: u64,
}

impl Driver {
    /// Closes the window or restores the terminal.
    pub fn close_front_end(self) -> (Session, Outputs) {
        (self.session, self.outputs)
    }

    /// It is `None` only if a debugger has stopped it midway.
    pub fn frame(&mut self) -> Step<Option<Frame>> {
        let frame = self.run_frame()?;
        let mut is_interrupted = signals::take_interrupt();
        while frame.is_some() && !is_interrupted && self.front.is_paused() {
            self.wait_while_paused()?;
            is_interrupted = signals::take_interrupt();
        }
        if is_interrupted {
            self.debugger.pause(&mut self.session);
            self.runner.interrupt(&mut self.session);
        }
        self.prepare_next(frame).map(|()| frame)
    }

    /// As [`frame`](Self::frame), for a host that has to answer while the user has paused.
    pub fn frame_without_waiting(&mut self) -> Step {
        let frame = self.run_frame()?;
        self.prepare_next(frame)
    }

    /// It returns after a short while.
    pub fn wait_while_paused(&mut self) -> Step {
        self.carry_on()?;
        self.reload_if_changed();
        Ok(self.front.wait_while_paused(&mut self.session)?)
    }

    fn run_frame(&mut self) -> Step<Option<Frame>> {
        self.poll_watched_files()?;
        if let Some(left) = self.frames_left.as_mut().filter(|_| !self.session.is_mid_frame()) {
            *left = left.checked_sub(1).ok_or(End::Quit)?;
        }
        let frame = self.runner.tick(&mut self.session)?;
        self.apply_effects()?;
        if frame.is_some() {
            let recorded = self.outputs.end_frame(&mut self.session);
            self.tolerate(recorded)?;
            self.front.after_frame(&mut self.session)?;
        }
        if let Some(error) = self.is_strict.then(|| basic_failure(&self.session)).flatten() {
            // The machine has yet to print its report.
            let mut later = self.session.machine().checkpoint();
            (0..REPORT_FRAMES).for_each(|_| _ = later.run_frame());
            self.print(&format!("{}--\n", later.text()))?;
            return Err(error.into());
        }
        Ok(frame)
    }

    fn prepare_next(&mut self, frame: Option<Frame>) -> Step {
        if frame.is_some() {
            self.front.before_frame(&mut self.session);
        }
        self.carry_on()
    }

    pub fn run_to_the_end(&mut self) -> Step {
        loop {
            self.frame()?;
        }
    }

    pub fn run_line(&mut self, line: Line) -> Step {
        self.carry_on()?;
        self.runner.push(line);
        self.finish_script()
    }

    pub fn print_settled_screen(&mut self) -> Step {
        self.runner.print_settled_screen();
        self.finish_script()
    }

    /// Sees to everything but the machine. True if a watched listing has been started anew.
    pub fn idle(&mut self) -> Step<bool> {
        let restarted = self.poll_watched_files()?;
        self.front.idle(&mut self.session)?;
        self.carry_on().map(|()| restarted)
    }

    pub fn apply_effects(&mut self) -> Step {
        self.session.take_effects().into_iter().try_for_each(|effect| self.apply(effect))
    }

    fn finish_script(&mut self) -> Step {
        loop {
            let progress = self.runner.advance(&mut self.session);
            let applied = self.apply_effects();
            if progress? == Progress::Idle {
                // What a stop was for is told before the next command's answer.
                if self.session.has_notices() {
                    self.front.idle(&mut self.session)?;
                }
                return applied;
            }
            // An `expect` that `--frames` cuts short has its last look.
            let is_cut_short = self.frames_left == Some(0) && self.runner.time_out();
            if let Err(end) =
                applied.and_then(|()| if is_cut_short { Ok(None) } else { self.frame() })
            {
                self.runner.interrupt(&mut self.session);
                return Err(end);
            }
        }
    }

    fn apply(&mut self, effect: Effect) -> Step {
        match effect {
            Effect::Print(text) => return self.print(&text),
            Effect::Saved(blocks) => {
                let saved = self.host.saved_tape.borrow_mut().add(blocks, &mut self.session);
                self.tolerate(saved)?;
            }
            Effect::Opened(files) => {
                files.iter().for_each(|file| self.host.protect(file));
                // The script belongs to the first file, not to one that the user opens later.
                self.replay.take_if(|replay| files.first() != replay.file.as_ref());
                self.replay.iter_mut().for_each(|replay| replay.is_due = true);
                let script = self.replay.as_ref().map(|replay| replay.path.clone());
                let watched = script.filter(|_| !files.is_empty());
                if let Some(watcher) = &mut self.watcher {
                    watcher.watch(files.into_iter().chain(watched).collect());
                }
            }
            Effect::TapeInserted(path) => self.host.saved_tape.borrow_mut().keep_off(&path),
            Effect::SettingChanged { family, name, value } => {
                // If it cannot be kept in the file, it still holds for this run.
                if let Some(path) = &self.settings_file
                    && let Err(error) = settings_file::keep(path, family, name, value)
                {
                    self.session.report(&error);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A file that cannot be written does not end a person's game.
    fn tolerate(&mut self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if self.front.is_interactive() => self.session.report(&error),
            outcome => outcome?,
        }
        Ok(())
    }

    fn print(&mut self, text: &str) -> Step {
        match self.front.print(text) {
            // The reader has seen enough, but the script may have more to check and to write.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => {
                self.unread_answers += 1
            }
            printed => printed.context("cannot write to standard output")?,
        }
        Ok(())
    }

    fn poll_watched_files(&mut self) -> Step<bool> {
        let restarted = self.reload_if_changed();
        self.apply_effects()?;
        self.replay_if_due().map(|()| restarted)
    }

    fn reload_if_changed(&mut self) -> bool {
        self.watcher.as_mut().is_some_and(|watcher| watcher.poll(&mut self.session))
    }

    fn carry_on(&mut self) -> Step {
        self.apply_effects()?;
        let kept = self.outputs.autosave(&mut self.session);
        self.tolerate(kept)?;
        if self.session.wants_to_quit() || signals::status().is_some() {
            Err(End::Quit)
        } else {
            Ok(())
        }
    }
}

fn basic_failure(session: &Session) -> Option<anyhow::Error> {
    match session.basic_error() {
        Some(report) => Some(anyhow!("the program stopped with `{report}`")),
        None => (session.machine().usage().command_errors > 0)
            .then(|| anyhow!("a command ended with a BASIC error")),
    }
}
