//! Where a track's sectors lie, and the bytes between them, which a disc image leaves out.
//!
//! Places are in bytes from the index hole, in IBM's double-density format.

use crate::command::id_bytes;
use crate::status::{CRC_ERROR, CRC_ERROR_IN_DATA, MISSING_DATA_MARK};
use typein_media::{Sector, Track, crc16};

/// At 250 kbit/s.
pub const BYTE_MICROSECONDS: u64 = 32;
/// At 300 turns a minute.
pub const TRACK_BYTES: usize = 6250;

/// Gap 4a, the index mark and gap 1.
pub const LEAD_IN: usize = 146;
/// The zeros before each mark.
pub const SYNC: usize = 12;
/// From the start of an ID's mark to the end of its CRC,
pub const ID_LENGTH: usize = 10;
/// and to the first byte of the data.
pub const DATA_OFFSET: usize = 48;
pub const CRC_LENGTH: usize = 2;

const GAP_BYTE: u8 = 0x4E;
const ID_MARK: u8 = 0xFE;
const DATA_MARK: u8 = 0xFB;
const DELETED_MARK: u8 = 0xF8;

pub struct Layout {
    /// Where each sector's ID mark starts.
    pub places: Vec<usize>,
    /// More than `TRACK_BYTES` if the image holds more than a real track can.
    pub length: usize,
}

impl Layout {
    pub fn of(track: Option<&Track>) -> Self {
        let Some(track) = track else { return Self { places: vec![], length: TRACK_BYTES } };
        let stated = track.sectors.iter().map(|sector| sector.position.map(usize::from));
        match stated.collect::<Option<Vec<_>>>().filter(|it| it.is_sorted_by(|a, b| a < b)) {
            Some(places) => {
                let length = places.last().map_or(0, |last| last + ID_LENGTH).max(TRACK_BYTES);
                Self { places, length }
            }
            None => Self::packed(track),
        }
    }

    /// As formatting would have left the sectors, or as near to that as will fit. The gaps give way
    /// first, and then the sectors with errors, which on protected discs run on over the next.
    fn packed(track: &Track) -> Self {
        let sectors = &track.sectors;
        let field = |sector: &Sector| match sector.data().len() {
            with_gap if with_gap > sector.id.size() => with_gap,
            length => length + CRC_LENGTH,
        };
        let total = |in_error: bool| {
            let chosen = sectors.iter().filter(|sector| sector.has_error() == in_error);
            chosen.map(field).sum::<usize>()
        };
        let fixed = sectors.len() * (SYNC + DATA_OFFSET) + total(false);
        let (room, shrinkable) = (TRACK_BYTES.saturating_sub(fixed), total(true));
        let spare = room.saturating_sub(shrinkable);
        let lead_in = LEAD_IN.min(spare);
        let gap = usize::from(track.gap).min((spare - lead_in) / sectors.len().max(1));
        let mut end = lead_in;
        let place = |sector: &Sector| {
            let (start, length) = (end + SYNC, field(sector));
            let stored_gap = length.saturating_sub(sector.id.size() + CRC_LENGTH);
            end = start + DATA_OFFSET + gap.saturating_sub(stored_gap);
            end += match sector.has_error() && shrinkable > room {
                true => length * room / shrinkable,
                false => length,
            };
            start
        };
        let places = sectors.iter().map(place).collect();
        Self { places, length: end.max(TRACK_BYTES) }
    }

    /// The time at which the index hole last passed.
    pub fn last_index(&self, now: u64) -> u64 {
        now - now % self.turn()
    }

    /// How long the disc takes to go round.
    pub fn turn(&self) -> u64 {
        duration(self.length)
    }

    /// The sectors as they come round from `now` on, each with the time at which its ID ends.
    pub fn ids_from(&self, now: u64) -> impl Iterator<Item = (usize, u64)> {
        let turns = (0..3).map(move |turn| self.last_index(now) + turn * self.turn());
        let starts = turns
            .flat_map(|index| self.places.iter().map(move |&at| index + duration(at)).enumerate());
        let ahead = starts.filter(move |&(_, start)| start >= now);
        ahead.map(|(sector, start)| (sector, start + duration(ID_LENGTH)))
    }

    /// What the head reads from the start of a sector's data. Past the bytes that the image holds,
    /// that is the CRC, the gap and the sectors that follow.
    pub fn read(&self, track: &Track, index: usize, copy: usize, length: usize) -> Vec<u8> {
        let stored = track.sectors[index].copy(copy);
        let mut bytes = stored[..length.min(stored.len())].to_vec();
        if bytes.len() < length {
            let from = self.places[index] + DATA_OFFSET + bytes.len();
            bytes.extend(self.surface(track).iter().cycle().skip(from).take(length - stored.len()));
        }
        bytes
    }

    fn surface(&self, track: &Track) -> Vec<u8> {
        let mut surface = vec![GAP_BYTE; self.length];
        let mut put = |start: usize, bytes: &[u8]| {
            surface.iter_mut().skip(start).zip(bytes).for_each(|(at, &byte)| *at = byte);
        };
        if let Some(start) = self.places[0].checked_sub(2 * SYNC + 54) {
            put(start, &[[0; SYNC].as_slice(), &[0xC2, 0xC2, 0xC2, 0xFC]].concat());
        }
        for (sector, &place) in track.sectors.iter().zip(&self.places) {
            put(place.saturating_sub(SYNC), &field(ID_MARK, &id_bytes(sector.id), true));
            if has_data(sector) {
                let mark = if sector.is_deleted() { DELETED_MARK } else { DATA_MARK };
                let (data, size) = (sector.data(), sector.id.size());
                // An image may hold just the start of a gap that was filled with an unusual byte.
                if let Some([_, _, .., last]) = data.get(size..) {
                    put(place + DATA_OFFSET + size + CRC_LENGTH, &vec![*last; track.gap.into()]);
                }
                put(place + DATA_OFFSET - 4 - SYNC, &field(mark, data, data.len() <= size));
            }
        }
        surface
    }
}

fn field(mark: u8, bytes: &[u8], adds_crc: bool) -> Vec<u8> {
    let mut field = [&[0; SYNC][..], &[0xA1, 0xA1, 0xA1, mark], bytes].concat();
    if adds_crc {
        field.extend(crc16(&field[SYNC..]).to_be_bytes());
    }
    field
}

pub fn duration(bytes: usize) -> u64 {
    bytes as u64 * BYTE_MICROSECONDS
}

pub fn has_data(sector: &Sector) -> bool {
    sector.st2 & MISSING_DATA_MARK == 0 && !sector.data().is_empty()
}

pub fn has_bad_id(sector: &Sector) -> bool {
    sector.st1 & CRC_ERROR != 0 && sector.st2 & CRC_ERROR_IN_DATA == 0
}

pub fn has_bad_data(sector: &Sector) -> bool {
    sector.st2 & CRC_ERROR_IN_DATA != 0
}

pub fn spoil_data(sector: &mut Sector) {
    sector.st1 |= CRC_ERROR;
    sector.st2 |= CRC_ERROR_IN_DATA;
}
