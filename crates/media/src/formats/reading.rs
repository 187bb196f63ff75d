use super::join::join;
use crate::reader::{Fault, MEDIA_LIMIT};
use crate::{Block, CpcRecord, Damage, ReadError, Symbol, Tape};

/// What a block, or an item in a list, is reckoned to take in memory beside its bytes.
const OVERHEAD: usize = 128;

/// A tape as it is being read. It keeps to the limit on size, and notes the first damage.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    tape: Tape,
    damage: Option<Damage>,
    size: usize,
    /// Where in the file each block starts.
    offsets: Vec<usize>,
    /// Where in the file the block that is being read starts.
    pub offset: usize,
}

impl Reading {
    /// How many more bytes the tape may take.
    pub fn room(&self) -> usize {
        MEDIA_LIMIT.saturating_sub(self.size)
    }

    /// Counts `size` bytes against the limit.
    pub fn reserve(&mut self, size: usize) -> Result<(), Fault> {
        self.size = self.size.saturating_add(size);
        if self.size > MEDIA_LIMIT { Err(Fault::TooBig) } else { Ok(()) }
    }

    pub fn push(&mut self, block: Block) -> Result<(), Fault> {
        self.reserve(OVERHEAD + size(&block))?;
        self.tape.blocks.push(block);
        self.offsets.push(self.offset);
        Ok(())
    }

    /// Sets the level of the next pulse, with no block if it is known to be that already.
    pub fn set_level(&mut self, high: bool) -> Result<(), Fault> {
        let is_low = self.tape.blocks.last().is_none_or(|last| last.pause_ms() > 0);
        if is_low && !high { Ok(()) } else { self.push(Block::Level(high)) }
    }

    /// Keeps a block of which only `found` of `declared` bytes are there, which ends the tape.
    pub fn push_part(&mut self, block: Block, found: usize, declared: usize) -> Result<(), Fault> {
        if found == declared {
            return self.push(block);
        }
        let cause = format!("it is cut short, with {found} of its {declared} bytes");
        self.end_with(cause);
        if found > 0 { self.push(block) } else { Ok(()) }
    }

    /// `outcome` is how the parser ended.
    pub fn finish(
        mut self,
        outcome: Result<(), Fault>,
    ) -> Result<(Tape, Option<Damage>), ReadError> {
        match outcome {
            Err(Fault::TooBig) => return Err(ReadError::TooBig),
            Err(fault) => self.end_with(fault.cause().into()),
            Ok(()) => {}
        }
        self.tape.timeline()?;
        let origins = join(&mut self.tape.blocks);
        if let Some(damage) = &mut self.damage {
            let is_kept = damage.block < self.offsets.len();
            damage.block = origins.len() - usize::from(is_kept);
        } else if let Some(block) = self.tape.blocks.iter().position(has_wrong_checksum) {
            let (offset, cause) = (self.offsets[origins[block]], "its checksum is wrong".into());
            self.damage = Some(Damage { block, offset, cause, ends_the_tape: false });
        }
        match self.damage {
            Some(damage) if !self.tape.blocks.iter().any(Block::is_audible) => {
                Err(ReadError::Ruined(damage))
            }
            None if self.tape.blocks.is_empty() => Err(ReadError::Blank),
            damage => Ok((self.tape, damage)),
        }
    }

    fn end_with(&mut self, cause: String) {
        let (block, offset) = (self.tape.blocks.len(), self.offset);
        self.damage = Some(Damage { block, offset, cause, ends_the_tape: true });
    }
}

/// Only of blocks that the firmware wrote: other loaders have other checksums, or none.
fn has_wrong_checksum(block: &Block) -> bool {
    let is_standard = match (block, block.cpc_record()) {
        (Block::Standard { data, .. }, _) => matches!(data[..], [0x00 | 0xFF, _, ..]),
        (_, Some(record)) => matches!(record.sync, CpcRecord::HEADER | CpcRecord::DATA),
        _ => false,
    };
    is_standard && block.checksum_holds() == Some(false)
}

fn size(block: &Block) -> usize {
    let symbols = |symbols: &[Symbol]| -> usize {
        symbols.iter().map(|symbol| OVERHEAD + 2 * symbol.pulses.len()).sum()
    };
    match block {
        Block::Standard { data: bytes, .. }
        | Block::Csw { runs: bytes, .. }
        | Block::GroupStart(bytes)
        | Block::Text(bytes)
        | Block::Message { text: bytes, .. }
        | Block::Custom { data: bytes, .. }
        | Block::Other { body: bytes, .. } => bytes.len(),
        Block::Turbo { data: bits, .. }
        | Block::PureData { data: bits, .. }
        | Block::Direct { samples: bits, .. } => bits.bytes.len(),
        Block::Pulses(lengths) => 2 * lengths.len(),
        Block::Call(offsets) => 2 * offsets.len(),
        Block::Hardware(entries) => 3 * entries.len(),
        Block::Select(entries) => entries.iter().map(|(_, text)| OVERHEAD + text.len()).sum(),
        Block::ArchiveInfo(entries) => entries.iter().map(|(_, text)| OVERHEAD + text.len()).sum(),
        Block::Generalized(block) => {
            let alphabets = symbols(&block.pilot_symbols) + symbols(&block.data_symbols);
            alphabets + 4 * block.pilot.len() + block.data.len()
        }
        _ => 0,
    }
}
