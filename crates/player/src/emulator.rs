//! The player as a library.

use crate::cli::{self, Options};
use crate::driver::{Driver, Step};
use crate::front::FrontEnd;
use crate::launch::Launch;
use crate::models::Models;
use anyhow::{Context, Result, anyhow};
use clap::FromArgMatches;
use std::cell::RefCell;
use std::ffi::OsString;
use std::rc::Rc;
use typein_machine::{Frame, Machine, Model};
use typein_session::Session;
use typein_session::script::{End, Line};

/// A headless emulator inside another Rust program. It runs as `--headless --script -` does, with
/// calls in place of the pipes.
pub struct Emulator {
    driver: Driver,
    answer: Rc<RefCell<String>>,
}

struct Recorder(Rc<RefCell<String>>);

impl Emulator {
    /// Takes the arguments of `zxemu` or `cpcemu`, without the command's name.
    pub fn launch(
        model: &'static Model,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Result<Self> {
        let models = Models::around(model);
        let matches = cli::command(&models).no_binary_name(true).try_get_matches_from(arguments)?;
        let options = Options::from_arg_matches(&matches)?;
        let launch = Launch::prepare(&models, &options, &matches)?;
        let (session, answer) = (launch.start_session(false)?, Rc::default());
        let mut driver = launch.drive(session, Box::new(Recorder(Rc::clone(&answer))))?;
        explained(driver.apply_effects())?;
        Ok(Self { driver, answer })
    }

    /// Runs one script command, and gives what it prints.
    pub fn command(&mut self, line: &str) -> Result<String> {
        let outcome = self.driver.run_line(Line::new(line));
        let answer = self.answer.take();
        explained(outcome).map(|()| answer)
    }

    pub fn run_frame(&mut self) -> Result<Frame> {
        explained(self.driver.frame())?.context("the frame was stopped midway")
    }

    pub fn machine(&self) -> &dyn Machine {
        self.driver.session.machine()
    }

    pub fn machine_mut(&mut self) -> &mut dyn Machine {
        self.driver.session.machine_mut()
    }

    /// The report with which the BASIC program last failed, if it has.
    pub fn basic_error(&self) -> Option<&str> {
        self.driver.session.basic_error()
    }
}

fn explained<T>(outcome: Step<T>) -> Result<T> {
    outcome.map_err(|end| match end {
        End::Unmet(reason) => anyhow!(reason),
        End::Failed(error) => error,
        _ => anyhow!("the run has ended"),
    })
}

impl FrontEnd for Recorder {
    fn is_interactive(&self) -> bool {
        false
    }

    fn after_frame(&mut self, session: &mut Session) -> Result<()> {
        self.idle(session)
    }

    fn idle(&mut self, session: &mut Session) -> Result<()> {
        session.take_notices();
        Ok(())
    }

    fn print(&mut self, text: &str) -> std::io::Result<()> {
        self.0.borrow_mut().push_str(text);
        Ok(())
    }
}
