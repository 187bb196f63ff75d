//! Input and sizes through minifb alone, which on Windows and macOS names keys by their places.

use super::super::input::{Input, Press, Source};
use super::super::view::{Point, Size};
use super::{Desktop, new_window, size_of};
use anyhow::Result;
use minifb::{InputCallback, MouseButton, MouseMode, Window};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Sender;
use typein_session::input::{Key, layout};

/// The source of a character that came with no key, as one from a dead key does.
const NO_KEY: Source = Source::Key(u32::MAX);

pub(super) struct Portable {
    inputs: Sender<Input>,
    keys: Rc<RefCell<KeyLog>>,
    pointer: Point,
    button_is_down: bool,
    is_active: bool,
    ordinary_size: Size,
}

/// Pairs each key with the character that follows it.
#[derive(Default)]
struct KeyLog {
    inputs: Vec<Input>,
    down: Vec<Key>,
}

struct Callback(Rc<RefCell<KeyLog>>);

impl Portable {
    pub fn attach(window: &mut Window, inputs: Sender<Input>) -> Self {
        let keys = Rc::default();
        window.set_input_callback(Box::new(Callback(Rc::clone(&keys))));
        let (pointer, ordinary_size) = (Point::default(), size_of(window));
        Self { inputs, keys, pointer, button_is_down: false, is_active: false, ordinary_size }
    }

    /// minifb cannot change a window, so another takes its place.
    fn replace(&mut self, window: &mut Window, title: &str, fills_screen: bool) -> Result<()> {
        *window = new_window(title, self.ordinary_size, fills_screen)?;
        window.set_input_callback(Box::new(Callback(Rc::clone(&self.keys))));
        self.keys.borrow_mut().lose_focus();
        Ok(())
    }

    fn mouse_inputs(&mut self, window: &Window) -> Vec<Input> {
        let mut inputs = Vec::new();
        if let Some((x, y)) = window.get_unscaled_mouse_pos(MouseMode::Discard) {
            let pointer = Point { x: x as i32, y: y as i32 };
            if std::mem::replace(&mut self.pointer, pointer) != pointer {
                inputs.push(Input::PointerMoved(pointer));
            }
        }
        let is_down = window.get_mouse_down(MouseButton::Left);
        if std::mem::replace(&mut self.button_is_down, is_down) != is_down {
            inputs.push(if is_down {
                Input::Click(self.pointer)
            } else {
                Input::Release(Source::Mouse)
            });
        }
        let upwards =
            window.get_scroll_wheel().map(|(_, upwards)| upwards).filter(|&upwards| upwards != 0.0);
        inputs.extend(upwards.map(|upwards| Input::Wheel(-upwards.signum() as i32)));
        inputs
    }
}

impl Desktop for Portable {
    fn poll(&mut self, window: &mut Window) {
        let was_active = std::mem::replace(&mut self.is_active, window.is_active());
        if was_active && !self.is_active {
            self.keys.borrow_mut().lose_focus();
        }
        let mut inputs = std::mem::take(&mut self.keys.borrow_mut().inputs);
        inputs.extend(self.mouse_inputs(window));
        inputs.extend((was_active != self.is_active).then_some(Input::Exposed));
        // The receiver outlives the window.
        let _ = inputs.into_iter().try_for_each(|input| self.inputs.send(input));
    }

    fn set_fullscreen(&mut self, window: &mut Window, title: &str, on: bool) -> Result<()> {
        if on {
            self.ordinary_size = size_of(window);
        }
        self.replace(window, title, on)
    }

    fn resize(&mut self, window: &mut Window, title: &str, size: Size) -> Result<()> {
        self.ordinary_size = size;
        self.replace(window, title, false)
    }
}

impl InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            self.0.borrow_mut().character(character);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.0.borrow_mut().key(own_key(key), is_down);
    }
}

fn own_key(key: minifb::Key) -> Key {
    macro_rules! same_names {
        ($($name:ident,)*) => {
            match key {
                $(minifb::Key::$name => Key::$name,)*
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
        RightCtrl, LeftAlt, RightAlt, NumPad0, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6,
        NumPad7, NumPad8, NumPad9, NumPadDot, NumPadEnter,
    }
}

impl KeyLog {
    fn key(&mut self, key: Key, is_down: bool) {
        let (source, is_repeat) =
            (Source::Key(key as u32), key != Key::Unknown && self.down.contains(&key));
        self.down.retain(|&other| other != key);
        if !is_down {
            return self.inputs.push(Input::Release(source));
        }
        let any_down = |keys: [Key; 2]| keys.iter().any(|key| self.down.contains(key));
        let shift = any_down([Key::LeftShift, Key::RightShift]);
        // Windows gives AltGr as Ctrl and Alt.
        let control =
            any_down([Key::LeftCtrl, Key::RightCtrl]) && !self.down.contains(&Key::RightAlt);
        let character = layout::letter(key).filter(|_| control);
        self.inputs.push(Input::Press(Press { source, key, character, shift, control, is_repeat }));
        self.down.push(key);
    }

    fn character(&mut self, character: char) {
        if let Some(Input::Press(press)) = self.inputs.last_mut()
            && (press.character.is_none() || press.control)
        {
            press.character = Some(character);
            return;
        }
        let (key, character) = (Key::Unknown, Some(character));
        let press = Press {
            source: NO_KEY,
            key,
            character,
            shift: false,
            control: false,
            is_repeat: false,
        };
        self.inputs.extend([Input::Press(press), Input::Release(NO_KEY)]);
    }

    fn lose_focus(&mut self) {
        self.down.clear();
        self.inputs.push(Input::FocusLost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn presses(log: &KeyLog) -> Vec<(Key, Option<char>, bool)> {
        let press = |input: &Input| match input {
            Input::Press(press) => Some((press.key, press.character, press.control)),
            _ => None,
        };
        log.inputs.iter().filter_map(press).collect()
    }

    #[test]
    fn a_character_goes_with_its_key_and_a_second_one_stands_alone() {
        let mut log = KeyLog::default();
        log.key(Key::Key3, true);
        "^3".chars().for_each(|character| log.character(character));
        assert_eq!(
            presses(&log),
            [(Key::Key3, Some('^'), false), (Key::Unknown, Some('3'), false)]
        );
        assert_eq!(log.inputs.last(), Some(&Input::Release(NO_KEY)));
    }

    #[test]
    fn ctrl_keeps_its_letter_but_altgr_is_not_ctrl() {
        let mut log = KeyLog::default();
        [Key::LeftCtrl, Key::G, Key::RightAlt, Key::Q]
            .into_iter()
            .for_each(|key| log.key(key, true));
        log.character('@');
        assert_eq!(presses(&log)[1], (Key::G, Some('g'), true));
        assert_eq!(presses(&log)[3], (Key::Q, Some('@'), false));
    }
}
