//! Gives a session the file system, the data folder and the ROMs.

use crate::console;
use crate::saved_tape::SavedTape;
use anyhow::Result;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;
use typein_builder::{Folder, Resolver, WithBundled};
use typein_files::{FileError, Kind, Limit, Outputs};
use typein_session::{Host, InputKind, OutputKind};

/// Clones share everything.
#[derive(Clone, Default)]
pub(crate) struct FileHost {
    /// All that this run reads and writes.
    pub files: Rc<RefCell<Outputs>>,
    pub saved_tape: Rc<RefCell<SavedTape>>,
    /// By the names of their files.
    roms: Rc<RefCell<HashMap<String, Vec<u8>>>>,
}

impl FileHost {
    /// Has the user's own image stand in for those ROMs.
    pub fn replace_roms(&self, names: &[&str], path: &Path) -> Result<()> {
        let image = typein_firmware::read_named(names, path)?;
        self.roms.borrow_mut().insert(names.join("/"), image);
        Ok(())
    }

    /// No later output may replace this file. One that is an output already can still be read.
    pub fn protect(&self, path: &Path) {
        let _ = self.files.borrow_mut().input(path);
    }
}

impl Host for FileHost {
    fn roms(&self, names: &[&str]) -> Result<Vec<u8>> {
        let (mut roms, key) = (self.roms.borrow_mut(), names.join("/"));
        if !roms.contains_key(&key) {
            let images = names.iter().map(|name| typein_firmware::obtain_named(name, console::log));
            roms.insert(key.clone(), images.collect::<Result<Vec<_>, _>>()?.concat());
        }
        Ok(roms[&key].clone())
    }

    fn read(&self, path: &Path, kind: InputKind) -> Result<Option<Vec<u8>>> {
        let limit = if kind == InputKind::Text { Limit::TEXT } else { Limit::MEDIA };
        let bytes = read_if_there(path, limit)?;
        if bytes.is_some() && kind != InputKind::State {
            self.protect(path);
        }
        Ok(bytes)
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn resolver(&self, listing: &Path) -> Box<dyn Resolver> {
        Box::new(WithBundled(Folder::of(listing)))
    }

    fn write(&self, path: &Path, kind: OutputKind, bytes: &[u8]) -> Result<()> {
        let kind = match kind {
            OutputKind::Screenshot => Kind::Png,
            _ => Kind::Snapshot,
        };
        self.files.borrow_mut().claim_again(path, kind)?;
        Ok(typein_files::write(path, bytes)?)
    }

    fn load(&self, key: &str) -> Result<Option<Vec<u8>>> {
        read_if_there(&stored_path(key)?, Limit::MEDIA)
    }

    fn store(&self, key: &str, bytes: &[u8]) -> Result<()> {
        let path = stored_path(key)?;
        path.parent().map_or(Ok(()), typein_files::create_folder)?;
        Ok(typein_files::write(&path, bytes)?)
    }

    fn age(&self, key: &str) -> Option<Duration> {
        let stored_at = stored_path(key).ok()?.metadata().ok()?.modified().ok()?;
        Some(stored_at.elapsed().unwrap_or_default())
    }

    fn saved_tape(&self) -> Option<PathBuf> {
        self.saved_tape.borrow().written_path()
    }
}

fn stored_path(key: &str) -> Result<PathBuf> {
    Ok(key.split('/').fold(typein_files::data_folder()?, |path, name| path.join(name)))
}

fn read_if_there(path: &Path, limit: Limit) -> Result<Option<Vec<u8>>> {
    match typein_files::read(path, limit) {
        Err(FileError::Missing(_)) => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
}
