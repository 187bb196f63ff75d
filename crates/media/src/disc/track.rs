/// One side of one cylinder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Track {
    /// In the order in which they pass the head, from the index hole.
    pub sectors: Vec<Sector>,
    /// The N that it was formatted with.
    pub size_code: u8,
    /// The length of gap 3, which follows each sector's data.
    pub gap: u8,
    /// The byte that formatting filled its sectors with.
    pub filler: u8,
    /// Recorded in single density (FM), which a CPC cannot read.
    pub is_fm: bool,
    /// The bytes that pass the head in one turn, if the image says.
    pub length: Option<u16>,
}

impl Track {
    /// What the controller's Format command makes: a sector for each ID, all as long as
    /// `size_code` says, whatever their IDs claim.
    pub fn formatted(
        ids: impl IntoIterator<Item = SectorId>,
        size_code: u8,
        gap: u8,
        filler: u8,
    ) -> Self {
        let sector = |id| Sector::new(id, vec![filler; size_of_code(size_code)]);
        Self {
            sectors: ids.into_iter().map(sector).collect(),
            size_code,
            gap,
            filler,
            ..Self::default()
        }
    }
}

/// A sector's ID field. It need not tell the truth about where the sector is, or how long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SectorId {
    /// C.
    pub cylinder: u8,
    /// H.
    pub head: u8,
    /// R, the sector's number.
    pub record: u8,
    /// N: the sector claims 128 << N bytes.
    pub size_code: u8,
}

impl SectorId {
    /// The bytes that the controller transfers. It takes any N above 8 for 8.
    pub fn size(self) -> usize {
        size_of_code(self.size_code)
    }
}

pub(super) fn size_of_code(code: u8) -> usize {
    128 << code.min(8)
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sector {
    pub id: SectorId,
    /// The uPD765's status register 1 after reading it: 0x20 is a CRC error, 0x04 no data, and
    /// 0x01 a missing address mark.
    pub st1: u8,
    /// Status register 2: 0x40 is a deleted mark, 0x20 a CRC error in the data and not in the ID,
    /// and 0x01 a missing data mark.
    pub st2: u8,
    /// Where its ID is, in bytes from the index hole, if the image says.
    pub position: Option<u16>,
    /// Every copy, one after another.
    pub(super) stored: Vec<u8>,
}

impl Sector {
    const CRC_ERROR: u8 = 0x20;
    const DELETED: u8 = 0x40;

    /// `stored` is as in an extended DSK. It may be shorter than the ID says, or longer by some of
    /// the gap that follows. Two or more times the size, exactly, are the copies of a weak sector.
    pub fn new(id: SectorId, stored: Vec<u8>) -> Self {
        Self { id, st1: 0, st2: 0, position: None, stored }
    }

    /// More than 1 for a weak sector, which reads differently each time.
    pub fn copies(&self) -> usize {
        match self.stored.len() {
            length if length.is_multiple_of(self.id.size()) => (length / self.id.size()).max(1),
            _ => 1,
        }
    }

    /// What reading it gives the `nth` time; the copies come round again. The length need not be
    /// what the ID says.
    pub fn copy(&self, nth: usize) -> &[u8] {
        let length = self.stored.len() / self.copies();
        &self.stored[nth % self.copies() * length..][..length]
    }

    /// The first copy.
    pub fn data(&self) -> &[u8] {
        self.copy(0)
    }

    pub fn is_deleted(&self) -> bool {
        self.st2 & Self::DELETED != 0
    }

    /// A CRC error in the ID or in the data.
    pub fn has_error(&self) -> bool {
        (self.st1 | self.st2) & Self::CRC_ERROR != 0
    }

    /// Gives it a new data field, which is neither weak nor in error.
    pub fn write(&mut self, data: &[u8], deleted: bool) {
        self.stored = data.to_vec();
        self.st1 = 0;
        self.st2 = if deleted { Self::DELETED } else { 0 };
    }
}
