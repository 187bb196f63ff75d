//! The files that were opened lately, and the folder that the last one came from.

use std::path::{Path, PathBuf};
use typein_files::Limit;

const MAX_FILES: usize = 12;
/// In the data folder, with a whole path on each line.
const FILES: &str = "recent-files.txt";
const FOLDER: &str = "recent-folder.txt";

/// The latest first, without those that have gone.
pub(super) fn files() -> Vec<PathBuf> {
    read(FILES).into_iter().filter(|path| path.is_file()).collect()
}

/// The working folder, until a file has been opened.
pub(super) fn folder() -> PathBuf {
    let remembered = read(FOLDER).into_iter().find(|path| path.is_dir());
    remembered.or_else(|| std::env::current_dir().ok()).unwrap_or_else(|| "/".into())
}

pub(super) fn add_file(path: &Path) {
    let Some(path) = absolute(path) else { return };
    set_folder_of(&path);
    let others = read(FILES).into_iter().filter(|other| *other != path);
    write(FILES, [path.clone()].into_iter().chain(others).take(MAX_FILES));
}

pub(super) fn set_folder_of(file: &Path) {
    if let Some(folder) = absolute(file).as_deref().and_then(Path::parent) {
        write(FOLDER, [folder.to_owned()]);
    }
}

/// `None` for a pipe or a device, which cannot be opened again.
fn absolute(file: &Path) -> Option<PathBuf> {
    // On Windows the canonical form is not one that people know, and the other has no `..` in it.
    let path = if cfg!(windows) { std::path::absolute(file) } else { file.canonicalize() };
    path.ok().filter(|path| path.is_file())
}

fn read(name: &str) -> Vec<PathBuf> {
    let text = crate::store::path(name).map(|path| typein_files::read_text(&path, Limit::TEXT));
    let text = text.ok().and_then(Result::ok).unwrap_or_default();
    text.lines().map(PathBuf::from).filter(|path| path.is_absolute()).collect()
}

/// A list that cannot be kept is not worth a message over the game.
fn write(name: &str, paths: impl IntoIterator<Item = PathBuf>) {
    let line =
        |path: PathBuf| Some(format!("{}\n", path.to_str().filter(|it| !it.contains('\n'))?));
    let text = String::from_iter(paths.into_iter().filter_map(line));
    let _ = crate::store::Store::default().write(name, text.as_bytes());
}
