//! What reading a file gives.

use super::Zip;
use crate::{Damage, Disc, Family, MachineState, ModelId, Rzx, Tape};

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

impl Media {
    pub(super) fn new(content: Medium, format: FileFormat) -> Self {
        let model = match &content {
            Medium::Snapshot(state) if format != FileFormat::Scr => Some(state.model()),
            Medium::Rzx(rzx) => Some(rzx.start().model()),
            // It is what most discs were made on, and it runs nearly all the rest.
            Medium::Disc(_) => Some(ModelId::Cpc6128),
            _ => None,
        };
        let (better_model, zip, path_in_zip, damage) = (None, None, None, None);
        Self { content, format, model, better_model, zip, path_in_zip, damage, notes: Vec::new() }
    }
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
    /// WAV or CSW, whose blocks have to be decoded from the signal.
    pub fn is_recording(self) -> bool {
        matches!(self, Self::Wav | Self::Csw)
    }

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
