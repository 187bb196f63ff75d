//! `typein --dap`: the Debug Adapter Protocol on standard input and output.

use crate::cli::{self, Options};
use crate::driver::{Driver, IDLE_INTERVAL, Step};
use crate::launch::Launch;
use crate::models::Models;
use crate::{console, run, signals};
use anyhow::{Context, Result, anyhow};
use clap::FromArgMatches;
use serde_json::Value;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use typein_debug::dap::{Action, Adapter, read_message};
use typein_session::Notice;
use typein_session::script::{End, Line};

struct Server<'a> {
    models: &'a Models,
    adapter: Adapter,
    requests: Receiver<Result<Value>>,
    driver: Option<Driver>,
}

pub(crate) fn serve(models: &Models) -> Result<()> {
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| read_message(&mut input).transpose())
            .try_for_each(|it| sender.send(it))
    });
    let mut server = Server { models, adapter: Adapter::new(is_same_file), requests, driver: None };
    console::capture(true);
    let outcome = server.serve();
    server.close(Ok(()));
    console::capture(false);
    outcome
}

impl Server<'_> {
    fn serve(&mut self) -> Result<()> {
        let mut is_connected = true;
        while is_connected && signals::status().is_none() {
            let wait = if self.adapter.is_running() { Duration::ZERO } else { IDLE_INTERVAL };
            let outcome = match self.requests.recv_timeout(wait) {
                Ok(request) => {
                    let session = self.driver.as_mut().map(|driver| &mut driver.session);
                    let action = self.adapter.handle(request?, session);
                    is_connected = !matches!(action, Some(Action::Disconnect));
                    action.map_or(Ok(()), |action| self.carry_out(action))
                }
                Err(RecvTimeoutError::Timeout) => self.run(),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            self.adapter.output(&console::take_captured());
            let outcome = outcome.and_then(|()| self.poll());
            if outcome.is_err() || self.adapter.is_terminated() {
                self.close(outcome);
            }
            let (messages, mut output) = (self.adapter.take_messages(), io::stdout().lock());
            let sent = output.write_all(messages.as_bytes()).and_then(|()| output.flush());
            sent.context("cannot write to standard output")?;
        }
        Ok(())
    }

    fn carry_out(&mut self, action: Action) -> Step {
        match (action, &mut self.driver) {
            (Action::Launch { program, model, is_headless }, _) => {
                let driver = launch(self.models, &program, model, is_headless);
                let driver = driver.map(|driver| self.driver.insert(driver));
                self.adapter
                    .launched(driver.map(|it| (it.debugger.clone(), it.front.is_interactive())));
            }
            (Action::Command(line), Some(driver)) => {
                let outcome = driver.run_line(Line::new(line));
                let text = console::take_captured();
                match outcome {
                    Err(End::Failed(error)) => self.adapter.answer(Err(error)),
                    Err(End::Unmet(reason)) => self.adapter.answer(Err(anyhow!(reason))),
                    outcome => {
                        self.adapter.answer(Ok(text));
                        return outcome;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn run(&mut self) -> Step {
        match &mut self.driver {
            Some(driver) if self.adapter.is_playing() && driver.front.is_paused() => {
                driver.wait_while_paused()
            }
            Some(driver) if self.adapter.is_running() => driver.frame_without_waiting(),
            Some(driver) => driver.idle().map(drop),
            None => Ok(()),
        }
    }

    fn poll(&mut self) -> Step {
        let Some(driver) = &mut self.driver else { return Ok(()) };
        Ok(self.adapter.poll(&mut driver.session)?)
    }

    /// Closes the window and finishes the files. The client may still have things to say.
    fn close(&mut self, outcome: Step) {
        let Some((session, outputs)) = self.driver.take().map(Driver::close_front_end) else {
            return;
        };
        let status = run::finish(session, outputs, outcome);
        self.adapter.output(&console::take_captured());
        self.adapter.terminate(status);
    }
}

/// As the command line would, with that file and those options.
fn launch(
    models: &Models,
    program: &str,
    model: Option<String>,
    is_headless: bool,
) -> Result<Driver> {
    // A client finds a source by its whole path. What is no file may be a bundled game.
    let path = std::path::absolute(program).ok().filter(|path| path.exists());
    let options =
        [model.map(|model| format!("--model={model}")), is_headless.then(|| "--headless".into())];
    let options = options.into_iter().flatten().chain(["--debug".into(), "--".into()]);
    let arguments =
        options.map(OsString::from).chain([path.map_or(program.into(), OsString::from)]);
    let matches = cli::command(models).no_binary_name(true).try_get_matches_from(arguments);
    let matches = matches.map_err(|error| {
        anyhow!("{}", Notice::error(&error.into()).headline().trim_start_matches("error: "))
    })?;
    let options = Options::from_arg_matches(&matches)?;
    run::start(Launch::prepare(models, &options, &matches)?, models, &options)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|it| it == one))
}
