use super::identity::is_stream;
use super::{FileError, PendingFile};
use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// A recording that is in its place from the start, and is valid whenever the process ends.
///
/// A WAV appends its samples and then patches the lengths in its header. A GIF has a trailer,
/// which hides each frame until all of it is there. No other run may replace it while it is open.
#[derive(Debug)]
pub struct GrowingFile {
    path: PathBuf,
    file: File,
    /// Without the trailer.
    length: u64,
    trailer: Option<u8>,
    is_stream: bool,
}

impl GrowingFile {
    /// Replaces what is at `path` by `head`, and then `trailer`: the byte at which a reader stops.
    pub fn create(path: &Path, head: &[u8], trailer: Option<u8>) -> Result<Self, FileError> {
        let failed = |cause| FileError::io(path, "write", cause);
        // Standard output that the shell has pointed at a new file can be patched like any other.
        let is_new_file = path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
        let (was_stream, is_stream) = (is_stream(path), is_stream(path) && !is_new_file);
        let start = [head, trailer.filter(|_| !is_stream).as_slice()].concat();
        let file = if was_stream && is_new_file {
            let mut file = OpenOptions::new().write(true).open(path).map_err(failed)?;
            file.write_all(&start).map(|()| file).map_err(failed)?
        } else {
            let mut pending = PendingFile::create(path)?;
            pending.write_all(&start).map_err(failed)?;
            pending.commit_open()?
        };
        Ok(Self { path: path.to_owned(), file, length: head.len() as u64, trailer, is_stream })
    }

    /// Adds bytes, ahead of the trailer. After a failure the file is as it was.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let written = match (bytes.split_first(), self.trailer) {
            _ if self.is_stream => self.file.write_all(bytes),
            (Some((&first, rest)), Some(trailer)) => self
                .write_at(self.length + 1, &[rest, &[trailer]].concat())
                .and_then(|()| self.write_at(self.length, &[first])),
            _ => self.write_at(self.length, bytes),
        };
        if let Err(cause) = written {
            if !self.is_stream {
                let _ = self.file.set_len(self.length + u64::from(self.trailer.is_some()));
            }
            return Err(FileError::io(&self.path, "write", cause));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Whether it is a pipe or a device, which cannot be patched.
    pub fn is_stream(&self) -> bool {
        self.is_stream
    }

    /// Changes a few bytes that were written before. It does nothing to a stream.
    pub fn patch(&mut self, offset: u64, bytes: &[u8]) -> Result<(), FileError> {
        let written = if self.is_stream { Ok(()) } else { self.write_at(offset, bytes) };
        written.map_err(|cause| FileError::io(&self.path, "write", cause))
    }

    /// Gives a stream its trailer, and sees a file onto the disc.
    pub fn finish(mut self) -> Result<(), FileError> {
        let finished = match self.is_stream {
            true => self.file.write_all(self.trailer.as_slice()),
            false => self.file.sync_all(),
        };
        finished.map_err(|cause| FileError::io(&self.path, "write", cause))
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(bytes)
    }
}
