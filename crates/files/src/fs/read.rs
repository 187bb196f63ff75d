use crate::FileError;
use std::fmt;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

const MIB: u64 = 1 << 20;

/// The most that a file of some kind may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub kind: &'static str,
    pub bytes: u64,
}

impl Limit {
    pub const LISTING: Self = Self { kind: "a listing", bytes: 4 * MIB };
    pub const TEXT: Self = Self { kind: "a text file", bytes: 4 * MIB };
    /// A file that starts as a WAV does is held to [`Limit::WAV`] instead.
    pub const MEDIA: Self = Self { kind: "a tape or snapshot", bytes: 64 * MIB };
    pub const WAV: Self = Self { kind: "a WAV", bytes: 1024 * MIB };
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bytes / MIB {
            mib if mib >= 1024 => write!(f, "{} GiB", mib / 1024),
            mib => write!(f, "{mib} MiB"),
        }
    }
}

/// Reads a whole file, or refuses quickly if it is past `limit`. Pipes and devices are bounded too.
pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
    let failed = |cause: std::io::Error| match cause.kind() {
        ErrorKind::NotFound => FileError::Missing(path.to_owned()),
        _ => FileError::io(path, "read", cause),
    };
    let metadata = path.metadata().map_err(failed)?;
    if metadata.is_dir() {
        return Err(FileError::Folder(path.to_owned()));
    }
    let mut file = File::open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    file.by_ref().take(12).read_to_end(&mut bytes).map_err(failed)?;
    let is_wav = bytes.starts_with(b"RIFF") && bytes.ends_with(b"WAVE");
    let limit = if limit == Limit::MEDIA && is_wav { Limit::WAV } else { limit };
    if metadata.len() <= limit.bytes {
        bytes.reserve_exact(metadata.len() as usize);
        file.take(limit.bytes).read_to_end(&mut bytes).map_err(failed)?;
    }
    if metadata.len().max(bytes.len() as u64) > limit.bytes {
        return Err(FileError::TooBig { path: path.to_owned(), limit });
    }
    Ok(bytes)
}

/// Reads a text file, however it was saved: see [`decode_text`](crate::decode_text).
pub fn read_text(path: &Path, limit: Limit) -> Result<String, FileError> {
    read(path, limit).map(|bytes| crate::decode_text(&bytes))
}
