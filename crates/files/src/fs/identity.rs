//! Which file a path leads to.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Whether both paths lead to one existing file, by links or hard links too.
pub fn same_file(first: &Path, second: &Path) -> bool {
    let (Ok(one), Ok(other)) = (first.metadata(), second.metadata()) else { return false };
    same_inode(&one, &other).unwrap_or_else(|| resolve(first) == resolve(second))
}

/// Whether a file that is open has not been removed or replaced since.
pub(super) fn is_at(file: &File, path: &Path) -> bool {
    let (Ok(open), Ok(named)) = (file.metadata(), path.metadata()) else { return false };
    same_inode(&open, &named).unwrap_or(true)
}

#[cfg(unix)]
fn same_inode(one: &Metadata, other: &Metadata) -> Option<bool> {
    use std::os::unix::fs::MetadataExt;
    Some((one.dev(), one.ino()) == (other.dev(), other.ino()))
}

#[cfg(not(unix))]
fn same_inode(_: &Metadata, _: &Metadata) -> Option<bool> {
    None
}

/// Where the file is, or would be if it were written: after every link, even a dangling one.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    fs::canonicalize(&path).unwrap_or_else(|_| {
        match (fs::canonicalize(folder_of(&path)), path.file_name()) {
            (Ok(folder), Some(name)) => folder.join(name),
            _ => path,
        }
    })
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Standard output or error, if `path` is a name for it such as `/dev/stdout`. The shell may have
/// pointed it at a file, which is then to be added to, and never replaced.
#[cfg(unix)]
pub(super) fn standard_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    let descriptor = match path.to_str()? {
        "/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1" => {
            std::io::stdout().as_fd().try_clone_to_owned()
        }
        "/dev/stderr" | "/dev/fd/2" | "/proc/self/fd/2" => {
            std::io::stderr().as_fd().try_clone_to_owned()
        }
        _ => return None,
    };
    descriptor.ok().map(File::from)
}

#[cfg(not(unix))]
pub(super) fn standard_stream(_: &Path) -> Option<File> {
    None
}

/// A device or a pipe: writing to it replaces nothing.
#[doc(hidden)]
pub fn is_stream(path: &Path) -> bool {
    standard_stream(path).is_some() || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}
