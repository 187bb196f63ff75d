//! Starting a file.

use super::Session;
use super::cheats::Cheats;
use super::hints::Hints;
use super::resume::Resume;
use crate::computer::Computer;
use crate::input::Inputs;
use crate::launch::{self, CHOSEN_MODEL, CHOSEN_PROGRAM, Launch};
use crate::loadable::Content;
use crate::record::Record;
use crate::{Effect, InputKind, Loadable, OpenOptions};
use anyhow::{Context, Result};
use std::path::Path;
use typein_machine::ModelId;

/// The open file, and how it was started.
pub(super) struct Program {
    pub file: Loadable,
    pub options: OpenOptions,
}

impl Session {
    /// The open file.
    pub fn file(&self) -> Option<&Loadable> {
        self.program.as_ref().map(|program| &program.file)
    }

    /// The open file's name, with no control codes in it.
    pub fn title(&self) -> Option<&str> {
        self.file().map(|file| file.title.as_str())
    }

    /// Starts a file or a bundled game, of either family.
    pub fn open(&mut self, path: &Path) -> Result<()> {
        let file = Loadable::read(self.host.as_ref(), path, Some(self.model().family))?;
        self.start(file, OpenOptions::default())
    }

    /// Starts the copy of a game that is inside the program, whatever files there are.
    pub fn open_bundled(&mut self, name: &str) -> Result<()> {
        let game = typein_games::find(name).context("there is no such game")?;
        self.start(Loadable::bundled(self.host.as_ref(), game)?, OpenOptions::default())
    }

    /// Starts a file in place of what is running, which goes on if that fails.
    pub fn start(&mut self, file: Loadable, options: OpenOptions) -> Result<()> {
        self.relaunch(Some(file), options, true)
    }

    /// Closes the open file, and switches a model of either family on.
    pub fn switch_on(&mut self, model: ModelId) -> Result<()> {
        self.relaunch(None, OpenOptions { model: Some(model), ..OpenOptions::default() }, true)?;
        self.outbox.effects.push(Effect::Opened(Vec::new()));
        Ok(())
    }

    /// Starts the open file again, from its beginning. POKEs stay in force.
    pub fn restart(&mut self) -> Result<()> {
        self.restart_with(|_| {})
    }

    /// Starts the open file again on another model, or with no file switches that one on. A
    /// person's choice is remembered for the file.
    pub fn switch_model(&mut self, model: ModelId) -> Result<()> {
        self.restart_with(|options| options.model = Some(model))?;
        self.remember_choice(CHOSEN_MODEL, model.name())
    }

    /// Starts the open disc again, with that one of its files. A person's choice is remembered.
    #[doc(hidden)]
    pub fn run_from_disc(&mut self, name: &str) -> Result<()> {
        self.restart_with(|options| {
            (options.run, options.no_autoload) = (Some(name.into()), false)
        })?;
        self.remember_choice(CHOSEN_PROGRAM, name)
    }

    /// Reads the open file again, as after an edit, and starts it. POKEs stay in force.
    pub fn reload(&mut self) -> Result<()> {
        let program = self.program.as_ref().context("no file is open")?;
        let path = program.file.path().context("a bundled game has no file to read again")?;
        let (options, family) = (program.options.clone(), self.model().family);
        let model = options.model.unwrap_or(self.settings().default_model());
        let file = Loadable::read_for(self.host.as_ref(), path, model)?.only_for(family)?;
        self.keep_discs()?;
        let launch = launch::launch(self.host.as_ref(), &self.setup, Some(&file), &options)?;
        self.install(launch, Some(file), options)
    }

    /// What has been remembered for the open file under that name.
    #[doc(hidden)]
    pub fn remembered(&self, name: &str) -> Option<String> {
        Record::load(self.host.as_ref(), &self.file()?.choices_key()).get(name)
    }

    /// Keeps one line of text for the open file, under a name of one word.
    #[doc(hidden)]
    pub fn remember(&mut self, name: &str, value: &str) -> Result<()> {
        let Some(key) = self.file().map(Loadable::choices_key) else { return Ok(()) };
        let mut choices = Record::load(self.host.as_ref(), &key);
        choices.set(name, value);
        self.host.store(&key, &choices.to_bytes())
    }

    pub(super) fn read_for_this_family(&self, path: &Path, kind: InputKind) -> Result<Loadable> {
        let model = self.model().id;
        Loadable::read_as(self.host.as_ref(), path, kind, Some(model))?.only_for(model.family())
    }

    /// Puts another machine in the place of this one.
    pub(super) fn replace_computer(&mut self, computer: Computer) -> Result<()> {
        self.setup.settings = self.setup.settings.for_family(computer.spec.family)?;
        if computer.spec.family != self.model().family {
            self.inputs = Inputs::new(&computer.spec.model.keyboard);
        }
        if computer.spec.id != self.model().id {
            self.history.clear();
        }
        self.computer = computer;
        self.forget_activity();
        Ok(())
    }

    pub(super) fn install(
        &mut self,
        launch: Launch,
        file: Option<Loadable>,
        options: OpenOptions,
    ) -> Result<()> {
        self.replace_computer(launch.computer)?;
        self.outbox.notices.extend(launch.notices);
        self.activity.load_entered_at = launch.is_loading.then_some(self.activity.frames);
        if launch.disc.is_some() || self.discs.iter().any(Option::is_some) {
            self.history.clear();
        }
        self.discs = [launch.disc, None];
        self.resume = Resume::following(&self.resume);
        self.hints = Hints::default();
        self.hints.model_is_chosen = launch.model_is_chosen;
        self.hints.disc_is_in_doubt = launch.is_in_doubt;
        self.hints.has_later_keywords = launch.has_later_keywords;
        self.hints.awaits_prompt = !options.no_autoload;
        self.hints.is_playing_back = self.machine().playback().is_some();
        self.program = file.clone().map(|file| Program { file, options });
        self.recall_joystick_keys();
        let Some(file) = file else { return Ok(()) };
        self.outbox.effects.push(Effect::Opened(file.sources.clone()));
        self.offer_trainers_beside(&file);
        match &file.content {
            Content::Tape(_) => self.announce_tape(&file),
            Content::Snapshot(_) => self.restore_discs_of(&file)?,
            _ => {}
        }
        Ok(())
    }

    fn restart_with(&mut self, change: impl FnOnce(&mut OpenOptions)) -> Result<()> {
        let options = self.program.as_ref().map(|program| program.options.clone());
        let mut options = options.unwrap_or_default();
        change(&mut options);
        if self.program.is_none() {
            options.model = options.model.or(Some(self.model().id));
        }
        self.relaunch(self.file().cloned(), options, false)
    }

    fn relaunch(
        &mut self,
        file: Option<Loadable>,
        options: OpenOptions,
        is_new: bool,
    ) -> Result<()> {
        self.keep_discs()?;
        let launch = launch::launch(self.host.as_ref(), &self.setup, file.as_ref(), &options)?;
        if let Err(error) = self.keep_for_resuming() {
            self.report(&error);
        }
        if is_new {
            self.cheats = Cheats::default();
            // Rewinding must not bring back one file under another's name.
            self.history.clear();
        }
        self.install(launch, file, options)
    }

    fn remember_choice(&mut self, name: &str, value: &str) -> Result<()> {
        if self.setup.is_interactive { self.remember(name, value) } else { Ok(()) }
    }
}
