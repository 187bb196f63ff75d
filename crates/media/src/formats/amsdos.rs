//! A file from a CPC's disc, after the 128 bytes that describe it.

use crate::reader::{Fault, set_word, word};
use crate::{CpcFile, CpcFileKind, DiscName, ReadError};

const HEADER_SIZE: usize = 128;
const SUMMED: usize = 67;

/// The speed at which a disc's files go onto a tape: that of `SPEED WRITE 1`.
pub(crate) const TAPE_BAUD: u32 = 2000;

/// AMSDOS scrambles each 128 bytes of a protected file with these two. A tape does not.
const KEYS: [&[u8]; 2] = [
    &[0xE2, 0x9D, 0xDB, 0x1A, 0x42, 0x29, 0x39, 0xC6, 0xB3, 0xC6, 0x90, 0x45, 0x8A],
    &[0x49, 0xB1, 0x36, 0xF0, 0x2E, 0x1E, 0x06, 0x2A, 0x28, 0x19, 0xEA],
];

pub(crate) fn has_header(bytes: &[u8]) -> bool {
    bytes.len() >= SUMMED + 2 && sum(bytes) != 0 && sum(bytes) == word(bytes, SUMMED)
}

fn sum(header: &[u8]) -> u16 {
    header[..SUMMED].iter().copied().map(u16::from).sum()
}

/// Whether the file is as long as its header says, to the nearest record.
pub(crate) fn fills(bytes: &[u8]) -> bool {
    end(bytes).div_ceil(128) == bytes.len().div_ceil(128)
}

fn end(header: &[u8]) -> usize {
    let length = if word(header, 64) == 0 { word(header, 24) } else { word(header, 64) };
    HEADER_SIZE + usize::from(length)
}

pub(crate) fn read(bytes: &[u8]) -> Result<CpcFile, ReadError> {
    match read_part(bytes) {
        (file, true) => Ok(file),
        (_, false) => Err(Fault::CutShort.at(bytes.len(), "AMSDOS")),
    }
}

/// As much of a file with a header as there is, and whether that is all of it.
pub(crate) fn read_part(bytes: &[u8]) -> (CpcFile, bool) {
    let data = bytes.get(HEADER_SIZE..end(bytes).min(bytes.len())).unwrap_or_default();
    // The top bits of the extension are the file's attributes.
    let name: Vec<u8> = bytes[1..12].iter().map(|byte| byte & 0x7F).collect();
    let protected = bytes[18] & 1 != 0;
    let file = CpcFile {
        protected,
        address: word(bytes, 21),
        entry: word(bytes, 26),
        ..CpcFile::new(
            name[..8].trim_ascii_end(),
            CpcFileKind::from_type(bytes[18]),
            scramble(data, protected),
        )
    };
    (file, end(bytes) <= bytes.len())
}

impl CpcFile {
    /// As it would be on a disc, which is how other tools take a single file. ASCII has no header.
    pub fn to_amsdos(&self) -> Vec<u8> {
        self.to_amsdos_named(DiscName::of(self))
    }

    pub(crate) fn to_amsdos_named(&self, name: DiscName) -> Vec<u8> {
        if self.kind == CpcFileKind::Ascii {
            return self.data.clone();
        }
        let length = self.data.len().min(u16::MAX.into());
        let mut header = vec![0; HEADER_SIZE];
        header[1..12].copy_from_slice(name.as_bytes());
        header[18] = self.type_byte();
        header[23] = 0xFF;
        for (at, value) in
            [(21, self.address), (24, length as u16), (26, self.entry), (64, length as u16)]
        {
            set_word(&mut header, at, value);
        }
        let checksum = sum(&header);
        set_word(&mut header, SUMMED, checksum);
        [header, scramble(&self.data[..length], self.protected)].concat()
    }
}

fn scramble(data: &[u8], protected: bool) -> Vec<u8> {
    let key = |at: usize| KEYS.iter().fold(0, |key, keys| key ^ keys[at % 128 % keys.len()]);
    data.iter()
        .enumerate()
        .map(|(at, byte)| if protected { byte ^ key(at) } else { *byte })
        .collect()
}
