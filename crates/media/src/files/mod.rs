//! The files that each machine's own routines put on a tape.

mod cpc;
mod cpc_record;
mod spectrum;

pub use cpc::{CpcFile, CpcFileKind};
pub use cpc_record::{CpcRecord, RecordFault, crc16};
pub use spectrum::{SpectrumFile, SpectrumFileKind};

pub(crate) use cpc::CpcHeader;
pub(crate) use spectrum::parity;

use crate::names::file_name;
use crate::{Block, Family, Tape};

/// A file as it was found on a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeFile {
    /// Its first block, counted from 0.
    pub block: usize,
    /// All of it is there, and its checksums are right.
    pub intact: bool,
    pub content: FileContent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileContent {
    Spectrum(SpectrumFile),
    Cpc(CpcFile),
    /// Data that only the program's own loader knows the meaning of, without its framing.
    Headerless(Vec<u8>),
}

impl FileContent {
    /// Fit to be shown: without its padding, and with `\{22}` for a byte that is no character.
    pub fn name(&self) -> Option<String> {
        match self {
            Self::Spectrum(file) => Some(file_name(&file.name, Family::Spectrum)),
            Self::Cpc(file) => Some(file_name(&file.name, Family::Cpc)),
            Self::Headerless(_) => None,
        }
    }

    pub fn data(&self) -> &[u8] {
        match self {
            Self::Spectrum(file) => &file.data,
            Self::Cpc(file) => &file.data,
            Self::Headerless(data) => data,
        }
    }
}

impl Tape {
    /// The machine whose firmware can read the first block that either can.
    pub fn family(&self) -> Option<Family> {
        self.blocks.iter().find_map(|block| match block.cpc_record() {
            Some(record) => {
                (record.sync == CpcRecord::HEADER || record.is_intact()).then_some(Family::Cpc)
            }
            None => block.spectrum_bytes().map(|_| Family::Spectrum),
        })
    }

    /// The files, in the order in which they lie on the tape.
    pub fn files(&self) -> Vec<TapeFile> {
        let with_data = |(_, block): &(usize, &Block)| block.data().is_some_and(|d| !d.is_empty());
        let (numbers, blocks): (Vec<_>, Vec<_>) =
            self.blocks.iter().enumerate().filter(with_data).unzip();
        let mut files = Vec::new();
        let mut at = 0;
        while at < blocks.len() {
            let rest = &blocks[at..];
            let found = cpc::find(rest).or_else(|| spectrum::find(rest));
            let Found { content, intact, blocks } = found.unwrap_or_else(|| headerless(rest[0]));
            files.push(TapeFile { block: numbers[at], intact, content });
            at += blocks;
        }
        files
    }
}

/// A file at the start of a list of data blocks, and how many of them it takes up.
struct Found {
    content: FileContent,
    intact: bool,
    blocks: usize,
}

fn headerless(block: &Block) -> Found {
    let bytes = block.data().unwrap_or_default();
    let (data, intact) = match (block.cpc_record(), block.checksum_holds()) {
        (Some(record), Some(intact)) => (record.payload(), intact),
        (None, Some(intact)) => (spectrum::payload(bytes).to_vec(), intact),
        (_, None) => (bytes.to_vec(), true),
    };
    Found { content: FileContent::Headerless(data), intact, blocks: 1 }
}

impl Block {
    /// Whether either machine's own routines can read it.
    pub(crate) fn is_firmwares(&self) -> bool {
        self.spectrum_bytes().is_some() || self.cpc_record().is_some()
    }

    /// Whether a CPC record's CRCs, or a Spectrum block's checksum, are right. `None` if the block
    /// has no data, or is in a loader's own format, which may be checked in some other way.
    pub fn checksum_holds(&self) -> Option<bool> {
        if let Some(record) = self.cpc_record() {
            if record.is_intact() {
                return Some(true);
            } else if matches!(record.sync, CpcRecord::HEADER | CpcRecord::DATA) {
                return Some(false);
            }
        }
        let bytes = self.data()?;
        let holds = bytes.len() >= 2 && spectrum::parity(bytes) == 0;
        let is_known = self.spectrum_bytes().is_some() || (holds && self.cpc_record().is_none());
        is_known.then_some(holds)
    }
}

/// Whether `length` is within `percent` of `wanted`.
pub(crate) fn is_near(length: u32, wanted: u32, percent: u32) -> bool {
    u64::from(length.abs_diff(wanted)) * 100 <= u64::from(wanted) * u64::from(percent)
}

/// `name`, cut or filled out to `N` bytes.
fn padded<const N: usize>(name: &[u8], filler: u8) -> [u8; N] {
    std::array::from_fn(|at| name.get(at).copied().unwrap_or(filler))
}
