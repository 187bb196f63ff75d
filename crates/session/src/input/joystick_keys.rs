//! The machine's keys that the joystick presses, for a game that reads no joystick.

use std::fmt;
use typein_machine::{Keyboard, Keys};

const NO_KEY: &str = "none";

/// A key for each of the [`SWITCHES`](Self::SWITCHES), by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JoystickKeys([Option<&'static str>; 6]);

impl JoystickKeys {
    pub const SWITCHES: [&str; 6] = ["up", "down", "left", "right", "fire", "second fire"];

    /// From names with spaces between them. `None` if the machine has none of those keys.
    pub fn parse(names: &str, keyboard: &'static Keyboard) -> Option<Self> {
        let mut names = names.split_whitespace();
        let known = |name: &str| keyboard.names().map(|(own, _)| own).find(|&own| own == name);
        Some(Self([(); 6].map(|()| names.next().and_then(known)))).filter(|it| !it.is_empty())
    }

    pub fn name(self, switch: usize) -> Option<&'static str> {
        self.0[switch]
    }

    pub fn with(mut self, switch: usize, name: Option<&'static str>) -> Self {
        self.0[switch] = name;
        self
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(super) fn pressed(self, closed: [bool; 6], keyboard: &Keyboard) -> Keys {
        let names = self.0.into_iter().zip(closed).filter_map(|(name, on)| name.filter(|_| on));
        names.filter_map(|name| keyboard.named(name)).fold(Keys::NONE, |all, key| all | key)
    }
}

impl fmt::Display for JoystickKeys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.map(|name| name.unwrap_or(NO_KEY)).join(" "))
    }
}
