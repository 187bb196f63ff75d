//! The hidden files that become outputs. A writer keeps its draft locked, so one that is not locked
//! was left by a run that was killed.

use super::lock;
use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use tempfile::NamedTempFile;

pub(super) const PREFIX: &str = ".typein-";
const SUFFIX: &str = ".draft";
const RANDOM_LETTERS: usize = 6;

/// Release 0.1 gave its drafts no suffix and no lock, so only their age tells.
const UNLOCKED_LIFE: Duration = Duration::from_secs(600);

pub(super) fn create(folder: &Path) -> io::Result<NamedTempFile> {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if CLEARED.lock().is_ok_and(|mut cleared| cleared.insert(folder.to_owned())) {
        clear_stale_drafts(folder);
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX).make_in(folder, |path| {
        // Opened here, and not by `tempfile`, to get the permissions of any other new file.
        let file = OpenOptions::new().write(true).create_new(true).open(path)?;
        // Another run may have cleared it away before it was locked. This error gets a new name.
        if lock::try_take(&file, path) {
            Ok(file)
        } else {
            Err(io::ErrorKind::AlreadyExists.into())
        }
    })
}

/// Removes the drafts and locks that killed runs left in `folder`. A run's first write to a folder
/// does this by itself.
pub fn clear_stale_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let Some(rest) = name.to_str().and_then(|name| name.strip_prefix(PREFIX)) else { continue };
        let Some(metadata) = entry.metadata().ok().filter(|it| it.is_file()) else { continue };
        let is_random = |part: &str| {
            part.len() == RANDOM_LETTERS && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        let is_ours = rest.strip_suffix(SUFFIX).is_some_and(is_random)
            || rest.ends_with(lock::SUFFIX) && metadata.len() == 0
            || is_random(rest) && age > Some(UNLOCKED_LIFE);
        if is_ours
            && let Ok(file) = File::open(&path)
            && file.try_lock().is_ok()
            && super::identity::is_at(&file, &path)
        {
            let _ = fs::remove_file(&path);
        }
    }
}
