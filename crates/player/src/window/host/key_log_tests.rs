//! Each system's calls are in the order of minifb 0.29's `wnd_proc` and `OSXWindow.m`.

use super::*;
use crate::window::command::Command;
use minifb::Key as Own;

const NO_ALT: AltKeys = AltKeys { left: false, left_toggle: false, right: false };
const LEFT_ALT: AltKeys = AltKeys { left: true, left_toggle: true, right: false };
const RIGHT_ALT: AltKeys = AltKeys { right: true, ..NO_ALT };

fn presses(log: &mut KeyLog) -> Vec<(Key, Option<char>, bool)> {
    let press = |input| match input {
        Input::Press(press) => Some((press.key, press.character, press.control)),
        _ => None,
    };
    log.take().into_iter().filter_map(press).collect()
}

/// `WM_KEYDOWN` or `WM_SYSKEYDOWN`, and then `WM_CHAR` for each character.
fn windows_press(log: &mut KeyLog, alts: AltKeys, key: Own, text: &str) {
    assert!(![Own::LeftAlt, Own::RightAlt].contains(&key), "minifb has no scan code for Alt");
    log.update_alts(alts);
    mac_press(log, key, text);
}

/// `keyDown:`
fn mac_press(log: &mut KeyLog, key: Own, text: &str) {
    log.key(key, true);
    text.chars().for_each(|character| log.character(character));
}

/// `flagsChanged:`
fn mac_modifiers(log: &mut KeyLog, down: &[Own]) {
    use Own::*;
    for key in
        [LeftCtrl, RightCtrl, LeftShift, RightShift, LeftAlt, RightAlt, LeftSuper, RightSuper]
    {
        log.key(key, down.contains(&key));
    }
}

#[test]
fn a_character_goes_with_its_key_and_a_second_one_stands_alone() {
    let mut log = KeyLog::default();
    windows_press(&mut log, NO_ALT, Own::Key3, "^3");
    assert_eq!(log.inputs.last(), Some(&Input::Release(NO_KEY)));
    assert_eq!(
        presses(&mut log),
        [(Key::Key3, Some('^'), false), (Key::Unknown, Some('3'), false)]
    );
}

#[test]
fn the_key_beside_a_german_shift_types_though_windows_does_not_name_it() {
    let mut log = KeyLog::default();
    windows_press(&mut log, NO_ALT, Own::LeftShift, "");
    log.character('>');
    assert_eq!(
        presses(&mut log),
        [(Key::LeftShift, None, false), (Key::Unknown, Some('>'), false)]
    );
}

#[test]
fn ctrl_keeps_its_letter() {
    let mut log = KeyLog::default();
    windows_press(&mut log, NO_ALT, Own::LeftCtrl, "");
    windows_press(&mut log, NO_ALT, Own::G, "\u{7}");
    assert_eq!(presses(&mut log)[1], (Key::G, Some('g'), true));
}

#[test]
fn a_german_at_sign_comes_without_ctrl() {
    let mut log = KeyLog::default();
    windows_press(&mut log, NO_ALT, Own::LeftCtrl, "");
    // AltGr is held for long enough to repeat.
    windows_press(&mut log, RIGHT_ALT, Own::LeftCtrl, "");
    windows_press(&mut log, RIGHT_ALT, Own::Q, "@");
    assert_eq!(presses(&mut log), [(Key::Q, Some('@'), false)]);

    let mut log = KeyLog::default();
    windows_press(&mut log, NO_ALT, Own::LeftCtrl, "");
    windows_press(&mut log, LEFT_ALT, Own::Q, "@");
    assert_eq!(presses(&mut log).last(), Some(&(Key::Q, Some('@'), false)));
}

#[test]
fn alt_is_one_press_whether_it_is_held_or_tapped_within_a_frame() {
    let source = source_of(Own::LeftAlt);
    let [press, release] =
        [Input::Press(plain_press(source, Key::LeftAlt, None)), Input::Release(source)];
    let mut log = KeyLog::default();
    [NO_ALT, LEFT_ALT, LEFT_ALT].into_iter().for_each(|alts| log.update_alts(alts));
    assert_eq!(log.take(), [press]);
    log.update_alts(AltKeys { left: false, ..LEFT_ALT });
    assert_eq!(log.take(), [release]);
    log.update_alts(NO_ALT);
    assert_eq!(log.take(), [press, release]);
}

#[test]
fn alt_and_f4_close_the_window() {
    let mut log = KeyLog::default();
    windows_press(&mut log, LEFT_ALT, Own::F4, "");
    assert_eq!(log.take(), [Input::Close]);
}

#[test]
fn a_mac_reports_each_modifier_once_and_its_arrows_type_nothing() {
    let mut log = KeyLog::default();
    mac_modifiers(&mut log, &[Own::LeftAlt]);
    mac_press(&mut log, Own::Key3, "#");
    mac_modifiers(&mut log, &[Own::LeftAlt, Own::LeftShift]);
    mac_press(&mut log, Own::Up, "\u{f700}");
    assert_eq!(log.inputs.len(), 4);
    let keys =
        [(Key::MacOption, None), (Key::Key3, Some('#')), (Key::LeftShift, None), (Key::Up, None)];
    assert_eq!(presses(&mut log), keys.map(|(key, character)| (key, character, false)));
}

#[test]
fn cmd_copies_and_pastes_and_types_nothing() {
    let mut log = KeyLog::default();
    mac_modifiers(&mut log, &[Own::LeftSuper]);
    for (key, text) in [(Own::V, "v"), (Own::K, "k"), (Own::C, "c")] {
        mac_press(&mut log, key, text);
    }
    let commands = Vec::from_iter(log.take().into_iter().map(Command::of));
    assert_eq!(commands, [Some(Command::Paste), Some(Command::Copy)]);
}
