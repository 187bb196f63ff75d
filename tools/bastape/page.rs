//! A game as one web page.

use crate::terminal;
use anyhow::{Context, Result, bail};
use std::path::Path;
use typein_builder::{InMemory, Resolver};
use typein_media::ModelId;
use typein_page::Page;
use typein_session::{Host, InputKind, Loadable, OpenOptions, OutputKind, Session, Setup};

pub const ROM_NOTE: &str = "note: the page carries the machine's ROM, with Amstrad's notice. \
    Amstrad allows that if nobody charges for the ROM";

/// With no `model`, it gets the one that an emulator would choose for the file.
pub fn of(title: &str, name: &str, bytes: &[u8], model: Option<ModelId>) -> Result<Vec<u8>> {
    let host = OneFile(bytes.to_vec());
    let file = Loadable::read(&host, name.as_ref(), model.map(ModelId::family))?;
    let setup = Setup::new(typein_spectrum::MODELS.iter().chain(typein_cpc::MODELS.iter()));
    let mut options = OpenOptions::default();
    options.model = model;
    let session = Session::with_file(Box::new(host), setup, Some(file), options)?;

    let spec = session.model();
    let drive_rom = spec.drive_rom.filter(|_| session.machine().drives().is_some());
    let roms = spec.roms.iter().copied().chain(drive_rom).map(|name| Ok((name, rom(name)?)));
    let page =
        Page { title, model: spec.id, file: (name, bytes), roms: roms.collect::<Result<_>>()? };
    Ok(page.to_html(&typein_page::template()).context("the player is damaged")?.into_bytes())
}

/// For a page that is given none.
pub fn default_title(source: &Path) -> String {
    source.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The notice that goes with it is for the original alone.
fn rom(name: &str) -> Result<Vec<u8>> {
    Ok(typein_firmware::original_named(name, terminal::note)?)
}

/// Has the ROMs and one file, and keeps nothing.
struct OneFile(Vec<u8>);

impl Host for OneFile {
    fn roms(&self, names: &[&str]) -> Result<Vec<u8>> {
        Ok(names.iter().copied().map(rom).collect::<Result<Vec<_>>>()?.concat())
    }

    fn read(&self, _: &Path, kind: InputKind) -> Result<Option<Vec<u8>>> {
        Ok((kind == InputKind::Media).then(|| self.0.clone()))
    }

    fn resolver(&self, _: &Path) -> Box<dyn Resolver> {
        Box::new(InMemory::default())
    }

    fn write(&self, _: &Path, _: OutputKind, _: &[u8]) -> Result<()> {
        bail!("a page is being made, and nothing else is written")
    }

    fn load(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn store(&self, _: &str, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn remove(&self, _: &str) -> Result<()> {
        Ok(())
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}
