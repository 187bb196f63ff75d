//! Tapes, discs and snapshots of the ZX Spectrum and the Amstrad CPC as plain data, and tapes as
//! pulses. Nothing here touches a file: bytes go in, and bytes come out.
//!
//! [`read`] takes a file of any kind. This puts a program on a disc, reads the image back, and
//! makes a tape of it:
//!
//! ```
//! use typein_media::{CpcFile, CpcFileKind, Disc, DiscFormat, Medium, ModelId, TapeFormat};
//!
//! let mut disc = Disc::blank(DiscFormat::Data);
//! let text = b"10 PRINT \"Hello\"\r\n".to_vec();
//! disc.write_file(&CpcFile::new(b"hello.bas", CpcFileKind::Ascii, text))?;
//!
//! let media = typein_media::read(&disc.to_dsk(), "hello.dsk", None)?;
//! assert_eq!(media.model, Some(ModelId::Cpc6128));
//! let Medium::Disc(disc) = media.content else { panic!("no disc") };
//! assert_eq!(disc.start("hello.dsk").command().as_deref(), Some("RUN\"HELLO.BAS\""));
//!
//! let cdt = disc.to_tape("hello.dsk").to_bytes(TapeFormat::Tzx)?;
//! assert!(cdt.starts_with(b"ZXTape!"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
mod disc;
mod error;
mod files;
mod formats;
mod model;
mod names;
mod open;
mod reader;
mod recording;
mod released;
mod rzx;
mod screen;
mod snapshot;
mod tape;

pub use disc::{
    Disc, DiscError, DiscFile, DiscFormat, DiscName, DiscStart, Sector, SectorId, Track,
};
pub use error::{Damage, ReadError, WriteError};
#[doc(hidden)]
pub use files::crc16;
pub use files::{
    CpcFile, CpcFileKind, CpcRecord, FileContent, RecordFault, SpectrumFile, SpectrumFileKind,
    TapeFile,
};
pub use formats::TapeFormat;
#[doc(hidden)]
pub use formats::{TapeAppender, WavWriter};
pub use model::{Family, ModelId};
pub use names::{file_stem, printable, tape_text};
#[doc(hidden)]
pub use open::wrapped_file;
pub use open::{FileFormat, Media, Medium, Zip, read};
pub use released::{Content, CpcSnapshot, Format, Opened, Snapshot, SpectrumSnapshot, open};
pub use rzx::{Rzx, RzxFrame, RzxPart};
pub use screen::{CpcScreen, Image, ScreenError, SpectrumScreen};
pub use snapshot::{
    AyState, CpcCounters, CpcState, DriveState, MachineState, Registers, Relative, SnapshotFormat,
    SpectrumJoystick, SpectrumState,
};
pub use tape::{
    Bits, Block, Generalized, Playhead, Polarity, Pulse, Signal, Symbol, TAPE_HZ, Tape, Timeline,
    Timing, TooLong,
};
