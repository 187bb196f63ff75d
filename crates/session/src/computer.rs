//! The machine itself, and switching one on.

use crate::discs::DRIVES;
use crate::{Host, Setup, settings};
use anyhow::{Context, Result, ensure};
use std::borrow::Cow;
use typein_machine::{Drives, Machine, ModelId, ModelSpec, Picture};
use typein_media::MachineState;

/// A state may be from the middle of a frame, so the first is not whole.
const PREVIEW_FRAMES: u32 = 2;

/// A machine that knows when it has been changed by anything but running.
pub(crate) struct Computer {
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
    pub fn new(host: &dyn Host, setup: &Setup, model: ModelId, needs_drives: bool) -> Result<Self> {
        let spec = setup.model(model)?;
        let settings = setup.settings.for_family(spec.family)?;
        let mut machine =
            spec.switch_on(&[host.roms(spec.roms)?]).context("the ROM has the wrong size")?;
        let wants_drives = needs_drives || settings.is_on(settings::DISC_DRIVE);
        if let Some(name) = spec.drive_rom.filter(|_| wants_drives) {
            let is_fitted = machine.attach_drives(&host.roms(&[name])?);
            ensure!(is_fitted, "the disc drive's ROM has the wrong size");
        }
        settings.apply(machine.as_mut());
        let mut computer =
            Self { spec, rom_is_known: false, machine, is_edited: true, picture_is_stale: true };
        computer.boot(setup);
        Ok(computer)
    }

    /// A new machine in that state.
    pub fn holding(
        host: &dyn Host,
        setup: &Setup,
        model: ModelId,
        state: &MachineState,
    ) -> Result<Self> {
        let has_drives = matches!(state, MachineState::Cpc(state) if state.drives.is_some());
        let mut computer = Self::new(host, setup, model, has_drives)?;
        ensure!(computer.edit().set_state(state), "the {model} cannot take this state");
        Ok(computer)
    }

    pub fn copy(&self) -> Self {
        Self { machine: self.machine.checkpoint(), ..*self }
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
        (self.machine, self.picture_is_stale) = (machine, true);
    }

    /// Takes over the tape and discs of a machine that this one replaces.
    pub fn take_media_from(&mut self, old: &Self) {
        let (old, new) = (old.machine(), self.edit());
        if let Some(tape) = old.deck().tape() {
            new.deck_mut().insert(tape.clone());
            new.deck_mut().seek(old.deck().position());
        }
        for (drive, _) in DRIVES {
            if let Some((disc, new)) =
                old.drives().and_then(|it| it.disc(drive)).zip(new.drives_mut())
            {
                new.insert(drive, disc.clone());
            }
        }
    }

    pub fn drives_mut(&mut self) -> Result<&mut dyn Drives> {
        let model = self.spec.id;
        self.edit_unseen().drives_mut().with_context(|| format!("this {model} has no disc drive"))
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn take_is_edited(&mut self) -> bool {
        std::mem::take(&mut self.is_edited)
    }

    /// What video memory holds now, though the beam has yet to show it.
    pub fn frozen_picture(&self) -> Picture {
        let mut copy = self.machine.checkpoint();
        if let Some(cpu) = copy.debuggee().map(|it| it.cpu_mut()) {
            (cpu.halted, cpu.iff1, cpu.prefix) = (true, false, None);
        }
        preview(copy)
    }

    pub fn picture_now(&self) -> Cow<'_, Picture> {
        match self.picture_is_stale {
            true => Cow::Owned(preview(self.machine.checkpoint())),
            false => Cow::Borrowed(self.machine.picture()),
        }
    }
}

/// What a copy of a machine is about to show.
pub(crate) fn preview(mut machine: Box<dyn Machine>) -> Picture {
    for _ in 0..PREVIEW_FRAMES {
        machine.run_frame();
    }
    machine.picture().clone()
}
