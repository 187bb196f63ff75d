//! The browser's names for keys and buttons, and the machine's keyboard for it to draw.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use typein_machine::{KeyCap, Keyboard, Keys};
use typein_session::input::layout::{KEYPAD_DIGITS, ROWS};
use typein_session::input::{Button, Key, layout};

/// From a `KeyboardEvent.code`.
pub fn key(code: &str) -> Key {
    let letter = code.strip_prefix("Key").or(code.strip_prefix("Digit"));
    if let Some(letter) = letter.and_then(|it| it.to_ascii_lowercase().parse().ok()) {
        let mut keys = ROWS.iter().flat_map(|(keys, _)| keys.iter().copied());
        return keys.find(|&key| layout::letter(key) == Some(letter)).unwrap_or(Key::Unknown);
    }
    let digit = code.strip_prefix("Numpad").and_then(|it| it.parse::<usize>().ok());
    if let Some(&key) = digit.and_then(|digit| KEYPAD_DIGITS.get(digit)) {
        return key;
    }
    match code {
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Quote" => Key::Apostrophe,
        "Backquote" => Key::Backquote,
        "Backslash" => Key::Backslash,
        "Comma" => Key::Comma,
        "Equal" => Key::Equal,
        "BracketLeft" => Key::LeftBracket,
        "BracketRight" => Key::RightBracket,
        "Minus" => Key::Minus,
        "Period" => Key::Period,
        "Semicolon" => Key::Semicolon,
        "Slash" => Key::Slash,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "End" => Key::End,
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Home" => Key::Home,
        "Insert" => Key::Insert,
        "Space" => Key::Space,
        "Tab" => Key::Tab,
        "CapsLock" => Key::CapsLock,
        "ShiftLeft" => Key::LeftShift,
        "ShiftRight" => Key::RightShift,
        "ControlLeft" => Key::LeftCtrl,
        "ControlRight" => Key::RightCtrl,
        "AltLeft" => Key::LeftAlt,
        "NumpadDecimal" => Key::NumPadDot,
        "NumpadEnter" => Key::NumPadEnter,
        _ => Key::Unknown,
    }
}

pub fn button(name: &str) -> Option<Button> {
    Some(match name {
        "up" => Button::Up,
        "down" => Button::Down,
        "left" => Button::Left,
        "right" => Button::Right,
        "fire" => Button::South,
        "fire2" => Button::East,
        "space" => Button::West,
        "enter" => Button::Select,
        _ => return None,
    })
}

/// The names have spaces between them.
pub fn chord(keyboard: &Keyboard, names: &str) -> Result<Keys> {
    let add = |all: Keys, name| Some(all | keyboard.named(name)?);
    names.split(' ').try_fold(Keys::NONE, add).context("the machine has no such key")
}

pub fn caps(keyboard: &Keyboard) -> Value {
    let describe = |cap: &KeyCap| {
        json!({
            "name": cap.name, "isShift": cap.key.overlaps(keyboard.modifiers),
            "place": [cap.x, cap.y, cap.width, cap.height],
            "label": cap.label, "symbol": cap.symbol, "keyword": cap.keyword,
            "above": cap.above, "below": cap.below,
        })
    };
    keyboard.caps.iter().map(describe).collect()
}
