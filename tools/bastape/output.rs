//! The forms in which `build` writes what it has made.

use crate::{page, snapshot, terminal};
use anyhow::Context;
use std::io::{BufWriter, Write};
use std::path::Path;
use typein_basic::Dialect;
use typein_builder::Product;
use typein_files::{Kind, PendingFile, shown};
use typein_media::{SnapshotFormat, TapeFormat};

pub const EXTENSIONS: &str = ".tap, .tzx, .cdt, .wav, .dsk, .sna, .z80, .szx or .html";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Tape(TapeFormat),
    Disc,
    Snapshot(SnapshotFormat),
    Page,
}

impl Form {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let tape = TapeFormat::from_extension(extension).map(Self::Tape);
        let disc = extension.eq_ignore_ascii_case("dsk").then_some(Self::Disc);
        let page = extension.eq_ignore_ascii_case("html").then_some(Self::Page);
        tape.or(disc).or(page).or(SnapshotFormat::from_extension(extension).map(Self::Snapshot))
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Tape(TapeFormat::Wav) => Kind::TapeWav,
            Self::Tape(_) => Kind::Tape,
            Self::Disc => Kind::Disc,
            Self::Snapshot(_) => Kind::Snapshot,
            Self::Page => Kind::Page,
        }
    }

    /// Only a page has a title.
    pub fn write(self, product: &Product, title: &str, path: &Path) -> anyhow::Result<()> {
        let mut file = PendingFile::create(path)?;
        self.write_to(product, title, BufWriter::new(&mut file)).with_context(|| shown(path))?;
        Ok(file.commit()?)
    }

    fn write_to(self, product: &Product, title: &str, mut out: impl Write) -> anyhow::Result<()> {
        match self {
            Self::Tape(format) => product.tape.write(format, &mut out)?,
            Self::Disc => {
                out.write_all(&product.disc.as_ref().context("no disc was made")?.to_dsk())?
            }
            Self::Snapshot(format) => out.write_all(&snapshot::of(product)?.to_bytes(format)?)?,
            Self::Page => {
                let tape = product.tape.to_bytes(TapeFormat::Tzx)?;
                out.write_all(&page::of(title, title, &tape, Some(product.machine()))?)?;
                terminal::note(page::ROM_NOTE);
            }
        }
        Ok(out.flush()?)
    }
}

/// The dialect that an output's name points to.
pub fn dialect_of(path: &Path) -> Option<Dialect> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "tap" | "tzx" | "z80" | "szx" => Some(Dialect::Sinclair),
        "cdt" | "dsk" => Some(Dialect::Locomotive),
        _ => None,
    }
}
