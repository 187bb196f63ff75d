//! The first release's entry points, which read the file system and render their diagnostics.

use crate::{BuildOptions, Found, SourceMap, Style};
use std::path::{Path, PathBuf};
use typein_basic::{Autostart, Dialect};
use typein_media::{Snapshot, Tape};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Overrules the listing.
    pub dialect: Option<Dialect>,
    /// For a listing that has no directive, whatever its keywords.
    pub default_dialect: Option<Dialect>,
    /// For a listing that has no directive, and whose keywords are not clearly the other dialect's.
    pub dialect_hint: Option<Dialect>,
    pub name: Option<String>,
    pub autostart: Option<Autostart>,
    /// Store whatever can be stored.
    pub no_check: bool,
    pub style: Style,
    /// Render errors and warnings with a terminal's colours.
    pub colour: bool,
}

#[derive(Clone, Debug)]
pub struct Build {
    pub tape: Tape,
    pub dialect: Dialect,
    /// The listing's program, as the machine stores it.
    pub program: Vec<u8>,
    /// Rendered for the terminal; empty if there are none.
    pub warnings: String,
    /// Every file that was read, the listing first.
    pub files: Vec<PathBuf>,
    pub source_map: SourceMap,
}

/// Why there is no tape.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{rendered}")]
pub struct BuildError {
    /// Every error, rendered for the terminal, each starting with `error:`.
    pub rendered: String,
    /// Every file that was read or looked for, the listing first.
    pub files: Vec<PathBuf>,
}

impl Found {
    pub fn in_snapshot(snapshot: &Snapshot) -> Option<Self> {
        Self::in_state(&snapshot.clone().into())
    }
}

impl Options {
    fn for_build(&self) -> BuildOptions {
        BuildOptions {
            dialect: self.dialect,
            default_dialect: self.default_dialect,
            dialect_hint: self.dialect_hint,
            name: self.name.clone(),
            autostart: self.autostart,
            no_check: self.no_check,
            keep_model: true,
            ..BuildOptions::default()
        }
    }

    #[cfg(feature = "fs")]
    fn finish(&self, outcome: crate::Outcome) -> Result<Build, BuildError> {
        let (rendered, files) = (outcome.report.render(self.style, self.colour), outcome.files);
        match outcome.product {
            Some(crate::Product { tape, dialect, program, source_map, .. }) => {
                Ok(Build { tape, dialect, program, warnings: rendered, files, source_map })
            }
            None => Err(BuildError { rendered, files }),
        }
    }
}

/// Builds the listing at `path`. The files that it names are found beside it.
#[cfg(feature = "fs")]
pub fn build(path: &Path, options: &Options) -> Result<Build, BuildError> {
    options.finish(crate::build_file(path, &options.for_build()))
}

/// Builds a listing that is already in memory, in any encoding, as if it had been read from `path`.
#[cfg(feature = "fs")]
pub fn build_bytes(path: &Path, bytes: &[u8], options: &Options) -> Result<Build, BuildError> {
    let resolver = crate::WithBundled(crate::Folder::of(path));
    options.finish(crate::build_listing(path, bytes, &resolver, &options.for_build()))
}

/// The listing with new numbers, and its rendered warnings. CR LF line ends are kept.
pub fn renumber(
    path: &Path,
    bytes: &[u8],
    start: u16,
    step: u16,
    options: &Options,
) -> Result<(String, String), BuildError> {
    let (file, report) = crate::renumber_listing(
        path,
        bytes,
        &crate::InMemory::default(),
        start,
        step,
        &options.for_build(),
    );
    let rendered = report.render(options.style, options.colour);
    match file.map(|file| typein_files::decode_text(&file)) {
        Some(text) if bytes.windows(2).any(|pair| pair == b"\r\n") => {
            Ok((text.replace('\n', "\r\n"), rendered))
        }
        Some(text) => Ok((text, rendered)),
        None => Err(BuildError { rendered, files: vec![path.to_owned()] }),
    }
}
