//! Makes input of minifb's key and character callbacks, as Windows and macOS call them.

use crate::window::input::{Input, Press, Source};
use typein_session::input::{Key, layout};

/// The source of a character that came with no key, as one from a dead key does.
const NO_KEY: Source = Source::Key(u32::MAX);
/// macOS gives these as the characters of arrows and function keys.
const FUNCTION_CHARACTERS: std::ops::RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

/// Pairs each key with the character that follows it.
#[derive(Default)]
pub(super) struct KeyLog {
    inputs: Vec<Input>,
    down: Vec<minifb::Key>,
    /// Only on Windows.
    alts: Option<AltKeys>,
}

/// What Windows says of the Alt keys, which minifb does not report there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AltKeys {
    pub left: bool,
    /// Flips at each press, and so shows one that is over already.
    pub left_toggle: bool,
    pub right: bool,
}

impl KeyLog {
    pub fn take(&mut self) -> Vec<Input> {
        std::mem::take(&mut self.inputs)
    }

    /// Comes before each key, and after each batch of them.
    pub fn update_alts(&mut self, now: AltKeys) {
        let before = self.alts.replace(now).unwrap_or(now);
        let (key, source) = (Key::LeftAlt, source_of(minifb::Key::LeftAlt));
        let is_pressed = now.left_toggle != before.left_toggle || (now.left && !before.left);
        if is_pressed && !before.left {
            self.inputs.push(Input::Press(plain_press(source, key, None)));
        }
        if !now.left && (before.left || is_pressed) {
            self.inputs.push(Input::Release(source));
        }
        // AltGr is a left Ctrl, and then a right Alt.
        if now.right && self.down.contains(&minifb::Key::LeftCtrl) {
            self.key(minifb::Key::LeftCtrl, false);
            self.inputs.retain(|it| !matches!(it, Input::Press(Press { key: Key::LeftCtrl, .. })));
        }
    }

    pub fn key(&mut self, own: minifb::Key, is_down: bool) {
        use minifb::Key::{LeftCtrl, LeftShift, LeftSuper, RightCtrl, RightShift, RightSuper};
        let (key, source, was_down) = (own_key(own), source_of(own), self.down.contains(&own));
        let alts = self.alts.unwrap_or_default();
        // macOS reports all eight modifiers whenever one of them changes.
        if (is_modifier(own) && is_down == was_down) || (is_down && own == LeftCtrl && alts.right) {
            return;
        }
        self.down.retain(|&other| other != own);
        if !is_down {
            return self.inputs.push(Input::Release(source));
        }
        let any_down = |keys: [minifb::Key; 2]| keys.iter().any(|key| self.down.contains(key));
        let press = Press {
            shift: any_down([LeftShift, RightShift]),
            control: any_down([LeftCtrl, RightCtrl]),
            is_repeat: was_down && key != Key::Unknown,
            ..plain_press(source, key, None)
        };
        self.inputs.extend(match key {
            Key::F4 if alts.left => Some(Input::Close),
            // A Mac has no Insert key.
            Key::V | Key::C if self.is_command_down() => {
                let (shift, control) = (key == Key::V, key == Key::C);
                Some(Input::Press(Press { key: Key::Insert, shift, control, ..press }))
            }
            _ if self.is_command_down() || [LeftSuper, RightSuper].contains(&own) => None,
            _ => {
                let character = layout::letter(key).filter(|_| press.control);
                Some(Input::Press(Press { character, ..press }))
            }
        });
        self.down.push(own);
    }

    pub fn character(&mut self, character: char) {
        let is_typed = !character.is_control() && !FUNCTION_CHARACTERS.contains(&character);
        if !is_typed || self.is_command_down() {
            return;
        }
        // Windows also takes Ctrl and the left Alt for AltGr.
        let is_alt_gr = self.alts.is_some_and(|alts| alts.left);
        let typing_key = self.down.last().filter(|&&key| !is_modifier(key));
        if let Some(Input::Press(press)) = self.inputs.last_mut()
            && typing_key.is_some_and(|&key| source_of(key) == press.source)
            && (press.character.is_none() || press.control)
        {
            (press.character, press.control) = (Some(character), press.control && !is_alt_gr);
            return;
        }
        let press = plain_press(NO_KEY, Key::Unknown, Some(character));
        self.inputs.extend([Input::Press(press), Input::Release(NO_KEY)]);
    }

    pub fn lose_focus(&mut self) {
        self.down.clear();
        self.alts = None;
        self.inputs.push(Input::FocusLost);
    }

    fn is_command_down(&self) -> bool {
        self.down.iter().any(|key| matches!(key, minifb::Key::LeftSuper | minifb::Key::RightSuper))
    }
}

fn source_of(key: minifb::Key) -> Source {
    Source::Key(key as u32)
}

fn plain_press(source: Source, key: Key, character: Option<char>) -> Press {
    Press { source, key, character, shift: false, control: false, is_repeat: false }
}

fn is_modifier(key: minifb::Key) -> bool {
    use minifb::Key::*;
    matches!(key, LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt)
        || matches!(key, LeftSuper | RightSuper)
}

fn own_key(key: minifb::Key) -> Key {
    macro_rules! same_names {
        ($($name:ident,)*) => {
            match key {
                $(minifb::Key::$name => Key::$name,)*
                // Windows never gives it.
                minifb::Key::LeftAlt => Key::MacOption,
                _ => Key::Unknown,
            }
        };
    }
    same_names! {
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, A, B, C, D, E, F, G, H, I, J, K,
        L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11,
        F12, Up, Down, Left, Right, Apostrophe, Backquote, Backslash, Comma, Equal, LeftBracket,
        Minus, Period, RightBracket, Semicolon, Slash, Backspace, Delete, End, Enter, Escape, Home,
        Insert, PageDown, PageUp, Pause, Space, Tab, CapsLock, LeftShift, RightShift, LeftCtrl,
        RightCtrl, RightAlt, NumPad0, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6,
        NumPad7, NumPad8, NumPad9, NumPadDot, NumPadEnter,
    }
}

#[cfg(test)]
#[path = "key_log_tests.rs"]
mod tests;
