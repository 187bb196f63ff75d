//! The Spectrum's SNA: 27 bytes of registers and then 48K of RAM, with PC on the stack. A 128K's
//! goes on with PC, the paging port and the other banks.

use super::{BANK, Layout, Registers, SpectrumState, interrupt_mode, missing_memory};
use crate::reader::{Fault, word};
use crate::{ModelId, ReadError, WriteError};

const HEADER_SIZE: usize = 27;
const SIZE_48K: usize = HEADER_SIZE + 3 * BANK;
/// The second is for when bank 2 or 5 is paged in, and so is stored twice.
const SIZES_128K: [usize; 2] = [131_103, 147_487];
const LAYOUT: Layout = Layout([21, 13, 11, 9, 7, 5, 3, 1, 17, 15, 23]);
const IFF2: u8 = 4;

pub(crate) fn has_size(bytes: &[u8]) -> bool {
    bytes.len() == SIZE_48K || SIZES_128K.contains(&bytes.len())
}

pub(crate) fn read(bytes: &[u8]) -> Result<SpectrumState, ReadError> {
    if !has_size(bytes) {
        let fault = Fault::Wrong("a 48K snapshot has 49179 bytes, and a 128K one 131103 or 147487");
        return Err(fault.at(bytes.len().min(SIZE_48K), "SNA"));
    }
    let (first, rest) = bytes.split_at(SIZE_48K);
    let model = if rest.is_empty() { ModelId::Spectrum48K } else { ModelId::Spectrum128K };
    let mut state = SpectrumState::new(model);
    state.port_fe = bytes[26] & 7;
    state.port_7ffd = rest.get(2).copied().unwrap_or(0);
    for (bank, data) in state.paged_banks().into_iter().zip(first[HEADER_SIZE..].as_chunks().0) {
        state.banks[bank] = *data;
    }
    // The file stands for a machine that is about to run RETN.
    let enabled = bytes[19] & IFF2 != 0;
    state.registers = Registers {
        i: bytes[0],
        r: bytes[20],
        iff1: enabled,
        iff2: enabled,
        im: interrupt_mode(bytes[25]),
        ..LAYOUT.read(bytes)
    };
    if rest.is_empty() { pop_pc(state) } else { read_128k(state, rest) }
}

fn pop_pc(mut state: SpectrumState) -> Result<SpectrumState, ReadError> {
    let sp = state.registers.sp;
    let top = state.peek(sp).zip(state.peek(sp.wrapping_add(1)));
    let top = top.ok_or(Fault::Wrong("its stack, which holds PC, is in the ROM").at(23, "SNA"))?;
    state.registers.pc = u16::from_le_bytes(top.into());
    state.registers.sp = sp.wrapping_add(2);
    Ok(state)
}

fn read_128k(mut state: SpectrumState, rest: &[u8]) -> Result<SpectrumState, ReadError> {
    state.registers.pc = word(rest, 0);
    // TR-DOS's ROM leaves as soon as an instruction is fetched from RAM.
    if rest[3] == 1 && state.peek(state.registers.pc).is_none() {
        return Err(ReadError::OtherModel("ZX Spectrum 128K with TR-DOS".into()));
    }
    let mut stored = rest[4..].as_chunks().0.iter();
    for bank in other_banks(&state) {
        let missing = || missing_memory(&state, "SNA", SIZE_48K + rest.len());
        state.banks[bank] = *stored.next().ok_or_else(missing)?;
    }
    Ok(state)
}

fn other_banks(state: &SpectrumState) -> Vec<usize> {
    (0..8).filter(|bank| !state.paged_banks().contains(bank)).collect()
}

pub(super) fn write(state: &SpectrumState) -> Result<Vec<u8>, WriteError> {
    let mut state = state.clone();
    let pc = state.registers.stored_pc().to_le_bytes();
    if !state.model.has_128k() {
        state.registers.sp = state.registers.sp.wrapping_sub(2);
        for (offset, byte) in (0..).zip(pc) {
            let address = state.registers.sp.wrapping_add(offset);
            state.peek(address).ok_or(WriteError::StackInRom)?;
            state.poke(address, byte);
        }
    }
    let registers = &state.registers;
    let mut bytes = vec![0; HEADER_SIZE];
    LAYOUT.write(&mut bytes, registers);
    bytes[0] = registers.i;
    bytes[19] = if registers.iff2 { IFF2 } else { 0 };
    bytes[20] = registers.r;
    bytes[25] = registers.im;
    bytes[26] = state.port_fe & 7;
    state.paged_banks().into_iter().for_each(|bank| bytes.extend(&state.banks[bank]));
    if state.model.has_128k() {
        bytes.extend([pc[0], pc[1], state.port_7ffd, 0]);
        other_banks(&state).into_iter().for_each(|bank| bytes.extend(&state.banks[bank]));
    }
    Ok(bytes)
}
