//! The command line of the three emulators.

use crate::models::Models;
use clap::builder::PossibleValuesParser;
use clap::{ArgAction, ArgMatches, Args, ValueHint};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use typein_debug::Debugger;
use typein_machine::{Family, ModelId};
use typein_session::Setup;
use typein_session::settings::{Kind, MODEL, Scope, Setting, Settings};

const DAP: &str = "dap";
const SCRIPTS: &str = "Scripts";
const SETTINGS: &str = "Settings, which override the settings file";

#[derive(Debug, Args)]
pub(crate) struct Options {
    /// A tape, a disc, a snapshot, an RZX recording, a BASIC listing, a zip of one, or the name of a bundled game
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// List the bundled tapes
    #[arg(long)]
    pub list: bool,
    /// Play in the terminal
    #[arg(long, conflicts_with = "headless")]
    pub terminal: bool,
    /// Go on from where FILE was last left, or with =2 from the run before that, and so on
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    pub resume: Option<NonZeroUsize>,
    /// The file on the disc to start, or CPM [default: the likeliest]
    #[arg(
        long,
        value_name = "NAME",
        requires = "file",
        conflicts_with = "no_autoload",
        allow_hyphen_values = true
    )]
    pub run: Option<String>,
    /// Rebuild and restart a listing each time it is saved
    #[arg(long, requires = "file")]
    pub watch: bool,
    /// Start a listing at this line, as RUN with a number does
    #[arg(long, value_name = "LINE|@LABEL", requires = "file")]
    pub start_at: Option<String>,
    /// A script to run at full speed each time FILE starts; the run then goes on
    #[arg(long, value_name = "SCRIPT", requires = "file")]
    pub replay: Option<PathBuf>,
    /// Insert the tape or disc and wait
    #[arg(long)]
    pub no_autoload: bool,
    /// Where the machine's own SAVE goes; a tape that is there already is added to
    /// [default: a new file in the data folder]
    #[arg(long, value_name = "FILE")]
    pub save_tape: Option<PathBuf>,
    /// Record everything that the speaker plays
    #[arg(long, value_name = "FILE.wav")]
    pub record_audio: Option<PathBuf>,
    /// On exit, write the runs and T-states of each BASIC line as CSV
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// On exit, print the BASIC lines, statements and subroutines that took the most time
    #[arg(long)]
    pub profile_report: bool,
    /// Take script commands, the debugger's among them, from a prompt in the terminal
    #[arg(long, conflicts_with = "terminal")]
    pub debug: bool,
    /// Once the program has loaded, POKE a byte, or the trainers of a .pok file; may be repeated
    #[arg(long, value_name = "[BANK:]ADDR,VALUE|FILE.pok", value_hint = ValueHint::FilePath)]
    pub poke: Vec<String>,
    /// Of a .pok file, take only the trainers whose names contain this; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]", requires = "poke")]
    pub trainer: Vec<String>,
    /// Another firmware image
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,
    /// Write a copy of the original firmware image, and exit
    #[arg(long, value_name = "FILE")]
    pub write_rom: Option<PathBuf>,
    /// Fix all that is random [default: random, or 0 when headless]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// No window, no sound device, no speed limit. With no script and no --frames: load, run until
    /// the screen settles, and print it
    #[arg(long, help_heading = SCRIPTS)]
    pub headless: bool,
    /// One script command; may be repeated. The run ends after the last one
    #[arg(long = "do", value_name = "COMMAND", help_heading = SCRIPTS, allow_hyphen_values = true)]
    pub commands: Vec<String>,
    /// Script commands, one a line; - reads standard input as it arrives
    #[arg(long, value_name = "FILE", help_heading = SCRIPTS)]
    pub script: Option<PathBuf>,
    /// End the run at a BASIC error, with status 1
    #[arg(long, help_heading = SCRIPTS)]
    pub strict: bool,
    /// Stop after N frames
    #[arg(long, value_name = "N", help_heading = SCRIPTS)]
    pub frames: Option<u64>,
    /// Another settings file [default: settings.toml in the config folder]
    #[arg(long, value_name = "FILE", help_heading = SETTINGS)]
    pub settings: Option<PathBuf>,
}

pub(crate) fn command(models: &Models) -> clap::Command {
    let titles = Vec::from_iter(models.families().map(|family| family.title));
    let command = Options::augment_args(clap::Command::new(models.command()))
        .version(env!("CARGO_PKG_VERSION"))
        .about(format!("Emulates the {}", titles.join(" and the ")))
        .args_override_self(true)
        .after_help(format!(
            "Script commands: {}.\n\nIn the window, F1 opens the menu. Exit status: 0 done; 1 a file, \
             listing or machine problem; 2 a wrong call; 3 an `expect` was not met.",
            Vec::from_iter(Debugger::default().runner().usage()).join(", ")
        ));
    let settings = Setup::new(models.all.iter().copied()).settings;
    let others = settings.table(models.only).filter(|setting| setting.name != MODEL);
    let command = command.arg(model_option(models)).args(others.map(option_for));
    let command = command.args(models.only.is_none().then(dap_option));
    let ids = command.get_arguments().map(|option| option.get_id().clone());
    let ids = Vec::from_iter(ids.filter(|id| id != MODEL && id != "write_rom"));
    command.mut_arg("write_rom", |option| option.conflicts_with_all(ids))
}

fn dap_option() -> clap::Arg {
    let option = clap::Arg::new(DAP).long(DAP).action(ArgAction::SetTrue).exclusive(true);
    option
        .help("Serve an editor's debugger: the Debug Adapter Protocol on standard input and output")
}

pub(crate) fn wants_dap(matches: &ArgMatches) -> bool {
    matches!(matches.try_get_one(DAP), Ok(Some(true)))
}

/// Unlike the setting of that name, it overrules the file too.
fn model_option(models: &Models) -> clap::Arg {
    let own = models.all.iter().filter(|model| models.only.is_none_or(|it| it == model.family));
    let names = Vec::from_iter(["auto"].into_iter().chain(own.map(|model| model.id.name())));
    let option = clap::Arg::new(MODEL).long(MODEL).value_name(names.join("|"));
    let option = option.help("The machine [default: auto, the one that FILE needs]");
    option
        .hide_possible_values(true)
        .ignore_case(true)
        .value_parser(PossibleValuesParser::new(names))
}

pub(crate) fn model(matches: &ArgMatches) -> Option<ModelId> {
    ModelId::from_name(matches.get_one::<String>(MODEL)?)
}

fn option_for(setting: &Setting) -> clap::Arg {
    let option = clap::Arg::new(setting.name).long(setting.name).help_heading(SETTINGS);
    let option = option
        .action(ArgAction::Set)
        .help(format!("{} [default: {}]", setting.help, setting.default));
    let kind = setting.kind.clone();
    let check = move |text: &str| kind.parse(text).map(|_| text.to_owned());
    match setting.kind {
        Kind::Switch => {
            let option = option.num_args(0..=1).require_equals(true).default_missing_value("on");
            option.value_name("on|off").value_parser(check)
        }
        Kind::Number(_) => option.value_name("N").value_parser(check),
        Kind::Choice(values) => {
            let option = option.value_name(values.join("|")).hide_possible_values(true);
            option.ignore_case(true).value_parser(PossibleValuesParser::new(values))
        }
    }
}

pub(crate) fn override_settings(
    settings: &mut Settings,
    only: Option<Family>,
    matches: &ArgMatches,
) {
    let given = |setting: &Setting| {
        let text = matches.get_one::<String>(setting.name)?;
        Some((setting.name, setting.kind.parse(text).ok()?))
    };
    for (name, value) in settings.table(only).filter_map(given).collect::<Vec<_>>() {
        settings.set(Scope::Run, name, value);
    }
}

/// A wrong call's message quotes the argument, which may be any file's name.
pub(crate) fn matches_or_exit(models: &Models) -> ArgMatches {
    command(models).try_get_matches().unwrap_or_else(|error| {
        let safe = std::env::args_os().map(|argument| typein_files::shown(argument.as_ref()));
        command(models).try_get_matches_from(safe).err().unwrap_or(error).exit()
    })
}
