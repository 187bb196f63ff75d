//! The keys, text and joystick directions that a command names.

use anyhow::{Context, Result, bail};
use typein_machine::{Joystick, Keyboard, Keys};
use typein_text::did_you_mean;

pub(super) fn typeable(text: String, keyboard: &Keyboard) -> Result<String> {
    match text.chars().find(|&character| (keyboard.chords)(character).is_empty()) {
        Some(lacking) => bail!("the machine's keyboard has no `{}`", lacking.escape_debug()),
        None => Ok(text),
    }
}

pub(super) fn keys(names: &str, keyboard: &Keyboard) -> Result<Keys> {
    let (names, plus) = match names.strip_suffix('+') {
        Some(others) if others.is_empty() || others.ends_with('+') => (others, Some("+")),
        _ => (names, None),
    };
    let mut names = names.split_terminator('+').chain(plus);
    names.try_fold(Keys::NONE, |held, name| Ok(held | key(name, keyboard)?))
}

/// A key by its name, or else the chord that types one character.
fn key(name: &str, keyboard: &Keyboard) -> Result<Keys> {
    let chords = name.parse().map(keyboard.chords).unwrap_or_default();
    keyboard.named(name).or(chords.first().copied().filter(|_| chords.len() == 1)).with_context(
        || {
            let names = keyboard.names().map(|(name, _)| name);
            format!("there is no key `{}`{}", name.escape_debug(), did_you_mean(name, names))
        },
    )
}

pub(super) fn directions(names: &str) -> Result<Joystick> {
    let mut stick = Joystick::default();
    for name in names.split('+') {
        *match name.to_ascii_lowercase().as_str() {
            "up" => &mut stick.up,
            "down" => &mut stick.down,
            "left" => &mut stick.left,
            "right" => &mut stick.right,
            "fire" => &mut stick.fire,
            "fire2" => &mut stick.second_fire,
            _ => bail!(
                "a joystick has up, down, left, right and fire, not `{}`",
                name.escape_debug()
            ),
        } = true;
    }
    Ok(stick)
}
