//! A script that takes each new build of a listing back to where its author was.

use crate::driver::{Driver, Step};
use anyhow::anyhow;
use std::path::PathBuf;
use typein_debug::Debugger;
use typein_files::{Limit, shown};
use typein_session::script::{End, Line};

#[derive(Debug)]
pub(crate) struct Replay {
    pub path: PathBuf,
    /// The file that it is for. A bundled game has none.
    pub file: Option<PathBuf>,
    pub is_due: bool,
}

impl Driver {
    /// Runs it at full speed, if the file has been started since it last ran. The script is read
    /// anew each time. If it fails, a watched run goes on from wherever it got to.
    pub fn replay_if_due(&mut self) -> Step {
        if let Some(replay) = self.replay.as_mut().filter(|replay| replay.is_due) {
            replay.is_due = false;
            let (path, replay) = (replay.path.clone(), self.replay.take());
            // The user's breakpoints must not cut it short, so it has a debugger of its own.
            let debugger = Debugger::default();
            let own = std::mem::replace(&mut self.runner, debugger.runner());
            self.session.set_unthrottled(true);
            let outcome = self.replay_lines(path, &debugger);
            self.session.set_unthrottled(false);
            (self.runner, self.replay) = (own, replay);
            self.debugger.take_over(&debugger, &mut self.session);
            match outcome {
                Err(End::Unmet(reason)) if self.watcher.is_some() => {
                    self.session.report(&anyhow!(reason))
                }
                Err(End::Failed(error)) if self.watcher.is_some() => self.session.report(&error),
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn replay_lines(&mut self, path: PathBuf, debugger: &Debugger) -> Step {
        let text = typein_files::read_text(&path, Limit::TEXT).map_err(anyhow::Error::from)?;
        // A save during the replay is seen when it ends.
        let watcher = self.watcher.take();
        let lines = Line::split(&text, &shown(&path), 1);
        if lines.iter().any(|line| self.runner.is_extension(line)) {
            debugger.attach();
        }
        let outcome = lines.into_iter().try_for_each(|line| self.run_line(line));
        self.watcher = watcher;
        outcome
    }
}
