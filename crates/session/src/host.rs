//! What a session asks of the program that runs it.

use crate::settings::Value;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;
use typein_builder::Resolver;
use typein_media::{Block, Family};

/// Files, ROMs and stored data.
///
/// Stored data lasts from one run to the next. Its keys are names with `/` between them, such as
/// `states/cpc/basic/slot-1.sna`.
pub trait Host {
    /// The ROM images with those usual file names, end to end.
    fn roms(&self, names: &[&str]) -> Result<Vec<u8>>;

    /// A file that the user named, or one beside it. `None` if there is no such file.
    fn read(&self, path: &Path, kind: InputKind) -> Result<Option<Vec<u8>>>;

    fn is_folder(&self, _path: &Path) -> bool {
        false
    }

    /// Gives the files that this listing names.
    fn resolver(&self, listing: &Path) -> Box<dyn Resolver>;

    /// Writes a file that the user named, whole or not at all.
    fn write(&self, path: &Path, kind: OutputKind, bytes: &[u8]) -> Result<()>;

    /// `None` if nothing is stored under that key.
    fn load(&self, key: &str) -> Result<Option<Vec<u8>>>;

    /// Stores all of `bytes`, or leaves what was there.
    fn store(&self, key: &str, bytes: &[u8]) -> Result<()>;

    /// As [`store`](Self::store), but it may return before that is done. Later calls see the new
    /// bytes, and one of them gives any error.
    #[doc(hidden)]
    fn store_in_background(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.store(key, bytes)
    }

    /// It is no error if there is nothing to move. A host that knows ages keeps this one's.
    fn rename(&self, from: &str, to: &str) -> Result<()> {
        self.load(from)?.map_or(Ok(()), |bytes| self.store(to, &bytes))?;
        self.remove(from)
    }

    /// It is no error if there is nothing to remove.
    fn remove(&self, key: &str) -> Result<()>;

    /// The last names of the keys that are `folder`, a `/` and one name more.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Where the user would look for what is stored under that key.
    #[doc(hidden)]
    fn describe(&self, key: &str) -> String {
        key.to_owned()
    }

    /// How long ago it was stored, if the host knows.
    fn age(&self, _key: &str) -> Option<Duration> {
        None
    }

    /// The file that holds what the machine has saved in this run, if it has.
    #[doc(hidden)]
    fn saved_tape(&self) -> Option<PathBuf> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputKind {
    /// A tape, a disc, a snapshot or a listing.
    Media,
    /// A snapshot that a script loads, and may save again.
    State,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputKind {
    Screenshot,
    Snapshot,
    Disc,
    /// A disc, in place of the image that it was read from.
    OwnDisc,
}

/// Something for the host to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Effect {
    /// Show a script's answer.
    Print(String),
    /// Keep blocks that the machine's own `SAVE` has finished.
    Saved(Vec<Block>),
    /// A program has been started from these files: the one that was opened, then any that it
    /// names. There are none for a bundled game.
    Opened(Vec<PathBuf>),
    /// This file is now in the deck, so saved blocks must not be added to it.
    TapeInserted(PathBuf),
    /// Keep a setting for later runs, for one family or for both.
    #[doc(hidden)]
    SettingChanged { family: Option<Family>, name: &'static str, value: Value },
}
