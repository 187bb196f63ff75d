//! Every setting. The settings file, the command line and the menu are all made from this table.

use std::fmt;
use std::ops::RangeInclusive;
use typein_machine::{Family, HardwareOption, MAX_CPU_SPEED};

#[derive(Clone, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub default: Value,
    /// The only family that has it.
    pub family: Option<Family>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Switch,
    Number(RangeInclusive<u32>),
    Choice(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Switch(bool),
    Number(u32),
    Choice(&'static str),
}

pub const TAPE_SPEED: &str = "tape-speed";
pub const MODEL: &str = "model";
pub const CPU_SPEED: &str = "cpu-speed";
pub const DISC_DRIVE: &str = "disc-drive";
pub const SCALE: &str = "scale";
pub const FIT: &str = "fit";
pub const FULLSCREEN: &str = "fullscreen";
pub const SCANLINES: &str = "scanlines";
pub const VOLUME: &str = "volume";
pub const MUTE: &str = "mute";
pub const KEYBOARD: &str = "keyboard";
pub const ARROWS: &str = "arrows";
pub const REWIND: &str = "rewind";

pub(super) const COMMON: &[Setting] = &[
    choice(
        TAPE_SPEED,
        "instant: ROM loads are trapped, other loaders run unthrottled; fast: true pulses, \
         unthrottled; real: as in 1984, with the sound, and discs take their time too",
        &["instant", "fast", "real"],
    ),
    number(
        CPU_SPEED,
        "How many times as fast the CPU runs; frames, interrupts and the AY keep their time",
        1..=MAX_CPU_SPEED,
        1,
    ),
    number(
        SCALE,
        "The window's size at first, in screen pixels for each of the machine's",
        1..=8,
        2,
    ),
    switch(FIT, "Scale the picture to fit the window, and not only by whole numbers", false),
    switch(FULLSCREEN, "A borderless window that fills the screen", false),
    switch(SCANLINES, "Dark lines between the rows, as on a television", false),
    number(VOLUME, "Loudness, in percent", 0..=100, 80),
    switch(MUTE, "No sound", false),
    choice(
        KEYBOARD,
        "character: a key types what is on its cap; position: it is the machine's key in that place",
        &["character", "position"],
    ),
    choice(
        ARROWS,
        "What the arrow keys work; auto follows the program",
        &["auto", "cursor", "joystick"],
    ),
    switch(REWIND, "Keep the last minute of play, to wind back through", true),
];

/// Those that decide how a machine is built, and so hold from the next file on.
pub(super) const BUILD: &[Setting] = &[
    Setting {
        family: Some(Family::Spectrum),
        ..choice(MODEL, MODEL_HELP, &["auto", "16k", "48k", "128k", "plus2"])
    },
    Setting {
        family: Some(Family::Cpc),
        ..choice(MODEL, MODEL_HELP, &["auto", "464", "664", "6128"])
    },
    Setting {
        family: Some(Family::Cpc),
        ..switch(DISC_DRIVE, "Start the 464 with a disc drive, even with no disc", false)
    },
];

const MODEL_HELP: &str = "The machine for files that ask for none; auto is the smallest that works";

const fn switch(name: &'static str, help: &'static str, default: bool) -> Setting {
    Setting { name, help, kind: Kind::Switch, default: Value::Switch(default), family: None }
}

const fn number(
    name: &'static str,
    help: &'static str,
    range: RangeInclusive<u32>,
    default: u32,
) -> Setting {
    Setting { name, help, kind: Kind::Number(range), default: Value::Number(default), family: None }
}

const fn choice(
    name: &'static str,
    help: &'static str,
    values: &'static [&'static str],
) -> Setting {
    Setting {
        name,
        help,
        kind: Kind::Choice(values),
        default: Value::Choice(values[0]),
        family: None,
    }
}

impl Setting {
    pub(super) fn of(option: &HardwareOption, family: Family) -> Self {
        Self { family: Some(family), ..choice(option.name, option.help, option.values) }
    }
}

impl Kind {
    pub(super) fn allows(&self, value: Value) -> bool {
        match (self, value) {
            (Self::Switch, Value::Switch(_)) => true,
            (Self::Number(range), Value::Number(number)) => range.contains(&number),
            (Self::Choice(choices), Value::Choice(choice)) => choices.contains(&choice),
            _ => false,
        }
    }

    /// The error says what would do.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let text = text.trim().to_ascii_lowercase();
        match self {
            Self::Switch => match text.as_str() {
                "true" | "on" | "yes" => Ok(Value::Switch(true)),
                "false" | "off" | "no" => Ok(Value::Switch(false)),
                _ => Err("must be true or false".to_owned()),
            },
            Self::Number(range) => {
                let number = text.parse().ok().filter(|number| range.contains(number));
                number.map(Value::Number).ok_or(format!(
                    "must be a number from {} to {}",
                    range.start(),
                    range.end()
                ))
            }
            Self::Choice(values) => {
                let value = values.iter().copied().find(|value| value.eq_ignore_ascii_case(&text));
                value.map(Value::Choice).ok_or(format!("must be one of {}", values.join(", ")))
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => f.write_str(if *on { "on" } else { "off" }),
            Self::Number(number) => number.fmt(f),
            Self::Choice(choice) => choice.fmt(f),
        }
    }
}
