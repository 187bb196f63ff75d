//! CP/M's directory, which AMSDOS shares: 64 entries, each for up to 16K of one file.

use super::layout::{BLANK, BLOCK_SIZE, SECTOR_SIZE};
use super::{Disc, DiscFile, DiscFormat, DiscName};
use crate::CpcFile;

const DIRECTORY_BLOCKS: usize = 2;
const RECORD_SIZE: usize = 128;
const EXTENT_SIZE: usize = 16 * BLOCK_SIZE;
/// Higher numbers mark erased files, labels and passwords.
const MAX_USER: u8 = 15;

pub(super) const END_OF_TEXT: u8 = 0x1A;

/// Why a file cannot be put on a disc. The disc is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiscError {
    #[error("the disc is not in a format that AMSDOS knows, or is damaged")]
    BadFormat,
    #[error("the disc already has a file called {0}")]
    Exists(DiscName),
    #[error("the disc is full: {name} takes {needed}K, and {free}K is free")]
    Full { name: DiscName, needed: usize, free: usize },
    #[error("the disc's directory, of 64 entries, has no room for {0}")]
    DirectoryFull(DiscName),
    #[error("{0} is longer than the 65,535 bytes that its header can say")]
    FileTooBig(DiscName),
    #[error("block {} of the tape is for a loader's own use, and no file on a disc can hold it", .0 + 1)]
    NotAFile(usize),
    #[error("a DSK is for the CPC, and this tape has no CPC's files")]
    NoCpcFiles,
}

#[derive(Clone, Copy)]
struct Entry([u8; 32]);

impl Entry {
    fn is_free(&self) -> bool {
        self.0[0] == BLANK
    }

    /// The user number and the name.
    fn owner(&self) -> (u8, DiscName) {
        (self.0[0], DiscName::from_entry(&self.0[1..12]))
    }

    fn extent(&self) -> usize {
        self.0[12].into()
    }

    fn size(&self) -> usize {
        (usize::from(self.0[15]) * RECORD_SIZE).min(EXTENT_SIZE)
    }

    fn blocks(&self) -> impl Iterator<Item = usize> {
        self.0[16..].iter().copied().map(usize::from)
    }
}

impl Disc {
    /// Every user's files, hidden ones too, in the directory's order. Empty if the disc is in none
    /// of AMSDOS's formats.
    pub fn files(&self) -> Vec<DiscFile> {
        let Some(format) = self.format() else { return Vec::new() };
        let entries = self.directory(format);
        let mut files: Vec<DiscFile> = Vec::new();
        for first in entries.iter().filter(|entry| entry.0[0] <= MAX_USER && entry.extent() == 0) {
            let (user, name) = first.owner();
            // A directory that was never written may be all zeros.
            let is_new = !files.iter().any(|file| (file.user, file.name) == (user, name));
            if is_new && name.as_bytes() != &[0; 11] {
                let (bytes, intact) = self.read_extents(format, &entries, first);
                let [read_only, hidden] = [9, 10].map(|at| first.0[at] & 0x80 != 0);
                files.push(DiscFile::new((user, name), [read_only, hidden], bytes, intact));
            }
        }
        files
    }

    /// The room that is left, in K. `None` if the disc is in none of AMSDOS's formats.
    pub fn free_kilobytes(&self) -> Option<usize> {
        self.format().map(|format| free_blocks(format, &self.directory(format)).len())
    }

    /// Saves a file for user 0, as AMSDOS would, under the name that [`DiscName::of`] gives it.
    pub fn write_file(&mut self, file: &CpcFile) -> Result<DiscName, DiscError> {
        let name = DiscName::of(file);
        self.write_file_as(name, file).map(|()| name)
    }

    pub fn write_file_as(&mut self, name: DiscName, file: &CpcFile) -> Result<(), DiscError> {
        if file.kind != crate::CpcFileKind::Ascii && file.data.len() > u16::MAX.into() {
            return Err(DiscError::FileTooBig(name));
        }
        let format = self.format().ok_or(DiscError::BadFormat)?;
        let mut entries = self.directory(format);
        if entries.iter().any(|entry| entry.owner() == (0, name)) {
            return Err(DiscError::Exists(name));
        }
        let mut bytes = file.to_amsdos_named(name);
        bytes.resize(bytes.len().max(1).next_multiple_of(RECORD_SIZE), END_OF_TEXT);
        let (needed, free) = (bytes.len().div_ceil(BLOCK_SIZE), free_blocks(format, &entries));
        let blocks =
            free.get(..needed).ok_or(DiscError::Full { name, needed, free: free.len() })?;
        for (extent, (part, blocks)) in bytes.chunks(EXTENT_SIZE).zip(blocks.chunks(16)).enumerate()
        {
            let entry = entries.iter_mut().find(|entry| entry.is_free());
            let Entry(entry) = entry.ok_or(DiscError::DirectoryFull(name))?;
            *entry = [0; 32];
            entry[1..12].copy_from_slice(name.as_bytes());
            (entry[12], entry[15]) = (extent as u8, (part.len() / RECORD_SIZE) as u8);
            entry[16..].iter_mut().zip(blocks).for_each(|(to, &block)| *to = block as u8);
        }
        bytes.resize(needed * BLOCK_SIZE, END_OF_TEXT);
        let directory: Vec<u8> = entries.iter().flat_map(|entry| entry.0).collect();
        let mut disc = self.clone();
        let blocks = (0..DIRECTORY_BLOCKS).chain(blocks.iter().copied());
        let parts = directory.chunks(SECTOR_SIZE).chain(bytes.chunks(SECTOR_SIZE));
        for (sector, data) in blocks.flat_map(sectors_of).zip(parts) {
            disc.write_sector(format.place(sector), data).ok_or(DiscError::BadFormat)?;
        }
        *self = disc;
        Ok(())
    }

    fn directory(&self, format: DiscFormat) -> Vec<Entry> {
        let mut bytes = Vec::new();
        for sector in (0..DIRECTORY_BLOCKS).flat_map(sectors_of) {
            self.read_sector(format.place(sector), &mut bytes);
        }
        bytes.as_chunks().0.iter().copied().map(Entry).collect()
    }

    /// A file's records, and whether they were all there.
    fn read_extents(
        &self,
        format: DiscFormat,
        entries: &[Entry],
        first: &Entry,
    ) -> (Vec<u8>, bool) {
        let own = || entries.iter().filter(|entry| entry.owner() == first.owner());
        let (mut bytes, mut intact) = (Vec::new(), true);
        for extent in 0..entries.len() {
            let Some(entry) = own().find(|entry| entry.extent() == extent) else {
                return (bytes, intact && own().all(|entry| entry.extent() < extent));
            };
            let end = bytes.len() + entry.size();
            for sector in
                entry.blocks().flat_map(sectors_of).take(entry.size().div_ceil(SECTOR_SIZE))
            {
                intact &= self.read_sector(format.place(sector), &mut bytes);
                intact &= sector >= 2 * DIRECTORY_BLOCKS;
            }
            bytes.truncate(end);
        }
        (bytes, intact)
    }
}

fn sectors_of(block: usize) -> [usize; 2] {
    [2 * block, 2 * block + 1]
}

fn free_blocks(format: DiscFormat, entries: &[Entry]) -> Vec<usize> {
    let used = entries.iter().filter(|entry| !entry.is_free()).flat_map(Entry::blocks);
    let used: Vec<usize> = used.collect();
    (DIRECTORY_BLOCKS..format.blocks()).filter(|block| !used.contains(block)).collect()
}
