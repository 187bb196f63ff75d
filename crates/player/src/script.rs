//! Where script commands come from.

use crate::driver::{Driver, IDLE_INTERVAL, Step};
use crate::models::Models;
use anyhow::{Context, Result, anyhow, ensure};
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use typein_debug::Debugger;
use typein_files::{Limit, decode_text, shown};
use typein_session::script::Line;

/// Ends an endless script, such as `yes screen`, once its reader has gone.
const MAX_UNREAD_ANSWERS: u64 = 10_000;

#[derive(Debug)]
pub(crate) enum Script {
    /// Checked before the machine starts.
    Lines(Vec<Line>),
    /// Read as it arrives.
    StandardInput,
}

impl Script {
    pub fn checked(lines: Vec<Line>, models: &Models) -> Result<Self> {
        let runner = Debugger::default().runner();
        for line in &lines {
            let outcomes = models.keyboards().map(|keyboard| runner.check(line, keyboard));
            outcomes.reduce(Result::or).transpose()?;
        }
        Ok(Self::Lines(lines))
    }

    /// `-` is standard input.
    pub fn open(path: &Path, models: &Models) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::StandardInput);
        }
        let text = typein_files::read_text(path, Limit::TEXT)?;
        Self::checked(Line::split(&text, &shown(path), 1), models)
    }

    /// Whether it has only blank lines and comments.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Lines(lines) if lines.iter().all(Line::is_blank))
    }

    /// A script may ask about what happened before its first command to the debugger.
    pub fn prepare(&self, driver: &mut Driver) {
        match self {
            Self::Lines(lines) if lines.iter().any(|line| driver.runner.is_extension(line)) => {
                driver.debugger.attach();
            }
            Self::Lines(_) => {}
            Self::StandardInput => driver.session.keep_history(),
        }
    }

    pub fn run(&self, driver: &mut Driver) -> Step {
        match self {
            Self::Lines(lines) => lines.iter().try_for_each(|line| driver.run_line(line.clone())),
            Self::StandardInput => run_standard_input(driver),
        }
    }
}

/// The machine stands still between lines, so that a run does not depend on when they come.
fn run_standard_input(driver: &mut Driver) -> Step {
    let (sender, lines) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        std::iter::from_fn(|| read_line().transpose()).try_for_each(|line| sender.send(line))
    });
    let mut number = 1;
    loop {
        match lines.recv_timeout(IDLE_INTERVAL) {
            Ok(text) => {
                for line in Line::split(&text?, "standard input", number) {
                    driver.run_line(line)?;
                }
                number += 1;
                if driver.unread_answers >= MAX_UNREAD_ANSWERS {
                    return Err(anyhow!("nothing is reading standard output").into());
                }
            }
            Err(RecvTimeoutError::Timeout) => drop(driver.idle()?),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let mut input = io::stdin().lock().take(Limit::TEXT.bytes);
    input.read_until(b'\n', &mut bytes).context("cannot read standard input")?;
    ensure!(input.limit() > 0, "standard input: the limit for a line is {}", Limit::TEXT);
    Ok((!bytes.is_empty()).then(|| decode_text(&bytes)))
}
