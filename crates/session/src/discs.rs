//! Keeps what the machine writes to its discs. The user's image is never written: each has a copy
//! in the host's store, which takes its place from then on.

use crate::loadable::Content;
use crate::{Host, InputKind, Level, Loadable, Notice};
use anyhow::{Context, Result, bail};
use std::path::PathBuf;
use typein_machine::{Drive, fingerprint};
use typein_media::{Disc, Medium};

/// With the letters that scripts and stored states give them.
pub(crate) const DRIVES: [(Drive, &str); 2] = [(Drive::A, "a"), (Drive::B, "b")];

/// More than any one program came on. It bounds what a zip can make us unpack.
const MAX_SIDES: usize = 16;

/// What is known of the disc in a drive.
#[derive(Clone, Debug)]
pub(crate) struct Inserted {
    /// The image's name and hash.
    pub name: String,
    /// Where the image is, if it was opened in this run.
    pub path: Option<PathBuf>,
    /// As it was when it was last read or kept.
    pub disc: Disc,
    /// Of the copy that `disc` is or grew from.
    copy_fingerprint: Option<u32>,
    is_announced: bool,
    /// The last version that a state needed, and its name.
    version: Option<(Disc, String)>,
}

/// The disc as it was last left, and a note if that is not as its image has it.
pub(crate) fn open(host: &dyn Host, file: &Loadable) -> Result<(Inserted, Option<Notice>)> {
    let mut inserted = Inserted::of(file)?;
    let key = inserted.copy_key();
    let Some(bytes) = host.load(&key)? else { return Ok((inserted, None)) };
    inserted.disc = parse(&bytes, &host.describe(&key))?;
    (inserted.copy_fingerprint, inserted.is_announced) = (Some(fingerprint(&bytes)), true);
    let text =
        format!("{} has been written to: using its copy, {}", file.title, host.describe(&key));
    Ok((inserted, Some(Notice::new(Level::Note, text))))
}

/// Of a zip with several discs, the one after the first of `current` that is from it, so that
/// inserting the zip again turns the disc over. Any other file is given back.
pub(crate) fn next_side(
    host: &dyn Host,
    file: Loadable,
    current: [&Option<Inserted>; 2],
) -> Loadable {
    let mut sides = sides_in_zip(host, &file).unwrap_or_default();
    let place = |it: &Inserted| sides.iter().position(|side| side.storage_name() == it.name);
    match current.into_iter().flatten().find_map(place) {
        Some(at) => sides.swap_remove((at + 1) % sides.len()),
        None => file,
    }
}

fn sides_in_zip(host: &dyn Host, file: &Loadable) -> Option<Vec<Loadable>> {
    let bytes = host.read(file.path().filter(|_| file.is_disc())?, InputKind::Media).ok()??;
    let zip = typein_media::read(&bytes, &file.title, file.family()).ok()?.zip?;
    let side = |path: &str| {
        let mut side = file.clone();
        if path != file.inner_name {
            let Medium::Disc(disc) = zip.read(path).ok()?.content else { return None };
            (side.content, side.inner_name) = (Content::Disc(disc), path.to_owned());
            side.fingerprint ^= fingerprint(path.as_bytes());
            let text = format!("{}: using {}", file.title, crate::shown(path.as_ref()));
            side.notices = vec![Notice::new(Level::Note, text)];
        }
        Some(side)
    };
    let is_image = |path: &&str| path.to_ascii_lowercase().ends_with(".dsk");
    Some(zip.paths().into_iter().filter(is_image).take(MAX_SIDES).filter_map(side).collect())
}

/// A disc as a saved state had it. `version` is from [`Inserted::keep_version`].
pub(crate) fn open_version(host: &dyn Host, version: &str) -> Result<Inserted> {
    let is_plain = !version.starts_with('.') && !version.contains(['/', '\\', ':']);
    let (name, _) = version.rsplit_once('-').filter(|_| is_plain).context("a disc is misnamed")?;
    let key = version_key(version);
    let bytes = host.load(&key)?.with_context(|| format!("{} is missing", host.describe(&key)))?;
    let mut inserted = Inserted::new(name.to_owned(), parse(&bytes, &host.describe(&key))?);
    inserted.version = Some((inserted.disc.clone(), version.to_owned()));
    inserted.copy_fingerprint = Some(fingerprint(&bytes));
    Ok(inserted)
}

impl Inserted {
    /// The disc as its image has it.
    pub fn of(file: &Loadable) -> Result<Self> {
        let Content::Disc(disc) = &file.content else {
            bail!("{}: this is {}, not a disc", file.title, file.content.kind());
        };
        Ok(Self {
            path: file.path().map(Into::into),
            ..Self::new(file.storage_name(), disc.clone())
        })
    }

    fn new(name: String, disc: Disc) -> Self {
        Self { name, path: None, disc, copy_fingerprint: None, is_announced: false, version: None }
    }

    /// The run has gone back to when the disc was like this.
    pub fn go_back_to(&mut self, disc: &Disc) {
        if *disc != self.disc {
            (self.disc, self.copy_fingerprint) = (disc.clone(), None);
        }
    }

    /// Stores the disc as its copy, if it has changed. Gives what the user should be told.
    ///
    /// A copy with writes that this disc lacks, from another run or from before going back to an
    /// earlier state, is set aside first.
    pub fn keep(&mut self, host: &dyn Host, disc: &Disc) -> Result<Vec<String>> {
        let (key, mut notes) = (self.copy_key(), Vec::new());
        if *disc == self.disc {
            return Ok(notes);
        }
        let is_foreign = |old: &Vec<u8>| Some(fingerprint(old)) != self.copy_fingerprint;
        if let Some(old) = host.load(&key)?.filter(is_foreign) {
            let aside = host.describe(&version_key(&self.store_version(host, &old)?));
            notes.push(format!("the disc's copy had other writes, which are now in {aside}"));
        }
        let bytes = disc.to_dsk();
        host.store(&key, &bytes)?;
        (self.disc, self.copy_fingerprint) = (disc.clone(), Some(fingerprint(&bytes)));
        if !std::mem::replace(&mut self.is_announced, true) {
            notes.push(format!("writing to a copy of the disc, {}", host.describe(&key)));
        }
        Ok(notes)
    }

    /// Stores the disc for a saved state, and gives the name to find it by. States share versions.
    pub fn keep_version(&mut self, host: &dyn Host, disc: &Disc) -> Result<String> {
        if let Some((_, version)) = self.version.as_ref().filter(|(own, _)| own == disc) {
            return Ok(version.clone());
        }
        let version = self.store_version(host, &disc.to_dsk())?;
        self.version = Some((disc.clone(), version.clone()));
        Ok(version)
    }

    fn store_version(&self, host: &dyn Host, bytes: &[u8]) -> Result<String> {
        let version = format!("{}-{:08x}", self.name, fingerprint(bytes));
        host.store(&version_key(&version), bytes).map(|()| version)
    }

    fn copy_key(&self) -> String {
        format!("discs/{}.dsk", self.name)
    }
}

fn version_key(version: &str) -> String {
    format!("discs/versions/{version}.dsk")
}

fn parse(bytes: &[u8], name: &str) -> Result<Disc> {
    match typein_media::read(bytes, name, None).with_context(|| name.to_owned())?.content {
        Medium::Disc(disc) => Ok(disc),
        _ => bail!("{name}: this is not a disc"),
    }
}
