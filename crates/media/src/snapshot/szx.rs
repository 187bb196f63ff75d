//! ZX-State: a header and then tagged chunks.

use super::relatives::{self, check_paging};
use super::{
    AyState, BANK, Extras, Layout, Registers, Relative, SpectrumJoystick, SpectrumState,
    missing_memory,
};
use crate::reader::{Fault, Reader, set_word, unpack, word};
use crate::{ModelId, ReadError};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use std::io::{self, Read};

pub(crate) const SIGNATURE: &[u8] = b"ZXST";

const VERSION: [u8; 2] = [1, 5];
/// By their numbers in the header.
const MODELS: [ModelId; 4] =
    [ModelId::Spectrum16K, ModelId::Spectrum48K, ModelId::Spectrum128K, ModelId::SpectrumPlus2];
const LAYOUT: Layout = Layout([0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20]);
const REGISTERS_SIZE: usize = 37;

/// In the AY's chunk: a 48K has one at the 128K's ports.
const ADDED_AY: u8 = 2;

const AFTER_EI: u8 = 1;
const HALTED: u8 = 2;
const FLAGS_CHANGED: u8 = 4;
const HALT_OPCODE: u8 = 0x76;

const NO_JOYSTICK: u8 = 8;
const JOYSTICKS: [(u8, SpectrumJoystick); 4] = [
    (0, SpectrumJoystick::Kempston),
    (2, SpectrumJoystick::Cursor),
    (3, SpectrumJoystick::Sinclair1),
    (4, SpectrumJoystick::Sinclair2),
];

struct Parts<'a> {
    state: SpectrumState,
    extras: &'a mut Extras,
    version: [u8; 2],
    port_1ffd: Option<u8>,
    has_registers: bool,
    has_bank: [bool; 8],
    swaps_af: bool,
}

pub(crate) fn read(bytes: &[u8], extras: &mut Extras) -> Result<SpectrumState, ReadError> {
    let mut reader = Reader::new(bytes);
    let header: [u8; 8] = reader.array().map_err(|fault| fault.at(0, "SZX"))?;
    let mut parts = Parts {
        state: blank_state(header[6])?,
        extras,
        version: [header[4], header[5]],
        port_1ffd: None,
        has_registers: false,
        has_bank: [false; 8],
        swaps_af: false,
    };
    while !reader.is_done() {
        let offset = reader.offset();
        let read = reader.chunk().and_then(|(tag, body)| parts.read(&tag, &mut Reader::new(body)));
        read.map_err(|fault| fault.at(offset, "SZX"))?;
    }
    if !parts.has_registers {
        return Err(Fault::Wrong("its registers are missing").at(bytes.len(), "SZX"));
    } else if parts.state.fitted_banks().iter().any(|&bank| !parts.has_bank[bank]) {
        return Err(missing_memory(&parts.state, "SZX", bytes.len()));
    }
    check_paging(&parts.state, parts.port_1ffd)?;
    Ok(parts.finish())
}

fn blank_state(id: u8) -> Result<SpectrumState, ReadError> {
    let model = match id {
        0..=3 => return Ok(SpectrumState::new(MODELS[usize::from(id)])),
        4 => return Ok(Relative::Plus2A.stand_in()),
        5 | 6 => return Ok(Relative::Plus3.stand_in()),
        7 => return Ok(Relative::Pentagon.stand_in()),
        // The 48K for NTSC, and the 128Ke.
        15 => return Ok(SpectrumState::new(ModelId::Spectrum48K)),
        16 => return Ok(SpectrumState::new(ModelId::Spectrum128K)),
        8 => "Timex TC2048",
        9 => "Timex TC2068",
        10 => "Scorpion ZS 256",
        11 => "ZX Spectrum SE",
        12 => "Timex TS2068",
        13 => "Pentagon 512",
        14 => "Pentagon 1024",
        _ => return Err(Fault::Wrong("it names no known model").at(6, "SZX")),
    };
    Err(ReadError::OtherModel(model.into()))
}

impl Parts<'_> {
    fn read(&mut self, tag: &[u8; 4], body: &mut Reader) -> Result<(), Fault> {
        match tag {
            b"CRTR" => self.swaps_af = is_old_libspectrum(body.rest()),
            b"Z80R" => self.read_registers(&body.array()?),
            b"SPCR" => {
                let [border, port_7ffd, port_1ffd, port] = body.array()?;
                self.state.port_7ffd = if self.state.model.has_128k() { port_7ffd } else { 0 };
                self.port_1ffd = Some(port_1ffd);
                self.state.port_fe =
                    border & 7 | if self.version >= [1, 1] { port & !7 } else { 0 };
            }
            b"KEYB" => self.state.issue_2 = body.u32()? & 1 != 0,
            b"JOY\0" => {
                let [_, _, _, _, first] = body.array()?;
                let known = JOYSTICKS.into_iter().find(|&(id, _)| id == first);
                self.state.joystick = known.map(|(_, joystick)| joystick);
            }
            b"AY\0\0" => {
                let (flags, selected, registers) = (body.u8()?, body.u8()?, body.array()?);
                if self.state.model.has_128k() || flags & ADDED_AY != 0 {
                    self.state.ay = Some(AyState { selected, registers });
                }
            }
            b"RAMP" => self.read_page(body)?,
            b"ROM\0" => self.extras.has_own_rom = true,
            b"IF2R" => self.extras.add("a ROM cartridge", true),
            _ => self.read_interface(tag, body.u8().unwrap_or(0)),
        }
        Ok(())
    }

    /// Each interface's chunk starts with its flags.
    fn read_interface(&mut self, tag: &[u8; 4], flags: u8) {
        let has = |flag: u8| flags & flag != 0;
        match tag {
            b"IF1\0" if has(1) => self.extras.add(Extras::INTERFACE_1, has(4)),
            // Every Pentagon has one, so it matters only while it is in use.
            b"B128" if has(4) => self.extras.add("TR-DOS", true),
            b"PLSD" => self.extras.add("a DISCiPLE or +D", has(1)),
            b"OPUS" => self.extras.add("an Opus Discovery", has(1)),
            _ => {}
        }
    }

    fn read_registers(&mut self, body: &[u8; REGISTERS_SIZE]) {
        let flags = if self.version >= [1, 1] { body[34] } else { 0 };
        self.state.registers = Registers {
            pc: word(body, 22),
            i: body[24],
            r: body[25],
            iff1: body[26] != 0,
            iff2: body[27] != 0,
            im: super::interrupt_mode(body[28]),
            halted: flags & HALTED != 0,
            memptr: if self.version >= [1, 4] { word(body, 35) } else { 0 },
            after_ei: flags & AFTER_EI != 0,
            flags_changed: flags & FLAGS_CHANGED != 0,
            ..LAYOUT.read(body)
        };
        let t_states = u32::from(word(body, 29)) | u32::from(word(body, 31)) << 16;
        self.state.t_states = t_states % self.state.frame_length();
        self.has_registers = true;
    }

    fn read_page(&mut self, body: &mut Reader) -> Result<(), Fault> {
        let (is_packed, number) = (body.u16()? & 1 != 0, body.u8()?);
        let bank = usize::from(number);
        if self.has_bank.get(bank) != Some(&false) {
            return Ok(());
        }
        let (data, fault) = match is_packed {
            true => unpack(ZlibDecoder::new(body.rest()), BANK),
            false => (body.rest().to_vec(), None),
        };
        let data = data.try_into().ok().filter(|_| fault.is_none());
        self.state.banks[bank] = data.ok_or(Fault::Wrong("a page does not unpack to 16K"))?;
        self.has_bank[bank] = true;
        Ok(())
    }

    fn finish(self) -> SpectrumState {
        let mut state = self.state;
        if self.swaps_af {
            state.registers = state.registers.with_af_swapped();
        }
        // Fuse has PC on the HALT, and some other writers past it.
        let Registers { pc, halted, .. } = state.registers;
        let is_halt = |address| state.peek(address) == Some(HALT_OPCODE);
        if halted && (is_halt(pc) || !is_halt(pc.wrapping_sub(1))) {
            state.registers.pc = pc.wrapping_add(1);
        }
        state
    }
}

/// Up to 0.5.0, libspectrum wrote A before F.
fn is_old_libspectrum(creator: &[u8]) -> bool {
    let text = String::from_utf8_lossy(&creator[..creator.len().min(1024)]);
    let Some((_, version)) = text.split_once("libspectrum: ") else { return false };
    let numbers = version.split(|c: char| !c.is_ascii_digit()).take(3);
    let numbers: Vec<u32> = numbers.map_while(|number| number.parse().ok()).collect();
    numbers.len() == 3 && numbers[..] <= [0, 5, 0][..]
}

pub(super) fn write(state: &SpectrumState) -> io::Result<Vec<u8>> {
    let (model, port_1ffd) = match relatives::to_write(state) {
        Some((Relative::Plus2A, port)) => (4, port),
        Some((Relative::Plus3, port)) => (5, port),
        Some((Relative::Pentagon, port)) => (7, port),
        None => (MODELS.iter().position(|&model| model == state.model).unwrap_or(1) as u8, 0),
    };
    let mut bytes = [SIGNATURE, &VERSION, &[model, 0]].concat();
    let mut chunk = |tag: &[u8; 4], body: &[u8]| {
        bytes.extend([tag, &(body.len() as u32).to_le_bytes(), body].concat());
    };
    let mut creator = b"Typein".to_vec();
    creator.resize(37, 0);
    chunk(b"CRTR", &creator);
    chunk(b"Z80R", &write_registers(state));
    chunk(b"SPCR", &[state.port_fe & 7, state.port_7ffd, port_1ffd, state.port_fe, 0, 0, 0, 0]);
    chunk(b"KEYB", &[state.issue_2.into(), 0, 0, 0, NO_JOYSTICK]);
    if let Some((id, _)) = JOYSTICKS.into_iter().find(|&(_, kind)| Some(kind) == state.joystick) {
        chunk(b"JOY\0", &[0, 0, 0, 0, id, NO_JOYSTICK]);
    }
    if let Some(ay) = &state.ay {
        let flags = if state.model.has_128k() { 0 } else { ADDED_AY };
        chunk(b"AY\0\0", &[&[flags, ay.selected][..], &ay.registers].concat());
    }
    for &bank in state.fitted_banks() {
        let mut body = vec![1, 0, bank as u8];
        ZlibEncoder::new(&state.banks[bank][..], Compression::default()).read_to_end(&mut body)?;
        chunk(b"RAMP", &body);
    }
    Ok(bytes)
}

fn write_registers(state: &SpectrumState) -> [u8; REGISTERS_SIZE] {
    let registers = &state.registers;
    let flag = |set: bool, flag: u8| if set { flag } else { 0 };
    let mut body = [0; REGISTERS_SIZE];
    LAYOUT.write(&mut body, registers);
    set_word(&mut body, 22, registers.stored_pc());
    let Registers { i, r, iff1, iff2, im, .. } = *registers;
    body[24..29].copy_from_slice(&[i, r, iff1.into(), iff2.into(), im]);
    body[29..33].copy_from_slice(&state.t_states.to_le_bytes());
    let interrupt_length: u32 = if state.model.has_128k() { 36 } else { 32 };
    body[33] = interrupt_length.saturating_sub(state.t_states) as u8;
    body[34] = flag(registers.after_ei, AFTER_EI)
        | flag(registers.halted, HALTED)
        | flag(registers.flags_changed, FLAGS_CHANGED);
    set_word(&mut body, 35, registers.memptr);
    body
}
