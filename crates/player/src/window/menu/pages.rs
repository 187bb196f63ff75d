//! Which pages there are, and what is on the main one and the settings.

use super::Action::{self, Go, Run};
use super::entry::Entry;
use super::files::{self, Purpose};
use super::{Item, Page, discs, games, keys, pokes, states, tape};
use crate::window::command::Command;
use std::path::PathBuf;
use typein_machine::{Drive, Family};
use typein_session::Session;
use typein_session::input::JoystickKeys;
use typein_session::pokes::Trainer;
use typein_session::settings::{self, Setting, Value};

#[derive(Clone)]
pub(crate) enum PageId {
    Main,
    Games,
    Compiled,
    Basic,
    Models,
    /// With no folder, the one that was browsed last.
    Files {
        folder: Option<PathBuf>,
        purpose: Purpose,
    },
    Tape,
    Drive(Drive),
    DiscPrograms,
    Save,
    Load,
    Resume,
    Pokes,
    PokeValue(Trainer),
    Entry(Entry),
    Keys,
    Joystick,
    /// By its place among [`JoystickKeys::SWITCHES`].
    JoystickKey(usize),
    Help,
    Capture,
    Settings,
}

const GAMES: &str = "Games and recent files";
const KEYS: &str = "Keys and joystick";
const CAPTURE: &str = "Capture and clipboard";
const SETTINGS: &str = "Settings, model and speed";

impl PageId {
    pub(super) fn page(self, session: &Session) -> Page {
        let titled = |title: &str, items| (title.to_owned(), items);
        let (title, items) = match &self {
            Self::Main => (crate::window::title(session), main(session)),
            Self::Games => titled(GAMES, games::list()),
            Self::Compiled => titled("Compiled games", games::compiled()),
            Self::Basic => titled("BASIC", games::basic()),
            Self::Models => titled("Model", games::models(session)),
            Self::Files { folder, purpose } => files::list(folder.as_deref(), *purpose),
            Self::Tape => titled(media_label(session), media(session)),
            Self::Drive(drive) => (discs::title(*drive), discs::drive(session, *drive)),
            Self::DiscPrograms => titled("Programs on the disc", discs::programs(session)),
            Self::Save => titled("Save state", states::save(session)),
            Self::Load => titled("Load state", states::load(session)),
            Self::Resume => titled("Resume an earlier run", states::resume(session)),
            Self::Pokes => titled("POKEs", pokes::list(session)),
            Self::PokeValue(trainer) => titled(&trainer.name, pokes::values(trainer)),
            Self::Entry(entry) => entry.page(session),
            Self::Keys => titled(KEYS, keys::list()),
            Self::Joystick => titled("Joystick and pad as keys", keys::joystick(session)),
            Self::JoystickKey(switch) => (
                format!("The key for {}", JoystickKeys::SWITCHES[*switch]),
                keys::keys_for(session, *switch),
            ),
            Self::Help => titled("Help with keys", keys::help()),
            Self::Capture => titled(CAPTURE, capture()),
            Self::Settings => titled(SETTINGS, settings(session)),
        };
        Page { title, items, selected: 0, is_first: false, id: self, top: 0 }
    }
}

fn main(session: &Session) -> Vec<Item> {
    let first = [
        Item::new(
            "Continue",
            "Arrows and Enter choose, Esc goes back. So do the mouse and a gamepad.",
            Run(Command::Menu),
        ),
        Item::new(GAMES, "The games that come with Typein, and yours", Go(PageId::Games)),
        games::open_a_file(),
        Item::new(media_label(session), "Change what is in the machine", Go(PageId::Tape)),
        Item::new("Save state", "Keep this moment, to come back to", Go(PageId::Save)),
        Item::new("Load state", "Go back to a moment, or to an earlier run", Go(PageId::Load)),
        Item::new("POKEs", "Type one, or take them from a .pok file", Go(PageId::Pokes)),
        Item::new(KEYS, "The machine's keyboard, the joystick as keys, and help", Go(PageId::Keys)),
        Item::new(CAPTURE, "Screenshots, recordings, copying and pasting", Go(PageId::Capture)),
        Item::new(
            SETTINGS,
            "The machine, its CPU's speed, picture and sound",
            Go(PageId::Settings),
        ),
    ];
    let help = "Start it from the beginning; this run can still be resumed";
    let restart =
        session.file().map(|_| Item::new("Restart the game", help, Run(Command::Restart)));
    let last = [
        Item::new("Reset", "Switch the machine off and on again", Run(Command::Reset)),
        Item::new("Quit", "Next time, you can resume from here", Run(Command::Quit)),
    ];
    first.into_iter().chain(restart).chain(last).collect()
}

fn has_discs(session: &Session) -> bool {
    session.model().family == Family::Cpc
}

fn media_label(session: &Session) -> &'static str {
    if has_discs(session) { "Tape and discs" } else { "Tape" }
}

fn media(session: &Session) -> Vec<Item> {
    let discs = if has_discs(session) { discs::list(session) } else { Vec::new() };
    discs.into_iter().chain(tape::list(session)).collect()
}

fn capture() -> Vec<Item> {
    vec![
        Item::new("Screenshot", "A new PNG file in the data folder", Run(Command::Screenshot)),
        Item::new(
            "Start or stop recording",
            "A new animated GIF in the data folder",
            Run(Command::Record),
        ),
        Item::new("Copy the screen's text", "Puts it on the clipboard", Run(Command::Copy)),
        Item::new(
            "Paste",
            "Types the clipboard's text; at the prompt, as lines of BASIC",
            Run(Command::Paste),
        ),
    ]
}

fn settings(session: &Session) -> Vec<Item> {
    let model = Item::new("Model", "Start again on another machine", Go(PageId::Models))
        .with_value(format!("{}  ▶", session.model().id));
    let item = |(setting, value): (&Setting, Value)| {
        Item::new(setting_label(setting.name), setting.help, Action::Adjust(setting.name))
            .with_value(value.to_string())
    };
    [model].into_iter().chain(session.settings().iter().map(item)).collect()
}

/// `tape-speed` as `Tape speed`.
pub(crate) fn setting_label(name: &str) -> String {
    capitalised(match name {
        "ay" => "AY sound chip",
        "crtc" => "CRTC",
        "issue" => "Board issue",
        settings::CPU_SPEED => "CPU speed",
        settings::FIT => "Scale to fit",
        settings::MODEL => "Default model",
        _ => return capitalised(&name.replace('-', " ")),
    })
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
