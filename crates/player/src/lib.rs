//! The desktop's hosts of a session: the command line, files and the clock, and the window,
//! terminal and headless front ends.

mod cli;
mod console;
mod debug;
mod driver;
mod file_host;
mod front;
mod launch;
mod models;
mod outputs;
mod pacer;
mod released;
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

pub use released::{Emulator, command, main};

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
