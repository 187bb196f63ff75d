//! Notices when a listing, or a file that it names, is saved.
//!
//! It polls by name, since editors often save by putting a new file in the old one's place.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use typein_files::shown;
use typein_session::Session;

const INTERVAL: Duration = Duration::from_millis(60);

/// `None` for a file that is not there.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Debug, Default)]
pub(crate) struct Watcher {
    /// The file that was opened comes first.
    files: Vec<PathBuf>,
    built: Vec<Stamp>,
    last_seen: Vec<Stamp>,
    checked_at: Option<Instant>,
}

impl Watcher {
    pub fn watch(&mut self, files: Vec<PathBuf>) {
        let built: Vec<Stamp> = files.iter().map(|file| stamp(file)).collect();
        *self = Self { files, last_seen: built.clone(), built, checked_at: Some(Instant::now()) };
    }

    /// True if a new version has been started. A broken one leaves the old one running.
    pub fn poll(&mut self, session: &mut Session) -> bool {
        if !self.has_changed() {
            return false;
        }
        let outcome = session.reload();
        match &outcome {
            Ok(()) => {
                session.note(format!("{}: changed, and started again", shown(&self.files[0])))
            }
            Err(error) => session.report(error),
        }
        outcome.is_ok()
    }

    /// True once after each change, when the files have stopped changing.
    fn has_changed(&mut self) -> bool {
        if self.checked_at.is_some_and(|then| then.elapsed() < INTERVAL) {
            return false;
        }
        self.checked_at = Some(Instant::now());
        let seen: Vec<Stamp> = self.files.iter().map(|file| stamp(file)).collect();
        let is_changed = seen == self.last_seen && seen != self.built;
        if is_changed {
            self.built.clone_from(&seen);
        }
        self.last_seen = seen;
        is_changed
    }
}

fn stamp(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
