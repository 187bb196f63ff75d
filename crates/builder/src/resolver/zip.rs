use super::{MAX_FILE_SIZE, ResolveError, Resolver, normalize};
use std::path::{Path, PathBuf};
use typein_media::{ReadError, Zip};

/// The files of a zip, as seen from a listing in it. No name leads out of the zip.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct InZip {
    path: PathBuf,
    zip: Zip,
    listing: String,
}

impl InZip {
    /// `path` is only shown. `listing` is the listing's path in the zip.
    pub fn new(path: &Path, zip: Zip, listing: &str) -> Self {
        Self { path: path.to_owned(), zip, listing: listing.to_owned() }
    }

    /// `None` if the name leads out of the zip.
    fn inner(&self, name: &str) -> Option<String> {
        normalize(&format!("{}/../{name}", self.listing)).filter(|_| !name.starts_with(['/', '\\']))
    }
}

impl Resolver for InZip {
    fn read(&self, name: &str) -> Result<Vec<u8>, ResolveError> {
        if self.inner(name).is_none() {
            return Err(ResolveError::Other("a zipped listing can read only its own zip".into()));
        }
        match self.zip.bytes(self.zip.find(&self.listing, name).ok_or(ResolveError::Missing)?) {
            Ok(bytes) if bytes.len() <= MAX_FILE_SIZE => Ok(bytes),
            Ok(_) | Err(ReadError::TooBig) => Err(ResolveError::TooBig),
            Err(cause) => Err(ResolveError::Other(cause.to_string())),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.inner(name).map_or_else(|| name.into(), |inner| self.path.join(inner))
    }
}
