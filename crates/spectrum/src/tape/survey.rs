//! What the ROM will find on a tape, in the order in which it is played, up to the first program.

use std::ops::Range;
use typein_machine::Deck;

const HEADER_LENGTH: usize = 17;
const HEADER_FLAG: u8 = 0x00;
const DATA_FLAG: u8 = 0xFF;
const PROGRAM: u8 = 0;
const CODE: u8 = 3;
/// A tape may loop for ever.
const MAX_BLOCKS: usize = 100;

/// A header that `LOAD ""` or `LOAD "" CODE` would take.
#[derive(Clone, Debug)]
pub struct File {
    pub header_block: usize,
    /// Where it loads; `None` for a program.
    pub code: Option<Range<usize>>,
    pub data: Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    /// It will load, or only true pulses can tell.
    Sound,
    Damaged,
    /// Another header follows, or nothing does.
    Missing,
}

pub fn files(deck: &Deck) -> Vec<File> {
    let (mut deck, mut files) = (deck.clone(), Vec::new());
    for _ in 0..MAX_BLOCKS {
        let Some(block) = deck.next_data() else { break };
        let header =
            block.spectrum_bytes().and_then(|bytes| read(bytes, HEADER_FLAG, HEADER_LENGTH));
        let header = header.map(<[u8]>::to_vec);
        deck.skip_data();
        let Some(header) = header.filter(|header| matches!(header[0], PROGRAM | CODE)) else {
            continue;
        };
        let word = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let (length, start) = (word(11), word(13));
        let data = match deck.next_data().map(|block| block.spectrum_bytes()) {
            None | Some(Some([HEADER_FLAG, ..])) => Data::Missing,
            Some(Some(bytes)) if read(bytes, DATA_FLAG, length).is_none() => Data::Damaged,
            Some(_) => Data::Sound,
        };
        let code = (header[0] == CODE).then_some(start..start + length);
        files.push(File { header_block: deck.block(), code, data });
        if header[0] == PROGRAM && data != Data::Missing {
            break;
        }
    }
    files
}

/// The ROM reads as many bytes as it wants and then a checksum, however long the block goes on.
fn read(bytes: &[u8], flag: u8, length: usize) -> Option<&[u8]> {
    let bytes = bytes.get(..length + 2)?;
    let parity = bytes.iter().fold(0, |parity, byte| parity ^ byte);
    (bytes[0] == flag && parity == 0).then(|| &bytes[1..=length])
}
