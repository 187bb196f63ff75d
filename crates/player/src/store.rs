//! A session's stored data, as files in the data folder.

use anyhow::{Context, Result, anyhow};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::thread::JoinHandle;
use typein_files::shown;

#[derive(Default)]
pub(crate) struct Store {
    /// Waiting for the disc takes longer than the sound can bear, so it is done on a thread.
    writer: Option<JoinHandle<Result<()>>>,
    /// From a write in the background, for the next write to give.
    failure: Option<anyhow::Error>,
}

impl Store {
    /// Where `key` is, once all earlier writes are done.
    pub fn settled_path(&mut self, key: &str) -> Result<PathBuf> {
        if let Err(error) = join(self.writer.take()) {
            self.failure = Some(error);
        }
        path(key)
    }

    pub fn write(&mut self, key: &str, bytes: &[u8]) -> Result<()> {
        write(self.settled_path(key)?, bytes)
    }

    /// Writes happen in the order of the calls.
    pub fn write_in_background(&mut self, key: &str, bytes: &[u8]) -> Result<()> {
        let (path, bytes, earlier) = (path(key)?, bytes.to_vec(), self.writer.take());
        self.writer =
            Some(std::thread::spawn(move || join(earlier).and_then(|()| write(path, &bytes))));
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let from = self.settled_path(from)?;
        unless_missing(std::fs::rename(&from, path(to)?))
            .with_context(|| format!("{}: cannot rename", shown(&from)))
    }

    pub fn remove(&mut self, key: &str) -> Result<()> {
        let path = self.settled_path(key)?;
        unless_missing(std::fs::remove_file(&path))
            .with_context(|| format!("{}: cannot remove", shown(&path)))
    }

    pub fn list(&mut self, folder: &str) -> Vec<String> {
        let entries = self.settled_path(folder).ok().and_then(|folder| folder.read_dir().ok());
        let entries = entries.into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let _ = join(self.writer.take());
    }
}

pub(crate) fn path(key: &str) -> Result<PathBuf> {
    Ok(key.split('/').fold(typein_files::data_folder()?, |path, name| path.join(name)))
}

fn write(path: PathBuf, bytes: &[u8]) -> Result<()> {
    // The small files beside a state seldom change.
    let is_same_size = path.metadata().is_ok_and(|old| old.len() == bytes.len() as u64);
    if is_same_size && bytes.len() < 1024 && std::fs::read(&path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), typein_files::create_folder)?;
    Ok(typein_files::write(&path, bytes)?)
}

fn join(writer: Option<JoinHandle<Result<()>>>) -> Result<()> {
    writer.map_or(Ok(()), |writer| writer.join().map_err(|_| anyhow!("a write has failed"))?)
}

fn unless_missing(outcome: std::io::Result<()>) -> std::io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
