//! `--debug`: script commands from a prompt. The machine stands still between them.

use crate::driver::{Driver, IDLE_INTERVAL, Step};
use crate::{console, signals};
use anyhow::{Context, anyhow};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use typein_session::Host;
use typein_session::script::{End, Line};

const PROMPT: &str = "(debug) ";
const GREETING: &str = "The machine is stopped. `continue` runs it, Ctrl+C stops it again, and \
                        `help` lists the commands.";
const HISTORY_KEY: &str = "debug-history.txt";
const MAX_HISTORY: usize = 500;
/// An empty line gives one of these again.
const REPEATED: [&str; 6] = ["step", "next", "stepi", "nexti", "back", "backi"];

pub(crate) fn run(driver: &mut Driver) -> Step {
    let is_terminal = std::io::stdin().is_terminal();
    let stored = is_terminal.then(|| driver.host.load(HISTORY_KEY).ok().flatten()).flatten();
    let stored = typein_files::decode_text(&stored.unwrap_or_default());
    let mut history = Vec::from_iter(stored.lines().map(str::to_owned));
    let _modes = TerminalModes::save();
    let editor = Editor::start(history.clone());
    driver.idle()?;
    if is_terminal {
        driver.debugger.set_interactive();
        signals::let_interrupt_pause();
        console::log(GREETING);
    }
    let mut last = String::new();
    while let Some(line) = editor.read(driver)? {
        if !line.trim().is_empty() || !is_terminal || !REPEATED.contains(&last.trim()) {
            last = line;
        }
        if is_terminal && !last.trim().is_empty() && history.last() != Some(&last) {
            history.push(last.clone());
            let kept = history[history.len().saturating_sub(MAX_HISTORY)..].join("\n");
            // The prompt works as well with nowhere to keep them.
            let _ = driver.host.store_in_background(HISTORY_KEY, kept.as_bytes());
        }
        match carry_out(driver, &last) {
            Err(End::Failed(error)) => driver.session.report(&error),
            Err(End::Unmet(reason)) => driver.session.report(&anyhow!(reason)),
            outcome => outcome?,
        }
        driver.idle()?;
    }
    Ok(())
}

fn carry_out(driver: &mut Driver, line: &str) -> Step {
    signals::take_interrupt();
    if line.trim() != "help" {
        return driver.run_line(Line::new(line));
    }
    let usage = driver.runner.usage().map(|usage| format!("{usage}\n"));
    driver.session.print(usage.collect());
    driver.apply_effects()
}

/// It has a thread, so that the window stays alive while a line is typed.
struct Editor {
    asks: Sender<()>,
    lines: Receiver<Result<String, ReadlineError>>,
}

impl Editor {
    fn start(history: Vec<String>) -> Self {
        let ((asks, asked), (answers, lines)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let config = Config::builder().auto_add_history(true).bracketed_paste(false);
            let config = config.max_history_size(MAX_HISTORY).map(|config| config.build());
            let mut editor = match config.and_then(DefaultEditor::with_config) {
                Ok(editor) => editor,
                Err(error) => return answers.send(Err(error)),
            };
            history.into_iter().for_each(|line| _ = editor.add_history_entry(line));
            asked.into_iter().try_for_each(|()| answers.send(editor.readline(PROMPT)))
        });
        Self { asks, lines }
    }

    /// `None` at the end of the input.
    fn read(&self, driver: &mut Driver) -> Step<Option<String>> {
        let _ = self.asks.send(());
        loop {
            match self.lines.recv_timeout(IDLE_INTERVAL) {
                Ok(Err(ReadlineError::Interrupted)) => _ = self.asks.send(()),
                Ok(Err(ReadlineError::Eof)) | Err(RecvTimeoutError::Disconnected) => {
                    return Ok(None);
                }
                Ok(line) => return Ok(Some(line.context("cannot read the prompt")?)),
                Err(RecvTimeoutError::Timeout) => _ = driver.idle()?,
            }
        }
    }
}

/// Closing the window ends the run while the editor still has the terminal in raw mode.
struct TerminalModes(#[cfg(unix)] Option<nix::sys::termios::Termios>);

impl TerminalModes {
    fn save() -> Self {
        Self(
            #[cfg(unix)]
            nix::sys::termios::tcgetattr(std::io::stdin()).ok(),
        )
    }
}

#[cfg(unix)]
impl Drop for TerminalModes {
    fn drop(&mut self) {
        use nix::sys::termios::{SetArg, tcsetattr};
        self.0.iter().for_each(|modes| _ = tcsetattr(std::io::stdin(), SetArg::TCSANOW, modes));
    }
}
