//! The Z80 emulator's snapshots: versions 1 to 3 are read, and 3 is written.

use super::relatives::{self, check_paging};
use super::z80_packing::{pack, unpack};
use super::{
    AyState, BANK, Extras, Layout, Registers, Relative, SpectrumJoystick, SpectrumState,
    interrupt_mode, missing_memory,
};
use crate::reader::{Fault, Reader, set_word, word};
use crate::{ModelId, ReadError};

const V1_HEADER: usize = 30;
const V2_HEADER: usize = 32 + 23;
const V3_HEADER: usize = 32 + 54;
const LAYOUT: Layout = Layout([0, 2, 13, 4, 21, 15, 17, 19, 25, 23, 8]);

const HARDWARE: usize = 34;
const PORT_7FFD: usize = 35;
const OPTIONS: usize = 37;
const AY: usize = 38;
const PORT_1FFD: usize = 86;

const HAS_AY: u8 = 0x04;
/// The AY is a Fuller Box's, which has other ports.
const FULLER_BOX: u8 = 0x40;
/// Makes a 48K a 16K, a 128K a +2, and a +3 a +2A.
const MODIFIED: u8 = 0x80;

const NOT_PACKED: u16 = 0xFFFF;
const V1_END: [u8; 4] = [0, 0xED, 0xED, 0];
const V1_PACKED: u8 = 0x20;
const ISSUE_2: u8 = 4;

/// The format has no signature, but from version 2 it has a header's length after a PC of zero.
pub(crate) fn is_later_version(bytes: &[u8]) -> bool {
    bytes.len() >= 32 && word(bytes, 6) == 0 && matches!(word(bytes, 30), 23 | 54 | 55)
}

pub(crate) fn is_version_1(bytes: &[u8]) -> bool {
    let is_complete = || match flags(bytes) & V1_PACKED {
        0 => bytes.len() == V1_HEADER + 3 * BANK,
        _ => {
            bytes.ends_with(&V1_END) || unpack(&bytes[V1_HEADER..], &mut [0; 3 * BANK]) == Some(&[])
        }
    };
    bytes.len() > V1_HEADER && word(bytes, 6) != 0 && is_complete()
}

/// The oldest files have 255 for 1.
fn flags(header: &[u8]) -> u8 {
    if header[12] == 0xFF { 1 } else { header[12] }
}

pub(crate) fn read(bytes: &[u8], extras: &mut Extras) -> Result<SpectrumState, ReadError> {
    let cut_short = Fault::CutShort.at(bytes.len(), "Z80");
    let size = if is_later_version(bytes) { 32 + usize::from(word(bytes, 30)) } else { V1_HEADER };
    let header = bytes.get(..size).ok_or(cut_short.clone())?;
    if size > V1_HEADER {
        let mut state = read_header(header, read_hardware(header, extras)?);
        check_paging(&state, header.get(PORT_1FFD).copied())?;
        read_pages(bytes, size, &mut state, extras)?;
        return Ok(state);
    }
    let mut ram = vec![0; 3 * BANK];
    if flags(header) & V1_PACKED != 0 {
        unpack(&bytes[size..], &mut ram).ok_or(cut_short)?;
    } else {
        ram.copy_from_slice(bytes.get(size..size + 3 * BANK).ok_or(cut_short)?);
    }
    let mut state = read_header(header, SpectrumState::new(ModelId::Spectrum48K));
    for (bank, data) in state.paged_banks().into_iter().zip(ram.as_chunks().0) {
        state.banks[bank] = *data;
    }
    Ok(state)
}

fn read_header(header: &[u8], state: SpectrumState) -> SpectrumState {
    let is_version_3 = header.len() > V2_HEADER;
    let registers = Registers {
        pc: word(header, if header.len() > V1_HEADER { 32 } else { 6 }),
        i: header[10],
        r: header[11] & 0x7F | flags(header) << 7,
        iff1: header[27] != 0,
        iff2: header[28] != 0,
        im: interrupt_mode(header[29]),
        ..LAYOUT.read(header).with_af_swapped()
    };
    let joystick = match header[29] >> 6 {
        1 => Some(SpectrumJoystick::Kempston),
        2 if !is_version_3 => Some(SpectrumJoystick::Sinclair2),
        3 => Some(SpectrumJoystick::Sinclair1),
        // Zero is the cursor joystick, but also what writers leave when they have none to name.
        _ => None,
    };
    // The low counter runs down through each quarter of the frame, and the high one starts at 3.
    let t_states = is_version_3.then(|| {
        let quarter = (u32::from(header[57]) + 1) % 4;
        ((quarter + 1) * (state.frame_length() / 4)).checked_sub(u32::from(word(header, 55)) + 1)
    });
    SpectrumState {
        registers,
        port_fe: flags(header) >> 1 & 7,
        t_states: t_states.flatten().unwrap_or(0),
        issue_2: header[29] & ISSUE_2 != 0,
        joystick,
        ..state
    }
}

/// From the part of the header that version 2 added.
fn read_hardware(header: &[u8], extras: &mut Extras) -> Result<SpectrumState, ReadError> {
    let (is_version_3, is_modified) = (header.len() > V2_HEADER, header[OPTIONS] & MODIFIED != 0);
    // Version 3 put in a 48K with a disc interface as number 3.
    let hardware = match header[HARDWARE] {
        early @ (3 | 4) if !is_version_3 => early + 1,
        hardware => hardware,
    };
    let other = |model: &str| Err(ReadError::OtherModel(model.into()));
    let mut state = match (hardware, is_modified) {
        (0..=3, false) => SpectrumState::new(ModelId::Spectrum48K),
        (0..=3, true) => SpectrumState::new(ModelId::Spectrum16K),
        (4..=6, false) => SpectrumState::new(ModelId::Spectrum128K),
        (4..=6, true) | (12, _) => SpectrumState::new(ModelId::SpectrumPlus2),
        (7 | 8, false) => Relative::Plus3.stand_in(),
        (7 | 8 | 13, _) => Relative::Plus2A.stand_in(),
        (9, _) => Relative::Pentagon.stand_in(),
        (10, _) => return other("Scorpion ZS 256"),
        (11, _) => return other("Didaktik Kompakt"),
        (14, _) => return other("Timex TC2048"),
        (15, _) => return other("Timex TC2068"),
        (128, _) => return other("Timex TS2068"),
        _ => return Err(Fault::Wrong("it names no known model").at(HARDWARE, "Z80")),
    };
    match hardware {
        1 | 5 => extras.add(Extras::INTERFACE_1, header[36] == 0xFF),
        2 => extras.add("a SamRam", false),
        3 | 6 => extras.add("a DISCiPLE or +D", header.get(59) == Some(&0xFF)),
        _ => {}
    }
    if state.model.has_128k() {
        state.port_7ffd = header[PORT_7FFD];
    }
    if state.model.has_128k() || header[OPTIONS] & (HAS_AY | FULLER_BOX) == HAS_AY {
        let registers = std::array::from_fn(|register| header[AY + 1 + register]);
        state.ay = Some(AyState { selected: header[AY], registers });
    }
    Ok(state)
}

/// The number under which a bank is stored.
fn page_of(bank: usize, model: ModelId) -> Option<u8> {
    match bank {
        _ if model.has_128k() => Some(bank as u8 + 3),
        5 => Some(8),
        2 => Some(4),
        0 => Some(5),
        _ => None,
    }
}

fn read_pages(
    bytes: &[u8],
    start: usize,
    state: &mut SpectrumState,
    extras: &mut Extras,
) -> Result<(), ReadError> {
    let mut reader = Reader::new(&bytes[start..]);
    let mut missing = state.fitted_banks().to_vec();
    while !missing.is_empty() {
        let offset = start + reader.offset();
        if reader.is_done() {
            return Err(missing_memory(state, "Z80", offset));
        }
        let (page, memory) = read_page(&mut reader).map_err(|fault| fault.at(offset, "Z80"))?;
        extras.has_own_rom |= is_rom(page);
        if let Some(bank) = (0..8).find(|&bank| page_of(bank, state.model) == Some(page)) {
            let wrong = Fault::Wrong("a page does not unpack to 16K");
            state.banks[bank] = memory.ok_or(wrong.at(offset, "Z80"))?;
            missing.retain(|&other| other != bank);
        }
    }
    // What else may follow the last bank, such as an SLT file's levels, is not the machine's state.
    extras.has_own_rom |= matches!(read_page(&mut reader), Ok((page, Some(_))) if is_rom(page));
    Ok(())
}

/// Page 0 is 48 BASIC, and page 2 the 128K's editor.
fn is_rom(page: u8) -> bool {
    matches!(page, 0 | 2)
}

/// Its number, and its bytes if it unpacks to the right size.
fn read_page(reader: &mut Reader) -> Result<(u8, Option<[u8; BANK]>), Fault> {
    let (length, number) = (reader.u16()?, reader.u8()?);
    if length == NOT_PACKED {
        return Ok((number, Some(reader.array()?)));
    }
    let (packed, mut memory) = (reader.take(length.into())?, [0; BANK]);
    Ok((number, unpack(packed, &mut memory).map(|_| memory)))
}

pub(super) fn write(state: &SpectrumState) -> Vec<u8> {
    let mut bytes = write_header(state);
    for &bank in state.fitted_banks() {
        let page = &state.banks[bank][..];
        let packed = pack(page);
        let (length, data) = if packed.len() < BANK {
            (packed.len() as u16, &packed[..])
        } else {
            (NOT_PACKED, page)
        };
        bytes.extend(length.to_le_bytes());
        bytes.extend(page_of(bank, state.model));
        bytes.extend(data);
    }
    bytes
}

fn write_header(state: &SpectrumState) -> Vec<u8> {
    let registers = &state.registers;
    let joystick = match state.joystick {
        Some(SpectrumJoystick::Kempston) => 1,
        Some(SpectrumJoystick::Sinclair1) => 3,
        _ => 0,
    };
    let mut header = vec![0; V3_HEADER];
    LAYOUT.write(&mut header, &registers.with_af_swapped());
    header[10] = registers.i;
    header[11] = registers.r & 0x7F;
    header[12] = registers.r >> 7 | (state.port_fe & 7) << 1;
    header[27] = registers.iff1.into();
    header[28] = registers.iff2.into();
    header[29] = registers.im | if state.issue_2 { ISSUE_2 } else { 0 } | joystick << 6;
    set_word(&mut header, 30, (V3_HEADER - 32) as u16);
    set_word(&mut header, 32, registers.stored_pc());
    (header[HARDWARE], header[OPTIONS]) = match state.model {
        ModelId::Spectrum16K => (0, MODIFIED),
        ModelId::Spectrum128K => (4, 0),
        ModelId::SpectrumPlus2 => (12, 0),
        _ => (0, 0),
    };
    header[PORT_7FFD] = state.port_7ffd;
    if let Some(ay) = &state.ay {
        header[OPTIONS] |= if state.model.has_128k() { 0 } else { HAS_AY };
        header[AY] = ay.selected;
        header[AY + 1..][..16].copy_from_slice(&ay.registers);
    }
    let quarter = state.frame_length() / 4;
    set_word(&mut header, 55, (quarter - 1 - state.t_states % quarter) as u16);
    header[57] = ((state.t_states / quarter + 3) % 4) as u8;
    // Both halves of the lowest 16K are ROM.
    header[61..63].fill(0xFF);
    if let Some((relative, port_1ffd)) = relatives::to_write(state) {
        header[HARDWARE] = match relative {
            Relative::Plus3 => 7,
            Relative::Pentagon => 9,
            Relative::Plus2A => 13,
        };
        header.push(port_1ffd);
        set_word(&mut header, 30, (PORT_1FFD + 1 - 32) as u16);
    }
    header
}
