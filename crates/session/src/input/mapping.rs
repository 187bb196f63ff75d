//! Which of the machine's keys one of the user's stands for.

use super::layout::{self, KEYPAD_DIGITS, ROWS};
use super::{Key, Press};
use typein_machine::{KeyCap, Keyboard, Keys};

pub(crate) fn shift(keyboard: &Keyboard, key: Key) -> Option<Keys> {
    match key {
        Key::LeftShift | Key::RightShift => keyboard.named("shift"),
        Key::LeftCtrl | Key::RightCtrl => keyboard.named("control"),
        _ => None,
    }
}

/// The chords to press in turn.
pub(crate) fn by_character(keyboard: &Keyboard, press: Press) -> Vec<Keys> {
    let held = |is_held: bool, name| keyboard.named(name).filter(|_| is_held).unwrap_or_default();
    let control = held(press.control, "control");
    if let Some(keys) = named(keyboard, press.key) {
        // A Spectrum's arrows are shifted keys already.
        let is_chord = keys.overlaps(keyboard.modifiers);
        return vec![if is_chord { keys } else { keys | control | held(press.shift, "shift") }];
    }
    let Some(character) = press.character else { return Vec::new() };
    if !press.control {
        return (keyboard.chords)(character);
    }
    let own_key = keyboard.named(character.encode_utf8(&mut [0; 4]));
    let chord = own_key.or((keyboard.chords)(character).pop()).or(by_position(keyboard, press.key));
    Vec::from_iter(chord.map(|keys| keys | control))
}

/// The key that is as far along the same row, counted from 1, Q, A or Z.
pub(crate) fn by_position(keyboard: &Keyboard, key: Key) -> Option<Keys> {
    let cap = |name: &str| keyboard.caps.iter().find(|cap| cap.name == name);
    let (row, column) = match key {
        Key::Space => return keyboard.named("space"),
        Key::CapsLock => return keyboard.named("caps-lock"),
        _ => match layout::place(key) {
            Some(place) => place,
            None => return named(keyboard, key).filter(|keys| !keys.overlaps(keyboard.modifiers)),
        },
    };
    let first = cap(&ROWS[row].1[..1])?;
    let x = first.x + first.width * column as u8;
    let is_there = |cap: &&KeyCap| (cap.x, cap.y) == (x, first.y) && cap.name.chars().count() == 1;
    keyboard.caps.iter().find(is_there).map(|cap| cap.key)
}

/// A key that types no character, or that a CPC has on its own keypad.
fn named(keyboard: &Keyboard, key: Key) -> Option<Keys> {
    if let Some(digit) = KEYPAD_DIGITS.iter().position(|&own| own == key) {
        return keyboard.named(&format!("f{digit}")).or(keyboard.named(&digit.to_string()));
    }
    let names: &[&str] = match key {
        Key::Enter => &["enter"],
        Key::NumPadEnter => &["small-enter", "enter"],
        Key::NumPadDot => &["f."],
        Key::Backspace => &["backspace"],
        Key::Delete => &["delete"],
        Key::Tab => &["tab", "extend"],
        Key::Home | Key::End | Key::Insert => &["copy", "edit"],
        Key::Up => &["up"],
        Key::Down => &["down"],
        Key::Left => &["left"],
        Key::Right => &["right"],
        _ => &[],
    };
    names.iter().find_map(|name| keyboard.named(name))
}
