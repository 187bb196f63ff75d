use crate::open::{read_plain, read_with};
use crate::{
    Damage, Family, FileFormat, Media, Medium, ModelId, ReadError, Snapshot, Tape, printable,
};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Tap,
    /// Or CDT.
    Tzx,
    Pzx,
    Csw,
    Wav,
    Amsdos,
    Sna,
    Z80,
    Szx,
    Scr,
    CpcSna,
    Listing,
}

const FORMATS: [(Format, FileFormat); 12] = [
    (Format::Tap, FileFormat::Tap),
    (Format::Tzx, FileFormat::Tzx),
    (Format::Pzx, FileFormat::Pzx),
    (Format::Csw, FileFormat::Csw),
    (Format::Wav, FileFormat::Wav),
    (Format::Amsdos, FileFormat::Amsdos),
    (Format::Sna, FileFormat::Sna),
    (Format::Z80, FileFormat::Z80),
    (Format::Szx, FileFormat::Szx),
    (Format::Scr, FileFormat::Scr),
    (Format::CpcSna, FileFormat::CpcSna),
    (Format::Listing, FileFormat::Listing),
];

impl Format {
    pub fn name(self) -> &'static str {
        FORMATS[self as usize].1.name()
    }

    fn of(format: FileFormat) -> Result<Self, ReadError> {
        let what = match format {
            FileFormat::Plus3Dos => return Ok(Self::Tap),
            FileFormat::Rzx => "an RZX recording of a game being played",
            _ => "a DSK disc image",
        };
        let advice = "a tape, a snapshot or a BASIC listing is wanted";
        let known = FORMATS.into_iter().find(|(_, known)| *known == format);
        known.map(|(format, _)| format).ok_or(ReadError::Unsupported { what, advice })
    }
}

/// As [`read`](crate::read), but refuses discs, RZX recordings and the bigger models' snapshots.
pub fn open(bytes: &[u8], name: &str) -> Result<Opened, ReadError> {
    // In a zip, what is refused gives way to the next file.
    let read_old_kinds = |bytes: &[u8], name: &str| {
        Format::of(FileFormat::detect(bytes, name)?)?;
        let media = read_plain(bytes, name)?;
        if let Medium::Snapshot(state) = &media.content {
            Snapshot::try_from(state.clone())?;
        }
        Ok(media)
    };
    let Media { content, format, model, path_in_zip, damage, mut notes, .. } =
        read_with(bytes, name, None, read_old_kinds)?;
    let content = match content {
        Medium::Tape(tape) => {
            let other = model.filter(|&model| model != ModelId::Spectrum16K);
            notes.extend(other.map(|model| format!("the tape says that it is for the {model}")));
            Content::Tape(tape)
        }
        Medium::Snapshot(state) => Content::Snapshot(state.try_into()?),
        Medium::Listing(text) => Content::Listing(text),
        Medium::Disc(_) | Medium::Rzx(_) => return Err(ReadError::Unknown),
    };
    let name_in_zip = path_in_zip.as_deref().map(printable);
    Ok(Opened { content, format: Format::of(format)?, name_in_zip, damage, notes })
}
