//! Format Track, which writes from one index hole to another.

use crate::Controller;
use crate::command::id_from;
use crate::controller::Phase;
use crate::layout::{
    CRC_LENGTH, DATA_OFFSET, LEAD_IN, Layout, SYNC, TRACK_BYTES, duration, spoil_data,
};
use crate::status::OVERRUN;
use typein_media::{SectorId, Track};

/// A drive may turn 2% slow, and formats with ten sectors count on some of that.
const MAX_TRACK_BYTES: usize = TRACK_BYTES + TRACK_BYTES / 50;

struct Format {
    size_code: u8,
    sectors: usize,
    gap: u8,
    filler: u8,
}

impl Format {
    fn size(&self) -> usize {
        SectorId { size_code: self.size_code, ..SectorId::default() }.size()
    }

    /// From one ID to the next.
    fn pitch(&self) -> usize {
        SYNC + DATA_OFFSET + self.size() + CRC_LENGTH + usize::from(self.gap)
    }
}

impl Controller {
    fn format(&self) -> Format {
        let [_, _, size_code, sectors, gap, filler, ..] = self.command.0;
        Format { size_code, sectors: usize::from(sectors.wrapping_sub(1)) + 1, gap, filler }
    }

    pub(crate) fn start_format(&mut self) {
        let blank = Layout::of(None);
        let index = blank.last_index(self.now) + blank.turn();
        self.schedule(Phase::NextIdByte, index + duration(LEAD_IN + SYNC));
    }

    /// The CPU gives the four bytes of each ID just before they are written.
    pub(crate) fn next_id_byte(&mut self) {
        let format = self.format();
        let is_overrun = std::mem::take(&mut self.request);
        if is_overrun {
            self.flag([0, OVERRUN, 0]);
        }
        // A fifth step for each ID sees that its last byte came in time.
        self.count += 1;
        if !self.count.is_multiple_of(5) && !is_overrun {
            self.request = true;
            self.due += duration(1);
        } else if self.count < 5 * format.sectors && !is_overrun {
            self.due += duration(format.pitch() - 4);
        } else {
            let (blank, end) = (Layout::of(None), self.now + duration(format.size()));
            self.schedule(Phase::EndFormat, blank.last_index(end) + blank.turn());
        }
    }

    /// A format that is too long goes round again, over its own first sectors.
    pub(crate) fn end_format(&mut self) {
        let format = self.format();
        let ids = self.buffer.as_chunks().0.iter().map(|&bytes| id_from(bytes));
        let length = LEAD_IN + ids.len() * format.pitch() - usize::from(format.gap).min(LEAD_IN);
        let last_turn = if length > MAX_TRACK_BYTES { length - length % TRACK_BYTES } else { 0 };
        let lost = last_turn.saturating_sub(LEAD_IN).div_ceil(format.pitch());
        let last = ids.clone().next_back().unwrap_or_default();
        let mut track =
            Track::formatted(ids.skip(lost), format.size_code, format.gap, format.filler);
        track.is_fm = self.command.is_fm();
        track.sectors.iter_mut().filter(|it| it.id.size() != format.size()).for_each(spoil_data);
        self.write_track(track);
        self.command.set_id(SectorId { size_code: format.size_code, ..last });
        self.finish();
    }
}
