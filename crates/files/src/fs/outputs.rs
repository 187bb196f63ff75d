//! The one rule for what an output may replace.

use super::identity::{is_stream, resolve, same_file};
use super::{FileError, Kind, PendingFile, shown};
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

/// The files that one run reads and writes.
///
/// An output may replace an empty file or an earlier output of its own kind, but never another
/// kind of file, an input, or another output of the same run. Devices and pipes may always be
/// written to.
///
/// ```
/// use typein_files::{Kind, Outputs};
/// # let folder = tempfile::tempdir().unwrap();
/// # let (listing, tape) = (folder.path().join("game.bas"), folder.path().join("game.tap"));
/// typein_files::write(&listing, b"10 PRINT 1\n")?;
/// let mut outputs = Outputs::default();
/// assert!(outputs.claim(&listing, Kind::Profile).is_err());
/// outputs.claim(&tape, Kind::Tape)?;
/// assert!(outputs.claim(&tape, Kind::Sound).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    outputs: Vec<(PathBuf, Kind)>,
}

/// Why an output is refused. Nothing has been written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    #[error(
        "{}: this run reads that file, so it will not write it: {} would replace it; name another",
        shown(.0), .1.noun()
    )]
    Input(PathBuf, Kind),
    #[error("{}: this run already writes {} there; name another file", shown(.0), .1.noun())]
    Twice(PathBuf, Kind),
    #[error("{}: {} would replace {found}; name another file, or delete it first", shown(path), kind.noun())]
    OtherKind { path: PathBuf, kind: Kind, found: &'static str },
    #[error("{}: another run is writing this file; name another", shown(.0))]
    InUse(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Outputs {
    /// Notes a file that the run reads or looks for. It fails if that is one of the outputs.
    pub fn input(&mut self, path: &Path) -> Result<(), OutputError> {
        if let Some(kind) = self.claimed(path) {
            return Err(OutputError::Input(path.to_owned(), kind));
        }
        if !self.inputs.iter().any(|own| own == path) {
            self.inputs.push(path.to_owned());
        }
        Ok(())
    }

    /// Notes a file that the run will write, if the rule allows it and it can be written.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<(), OutputError> {
        if is_stream(path) {
            return Ok(());
        } else if let Some(other) = self.claimed(path) {
            return Err(OutputError::Twice(path.to_owned(), other));
        }
        self.check(path, kind)?;
        self.outputs.push((path.to_owned(), kind));
        Ok(())
    }

    /// As [`claim`](Self::claim), for a command that may be repeated, such as a script's
    /// `screenshot`: it may replace what it wrote earlier in the run.
    pub fn claim_again(&mut self, path: &Path, kind: Kind) -> Result<(), OutputError> {
        if self.claimed(path) == Some(kind) {
            self.check(path, kind)
        } else {
            self.claim(path, kind)
        }
    }

    fn claimed(&self, path: &Path) -> Option<Kind> {
        self.outputs.iter().find(|(own, _)| is_one_place(own, path)).map(|&(_, kind)| kind)
    }

    fn check(&self, path: &Path, kind: Kind) -> Result<(), OutputError> {
        if self.inputs.iter().any(|input| is_one_place(input, path)) {
            return Err(OutputError::Input(path.to_owned(), kind));
        }
        if path.is_file() {
            // What is replaced whole is locked for a moment too, and may be shared.
            if matches!(kind, Kind::Sound | Kind::Gif) && is_locked(path) {
                return Err(OutputError::InUse(path.to_owned()));
            } else if let Some(found) = kind.obstacle(path)? {
                return Err(OutputError::OtherKind { path: path.to_owned(), kind, found });
            }
        }
        Ok(PendingFile::create(path).map(drop)?)
    }
}

fn is_one_place(first: &Path, second: &Path) -> bool {
    // Windows and macOS take names in either case, and a file that is not there has no inode.
    let folds_case = cfg!(any(windows, target_os = "macos")) && !first.exists();
    let (one, other) = (resolve(first), resolve(second));
    same_file(first, second)
        || one == other
        || folds_case && one.as_os_str().eq_ignore_ascii_case(other)
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|it| matches!(it.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
