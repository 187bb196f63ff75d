//! A file that a user has named, read and made ready for a machine.

use crate::{Host, InputKind, Level, Notice, family, shown};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use typein_builder::{BuildOptions, SourceMap, Style};
use typein_games::Game;
use typein_machine::Family;
use typein_media::{MachineState, Medium, Tape};
use typein_text::did_you_mean;

/// A file that has been read and checked, or a listing that has been built.
#[derive(Clone, Debug)]
pub struct Loadable {
    /// The file's own name, fit to be shown.
    pub(crate) title: String,
    pub(crate) content: Content,
    /// The file itself, then any that a listing names. Empty for a bundled game.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) source_map: Option<SourceMap>,
    pub(crate) notices: Vec<Notice>,
    /// The end of the tape could not be read.
    pub(crate) is_cut_short: bool,
    family: Option<Family>,
    fingerprint: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Tape(Arc<Tape>),
    Snapshot(Box<MachineState>),
}

impl Content {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Tape(_) => "a tape or a listing",
            Self::Snapshot(_) => "a snapshot",
        }
    }
}

impl Loadable {
    /// Where there is no such file, `path` may name a bundled game. `preferred` settles a file that
    /// could be for either family.
    pub fn read(host: &dyn Host, path: &Path, preferred: Option<Family>) -> Result<Self> {
        Self::read_as(host, path, InputKind::Media, preferred)
    }

    pub(crate) fn read_as(
        host: &dyn Host,
        path: &Path,
        kind: InputKind,
        preferred: Option<Family>,
    ) -> Result<Self> {
        let name = shown(path);
        let game = typein_games::find(&name);
        let bytes = match game.is_some() && host.is_folder(path) {
            true => None,
            false => host.read(path, kind)?,
        };
        match (bytes, game) {
            (Some(bytes), _) => Self::parse(host, path, &bytes, preferred),
            (None, Some(game)) => {
                let mut file = Self::bundled(host, game)?;
                let text = format!("there is no file {name} here, so the bundled game is used");
                file.tell(Level::Note, text);
                Ok(file)
            }
            (None, None) => {
                let names = typein_games::all().flat_map(|game| [game.name, game.tape.path]);
                bail!("{name}: no such file{}", did_you_mean(&name, names))
            }
        }
    }

    pub(crate) fn bundled(host: &dyn Host, game: Game) -> Result<Self> {
        let file = Self::parse(host, Path::new(game.tape.path), game.tape.bytes, None)?;
        Ok(Self { sources: Vec::new(), ..file })
    }

    /// Refuses a file of the other family, and names the command for it.
    pub fn only_for(self, family: Family) -> Result<Self> {
        let other = family::info(family).other();
        ensure!(
            self.family != Some(other.id),
            "{}: this is for the {}; open it with {}",
            shown(self.path().unwrap_or(self.title.as_ref())),
            other.title,
            other.command
        );
        Ok(self)
    }

    /// `None` where that cannot be told.
    pub fn family(&self) -> Option<Family> {
        self.family
    }

    /// `None` for a bundled game.
    pub fn path(&self) -> Option<&Path> {
        self.sources.first().map(AsRef::as_ref)
    }

    /// The file itself, then any that a listing names.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Where each BASIC line was written, if this is a listing.
    #[doc(hidden)]
    pub fn source_map(&self) -> Option<&SourceMap> {
        self.source_map.as_ref()
    }

    /// Its name without the extension, safe as part of another file's name.
    pub fn stem(&self) -> Option<String> {
        typein_media::file_stem(Path::new(&self.title).file_stem()?.as_encoded_bytes())
    }

    /// Names the file by what it holds too, so that two of one name keep their own saved states.
    pub(crate) fn storage_name(&self) -> String {
        format!("{:.60}-{:08x}", self.stem().unwrap_or_default(), self.fingerprint)
    }

    fn parse(
        host: &dyn Host,
        path: &Path,
        bytes: &[u8],
        preferred: Option<Family>,
    ) -> Result<Self> {
        let name = shown(path);
        let media = typein_media::read(bytes, &name, preferred).with_context(|| name.clone())?;
        let family = media.content.family();
        let plain = |content| Self::new(path, content, family, bytes);
        let mut file = match media.content {
            Medium::Tape(tape) => plain(Content::Tape(tape.into())),
            Medium::Snapshot(state) => plain(Content::Snapshot(state.into())),
            Medium::Listing(text) => {
                let is_named_so =
                    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("bas"));
                ensure!(
                    is_named_so || typein_builder::is_listing(&text),
                    "{name}: this is text, but not a BASIC listing, a tape or a snapshot"
                );
                Self::build(host, path, bytes, preferred)?
            }
            _ => bail!("{name}: a {} file cannot be played", media.format.name()),
        };
        if let Some(damage) = media.damage {
            let has_a_file = matches!(&file.content, Content::Tape(tape) if tape.files().iter().any(|file| file.intact));
            ensure!(has_a_file || !damage.ends_the_tape, "{name}: {damage}");
            file.is_cut_short = damage.ends_the_tape;
            let level = if damage.ends_the_tape { Level::Error } else { Level::Note };
            file.tell(level, format!("{name}: {damage}"));
        }
        media.notes.iter().for_each(|note| file.tell(Level::Note, format!("{name}: {note}")));
        Ok(file)
    }

    /// `bytes` are the listing, or an archive that holds it.
    fn build(
        host: &dyn Host,
        path: &Path,
        bytes: &[u8],
        preferred: Option<Family>,
    ) -> Result<Self> {
        let mut options = BuildOptions::default();
        options.dialect_hint = preferred.map(|family| family::info(family).dialect);
        let resolver = host.resolver(path);
        let outcome = typein_builder::build_listing(path, bytes, resolver.as_ref(), &options);
        let report = outcome.report.render(Style::default(), false);
        let Some(product) = outcome.product else { bail!(report) };
        let family = Some(family::with_dialect(product.dialect));
        let tape = Content::Tape(product.tape.into());
        let mut file = Self::new(path, tape, family, &product.program);
        (file.sources, file.source_map) = (outcome.files, Some(product.source_map));
        let notes = outcome.notes.into_iter().chain((!report.is_empty()).then_some(report));
        notes.for_each(|note| file.tell(Level::Note, note));
        Ok(file)
    }

    fn new(path: &Path, content: Content, family: Option<Family>, identity: &[u8]) -> Self {
        Self {
            title: typein_media::printable(&path.file_name().unwrap_or_default().to_string_lossy()),
            content,
            sources: vec![path.to_owned()],
            source_map: None,
            notices: Vec::new(),
            is_cut_short: false,
            family,
            fingerprint: typein_machine::fingerprint(identity),
        }
    }

    fn tell(&mut self, level: Level, text: String) {
        self.notices.push(Notice::new(level, text));
    }
}
