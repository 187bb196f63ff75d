//! The desktop's hosts of a session: the command line, files and the clock, and the window,
//! terminal and headless front ends.
//!
//! An [`Emulator`] takes a command's arguments and script commands inside another Rust program:
//!
//! ```
//! let arguments = ["--model", "6128"].map(Into::into);
//! let mut emulator = typein_player::Emulator::launch(&typein_cpc::MODEL, arguments)?;
//! emulator.command("basic a=6*7")?;
//! assert_eq!(emulator.command("var a")?, "42\n");
//! # Ok::<(), anyhow::Error>(())
//! ```

mod cli;
mod console;
mod debug;
mod driver;
mod emulator;
mod file_host;
mod front;
mod launch;
mod models;
mod outputs;
mod pacer;
mod replay;
mod run;
mod saved_tape;
mod script;
mod settings_file;
mod signals;
mod sound_file;
mod store;
mod terminal;
mod watch;
mod window;

pub use emulator::Emulator;

use typein_machine::Model;

/// The whole of `zxemu` or `cpcemu`.
pub fn main(model: &'static Model) -> std::process::ExitCode {
    run::main(&models::Models::around(model))
}

/// The command line of the emulator of `model`, from which its man page and completions are made.
pub fn command(model: &'static Model) -> clap::Command {
    cli::command(&models::Models::around(model))
}

/// The whole of `typein`.
#[doc(hidden)]
pub fn typein_main() -> std::process::ExitCode {
    run::main(&models::Models::both())
}

/// The command line of `typein`, from which its man page and completions are made.
#[doc(hidden)]
pub fn typein_command() -> clap::Command {
    cli::command(&models::Models::both())
}
