//! The machine itself, and switching one on.

use crate::{Host, Setup};
use anyhow::{Context, Result, ensure};
use std::borrow::Cow;
use typein_machine::{Machine, ModelId, ModelSpec, Picture};
use typein_media::MachineState;

/// A state may be from the middle of a frame, so the first is not whole.
const PREVIEW_FRAMES: u32 = 2;

/// A machine that knows when it has been changed by anything but running.
pub(super) struct Computer {
    pub spec: &'static ModelSpec,
    /// Whether the ROM is one whose prompt can be found.
    pub rom_is_known: bool,
    machine: Box<dyn Machine>,
    /// It has been changed since the history last looked.
    is_edited: bool,
    picture_is_stale: bool,
}

impl Computer {
    /// Switches a machine on and runs it up to its prompt.
    pub fn new(host: &dyn Host, setup: &Setup, model: ModelId) -> Result<Self> {
        let spec = setup.model(model)?;
        let settings = setup.settings.for_family(spec.family)?;
        let mut machine =
            spec.switch_on(&[host.roms(spec.roms)?]).context("the ROM has the wrong size")?;
        settings.apply(machine.as_mut());
        let mut computer =
            Self { spec, rom_is_known: false, machine, is_edited: true, picture_is_stale: true };
        computer.boot(setup);
        Ok(computer)
    }

    /// A new machine of the state's own model, in that state.
    pub fn in_state(host: &dyn Host, setup: &Setup, state: &MachineState) -> Result<Self> {
        let mut computer = Self::new(host, setup, state.model())?;
        ensure!(computer.edit().set_state(state), "the {} cannot take this state", state.model());
        Ok(computer)
    }

    pub fn boot(&mut self, setup: &Setup) {
        self.edit().reset();
        self.rom_is_known = self.machine.boot(setup.seed);
        if setup.profiles {
            self.machine.start_profile();
        }
    }

    pub fn machine(&self) -> &dyn Machine {
        self.machine.as_ref()
    }

    pub fn edit(&mut self) -> &mut dyn Machine {
        (self.is_edited, self.picture_is_stale) = (true, true);
        self.machine.as_mut()
    }

    /// For a change that need not be shown before the next frame.
    pub fn edit_unseen(&mut self) -> &mut dyn Machine {
        self.is_edited = true;
        self.machine.as_mut()
    }

    /// For giving it input and running it, which a replay does too.
    pub fn run(&mut self) -> &mut dyn Machine {
        self.picture_is_stale = false;
        self.machine.as_mut()
    }

    /// Puts a copy from another time in its place.
    pub fn replace(&mut self, machine: Box<dyn Machine>) {
        self.machine = machine;
        self.edit();
    }

    /// Takes over the tape of a machine that this one replaces.
    pub fn take_media_from(&mut self, old: &Self) {
        let (old, new) = (old.machine().deck(), self.edit().deck_mut());
        if let Some(tape) = old.tape() {
            new.insert(tape.clone());
            new.seek(old.position());
        }
    }

    pub fn take_is_edited(&mut self) -> bool {
        std::mem::take(&mut self.is_edited)
    }

    pub fn picture_now(&self) -> Cow<'_, Picture> {
        match self.picture_is_stale {
            true => Cow::Owned(preview(self.machine.checkpoint())),
            false => Cow::Borrowed(self.machine.picture()),
        }
    }
}

/// What a copy of a machine is about to show.
pub(super) fn preview(mut machine: Box<dyn Machine>) -> Picture {
    for _ in 0..PREVIEW_FRAMES {
        machine.run_frame();
    }
    machine.picture().clone()
}
