//! A machine's state, as the standard formats hold it.

pub(crate) mod cpc_sna;
mod relatives;
pub(crate) mod sna;
mod state;
pub(crate) mod szx;
pub(crate) mod z80;
mod z80_packing;

pub use state::{
    AyState, CpcCounters, CpcState, DriveState, MachineState, Registers, Relative,
    SpectrumJoystick, SpectrumState,
};

use crate::reader::{set_word, word};
use crate::{ModelId, ReadError, WriteError};
pub(crate) use relatives::Extras;
use state::BANK;

/// What a snapshot can be written as. SZX holds the most of a Spectrum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotFormat {
    /// Each machine has a format of this name.
    Sna,
    Z80,
    Szx,
}

impl SnapshotFormat {
    /// From `sna`, `z80` or `szx`, in either case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "sna" => Some(Self::Sna),
            "z80" => Some(Self::Z80),
            "szx" => Some(Self::Szx),
            _ => None,
        }
    }
}

impl MachineState {
    pub fn to_bytes(&self, format: SnapshotFormat) -> Result<Vec<u8>, WriteError> {
        match (self, format) {
            (Self::Spectrum(state), SnapshotFormat::Sna) => sna::write(state),
            (Self::Spectrum(state), SnapshotFormat::Z80) => Ok(z80::write(state)),
            (Self::Spectrum(state), SnapshotFormat::Szx) => Ok(szx::write(state)?),
            (Self::Cpc(state), SnapshotFormat::Sna) => Ok(cpc_sna::write(state)),
            (Self::Cpc(_), _) => Err(WriteError::CpcNeedsSna),
        }
    }
}

impl SpectrumState {
    /// A machine that does nothing but show these bytes of screen memory.
    pub(crate) fn showing(screen: &[u8]) -> Self {
        const JUMP_TO_SELF: [u8; 2] = [0x18, 0xFE];
        let mut state = Self { port_fe: 7, ..Self::new(ModelId::Spectrum48K) };
        state.banks[5][..screen.len()].copy_from_slice(screen);
        state.banks[2][..2].copy_from_slice(&JUMP_TO_SELF);
        state.registers.pc = 0x8000;
        state
    }

    /// The numbers of the banks that its model has, from the lowest address up on a 48K.
    pub fn fitted_banks(&self) -> &'static [usize] {
        match self.model {
            ModelId::Spectrum16K => &[5],
            model if model.has_128k() => &[0, 1, 2, 3, 4, 5, 6, 7],
            _ => &[5, 2, 0],
        }
    }

    /// The machine that the file was made on.
    pub(crate) fn title(&self) -> &'static str {
        self.relative.map_or(self.model.title(), Relative::title)
    }
}

fn missing_memory(state: &SpectrumState, format: &'static str, offset: usize) -> ReadError {
    let cause = format!("it is cut short, as some of the {}'s memory is missing", state.title());
    ReadError::Damaged { format, offset, cause }
}

/// Where a format's header keeps AF, BC, DE, HL, their alternates, IX, IY and SP.
struct Layout([usize; 11]);

impl Layout {
    fn read(&self, header: &[u8]) -> Registers {
        let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp] =
            self.0.map(|at| word(header, at));
        Registers {
            af,
            bc,
            de,
            hl,
            af_alt,
            bc_alt,
            de_alt,
            hl_alt,
            ix,
            iy,
            sp,
            ..Registers::default()
        }
    }

    fn write(&self, header: &mut [u8], registers: &Registers) {
        let Registers { af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, .. } =
            *registers;
        let pairs = [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp];
        self.0.into_iter().zip(pairs).for_each(|(at, pair)| set_word(header, at, pair));
    }
}

impl Registers {
    /// Files have PC on the `HALT`, so that a reader that knows nothing of halting waits there too.
    fn stored_pc(&self) -> u16 {
        self.pc.wrapping_sub(self.halted.into())
    }

    /// For files that have A before F.
    fn with_af_swapped(self) -> Self {
        Self { af: self.af.swap_bytes(), af_alt: self.af_alt.swap_bytes(), ..self }
    }
}

fn interrupt_mode(byte: u8) -> u8 {
    (byte & 3).min(2)
}
