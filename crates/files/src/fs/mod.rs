//! All that touches the file system.

mod drafts;
mod folders;
mod growing;
mod identity;
mod kind;
mod lock;
mod outputs;
mod read;
mod write;

#[doc(hidden)]
pub use drafts::clear_stale_drafts;
pub use folders::{config_folder, data_folder};
#[doc(hidden)]
pub use growing::GrowingFile;
#[doc(hidden)]
pub use identity::is_stream;
pub use identity::same_file;
#[doc(hidden)]
pub use kind::Kind;
#[doc(hidden)]
pub use lock::Lock;
#[doc(hidden)]
pub use outputs::{OutputError, Outputs};
pub use read::{Limit, read, read_text};
pub use write::{PendingFile, create_folder, unused_path, write};

use std::io;
use std::path::{Path, PathBuf};

/// A failed file operation. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}: no such file", shown(.0))]
    Missing(PathBuf),
    #[error("{}: this is a folder, not a file", shown(.0))]
    Folder(PathBuf),
    #[error("{}: too big: the limit for {} is {limit}", shown(path), limit.kind)]
    TooBig { path: PathBuf, limit: Limit },
    #[error("{}: cannot {action}: {cause}", shown(path))]
    Io { path: PathBuf, action: &'static str, cause: io::Error },
    #[error("there is no home folder to keep files in: set HOME")]
    NoHome,
}

impl FileError {
    fn io(path: &Path, action: &'static str, cause: io::Error) -> Self {
        Self::Io { path: path.to_owned(), action, cause }
    }
}

/// A path for a message: it has nothing in it that a terminal would act on.
#[doc(hidden)]
pub fn shown(path: &Path) -> String {
    typein_media::printable(&path.to_string_lossy())
}
