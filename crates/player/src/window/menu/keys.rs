//! The pages about keys and the joystick.

use super::Action::{self, Go, Run};
use super::Item;
use super::pages::{PageId, capitalised};
use crate::window::command::{self, Command};
use typein_session::Session;
use typein_session::input::JoystickKeys;

/// Up, down, left, right and fire.
const PRESETS: [(&str, &str); 5] = [
    ("Q A O P, Space", "q a o p space"),
    ("Q A O P, M", "q a o p m"),
    ("W S A D, Space", "w s a d space"),
    ("7 6 5 8, 0", "7 6 5 8 0"),
    ("Cursor keys, Space", "up down left right space"),
];

pub(super) fn list() -> Vec<Item> {
    vec![
        Item::new(
            "Keyboard",
            "Show or hide the machine's own keys, which can be clicked",
            Run(Command::Keyboard),
        ),
        Item::new(
            "Joystick and pad as keys",
            "For a game that is played with keys such as Q, A, O and P",
            Go(PageId::Joystick),
        ),
        Item::new(
            "Arrows as joystick or cursor keys",
            "Swaps them, until another file is opened",
            Run(Command::SwapArrows),
        ),
        Item::new("Help with keys", "What the function keys and a gamepad do", Go(PageId::Help)),
    ]
}

pub(super) fn joystick(session: &Session) -> Vec<Item> {
    let now = session.joystick_keys();
    let choice = |label: &str, help: &str, keys| {
        Item::new(label, help, Run(Command::MapJoystick(keys))).ticked(keys == now)
    };
    let preset = |(label, names): (&str, &str)| {
        let help = "The arrows, Alt and a gamepad press these keys. It is kept for this file.";
        choice(label, help, JoystickKeys::parse(names, session.keyboard()))
    };
    let switch = |(index, name): (usize, &&str)| {
        let key = now.and_then(|keys| keys.name(index)).map_or("none".to_owned(), capitalised);
        Item::new(capitalised(name), "Choose the key for it", Go(PageId::JoystickKey(index)))
            .with_value(format!("{key}  ▶"))
    };
    let own = choice("The machine's joystick", "The arrows and a gamepad press no keys", None);
    let switches = JoystickKeys::SWITCHES.iter().enumerate().map(switch);
    let presets = [own].into_iter().chain(PRESETS.map(preset));
    presets.chain([Item::heading("Keys of your own")]).chain(switches).collect()
}

/// For one of the joystick's switches.
pub(super) fn keys_for(session: &Session, switch: usize) -> Vec<Item> {
    let now = session.joystick_keys().unwrap_or_default();
    let item = |name: Option<&'static str>| {
        let command = Run(Command::MapJoystick(Some(now.with(switch, name))));
        Item::new(capitalised(name.unwrap_or("none")), "Press the key, or choose it here", command)
            .ticked(name == now.name(switch))
    };
    let mut names = Vec::from_iter(session.keyboard().caps.iter().map(|cap| cap.name));
    names.sort_by_key(|name| (name.chars().count() == 1, *name));
    names.dedup();
    [None].into_iter().chain(names.into_iter().map(Some)).map(item).collect()
}

pub(super) fn help() -> Vec<Item> {
    let hotkeys = command::hotkeys().map(|hotkey| (hotkey.does, hotkey.name));
    let row = |(does, key): (&str, &str)| Item::new(does, "", Action::Nothing).with_value(key);
    hotkeys.into_iter().chain(command::OTHER_CONTROLS).map(row).collect()
}
