use crate::{Host, InputKind, OutputKind};
use anyhow::{Context, Result};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use typein_builder::{InMemory, Resolver, WithBundled};

/// A host that has everything in memory. A ROM is the file of that name. Clones share it all.
#[derive(Clone, Debug, Default)]
pub struct MemoryHost {
    files: Rc<RefCell<BTreeMap<PathBuf, Vec<u8>>>>,
    stored: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
}

impl MemoryHost {
    pub fn add_file(&self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.files.borrow_mut().insert(path.into(), bytes.into());
    }

    pub fn remove_file(&self, path: &Path) {
        self.files.borrow_mut().remove(path);
    }
}

impl Host for MemoryHost {
    fn roms(&self, names: &[&str]) -> Result<Vec<u8>> {
        let files = self.files.borrow();
        let image = |name: &&str| {
            files
                .get(Path::new(name))
                .cloned()
                .with_context(|| format!("the ROM {name} is missing"))
        };
        Ok(names.iter().map(image).collect::<Result<Vec<_>>>()?.concat())
    }

    fn read(&self, path: &Path, _: InputKind) -> Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(path).cloned())
    }

    fn resolver(&self, listing: &Path) -> Box<dyn Resolver> {
        let (files, folder) = (self.files.borrow(), listing.parent().unwrap_or(Path::new("")));
        let beside = files.iter().filter_map(|(path, bytes)| {
            Some((path.strip_prefix(folder).ok()?.to_str()?, bytes.clone()))
        });
        Box::new(WithBundled(InMemory::from_iter(beside)))
    }

    fn write(&self, path: &Path, _: OutputKind, bytes: &[u8]) -> Result<()> {
        self.add_file(path, bytes);
        Ok(())
    }

    fn load(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.stored.borrow().get(key).cloned())
    }

    fn store(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.stored.borrow_mut().insert(key.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, key: &str) -> Result<()> {
        self.stored.borrow_mut().remove(key);
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let name = |key: &String| Some(key.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        self.stored.borrow().keys().filter_map(name).filter(|name| !name.contains('/')).collect()
    }
}
