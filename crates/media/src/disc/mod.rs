//! A floppy disc as its controller sees it, and the files that AMSDOS keeps on it.

mod directory;
pub(crate) mod dsk;
mod file;
mod foreign;
mod layout;
mod name;
mod start;
mod tape;
mod track;

pub use directory::DiscError;
pub use file::DiscFile;
pub use layout::DiscFormat;
pub use name::DiscName;
pub use start::DiscStart;
pub use track::{Sector, SectorId, Track};

use std::sync::Arc;

/// A floppy disc. A clone shares its tracks with the original until one of them is written to, so
/// a clone is cheap, and so is comparing the two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Disc {
    /// The two sides of each cylinder.
    cylinders: Arc<Vec<[Arc<Track>; 2]>>,
    is_double_sided: bool,
}

impl Disc {
    /// All that a DSK file has room for on two sides. No drive's head goes so far.
    pub const MAX_CYLINDERS: u8 = 102;

    /// A disc with nothing on it, not even sectors.
    pub fn unformatted() -> Self {
        Self::default()
    }

    /// How many cylinders the image has, formatted or not.
    pub fn cylinders(&self) -> u8 {
        self.cylinders.len() as u8
    }

    /// 1 or 2.
    pub fn sides(&self) -> u8 {
        1 + u8::from(self.is_double_sided)
    }

    /// `None` where the disc is not formatted.
    pub fn track(&self, cylinder: u8, side: u8) -> Option<&Track> {
        let track = self.cylinders.get(usize::from(cylinder))?.get(usize::from(side))?;
        (!track.sectors.is_empty()).then_some(track)
    }

    /// For writing to its sectors. The track is no longer shared with clones.
    pub fn track_mut(&mut self, cylinder: u8, side: u8) -> Option<&mut Track> {
        self.track(cylinder, side)?;
        let sides = &mut Arc::make_mut(&mut self.cylinders)[usize::from(cylinder)];
        Some(Arc::make_mut(&mut sides[usize::from(side)]))
    }

    /// Formats a track, and grows the disc to hold it. Returns false, having done nothing, past
    /// side 1 or [`MAX_CYLINDERS`](Self::MAX_CYLINDERS).
    pub fn set_track(&mut self, cylinder: u8, side: u8, track: Track) -> bool {
        if cylinder >= Self::MAX_CYLINDERS || side > 1 {
            return false;
        }
        let cylinders = Arc::make_mut(&mut self.cylinders);
        cylinders.resize_with(cylinders.len().max(usize::from(cylinder) + 1), Default::default);
        cylinders[usize::from(cylinder)][usize::from(side)] =
            if track.sectors.is_empty() { Arc::default() } else { Arc::new(track) };
        self.is_double_sided |= side == 1;
        true
    }
}
