//! The first two ROMs by an enum, which cannot grow.

use crate::FirmwareError;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rom {
    Spectrum48,
    Cpc464,
}

impl Rom {
    /// The usual name of its file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Spectrum48 => "48.rom",
            Self::Cpc464 => "cpc464.rom",
        }
    }
}

/// As [`obtain_named`](crate::obtain_named).
pub fn obtain(rom: Rom, tell: impl FnMut(&str)) -> Result<Vec<u8>, FirmwareError> {
    crate::obtain_named(rom.file_name(), tell)
}

/// As [`obtain`], but no other image may stand in.
pub fn original(rom: Rom, tell: impl FnMut(&str)) -> Result<Vec<u8>, FirmwareError> {
    crate::original_named(rom.file_name(), tell)
}

/// Any image of the right size, from a file that the user chose.
pub fn read(rom: Rom, path: &Path) -> Result<Vec<u8>, FirmwareError> {
    crate::read_named(&[rom.file_name()], path)
}
