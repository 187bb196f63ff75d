//! The CPC's SNA: versions 1 to 3 are read, and 3 is written.

use super::{AyState, CpcCounters, CpcState, DriveState, Layout, Registers, interrupt_mode};
use crate::reader::{Fault, Reader, set_word, word};
use crate::{ModelId, ReadError};

pub(crate) const SIGNATURE: &[u8] = b"MV - SNA";

const FORMAT: &str = "CPC SNA";
const HEADER_SIZE: usize = 0x100;
const BANK: usize = 0x10000;
const LAYOUT: Layout = Layout([0x11, 0x13, 0x15, 0x17, 0x26, 0x28, 0x2A, 0x2C, 0x1D, 0x1F, 0x21]);

const VERSION: usize = 0x10;
const RAM_CONFIGURATION: usize = 0x41;
const DUMP_KILOBYTES: usize = 0x6B;
const MODEL: usize = 0x6D;
const DRIVES: usize = 0x9C;

/// By their numbers in the header.
const MODELS: [ModelId; 3] = [ModelId::Cpc464, ModelId::Cpc664, ModelId::Cpc6128];

/// Our own chunk: a byte of these flags, and then the disc controller's state.
const OWN_CHUNK: &[u8; 4] = b"TYPN";
const HAS_DRIVES: u8 = 1;
const HAS_EXTRA_RAM: u8 = 2;

/// The first entry of the firmware's jumpblock, and what the 664 and the 6128 put there.
const KM_INITIALISE: usize = 0xBB00;
const LATER_KM_INITIALISE: [u8; 3] = [0xCF, 0x5C, 0x9B];
/// AMSDOS turns this entry, and those after it, into one and the same far call.
const CAS_IN_OPEN: usize = 0xBC77;
const FAR_CALL: u8 = 0xDF;

const TOO_MUCH_RAM: &str =
    "this snapshot has more than 128K of RAM, and the rest is left out, so it may not work";

const IN_VSYNC: u8 = 0x01;
const IN_HSYNC: u8 = 0x02;
const IN_ADJUST: u8 = 0x80;
const RUN_MARK: u8 = 0xE5;

type Header = [u8; HEADER_SIZE];

/// What follows the header.
#[derive(Default)]
struct Body<'a> {
    /// The first 64K, and the second.
    banks: [Option<Vec<u8>>; 2],
    uses_more_banks: bool,
    own_chunk: Option<(u8, &'a [u8])>,
}

pub(crate) fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<CpcState, ReadError> {
    let mut reader = Reader::new(bytes);
    let header: Header = reader.array().map_err(|fault| fault.at(bytes.len(), FORMAT))?;
    let stated_model = read_model(&header)?;
    let Body { banks, uses_more_banks, own_chunk } = read_body(&mut reader, &header)?;
    let [ram, extra] = banks.map(|bank| Box::<[u8; BANK]>::try_from(bank?).ok());
    let ram = ram.ok_or(Fault::Wrong("its memory is missing").at(bytes.len(), FORMAT))?;
    let (flags, controller) = own_chunk.unwrap_or_default();
    let configuration = header[RAM_CONFIGURATION] & 7;
    // Many emulators give a 464 more memory unasked, which does not matter while it is blank.
    let needs_extra = flags & HAS_EXTRA_RAM != 0
        || uses_more_banks
        || extra.as_ref().is_some_and(|extra| configuration != 0 || is_used(&extra[..]));
    let has_later_firmware = ram[KM_INITIALISE..].starts_with(&LATER_KM_INITIALISE);
    let likely = if needs_extra || has_later_firmware { ModelId::Cpc6128 } else { ModelId::Cpc464 };
    let mut state = read_header(&header, stated_model.unwrap_or(likely));
    if needs_extra || state.model.has_128k() {
        state.extra_ram = extra.or_else(|| Some(Box::new([0; _])));
        state.ram_configuration = configuration;
    }
    let calls = ram[CAS_IN_OPEN..][..9].as_chunks::<3>().0;
    let has_amsdos =
        calls[0][0] == FAR_CALL && calls[0][2] != FAR_CALL && calls[1..] == [calls[0]; 2];
    if state.drives.is_some() || flags & HAS_DRIVES != 0 || has_amsdos {
        let fields = if header[VERSION] >= 3 { &header[DRIVES..] } else { &[0; 3][..] };
        let (motor_on, cylinders) = (fields[0] != 0, [fields[1], fields[2]]);
        state.drives = Some(DriveState { motor_on, cylinders, controller: controller.to_vec() });
    }
    notes.extend(uses_more_banks.then(|| TOO_MUCH_RAM.to_owned()));
    Ok(CpcState { ram, ..state })
}

/// `None` if the file does not say.
fn read_model(header: &Header) -> Result<Option<ModelId>, ReadError> {
    let other = match header[MODEL] {
        _ if header[VERSION] < 2 => return Ok(None),
        4 => "Amstrad 6128 Plus",
        5 => "Amstrad 464 Plus",
        6 => "Amstrad GX4000",
        model => return Ok(MODELS.get(usize::from(model)).copied()),
    };
    Err(ReadError::OtherModel(other.into()))
}

fn is_used(memory: &[u8]) -> bool {
    memory.iter().any(|&byte| byte != memory[0])
}

fn read_header(header: &Header, model: ModelId) -> CpcState {
    fn array<const N: usize>(header: &Header, at: usize) -> [u8; N] {
        std::array::from_fn(|index| header[at + index])
    }
    CpcState {
        registers: Registers {
            r: header[0x19],
            i: header[0x1A],
            iff1: header[0x1B] & 1 != 0,
            iff2: header[0x1C] & 1 != 0,
            pc: word(header, 0x23),
            im: interrupt_mode(header[0x25]),
            ..LAYOUT.read(header)
        },
        pen: (header[0x2E] & 0x1F).min(16),
        palette: array(header, 0x2F).map(|colour| colour & 0x1F),
        mode_and_roms: header[0x40] & 0x0F,
        crtc_selected: header[0x42] & 0x1F,
        crtc: array(header, 0x43),
        upper_rom: header[0x55],
        ppi_ports: array(header, 0x56),
        ppi_control: header[0x59] | 0x80,
        ay: AyState { selected: header[0x5A], registers: array(header, 0x5B) },
        counters: (header[VERSION] >= 3).then(|| read_counters(header)),
        ..CpcState::new(model)
    }
}

fn read_counters(header: &Header) -> CpcCounters {
    CpcCounters {
        monitor_line: word(header, 0xA2),
        crtc_type: header[0xA4],
        column: header[0xA9],
        row: header[0xAB],
        raster: header[0xAC],
        adjust_count: header[0xAD],
        hsync_count: header[0xAE],
        vsync_count: header[0xAF],
        in_vsync: header[0xB0] & IN_VSYNC != 0,
        in_hsync: header[0xB0] & IN_HSYNC != 0,
        in_adjust: header[0xB0] & IN_ADJUST != 0,
        vsync_delay: header[0xB2],
        interrupt_count: header[0xB3],
        interrupt_pending: header[0xB4] != 0,
    }
}

fn read_body<'a>(reader: &mut Reader<'a>, header: &Header) -> Result<Body<'a>, ReadError> {
    let end = HEADER_SIZE + reader.rest().len();
    let dump = reader.take(usize::from(word(header, DUMP_KILOBYTES)) * 1024);
    let dump = dump.map_err(|fault| fault.at(end, FORMAT))?;
    let mut body = Body {
        banks: [0, BANK].map(|start| dump.get(start..start + BANK).map(<[u8]>::to_vec)),
        uses_more_banks: dump.chunks(BANK).skip(2).any(is_used),
        own_chunk: None,
    };
    let mut banks_left = 256;
    while header[VERSION] >= 3 && reader.rest().len() >= 8 && banks_left > 0 {
        let offset = reader.offset();
        let (tag, chunk) = reader.chunk().map_err(|fault| fault.at(offset, FORMAT))?;
        if let [b'M', b'E', b'M', _] | [b'M', b'X', _, _] = tag {
            let bank = unpack(chunk).map_err(|fault| fault.at(offset, FORMAT))?;
            banks_left -= 1;
            match &tag {
                b"MEM0" => body.banks[0] = Some(bank),
                b"MEM1" => body.banks[1] = Some(bank),
                _ => body.uses_more_banks |= is_used(&bank),
            }
        } else if &tag == OWN_CHUNK {
            body.own_chunk = chunk.split_first().map(|(flags, rest)| (*flags, rest));
        }
    }
    Ok(body)
}

fn unpack(body: &[u8]) -> Result<Vec<u8>, Fault> {
    if body.len() == BANK {
        return Ok(body.to_vec());
    }
    let (mut reader, mut bank) = (Reader::new(body), Vec::new());
    while !reader.is_done() && bank.len() <= BANK {
        match reader.u8()? {
            RUN_MARK => match reader.u8()? {
                0 => bank.push(RUN_MARK),
                count => bank.resize(bank.len() + usize::from(count), reader.u8()?),
            },
            byte => bank.push(byte),
        }
    }
    if bank.len() == BANK { Ok(bank) } else { Err(Fault::Wrong("a bank does not unpack to 64K")) }
}

/// The memory is left unpacked, which every reader understands.
pub(super) fn write(state: &CpcState) -> Vec<u8> {
    let mut header: Header = [0; HEADER_SIZE];
    let Registers { r, i, iff1, iff2, im, .. } = state.registers;
    LAYOUT.write(&mut header, &state.registers);
    set_word(&mut header, 0x23, state.registers.stored_pc());
    set_word(&mut header, DUMP_KILOBYTES, if state.extra_ram.is_some() { 128 } else { 64 });
    header[MODEL] = MODELS.iter().position(|&model| model == state.model).unwrap_or(0) as u8;
    let mut set = |at: usize, bytes: &[u8]| header[at..at + bytes.len()].copy_from_slice(bytes);
    set(0, SIGNATURE);
    set(VERSION, &[if state.counters.is_some() { 3 } else { 2 }]);
    set(0x19, &[r, i, iff1.into(), iff2.into()]);
    set(0x25, &[im]);
    set(0x2E, &[state.pen]);
    set(0x2F, &state.palette);
    set(0x40, &[0x80 | state.mode_and_roms & 0x0F, state.ram_configuration, state.crtc_selected]);
    set(0x43, &state.crtc);
    set(0x55, &[state.upper_rom]);
    set(0x56, &state.ppi_ports);
    set(0x59, &[state.ppi_control | 0x80, state.ay.selected]);
    set(0x5B, &state.ay.registers);
    // The screen mode at each of the frame's six interrupts.
    set(0x6F, &[state.mode_and_roms & 3; 6]);
    if let Some(counters) = &state.counters {
        let CpcCounters { row, raster, adjust_count, hsync_count, vsync_count, .. } = *counters;
        let flag = |set: bool, flag: u8| if set { flag } else { 0 };
        let flags = flag(counters.in_vsync, IN_VSYNC)
            | flag(counters.in_hsync, IN_HSYNC)
            | flag(counters.in_adjust, IN_ADJUST);
        set(0xA2, &counters.monitor_line.to_le_bytes());
        set(0xA4, &[counters.crtc_type]);
        set(
            0xA9,
            &[counters.column, 0, row, raster, adjust_count, hsync_count, vsync_count, flags],
        );
        set(0xB2, &[counters.vsync_delay, counters.interrupt_count]);
        set(0xB4, &[counters.interrupt_pending.into()]);
        if let Some(DriveState { motor_on, cylinders: [a, b], .. }) = state.drives {
            set(DRIVES, &[motor_on.into(), a, b]);
        }
    }
    let extra = state.extra_ram.as_ref().map_or(&[][..], |extra| &extra[..]);
    [&header[..], &state.ram[..], extra, &own_chunk(state)].concat()
}

/// Nothing where the header says it all, or is of a version that has no chunks.
fn own_chunk(state: &CpcState) -> Vec<u8> {
    let controller = state.drives.as_ref().map_or(&[][..], |drives| &drives.controller);
    let flags = state.drives.as_ref().map_or(0, |_| HAS_DRIVES)
        | state.extra_ram.as_ref().map_or(0, |_| HAS_EXTRA_RAM);
    if flags == 0 || state.counters.is_none() {
        return Vec::new();
    }
    [OWN_CHUNK, &(1 + controller.len() as u32).to_le_bytes()[..], &[flags], controller].concat()
}
