//! What reading a file gives.

use super::{Content, Format, Zip};
use crate::{Damage, Disc, Family, MachineState, ModelId, ReadError, Rzx, Tape};

/// A file that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Media {
    pub content: Medium,
    pub format: FileFormat,
    /// The model that the file asks for. `None` leaves the choice to the caller.
    pub model: Option<ModelId>,
    /// A bigger model, if the file says that it runs without it but makes use of it.
    pub better_model: Option<ModelId>,
    /// The zip that it came out of, for the files beside it.
    pub zip: Option<Zip>,
    /// Its path in that zip, as [`Zip`] takes it. Pass it through [`printable`](crate::printable)
    /// to show it.
    pub path_in_zip: Option<String>,
    /// Tell the user; the tape plays as far as this.
    pub damage: Option<Damage>,
    /// Anything else that the user should be told, as sentences.
    pub notes: Vec<String>,
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// An AMSDOS or PLUS3DOS file comes as a tape that holds it.
    Tape(Tape),
    Disc(Disc),
    /// An SCR comes as a machine that shows it.
    Snapshot(MachineState),
    Rzx(Rzx),
    /// Text, not yet decoded, that may be a BASIC listing.
    Listing(Vec<u8>),
}

impl Medium {
    /// Which machine it is for, where that can be told.
    pub fn family(&self) -> Option<Family> {
        match self {
            Self::Tape(tape) => tape.family(),
            Self::Disc(_) => Some(Family::Cpc),
            Self::Snapshot(state) => Some(state.family()),
            Self::Rzx(_) => Some(Family::Spectrum),
            Self::Listing(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    Tap,
    /// Or CDT.
    Tzx,
    Pzx,
    Csw,
    Wav,
    Amsdos,
    Plus3Dos,
    Dsk,
    ExtendedDsk,
    Sna,
    Z80,
    Szx,
    Scr,
    CpcSna,
    Rzx,
    Listing,
}

impl FileFormat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tap => "TAP",
            Self::Tzx => "TZX",
            Self::Pzx => "PZX",
            Self::Csw => "CSW",
            Self::Wav => "WAV",
            Self::Amsdos => "AMSDOS",
            Self::Plus3Dos => "PLUS3DOS",
            Self::Dsk => "DSK",
            Self::ExtendedDsk => "extended DSK",
            Self::Sna => "SNA",
            Self::Z80 => "Z80",
            Self::Szx => "SZX",
            Self::Scr => "SCR",
            Self::CpcSna => "CPC SNA",
            Self::Rzx => "RZX",
            Self::Listing => "listing",
        }
    }
}

/// Reads a file of any kind that we know, or a zip or gzip of one.
pub fn read(bytes: &[u8], name: &str, _wanted: Option<Family>) -> Result<Media, ReadError> {
    let opened = super::open(bytes, name)?;
    let (content, model) = match opened.content {
        Content::Tape(tape) => (Medium::Tape(tape), None),
        Content::Listing(text) => (Medium::Listing(text), None),
        Content::Snapshot(snapshot) => {
            let model = ModelId::default_of(snapshot.family());
            (Medium::Snapshot(snapshot.into()), Some(model))
        }
    };
    let format = match opened.format {
        Format::Tap => FileFormat::Tap,
        Format::Tzx => FileFormat::Tzx,
        Format::Pzx => FileFormat::Pzx,
        Format::Csw => FileFormat::Csw,
        Format::Wav => FileFormat::Wav,
        Format::Amsdos => FileFormat::Amsdos,
        Format::Sna => FileFormat::Sna,
        Format::Z80 => FileFormat::Z80,
        Format::Szx => FileFormat::Szx,
        Format::Scr => FileFormat::Scr,
        Format::CpcSna => FileFormat::CpcSna,
        Format::Listing => FileFormat::Listing,
    };
    Ok(Media {
        content,
        format,
        model,
        better_model: None,
        zip: opened.name_in_zip.as_ref().and_then(|_| Zip::new(bytes).ok()),
        path_in_zip: opened.name_in_zip,
        damage: opened.damage,
        notes: opened.notes,
    })
}
