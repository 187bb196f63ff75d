use typein_media::{Disc, Track};

/// Where the head of a 3-inch drive meets its stop, and that of an 80-track drive.
const LAST_CYLINDERS: [u8; 2] = [42, 85];

/// A drive of whichever kind suits the disc in it: 40 tracks or 80, one head or two.
#[derive(Clone, Debug, Default)]
pub struct Drive {
    pub(crate) disc: Option<Disc>,
    pub(crate) cylinder: u8,
    pub(crate) writes: u64,
}

impl Drive {
    /// The disc, with all that has been written to it.
    pub fn disc(&self) -> Option<&Disc> {
        self.disc.as_ref()
    }

    /// Where the head is.
    pub fn cylinder(&self) -> u8 {
        self.cylinder
    }

    /// How many sectors and tracks have been written since the disc went in.
    pub fn writes(&self) -> u64 {
        self.writes
    }

    pub(crate) fn step(&mut self, inwards: bool) {
        let is_long = self.disc().is_some_and(|disc| disc.cylinders() > LAST_CYLINDERS[0] + 1);
        if !inwards {
            self.cylinder = self.cylinder.saturating_sub(1);
        } else if self.cylinder < LAST_CYLINDERS[usize::from(is_long)] {
            self.cylinder += 1;
        }
    }

    pub(crate) fn has_two_heads(&self) -> bool {
        self.disc().is_some_and(|disc| disc.sides() == 2)
    }

    /// A drive with one head ignores the choice of side.
    fn side(&self, head: u8) -> u8 {
        head & u8::from(self.has_two_heads())
    }

    pub(crate) fn track(&self, head: u8) -> Option<&Track> {
        self.disc()?.track(self.cylinder, self.side(head))
    }

    pub(crate) fn write_track(&mut self, head: u8, track: Track) {
        let side = self.side(head);
        if let Some(disc) = &mut self.disc {
            self.writes += u64::from(disc.set_track(self.cylinder, side, track));
        }
    }
}
