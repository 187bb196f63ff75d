use crate::manifest::Image;
use std::fs;
use std::path::{Path, PathBuf};

const PAGE: usize = 0x4000;
const MAX_JOINED: usize = 3 * PAGE;

/// The image with the right hash, whatever its name: whole, as two halves, or joined to others.
pub(crate) fn original(image: &Image, folders: &[PathBuf]) -> Option<Vec<u8>> {
    folders.iter().find_map(|folder| {
        let usual = read_if_sized(&folder.join(&image.name), image.size);
        let mut whole = usual.into_iter().chain(files_of_size(folder, image.size));
        whole
            .find(|bytes| image.matches(bytes))
            .or_else(|| joined_halves(image, folder))
            .or_else(|| part_of_larger(image, folder))
    })
}

/// The name and bytes of a free replacement.
pub(crate) fn substitute<'a>(image: &'a Image, folders: &[PathBuf]) -> Option<(&'a str, Vec<u8>)> {
    let substitute = image.substitute.as_ref()?;
    let bytes = folders
        .iter()
        .find_map(|folder| read_if_sized(&folder.join(&substitute.file), image.size))?;
    Some((&substitute.name, bytes))
}

fn joined_halves(image: &Image, folder: &Path) -> Option<Vec<u8>> {
    let halves: Vec<Vec<u8>> = files_of_size(folder, image.size / 2).collect();
    let mut pairs =
        halves.iter().flat_map(|low| halves.iter().map(move |high| [&low[..], high].concat()));
    pairs.find(|bytes| image.matches(bytes))
}

/// Other emulators keep a 128K's two ROMs in one file, and a CPC's with AMSDOS after it.
fn part_of_larger(image: &Image, folder: &Path) -> Option<Vec<u8>> {
    let sizes = (image.size..=MAX_JOINED).step_by(PAGE).skip(1);
    sizes.flat_map(|size| files_of_size(folder, size)).find_map(|bytes| {
        let mut parts = bytes.windows(image.size).step_by(PAGE);
        parts.find(|part| image.matches(part)).map(<[u8]>::to_vec)
    })
}

fn files_of_size(folder: &Path, size: usize) -> impl Iterator<Item = Vec<u8>> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(move |entry| read_if_sized(&entry.path(), size))
}

fn read_if_sized(path: &Path, size: usize) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() == size as u64)?;
    fs::read(path).ok()
}
