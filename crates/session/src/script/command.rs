//! One line of a script.

use super::keys::{directions, keys, typeable};
use crate::discs::DRIVES;
use crate::{number, pokes};
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
use typein_machine::{Drive, Joystick, Keyboard, Keys, ModelId};
use typein_text::did_you_mean;

const MEMORY_BYTES: u32 = 0x1_0000;

/// Each command as it is written.
pub(super) const USAGE: &[&str] = &[
    "wait N",
    "expect TEXT",
    "timeout N",
    "type TEXT",
    "basic LINE",
    "press KEY[+KEY] [N]",
    "joystick DIR[+DIR] [N]",
    "screen",
    "screenshot FILE.png",
    "peek [BANK:]ADDR [LEN]",
    "poke [BANK:]ADDR BYTE...",
    "var NAME",
    "vars",
    "save-state FILE",
    "load-state FILE",
    "tape insert FILE|play|stop|rewind",
    "disc insert FILE|eject|save FILE [a|b]",
    "model NAME",
    "reset",
    "quit",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Wait(u32),
    Expect(String),
    Timeout(u32),
    Type(String),
    /// Lines in the notation of listings.
    Basic(Vec<String>),
    Press(Keys, Option<u32>),
    Break(Option<u32>),
    Joystick(Joystick, Option<u32>),
    Screen,
    Screenshot(PathBuf),
    Peek {
        bank: Option<u8>,
        address: u16,
        length: u32,
    },
    Poke {
        bank: Option<u8>,
        address: u16,
        bytes: Vec<u8>,
    },
    Var(String),
    Vars,
    SaveState(PathBuf),
    LoadState(PathBuf),
    InsertTape(PathBuf),
    PlayTape,
    StopTape,
    RewindTape,
    InsertDisc(PathBuf, Drive),
    EjectDisc(Drive),
    SaveDisc(PathBuf, Drive),
    Model(ModelId),
    Reset,
    Quit,
}

impl Command {
    /// `None` for a blank line or a comment. `others` are the usages of an extension's commands.
    pub fn parse(line: &str, keyboard: &Keyboard, others: &[&str]) -> Result<Option<Self>> {
        let (name, rest) = first_word(line);
        if name.is_empty() || name.starts_with('#') {
            return Ok(None);
        }
        let name = name.to_ascii_lowercase();
        let Some(usage) = USAGE.iter().find(|usage| first_word(usage).0 == name) else {
            let names = USAGE.iter().chain(others).map(|usage| first_word(usage).0);
            bail!("there is no command `{}`{}", name.escape_debug(), did_you_mean(&name, names));
        };
        let command = match Self::with_text(&name, rest, keyboard)? {
            None => Self::with_words(&name, &words(rest), keyboard)?,
            command => command,
        };
        command.with_context(|| format!("this command is written `{usage}`")).map(Some)
    }

    /// Whether the program will have an answer to give.
    pub fn types(&self) -> bool {
        matches!(self, Self::Type(_) | Self::Basic(_) | Self::Press(_, None) | Self::Break(None))
    }

    pub fn runs_frames(&self) -> bool {
        use Command::*;
        self.types() || matches!(self, Wait(_) | Expect(_) | Press(..) | Break(_) | Joystick(..))
    }

    /// The commands that take the rest of the line.
    fn with_text(name: &str, text: &str, keyboard: &Keyboard) -> Result<Option<Self>> {
        let path =
            |text: &str| Some(text.trim()).filter(|path| !path.is_empty()).map(PathBuf::from);
        Ok(match name {
            _ if text.is_empty() => None,
            "expect" => Some(Self::Expect(unescape(text, "\\"))),
            "type" => Some(Self::Type(typeable(unescape(text, "\\"), keyboard)?)),
            "basic" => {
                Some(Self::Basic(unescape(text, "\\\\").lines().map(str::to_owned).collect()))
            }
            "screenshot" => path(text).map(Self::Screenshot),
            "save-state" => path(text).map(Self::SaveState),
            "load-state" => path(text).map(Self::LoadState),
            "disc" => {
                let (verb, rest) = first_word(text);
                let (file, drive) = with_drive(rest);
                match verb.to_ascii_lowercase().as_str() {
                    "insert" => path(file).map(|file| Self::InsertDisc(file, drive)),
                    "save" => path(file).map(|file| Self::SaveDisc(file, drive)),
                    _ => None,
                }
            }
            "tape" => match first_word(text) {
                (verb, file) if verb.eq_ignore_ascii_case("insert") => {
                    path(file).map(Self::InsertTape)
                }
                _ => None,
            },
            _ => None,
        })
    }

    fn with_words(name: &str, words: &[&str], keyboard: &Keyboard) -> Result<Option<Self>> {
        let frames = |text: &&str| number::parse(text, "the count of frames", u32::MAX);
        Ok(Some(match (name, words) {
            ("wait", [count]) => Self::Wait(frames(count)?),
            ("timeout", [count]) => Self::Timeout(frames(count)?),
            ("press", [name] | [name, _]) if name.eq_ignore_ascii_case("break") => {
                Self::Break(words.get(1).map(frames).transpose()?)
            }
            ("press", [names] | [names, _]) => {
                Self::Press(keys(names, keyboard)?, words.get(1).map(frames).transpose()?)
            }
            ("joystick", [names] | [names, _]) => {
                Self::Joystick(directions(names)?, words.get(1).map(frames).transpose()?)
            }
            ("screen", []) => Self::Screen,
            ("peek", [start] | [start, _]) => {
                let (bank, address) = pokes::parse_address(start)?;
                let max = MEMORY_BYTES - u32::from(address);
                let length = number::parse(words.get(1).unwrap_or(&"1"), "the length", max)?;
                Self::Peek { bank, address, length }
            }
            ("poke", [start, bytes @ ..]) if !bytes.is_empty() => {
                let (bank, address) = pokes::parse_address(start)?;
                let fits = usize::from(address) + bytes.len() <= MEMORY_BYTES as usize;
                ensure!(fits, "these bytes run past the end of memory");
                let bytes = bytes.iter().map(|byte| number::parse(byte, "a byte", u8::MAX));
                Self::Poke { bank, address, bytes: bytes.collect::<Result<_>>()? }
            }
            ("var", [_, ..]) => Self::Var(words.concat()),
            ("vars", []) => Self::Vars,
            ("tape", [verb]) if verb.eq_ignore_ascii_case("play") => Self::PlayTape,
            ("tape", [verb]) if verb.eq_ignore_ascii_case("stop") => Self::StopTape,
            ("tape", [verb]) if verb.eq_ignore_ascii_case("rewind") => Self::RewindTape,
            ("disc", [verb] | [verb, _]) if verb.eq_ignore_ascii_case("eject") => {
                match drive_named(words.get(1).unwrap_or(&"a")) {
                    Some(drive) => Self::EjectDisc(drive),
                    None => return Ok(None),
                }
            }
            ("model", [name]) => Self::Model(ModelId::from_name(name).with_context(|| {
                let names = Vec::from_iter(ModelId::ALL.iter().map(|model| model.name()));
                format!("the models are {}, not `{}`", names.join(", "), name.escape_debug())
            })?),
            ("reset", []) => Self::Reset,
            ("quit", []) => Self::Quit,
            _ => return Ok(None),
        }))
    }
}

/// The first word, and all that follows the one blank after it.
pub(super) fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

/// A file's name, and the drive that follows it.
fn with_drive(text: &str) -> (&str, Drive) {
    let split = text.trim().rsplit_once(char::is_whitespace);
    split.and_then(|(file, last)| Some((file, drive_named(last)?))).unwrap_or((text, Drive::A))
}

fn drive_named(name: &str) -> Option<Drive> {
    let name = name.strip_suffix(':').unwrap_or(name);
    DRIVES.into_iter().find(|(_, own)| own.eq_ignore_ascii_case(name)).map(|(drive, _)| drive)
}

/// The words before any comment. A `#` alone is the name of a key.
fn words(text: &str) -> Vec<&str> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_key = matches!(words[..], ["#"])
        || matches!(words[..], ["#", count] if count.parse::<u32>().is_ok());
    words.into_iter().take_while(|word| is_key || !word.starts_with('#')).collect()
}

/// `\n` becomes a line feed, and `\\` becomes `backslash`.
fn unescape(text: &str, backslash: &str) -> String {
    let parts: Vec<String> = text.split("\\\\").map(|part| part.replace("\\n", "\n")).collect();
    parts.join(backslash)
}
