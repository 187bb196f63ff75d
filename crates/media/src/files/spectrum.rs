use super::{FileContent, Found, is_near, padded};
use crate::reader::word;
use crate::{Block, Timing};

const HEADER_FLAG: u8 = 0x00;
const DATA_FLAG: u8 = 0xFF;
const HEADER_SIZE: usize = 17;
const PAUSE_MS: u16 = 1000;

/// What the ROM puts where a header has nothing to say.
const UNUSED: u16 = 0x8000;

/// The ROM waits a second after the first edge, and then wants 512 more pulses of pilot tone.
const SHORTEST_PILOT: u16 = 2400;

/// A header and its data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpectrumFile {
    /// Filled out with spaces: see [`SpectrumFile::new`].
    pub name: [u8; 10],
    pub kind: SpectrumFileKind,
    /// At most 65,535 bytes.
    pub data: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpectrumFileKind {
    /// The lines take up `program_length` bytes, and the variables follow them.
    Program {
        autostart: Option<u16>,
        program_length: u16,
    },
    /// `variable` is the array's first byte in the variables area: 0x81 for `a()`.
    NumberArray {
        variable: u8,
    },
    /// 0xC1 for `a$()`.
    CharacterArray {
        variable: u8,
    },
    Code {
        address: u16,
    },
}

impl SpectrumFileKind {
    /// From a header's type and its two parameters.
    pub(crate) fn from_fields(kind: u8, first: u16, second: u16) -> Option<Self> {
        let variable = first.to_le_bytes()[1];
        Some(match kind {
            // The ROM tests the top two bits.
            0 => Self::Program {
                autostart: (first < 0x4000).then_some(first),
                program_length: second,
            },
            1 => Self::NumberArray { variable },
            2 => Self::CharacterArray { variable },
            3 => Self::Code { address: first },
            _ => return None,
        })
    }
}

impl SpectrumFile {
    /// Only the first ten bytes of the name are kept.
    pub fn new(name: &[u8], kind: SpectrumFileKind, data: Vec<u8>) -> Self {
        Self { name: padded(name, b' '), kind, data }
    }

    /// The header and the data, as `SAVE` writes them.
    pub fn to_blocks(&self) -> [Block; 2] {
        let (kind, first, second) = match self.kind {
            SpectrumFileKind::Program { autostart, program_length } => {
                (0, autostart.unwrap_or(UNUSED), program_length)
            }
            SpectrumFileKind::NumberArray { variable } => (1, u16::from(variable) << 8, UNUSED),
            SpectrumFileKind::CharacterArray { variable } => (2, u16::from(variable) << 8, UNUSED),
            SpectrumFileKind::Code { address } => (3, address, UNUSED),
        };
        let mut header = vec![kind];
        header.extend(self.name);
        header
            .extend([self.data.len() as u16, first, second].into_iter().flat_map(u16::to_le_bytes));
        [Block::spectrum(HEADER_FLAG, &header), Block::spectrum(DATA_FLAG, &self.data)]
    }

    /// The file that a header block announces, still without data, and the length of that data.
    pub(crate) fn from_header(block: &Block) -> Option<(Self, usize)> {
        let bytes = block.data()?;
        let header = payload(bytes);
        if header.len() != HEADER_SIZE || bytes[0] != HEADER_FLAG {
            return None;
        }
        let kind = SpectrumFileKind::from_fields(header[0], word(header, 13), word(header, 15))?;
        Some((Self::new(&header[1..11], kind, Vec::new()), word(header, 11).into()))
    }
}

impl Block {
    /// What the Spectrum's ROM saves: the flag, the payload, their checksum and a second's pause.
    pub fn spectrum(flag: u8, payload: &[u8]) -> Self {
        let data = [&[flag], payload, &[flag ^ parity(payload)]].concat();
        Self::Standard { data, pause_ms: PAUSE_MS }
    }

    /// The bytes, from flag to checksum, of a block that the Spectrum's ROM is sure to read.
    pub fn spectrum_bytes(&self) -> Option<&[u8]> {
        self.timing().filter(Timing::suits_spectrum_rom).and(self.data())
    }
}

impl Timing {
    pub(crate) fn suits_spectrum_rom(&self) -> bool {
        let rom = Self::spectrum(0);
        let pairs = [(self.pilot, rom.pilot), (self.zero, rom.zero), (self.one, rom.one)];
        pairs.into_iter().all(|(length, wanted)| is_near(length.into(), wanted.into(), 12))
            && self.sync.iter().all(|length| (400..950).contains(length))
            && self.pilot_count >= SHORTEST_PILOT
    }
}

pub(crate) fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// What lies between the flag and the checksum.
pub(super) fn payload(bytes: &[u8]) -> &[u8] {
    if let [_, payload @ .., _] = bytes { payload } else { &[] }
}

pub(super) fn find(blocks: &[&Block]) -> Option<Found> {
    let (mut file, length) = SpectrumFile::from_header(blocks[0])?;
    let body = blocks.get(1).and_then(|block| block.data()).filter(|body| body[0] == DATA_FLAG);
    // The ROM reads as much as the header says, whatever follows it.
    let read = body.and_then(|body| body.get(..length + 2));
    let intact = blocks[0].checksum_holds() == Some(true) && read.map(parity) == Some(0);
    file.data = body.unwrap_or_default().iter().skip(1).take(length).copied().collect();
    let blocks = 1 + usize::from(body.is_some());
    Some(Found { content: FileContent::Spectrum(file), intact, blocks })
}
