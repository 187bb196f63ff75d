//! From a command line to a session with its file open.

use crate::cli::{self, Options};
use crate::driver::Driver;
use crate::file_host::FileHost;
use crate::front::FrontEnd;
use crate::models::{self, Models};
use crate::outputs::Outputs;
use crate::replay::Replay;
use crate::watch::Watcher;
use crate::{console, settings_file};
use anyhow::{Context, Result, bail};
use clap::ArgMatches;
use std::path::{Path, PathBuf};
use typein_debug::Debugger;
use typein_files::{Limit, shown};
use typein_machine::{Family, ModelId};
use typein_session::pokes::{self, Trainer};
use typein_session::{Loadable, OpenOptions, Session, Setup};

/// Starts the file again on the model that the session offers.
const OFFER_KEY: &str = "Shift+F5";

/// All that a run needs, read and checked before any window opens.
pub(crate) struct Launch<'a> {
    options: &'a Options,
    host: FileHost,
    setup: Setup,
    settings_file: Option<PathBuf>,
    file: Option<Loadable>,
    open_options: OpenOptions,
    trainers: Vec<Trainer>,
}

impl<'a> Launch<'a> {
    pub fn prepare(models: &Models, options: &'a Options, matches: &ArgMatches) -> Result<Self> {
        let host = FileHost::default();
        let mut setup = Setup::new(models.all.iter().copied());
        let settings_file = settings_file(options)?;
        if let Some(path) = settings_file.as_deref().filter(|path| path.exists()) {
            settings_file::read(path, &mut setup.settings)?;
        }
        cli::override_settings(&mut setup.settings, models.only, matches);
        let named = models.named(matches);
        setup.settings = setup.settings.for_family(named.family)?;
        (setup.profiles, setup.offer_key) = (options.profile.is_some(), Some(OFFER_KEY));
        let mut model = cli::model(matches);
        if models.default.id != ModelId::default_of(named.family) {
            model = Some(named.id);
        }
        let usual = model.unwrap_or(setup.settings.default_model());
        let trainers = chosen_trainers(options)?;
        let file = options.file.as_deref().map(|path| read(&host, path, usual, models.only));
        let file = file.transpose()?;
        // With no `--model`, the file decides which family `typein` starts in.
        if let Some(family) = file.as_ref().and_then(Loadable::family).filter(|_| model.is_none()) {
            setup.settings = setup.settings.for_family(family)?;
        }
        let usual = model.unwrap_or(setup.settings.default_model());
        let named =
            [&options.script, &options.replay, &options.rom, &settings_file].into_iter().flatten();
        named.chain(file.iter().flat_map(Loadable::sources)).for_each(|path| host.protect(path));
        options
            .poke
            .iter()
            .filter(|text| !is_pair(text))
            .for_each(|pok| host.protect(pok.as_ref()));
        Outputs::claim(&host, options)?;
        if let Some(path) = &options.rom {
            host.replace_roms(&models::own_roms(setup.model(usual)?), path)?;
            model = Some(usual);
        }
        let mut open_options = OpenOptions::default();
        (open_options.model, open_options.no_autoload) = (model, options.no_autoload);
        (open_options.run, open_options.start_at) = (options.run.clone(), options.start_at.clone());
        Ok(Self { options, host, setup, settings_file, file, open_options, trainers })
    }

    pub fn start_session(&self, is_interactive: bool) -> Result<Session> {
        let mut setup = self.setup.clone();
        let seed = || if is_interactive { rand::random() } else { 0 };
        (setup.seed, setup.is_interactive) =
            (self.options.seed.unwrap_or_else(seed), is_interactive);
        let (host, file) = (Box::new(self.host.clone()), self.file.clone());
        let mut session = Session::with_file(host, setup, file, self.open_options.clone())?;
        match self.options.resume.map(|number| number.get() - 1) {
            Some(0) => session.resume()?,
            Some(index) => session.resume_from(index)?,
            None => {}
        }
        for trainer in &self.trainers {
            let is_named = !self.options.trainer.is_empty() || trainer.name.starts_with("POKE ");
            match session.check_trainer(trainer) {
                Ok(()) => session.cheat_from_the_start(trainer),
                Err(error) if is_named => return Err(error),
                Err(error) => session.note(format!("{error}, so it is left out")),
            }
        }
        Ok(session)
    }

    pub fn drive(self, session: Session, front: Box<dyn FrontEnd>) -> Result<Driver> {
        let file = session.file().and_then(Loadable::path).map(Path::to_owned);
        let debugger = Debugger::default();
        if self.options.debug || self.options.profile_report {
            debugger.attach();
        }
        Ok(Driver {
            replay: self.options.replay.clone().map(|path| Replay { path, file, is_due: false }),
            is_strict: self.options.strict,
            unread_answers: 0,
            outputs: Outputs::open(&self.host, self.options, &session)?,
            session,
            runner: debugger.runner(),
            debugger,
            front,
            host: self.host,
            watcher: self.options.watch.then(Watcher::default),
            settings_file: self.settings_file,
            frames_left: self.options.frames,
        })
    }
}

fn read(host: &FileHost, path: &Path, model: ModelId, only: Option<Family>) -> Result<Loadable> {
    let file = Loadable::read_for(host, path, model)?;
    match only {
        Some(family) => file.only_for(family),
        None => Ok(file),
    }
}

fn settings_file(options: &Options) -> Result<Option<PathBuf>> {
    match &options.settings {
        Some(path) if !path.exists() => bail!("{}: no such file", shown(path)),
        Some(path) => Ok(Some(path.clone())),
        None => Ok(typein_files::config_folder().ok().map(|folder| folder.join("settings.toml"))),
    }
}

/// Whether `--poke` was given a POKE itself, and not a file.
pub(crate) fn is_pair(text: &str) -> bool {
    let is_file = Path::new(text).exists() || text.to_ascii_lowercase().ends_with(".pok");
    !is_file && (text.contains([',', '=']) || !text.contains(['.', '/']))
}

fn chosen_trainers(options: &Options) -> Result<Vec<Trainer>> {
    let (mut chosen, mut offered) = (Vec::new(), Vec::new());
    for text in &options.poke {
        let path = Path::new(text);
        match is_pair(text) {
            true => chosen.push(Trainer::from_pair(text)?),
            false => offered.extend(pokes::parse(&typein_files::read(path, Limit::TEXT)?, path)?),
        }
    }
    if options.trainer.is_empty() {
        let (open, fixed): (Vec<Trainer>, _) =
            offered.into_iter().partition(Trainer::asks_for_value);
        for Trainer { name, .. } in open {
            console::log(&format!(
                "`{name}` needs a value, so it is left out: give --trainer '{name}=VALUE'"
            ));
        }
        return Ok([chosen, fixed].concat());
    }
    for wanted in &options.trainer {
        chosen
            .extend(pokes::pick(wanted, &offered).with_context(|| format!("--trainer {wanted}"))?);
    }
    Ok(chosen)
}
