use super::{MAX_FILE_SIZE, ResolveError, Resolver};
use std::path::{Path, PathBuf};
use typein_files::{FileError, Limit};

/// The file system, as seen from a listing's folder.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder that holds this listing.
    pub fn of(listing: &Path) -> Self {
        Self(listing.parent().unwrap_or(Path::new("")).to_owned())
    }
}

impl Resolver for Folder {
    fn read(&self, name: &str) -> Result<Vec<u8>, ResolveError> {
        let (path, limit) = (self.path(name), Limit { bytes: MAX_FILE_SIZE as u64, ..Limit::TEXT });
        typein_files::read(&path, limit).map_err(|cause| match cause {
            FileError::Missing(_) => ResolveError::Missing,
            FileError::TooBig { .. } => ResolveError::TooBig,
            _ => ResolveError::Other(cause_alone(&path, &cause)),
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// A link inside the folder may lead out of it.
    fn is_outside(&self, name: &str) -> bool {
        let (folder, file) = (self.0.join(".").canonicalize(), self.path(name).canonicalize());
        matches!((folder, file), (Ok(folder), Ok(file)) if !file.starts_with(&folder))
    }
}

/// Without the file's name, as that is shown beside it.
pub fn cause_alone(path: &Path, cause: &FileError) -> String {
    let whole = cause.to_string();
    whole.strip_prefix(&format!("{}: ", typein_files::shown(path))).unwrap_or(&whole).to_owned()
}
