//! The keyboard and the joysticks.

mod caps;
mod controls;
mod polling;

pub use controls::{Controls, JoystickInterface};
pub use polling::{KeyPolling, KeyRead};

use crate::charset::QUADRANTS;
use caps::{CAPS, CAPS_SHIFT, ENTER, SPACE, SYMBOL_SHIFT, digit};
use typein_machine::{KeyCap, Keyboard, Keys};

const SHIFTS: Keys = CAPS_SHIFT.with(SYMBOL_SHIFT);
const GRAPHICS: Keys = shifted(9);

pub const KEYBOARD: Keyboard = Keyboard {
    caps: &CAPS,
    aliases: &[
        ("shift", CAPS_SHIFT),
        ("caps", CAPS_SHIFT),
        ("control", SYMBOL_SHIFT),
        ("symbol", SYMBOL_SHIFT),
        ("sym", SYMBOL_SHIFT),
        ("extend", SHIFTS),
        ("break", CAPS_SHIFT.with(SPACE)),
        ("escape", CAPS_SHIFT.with(SPACE)),
        ("edit", shifted(1)),
        ("caps-lock", shifted(2)),
        ("true-video", shifted(3)),
        ("inverse-video", shifted(4)),
        ("left", shifted(5)),
        ("down", shifted(6)),
        ("up", shifted(7)),
        ("right", shifted(8)),
        ("graphics", GRAPHICS),
        ("backspace", shifted(0)),
        ("delete", shifted(0)),
    ],
    modifiers: SHIFTS,
    chords,
    hold_frames: 1,
    // The ROM remembers two keys, each for five frames after it last saw it.
    gap_frames: 2,
    same_key_gap_frames: 5,
    repeat_frames: 35,
};

const fn shifted(value: usize) -> Keys {
    CAPS_SHIFT.with(digit(value))
}

fn chords(character: char) -> Vec<Keys> {
    let mut buffer = [0; 4];
    let text = &*match character {
        '\n' => return vec![ENTER],
        ' ' => return vec![SPACE],
        '^' => '↑',
        '`' => '£',
        other => other,
    }
    .encode_utf8(&mut buffer);
    let with = |legend: fn(&KeyCap) -> &str, shift: Keys| {
        CAPS.iter().find(|cap| legend(cap) == text).map(|cap| cap.key | shift)
    };
    let single = with(|cap| cap.name, Keys::NONE)
        .or_else(|| with(|cap| cap.label, CAPS_SHIFT))
        .or_else(|| with(|cap| cap.symbol, SYMBOL_SHIFT));
    single
        .map(|keys| vec![keys])
        .or_else(|| with(|cap| cap.below, SYMBOL_SHIFT).map(|keys| vec![SHIFTS, keys]))
        .or_else(|| block_graphic(character).map(|keys| vec![GRAPHICS, keys, GRAPHICS]))
        .unwrap_or_default()
}

/// In graphics mode, keys 1 to 7 give those patterns and 8 a blank. CAPS SHIFT inverts them.
fn block_graphic(character: char) -> Option<Keys> {
    Some(match QUADRANTS.iter().position(|&quadrant| quadrant == character)? {
        pattern @ ..8 => digit(pattern),
        15 => shifted(8),
        pattern => shifted(15 - pattern),
    })
}
