//! The memory of the machine that a listing is built for.

use typein_basic::{Diagnostic, Dialect};
use typein_media::{CpcFile, ModelId};

/// What the 16K lacks.
const UPPER_RAM: usize = 0x8000;
/// What AMSDOS takes from the top of BASIC's memory.
const AMSDOS_WORKSPACE: usize = 1284;

#[derive(Clone, Copy)]
pub struct Target {
    pub dialect: Dialect,
    /// How much less memory BASIC has than on the 48K or the 464.
    shortfall: usize,
}

impl Target {
    pub fn new(dialect: Dialect, model: Option<ModelId>, is_disc: bool) -> Self {
        let shortfall = match (dialect, model) {
            (Dialect::Sinclair, Some(ModelId::Spectrum16K)) => UPPER_RAM,
            (Dialect::Locomotive, Some(ModelId::Cpc664 | ModelId::Cpc6128)) => AMSDOS_WORKSPACE,
            (Dialect::Locomotive, _) if is_disc => AMSDOS_WORKSPACE,
            _ => 0,
        };
        Self { dialect, shortfall }
    }

    pub fn program_address(self) -> usize {
        if self.dialect == Dialect::Sinclair { 23755 } else { CpcFile::BASIC_ADDRESS.into() }
    }

    /// `RAMTOP` or `HIMEM` at power-on.
    pub fn top(self) -> usize {
        (if self.dialect == Dialect::Sinclair { 65367 } else { 43903 }) - self.shortfall
    }

    /// The longest program that it holds.
    fn room(self) -> usize {
        self.dialect.room() - self.shortfall
    }

    /// What `FRE(0)` gives on the CPC, which does not count the two zeros after the last line.
    pub fn free(self, used: usize) -> usize {
        let end_mark = if self.dialect == Dialect::Locomotive { 2 } else { 0 };
        (self.room() + end_mark).saturating_sub(used)
    }

    /// The BASIC crate has held the program to the limit of the 48K or the 464.
    pub fn check_size(self, size: usize) -> Option<Diagnostic> {
        let room = self.room();
        let message = format!("the program takes {size} bytes, and this model has room for {room}");
        (self.shortfall > 0 && size > room).then(|| Diagnostic::error("limit", None, message))
    }
}
