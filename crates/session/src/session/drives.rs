//! The discs in the drives.

use super::Session;
use crate::computer::Computer;
use crate::discs::{self, DRIVES, Inserted};
use crate::record::Record;
use crate::{InputKind, OutputKind, launch};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use typein_machine::{Drive, Family};
use typein_media::Disc;

/// By drive.
pub(super) type Discs = [Option<Inserted>; 2];

impl Session {
    /// Changes a disc, and leaves the machine running.
    pub fn insert_disc(&mut self, path: &Path, drive: Drive) -> Result<()> {
        let file = self.read_for_this_family(path, InputKind::Media)?;
        let [own, other] = [drive as usize, 1 - drive as usize].map(|at| &self.discs[at]);
        let file = discs::next_side(self.host.as_ref(), file, [own, other]);
        self.keep_discs()?;
        let (inserted, note) = discs::open(self.host.as_ref(), &file)?;
        if self.machine().drives().is_none() {
            self.fit_drives()?;
        }
        self.put_in_drive(drive, Some(inserted))?;
        self.outbox.notices.extend(file.notices.into_iter().chain(note));
        self.confirm(format!("Inserted {}", file.title));
        Ok(())
    }

    pub fn eject_disc(&mut self, drive: Drive) -> Result<()> {
        self.keep_discs()?;
        if self.disc(drive).is_some() { self.put_in_drive(drive, None) } else { Ok(()) }
    }

    /// Writes a disc as it now is. Naming its own image is the one way to change that.
    pub fn save_disc(&mut self, path: &Path, drive: Drive) -> Result<()> {
        let disc = self.disc(drive).context("there is no disc in that drive")?;
        let image = self.discs[drive as usize].as_ref().and_then(|it| it.path.as_deref());
        let kind = if image == Some(path) { OutputKind::OwnDisc } else { OutputKind::Disc };
        self.host.write(path, kind, &disc.to_dsk())?;
        if kind == OutputKind::OwnDisc {
            self.follow_saved_image(path, drive)?;
        }
        self.confirm(format!("Saved the disc as {}", crate::shown(path)));
        Ok(())
    }

    /// With all that has been written to it.
    pub fn disc(&self, drive: Drive) -> Option<&Disc> {
        self.machine().drives()?.disc(drive)
    }

    /// The name of its image, fit to be shown.
    pub fn disc_name(&self, drive: Drive) -> Option<String> {
        let Inserted { name, path, .. } = self.discs[drive as usize].as_ref()?;
        let file = path.as_deref().and_then(Path::file_name).map(Path::new);
        Some(file.map_or(name.rsplit_once('-').unwrap_or((name, "")).0.to_owned(), crate::shown))
    }

    /// What can be started from the open disc, the likeliest first, by the names that
    /// [`run_from_disc`](Self::run_from_disc) takes.
    #[doc(hidden)]
    pub fn disc_programs(&self) -> Vec<String> {
        let file = self.file().filter(|file| file.is_disc());
        let programs =
            |(file, disc): (&crate::Loadable, _)| launch::disc_programs(disc, &file.inner_name);
        file.zip(self.disc(Drive::A)).map(programs).unwrap_or_default()
    }

    /// Stores what has been written. It is done whenever the drives come to rest.
    pub(super) fn keep_discs(&mut self) -> Result<()> {
        for (drive, _) in DRIVES {
            let disc = self.computer.machine().drives().and_then(|drives| drives.disc(drive));
            let Some((inserted, disc)) = self.discs[drive as usize].as_mut().zip(disc) else {
                continue;
            };
            let notes = inserted.keep(self.host.as_ref(), disc);
            notes.context("cannot keep the disc")?.into_iter().for_each(|note| self.note(note));
        }
        Ok(())
    }

    /// The machine has been rewound, and its discs with it.
    pub(super) fn follow_rewound_discs(&mut self) {
        for (drive, _) in DRIVES {
            let disc = self.computer.machine().drives().and_then(|drives| drives.disc(drive));
            if let Some((inserted, disc)) = self.discs[drive as usize].as_mut().zip(disc) {
                inserted.go_back_to(disc);
            }
        }
    }

    /// Stores the discs for a saved state, and names them in its record.
    pub(super) fn record_discs(&mut self, record: &mut Record) -> Result<()> {
        let Some(drives) = self.computer.machine().drives() else { return Ok(()) };
        for (drive, letter) in DRIVES {
            let version = match self.discs[drive as usize].as_mut().zip(drives.disc(drive)) {
                Some((inserted, disc)) => inserted.keep_version(self.host.as_ref(), disc)?,
                None => NO_DISC.to_owned(),
            };
            record.set(&format!("disc-{letter}"), version);
        }
        Ok(())
    }

    /// The discs that a state's record names. `None` if it says nothing of them.
    pub(super) fn recorded_discs(&self, record: &Record) -> Result<Option<Discs>> {
        let mut all = Discs::default();
        for (drive, letter) in DRIVES {
            let Some(version) = record.text(&format!("disc-{letter}")) else { return Ok(None) };
            let open = || discs::open_version(self.host.as_ref(), version);
            let inserted = (version != NO_DISC).then(open).transpose();
            all[drive as usize] = inserted.context("the state's disc cannot be read")?;
        }
        Ok(Some(all))
    }

    pub(super) fn restore_discs(&mut self, all: Discs) -> Result<()> {
        for ((drive, _), mut inserted) in DRIVES.into_iter().zip(all) {
            if let (Some(new), Some(old)) = (&mut inserted, &self.discs[drive as usize]) {
                new.path = old.path.clone().filter(|_| old.name == new.name);
            }
            if inserted.is_some() || self.disc(drive).is_some() {
                self.put_in_drive(drive, inserted)?;
            }
        }
        Ok(())
    }

    /// An image is known by its content, so later writes must go to the copy of its new self.
    fn follow_saved_image(&mut self, path: &Path, drive: Drive) -> Result<()> {
        let file = self.read_for_this_family(path, InputKind::Media)?;
        self.discs[drive as usize] = Some(Inserted::of(&file)?);
        if let Some(program) = self.program.as_mut().filter(|it| it.file.path() == Some(path)) {
            program.file = file;
        }
        Ok(())
    }

    fn put_in_drive(&mut self, drive: Drive, inserted: Option<Inserted>) -> Result<()> {
        let drives = self.computer.drives_mut()?;
        match &inserted {
            Some(inserted) => drives.insert(drive, inserted.disc.clone()),
            None => drop(drives.eject(drive)),
        }
        let old = std::mem::replace(&mut self.discs[drive as usize], inserted);
        // Rewinding must not bring back one disc under another's name.
        if old.map(|old| old.name) != self.discs[drive as usize].as_ref().map(|it| it.name.clone())
        {
            self.history.clear();
        }
        Ok(())
    }

    /// A drive is fitted with the power off, so this is only for a machine with nothing to lose.
    fn fit_drives(&mut self) -> Result<()> {
        let model = self.model().id;
        ensure!(model.family() == Family::Cpc, "the {model} has no disc drive");
        ensure!(
            self.file().is_none() && !self.resume.has_been_played(),
            "this {model} has no disc drive: start it with --disc-drive, or use --model 6128"
        );
        let bigger = launch::bigger_model(model).filter(|_| !self.hints.model_is_chosen);
        let model = bigger.unwrap_or(model);
        let mut computer = Computer::new(self.host.as_ref(), &self.setup, model, true)?;
        computer.take_media_from(&self.computer);
        self.replace_computer(computer)?;
        self.note(format!("the machine has been started anew, as the {model} with a disc drive"));
        Ok(())
    }
}

const NO_DISC: &str = "none";
