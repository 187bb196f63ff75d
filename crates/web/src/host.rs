//! Files and stored data in memory. The page copies each change of the store to the browser's.

use crate::message::Reply;
use anyhow::Result;
use serde_json::json;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use typein_builder::Resolver;
use typein_session::{Host, InputKind, MemoryHost, OutputKind};

/// Clones share it all.
#[derive(Clone, Default)]
pub struct PageHost {
    memory: MemoryHost,
    /// The keys that the page has yet to hear of.
    changed: Rc<RefCell<BTreeSet<String>>>,
}

impl PageHost {
    pub fn add_file(&self, name: &str, bytes: &[u8]) {
        self.memory.add_file(name, bytes);
    }

    pub fn remove_file(&self, name: &str) {
        self.memory.remove_file(name.as_ref());
    }

    /// What an earlier visit stored.
    pub fn add_stored(&self, key: &str, bytes: &[u8]) {
        self.memory.store(key, bytes).expect("memory takes anything");
    }

    /// One changed key with its bytes, or null.
    pub fn take_change(&self) -> Reply {
        let Some(key) = self.changed.borrow_mut().pop_first() else { return Reply::default() };
        let bytes = self.load(&key).ok().flatten();
        let value = json!({ "key": key, "isRemoved": bytes.is_none() });
        Reply { value, bytes: bytes.unwrap_or_default() }
    }
}

impl Host for PageHost {
    fn roms(&self, names: &[&str]) -> Result<Vec<u8>> {
        self.memory.roms(names)
    }

    fn read(&self, path: &Path, kind: InputKind) -> Result<Option<Vec<u8>>> {
        self.memory.read(path, kind)
    }

    fn resolver(&self, listing: &Path) -> Box<dyn Resolver> {
        self.memory.resolver(listing)
    }

    fn write(&self, path: &Path, kind: OutputKind, bytes: &[u8]) -> Result<()> {
        self.memory.write(path, kind, bytes)
    }

    fn load(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.memory.load(key)
    }

    fn store(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.changed.borrow_mut().insert(key.to_owned());
        self.memory.store(key, bytes)
    }

    fn remove(&self, key: &str) -> Result<()> {
        self.changed.borrow_mut().insert(key.to_owned());
        self.memory.remove(key)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.memory.list(folder)
    }
}
