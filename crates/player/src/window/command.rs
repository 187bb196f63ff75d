//! What the window can be told to do, and the keys that tell it.

use super::input::{Button, Input, Press};
use std::path::PathBuf;
use typein_machine::{Drive, ModelId};
use typein_session::input::{JoystickKeys, Key};
use typein_session::pokes::Trainer;
use typein_session::settings::{FULLSCREEN, KEYBOARD, MUTE, SCANLINES, VOLUME};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Opens it or closes it.
    Menu,
    Keyboard,
    Save(u8),
    Load(u8),
    /// An earlier run, by its place in the list.
    Resume(usize),
    SaveSnapshot(PathBuf),
    /// Or goes on, after a pause or a BREAK.
    Pause,
    /// For as long as its key is held.
    Rewind,
    FastForward,
    SwapArrows,
    MapJoystick(Option<JoystickKeys>),
    Adjust {
        name: &'static str,
        up: bool,
    },
    Screenshot,
    Record,
    Copy,
    Paste,
    Open(PathBuf),
    /// A bundled game, by its name.
    Play(&'static str),
    PlayCompiled(&'static str),
    Restart,
    SwitchOn(ModelId),
    UseModel(ModelId),
    RunFromDisc(String),
    InsertDisc(PathBuf, Drive),
    Eject(Drive),
    SaveDisc(PathBuf, Drive),
    Insert(PathBuf),
    PlayOrStopTape,
    WindTo(usize),
    Cheat(Trainer),
    /// One that has been typed.
    Poke(Trainer),
    /// Starts the file again on the bigger model that has been offered.
    TakeOffer,
    Reset,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum With {
    Nothing,
    Shift,
    Control,
}

pub(super) struct Hotkey {
    key: Key,
    with: With,
    pub name: &'static str,
    pub does: &'static str,
    command: Command,
}

/// For the page of help: what is done, and by what.
pub(super) const OTHER_CONTROLS: [(&str, &str); 8] = [
    ("BREAK or ESC", "Esc"),
    ("SYMBOL SHIFT or CTRL", "Ctrl"),
    ("Joystick's fire", "Space or Alt"),
    ("Gamepad: fire, second fire", "A, B"),
    ("Gamepad: Space, Enter", "X, Select"),
    ("Gamepad: the keyboard", "Y"),
    ("Gamepad: the menu", "Start"),
    ("Gamepad: rewind, fast-forward", "L, R"),
];

pub(super) fn hotkeys() -> [Hotkey; 21] {
    use With::{Control, Nothing, Shift};
    let hotkey = |key, with, name, does, command| Hotkey { key, with, name, does, command };
    let turn = |name, up| Command::Adjust { name, up };
    [
        hotkey(Key::F1, Nothing, "F1", "Menu", Command::Menu),
        hotkey(Key::F2, Nothing, "F2", "Quick save", Command::Save(1)),
        hotkey(Key::F3, Nothing, "F3", "Quick load", Command::Load(1)),
        hotkey(Key::F3, Shift, "Shift+F3", "Resume the last run", Command::Resume(0)),
        hotkey(Key::F4, Nothing, "F4", "The machine's keyboard", Command::Keyboard),
        hotkey(
            Key::F4,
            Shift,
            "Shift+F4",
            "Keys by character or by position",
            turn(KEYBOARD, true),
        ),
        hotkey(Key::F5, Nothing, "F5", "Pause, or go on after a BREAK", Command::Pause),
        hotkey(Key::F5, Shift, "Shift+F5", "Use the bigger model on offer", Command::TakeOffer),
        hotkey(Key::F6, Nothing, "F6", "Hold to rewind", Command::Rewind),
        hotkey(Key::F7, Nothing, "F7", "Hold to fast-forward", Command::FastForward),
        hotkey(Key::F8, Nothing, "F8", "Arrows as joystick or cursor keys", Command::SwapArrows),
        hotkey(Key::F9, Nothing, "F9", "Mute", turn(MUTE, true)),
        hotkey(Key::F10, Nothing, "F10", "Quit", Command::Quit),
        hotkey(Key::F11, Nothing, "F11", "Full screen", turn(FULLSCREEN, true)),
        hotkey(Key::F11, Shift, "Shift+F11", "Scanlines", turn(SCANLINES, true)),
        hotkey(Key::F12, Nothing, "F12", "Screenshot", Command::Screenshot),
        hotkey(Key::F12, Shift, "Shift+F12", "Start or stop recording", Command::Record),
        hotkey(Key::PageUp, Nothing, "Page Up", "Louder", turn(VOLUME, true)),
        hotkey(Key::PageDown, Nothing, "Page Down", "Quieter", turn(VOLUME, false)),
        hotkey(Key::Insert, Shift, "Shift+Insert", "Paste", Command::Paste),
        hotkey(Key::Insert, Control, "Ctrl+Insert", "Copy the screen's text", Command::Copy),
    ]
}

impl Command {
    pub(super) fn of(input: Input) -> Option<Self> {
        match input {
            Input::Press(Press { key: Key::Pause, is_repeat: false, .. }) => Some(Self::Pause),
            Input::Press(press) => Self::of_key(press),
            Input::Close => Some(Self::Quit),
            Input::Pad(Button::Start) => Some(Self::Menu),
            Input::Pad(Button::North) => Some(Self::Keyboard),
            Input::Pad(Button::LeftShoulder) => Some(Self::Rewind),
            Input::Pad(Button::RightShoulder) => Some(Self::FastForward),
            _ => None,
        }
    }

    /// A shift that is held for a game does not get in the way of a key that makes nothing of it.
    fn of_key(Press { key, shift, control, is_repeat, .. }: Press) -> Option<Self> {
        let applies = |with| {
            with == With::Nothing
                || (with == With::Shift && shift)
                || (with == With::Control && control)
        };
        let hotkey =
            hotkeys().into_iter().rfind(|hotkey| hotkey.key == key && applies(hotkey.with))?;
        (!is_repeat || matches!(hotkey.command, Self::Adjust { name: VOLUME, .. }))
            .then_some(hotkey.command)
    }

    /// Empty if it has no key.
    pub(super) fn key_name(&self) -> &'static str {
        hotkeys()
            .into_iter()
            .find(|hotkey| hotkey.command == *self)
            .map_or("", |hotkey| hotkey.name)
    }

    /// Whether the menu stays open when it has been done.
    pub(super) fn leaves_menu_open(&self) -> bool {
        matches!(
            self,
            Self::Menu
                | Self::Adjust { .. }
                | Self::PlayOrStopTape
                | Self::WindTo(_)
                | Self::Cheat(_)
                | Self::MapJoystick(_)
                | Self::Eject(_)
        )
    }

    /// Whether it changes memory or media, and leaves the program running.
    pub(super) fn changes_machine(&self) -> bool {
        matches!(
            self,
            Self::Cheat(_)
                | Self::Poke(_)
                | Self::Insert(_)
                | Self::InsertDisc(..)
                | Self::Eject(_)
        )
    }

    /// Whether it puts another program, or another moment, in the place of this one.
    pub(super) fn replaces_machine(&self) -> bool {
        matches!(
            self,
            Self::Load(_)
                | Self::Resume(_)
                | Self::Open(_)
                | Self::Play(_)
                | Self::PlayCompiled(_)
                | Self::Restart
                | Self::SwitchOn(_)
                | Self::UseModel(_)
                | Self::RunFromDisc(_)
                | Self::TakeOffer
                | Self::Reset
        )
    }
}
