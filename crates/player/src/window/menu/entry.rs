//! The page on which a line of text is typed: a POKE, or a file's name.

use super::Action::{Nothing, Run};
use super::{Item, tail};
use crate::window::command::Command;
use crate::window::recent;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use typein_files::shown;
use typein_machine::{Drive, Family};
use typein_media::SnapshotFormat;
use typein_session::Session;
use typein_session::pokes::Trainer;

const MAX_CHARACTERS: usize = 250;
const SHOWN_CHARACTERS: usize = 44;
/// A Spectrum's first byte of RAM.
const RAM_START: u16 = 0x4000;

#[derive(Clone, Copy)]
pub(crate) enum Request {
    Poke,
    Snapshot,
    Disc(Drive),
}

#[derive(Clone)]
pub(crate) struct Entry {
    request: Request,
    /// A suggestion stands while it is empty.
    text: String,
    family: Family,
}

impl Entry {
    pub fn new(request: Request, session: &Session) -> Self {
        Self { request, text: String::new(), family: session.model().family }
    }

    pub fn insert(&mut self, text: &str) {
        let room = MAX_CHARACTERS.saturating_sub(self.text.chars().count());
        self.text.extend(text.chars().map(|it| if it.is_control() { ' ' } else { it }).take(room));
    }

    pub fn delete(&mut self) {
        self.text.pop();
    }

    /// Its one row that can be chosen is the text, and the others say what would come of that.
    pub(super) fn page(&self, session: &Session) -> (String, Vec<Item>) {
        let (title, help, outcome) = match self.request {
            Request::Poke => (
                "Type a POKE",
                "Such as 35899,0 or &8C3B,&FF, and more after a colon. Enter pokes.",
                self.poke(),
            ),
            Request::Snapshot => (
                "Save a snapshot",
                match self.family {
                    Family::Spectrum => "Type a name, which may end in .z80 or .sna. Enter saves.",
                    Family::Cpc => "Type a name, or a whole path. Enter saves.",
                },
                Ok(saving(self.path(session), Command::SaveSnapshot)),
            ),
            Request::Disc(drive) => (
                "Save the disc",
                "Type a name, or a whole path. Enter saves.",
                Ok(saving(self.path(session), |path| Command::SaveDisc(path, drive))),
            ),
        };
        let (action, remarks) = match outcome {
            Ok((command, remarks)) => (Run(command), remarks),
            Err(_) if self.text.trim().is_empty() => (Nothing, vec!["ADDRESS,VALUE".to_owned()]),
            Err(error) => (Nothing, vec![format!("{error:#}")]),
        };
        let text = Item::new(format!("{}_", tail(&self.text, SHOWN_CHARACTERS)), help, action);
        let items = [text].into_iter().chain(remarks.into_iter().map(Item::remark));
        (title.to_owned(), items.collect())
    }

    fn poke(&self) -> Result<(Command, Vec<String>)> {
        let trainers = parse_pokes(&self.text)?;
        let names = Vec::from_iter(trainers.iter().map(|trainer| trainer.name.clone()));
        let pokes = Vec::from_iter(trainers.into_iter().flat_map(|trainer| trainer.pokes));
        for poke in pokes.iter().filter(|it| self.family == Family::Spectrum && it.bank.is_none()) {
            ensure!(poke.address >= RAM_START, "{} is in the ROM", poke.address);
        }
        Ok((Command::Poke(Trainer { name: names.join(": "), pokes }), names))
    }

    fn path(&self, session: &Session) -> PathBuf {
        let (name, folder) = (self.text.trim(), recent::folder());
        let given = Path::new(name).extension().unwrap_or_default().to_string_lossy();
        let (extension, has_one) = match self.request {
            Request::Disc(_) => ("dsk", given.eq_ignore_ascii_case("dsk")),
            _ => {
                (session.family().state_extension, SnapshotFormat::from_extension(&given).is_some())
            }
        };
        if name.is_empty() {
            return typein_files::unused_path(&folder, &crate::window::stem(session), extension);
        }
        let name = if has_one { name.to_owned() } else { format!("{name}.{extension}") };
        match name.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => folder.join(name),
        }
    }
}

fn saving(path: PathBuf, command: impl FnOnce(PathBuf) -> Command) -> (Command, Vec<String>) {
    let part = |part: Option<&Path>| tail(&shown(part.unwrap_or(&path)), SHOWN_CHARACTERS - 8);
    let verb = if path.exists() { "REPLACES" } else { "Saves" };
    let name = part(path.file_name().map(Path::new));
    let remarks = vec![format!("{verb} {name}"), format!("in {}", part(path.parent()))];
    (command(path), remarks)
}

/// As magazines print them: `POKE 35899,0: POKE 35900,0`. A colon after one digit ends a bank.
fn parse_pokes(text: &str) -> Result<Vec<Trainer>> {
    let text = text.to_ascii_lowercase().replace("poke", ";").replace('&', "0x");
    let is_bank = |before: &str| {
        let last = before.rsplit([';', ':']).next().unwrap_or_default();
        last.trim().len() == 1
    };
    let mut pairs = text.clone();
    for (at, _) in text.match_indices(':').filter(|&(at, _)| !is_bank(&text[..at])) {
        pairs.replace_range(at..=at, ";");
    }
    let pairs = Vec::from_iter(pairs.split(';').map(str::trim).filter(|pair| !pair.is_empty()));
    let is_whole = |pair: &&str| pair.split_once(',').is_some_and(|(_, value)| !value.is_empty());
    ensure!(!pairs.is_empty() && pairs.iter().all(is_whole), "ADDRESS,VALUE");
    pairs.into_iter().map(Trainer::from_pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pokes_are_taken_as_magazines_print_them() {
        let names = |text| {
            let trainers = parse_pokes(text).map_err(|error| error.to_string())?;
            Ok::<_, String>(Vec::from_iter(trainers.into_iter().map(|it| it.name)).join("|"))
        };
        assert_eq!(names("poke 35899, 0: POKE &8C3C,&FF:").unwrap(), "POKE 35899,0|POKE 35900,255");
        assert_eq!(names("40000,1:3:49152,2").unwrap(), "POKE 40000,1|POKE 3:49152,2");
        for wrong in ["", "poke", "40000", "40000,", "40000,256", "70000,1", "é:é,é"] {
            assert!(names(wrong).is_err(), "{wrong}");
        }
    }
}
