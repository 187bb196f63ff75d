//! An emulator's run, from its arguments to its exit status.

use crate::cli::{self, Options};
use crate::debug::{dap, prompt};
use crate::driver::{Driver, IDLE_INTERVAL, Step};
use crate::front::{FrontEnd, Headless};
use crate::launch::{self, Launch};
use crate::models::{self, Models};
use crate::outputs::Outputs;
use crate::script::Script;
use crate::terminal::{self, Terminal};
use crate::{console, signals, window};
use anyhow::{Context, Result};
use clap::{ArgMatches, FromArgMatches};
use std::path::Path;
use std::process::ExitCode;
use typein_files::Kind;
use typein_machine::ModelSpec;
use typein_session::pokes::Trainer;
use typein_session::script::{End, Line};
use typein_session::{Level, Notice, Session};

const FAILED: u8 = 1;
const WRONG_CALL: u8 = 2;
const UNMET: u8 = 3;
const PROFILED_LINES: usize = 30;

/// The whole of an emulator's command.
pub(crate) fn main(models: &Models) -> ExitCode {
    let matches = cli::matches_or_exit(models);
    let options = Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = match checked_commands(models, &options) {
        Ok(commands) => {
            run(models, &options, &matches, commands).unwrap_or_else(|error| fail(&error, FAILED))
        }
        Err(error) => fail(&error, WRONG_CALL),
    };
    status.into()
}

fn fail(error: &anyhow::Error, status: u8) -> u8 {
    console::log_notice(&Notice::error(error));
    status
}

/// The `--do` commands, once all else that can be wrong with the call alone has been ruled out.
fn checked_commands(models: &Models, options: &Options) -> Result<Script> {
    for pair in options.poke.iter().filter(|text| launch::is_pair(text)) {
        Trainer::from_pair(pair).with_context(|| format!("--poke {pair}"))?;
    }
    let line = |text: &String| Line::new(text).at(format!("--do '{text}'"));
    Script::checked(options.commands.iter().map(line).collect(), models)
}

fn run(models: &Models, options: &Options, matches: &ArgMatches, commands: Script) -> Result<u8> {
    if cli::wants_dap(matches) {
        return dap::serve(models).map(|()| signals::status().unwrap_or(0));
    }
    if options.list {
        list_games(models);
        return Ok(0);
    }
    if let Some(path) = &options.write_rom {
        return write_rom(models.named(matches), path).map(|()| 0);
    }
    let mut scripts = Vec::from_iter((!commands.is_empty()).then_some(commands));
    if let Some(path) = &options.script {
        let comes_first = matches.index_of("script") < matches.index_of("commands");
        scripts.insert(if comes_first { 0 } else { scripts.len() }, Script::open(path, models)?);
    }
    if let Some(path) = &options.replay {
        Script::open(path, models)?;
    }
    let mut driver = start(Launch::prepare(models, options, matches)?, models, options)?;
    scripts.iter().for_each(|script| script.prepare(&mut driver));
    let is_interactive = driver.front.is_interactive();
    let outcome = driver.apply_effects().and_then(|()| driver.replay_if_due()).and_then(|()| {
        if !scripts.is_empty() || options.debug {
            scripts.iter().try_for_each(|script| script.run(&mut driver))?;
            if options.debug { prompt::run(&mut driver) } else { Ok(()) }
        } else if is_interactive || options.frames.is_some() {
            driver.run_to_the_end()
        } else {
            print_settled_screens(&mut driver, options.watch)
        }
    });
    signals::note_closing();
    let debugger = driver.debugger.clone();
    let (session, outputs) = driver.close_front_end();
    if let Some(Ok(report)) =
        options.profile_report.then(|| debugger.profile(&session, PROFILED_LINES))
    {
        // A reader that has seen enough is no error.
        let _ = console::print(report);
    }
    // A script that got what it wanted before the damage has not failed.
    let is_damaged = match &outcome {
        _ if is_interactive || !session.tape_is_cut_short() => false,
        Err(End::Unmet(_)) => true,
        _ => scripts.is_empty() || session.has_reached_the_cut(),
    };
    let status = finish(session, outputs, outcome);
    Ok(if is_damaged { FAILED } else { status })
}

fn list_games(models: &Models) {
    let games = models.families().flat_map(|family| family.games());
    let lines = games.map(|game| format!("{:<16}{}\n", game.tape.path, game.summary()));
    // A reader that has seen enough is no error.
    let _ = console::print(lines.collect::<String>());
    if models.only.is_some() {
        let other = models.family().other();
        let names = Vec::from_iter(other.games().map(|game| game.tape.path)).join(", ");
        console::log(&format!("For the {}, with {}: {names}", other.title, other.command));
    }
}

fn write_rom(model: &ModelSpec, path: &Path) -> Result<()> {
    typein_files::Outputs::default().claim(path, Kind::Rom)?;
    let original = |name: &&str| typein_firmware::original_named(name, console::log);
    let images: Result<Vec<_>, _> = models::own_roms(model).iter().map(original).collect();
    Ok(typein_files::write(path, &images?.concat())?)
}

pub(crate) fn start(launch: Launch, models: &Models, options: &Options) -> Result<Driver> {
    let session = launch.start_session(!options.headless)?;
    signals::catch().context("cannot catch signals")?;
    if options.headless {
        return launch.drive(session, Box::new(Headless));
    }
    match open_front_end(&session, models, options)? {
        Some(front) => launch.drive(session, front),
        None => {
            let session = launch.start_session(false)?;
            launch.drive(session, Box::new(Headless))
        }
    }
}

/// `None` if there is neither a window nor a terminal.
fn open_front_end(
    session: &Session,
    models: &Models,
    options: &Options,
) -> Result<Option<Box<dyn FrontEnd>>> {
    if !options.terminal {
        match window::open(session, models, options) {
            Ok(window) => return Ok(Some(window)),
            Err(cause) if options.debug => {
                console::log(&format!("no window ({cause:#}), so running as with --headless"));
                return Ok(None);
            }
            Err(cause) if terminal::is_available() => {
                console::log(&format!("no window ({cause:#}), so playing in the terminal"));
            }
            Err(cause) => {
                console::log(&format!(
                    "no window ({cause:#}) and no terminal, so running as with --headless"
                ));
                return Ok(None);
            }
        }
    }
    Ok(Some(Box::new(Terminal::open()?)))
}

fn print_settled_screens(driver: &mut Driver, watch: bool) -> Step {
    loop {
        driver.print_settled_screen()?;
        if !watch || driver.unread_answers > 0 {
            return Ok(());
        }
        while !driver.idle()? {
            std::thread::sleep(IDLE_INTERVAL);
        }
    }
}

pub(crate) fn finish(mut session: Session, outputs: Outputs, outcome: Step) -> u8 {
    session.take_notices().iter().for_each(console::log_notice);
    outputs.close(&mut session);
    let last_notices = session.take_notices();
    last_notices.iter().for_each(console::log_notice);
    match outcome {
        Err(End::Failed(error)) => fail(&error, FAILED),
        Err(End::Unmet(reason)) => fail(&anyhow::anyhow!(reason), UNMET),
        _ if last_notices.iter().any(|notice| notice.level == Level::Error) => FAILED,
        _ => signals::status().unwrap_or(0),
    }
}
