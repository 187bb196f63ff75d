//! The CPC firmware's unit of tape: a sync byte, then segments of 256 bytes, each with a CRC.

use super::is_near;
use crate::{Block, Timing};

const SEGMENT: usize = 256;
const SEGMENT_WITH_CRC: usize = SEGMENT + 2;
const TRAILER: [u8; 4] = [0xFF; 4];

/// The firmware measures 256 bits of the leader before it looks for the sync.
const SHORTEST_LEADER: u16 = 600;

/// The data follows its header at once.
const HEADER_PAUSE_MS: u16 = 16;
/// The motor stops after a block, and the firmware is deaf for two seconds after it starts again.
const DATA_PAUSE_MS: u16 = 2500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpcRecord<'a> {
    pub sync: u8,
    /// All that follows the sync byte.
    body: &'a [u8],
}

/// Why the firmware would give up on a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFault {
    /// The signal ended too soon: `Read error a`.
    TooShort,
    /// `Read error b`.
    BadCrc,
}

impl CpcRecord<'_> {
    /// The sync byte of a file's header record.
    pub const HEADER: u8 = 0x2C;
    /// The sync byte of a file's data record.
    pub const DATA: u8 = 0x16;

    /// The bytes that the firmware stores when it is asked for `length` of them, and what stopped
    /// it, if anything. A segment is stored before its CRC is checked.
    pub fn read(&self, length: usize) -> (Vec<u8>, Option<RecordFault>) {
        let mut bytes = Vec::new();
        let mut segments = self.body.chunks(SEGMENT_WITH_CRC);
        while bytes.len() < length {
            let segment = segments.next().unwrap_or_default();
            bytes.extend(segment.iter().take(SEGMENT.min(length - bytes.len())));
            if segment.len() < SEGMENT_WITH_CRC {
                return (bytes, Some(RecordFault::TooShort));
            } else if !crc_holds(segment) {
                return (bytes, Some(RecordFault::BadCrc));
            }
        }
        (bytes, None)
    }

    /// Every whole segment, without the CRCs.
    pub fn payload(&self) -> Vec<u8> {
        self.segments().flat_map(|segment| &segment[..SEGMENT]).copied().collect()
    }

    pub(crate) fn is_intact(&self) -> bool {
        self.segments().all(crc_holds)
    }

    fn segments(&self) -> impl Iterator<Item = &[u8]> {
        self.body.chunks_exact(SEGMENT_WITH_CRC)
    }
}

impl Block {
    /// What the CPC's firmware writes for these bytes, at a speed such as [`Timing::cpc`] gives.
    pub fn cpc(sync: u8, payload: &[u8], timing: Timing) -> Self {
        let mut data = vec![sync];
        for start in (0..payload.len().max(1)).step_by(SEGMENT) {
            let segment: [u8; SEGMENT] = super::padded(&payload[start..], 0);
            data.extend(segment);
            data.extend(crc(&segment));
        }
        data.extend(TRAILER);
        let pause_ms = if sync == CpcRecord::HEADER { HEADER_PAUSE_MS } else { DATA_PAUSE_MS };
        Self::Turbo { timing, data: data.into(), pause_ms }
    }

    /// The block as the CPC's firmware would read it, if it has that shape.
    pub fn cpc_record(&self) -> Option<CpcRecord<'_>> {
        self.timing().filter(Timing::suits_cpc_firmware)?;
        let (&sync, body) = self.data()?.split_first()?;
        (body.len() >= SEGMENT_WITH_CRC).then_some(CpcRecord { sync, body })
    }
}

impl Timing {
    /// The leader is made of one bits and the sync is a zero bit, at any speed.
    pub(crate) fn suits_cpc_firmware(&self) -> bool {
        let pilot = u32::from(self.pilot);
        let sync = u32::from(self.sync[0]) + u32::from(self.sync[1]);
        self.pilot_count >= SHORTEST_LEADER
            && is_near(self.one.into(), pilot, 15)
            && is_near(2 * u32::from(self.zero), pilot, 25)
            && is_near(sync, pilot, 35)
    }
}

fn crc_holds(segment: &[u8]) -> bool {
    segment[SEGMENT..] == crc(&segment[..SEGMENT])
}

/// The firmware stores it inverted, high byte first.
fn crc(bytes: &[u8]) -> [u8; 2] {
    (!crc16(bytes)).to_be_bytes()
}

/// CRC-16 with the CCITT polynomial, as a CPC's tapes and all floppy discs have it.
pub fn crc16(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xFFFF_u16, |sum, &byte| {
        let top = (sum >> 8) ^ u16::from(byte);
        let top = top ^ top >> 4;
        sum << 8 ^ top << 12 ^ top << 5 ^ top
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_crc_gives_the_catalogued_check_value_of_crc_16_genibus() {
        assert_eq!(super::crc(b"123456789"), [0xD6, 0x4E]);
    }
}
