//! Gives a session the file system, the data folder and the ROMs.

use crate::console;
use crate::saved_tape::SavedTape;
use crate::store::{self, Store};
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
    store: Rc<RefCell<Store>>,
    /// By the names of their files.
    roms: Rc<RefCell<HashMap<String, Vec<u8>>>>,
}

impl FileHost {
    /// Has the user's own image stand in for those ROMs, which are of one size.
    pub fn replace_roms(&self, names: &[&str], path: &Path) -> Result<()> {
        let image = typein_firmware::read_named(names, path)?;
        let parts = image.chunks(image.len() / names.len()).map(<[u8]>::to_vec);
        self.roms.borrow_mut().extend(names.iter().map(|&name| name.to_owned()).zip(parts));
        Ok(())
    }

    /// No later output may replace this file. One that is an output already can still be read.
    pub fn protect(&self, path: &Path) {
        let _ = self.files.borrow_mut().input(path);
    }
}

impl Host for FileHost {
    fn roms(&self, names: &[&str]) -> Result<Vec<u8>> {
        let mut roms = self.roms.borrow_mut();
        for &name in names {
            if !roms.contains_key(name) {
                roms.insert(name.to_owned(), typein_firmware::obtain_named(name, console::log)?);
            }
        }
        Ok(Vec::from_iter(names.iter().map(|&name| &roms[name][..])).concat())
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

    fn write(&self, path: &Path, output: OutputKind, bytes: &[u8]) -> Result<()> {
        let kind = match output {
            OutputKind::Screenshot => Kind::Png,
            OutputKind::Disc | OutputKind::OwnDisc => Kind::Disc,
            _ => Kind::Snapshot,
        };
        match output {
            OutputKind::OwnDisc => Outputs::default().claim(path, kind)?,
            _ => self.files.borrow_mut().claim_again(path, kind)?,
        }
        Ok(typein_files::write(path, bytes)?)
    }

    fn load(&self, key: &str) -> Result<Option<Vec<u8>>> {
        // With no data folder, nothing has been stored.
        let path = self.store.borrow_mut().settled_path(key);
        path.map_or(Ok(None), |path| read_if_there(&path, Limit::MEDIA))
    }

    fn store(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.store.borrow_mut().write(key, bytes)
    }

    fn store_in_background(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.store.borrow_mut().write_in_background(key, bytes)
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        self.store.borrow_mut().rename(from, to)
    }

    fn remove(&self, key: &str) -> Result<()> {
        self.store.borrow_mut().remove(key)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.store.borrow_mut().list(folder)
    }

    fn describe(&self, key: &str) -> String {
        store::path(key).map_or(key.to_owned(), |path| typein_files::shown(&path))
    }

    fn age(&self, key: &str) -> Option<Duration> {
        let stored_at = store::path(key).ok()?.metadata().ok()?.modified().ok()?;
        Some(stored_at.elapsed().unwrap_or_default())
    }

    fn saved_tape(&self) -> Option<PathBuf> {
        self.saved_tape.borrow().written_path()
    }
}

fn read_if_there(path: &Path, limit: Limit) -> Result<Option<Vec<u8>>> {
    match typein_files::read(path, limit) {
        Err(FileError::Missing(_)) => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
}
