//! Snapshots of Spectrums that are not quite ours: near relatives, and add-ons.

use super::{Relative, SpectrumState};
use crate::{ModelId, ReadError};

/// In port 0x1FFD: RAM fills all 64K.
const ALL_RAM: u8 = 1;
/// In port 0x1FFD, and in 0x7FFD. With both set, the +3 has 48 BASIC paged in.
const HIGH_ROM_BIT: u8 = 4;
const LOW_ROM_BIT: u8 = 0x10;

/// What the machine had that ours has not.
#[derive(Debug, Default)]
pub(crate) struct Extras {
    pub has_own_rom: bool,
    /// Interfaces with a ROM of their own: their names, and whether that ROM is paged in.
    pub interfaces: Vec<(&'static str, bool)>,
}

impl Extras {
    pub const INTERFACE_1: &str = "Interface 1";

    pub fn add(&mut self, name: &'static str, is_paged: bool) {
        self.interfaces.retain(|(known, _)| *known != name);
        self.interfaces.push((name, is_paged));
    }

    /// What the user should be told about this snapshot.
    pub fn notes(&self, state: &SpectrumState) -> Vec<String> {
        let relative = state.relative.map(|relative| {
            let (theirs, ours) = (relative.title(), state.model);
            format!("this snapshot is of the {theirs}; the {ours} stands in, so it may not work")
        });
        let rom = self.has_own_rom.then(|| {
            "this snapshot brings its own ROM, which is not used, so it may not work".to_owned()
        });
        let is_in_rom = state.peek(state.registers.pc).is_none();
        let interfaces =
            self.interfaces.iter().map(|&(name, is_paged)| match is_paged && is_in_rom {
                true => format!(
                    "this snapshot was made inside the ROM of {name}, which is not emulated, so it \
                 is likely to crash"
                ),
                false => format!("this snapshot was made with {name}, which is not emulated"),
            });
        relative.into_iter().chain(rom).chain(interfaces).collect()
    }
}

impl Relative {
    /// A blank state of the model that stands in for it.
    pub(super) fn stand_in(self) -> SpectrumState {
        let model = match self {
            Self::Plus2A | Self::Plus3 => ModelId::SpectrumPlus2,
            Self::Pentagon => ModelId::Spectrum128K,
        };
        SpectrumState { relative: Some(self), ..SpectrumState::new(model) }
    }
}

/// The relative to name in a file, and its port 0x1FFD. `None` once the stand-in is running a ROM
/// that the relative lacks, since the state is then the stand-in's own.
pub(super) fn to_write(state: &SpectrumState) -> Option<(Relative, u8)> {
    let relative = state.relative.filter(|it| it.stand_in().model == state.model)?;
    let has_48_basic = relative != Relative::Pentagon && state.port_7ffd & LOW_ROM_BIT != 0;
    let port_1ffd = if has_48_basic { HIGH_ROM_BIT } else { 0 };
    check_paging(state, Some(port_1ffd)).ok().map(|()| (relative, port_1ffd))
}

/// Refuses a +2A or +3 that has memory paged as no 128K can. `port_1ffd` is `None` if the file
/// does not have it.
pub(super) fn check_paging(state: &SpectrumState, port_1ffd: Option<u8>) -> Result<(), ReadError> {
    let Some(relative @ (Relative::Plus2A | Relative::Plus3)) = state.relative else {
        return Ok(());
    };
    let port_1ffd = port_1ffd.unwrap_or(HIGH_ROM_BIT);
    let has_48_basic = port_1ffd & HIGH_ROM_BIT != 0 && state.port_7ffd & LOW_ROM_BIT != 0;
    let why = if port_1ffd & ALL_RAM != 0 {
        "with RAM in place of its ROM"
    } else if !has_48_basic && state.peek(state.registers.pc).is_none() {
        "running one of its own ROMs"
    } else {
        return Ok(());
    };
    Err(ReadError::OtherModel(format!("{} {why}", relative.title())))
}
