//! A zip's files. Nothing is written to disc, so their paths are only ever shown or looked up.

use super::archive::unpack_all;
use crate::reader::MEDIA_LIMIT;
use crate::{Media, ReadError, printable};
use ::zip::ZipArchive;
use std::io::Cursor;
use std::sync::Arc;

const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";

/// The zip reader keeps several hundred bytes for each.
const MAX_ENTRIES: usize = 50_000;

/// A zip in memory. A clone is cheap.
#[derive(Clone)]
pub struct Zip(ZipArchive<Cursor<Arc<[u8]>>>);

impl std::fmt::Debug for Zip {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Zip").field(&self.paths()).finish()
    }
}

impl Zip {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.windows(4).filter(|&at| at == ENTRY_SIGNATURE).count() > MAX_ENTRIES {
            return Err(ReadError::BadArchive(format!(
                "the limit for a zip is {MAX_ENTRIES} files"
            )));
        }
        let broken = |_| ReadError::BadArchive("the zip is damaged or cut short".into());
        ZipArchive::new(Cursor::new(bytes.into())).map(Self).map_err(broken)
    }

    /// Its files, sorted, without folders and what macOS adds.
    pub fn paths(&self) -> Vec<&str> {
        let mut paths: Vec<&str> = self.0.file_names().filter(is_own_file).collect();
        paths.sort_by_cached_key(|path| path.to_lowercase());
        paths
    }

    /// The path of the file that the one at `from` means by `name`, which may have `..` and either
    /// kind of slash. Case counts only where two files differ by nothing else.
    pub fn find(&self, from: &str, name: &str) -> Option<&str> {
        if name.starts_with(['/', '\\']) {
            return None;
        }
        let folder = from.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder);
        let wanted = normalize(&format!("{folder}/{name}"))?;
        let matching = |fold: fn(&str) -> String| {
            let is_wanted =
                |path: &&str| normalize(path).is_some_and(|at| fold(&at) == fold(&wanted));
            self.0.file_names().find(is_wanted)
        };
        matching(str::to_owned).or_else(|| matching(str::to_lowercase))
    }

    /// The bytes of one of its files, up to 64 MiB.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        self.unpack(path, &mut { MEDIA_LIMIT })
    }

    /// Takes what it unpacks out of `room`.
    pub(super) fn unpack(&self, path: &str, room: &mut usize) -> Result<Vec<u8>, ReadError> {
        let mut archive = self.0.clone();
        let entry = archive.by_name(path);
        let entry = entry.map_err(|cause| ReadError::BadArchive(cause.to_string()))?;
        if entry.size() > *room as u64 {
            return Err(ReadError::TooBig);
        }
        unpack_all(entry, room)
    }

    /// Reads one of its files, such as a game's second side.
    pub fn read(&self, path: &str) -> Result<Media, ReadError> {
        let in_zip =
            |cause: ReadError| ReadError::InZip { name: printable(path), cause: cause.into() };
        let media = self.bytes(path).and_then(|bytes| super::read_plain(&bytes, path));
        Ok(Media {
            zip: Some(self.clone()),
            path_in_zip: Some(path.into()),
            ..media.map_err(in_zip)?
        })
    }
}

/// Not a folder, nor what macOS adds.
fn is_own_file(path: &&str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    !name.is_empty() && !name.starts_with('.') && !path.starts_with("__MACOSX/")
}

/// `None` if it leaves the zip.
fn normalize(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
