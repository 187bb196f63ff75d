//! The files that tapes are kept in.

pub(crate) mod amsdos;
mod appender;
mod join;
pub(crate) mod plus3dos;
pub(crate) mod pzx;
mod reading;
pub(crate) mod tap;
pub(crate) mod tzx_read;
mod tzx_write;
mod wav_write;

pub use appender::TapeAppender;
pub use wav_write::WavWriter;

pub(crate) use reading::Reading;

use crate::{Tape, WriteError};
use std::io::Write;

/// What a tape can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeFormat {
    Tap,
    /// CDT is the same format under another name.
    Tzx,
    Wav,
}

impl TapeFormat {
    /// From `tap`, `tzx`, `cdt` or `wav`, in either case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "tap" => Some(Self::Tap),
            "tzx" | "cdt" => Some(Self::Tzx),
            "wav" => Some(Self::Wav),
            _ => None,
        }
    }
}

impl Tape {
    /// Refuses a tape whose blocks last more than six hours, as it could not be read again.
    pub fn to_bytes(&self, format: TapeFormat) -> Result<Vec<u8>, WriteError> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes).map(|()| bytes)
    }

    /// As [`to_bytes`](Self::to_bytes), but a WAV is never held in memory.
    pub fn write(&self, format: TapeFormat, out: &mut dyn Write) -> Result<(), WriteError> {
        match format {
            TapeFormat::Tap => Ok(out.write_all(&tap::write(self)?)?),
            TapeFormat::Tzx => Ok(out.write_all(&tzx_write::write(self)?)?),
            TapeFormat::Wav => wav_write::write(self, out),
        }
    }
}
