//! Finds, checks and fetches the ROMs of the machines.
//!
//! ```
//! let rom = typein_firmware::obtain_named("48.rom", |note| eprintln!("{note}"))?;
//! assert_eq!(rom.len(), 16384);
//! # Ok::<(), typein_firmware::FirmwareError>(())
//! ```

mod fetch;
mod manifest;
mod released;
mod search;

pub use released::{Rom, obtain, original, read};

use manifest::{Image, Set};
use std::env;
use std::path::{Path, PathBuf};
use typein_files::{FileError, Limit};

/// Where other emulators keep their images.
const SYSTEM_FOLDERS: [&str; 3] =
    ["/usr/share/spectrum-roms", "/usr/share/fuse", "/usr/share/caprice32/rom"];

#[derive(Debug, thiserror::Error)]
pub enum FirmwareError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: not a ROM for the {machine}: it has {found} bytes, not {size}", path.display())]
    WrongSize { path: PathBuf, machine: String, found: usize, size: usize },
    #[error(
        "the {machine}'s ROM was not found, and could not be fetched:\n  {}\n\
         Put {name} (SHA-256 {sha256}) in {}",
        causes.join("\n  "), folder.display()
    )]
    Unavailable {
        machine: String,
        name: String,
        sha256: String,
        folder: PathBuf,
        causes: Vec<String>,
    },
}

/// The original image with that usual file name: found on this computer, or else fetched, once.
/// `tell` gets any line that the user should see.
///
/// # Panics
/// If `roms/manifest.toml` has no such name. Every name that a model gives is there.
pub fn obtain_named(name: &str, tell: impl FnMut(&str)) -> Result<Vec<u8>, FirmwareError> {
    let (image, set) = manifest::find(name);
    obtain_from(image, set, &Places::from_environment(), tell)
}

/// As [`obtain_named`], but no other image may stand in.
#[doc(hidden)]
pub fn original_named(name: &str, tell: impl FnMut(&str)) -> Result<Vec<u8>, FirmwareError> {
    let (image, set) = manifest::find(name);
    let image = Image { substitute: None, ..image.clone() };
    obtain_from(&image, set, &Places::from_environment(), tell)
}

/// The usual file name of every image.
#[doc(hidden)]
pub fn names() -> impl Iterator<Item = &'static str> {
    manifest::SETS.iter().flat_map(|set| &set.images).map(|image| image.name.as_str())
}

/// A file that the user chose in place of those images, one after another. Only its size counts.
#[doc(hidden)]
pub fn read_named(names: &[&str], path: &Path) -> Result<Vec<u8>, FirmwareError> {
    let images = || names.iter().map(|name| manifest::find(name).0);
    let machine = images().next().map(|image| image.machine.clone()).unwrap_or_default();
    let size = images().map(|image| image.size).sum();
    let bytes = typein_files::read(path, Limit { kind: "a ROM", bytes: 1 << 20 })?;
    if bytes.len() != size {
        return Err(FirmwareError::WrongSize {
            path: path.to_owned(),
            machine,
            found: bytes.len(),
            size,
        });
    }
    Ok(bytes)
}

struct Places {
    search: Vec<PathBuf>,
    /// Where a fetched image is kept.
    store: PathBuf,
    offline: bool,
}

impl Places {
    fn from_environment() -> Self {
        let store = typein_files::data_folder().unwrap_or_else(|_| "roms".into());
        let mut search: Vec<PathBuf> = Vec::new();
        search.extend(env::var_os("TYPEIN_ROMS").iter().flat_map(env::split_paths));
        search.extend(env::current_exe().ok().map(|program| program.with_file_name("roms")));
        search.extend(["roms".into(), store.clone(), store.join("roms")]);
        search.extend(SYSTEM_FOLDERS.map(PathBuf::from));
        let offline =
            env::var_os("TYPEIN_OFFLINE").is_some_and(|flag| !flag.is_empty() && flag != "0");
        Self { search, store, offline }
    }
}

fn obtain_from(
    image: &Image,
    set: &Set,
    places: &Places,
    mut tell: impl FnMut(&str),
) -> Result<Vec<u8>, FirmwareError> {
    if let Some(bytes) = search::original(image, &places.search) {
        return Ok(bytes);
    }
    let fetched = match places.offline {
        true => Err(vec!["TYPEIN_OFFLINE forbids fetching".to_owned()]),
        false => fetch::into_store(image, set, &places.store, &mut tell),
    };
    fetched.or_else(|causes| {
        if let Some((name, bytes)) = search::substitute(image, &places.search) {
            tell(&format!(
                "{} was not found, so {name} stands in; some programs need the original",
                image.name
            ));
            return Ok(bytes);
        }
        Err(FirmwareError::Unavailable {
            machine: image.machine.clone(),
            name: image.name.clone(),
            sha256: image.sha256.clone(),
            folder: places.store.clone(),
            causes,
        })
    })
}

#[cfg(test)]
mod tests;
