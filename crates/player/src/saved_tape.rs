//! Where the machine's own `SAVE` goes.

use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use typein_files::{FileError, Limit};
use typein_machine::Family;
use typein_media::{Block, Format, Tape, TapeFormat};
use typein_session::{Session, family};

#[derive(Debug, Default)]
pub(crate) struct SavedTape {
    /// `None` until a new file in the data folder has been chosen.
    path: Option<PathBuf>,
    /// The user has been told of `path`.
    is_announced: bool,
    /// Blocks that could not be written, to be tried again.
    unwritten: Vec<Block>,
}

impl SavedTape {
    /// Refuses now a file that could not be added to later.
    pub fn new(path: Option<PathBuf>, family: Family) -> Result<Self> {
        if let Some(path) = &path {
            read_to_append(path, family)?;
        }
        Ok(Self { path, is_announced: false, unwritten: Vec::new() })
    }

    /// Sends further blocks to a new file if `inserted` is the present one.
    pub fn keep_off(&mut self, inserted: &Path) {
        if self.path.as_deref().is_some_and(|own| typein_files::same_file(own, inserted)) {
            self.start_another();
        }
    }

    /// The file that holds what the machine has saved in this run, if it has.
    pub fn written_path(&self) -> Option<PathBuf> {
        self.path.clone().filter(|_| self.is_announced)
    }

    pub fn add(&mut self, blocks: Vec<Block>, session: &mut Session) -> Result<()> {
        self.unwritten.extend(blocks);
        let path = self.path.clone().map_or_else(|| new_tape_path(session), Ok)?;
        append(&path, &self.unwritten, session.family().id)?;
        self.unwritten.clear();
        if !std::mem::replace(&mut self.is_announced, true) {
            session.note(format!("saving to {}", path.display()));
        }
        self.path = Some(path);
        Ok(())
    }

    /// A last try for blocks that the user's own file would not take, and then the data folder.
    pub fn rescue(&mut self, session: &mut Session) -> Result<()> {
        if self.unwritten.is_empty() || self.add(Vec::new(), session).is_ok() {
            return Ok(());
        }
        self.start_another();
        self.add(Vec::new(), session).context("what the machine last saved is lost")
    }

    fn start_another(&mut self) {
        (self.path, self.is_announced) = (None, false);
    }
}

fn new_tape_path(session: &Session) -> Result<PathBuf> {
    let folder = typein_files::data_folder()?.join("tapes");
    typein_files::create_folder(&folder)?;
    let stem = session.file().and_then(|file| file.stem());
    let stem = stem.map_or("saved".to_owned(), |stem| format!("{stem:.60}-saved"));
    Ok(typein_files::unused_path(&folder, &stem, session.family().tape_extension))
}

/// What is there keeps its bytes, so that blocks of kinds that we do not know survive.
fn append(path: &Path, blocks: &[Block], family: Family) -> Result<()> {
    let (mut bytes, format) = read_to_append(path, family)?;
    let encode = |tape: Tape| tape.to_bytes(format).with_context(|| path.display().to_string());
    if bytes.is_empty() {
        bytes = encode(blocks.iter().cloned().collect())?;
    } else {
        let header = encode(Tape::default())?.len();
        bytes.extend(&encode(Tape { blocks: blocks.to_vec() })?[header..]);
    }
    Ok(typein_files::write(path, &bytes)?)
}

fn read_to_append(path: &Path, family: Family) -> Result<(Vec<u8>, TapeFormat)> {
    let name = path.display().to_string();
    let bytes = match typein_files::read(path, Limit::MEDIA) {
        Err(FileError::Missing(_)) => Vec::new(),
        outcome => outcome?,
    };
    if bytes.is_empty() {
        return Ok((bytes, format_of_new_file(path, family)?));
    }
    let opened = typein_media::open(&bytes, &name).ok().filter(|opened| {
        let is_whole = opened.damage.as_ref().is_none_or(|damage| !damage.ends_the_tape);
        is_whole
            && opened.name_in_zip.is_none()
            && opened.content.family().is_none_or(|own| own == family)
    });
    let is_packed = bytes.starts_with(b"\x1f\x8b");
    match opened.map(|opened| opened.format).filter(|_| !is_packed) {
        Some(Format::Tap) => Ok((bytes, TapeFormat::Tap)),
        Some(Format::Tzx) => Ok((bytes, TapeFormat::Tzx)),
        _ => bail!(
            "{name}: this is not a whole tape of this machine that can be added to; name a new file"
        ),
    }
}

fn format_of_new_file(path: &Path, family: Family) -> Result<TapeFormat> {
    let named = TapeFormat::from_extension(&path.extension().unwrap_or_default().to_string_lossy());
    let usual = if family == Family::Spectrum { TapeFormat::Tap } else { TapeFormat::Tzx };
    let format = named.unwrap_or(usual);
    ensure!(
        format == usual || format == TapeFormat::Tzx,
        "{}: save to a .{} file, which `bastape convert` turns into other formats",
        path.display(),
        family::info(family).tape_extension
    );
    Ok(format)
}
