//! Turns BASIC listings into tapes, and tapes back into listings.

mod build;
mod check;
mod convert;
mod extract;
#[path = "../generate.rs"]
mod generate;
mod info;
mod input;
mod list;
mod listings;
mod output;
mod page;
mod renumber;
mod snapshot;
mod source;
mod terminal;

use clap::{CommandFactory, Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;

/// Turns BASIC listings for the ZX Spectrum and the Amstrad CPC into tapes, and back.
#[derive(Parser)]
#[command(
    name = "bastape",
    version,
    after_help = "`bastape game.bas` is short for `bastape build game.bas`."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build listings into tapes, discs or snapshots
    Build(build::Args),
    /// Show the errors and warnings in listings; write nothing
    Check(check::Args),
    /// Print the BASIC program in a tape, a snapshot or an AMSDOS file
    List(list::Args),
    /// Write out a bundled game's listing and data, ready to edit
    Source(source::Args),
    /// Show a tape's blocks, files, checksums and playing time
    Info(info::Args),
    /// Write out the files on a tape; screens also as PNG
    Extract(extract::Args),
    /// Convert between tape formats, WAV included, or between snapshot formats
    Convert(convert::Args),
    /// Renumber a listing, with its jumps
    Renumber(renumber::Args),
    /// Be an editor's language server, on standard input and output
    Lsp {
        /// Some editors add this; there is no other way
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

fn main() -> ExitCode {
    generate::exit_if_asked(Cli::command);
    let outcome = match parse(with_command(std::env::args_os().collect())).command {
        Command::Build(args) => build::run(&args),
        Command::Check(args) => check::run(&args),
        Command::List(args) => list::run(&args),
        Command::Source(args) => source::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Extract(args) => extract::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Renumber(args) => renumber::run(&args),
        Command::Lsp { .. } => typein_lsp::serve(),
    };
    outcome.map_or_else(|error| terminal::fail(&error), |()| ExitCode::SUCCESS)
}

/// clap quotes a wrong argument as it is, so its message is made from harmless copies.
fn parse(arguments: Vec<OsString>) -> Cli {
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        let harmless = arguments.iter().map(|it| typein_media::printable(&it.to_string_lossy()));
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}

/// Puts `build` in where no command was given. A bare word that is no file is left for clap, which
/// knows what it might be a slip for.
fn with_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let Some(first) = arguments.get(1).map(|first| first.to_string_lossy()) else {
        return arguments;
    };
    let is_own = Cli::command().find_subcommand(&*first).is_some()
        || ["help", "-h", "--help", "-V", "--version"].contains(&&*first);
    let is_bare =
        first.chars().all(char::is_alphabetic) && !std::path::Path::new(&*first).is_file();
    if !is_own && !is_bare {
        arguments.insert(1, "build".into());
    }
    arguments
}
