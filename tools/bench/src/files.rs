//! Any file, opened as the emulators open it: the time of its load, and of the frames after that.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Result, bail};
use typein_builder::{Folder, Resolver, WithBundled};
use typein_files::{FileError, Limit};
use typein_machine::ModelId;
use typein_session::{Host, InputKind, Loadable, OpenOptions, OutputKind, Session, Setup};

use crate::frames;
use crate::race::{Entrant, Race, speed};

/// A load is over when the tape and the drives have rested for this long.
const QUIET_FRAMES: u32 = 500;
/// Half an hour.
const MAX_LOAD_FRAMES: u32 = 90_000;
/// A shorter load is the ROM's, which takes no time worth measuring.
const LONG_LOAD_FRAMES: u32 = 500;

/// A file's load, and the session some seconds after it.
pub struct Loaded {
    pub frames: u32,
    pub session: Session,
}

impl Loaded {
    pub fn of(path: &Path) -> Result<Self> {
        let (mut session, mut frames) = (open(path, None)?, 0);
        for frame in 1..=MAX_LOAD_FRAMES {
            session.tick()?;
            if session.is_using_media() {
                frames = frame;
            } else if frame - frames >= QUIET_FRAMES {
                break;
            }
        }
        Ok(Self { frames, session })
    }

    pub fn is_long(&self) -> bool {
        self.frames >= LONG_LOAD_FRAMES
    }
}

fn open(path: &Path, model: Option<ModelId>) -> Result<Session> {
    let file = Loadable::read(&ReadOnly, path, None)?;
    let (setup, mut options) = (Setup::new(frames::models()), OpenOptions::default());
    options.model = model;
    Session::with_file(Box::new(ReadOnly), setup, Some(file), options)
}

fn load_rate(path: &Path, model: ModelId, frames: u32) -> Result<f64> {
    let mut session = open(path, Some(model))?;
    let mut load = || {
        (0..frames).try_for_each(|_| {
            session.tick()?;
            black_box((session.machine().picture(), session.machine().sound()));
            Ok(())
        })
    };
    let mut outcome = Ok(());
    let rate = speed(frames.into(), || outcome = load());
    outcome.map(|()| rate)
}

pub fn name(path: &Path) -> String {
    typein_files::shown(path.file_name().unwrap_or_default().as_ref())
}

pub fn measure(race: &Race, path: &Path) -> Result<()> {
    let (load, play) = (format!("{}, load", name(path)), format!("{}, play", name(path)));
    if !race.wants(&load) && !race.wants(&play) {
        return Ok(());
    }
    let loaded = Loaded::of(path)?;
    let (name, machine) = ("typein", loaded.session.machine());
    if loaded.is_long() {
        let run = &mut || load_rate(path, machine.model_id(), loaded.frames);
        let unit = format!("frames/s over {}", loaded.frames);
        race.rows(&unit, [Entrant { name, work: &load, run }])?;
    }
    let run = &mut || frames::frame_rate(machine);
    let unit = format!("frames/s on the {}", machine.model_id());
    race.rows(&unit, [Entrant { name, work: &play, run }]).map(drop)
}

/// The user's files and ROMs. It keeps nothing, so every run starts alike.
struct ReadOnly;

impl Host for ReadOnly {
    fn roms(&self, names: &[&str]) -> Result<Vec<u8>> {
        Ok(names.iter().map(|name| frames::rom(name)).collect::<Result<Vec<_>>>()?.concat())
    }

    fn read(&self, path: &Path, _: InputKind) -> Result<Option<Vec<u8>>> {
        match typein_files::read(path, Limit::MEDIA) {
            Err(FileError::Missing(_)) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }

    fn resolver(&self, listing: &Path) -> Box<dyn Resolver> {
        Box::new(WithBundled(Folder::of(listing)))
    }

    fn write(&self, _: &Path, _: OutputKind, _: &[u8]) -> Result<()> {
        bail!("the benchmark writes no file")
    }

    fn load(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn store(&self, _: &str, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn remove(&self, _: &str) -> Result<()> {
        Ok(())
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}
