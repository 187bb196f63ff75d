//! TAP: the Spectrum's blocks, each after its length.

use super::Reading;
use crate::files::parity;
use crate::reader::{Fault, Reader};
use crate::tape::MAX_LENGTH;
use crate::{Block, Family, Tape, TooLong, WriteError};

/// With its flag and its checksum.
const HEADER_SIZE: usize = 19;

/// TAP has no signature. This is true of a file whose lengths lead exactly to its end, if most of
/// its checksums are right as well.
pub(crate) fn is_whole(bytes: &[u8]) -> bool {
    sum_over_blocks(bytes, |block| if is_sound(block) { 1 } else { -1 }) > Some(0)
}

/// True of a file that starts as a TAP does, or is one block with a wrong checksum.
pub(crate) fn starts_well(bytes: &[u8]) -> bool {
    let first = Reader::new(bytes).counted(2).unwrap_or_default();
    // The ROM stops reading where a header ends, so anything may follow it.
    let is_long_header = matches!(first, [0, 0..=3, ..]) && has_header(first);
    matches!(bytes, [19, 0, 0, 0..=3, ..] | [19, 0] | [19, 0, 0])
        || (is_long_header && sum_over_blocks(bytes, |_| 0).is_some())
        || (first.first() == Some(&0xFF) && (is_sound(first) || first.len() + 2 == bytes.len()))
}

/// Enough to go on, for a file that is named as a TAP.
pub(crate) fn has_a_block(bytes: &[u8]) -> bool {
    let is_good = |block: &[u8]| is_sound(block) || has_header(block);
    Reader::new(bytes).counted(2).is_ok_and(is_good)
        || sum_over_blocks(bytes, |block| is_good(block).into()) > Some(0)
}

/// `None` unless their lengths lead exactly to the file's end.
fn sum_over_blocks(bytes: &[u8], score: impl Fn(&[u8]) -> isize) -> Option<isize> {
    let (mut reader, mut sum) = (Reader::new(bytes), 0);
    while !reader.is_done() {
        sum += score(reader.counted(2).ok()?);
    }
    Some(sum)
}

fn has_header(block: &[u8]) -> bool {
    block.get(..HEADER_SIZE).is_some_and(|header| header[0] == 0 && is_sound(header))
}

fn is_sound(block: &[u8]) -> bool {
    block.len() >= 2 && parity(block) == 0 && block.iter().any(|&byte| byte != 0)
}

pub(crate) fn read(bytes: &[u8], reading: &mut Reading) -> Result<(), Fault> {
    let mut reader = Reader::new(bytes);
    // Transfers by CP/M and XMODEM fill a file out with Ctrl-Z or zeros.
    let last = bytes.last().filter(|last| matches!(last, 0 | 0x1A));
    let padding = bytes.iter().rev().take_while(|&byte| Some(byte) == last).count();
    while reader.rest().len() > padding {
        reading.offset = reader.offset();
        let length = reader.number(2)?;
        let data = reader.take_up_to(length).to_vec();
        let found = data.len();
        if length > 0 {
            reading.push_part(block_of(data), found, length)?;
        }
    }
    Ok(())
}

fn block_of(data: Vec<u8>) -> Block {
    Block::Standard { data, pause_ms: 1000 }
}

pub(super) fn write(tape: &Tape) -> Result<Vec<u8>, WriteError> {
    let (bytes, length) = write_timed(tape)?;
    if length > MAX_LENGTH { Err(TooLong.into()) } else { Ok(bytes) }
}

/// Also how long it plays when it is read again, with the ROM's own tones and pauses.
pub(super) fn write_timed(tape: &Tape) -> Result<(Vec<u8>, u64), WriteError> {
    if tape.family() == Some(Family::Cpc) {
        return Err(WriteError::CpcAsTap);
    }
    tape.timeline()?;
    let (mut bytes, mut total) = (Vec::new(), 0);
    for number in tape.playing_order().flatten().filter(|&number| tape.blocks[number].is_audible())
    {
        let data = tape.blocks[number].spectrum_bytes().ok_or(WriteError::NotForTap(number))?;
        let length = u16::try_from(data.len()).ok();
        let length = length.ok_or(WriteError::BlockTooBig { block: number, format: "TAP" })?;
        bytes.extend(length.to_le_bytes());
        bytes.extend(data);
        total += block_of(data.to_vec()).length();
    }
    Ok((bytes, total))
}
