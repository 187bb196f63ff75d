//! The file browser.

use super::Action::{Go, Run};
use super::Item;
use super::pages::PageId;
use crate::window::command::Command;
use crate::window::recent;
use std::path::{Path, PathBuf};
use typein_files::shown;
use typein_machine::Drive;

/// Content decides a file's format, so the others are listed too, but last.
const LIKELY: [&str; 15] = [
    "tap", "tzx", "cdt", "pzx", "csw", "wav", "dsk", "rzx", "sna", "z80", "szx", "scr", "bas",
    "bin", "zip",
];
/// A longer folder's name is shown by its end.
const MAX_TITLE_CHARACTERS: usize = 40;

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Start,
    ChangeTape,
    ChangeDisc(Drive),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Folder,
    Likely,
    Other,
}

/// The title and items of a folder, by default the one that is remembered.
pub(super) fn list(folder: Option<&Path>, purpose: Purpose) -> (String, Vec<Item>) {
    let folder = folder.map_or_else(recent::folder, Path::to_owned);
    let enter = |folder: &Path| Go(PageId::Files { folder: Some(folder.to_owned()), purpose });
    let mut items = Vec::from_iter(
        folder.parent().map(|parent| Item::new("..", "The folder above", enter(parent))),
    );
    let item = |(rank, _, path): (Rank, String, PathBuf)| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if rank == Rank::Folder {
            return Item::new(format!("{name}/"), "", enter(&path));
        }
        let size = format!("{} KB", path.metadata().map_or(0, |file| file.len().div_ceil(1024)));
        let command = match purpose {
            Purpose::Start => Command::Open(path),
            Purpose::ChangeTape => Command::Insert(path),
            Purpose::ChangeDisc(drive) => Command::InsertDisc(path, drive),
        };
        Item {
            is_faint: rank == Rank::Other,
            ..Item::new(&name, &name, Run(command)).with_value(size)
        }
    };
    match entries(&folder) {
        Ok(entries) if entries.is_empty() => items.push(Item::remark("This folder is empty")),
        Ok(entries) => items.extend(entries.into_iter().map(item)),
        Err(error) => items.push(Item::remark(format!("Cannot read this folder: {error}"))),
    }
    let places = other_places(&folder);
    items.extend((!places.is_empty()).then(|| Item::heading("Elsewhere")));
    let place = |path: &PathBuf| {
        Item::new(super::tail(&shown(path), MAX_TITLE_CHARACTERS), shown(path), enter(path))
    };
    items.extend(places.iter().map(place));
    (super::tail(&shown(&folder), MAX_TITLE_CHARACTERS), items)
}

/// The working folder, where a remembered one has led away from it, and from the top of a drive on
/// Windows the other drives.
fn other_places(folder: &Path) -> Vec<PathBuf> {
    let working = std::env::current_dir().ok().filter(|own| !folder.starts_with(own));
    let letters = ('C'..='Z').filter(|_| cfg!(windows) && folder.parent().is_none());
    let drives = letters.map(|letter| PathBuf::from(format!("{letter}:\\")));
    working.into_iter().chain(drives.filter(|drive| drive != folder && drive.is_dir())).collect()
}

/// In order. Hidden files are left out, and so are pipes and devices, which could block a read.
fn entries(folder: &Path) -> std::io::Result<Vec<(Rank, String, PathBuf)>> {
    let describe = |entry: std::fs::DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        let kind = path.metadata().ok().filter(|_| !name.starts_with('.'))?;
        let is_likely =
            name.rsplit_once('.').is_some_and(|(_, extension)| LIKELY.contains(&extension));
        let file = kind.is_file().then_some(if is_likely { Rank::Likely } else { Rank::Other });
        Some((if kind.is_dir() { Rank::Folder } else { file? }, name, path))
    };
    let mut entries: Vec<_> = folder.read_dir()?.flatten().filter_map(describe).collect();
    entries.sort();
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_come_first_then_tapes_then_the_rest_in_any_case() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["about.txt", "Zzoom.TAP", "elite.tzx", ".hidden.tap"] {
            std::fs::write(folder.path().join(name), "x").unwrap();
        }
        std::fs::create_dir(folder.path().join("more")).unwrap();
        let labels: Vec<String> = list(Some(folder.path()), Purpose::Start)
            .1
            .into_iter()
            .map(|item| item.label)
            .collect();
        assert_eq!(
            labels[..6],
            ["..", "more/", "elite.tzx", "Zzoom.TAP", "about.txt", "Elsewhere"]
        );
    }

    #[test]
    fn a_folder_that_has_gone_says_so_and_has_a_way_out() {
        let (_, items) = list(Some(Path::new("/no/such/folder")), Purpose::Start);
        assert!(items[0].label == ".." && items[1].label.starts_with("Cannot read this folder"));
    }
}
