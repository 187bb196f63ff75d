//! Taking turns at a file that several runs may change.

use super::identity::{folder_of, is_at, resolve};
use super::{FileError, drafts};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(super) const SUFFIX: &str = ".lock";

/// A holder that has been suspended must not hang the others.
const MAX_WAIT: Duration = Duration::from_secs(20);
const POLL: Duration = Duration::from_millis(2);

/// The right to change a file, until it is dropped or the process ends. Hold it from reading the
/// file to writing it back. It is kept in a hidden file, since a write replaces the file itself.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Waits for its turn. The file need not exist, but its folder must.
    pub fn acquire(path: &Path) -> Result<Self, FileError> {
        let start = Instant::now();
        while start.elapsed() < MAX_WAIT {
            match Self::try_acquire(path)? {
                Some(lock) => return Ok(lock),
                None => std::thread::sleep(POLL),
            }
        }
        Err(FileError::io(path, "write", io::Error::other("another run keeps it locked")))
    }

    /// `None` if another holds it.
    pub fn try_acquire(path: &Path) -> Result<Option<Self>, FileError> {
        let target = resolve(path);
        // The name itself might not fit between the prefix and the suffix.
        let mut hasher = DefaultHasher::new();
        target.file_name().hash(&mut hasher);
        let name = format!("{}{:016x}{SUFFIX}", drafts::PREFIX, hasher.finish());
        let own = folder_of(&target).join(name);
        let file = OpenOptions::new().append(true).read(true).create(true).open(&own);
        let file = file.map_err(|cause| FileError::io(path, "write", cause))?;
        Ok(try_take(&file, &own).then(|| Self { path: own, _file: file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Locks `file`, and tells whether it is still the one at `path`. Where the file system has no
/// locks, writing goes on without them.
pub(super) fn try_take(file: &File, path: &Path) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && is_at(file, path)
}
