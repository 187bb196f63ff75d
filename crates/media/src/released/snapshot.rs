use crate::{
    AyState, CpcCounters, CpcState, Family, MachineState, ModelId, ReadError, Registers,
    SnapshotFormat, SpectrumJoystick, SpectrumScreen, SpectrumState, WriteError,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Snapshot {
    Spectrum(SpectrumSnapshot),
    Cpc(CpcSnapshot),
}

impl SpectrumScreen {
    pub fn of(snapshot: &SpectrumSnapshot) -> Self {
        Self::shown_by(&snapshot.clone().into())
    }
}

impl Snapshot {
    pub fn to_bytes(&self, format: SnapshotFormat) -> Result<Vec<u8>, WriteError> {
        MachineState::from(self.clone()).to_bytes(format)
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Spectrum(_) => Family::Spectrum,
            Self::Cpc(_) => Family::Cpc,
        }
    }
}

/// A ZX Spectrum 48K. The default is all zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpectrumSnapshot {
    pub registers: Registers,
    /// From 0x4000 up.
    pub ram: Box<[u8; 0xC000]>,
    /// The last write to the ULA: the border in bits 0-2, MIC in bit 3 and EAR in bit 4.
    pub port_fe: u8,
    /// Since the frame's interrupt began; less than [`SpectrumSnapshot::FRAME`].
    pub t_states: u32,
    pub issue_2: bool,
    /// `None` if the file does not say.
    pub joystick: Option<SpectrumJoystick>,
}

impl SpectrumSnapshot {
    /// The T-states in a frame.
    pub const FRAME: u32 = 69_888;
}

impl Default for SpectrumSnapshot {
    fn default() -> Self {
        Self {
            registers: Registers::default(),
            ram: Box::new([0; _]),
            port_fe: 0,
            t_states: 0,
            issue_2: false,
            joystick: None,
        }
    }
}

/// An Amstrad CPC 464. The default is all zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CpcSnapshot {
    pub registers: Registers,
    pub ram: Box<[u8; 0x10000]>,
    /// The gate array's selected pen; 16 is the border.
    pub pen: u8,
    /// Hardware colour numbers, 0 to 31: the 16 pens, then the border.
    pub palette: [u8; 17],
    /// The screen mode in bits 0-1; bit 2 turns the lower ROM off, and bit 3 the upper.
    pub mode_and_roms: u8,
    pub upper_rom: u8,
    pub crtc_selected: u8,
    pub crtc: [u8; 18],
    /// Ports A, B and C.
    pub ppi_ports: [u8; 3],
    pub ppi_control: u8,
    pub ay_selected: u8,
    pub ay: [u8; 16],
    /// `None` in files before version 3.
    pub counters: Option<CpcCounters>,
}

impl Default for CpcSnapshot {
    fn default() -> Self {
        Self {
            registers: Registers::default(),
            ram: Box::new([0; _]),
            pen: 0,
            palette: [0; _],
            mode_and_roms: 0,
            upper_rom: 0,
            crtc_selected: 0,
            crtc: [0; _],
            ppi_ports: [0; _],
            ppi_control: 0,
            ay_selected: 0,
            ay: [0; _],
            counters: None,
        }
    }
}

impl From<Snapshot> for MachineState {
    fn from(snapshot: Snapshot) -> Self {
        match snapshot {
            Snapshot::Spectrum(snapshot) => Self::Spectrum(snapshot.into()),
            Snapshot::Cpc(snapshot) => Self::Cpc(snapshot.into()),
        }
    }
}

/// Fails with [`ReadError::OtherModel`] unless a 48K or a 464 can stand in for the model.
impl TryFrom<MachineState> for Snapshot {
    type Error = ReadError;

    fn try_from(state: MachineState) -> Result<Self, ReadError> {
        match state {
            MachineState::Spectrum(state) => state.try_into().map(Self::Spectrum),
            MachineState::Cpc(state) => state.try_into().map(Self::Cpc),
        }
    }
}

impl From<SpectrumSnapshot> for SpectrumState {
    fn from(snapshot: SpectrumSnapshot) -> Self {
        let SpectrumSnapshot { registers, ram, port_fe, t_states, issue_2, joystick } = snapshot;
        let blank = Self::new(ModelId::Spectrum48K);
        let mut state = Self { registers, port_fe, t_states, issue_2, joystick, ..blank };
        for (bank, bytes) in state.paged_banks().into_iter().zip(ram.as_chunks().0) {
            state.banks[bank] = *bytes;
        }
        state
    }
}

impl TryFrom<SpectrumState> for SpectrumSnapshot {
    type Error = ReadError;

    fn try_from(state: SpectrumState) -> Result<Self, ReadError> {
        if state.model.has_128k() {
            return Err(ReadError::OtherModel(state.title().into()));
        }
        let mut ram = Box::new([0; _]);
        for (bank, bytes) in state.paged_banks().into_iter().zip(ram.as_chunks_mut().0) {
            *bytes = state.banks[bank];
        }
        let SpectrumState { registers, port_fe, t_states, issue_2, joystick, .. } = state;
        Ok(Self { registers, ram, port_fe, t_states, issue_2, joystick })
    }
}

impl From<CpcSnapshot> for CpcState {
    fn from(snapshot: CpcSnapshot) -> Self {
        Self {
            registers: snapshot.registers,
            ram: snapshot.ram,
            pen: snapshot.pen,
            palette: snapshot.palette,
            mode_and_roms: snapshot.mode_and_roms,
            upper_rom: snapshot.upper_rom,
            crtc_selected: snapshot.crtc_selected,
            crtc: snapshot.crtc,
            ppi_ports: snapshot.ppi_ports,
            ppi_control: snapshot.ppi_control,
            ay: AyState { selected: snapshot.ay_selected, registers: snapshot.ay },
            counters: snapshot.counters,
            ..Self::new(ModelId::Cpc464)
        }
    }
}

impl TryFrom<CpcState> for CpcSnapshot {
    type Error = ReadError;

    fn try_from(state: CpcState) -> Result<Self, ReadError> {
        if state.model != ModelId::Cpc464 {
            return Err(ReadError::OtherModel(state.model.title().into()));
        } else if state.extra_ram.is_some() {
            return Err(ReadError::OtherModel("Amstrad CPC 464 with more than 64K".into()));
        }
        Ok(Self {
            registers: state.registers,
            ram: state.ram,
            pen: state.pen,
            palette: state.palette,
            mode_and_roms: state.mode_and_roms,
            upper_rom: state.upper_rom,
            crtc_selected: state.crtc_selected,
            crtc: state.crtc,
            ppi_ports: state.ppi_ports,
            ppi_control: state.ppi_control,
            ay_selected: state.ay.selected,
            ay: state.ay.registers,
            counters: state.counters,
        })
    }
}
