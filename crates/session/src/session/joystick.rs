//! The keys that the joystick presses for the open file.

use super::Session;
use crate::input::JoystickKeys;
use anyhow::Result;

const CHOSEN_KEYS: &str = "joystick-keys";

#[doc(hidden)]
impl Session {
    /// `None` while it works the machine's own joystick.
    pub fn joystick_keys(&self) -> Option<JoystickKeys> {
        self.inputs.joystick_keys
    }

    /// It is remembered for the open file.
    pub fn set_joystick_keys(&mut self, keys: Option<JoystickKeys>) -> Result<()> {
        self.inputs.joystick_keys = keys.filter(|keys| !keys.is_empty());
        self.remember(CHOSEN_KEYS, &keys.unwrap_or_default().to_string())
    }

    pub(super) fn recall_joystick_keys(&mut self) {
        let names = self.remembered(CHOSEN_KEYS).unwrap_or_default();
        self.inputs.joystick_keys = JoystickKeys::parse(&names, self.keyboard());
    }
}
