//! A command, as the bytes that the CPU sent. The chip counts in them as it works.

use std::cmp::Ordering;
use typein_media::SectorId;

const HEAD: u8 = 4;

/// With N at 0 in MFM, a real chip hands over this many bytes and not DTL's.
const SHORT_SECTOR: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Read {
        deleted: bool,
    },
    Write {
        deleted: bool,
    },
    /// Each byte on the disc must equal the CPU's, or else compare to it like this.
    Scan(Ordering),
    ReadTrack,
    ReadId,
    Format,
    Recalibrate,
    Seek,
    SenseInterrupt,
    SenseDrive,
    Specify,
    Invalid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command(pub [u8; 9]);

impl Command {
    pub fn operation(&self) -> Operation {
        match self.0[0] & 0x1F {
            0x02 => Operation::ReadTrack,
            0x03 => Operation::Specify,
            0x04 => Operation::SenseDrive,
            0x05 => Operation::Write { deleted: false },
            0x06 => Operation::Read { deleted: false },
            0x07 => Operation::Recalibrate,
            0x08 => Operation::SenseInterrupt,
            0x09 => Operation::Write { deleted: true },
            0x0A => Operation::ReadId,
            0x0C => Operation::Read { deleted: true },
            0x0D => Operation::Format,
            0x0F => Operation::Seek,
            0x11 => Operation::Scan(Ordering::Equal),
            0x19 => Operation::Scan(Ordering::Less),
            0x1D => Operation::Scan(Ordering::Greater),
            _ => Operation::Invalid,
        }
    }

    /// In bytes, the first included.
    pub fn length(&self) -> u8 {
        match self.operation() {
            Operation::SenseInterrupt | Operation::Invalid => 1,
            Operation::SenseDrive | Operation::Recalibrate | Operation::ReadId => 2,
            Operation::Specify | Operation::Seek => 3,
            Operation::Format => 6,
            _ => 9,
        }
    }

    /// Whether bytes go from the CPU to the chip while it executes.
    pub fn takes_data(&self) -> bool {
        matches!(self.operation(), Operation::Write { .. } | Operation::Scan(_) | Operation::Format)
    }

    pub fn is_multi_track(&self) -> bool {
        self.0[0] & 0x80 != 0
    }

    pub fn is_fm(&self) -> bool {
        self.0[0] & 0x40 == 0
    }

    /// SK: a sector with the other kind of data mark is passed over.
    pub fn skips(&self) -> bool {
        self.0[0] & 0x20 != 0
    }

    pub fn unit(&self) -> u8 {
        self.0[1] & 3
    }

    pub fn head(&self) -> u8 {
        u8::from(self.0[1] & HEAD != 0)
    }

    /// As ST0 and ST3 repeat them.
    pub fn head_and_unit(&self) -> u8 {
        self.0[1] & 7
    }

    /// The sector that is wanted next.
    pub fn id(&self) -> SectorId {
        id_from([self.0[2], self.0[3], self.0[4], self.0[5]])
    }

    pub fn set_id(&mut self, id: SectorId) {
        self.0[2..6].copy_from_slice(&id_bytes(id));
    }

    /// How many bytes of each sector pass between the chip and the CPU.
    pub fn transfer_length(&self) -> usize {
        match self.id() {
            id if id.size_code != 0 => id.size(),
            _ if self.is_fm() => usize::from(self.0[8]).min(128),
            _ => SHORT_SECTOR,
        }
    }

    /// Moves on to the next sector. False if this one was the last.
    pub fn next_sector(&mut self) -> bool {
        let (mut id, last) = (self.id(), self.0[6]);
        if id.record != last {
            let is_scan = matches!(self.operation(), Operation::Scan(_));
            id.record = id.record.wrapping_add(if is_scan && self.0[8] == 2 { 2 } else { 1 });
        } else if self.is_multi_track() && id.head & 1 == 0 {
            // It is H, and not the head in use, that tells the chip which side it is on.
            (id.head, id.record) = (id.head | 1, 1);
            self.0[1] ^= HEAD;
        } else {
            return false;
        }
        self.set_id(id);
        true
    }
}

pub fn id_from([cylinder, head, record, size_code]: [u8; 4]) -> SectorId {
    SectorId { cylinder, head, record, size_code }
}

pub fn id_bytes(id: SectorId) -> [u8; 4] {
    [id.cylinder, id.head, id.record, id.size_code]
}
