use crate::{Family, ModelId};

/// The size of a bank of a Spectrum's RAM.
pub(super) const BANK: usize = 0x4000;

/// A snapshot of any model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MachineState {
    Spectrum(SpectrumState),
    Cpc(CpcState),
}

impl MachineState {
    pub fn model(&self) -> ModelId {
        match self {
            Self::Spectrum(state) => state.model,
            Self::Cpc(state) => state.model,
        }
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Spectrum(_) => Family::Spectrum,
            Self::Cpc(_) => Family::Cpc,
        }
    }

    pub fn registers(&self) -> &Registers {
        match self {
            Self::Spectrum(state) => &state.registers,
            Self::Cpc(state) => &state.registers,
        }
    }
}

/// The Z80. The first register of a pair is its high byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    /// While `halted`, it is already past the `HALT`.
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    pub iff1: bool,
    pub iff2: bool,
    /// 0, 1 or 2.
    pub im: u8,
    /// A format that cannot say so is written with PC back on the `HALT`.
    pub halted: bool,
    pub memptr: u16,
    /// The last instruction was `EI`.
    pub after_ei: bool,
    /// The last instruction computed flags, so the latch called Q holds F and not 0.
    pub flags_changed: bool,
}

/// A ZX Spectrum of any model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpectrumState {
    pub model: ModelId,
    /// The machine that the file was made on, if `model` only stands in for it.
    pub relative: Option<Relative>,
    pub registers: Registers,
    /// By their numbers on the 128K. The 48K has 5, 2 and 0, from 0x4000 up; the 16K has 5 alone.
    pub banks: Box<[[u8; BANK]; 8]>,
    /// The last write to the paging port. It is 0 on the models that have none.
    pub port_7ffd: u8,
    /// The last write to the ULA: the border in bits 0-2, MIC in bit 3 and EAR in bit 4.
    pub port_fe: u8,
    /// The 128K and the +2 always have one. On the others it is an add-on.
    pub ay: Option<AyState>,
    /// Since the frame's interrupt began; less than [`frame_length`](Self::frame_length).
    pub t_states: u32,
    pub issue_2: bool,
    /// `None` if the file does not say.
    pub joystick: Option<SpectrumJoystick>,
}

impl SpectrumState {
    /// All zeros.
    pub fn new(model: ModelId) -> Self {
        let banks = vec![[0; BANK]; 8].into_boxed_slice().try_into();
        Self {
            model,
            relative: None,
            registers: Registers::default(),
            banks: banks.expect("there are eight"),
            port_7ffd: 0,
            port_fe: 0,
            ay: model.has_128k().then(AyState::default),
            t_states: 0,
            issue_2: false,
            joystick: None,
        }
    }

    /// The T-states in a frame of this model.
    pub fn frame_length(&self) -> u32 {
        if self.model.has_128k() { 70_908 } else { 69_888 }
    }

    /// The banks that are at 0x4000, 0x8000 and 0xC000.
    pub fn paged_banks(&self) -> [usize; 3] {
        [5, 2, if self.model.has_128k() { usize::from(self.port_7ffd & 7) } else { 0 }]
    }

    /// The byte that the CPU sees at `address`; `None` in the ROM.
    pub fn peek(&self, address: u16) -> Option<u8> {
        let at = usize::from(address).checked_sub(BANK)?;
        Some(self.banks[self.paged_banks()[at / BANK]][at % BANK])
    }

    /// Writes as the CPU would, so a byte for the ROM is dropped.
    pub fn poke(&mut self, address: u16, byte: u8) {
        if let Some(at) = usize::from(address).checked_sub(BANK) {
            self.banks[self.paged_banks()[at / BANK]][at % BANK] = byte;
        }
    }
}

/// A machine that is not emulated, but whose snapshots run on one that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relative {
    Plus2A,
    Plus3,
    Pentagon,
}

impl Relative {
    pub fn title(self) -> &'static str {
        match self {
            Self::Plus2A => "ZX Spectrum +2A",
            Self::Plus3 => "ZX Spectrum +3",
            Self::Pentagon => "Pentagon 128",
        }
    }
}

/// The sound chip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AyState {
    pub selected: u8,
    pub registers: [u8; 16],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpectrumJoystick {
    Kempston,
    Cursor,
    /// Keys 6 to 0.
    Sinclair1,
    /// Keys 1 to 5.
    Sinclair2,
}

/// An Amstrad CPC of any model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CpcState {
    pub model: ModelId,
    pub registers: Registers,
    /// The first 64K, which the screen is in.
    pub ram: Box<[u8; 0x10000]>,
    /// The second 64K. The 6128 always has it. On the others it is an add-on.
    pub extra_ram: Option<Box<[u8; 0x10000]>>,
    /// 0 to 7, as written to the gate array with 0xC0 added. It is 0 without `extra_ram`.
    pub ram_configuration: u8,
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
    pub ay: AyState,
    /// `None` in files before version 3.
    pub counters: Option<CpcCounters>,
    /// The 664 and the 6128 always have the disc interface. On the 464 it is an add-on.
    pub drives: Option<DriveState>,
}

impl CpcState {
    /// All zeros.
    pub fn new(model: ModelId) -> Self {
        Self {
            model,
            registers: Registers::default(),
            ram: Box::new([0; _]),
            extra_ram: model.has_128k().then(|| Box::new([0; _])),
            ram_configuration: 0,
            pen: 0,
            palette: [0; _],
            mode_and_roms: 0,
            upper_rom: 0,
            crtc_selected: 0,
            crtc: [0; _],
            ppi_ports: [0; _],
            ppi_control: 0,
            ay: AyState::default(),
            counters: None,
            drives: (model != ModelId::Cpc464).then(DriveState::default),
        }
    }
}

/// What a snapshot holds of the disc interface. It does not hold the discs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DriveState {
    pub motor_on: bool,
    /// Where the heads of drives A and B are.
    pub cylinders: [u8; 2],
    /// The controller's own account of its state, such as a command under way. It is kept in a
    /// chunk of our own, so it is empty in other emulators' files.
    pub controller: Vec<u8>,
}

/// Where the CRTC and the gate array are in the frame. The values are as the file gave them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CpcCounters {
    pub crtc_type: u8,
    /// Lines since the monitor's retrace.
    pub monitor_line: u16,
    /// The horizontal character counter, C0.
    pub column: u8,
    /// The character row counter, C4.
    pub row: u8,
    /// The line within the row, C9.
    pub raster: u8,
    /// Lines of the vertical total adjust that are done.
    pub adjust_count: u8,
    /// Characters since HSYNC began.
    pub hsync_count: u8,
    /// Lines since VSYNC began.
    pub vsync_count: u8,
    pub in_hsync: bool,
    pub in_vsync: bool,
    pub in_adjust: bool,
    /// The gate array's count of the two HSYNCs after VSYNC begins; 0 when it is not counting.
    pub vsync_delay: u8,
    /// The gate array's count of lines, 0 to 51.
    pub interrupt_count: u8,
    pub interrupt_pending: bool,
}
