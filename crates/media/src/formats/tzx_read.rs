//! TZX 1.20, which is also CDT.

use super::Reading;
use crate::open::is_text;
use crate::reader::{Fault, Reader, unpack};
use crate::{Bits, Block, Generalized, Polarity, Symbol, Timing};
use flate2::read::ZlibDecoder;

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1a";

/// The block that a second file's header makes, when two are joined.
const GLUE: u8 = b'Z';

pub(crate) fn read(bytes: &[u8], reading: &mut Reading) -> Result<(), Fault> {
    let mut reader = Reader::new(bytes);
    reader.take(SIGNATURE.len())?;
    if !matches!(reader.array()?, [0 | 1, _]) {
        return Err(Fault::Wrong("the file is of a later version than TZX 1"));
    }
    // No block has either ID, and transfers by CP/M and XMODEM fill a file out with them.
    let padding = bytes.iter().rev().take_while(|byte| matches!(byte, 0 | 0x1A)).count();
    while reader.rest().len() > padding {
        reading.offset = reader.offset();
        match reader.u8()? {
            id @ (0x10 | 0x11 | 0x14 | 0x15) => read_data(id, &mut reader, reading)?,
            0x18 => read_csw(&mut Reader::new(reader.counted(4)?), reading)?,
            id => match read_other(id, &mut reader) {
                // Some archives sign their files at the end.
                Err(_)
                    if id.is_ascii_alphabetic()
                        && id != GLUE
                        && is_text(&bytes[reading.offset..]) =>
                {
                    break;
                }
                block => reading.push(block?)?,
            },
        }
    }
    Ok(())
}

/// The blocks of which a part is worth having.
fn read_data(id: u8, reader: &mut Reader, reading: &mut Reading) -> Result<(), Fault> {
    let word_count = match id {
        0x11 => 6,
        0x14 => 2,
        0x15 => 1,
        _ => 0,
    };
    let words = reader.list(word_count, Reader::u16)?;
    let (last_bits, pause_ms) = match id {
        0x10 => (8, reader.u16()?),
        0x15 => {
            let pause_ms = reader.u16()?;
            (reader.u8()?, pause_ms)
        }
        _ => (reader.u8()?, reader.u16()?),
    };
    let declared = reader.number(if id == 0x10 { 2 } else { 3 })?;
    let bytes = reader.take_up_to(declared).to_vec();
    let found = bytes.len();
    let data = Bits { bytes, last_bits: if found < declared { 8 } else { last_bits } };
    let block = match words[..] {
        [pilot, first, second, zero, one, pilot_count] => {
            let timing = Timing { pilot, pilot_count, sync: [first, second], zero, one };
            Block::Turbo { timing, data, pause_ms }
        }
        [zero, one] => Block::PureData { zero, one, data, pause_ms },
        [sample_length] => Block::Direct { sample_length, samples: data, pause_ms },
        _ => Block::Standard { data: data.bytes, pause_ms },
    };
    reading.push_part(block, found, declared)
}

fn read_csw(body: &mut Reader, reading: &mut Reading) -> Result<(), Fault> {
    let (pause_ms, sample_rate) = (body.u16()?, body.number(3)? as u32);
    let (compression, _pulse_count) = (body.u8()?, body.u32()?);
    if sample_rate == 0 {
        return Err(Fault::Wrong("its sample rate is zero"));
    }
    let runs = match compression {
        1 => body.rest().to_vec(),
        2 => match unpack(ZlibDecoder::new(body.rest()), reading.room()) {
            (runs, None) => runs,
            (_, Some(fault)) => return Err(fault),
        },
        _ => return Err(Fault::Wrong("its kind of compression is unknown")),
    };
    reading.push(Block::Csw { sample_rate, runs, pause_ms })
}

fn read_other(id: u8, reader: &mut Reader) -> Result<Block, Fault> {
    let text = |reader: &mut Reader| Ok(reader.counted(1)?.to_vec());
    Ok(match id {
        0x12 => Block::Tone { length: reader.u16()?, count: reader.u16()? },
        0x13 => Block::Pulses(counted_list(reader, 1, Reader::u16)?),
        0x19 => Block::Generalized(read_generalized(&mut Reader::new(reader.counted(4)?))?.into()),
        0x20 => Block::Pause(reader.u16()?),
        0x21 => Block::GroupStart(text(reader)?),
        0x22 => Block::GroupEnd,
        0x23 => Block::Jump(reader.i16()?),
        0x24 => Block::LoopStart(reader.u16()?),
        0x25 => Block::LoopEnd,
        0x26 => Block::Call(counted_list(reader, 2, Reader::i16)?),
        0x27 => Block::Return,
        0x28 => {
            // Its length is not trusted, since libspectrum writes it three too long.
            reader.u16()?;
            Block::Select(counted_list(reader, 1, |reader| Ok((reader.i16()?, text(reader)?)))?)
        }
        0x2A => reader.counted(4).map(|_| Block::StopIf48K)?,
        0x2B => Block::Level(Reader::new(reader.counted(4)?).u8()? != 0),
        0x30 => Block::Text(text(reader)?),
        0x31 => Block::Message { seconds: reader.u8()?, text: text(reader)? },
        0x32 => {
            // A remark that miscounts its fields is no reason to lose the tape.
            let mut body = Reader::new(reader.counted(2)?);
            let fields = 0..body.u8().unwrap_or(0);
            let fields = fields.map_while(|_| Some((body.u8().ok()?, text(&mut body).ok()?)));
            Block::ArchiveInfo(fields.collect())
        }
        0x33 => Block::Hardware(counted_list(reader, 1, Reader::array)?),
        0x35 => Block::Custom { name: reader.array()?, data: reader.counted(4)?.to_vec() },
        _ => Block::Other { id, body: skip_other(id, reader)?.to_vec() },
    })
}

/// Every block that is newer than version 1.10 starts with its length.
fn skip_other<'a>(id: u8, reader: &mut Reader<'a>) -> Result<&'a [u8], Fault> {
    let unknown = Fault::Wrong("it is of no known kind");
    let mut ahead = reader.clone();
    match id {
        0x00 => return Err(unknown),
        0x34 => ahead.take(8)?,
        0x40 => ahead.u8().and_then(|_| ahead.counted(3))?,
        0x5A => ahead.take(9)?,
        _ => ahead.counted(4).map_err(|_| unknown)?,
    };
    reader.take(ahead.offset() - reader.offset())
}

fn counted_list<'a, T>(
    reader: &mut Reader<'a>,
    width: usize,
    item: impl FnMut(&mut Reader<'a>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let count = reader.number(width)?;
    reader.list(count, item)
}

fn read_generalized(body: &mut Reader) -> Result<Generalized, Fault> {
    let pause_ms = body.u16()?;
    let (pilot_count, pilot_shape) = (body.u32()?, body.array()?);
    let (data_count, data_shape) = (body.u32()?, body.array()?);
    let pilot_symbols = read_alphabet(body, pilot_count, pilot_shape)?;
    let pilot = body.list(pilot_count as usize, |body| Ok((body.u8()?, body.u16()?)))?;
    let data_symbols = read_alphabet(body, data_count, data_shape)?;
    let bits = u64::from(data_count) * Generalized::bits_per_symbol(data_symbols.len()) as u64;
    let data = body.take(bits.div_ceil(8) as usize)?.to_vec();
    Ok(Generalized { pilot_symbols, pilot, data_symbols, data_count, data, pause_ms })
}

/// An alphabet is left out if its stream is empty. Its size is 256 if given as 0.
fn read_alphabet(
    body: &mut Reader,
    uses: u32,
    [width, size]: [u8; 2],
) -> Result<Vec<Symbol>, Fault> {
    let size = if uses == 0 { 0 } else { usize::from(size.wrapping_sub(1)) + 1 };
    body.list(size, |body| {
        let polarities = [Polarity::Edge, Polarity::NoEdge, Polarity::Low, Polarity::High];
        let polarity = polarities[usize::from(body.u8()? & 3)];
        let pulses = body.list(width.into(), Reader::u16)?;
        let pulses = pulses.iter().copied().take_while(|&length| length > 0).collect();
        Ok(Symbol { polarity, pulses })
    })
}
