//! The files that a run writes as it goes.

use crate::cli::Options;
use crate::file_host::FileHost;
use crate::saved_tape::SavedTape;
use crate::sound_file::SoundFile;
use anyhow::Result;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use typein_files::Kind;
use typein_session::Session;

/// The most that an abrupt end can cost.
const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Outputs {
    host: FileHost,
    sound: Option<SoundFile>,
    profile: Option<PathBuf>,
    autosaved_at: Instant,
}

impl Outputs {
    /// A long run must not end by finding that it cannot write, or by writing over what it read.
    pub fn claim(host: &FileHost, options: &Options) -> Result<()> {
        let wanted = [
            (&options.save_tape, Kind::Tape),
            (&options.record_audio, Kind::Sound),
            (&options.profile, Kind::Profile),
        ];
        for (path, kind) in wanted {
            path.as_ref().map(|path| host.files.borrow_mut().claim(path, kind)).transpose()?;
        }
        Ok(())
    }

    pub fn open(host: &FileHost, options: &Options, session: &Session) -> Result<Self> {
        host.saved_tape.replace(SavedTape::new(options.save_tape.as_deref(), session.family().id)?);
        Ok(Self {
            host: host.clone(),
            sound: options.record_audio.as_deref().map(SoundFile::create).transpose()?,
            profile: options.profile.clone(),
            autosaved_at: Instant::now(),
        })
    }

    pub fn end_frame(&mut self, session: &mut Session) -> Result<()> {
        let recorded = self.with_sound(|file| file.append(session.machine().sound()));
        self.host.saved_tape.borrow_mut().end_frame(session).and(recorded)
    }

    /// Keeps all that is due to be kept. Call it often, whether or not the machine is running.
    pub fn autosave(&mut self, session: &mut Session) -> Result<()> {
        if self.autosaved_at.elapsed() < AUTOSAVE_INTERVAL {
            return Ok(());
        }
        session.autosave();
        self.autosaved_at = Instant::now();
        // A pipe would get it many times over. The write at the end reports any failure.
        if self.profile.as_deref().is_some_and(|path| !typein_files::is_stream(path)) {
            let _ = self.write_profile(session);
        }
        self.with_sound(SoundFile::flush)
    }

    /// Finishes every file, whichever of them fail. The failures are left as notices.
    pub fn close(self, session: &mut Session) {
        let profile = self.write_profile(session);
        let outcomes = [
            self.host.saved_tape.borrow_mut().finish(session),
            self.sound.map_or(Ok(()), SoundFile::finish),
            profile,
            session.keep_for_resuming(),
        ];
        outcomes.into_iter().filter_map(Result::err).for_each(|error| session.report(&error));
    }

    fn write_profile(&self, session: &Session) -> Result<()> {
        let wanted = self.profile.as_deref().zip(session.profile_csv());
        wanted.map_or(Ok(()), |(path, csv)| Ok(typein_files::write(path, csv.as_bytes())?))
    }

    /// A recording that fails is left as it is.
    fn with_sound(&mut self, act: impl FnOnce(&mut SoundFile) -> Result<()>) -> Result<()> {
        self.sound.as_mut().map_or(Ok(()), act).inspect_err(|_| self.sound = None)
    }
}
