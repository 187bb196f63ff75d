//! Puts POKEs into a program once it has loaded.

use super::Session;
use crate::pokes::{self, Poke, Trainer};
use crate::{InputKind, Loadable};
use anyhow::{Result, ensure};
use typein_machine::{Frame, Machine};

/// A program that never looks for a key has finished unpacking itself this long after its load.
const UNPACKING_FRAMES: u32 = 100;

#[derive(Debug, Default)]
pub(super) struct Cheats {
    /// Those in the `.pok` file beside the open one.
    offered: Vec<Trainer>,
    /// Put in again after each load, as a later part may overwrite them.
    active: Vec<Poke>,
    frames_since_load: Option<u32>,
}

#[doc(hidden)]
impl Session {
    /// Those in the `.pok` file beside the open one.
    pub fn trainers(&self) -> &[Trainer] {
        &self.cheats.offered
    }

    /// Whether all of its POKEs have been put in.
    pub fn has_cheat(&self, trainer: &Trainer) -> bool {
        let is_active = |poke: &Poke| {
            self.cheats.active.iter().any(|it| (it.bank, it.address) == (poke.bank, poke.address))
        };
        trainer.pokes.iter().all(is_active)
    }

    /// Pokes now, and again after every load. A trainer that does not fit the model is left out
    /// whole, with an error as a notice.
    pub fn cheat(&mut self, trainer: &Trainer) {
        if let Err(error) = self.check_trainer(trainer) {
            return self.report(&error);
        }
        self.cheats.activate(trainer);
        self.cheats.poke_all(self.computer.edit());
    }

    pub fn check_trainer(&self, trainer: &Trainer) -> Result<()> {
        let (name, model) = (&trainer.name, self.model().id);
        ensure!(
            trainer.fits(model),
            "`{name}` pokes a bank that only a 128K has, and this is the {model}"
        );
        Ok(())
    }

    /// While a load is starting, only free memory takes its POKEs at once: the rest may hold the
    /// command that starts the load.
    pub fn cheat_from_the_start(&mut self, trainer: &Trainer) {
        if self.activity.load_entered_at.is_none() || !trainer.fits(self.model().id) {
            return self.cheat(trainer);
        }
        self.cheats.activate(trainer);
        for poke in &trainer.pokes {
            if poke.peek(self.machine()) == Some(0) {
                poke.apply(self.computer.edit());
            }
        }
    }

    pub(super) fn offer_trainers_beside(&mut self, file: &Loadable) {
        let Some(path) = file.path() else { return };
        for pok in ["pok", "POK"].map(|extension| path.with_extension(extension)) {
            let trainers = match self.host.read(&pok, InputKind::Text) {
                Ok(Some(bytes)) => pokes::parse(&bytes, &pok),
                Err(error) if !self.host.is_folder(&pok) => Err(error),
                _ => continue,
            };
            return match trainers {
                Ok(trainers) => self.cheats.offered = trainers,
                Err(error) => self.note(format!("{error:#}")),
            };
        }
    }
}

impl Cheats {
    /// Follows each frame. True once after each load, when the program has unpacked itself.
    pub fn are_due(&mut self, frame: Frame) -> bool {
        let is_unpacked = |frames: &mut u32| frame.looked_for_key || *frames >= UNPACKING_FRAMES;
        self.frames_since_load = self.frames_since_load.filter(|_| !frame.used_tape);
        let is_due = self.frames_since_load.take_if(is_unpacked).is_some();
        self.frames_since_load =
            self.frames_since_load.map(|frames| frames + 1).or(frame.used_tape.then_some(0));
        is_due && !self.active.is_empty()
    }

    fn activate(&mut self, trainer: &Trainer) {
        self.active.extend(trainer.pokes.iter());
    }

    pub fn poke_all(&self, machine: &mut dyn Machine) {
        for poke in &self.active {
            poke.apply(machine);
        }
    }
}
