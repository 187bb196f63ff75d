//! RZX: a snapshot, and then all that the CPU read from its ports, frame by frame.

use crate::reader::{Fault, Reader, unpack};
use crate::snapshot::{Extras, sna, szx, z80};
use crate::{MachineState, ReadError};
use flate2::read::ZlibDecoder;
use std::ops::Range;
use std::sync::Arc;

pub(crate) const SIGNATURE: &[u8] = b"RZX!";

/// What a recording may take in memory, with its snapshots unpacked.
const MAX_SIZE: usize = 256 << 20;

const SNAPSHOT_BLOCK: u8 = 0x30;
const INPUT_BLOCK: u8 = 0x80;

/// In a snapshot block, that it only names a file; in an input block, that it is encrypted.
const NOT_HERE: u32 = 1;
const PACKED: u32 = 2;

/// In place of a frame's count of inputs: they are those of the frame before.
const REPEAT: u16 = 0xFFFF;

/// A recording of a Spectrum being played. A clone is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rzx {
    parts: Arc<[RzxPart]>,
}

impl Rzx {
    /// `None` unless the first part starts from a snapshot.
    pub fn new(parts: Vec<RzxPart>) -> Option<Self> {
        parts.first()?.state.as_ref()?;
        Some(Self { parts: parts.into() })
    }

    /// The snapshot that the first part starts from.
    pub fn start(&self) -> &MachineState {
        self.parts[0].state.as_ref().expect("checked when it was made")
    }

    /// To be played in order.
    pub fn parts(&self) -> &[RzxPart] {
        &self.parts
    }

    /// In all its parts.
    pub fn frame_count(&self) -> usize {
        self.parts.iter().map(RzxPart::frame_count).sum()
    }
}

/// A run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RzxPart {
    /// To be loaded first. With `None`, the machine goes on from where the last part ended.
    pub state: Option<MachineState>,
    /// The T-state counter at the start of the first frame.
    pub t_states: u32,
    frames: Vec<(u16, Range<u32>)>,
    inputs: Vec<u8>,
}

/// From one interrupt to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RzxFrame<'a> {
    /// How often R counts before the frame ends, leaving out the interrupt's own count.
    pub fetches: u16,
    /// What each `IN` read, in order.
    pub inputs: &'a [u8],
}

impl RzxPart {
    /// With no frames yet.
    pub fn new(state: Option<MachineState>, t_states: u32) -> Self {
        Self { state, t_states, frames: Vec::new(), inputs: Vec::new() }
    }

    pub fn push(&mut self, frame: RzxFrame) {
        let start = self.inputs.len() as u32;
        self.inputs.extend(frame.inputs);
        self.frames.push((frame.fetches, start..self.inputs.len() as u32));
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub fn frame(&self, index: usize) -> Option<RzxFrame<'_>> {
        let (fetches, range) = self.frames.get(index)?;
        let inputs = &self.inputs[range.start as usize..range.end as usize];
        Some(RzxFrame { fetches: *fetches, inputs })
    }
}

pub(crate) fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Rzx, ReadError> {
    let mut reader = Reader::new(bytes);
    reader.take(SIGNATURE.len() + 6).map_err(|fault| fault.at(0, "RZX"))?;
    let mut blocks = Blocks { room: MAX_SIZE, parts: Vec::new(), state: None, offset: 0 };
    while !reader.is_done() {
        blocks.offset = reader.offset();
        let (id, mut body) = next_block(&mut reader).map_err(|fault| blocks.error(fault))?;
        match id {
            SNAPSHOT_BLOCK => blocks.read_snapshot(&mut body, notes)?,
            INPUT_BLOCK => blocks.read_input(&mut body).map_err(|fault| blocks.error(fault))?,
            // The creator's name, and signatures.
            _ => {}
        }
    }
    if blocks.parts.is_empty() {
        return Err(Fault::Wrong("it has no frames").at(bytes.len(), "RZX"));
    }
    Rzx::new(blocks.parts).ok_or(NO_SNAPSHOT)
}

const NO_SNAPSHOT: ReadError = ReadError::Unsupported {
    what: "an RZX that does not hold the snapshot that it starts from",
    advice: "put the snapshot into it, as Fuse's rzxtool can",
};

/// A block's length counts its ID and itself.
fn next_block<'a>(reader: &mut Reader<'a>) -> Result<(u8, Reader<'a>), Fault> {
    let (id, length) = (reader.u8()?, reader.number(4)?);
    let length = length.checked_sub(5).ok_or(Fault::Wrong("a block's length makes no sense"))?;
    Ok((id, Reader::new(reader.take(length)?)))
}

struct Blocks {
    room: usize,
    parts: Vec<RzxPart>,
    /// For the next part.
    state: Option<MachineState>,
    /// Of the block that is being read.
    offset: usize,
}

impl Blocks {
    fn error(&self, fault: Fault) -> ReadError {
        let what = "an RZX that unpacks to more than 256 MiB";
        match fault {
            Fault::TooBig => ReadError::Unsupported { what, advice: "that is the limit" },
            _ => fault.at(self.offset, "RZX"),
        }
    }

    fn reserve(&mut self, size: usize) -> Result<(), Fault> {
        self.room = self.room.checked_sub(size).ok_or(Fault::TooBig)?;
        Ok(())
    }

    /// The rest of a block.
    fn contents(&mut self, body: &Reader, flags: u32) -> Result<Vec<u8>, Fault> {
        let (bytes, fault) = match flags & PACKED {
            0 => (body.rest().to_vec(), None),
            _ => unpack(ZlibDecoder::new(body.rest()), self.room),
        };
        // Even an empty block takes time and room.
        self.reserve(bytes.len() + 1024)?;
        fault.map_or(Ok(bytes), Err)
    }

    fn read_snapshot(
        &mut self,
        body: &mut Reader,
        notes: &mut Vec<String>,
    ) -> Result<(), ReadError> {
        let mut unpacked = || {
            let (flags, extension, _length) = (body.u32()?, body.array::<4>()?, body.u32()?);
            self.reserve(128 << 10)?;
            Ok((flags, extension, self.contents(body, flags)?))
        };
        let (flags, extension, bytes) = unpacked().map_err(|fault| self.error(fault))?;
        let mut extras = Extras::default();
        let state = match &extension[..3].to_ascii_lowercase()[..] {
            _ if flags & NOT_HERE != 0 => return Err(NO_SNAPSHOT),
            b"z80" => z80::read(&bytes, &mut extras)?,
            b"sna" => sna::read(&bytes)?,
            _ if bytes.starts_with(szx::SIGNATURE) => szx::read(&bytes, &mut extras)?,
            _ => return Err(self.error(Fault::Wrong("its snapshot is of no known kind"))),
        };
        if self.parts.is_empty() {
            *notes = extras.notes(&state);
        }
        self.state = Some(MachineState::Spectrum(state));
        Ok(())
    }

    fn read_input(&mut self, body: &mut Reader) -> Result<(), Fault> {
        let (count, _, t_states, flags) = (body.u32()?, body.u8()?, body.u32()?, body.u32()?);
        if flags & NOT_HERE != 0 {
            return Err(Fault::Wrong("its frames are encrypted"));
        } else if count == 0 {
            return Ok(());
        }
        let bytes = self.contents(body, flags)?;
        let mut frames = Reader::new(&bytes);
        let mut part = RzxPart::new(self.state.take(), t_states);
        for _ in 0..count {
            self.reserve(8)?;
            match (frames.u16()?, frames.u16()?) {
                (fetches, REPEAT) => {
                    let inputs = part.frames.last().map_or(0..0, |(_, inputs)| inputs.clone());
                    part.frames.push((fetches, inputs));
                }
                (fetches, count) => {
                    part.push(RzxFrame { fetches, inputs: frames.take(count.into())? })
                }
            }
        }
        self.parts.push(part);
        Ok(())
    }
}
