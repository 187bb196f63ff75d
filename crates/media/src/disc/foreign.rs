//! The +3 and the PCW have the CPC's drive, and their discs come in the same kind of file.

use super::layout::SECTOR_SIZE;
use super::{Disc, DiscFile};

const PLUS_3: &str = "ZX Spectrum +3";
const PCW: &str = "Amstrad PCW";
const PLUS_3_HEADER: &[u8] = b"PLUS3DOS";

impl Disc {
    /// `None` if a CPC has any use for the disc, as for one that was sold for both machines.
    pub(super) fn other_machine(&self) -> Option<&'static str> {
        let machine = self.boots_on().or_else(|| self.has_plus_3_file().then_some(PLUS_3))?;
        self.start("").command().is_none().then_some(machine)
    }

    /// Each machine boots a first sector whose bytes add up to its own number.
    fn boots_on(&self) -> Option<&'static str> {
        let data = self.sector((0, 1))?.data();
        let sum = data.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte));
        match (sum, data) {
            _ if data.len() != SECTOR_SIZE => None,
            (3, _) => Some(PLUS_3),
            // It starts with the disc's shape: its type, sides, tracks, sectors and their size.
            (1 | 255, [0..=3, _, _, 9, 2, ..]) => Some(PCW),
            _ => None,
        }
    }

    /// A +3 reads the CPC's formats too, as well as its own.
    fn has_plus_3_file(&self) -> bool {
        let is_its_own = |file: &DiscFile| file.content.data.starts_with(PLUS_3_HEADER);
        let sectors = |cylinder| self.track(cylinder, 0).into_iter().flat_map(|it| &it.sectors);
        self.files().iter().any(is_its_own)
            || sectors(0).all(|sector| sector.id.record < 0x40)
                && (1..4).flat_map(sectors).any(|sector| sector.data().starts_with(PLUS_3_HEADER))
    }
}
