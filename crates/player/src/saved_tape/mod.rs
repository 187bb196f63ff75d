//! Where the machine's own `SAVE` goes.

mod file;

use anyhow::{Context, Result, ensure};
use file::TapeFile;
use std::path::{Path, PathBuf};
use typein_files::shown;
use typein_machine::Family;
use typein_media::{Block, CpcRecord};
use typein_session::Session;

/// A file's blocks are written together, so that another run's cannot come between them. A file
/// that is left open is written as far as it goes after this long, or at this size.
const MAX_IDLE_FRAMES: u32 = 500;
const MAX_WAITING_BLOCKS: usize = 256;
/// Where a CPC's header says that its block is the file's last.
const LAST_BLOCK_FLAG: usize = 17;

#[derive(Debug, Default)]
pub(crate) struct SavedTape {
    /// `None` until a new file in the data folder has been chosen.
    file: Option<TapeFile>,
    /// The user has been told of the file.
    is_announced: bool,
    /// The start of a file, or blocks that could not be written and are to be tried again.
    waiting: Vec<Block>,
    idle_frames: u32,
}

impl SavedTape {
    /// Refuses now a file that could not be added to later.
    pub fn new(path: Option<&Path>, family: Family) -> Result<Self> {
        let file = path.map(|path| TapeFile::open(path, family)).transpose()?;
        Ok(Self { file, ..Self::default() })
    }

    /// Sends further blocks to a new file if `inserted` is the present one.
    pub fn keep_off(&mut self, inserted: &Path) {
        if self.file.as_ref().is_some_and(|own| typein_files::same_file(&own.path, inserted)) {
            self.switch_to(None);
        }
    }

    /// The file that holds what the machine has saved in this run, if it has.
    pub fn written_path(&self) -> Option<PathBuf> {
        self.file.as_ref().filter(|_| self.is_announced).map(|file| file.path.clone())
    }

    pub fn add(&mut self, blocks: Vec<Block>, session: &mut Session) -> Result<()> {
        self.waiting.extend(blocks);
        self.idle_frames = 0;
        let must_wait = is_mid_file(&self.waiting) && self.waiting.len() < MAX_WAITING_BLOCKS;
        if must_wait { Ok(()) } else { self.write(session) }
    }

    pub fn end_frame(&mut self, session: &mut Session) -> Result<()> {
        if self.waiting.is_empty() || session.is_using_media() {
            return Ok(());
        }
        self.idle_frames = self.idle_frames.saturating_add(1);
        if self.idle_frames == MAX_IDLE_FRAMES { self.write(session) } else { Ok(()) }
    }

    /// A last try for blocks that the user's own file would not take, and then the data folder.
    pub fn finish(&mut self, session: &mut Session) -> Result<()> {
        if self.write(session).is_ok() {
            return Ok(());
        }
        self.switch_to(None);
        self.write(session).context("what the machine last saved is lost")
    }

    fn write(&mut self, session: &mut Session) -> Result<()> {
        let Some(first) = self.waiting.first() else { return Ok(()) };
        let family = if first.cpc_record().is_some() { Family::Cpc } else { session.family().id };
        if self.file.as_ref().is_none_or(|file| file.family != family) {
            self.switch_to(Some(TapeFile::open(&new_path(session, family)?, family)?));
        }
        let Some(file) = &mut self.file else { return Ok(()) };
        if !file.append(&self.waiting)? {
            session.note(format!("{} is as long as a tape can be", shown(&file.path)));
            let mut next = TapeFile::open(&path_after(&file.path), family)?;
            ensure!(next.append(&self.waiting)?, "what was saved is too long for any tape");
            self.switch_to(Some(next));
        }
        self.waiting.clear();
        if let Some(file) = self.file.as_ref().filter(|_| !self.is_announced) {
            session.note(format!("saving to {}", shown(&file.path)));
        }
        self.is_announced = true;
        Ok(())
    }

    fn switch_to(&mut self, file: Option<TapeFile>) {
        (self.file, self.is_announced) = (file, false);
    }
}

/// Whether more blocks of the same file are to come.
fn is_mid_file(blocks: &[Block]) -> bool {
    let cpc_header = |block: &Block| {
        let record = block.cpc_record().filter(|record| record.sync == CpcRecord::HEADER)?;
        record.payload().get(LAST_BLOCK_FLAG).copied()
    };
    match blocks {
        [.., last] if cpc_header(last).is_some() => true,
        [.., header, _] if cpc_header(header) == Some(0) => true,
        [.., last] => matches!(last.spectrum_bytes(), Some(bytes @ [0, ..]) if bytes.len() == 19),
        [] => false,
    }
}

fn new_path(session: &Session, family: Family) -> Result<PathBuf> {
    let folder = typein_files::data_folder()?.join("tapes");
    typein_files::create_folder(&folder)?;
    let stem = session.file().and_then(|file| file.stem());
    let stem = stem.map_or("saved".to_owned(), |stem| format!("{stem:.60}-saved"));
    Ok(typein_files::unused_path(
        &folder,
        &stem,
        typein_session::family::info(family).tape_extension,
    ))
}

/// A new name beside a tape that is full.
fn path_after(full: &Path) -> PathBuf {
    let [stem, extension] = [full.file_stem(), full.extension()].map(Option::unwrap_or_default);
    let folder = full.parent().unwrap_or(Path::new(""));
    typein_files::unused_path(folder, &stem.to_string_lossy(), &extension.to_string_lossy())
}
