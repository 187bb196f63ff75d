//! Tape and snapshot formats as plain data, and tapes as pulses.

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

pub use disc::{Disc, Sector, SectorId, Track};
pub use error::{Damage, ReadError, WriteError};
pub use files::{
    CpcFile, CpcFileKind, CpcRecord, FileContent, RecordFault, SpectrumFile, SpectrumFileKind,
    TapeFile,
};
pub use formats::TapeFormat;
pub use model::{Family, ModelId};
pub use names::{file_stem, printable, tape_text};
pub use open::{Content, FileFormat, Format, Media, Medium, Opened, Zip, open, read};
pub use released::{CpcSnapshot, Snapshot, SpectrumSnapshot};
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
