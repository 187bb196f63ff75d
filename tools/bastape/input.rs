//! The file that `list`, `info`, `convert` and `extract` work on.

use crate::terminal;
use anyhow::{Context, bail};
use std::path::Path;
use typein_files::Limit;
use typein_media::{CpcFile, CpcFileKind, Disc, DiscFile, Media, Medium, Timing, printable};

pub struct Input {
    /// For messages, with its name in a zip if it was in one.
    pub name: String,
    /// Never a listing.
    pub media: Media,
}

impl Input {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        Self::read(path)?.unless_text()
    }

    /// Also takes text that a CPC saved with codes in it, as the tape that it came from.
    pub fn with_cpc_text(path: &Path) -> anyhow::Result<Self> {
        let mut input = Self::read(path)?;
        if let Medium::Listing(text) = &input.media.content
            && typein_builder::is_cpc_text(text)
        {
            let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
            let name = typein_media::file_stem(stem).unwrap_or_default();
            let file = CpcFile::new(name.as_bytes(), CpcFileKind::Ascii, text.clone());
            input.media.content =
                Medium::Tape(file.to_blocks(Timing::cpc(2000)).into_iter().collect());
        }
        input.unless_text()
    }

    fn read(path: &Path) -> anyhow::Result<Self> {
        let mut name = printable(&path.display().to_string());
        let bytes = typein_files::read(path, Limit::MEDIA)?;
        let media = typein_media::read(&bytes, &name, None).context(name.clone())?;
        media.notes.iter().for_each(|note| terminal::note(&format!("note: {name}: {note}")));
        if let Some(inner) = &media.path_in_zip {
            name = format!("{name}: {}", printable(inner));
        }
        Ok(Self { name, media })
    }

    fn unless_text(self) -> anyhow::Result<Self> {
        if let Medium::Listing(_) = self.media.content {
            bail!(
                "{}: this is text, not a tape, a disc or a snapshot; `bastape build` makes a tape of a listing",
                self.name
            );
        }
        Ok(self)
    }

    /// For a kind of content that the command has nothing to do with.
    pub fn unsuitable(&self, wanted: &str) -> anyhow::Error {
        anyhow::anyhow!("{}: this {} file {wanted}", self.name, self.media.format.name())
    }

    /// A disc's files; an error if it has none.
    pub fn files_on(&self, disc: &Disc) -> anyhow::Result<Vec<DiscFile>> {
        match disc.files() {
            _ if disc.format().is_none() => {
                bail!("{}: this disc has no directory that AMSDOS can read", self.name)
            }
            files if files.is_empty() => bail!("{}: there are no files on this disc", self.name),
            files => Ok(files),
        }
    }

    /// To be called once the readable part has been dealt with. A wrong checksum is only a warning,
    /// as nothing is missing, and some protected tapes have one on purpose.
    pub fn report_damage(&self) -> anyhow::Result<()> {
        match &self.media.damage {
            Some(damage) if damage.ends_the_tape => bail!("{}: {damage}", self.name),
            Some(damage) => terminal::note(&format!("warning: {}: {damage}", self.name)),
            None => {}
        }
        Ok(())
    }

    /// An error unless every one of the files, of which these say so, is intact.
    pub fn require_whole(&self, intact: impl Iterator<Item = bool>) -> anyhow::Result<()> {
        match intact.fold((0, 0), |(bad, all), intact| (bad + usize::from(!intact), all + 1)) {
            (0, _) => Ok(()),
            (bad, all) => bail!("{}: {bad} of its {all} files could not be read whole", self.name),
        }
    }
}
