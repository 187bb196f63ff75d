//! Compressed Square Wave, versions 1 and 2.

use super::{Analysis, Recording};
use crate::formats::Reading;
use crate::reader::{Fault, MEDIA_LIMIT, Reader, unpack};
use crate::tape::csw_runs;
use crate::{Damage, ReadError, TAPE_HZ, Tape};
use flate2::read::ZlibDecoder;
use std::borrow::Cow;

pub(crate) const SIGNATURE: &[u8] = b"Compressed Square Wave\x1a";

/// Unpacked, each takes four bytes.
const MAX_PULSES: usize = MEDIA_LIMIT / 4;

struct Header {
    rate: u32,
    is_packed: bool,
    starts_high: bool,
}

pub(crate) fn read(bytes: &[u8]) -> Result<(Tape, Option<Damage>), ReadError> {
    let mut reader = Reader::new(bytes);
    let header = read_header(&mut reader).map_err(|fault| fault.at(reader.offset(), "CSW"))?;
    let (runs, fault) = if header.is_packed {
        let (runs, fault) = unpack(ZlibDecoder::new(reader.rest()), MAX_PULSES);
        (Cow::Owned(runs), fault)
    } else {
        (Cow::Borrowed(reader.rest()), None)
    };
    if runs.len() > MAX_PULSES {
        return Err(ReadError::TooBig);
    }
    let length = |samples: u32| u64::from(samples) * u64::from(TAPE_HZ) / u64::from(header.rate);
    let pulses = csw_runs(&runs).map(|samples| length(samples).try_into().unwrap_or(u32::MAX));
    let recording = Recording { starts_high: header.starts_high, pulses: pulses.collect() };
    drop(runs);
    // As near as can be told, where the pulses are packed.
    let bytes_a_pulse = reader.rest().len() as f64 / recording.pulses.len().max(1) as f64;
    let offset = |pulse, _| reader.offset() + (pulse as f64 * bytes_a_pulse) as usize;
    let mut reading = Reading::default();
    let outcome = Analysis::of(recording).push_to(&mut reading, offset);
    reading.offset = bytes.len();
    reading.finish(outcome.and(fault.map_or(Ok(()), Err)))
}

fn read_header(reader: &mut Reader) -> Result<Header, Fault> {
    reader.take(SIGNATURE.len())?;
    let (rate, [compression, flags]) = match reader.array()? {
        [1, _] => {
            let fields = (reader.u16()?.into(), reader.array()?);
            reader.take(3)?;
            fields
        }
        [2, _] => {
            let (rate, _pulse_count, kind) = (reader.u32()?, reader.u32()?, reader.array()?);
            // The writer's name, and an extension of the header.
            let extension = reader.number(1)?;
            reader.take(16 + extension)?;
            (rate, kind)
        }
        _ => return Err(Fault::Wrong("its version is unknown")),
    };
    if rate == 0 || !matches!(compression, 1 | 2) {
        return Err(Fault::Wrong("its sample rate or its compression makes no sense"));
    }
    Ok(Header { rate, is_packed: compression == 2, starts_high: flags & 1 != 0 })
}
