//! From a command line to a session with its file open.

use crate::cli::{self, Options};
use crate::driver::Driver;
use crate::file_host::FileHost;
use crate::front::FrontEnd;
use crate::models::Models;
use crate::outputs::Outputs;
use crate::watch::Watcher;
use crate::{console, settings_file};
use anyhow::{Context, Result, bail};
use clap::ArgMatches;
use std::path::{Path, PathBuf};
use typein_files::{Limit, shown};
use typein_session::pokes::{self, Trainer};
use typein_session::script::Runner;
use typein_session::{Loadable, OpenOptions, Session, Setup};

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
        setup.settings = setup.settings.for_family(models.default.family)?;
        if let Some(path) = settings_file.as_deref().filter(|path| path.exists()) {
            settings_file::read(path, &mut setup.settings)?;
        }
        cli::override_settings(&mut setup.settings, models.only, matches);
        setup.profiles = options.profile.is_some();
        let trainers = chosen_trainers(options)?;
        let file = options.file.as_deref().map(|path| read(&host, path, models)).transpose()?;
        let named = [&options.script, &options.rom, &settings_file].into_iter().flatten();
        named.chain(file.iter().flat_map(Loadable::sources)).for_each(|path| host.protect(path));
        options
            .poke
            .iter()
            .filter(|text| !is_pair(text))
            .for_each(|pok| host.protect(pok.as_ref()));
        Outputs::claim(&host, options)?;
        if let Some(path) = &options.rom {
            host.replace_roms(models.default.roms, path)?;
        }
        let mut open_options = OpenOptions::default();
        open_options.no_autoload = options.no_autoload;
        Ok(Self { options, host, setup, settings_file, file, open_options, trainers })
    }

    pub fn start_session(&self, is_interactive: bool) -> Result<Session> {
        let mut setup = self.setup.clone();
        let seed = || if is_interactive { rand::random() } else { 0 };
        (setup.seed, setup.is_interactive) =
            (self.options.seed.unwrap_or_else(seed), is_interactive);
        let (host, file) = (Box::new(self.host.clone()), self.file.clone());
        let mut session = Session::with_file(host, setup, file, self.open_options.clone())?;
        if self.options.resume {
            session.resume()?;
        }
        self.trainers.iter().for_each(|trainer| session.cheat_from_the_start(trainer));
        Ok(session)
    }

    pub fn drive(self, session: Session, front: Box<dyn FrontEnd>) -> Result<Driver> {
        Ok(Driver {
            outputs: Outputs::open(&self.host, self.options, &session)?,
            session,
            runner: Runner::default(),
            front,
            host: self.host,
            watcher: self.options.watch.then(Watcher::default),
            settings_file: self.settings_file,
            frames_left: self.options.frames,
        })
    }
}

fn read(host: &FileHost, path: &Path, models: &Models) -> Result<Loadable> {
    let file = Loadable::read(host, path, models.only)?;
    match models.only {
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
