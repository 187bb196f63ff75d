//! Adding to a tape's file without writing it all again.

use super::{tap, tzx_write};
use crate::tape::MAX_LENGTH;
use crate::{Block, Tape, TapeFormat, TooLong, WriteError};

/// Gives the bytes that add blocks to the end of a TAP or TZX file, in time that does not grow
/// with the file, and refuses blocks that would make it too long to be read again.
#[derive(Clone, Debug)]
pub struct TapeAppender {
    is_tap: bool,
    is_empty: bool,
    /// How long the file plays.
    length: u64,
}

impl TapeAppender {
    /// For a file that holds `tape` exactly as [`Tape::to_bytes`] writes it, or that has no bytes
    /// at all if the tape has no blocks. `None` for a WAV, which cannot be added to.
    pub fn new(format: TapeFormat, tape: &Tape) -> Option<Self> {
        let is_tap = format == TapeFormat::Tap;
        let length = match format {
            TapeFormat::Tap => tap::write_timed(tape).map_or(MAX_LENGTH, |(_, length)| length),
            TapeFormat::Tzx => tape.timeline().map_or(MAX_LENGTH, |timeline| timeline.total),
            TapeFormat::Wav => return None,
        };
        Some(Self { is_tap, is_empty: tape.blocks.is_empty(), length })
    }

    /// The bytes to put at the file's end. After an error, it is as if nothing had been asked.
    pub fn append(&mut self, blocks: &[Block]) -> Result<Vec<u8>, WriteError> {
        if blocks.is_empty() {
            return Ok(Vec::new());
        }
        let blocks = blocks.to_vec();
        let tape = if self.is_empty { Tape::from_iter(blocks) } else { Tape { blocks } };
        let (bytes, length) = match (self.is_tap, self.is_empty) {
            (true, _) => tap::write_timed(&tape)?,
            (false, true) => (tzx_write::write(&tape)?, tape.timeline()?.total),
            (false, false) => (tzx_write::write_blocks(&tape.blocks)?, tape.timeline()?.total),
        };
        if self.length + length > MAX_LENGTH {
            return Err(TooLong.into());
        }
        (self.is_empty, self.length) = (false, self.length + length);
        Ok(bytes)
    }
}
