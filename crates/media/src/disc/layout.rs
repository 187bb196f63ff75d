//! The three formats that AMSDOS knows, and where their blocks lie.

use super::{Disc, Sector, SectorId, Track};

pub(super) const SECTOR_SIZE: usize = 512;
pub(super) const BLOCK_SIZE: usize = 2 * SECTOR_SIZE;
/// What formatting fills a sector with, which also marks a free entry in the directory.
pub(super) const BLANK: u8 = 0xE5;

const CYLINDERS: u8 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiscFormat {
    /// 178K for files.
    Data,
    /// 169K, after two tracks for CP/M. Without CP/M on them it is also called the vendor format.
    System,
    /// 154K, as CP/M-86 had it on the IBM PC.
    Ibm,
}

impl DiscFormat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Data => "data",
            Self::System => "system",
            Self::Ibm => "IBM",
        }
    }

    /// The number of a track's first sector, how many it has, and the tracks before the directory.
    fn geometry(self) -> (u8, usize, usize) {
        match self {
            Self::Data => (0xC1, 9, 0),
            Self::System => (0x41, 9, 2),
            Self::Ibm => (0x01, 8, 1),
        }
    }

    /// With the two that the directory takes.
    pub(super) fn blocks(self) -> usize {
        let (_, sectors, reserved) = self.geometry();
        (usize::from(CYLINDERS) - reserved) * sectors / 2
    }

    /// The cylinder and the number of a sector, counted from the start of the directory.
    pub(super) fn place(self, sector: usize) -> (u8, u8) {
        let (first, sectors, reserved) = self.geometry();
        ((reserved + sector / sectors) as u8, first + (sector % sectors) as u8)
    }
}

impl Disc {
    /// Freshly formatted: 40 tracks on one side.
    pub fn blank(format: DiscFormat) -> Self {
        let (first, sectors, _) = format.geometry();
        // With the sectors interleaved, a CPC reads a track in two turns rather than nine.
        let (step, gap) = if format == DiscFormat::Ibm { (1, 0x50) } else { (5, 0x52) };
        let mut disc = Self::unformatted();
        for cylinder in 0..CYLINDERS {
            let records = (0..sectors).map(|at| first + (at * step % sectors) as u8);
            let ids = records.map(|record| SectorId { cylinder, head: 0, record, size_code: 2 });
            disc.set_track(cylinder, 0, Track::formatted(ids, 2, gap, BLANK));
        }
        disc
    }

    /// Known by the numbers of its sectors, as AMSDOS knows it. `None` if the directory is not
    /// where any of the formats has it.
    pub fn format(&self) -> Option<DiscFormat> {
        let has_directory = |format: &DiscFormat| {
            let first_track = self.track(0, 0).map_or(&[][..], |track| &track.sectors);
            let is_kin = |sector: &Sector| sector.id.record >> 6 == format.geometry().0 >> 6;
            first_track.iter().any(is_kin) && self.sector(format.place(0)).is_some()
        };
        [DiscFormat::Data, DiscFormat::System, DiscFormat::Ibm].into_iter().find(has_directory)
    }

    /// A protected track may have a decoy of the same number, which AMSDOS passes over.
    pub(super) fn sector(&self, (cylinder, record): (u8, u8)) -> Option<&Sector> {
        let sectors = self.track(cylinder, 0)?.sectors.iter();
        let own = sectors.filter(|sector| sector.id.record == record);
        own.min_by_key(|sector| (sector.id.size() != SECTOR_SIZE, sector.id.cylinder != cylinder))
    }

    /// Adds a sector's bytes to `bytes`, with `BLANK` for any that are missing. Returns whether it
    /// was read without error.
    pub(super) fn read_sector(&self, place: (u8, u8), bytes: &mut Vec<u8>) -> bool {
        let sector = self.sector(place);
        let data = sector.map_or(&[][..], Sector::data);
        bytes.extend((0..SECTOR_SIZE).map(|at| data.get(at).unwrap_or(&BLANK)));
        data.len() >= SECTOR_SIZE && !sector.is_some_and(Sector::has_error)
    }

    /// `None` if there is no such sector.
    pub(super) fn write_sector(&mut self, (cylinder, record): (u8, u8), data: &[u8]) -> Option<()> {
        let mut sectors = self.track_mut(cylinder, 0)?.sectors.iter_mut();
        let is_it =
            |sector: &&mut Sector| sector.id.record == record && sector.id.size() == SECTOR_SIZE;
        sectors.find(is_it).map(|sector| sector.write(data, false))
    }
}
