//! Instant loading. The ROM's own code, with the clock held, still takes every byte that it would do
//! more than store, so that the registers, flags and memory end up as after true pulses.

use crate::board::Board;
use crate::memory::Memory;
use crate::rom::basic48::{
    BYTE_IN_L, BYTE_LOOP, EDGE_RETURNS, IN_LD_START, LD_8_BITS, SAMPLED, SYNCHRONISED,
};
use typein_machine::Tracer;
use typein_z80::Z80;
use typein_z80::flags::{CARRY, ZERO};

/// Far longer than the ROM waits for a bit.
const SILENCE_MS: u16 = 10;
const BIT_TIMER: u16 = 0xB000;
/// In F': the flag byte has passed, and this is no `VERIFY`.
const STORING: u8 = ZERO | CARRY;
/// The bit of C that holds the last level. Each edge complements all of C.
const LEVEL: u8 = 0x20;

/// Whether the ROM's loader is waiting for a block to begin.
pub fn is_waiting(cpu: &Z80, memory: &Memory) -> bool {
    cpu.pc == SAMPLED && memory.word(cpu.sp) == IN_LD_START
}

/// The bytes that the waiting ROM would read next, if it can be handed them.
pub fn block_to_load(cpu: &Z80, board: &Board) -> Option<Vec<u8>> {
    let block = board.audio.deck.next_data()?;
    let bytes = block.spectrum_bytes()?;
    let [wanted_flag, flags] = cpu.af_alt.to_be_bytes();
    let skips_flag = flags & ZERO != 0;
    let is_refused = !skips_flag && cpu.de != 0 && *bytes.first()? != wanted_flag;
    // The program may read on where the ROM leaves off, which takes true pulses.
    let wanted = usize::from(cpu.de) + 2 - usize::from(skips_flag);
    // Past a block that is too short, the ROM takes whatever follows for bits, unless that is silence.
    let runs_dry = bytes.len() < wanted && block.pause_ms() >= SILENCE_MS;
    (is_refused || bytes.len() == wanted || runs_dry).then(|| bytes.to_vec())
}

/// Winds past the block, and gives its `bytes` to the ROM until that has had enough or they run out.
pub fn load(
    cpu: &mut Z80,
    board: &mut Board,
    bytes: &[u8],
    now: u32,
    mut tracer: Option<&mut Tracer>,
) {
    let deck = &mut board.audio.deck;
    deck.skip_data();
    deck.advance(0);
    let c = cpu.bc as u8;
    let c = if (c & LEVEL != 0) == deck.level() { c } else { !c };
    (cpu.bc, cpu.sp, cpu.pc) = (c.into(), cpu.sp.wrapping_add(2), SYNCHRONISED);
    for &byte in bytes {
        if !run_to_next_byte(cpu, board, tracer.as_deref_mut()) {
            break;
        }
        for (depth, address) in EDGE_RETURNS {
            board.poke_word(cpu.sp.wrapping_sub(depth), address);
        }
        if cpu.de > 1 && cpu.af_alt as u8 & STORING == STORING {
            board.poke(cpu.ix, byte);
            if let Some(tracer) = &mut tracer {
                tracer.note_write(cpu.ix, byte);
            }
            (cpu.ix, cpu.de) = (cpu.ix.wrapping_add(1), cpu.de - 1);
            cpu.hl ^= u16::from(byte) << 8;
        } else {
            cpu.bc = BIT_TIMER | cpu.bc & 0xFF;
            cpu.hl = cpu.hl & 0xFF00 | u16::from(byte);
            cpu.pc = BYTE_IN_L;
        }
    }
    board.video.memory_changed();
    board.write_port(0xFE, cpu.bc as u8 & 7 | 8, now.into());
}

/// False if the routine returns instead.
fn run_to_next_byte(cpu: &mut Z80, board: &mut Board, mut tracer: Option<&mut Tracer>) -> bool {
    while BYTE_LOOP.contains(&cpu.pc) {
        if cpu.pc == LD_8_BITS {
            return true;
        }
        // A moment when the ULA neither interrupts nor draws.
        let now = board.timing.interrupt_length.into();
        match &mut tracer {
            Some(tracer) => tracer.step(cpu, board, now),
            None => cpu.step(board, now),
        };
        board.settle_writes();
        board.traps.pending = None;
    }
    false
}
