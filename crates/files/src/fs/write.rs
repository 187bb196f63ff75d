use super::identity::{folder_of, resolve, standard_stream};
use super::{FileError, drafts, shown};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes a file whole or not at all: a kill or a full disk leaves what was there before.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let mut file = PendingFile::create(path)?;
    file.write_all(bytes).map_err(|cause| FileError::io(path, "write", cause))?;
    file.commit()
}

/// A file that is written bit by bit, and takes its place only on [`PendingFile::commit`].
#[derive(Debug)]
pub struct PendingFile {
    path: PathBuf,
    draft: Draft,
}

#[derive(Debug)]
enum Draft {
    /// In the folder of `target`, so that a rename can put it there.
    Beside { file: NamedTempFile, target: PathBuf },
    /// A device or a pipe, such as `/dev/stdout`, which must not be replaced.
    Direct(File),
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        if path.is_dir() {
            return Err(FileError::Folder(path.to_owned()));
        }
        let draft = Draft::open(path).map_err(|cause| FileError::io(path, "write", cause))?;
        Ok(Self { path: path.to_owned(), draft })
    }

    pub fn commit(self) -> Result<(), FileError> {
        self.commit_open().map(drop)
    }

    /// The file stays locked for as long as it is open.
    pub(super) fn commit_open(self) -> Result<File, FileError> {
        match self.draft {
            Draft::Direct(file) => Ok(file),
            Draft::Beside { file, target } => (file.as_file().sync_all())
                .and_then(|()| file.persist(target).map_err(|failure| failure.error))
                .map_err(|cause| FileError::io(&self.path, "write", cause)),
        }
    }

    fn file(&mut self) -> &mut File {
        match &mut self.draft {
            Draft::Beside { file, .. } => file.as_file_mut(),
            Draft::Direct(file) => file,
        }
    }
}

impl Draft {
    fn open(path: &Path) -> io::Result<Self> {
        if let Some(stream) = standard_stream(path) {
            return Ok(Self::Direct(stream));
        }
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return OpenOptions::new().write(true).open(path).map(Self::Direct);
        }
        if existing.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        // A symbolic link stays a link.
        let target = resolve(path);
        let folder = folder_of(&target);
        if !folder.is_dir() {
            return Err(io::Error::other(format!("there is no folder {}", shown(folder))));
        }
        let file = drafts::create(folder)?;
        if let Some(old) = existing {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Beside { file, target })
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

impl Seek for PendingFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file().seek(position)
    }
}

/// Makes a folder and any that are missing above it.
pub fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|cause| FileError::io(path, "make this folder", cause))
}

/// The first of `stem.extension`, `stem-2.extension` and so on that `folder` does not hold.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number: u64 = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}
