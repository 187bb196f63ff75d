//! Starting a file.

use super::Session;
use super::cheats::Cheats;
use super::computer::Computer;
use crate::history::History;
use crate::input::Inputs;
use crate::loadable::Content;
use crate::{Effect, Host, InputKind, Level, Loadable, Notice, OpenOptions, Setup};
use anyhow::{Context, Result};
use std::path::Path;
use typein_machine::ModelId;

/// The open file, and how it was started.
pub(super) struct Program {
    pub file: Loadable,
    pub options: OpenOptions,
}

/// A new machine with a file started in it.
pub(super) struct Launch {
    pub computer: Computer,
    pub notices: Vec<Notice>,
    /// The command that loads the file has been entered.
    pub is_loading: bool,
}

pub(super) fn launch(
    host: &dyn Host,
    setup: &Setup,
    file: Option<&Loadable>,
    options: &OpenOptions,
) -> Result<Launch> {
    let family = file.and_then(Loadable::family).unwrap_or(setup.settings.family());
    let mut computer = match file.map(|file| &file.content) {
        Some(Content::Snapshot(state)) => Computer::in_state(host, setup, state)?,
        _ => Computer::new(host, setup, options.model.unwrap_or(ModelId::default_of(family)))?,
    };
    let mut notices = file.map(|file| file.notices.clone()).unwrap_or_default();
    let mut is_loading = false;
    if let Some(Content::Tape(tape)) = file.map(|file| &file.content) {
        computer.edit().deck_mut().insert(tape.clone());
        is_loading = !options.no_autoload && computer.rom_is_known;
        if is_loading {
            computer.edit().start_loading();
        } else if !options.no_autoload {
            let text = "this ROM is not one that can be told to load: the tape is in the deck";
            notices.push(Notice::new(Level::Note, text));
        }
    }
    Ok(Launch { computer, notices, is_loading })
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
        let launch = launch(self.host.as_ref(), &self.setup, Some(&file), &options)?;
        if let Err(error) = self.keep_for_resuming() {
            self.report(&error);
        }
        self.cheats = Cheats::default();
        // Rewinding must not bring back one file under another's name.
        self.history = History::default();
        self.install(launch, Some(file), options)
    }

    /// Reads the open file again, as after an edit, and starts it. POKEs stay in force.
    pub fn reload(&mut self) -> Result<()> {
        let program = self.program.as_ref().context("no file is open")?;
        let path = program.file.path().context("a bundled game has no file to read again")?;
        let (file, options) =
            (self.read_for_this_family(path, InputKind::Media)?, program.options.clone());
        let launch = launch(self.host.as_ref(), &self.setup, Some(&file), &options)?;
        self.install(launch, Some(file), options)
    }

    pub(super) fn read_for_this_family(&self, path: &Path, kind: InputKind) -> Result<Loadable> {
        let family = self.model().family;
        Loadable::read_as(self.host.as_ref(), path, kind, Some(family))?.only_for(family)
    }

    /// Puts another machine in the place of this one.
    pub(super) fn replace_computer(&mut self, computer: Computer) -> Result<()> {
        self.setup.settings = self.setup.settings.for_family(computer.spec.family)?;
        if computer.spec.family != self.model().family {
            self.inputs = Inputs::new(&computer.spec.model.keyboard);
        }
        if computer.spec.id != self.model().id {
            self.history = History::default();
        }
        self.computer = computer;
        self.forget_activity();
        Ok(())
    }

    fn install(
        &mut self,
        launch: Launch,
        file: Option<Loadable>,
        options: OpenOptions,
    ) -> Result<()> {
        self.replace_computer(launch.computer)?;
        self.outbox.notices.extend(launch.notices);
        self.adopt(file, options, launch.is_loading);
        Ok(())
    }

    /// Takes note of the file that the machine has just been started with.
    pub(super) fn adopt(&mut self, file: Option<Loadable>, options: OpenOptions, is_loading: bool) {
        self.activity.load_entered_at = is_loading.then_some(self.activity.frames);
        if let Some(file) = &file {
            self.outbox.effects.push(Effect::Opened(file.sources.clone()));
            if let Content::Tape(_) = file.content {
                self.announce_tape(file);
            }
            self.offer_trainers_beside(file);
        }
        self.program = file.map(|file| Program { file, options });
    }
}
