//! What is on each page.

use super::Action::{self, Go, Run};
use super::files::{self, Purpose};
use super::{Item, Page, tape};
use crate::window::command::{self, Command};
use std::path::PathBuf;
use std::time::Duration;
use typein_session::pokes::Trainer;
use typein_session::{SLOTS, Session};

#[derive(Clone)]
pub(crate) enum Topic {
    Main,
    Games,
    /// With no folder, the one that was browsed last.
    Files {
        folder: Option<PathBuf>,
        purpose: Purpose,
    },
    Tape,
    Save,
    Load,
    Pokes,
    PokeValue(Trainer),
    Capture,
    Settings,
    Keys,
}

impl Topic {
    pub(super) fn page(self, session: &Session) -> Page {
        let titled = |title: &str, items| (title.to_owned(), items);
        let (title, items) = match &self {
            Self::Main => (crate::window::title(session), main(session)),
            Self::Games => titled("Games", games(session)),
            Self::Files { folder, purpose } => files::list(folder.as_deref(), *purpose),
            Self::Tape => titled("Tape", tape::list(session)),
            Self::Save => titled(
                "Save state",
                slots(session, Command::Save, "Keeps the machine as it is now"),
            ),
            Self::Load => {
                titled("Load state", slots(session, Command::Load, "Goes back to that moment"))
            }
            Self::Pokes => titled("POKEs", pokes(session)),
            Self::PokeValue(trainer) => titled(&trainer.name, poke_values(trainer)),
            Self::Capture => titled("Capture and clipboard", capture()),
            Self::Settings => titled("Settings", settings(session)),
            Self::Keys => titled("Help with keys", keys()),
        };
        Page { title, items, selected: 0, topic: self, top: 0 }
    }
}

fn main(session: &Session) -> Vec<Item> {
    let browse = Topic::Files { folder: None, purpose: Purpose::Start };
    let pokes = Item::new("POKEs", "Cheats from the .pok file beside this one", Go(Topic::Pokes));
    let first = [
        Item::new(
            "Continue",
            "Arrows and Enter choose, Esc goes back. So do the mouse and a gamepad.",
            Run(Command::Menu),
        ),
        Item::new("Games", "The games that come with Typein", Go(Topic::Games)),
        Item::new(
            "Open a file",
            "A tape, a snapshot, a BASIC listing, or a zip of one",
            Go(browse),
        ),
        Item::new("Tape", "Play, stop, wind or change the tape", Go(Topic::Tape)),
        Item::new("Save state", "Keep this moment, to come back to", Go(Topic::Save)),
        Item::new("Load state", "Go back to a moment that you kept", Go(Topic::Load)),
    ];
    let last = [
        Item::new(
            "Keyboard",
            "Show or hide the machine's own keys, which can be clicked",
            Run(Command::Keyboard),
        ),
        Item::new(
            "Capture and clipboard",
            "Screenshots, recordings, copying and pasting",
            Go(Topic::Capture),
        ),
        Item::new("Settings", "Picture, sound, keys and hardware", Go(Topic::Settings)),
        Item::new("Help with keys", "What the function keys and a gamepad do", Go(Topic::Keys)),
        Item::new("Reset", "Switch the machine off and on again", Run(Command::Reset)),
        Item::new("Quit", "Next time, --resume goes on from here", Run(Command::Quit)),
    ];
    first.into_iter().chain((!session.trainers().is_empty()).then_some(pokes)).chain(last).collect()
}

fn games(session: &Session) -> Vec<Item> {
    let item = |game: typein_games::Game| {
        Item::new(capitalised(game.name), game.summary(), Run(Command::Play(game.tape.path)))
    };
    let other = session.family().other();
    let elsewhere = |game: typein_games::Game| {
        let help = format!("For the {}: run {} {}", other.title, other.command, game.name);
        Item { help, ..Item::remark(capitalised(game.name)) }.with_value(other.command)
    };
    session.family().games().map(item).chain(other.games().map(elsewhere)).collect()
}

fn slots(session: &Session, command: fn(u8) -> Command, help: &str) -> Vec<Item> {
    let item = |number| {
        let help = format!("{help}. F2 saves to slot 1 and F3 loads it, without the menu.");
        let item = Item::new(format!("Slot {number}"), help, Run(command(number)));
        match session.slot(number) {
            Some(slot) => {
                let age = age(slot.age.unwrap_or_default());
                Item { picture: Some(slot.picture), ..item.with_value(age) }
            }
            None => item.with_value("empty"),
        }
    };
    SLOTS.map(item).collect()
}

fn age(time: Duration) -> String {
    match time.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

fn pokes(session: &Session) -> Vec<Item> {
    let item =
        |trainer: &Trainer| match trainer.asks_for_value() {
            true => {
                Item::new(&trainer.name, "Asks for a number", Go(Topic::PokeValue(trainer.clone())))
            }
            false => poke(&trainer.name, trainer.clone())
                .with_value(if session.has_cheat(trainer) { "✓" } else { "" }),
        };
    session.trainers().iter().map(item).collect()
}

fn poke_values(trainer: &Trainer) -> Vec<Item> {
    (0..=u8::MAX).map(|value| poke(&value.to_string(), trainer.with_answer(value))).collect()
}

fn poke(label: &str, trainer: Trainer) -> Item {
    let pokes = trainer
        .pokes
        .iter()
        .map(|poke| format!("POKE {},{}", poke.address, poke.value.unwrap_or(0)));
    Item::new(label, pokes.take(32).collect::<Vec<_>>().join(": "), Run(Command::Cheat(trainer)))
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
    let item = |(setting, value): (
        &typein_session::settings::Setting,
        typein_session::settings::Value,
    )| {
        Item::new(setting_label(setting.name), setting.help, Action::Adjust(setting.name))
            .with_value(value.to_string())
    };
    session.settings().iter().map(item).collect()
}

fn keys() -> Vec<Item> {
    let hotkeys = command::hotkeys().map(|hotkey| (hotkey.does, hotkey.name));
    let row = |(does, key): (&str, &str)| Item::new(does, "", Action::Nothing).with_value(key);
    hotkeys.into_iter().chain(command::OTHER_CONTROLS).map(row).collect()
}

/// `tape-speed` as `Tape speed`.
pub(crate) fn setting_label(name: &str) -> String {
    match name {
        "crtc" => "CRTC".to_owned(),
        "issue" => "Board issue".to_owned(),
        _ => capitalised(&name.replace('-', " ")),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
