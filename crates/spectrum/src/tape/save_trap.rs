//! Catches what the ROM's SA-BYTES sends to the tape.

use crate::board::Board;
use crate::rom::basic48::{BYTE_SENT, SA_BYTES};
use typein_machine::Tracer;
use typein_media::Block;
use typein_z80::Z80;

/// The count of pilot pulses in HL, for a header and for data.
const PILOT_COUNTS: [u16; 2] = [0x1F80, 0x0C98];
/// BC and AF' once the last byte is sent.
const FINAL_BC: u16 = 0x310E;
const FINAL_AF_ALT: u16 = 0x0DBA;
const SPACE_LINE: u8 = 0x7F;
const PAUSE_MS: u16 = 1000;

#[derive(Clone, Debug, Default)]
pub struct SaveTrap {
    /// The block that is being saved, from its flag to its checksum.
    bytes: Option<std::sync::Arc<[u8]>>,
    /// In this frame.
    finished: bool,
}

impl SaveTrap {
    /// Takes the block if a save has just begun, and may skip to its end.
    pub fn on_pilot_pulse(
        &mut self,
        cpu: &mut Z80,
        board: &Board,
        instant: bool,
        mut tracer: Option<&mut Tracer>,
    ) {
        let flag = (cpu.af_alt >> 8) as u8;
        let is_first_pulse = cpu.hl == PILOT_COUNTS[usize::from(flag >> 7)];
        // If SPACE answered "Start tape", the pilot tone has to outlast it, or it would be BREAK.
        let instant = instant && board.controls.key_bits(SPACE_LINE) & 1 != 0;
        if !(is_first_pulse || instant) {
            return;
        }
        let mut bytes = vec![flag];
        let (mut address, mut left) = (cpu.ix.wrapping_add(1), cpu.de.wrapping_sub(1));
        while !is_finished(left) {
            let parity = || bytes.iter().fold(0, |parity, byte| parity ^ byte);
            bytes.push(if left == 0 { parity() } else { board.memory.byte(address) });
            if let Some(tracer) = tracer.as_mut().filter(|_| instant && left != 0) {
                tracer.note_read(address, board.memory.byte(address));
            }
            (address, left) = (address.wrapping_add(1), left.wrapping_sub(1));
        }
        if instant {
            let parity = bytes.iter().fold(0, |parity, byte| parity ^ byte);
            (cpu.ix, cpu.de, cpu.hl) = (address, left, u16::from(parity) << 8);
            (cpu.bc, cpu.af_alt, cpu.pc) = (FINAL_BC, FINAL_AF_ALT, BYTE_SENT);
        }
        self.bytes = Some(bytes.into());
    }

    /// At the routine's check for BREAK: the block, if its last byte has gone.
    pub fn finished_block(&mut self, cpu: &Z80) -> Option<Block> {
        let bytes = self.bytes.take_if(|_| is_finished(cpu.de))?;
        self.finished = true;
        Some(Block::Standard { data: bytes.to_vec(), pause_ms: PAUSE_MS })
    }

    /// Returns whether the ROM was saving. A block that BREAK cut short is dropped.
    pub fn end_frame(&mut self, cpu: &Z80) -> bool {
        self.bytes.take_if(|_| !SA_BYTES.contains(&cpu.pc));
        std::mem::take(&mut self.finished) || self.bytes.is_some()
    }
}

/// The ROM tests only the high byte of its count.
fn is_finished(left: u16) -> bool {
    left >= 0xFF00
}
