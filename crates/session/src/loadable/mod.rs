//! A file that a user has named, read and made ready for a machine.

mod listing;

use crate::{Host, InputKind, Level, Notice, family, shown};
use anyhow::{Context, Result, bail, ensure};
use listing::Listing;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use typein_builder::SourceMap;
use typein_games::Game;
use typein_machine::{Family, ModelId};
use typein_media::{Disc, MachineState, Medium, Rzx, Tape};
use typein_text::did_you_mean;

/// The first release named these games' folders of states after its tapes. They keep those names,
/// whatever becomes of the tapes.
const FIRST_FINGERPRINTS: [(&str, u32); 5] = [
    ("adventure", 0x7d9b_31d2),
    ("dealer", 0x32e2_2fcc),
    ("speculator", 0x9f32_6f7c),
    ("warlock", 0x8413_aba7),
    ("wqrdli", 0x6718_41a8),
];

/// A file that has been read and checked, or a listing that has been built.
#[derive(Clone, Debug)]
pub struct Loadable {
    /// The file's own name, fit to be shown.
    pub(crate) title: String,
    pub(crate) content: Content,
    /// The file itself, then any that a listing names. Empty for a bundled game.
    pub(crate) sources: Vec<PathBuf>,
    /// The name of the file in its zip, or else its own.
    pub(crate) inner_name: String,
    /// The model that it asks for.
    pub(crate) model: Option<ModelId>,
    /// A bigger one, which it says that it can do without.
    pub(crate) better_model: Option<ModelId>,
    pub(crate) notices: Vec<Notice>,
    /// The end of the tape could not be read.
    pub(crate) is_cut_short: bool,
    pub(crate) fingerprint: u32,
    family: Option<Family>,
    listing: Option<Listing>,
    /// The bundled game whose tape this is.
    game: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Tape(Arc<Tape>),
    Disc(Disc),
    Snapshot(Box<MachineState>),
    Recording(Rzx),
}

impl Content {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Tape(_) => "a tape or a listing",
            Self::Disc(_) => "a disc",
            Self::Snapshot(_) => "a snapshot",
            Self::Recording(_) => "a recording of a game",
        }
    }
}

impl Loadable {
    /// Where there is no such file, `path` may name a bundled game. `preferred` settles a file that
    /// could be for either family.
    pub fn read(host: &dyn Host, path: &Path, preferred: Option<Family>) -> Result<Self> {
        Self::read_as(host, path, InputKind::Media, preferred.map(ModelId::default_of))
    }

    /// As [`read`](Self::read), and a listing that names no model is in this one's BASIC.
    #[doc(hidden)]
    pub fn read_for(host: &dyn Host, path: &Path, model: ModelId) -> Result<Self> {
        Self::read_as(host, path, InputKind::Media, Some(model))
    }

    pub(crate) fn read_as(
        host: &dyn Host,
        path: &Path,
        kind: InputKind,
        preferred: Option<ModelId>,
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
    #[doc(hidden)]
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
        self.listing.as_ref().map(|listing| &listing.source_map)
    }

    /// Its statements and its assembler source, if this is a listing.
    #[doc(hidden)]
    pub fn debug_sources(&self) -> Option<&Arc<typein_inspect::Sources>> {
        self.listing.as_ref()?.sources.as_ref()
    }

    /// Its name without the extension, safe as part of another file's name.
    #[doc(hidden)]
    pub fn stem(&self) -> Option<String> {
        typein_media::file_stem(Path::new(&self.title).file_stem()?.as_encoded_bytes())
    }

    /// Names the file by what it holds too, so that two of one name keep their own saved states.
    pub(crate) fn storage_name(&self) -> String {
        let stem = self.stem().unwrap_or_default();
        let game = self.game.filter(|&game| game == stem);
        let fingerprint = match FIRST_FINGERPRINTS.iter().find(|(own, _)| Some(*own) == game) {
            Some(&(_, first)) => first,
            None if game.is_some() => return stem,
            None => self.fingerprint,
        };
        format!("{stem:.60}-{fingerprint:08x}")
    }

    /// Where the user's choices for it are stored.
    pub(crate) fn choices_key(&self) -> String {
        format!("choices/{}.info", self.storage_name())
    }

    /// Whether only running it can tell which model it needs.
    pub(crate) fn needs_trial(&self) -> bool {
        self.listing.is_none() && self.game.is_none() && self.better_model.is_none()
    }

    #[doc(hidden)]
    pub fn is_disc(&self) -> bool {
        matches!(self.content, Content::Disc(_))
    }

    /// Whether it is an RZX.
    #[doc(hidden)]
    pub fn is_recording(&self) -> bool {
        matches!(self.content, Content::Recording(_))
    }

    fn parse(
        host: &dyn Host,
        path: &Path,
        bytes: &[u8],
        preferred: Option<ModelId>,
    ) -> Result<Self> {
        let name = shown(path);
        let media = typein_media::read(bytes, &name, preferred.map(ModelId::family));
        let media = media.with_context(|| name.clone())?;
        let family = media.content.family();
        let plain = |content| Self::new(path, content, family, bytes);
        let mut file = match media.content {
            Medium::Tape(tape) => plain(Content::Tape(tape.into())),
            Medium::Disc(disc) => plain(Content::Disc(disc)),
            Medium::Rzx(recording) => plain(Content::Recording(recording)),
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
        (file.model, file.better_model) = (file.model.or(media.model), media.better_model);
        file.inner_name = media.path_in_zip.unwrap_or(file.inner_name);
        file.game = typein_games::all().find(|game| game.tape.bytes == bytes).map(|game| game.name);
        if let Some(damage) = media.damage {
            let has_a_file = match &file.content {
                Content::Tape(tape) => tape.files().iter().any(|file| file.intact),
                _ => true,
            };
            ensure!(has_a_file || !damage.ends_the_tape, "{name}: {damage}");
            file.is_cut_short = damage.ends_the_tape;
            let level = if damage.ends_the_tape { Level::Error } else { Level::Note };
            file.tell(level, format!("{name}: {damage}"));
        }
        media.notes.iter().for_each(|note| file.tell(Level::Note, format!("{name}: {note}")));
        Ok(file)
    }

    fn new(path: &Path, content: Content, family: Option<Family>, identity: &[u8]) -> Self {
        let title = shown(path.file_name().unwrap_or_default().as_ref());
        Self {
            inner_name: title.clone(),
            title,
            content,
            sources: vec![path.to_owned()],
            model: None,
            better_model: None,
            listing: None,
            game: None,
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
