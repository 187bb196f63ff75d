//! Where the files that a listing names come from.

#[cfg(feature = "fs")]
mod folder;
mod zip;

#[cfg(feature = "fs")]
pub use folder::Folder;
#[cfg(feature = "fs")]
pub(crate) use folder::cause_alone;
pub use zip::InZip;

use std::collections::BTreeMap;
use std::path::PathBuf;

/// For a listing, and for each file that it names.
pub(crate) const MAX_FILE_SIZE: usize = 4 << 20;

/// Gives files by the names that a listing has for them, which are relative to the listing.
pub trait Resolver {
    fn read(&self, name: &str) -> Result<Vec<u8>, ResolveError>;

    /// What the file is called in diagnostics, and among a build's files.
    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }

    /// Whether the file lies outside the listing's folder, which the user is then told.
    fn is_outside(&self, _name: &str) -> bool {
        false
    }
}

/// Why a file cannot be had. The message leaves out the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResolveError {
    #[error("no such file")]
    Missing,
    #[error("too big: the limit for a file that a listing names is {} MiB", MAX_FILE_SIZE >> 20)]
    TooBig,
    #[error("{0}")]
    Other(String),
}

/// Files that are already in memory.
#[derive(Clone, Debug, Default)]
pub struct InMemory(BTreeMap<String, Vec<u8>>);

impl InMemory {
    pub fn insert(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.insert(normalize(name).unwrap_or_else(|| name.to_owned()), bytes);
    }
}

impl<Name: AsRef<str>> FromIterator<(Name, Vec<u8>)> for InMemory {
    fn from_iter<I: IntoIterator<Item = (Name, Vec<u8>)>>(files: I) -> Self {
        let mut all = Self::default();
        files.into_iter().for_each(|(name, bytes)| all.insert(name.as_ref(), bytes));
        all
    }
}

impl Resolver for InMemory {
    fn read(&self, name: &str) -> Result<Vec<u8>, ResolveError> {
        match self.0.get(normalize(name).as_deref().unwrap_or(name)) {
            Some(bytes) if bytes.len() > MAX_FILE_SIZE => Err(ResolveError::TooBig),
            bytes => bytes.cloned().ok_or(ResolveError::Missing),
        }
    }
}

/// Falls back on the bundled games' files, so that a copy of a game's listing builds without them.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct WithBundled<R>(pub R);

impl<R: Resolver> Resolver for WithBundled<R> {
    fn read(&self, name: &str) -> Result<Vec<u8>, ResolveError> {
        match (self.0.read(name), typein_games::source(name)) {
            (Err(ResolveError::Missing), Some(bundled)) => Ok(bundled.bytes.to_vec()),
            (read, _) => read,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    fn is_outside(&self, name: &str) -> bool {
        self.0.is_outside(name)
    }
}

/// With `/` between its parts, and no `.` or `..`. `None` if it is absolute or leads above its start.
fn normalize(name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!name.starts_with(['/', '\\'])).then(|| parts.join("/"))
}
