//! TAP: the Spectrum's blocks, each after its length.

use super::Reading;
use crate::files::parity;
use crate::reader::{Fault, Reader};
use crate::tape::MAX_LENGTH;
use crate::{Block, Family, Tape, TooLong, WriteError};

/// TAP has no signature. This is true of a file whose lengths lead exactly to its end, if most of
/// its checksums are right as well.
pub(crate) fn is_whole(bytes: &[u8]) -> bool {
    let mut reader = Reader::new(bytes);
    let mut balance = 0_isize;
    while !reader.is_done() {
        let Ok(block) = reader.counted(2) else { return false };
        balance += if is_sound(block) { 1 } else { -1 };
    }
    balance > 0
}

/// True of a file that starts as a TAP does, or is one block with a wrong checksum.
pub(crate) fn starts_well(bytes: &[u8]) -> bool {
    let first = Reader::new(bytes).counted(2).unwrap_or_default();
    matches!(bytes, [19, 0, 0, 0..=3, ..] | [19, 0] | [19, 0, 0])
        || (first.first() == Some(&0xFF) && (is_sound(first) || first.len() + 2 == bytes.len()))
}

pub(crate) fn has_a_block(bytes: &[u8]) -> bool {
    Reader::new(bytes).counted(2).is_ok_and(is_sound)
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
