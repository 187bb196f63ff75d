//! DSK and extended DSK.

use super::track::size_of_code;
use super::{Disc, Sector, SectorId, Track};
use crate::ReadError;
use crate::reader::{Fault, Reader, set_word, word};

/// Writers differ in the rest of the first line.
pub(crate) const SIGNATURE: &[u8] = b"MV - CPC";
pub(crate) const EXTENDED_SIGNATURE: &[u8] = b"EXTENDED CPC";

const FORMAT: &str = "DSK";
const TRACK_SIGNATURE: &[u8] = b"Track-Info\r\n";
const POSITIONS_SIGNATURE: &[u8] = b"Offset-Info\r\n\0\0";

/// The disc's header, and the unit of a track's size.
const PAGE: usize = 256;
const TRACK_SIZES: usize = 0x34;
const SECTOR_LIST: usize = 0x18;
const MAX_TRACK_SIZE: usize = 255 * PAGE;

const FM: u8 = 1;
const MFM: u8 = 2;

pub(crate) fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Disc, ReadError> {
    let mut reader = Reader::new(bytes);
    let header: [u8; PAGE] = reader.array().map_err(|fault| fault.at(bytes.len(), FORMAT))?;
    let is_extended = header.starts_with(EXTENDED_SIGNATURE);
    // Some writers keep flags in the top bits.
    let (cylinders, sides) = (header[0x30], header[0x31] & 3);
    if !matches!(sides, 1 | 2) || cylinders > Disc::MAX_CYLINDERS {
        let fault = Fault::Wrong("a disc has one or two sides, of at most 102 tracks");
        return Err(fault.at(0x30, FORMAT));
    }
    let (mut tracks, mut first_fault) = (Vec::new(), None);
    for index in 0..usize::from(cylinders) * usize::from(sides) {
        let size = match is_extended {
            true => usize::from(header[TRACK_SIZES + index]) * PAGE,
            false => word(&header, 0x32).into(),
        };
        let (offset, stored) = (reader.offset(), reader.take_up_to(size));
        let (track, fault) = match stored {
            _ if size == 0 => (Track::default(), None),
            // Many images declare two more tracks than they have, past the usual 40.
            [] if index / usize::from(sides) >= 40 => (Track::default(), None),
            _ => read_track(stored, is_extended),
        };
        let fault =
            if fault.is_some() && stored.len() < size { Some(Fault::CutShort) } else { fault };
        first_fault =
            first_fault.or(fault.map(|fault| (fault, offset, index / usize::from(sides))));
        tracks.push(track);
    }
    if let Some((fault, offset, cylinder)) = first_fault {
        if tracks.iter().all(|track| track.sectors.is_empty()) {
            return Err(fault.at(offset, FORMAT));
        }
        let cause = fault.cause();
        notes
            .push(format!("track {cylinder} of the disc, at offset {offset}, is damaged: {cause}"));
    }
    read_positions(reader.rest(), &mut tracks);
    let mut disc = Disc::unformatted();
    for (index, track) in (0..).zip(tracks) {
        disc.set_track(index / sides, index % sides, track);
    }
    match disc.other_machine() {
        Some(machine) => Err(ReadError::OtherModel(machine.into())),
        None => Ok(disc),
    }
}

/// The sectors that are all there, and what is wrong, if anything.
fn read_track(stored: &[u8], is_extended: bool) -> (Track, Option<Fault>) {
    let count = stored.get(0x15).copied().unwrap_or(0).into();
    let Some((header, data)) = stored.split_at_checked(header_size(count)) else {
        return (Track::default(), Some(Fault::CutShort));
    };
    if !header[..10].eq_ignore_ascii_case(&TRACK_SIGNATURE[..10]) {
        // A plain DSK has no other way to say that a track is unformatted.
        let is_blank = header.iter().all(|&byte| byte == header[0]);
        return (
            Track::default(),
            (!is_blank).then_some(Fault::Wrong("a track's header is missing")),
        );
    }
    let is_fm = is_extended && header[0x13] == FM;
    let mut track =
        Track { is_fm, ..Track::formatted([], header[0x14], header[0x16], header[0x17]) };
    let mut data = Reader::new(data);
    for entry in header[SECTOR_LIST..].as_chunks::<8>().0.iter().take(count) {
        let [cylinder, head, record, size_code, st1, st2, ..] = *entry;
        let id = SectorId { cylinder, head, record, size_code };
        let bytes = if is_extended {
            data.take(word(entry, 6).into())
        } else {
            // Each sector has the same room, which for the biggest is what a real track holds.
            let room = data.take_up_to(size_of_code(track.size_code));
            let wanted = id.size().min(size_of_code(track.size_code));
            room.get(..wanted.min(room.len().max(0x1800))).ok_or(Fault::CutShort)
        };
        match bytes {
            Ok(bytes) => track.sectors.push(Sector { st1, st2, ..Sector::new(id, bytes.to_vec()) }),
            Err(_) => return (track, Some(Fault::Wrong("a track is too short for its sectors"))),
        }
    }
    (track, None)
}

/// More than 29 sectors run on into a second page.
fn header_size(sectors: usize) -> usize {
    (SECTOR_LIST + 8 * sectors).next_multiple_of(PAGE)
}

/// For each track, its length and then where each sector is. Zero is for what is not known.
fn read_positions(rest: &[u8], tracks: &mut [Track]) {
    let Some(list) = rest.strip_prefix(POSITIONS_SIGNATURE) else { return };
    let sectors: usize = tracks.iter().map(|track| track.sectors.len()).sum();
    // Some writers leave out the unformatted tracks.
    let has_every_track = list.len() >= 2 * (tracks.len() + sectors);
    let mut list = Reader::new(list);
    let mut next = || list.u16().ok().filter(|&number| number > 0);
    for track in tracks.iter_mut().filter(|track| has_every_track || !track.sectors.is_empty()) {
        track.length = next();
        track.sectors.iter_mut().for_each(|sector| sector.position = next());
    }
}

impl Disc {
    /// A plain DSK if that can hold all of it, and otherwise an extended one.
    pub fn to_dsk(&self) -> Vec<u8> {
        let places =
            (0..self.cylinders()).flat_map(|at| (0..self.sides()).map(move |side| (at, side)));
        let tracks: Vec<_> = places.map(|(at, side)| (at, side, self.track(at, side))).collect();
        let plain_sizes: Vec<_> = tracks.iter().map(|(.., track)| plain_size((*track)?)).collect();
        let plain_size = plain_sizes.first().copied().flatten();
        let plain_size = plain_size.filter(|_| plain_sizes.iter().all(|&size| size == plain_size));
        let mut bytes = match plain_size {
            Some(_) => b"MV - CPCEMU Disk-File\r\nDisk-Info\r\nTypein".to_vec(),
            None => b"EXTENDED CPC DSK File\r\nDisk-Info\r\nTypein".to_vec(),
        };
        bytes.resize(PAGE, 0);
        bytes[0x30..0x32].copy_from_slice(&[self.cylinders(), self.sides()]);
        set_word(&mut bytes, 0x32, plain_size.unwrap_or(0));
        let mut positions = Vec::new();
        for (index, &(cylinder, side, track)) in tracks.iter().enumerate() {
            positions.push(track.and_then(|track| track.length));
            let Some(track) = track else { continue };
            positions.extend(track.sectors.iter().take(255).map(|sector| sector.position));
            let stored = write_track(track, [cylinder, side], plain_size.is_none());
            if plain_size.is_none() {
                bytes[TRACK_SIZES + index] = (stored.len() / PAGE) as u8;
            }
            bytes.extend(stored);
        }
        if positions.iter().any(Option::is_some) {
            bytes.extend(POSITIONS_SIGNATURE);
            bytes.extend(positions.iter().flat_map(|position| position.unwrap_or(0).to_le_bytes()));
        }
        bytes
    }
}

/// The track's size in a plain DSK, if it is ordinary enough to go in one.
fn plain_size(track: &Track) -> Option<u16> {
    let size = size_of_code(track.size_code);
    let is_plain = |sector: &Sector| {
        sector.id.size() == size && sector.stored.len() == size && sector.position.is_none()
    };
    let fits = track.sectors.len() <= 29 && !track.is_fm && track.length.is_none();
    let total = (PAGE + size * track.sectors.len()).next_multiple_of(PAGE);
    (fits && total <= MAX_TRACK_SIZE && track.sectors.iter().all(is_plain)).then_some(total as u16)
}

fn write_track(track: &Track, place: [u8; 2], is_extended: bool) -> Vec<u8> {
    let sectors = &track.sectors[..track.sectors.len().min(255)];
    let mut bytes = TRACK_SIGNATURE.to_vec();
    bytes.resize(0x10, 0);
    bytes.extend(place);
    bytes.extend(if is_extended { [1, if track.is_fm { FM } else { MFM }] } else { [0; 2] });
    bytes.extend([track.size_code, sectors.len() as u8, track.gap, track.filler]);
    // A program can format sectors that overlap, and so claim ten times what a real track holds.
    // If that is more than the file has room for, each keeps its start.
    let room = MAX_TRACK_SIZE - header_size(sectors.len());
    let total: usize = sectors.iter().map(|sector| sector.stored.len()).sum();
    let share = if total > room { room / sectors.len() } else { room };
    let mut data: Vec<u8> = Vec::new();
    for Sector { id, st1, st2, stored, .. } in sectors {
        let stored = &stored[..stored.len().min(share)];
        bytes.extend([id.cylinder, id.head, id.record, id.size_code, *st1, *st2]);
        bytes.extend(if is_extended { (stored.len() as u16).to_le_bytes() } else { [0; 2] });
        data.extend(stored);
    }
    bytes.resize(header_size(sectors.len()), 0);
    bytes.extend(data);
    bytes.resize(bytes.len().next_multiple_of(PAGE), 0);
    bytes
}
