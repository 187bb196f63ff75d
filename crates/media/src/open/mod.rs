//! From a file's bytes to what they hold.

mod archive;
mod detect;
mod hardware;
mod media;
mod zip;

pub use self::zip::Zip;
pub use detect::Format;
pub use media::{FileFormat, Media, Medium, read};

use crate::formats::{Reading, amsdos, pzx, tap, tzx_read};
use crate::reader::{Fault, MEDIA_LIMIT};
use crate::recording::{csw, wav};
use crate::snapshot::{cpc_sna, sna, szx, z80};
use crate::{Block, Damage, Family, ReadError, Snapshot, SpectrumSnapshot, Tape, Timing};

const LISTING_LIMIT: usize = 4 << 20;

const UNDECODED: &str = "part of the recording could not be decoded, and is played as it was \
    heard: it is for a loader of the program's own, or it is too noisy";

/// The speed of `SPEED WRITE 1`.
const AMSDOS_BAUD: u32 = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opened {
    pub content: Content,
    pub format: Format,
    /// The name that it had in a zip, fit to be shown.
    pub name_in_zip: Option<String>,
    /// Tell the user; the tape plays as far as this.
    pub damage: Option<Damage>,
    /// Anything else that the user should be told, as sentences.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// An AMSDOS file comes as a tape that holds it.
    Tape(Tape),
    /// An SCR comes as a machine that shows it.
    Snapshot(Snapshot),
    /// Text, not yet decoded, that may be a BASIC listing.
    Listing(Vec<u8>),
}

impl Content {
    /// Which machine it is for, where that can be told.
    pub fn family(&self) -> Option<Family> {
        match self {
            Self::Tape(tape) => tape.family(),
            Self::Snapshot(snapshot) => Some(snapshot.family()),
            Self::Listing(_) => None,
        }
    }
}

/// Reads a tape, a snapshot or a listing, or a zip or gzip of one.
///
/// The content decides the format. `name` is looked at only when the content is too damaged to
/// tell, to say what is wrong with it.
pub fn open(bytes: &[u8], name: &str) -> Result<Opened, ReadError> {
    archive::open(bytes, name).unwrap_or_else(|| open_plain(bytes, name))
}

fn open_plain(bytes: &[u8], name: &str) -> Result<Opened, ReadError> {
    let format = Format::detect(bytes, name)?;
    if bytes.len() > MEDIA_LIMIT && format != Format::Wav {
        return Err(ReadError::TooBig);
    }
    let tape = |(tape, damage)| (Content::Tape(tape), damage);
    let spectrum = |state| (Content::Snapshot(Snapshot::Spectrum(state)), None);
    let (content, damage) = match format {
        Format::Tap => tape(read_tape(bytes, tap::read)?),
        Format::Tzx => tape(read_tape(bytes, tzx_read::read)?),
        Format::Pzx => tape(read_tape(bytes, pzx::read)?),
        Format::Csw => tape(csw::read(bytes)?),
        Format::Wav => tape(wav::read(bytes)?),
        Format::Amsdos => {
            let blocks = amsdos::read(bytes)?.to_blocks(Timing::cpc(AMSDOS_BAUD));
            (Content::Tape(blocks.into_iter().collect()), None)
        }
        Format::Sna => spectrum(sna::read(bytes)?),
        Format::Z80 => spectrum(z80::read(bytes)?),
        Format::Szx => spectrum(szx::read(bytes)?),
        Format::Scr => spectrum(SpectrumSnapshot::showing(bytes)),
        Format::CpcSna => (Content::Snapshot(Snapshot::Cpc(cpc_sna::read(bytes)?)), None),
        Format::Listing if bytes.len() > LISTING_LIMIT => return Err(ReadError::ListingTooBig),
        Format::Listing => (Content::Listing(bytes.to_vec()), None),
    };
    let notes = match &content {
        Content::Tape(tape) if matches!(format, Format::Wav | Format::Csw) => {
            let is_raw = tape.blocks.iter().any(|block| matches!(block, Block::Csw { .. }));
            is_raw.then(|| UNDECODED.to_owned()).into_iter().collect()
        }
        Content::Tape(tape) => hardware::warning(tape).into_iter().collect(),
        _ => Vec::new(),
    };
    Ok(Opened { content, format, name_in_zip: None, damage, notes })
}

fn read_tape(
    bytes: &[u8],
    parse: fn(&[u8], &mut Reading) -> Result<(), Fault>,
) -> Result<(Tape, Option<Damage>), ReadError> {
    let mut reading = Reading::default();
    let outcome = parse(bytes, &mut reading);
    reading.finish(outcome)
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}
