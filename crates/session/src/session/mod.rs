//! A machine in use. Each file here adds one group of calls to [`Session`].

mod basic;
mod cheats;
mod drives;
mod hints;
mod joystick;
mod open;
mod recall;
mod resume;
mod rewind;
mod states;
mod tape;
#[cfg(test)]
mod tests;
mod tick;

pub use states::{SLOTS, SavedState};

use crate::computer::Computer;
use crate::family::{self, FamilyInfo};
use crate::history::History;
use crate::input::{Held, Inputs, Typist};
use crate::settings::{self, Settings, Value};
use crate::{Effect, Host, InputKind, Level, Loadable, Notice, OpenOptions, Setup, launch};
use anyhow::{Context, Result};
use cheats::Cheats;
use drives::Discs;
use hints::Hints;
use open::Program;
use resume::Resume;
use std::borrow::Cow;
use std::path::Path;
use tick::Activity;
use typein_machine::{Keyboard, Machine, ModelSpec, Picture};

/// A machine, what is open in it, and what is held down.
pub struct Session {
    pub(crate) host: Box<dyn Host>,
    pub(crate) inputs: Inputs,
    setup: Setup,
    computer: Computer,
    activity: Activity,
    program: Option<Program>,
    discs: Discs,
    cheats: Cheats,
    hints: Hints,
    history: History,
    resume: Resume,
    outbox: Outbox,
}

/// What waits for the host.
#[derive(Default)]
struct Outbox {
    notices: Vec<Notice>,
    effects: Vec<Effect>,
    wants_to_quit: bool,
    is_unthrottled: bool,
}

impl Session {
    /// Switches a machine on and runs it up to its prompt.
    pub fn new(host: Box<dyn Host>, setup: Setup) -> Result<Self> {
        Self::with_file(host, setup, None, OpenOptions::default())
    }

    /// As [`new`](Self::new) and then [`start`](Self::start), but it needs only the ROMs of the
    /// model that it ends up with.
    pub fn with_file(
        host: Box<dyn Host>,
        setup: Setup,
        file: Option<Loadable>,
        options: OpenOptions,
    ) -> Result<Self> {
        let launch = launch::launch(host.as_ref(), &setup, file.as_ref(), &options)?;
        let mut session = Self {
            host,
            inputs: Inputs::new(&launch.computer.spec.model.keyboard),
            setup,
            computer: launch.computer.copy(),
            activity: Activity::default(),
            program: None,
            discs: Discs::default(),
            cheats: Cheats::default(),
            hints: Hints::default(),
            history: History::default(),
            resume: Resume::default(),
            outbox: Outbox::default(),
        };
        session.install(launch, file, options).map(|()| session)
    }

    pub fn machine(&self) -> &dyn Machine {
        self.computer.machine()
    }

    pub fn machine_mut(&mut self) -> &mut dyn Machine {
        self.computer.edit()
    }

    /// The model in use. Opening a file or loading a state may change it, and its family too.
    pub fn model(&self) -> &'static ModelSpec {
        self.computer.spec
    }

    pub fn keyboard(&self) -> &'static Keyboard {
        &self.model().model.keyboard
    }

    #[doc(hidden)]
    pub fn family(&self) -> FamilyInfo {
        family::info(self.model().family)
    }

    /// The last frame's picture or, if the machine has been changed since, the one to come.
    pub fn picture_now(&self) -> Cow<'_, Picture> {
        match self.is_mid_frame() {
            true => Cow::Owned(self.computer.frozen_picture()),
            false => self.computer.picture_now(),
        }
    }

    /// Switches off and on again, up to the prompt. The tape and discs stay where they are.
    pub fn reset(&mut self) {
        self.end_run();
        self.computer.boot(&self.setup);
        self.hints.awaits_prompt = false;
        self.forget_activity();
    }

    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    /// Changes a setting now, and has the host keep it.
    #[doc(hidden)]
    pub fn change_setting(&mut self, name: &str, value: Value) -> Result<()> {
        let settings = &mut self.setup.settings;
        let name = settings.find(name).context("there is no such setting")?.name;
        let family = settings.change(name, value);
        settings.apply(self.computer.edit());
        self.outbox.effects.push(Effect::SettingChanged { family, name, value });
        Ok(())
    }

    /// Notes that the user or a script has changed the game other than by its keys.
    pub(crate) fn note_input(&mut self) {
        self.resume.note_input();
    }

    /// Sets what the user holds down, from the next frame on.
    #[doc(hidden)]
    pub fn hold(&mut self, held: Held) {
        self.inputs.user = held;
    }

    #[doc(hidden)]
    pub fn held(&self) -> Held {
        self.inputs.user
    }

    #[doc(hidden)]
    pub fn typist(&self) -> &Typist {
        &self.inputs.typist
    }

    #[doc(hidden)]
    pub fn typist_mut(&mut self) -> &mut Typist {
        &mut self.inputs.typist
    }

    /// Whether the program is played with a joystick interface that is apart from the keyboard.
    #[doc(hidden)]
    pub fn reads_joystick(&self) -> bool {
        self.inputs.program_reads_joystick()
    }

    #[doc(hidden)]
    pub fn arrows_are_joystick(&self) -> bool {
        match self.settings().choice(settings::ARROWS) {
            "auto" if self.joystick_keys().is_some() => !self.last_frame().at_prompt,
            "auto" => self.reads_joystick(),
            choice => choice == "joystick",
        }
    }

    #[doc(hidden)]
    pub fn confirm(&mut self, text: impl Into<String>) {
        self.outbox.notices.push(Notice::new(Level::Confirmation, text));
    }

    #[doc(hidden)]
    pub fn note(&mut self, text: impl Into<String>) {
        self.outbox.notices.push(Notice::new(Level::Note, text));
    }

    #[doc(hidden)]
    pub fn report(&mut self, error: &anyhow::Error) {
        self.outbox.notices.push(Notice::error(error));
    }

    /// Gives the answer to a script command.
    #[doc(hidden)]
    pub fn print(&mut self, text: String) {
        self.outbox.effects.push(Effect::Print(text));
    }

    #[doc(hidden)]
    pub fn has_notices(&self) -> bool {
        !self.outbox.notices.is_empty()
    }

    /// A text file that a script names.
    #[doc(hidden)]
    pub fn read_text(&self, path: &Path) -> Result<String> {
        let bytes = self.host.read(path, InputKind::Text)?;
        let bytes = bytes.with_context(|| format!("{}: no such file", crate::shown(path)))?;
        Ok(typein_files::decode_text(&bytes))
    }

    /// What the user should be told.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.outbox.notices)
    }

    /// What the host should do, in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.outbox.effects)
    }

    /// Asks the host to end the run.
    pub fn quit(&mut self) {
        self.outbox.wants_to_quit = true;
    }

    pub fn wants_to_quit(&self) -> bool {
        self.outbox.wants_to_quit
    }
}
