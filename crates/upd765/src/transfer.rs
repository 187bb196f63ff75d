//! A sector's data on its way to or from the CPU, one byte as each passes the head.

use crate::Controller;
use crate::command::Operation;
use crate::controller::Phase;
use crate::layout::{
    CRC_LENGTH, DATA_OFFSET, ID_LENGTH, Layout, duration, has_bad_data, has_data, spoil_data,
};
use crate::status::*;
use std::cmp::Ordering;
use typein_media::{Sector, Track};

impl Controller {
    /// The ID of the sector that was sought has just passed.
    pub(crate) fn start_sector(&mut self) {
        let data_start = self.now + duration(DATA_OFFSET - ID_LENGTH);
        self.count = 0;
        self.buffer.clear();
        if matches!(self.command.operation(), Operation::Write { .. }) {
            return self.schedule(Phase::NextByte, data_start);
        }
        let Some(is_other) =
            self.sector().filter(|it| has_data(it)).map(|it| self.has_other_mark(it))
        else {
            self.flag([0, MISSING_MARK, MISSING_DATA_MARK]);
            return self.schedule(Phase::Finish, data_start);
        };
        if is_other {
            self.status[2] |= CONTROL_MARK;
        }
        if is_other && self.command.skips() {
            return self.go_to_next_sector();
        }
        if !self.command.takes_data() {
            self.buffer = self.read_sector();
        }
        self.schedule(Phase::NextByte, data_start);
    }

    /// The CPU has until the next byte to deal with each, unless it is the last that it reads. The
    /// bytes go on coming after an overrun, and some protections read on with interrupts enabled.
    pub(crate) fn next_byte(&mut self) {
        let is_done = self.count >= self.command.transfer_length();
        if self.request && (!is_done || self.command.takes_data()) {
            self.flag([0, OVERRUN, 0]);
            self.write_data(self.data);
        }
        if is_done {
            let left = (self.command.id().size() + CRC_LENGTH).saturating_sub(self.count);
            return self.schedule(Phase::EndSector, self.now + duration(left));
        }
        self.data = self.buffer.get(self.count).copied().unwrap_or(self.data);
        (self.count, self.request) = (self.count + 1, true);
        self.due += duration(1);
    }

    pub(crate) fn end_sector(&mut self) {
        self.request = false;
        let Some(sector) = self.sector() else { return self.fail([0, NO_DATA, 0]) };
        let is_bad = has_bad_data(sector) || sector.id.size() != self.command.id().size();
        let (is_other, operation) = (self.has_other_mark(sector), self.command.operation());
        if let Operation::Write { deleted } = operation {
            self.buffer.resize(self.command.id().size(), 0);
            self.write_sector(deleted, true);
        } else if is_bad {
            self.flag([0, CRC_ERROR, CRC_ERROR_IN_DATA]);
        }
        let is_last = match operation {
            _ if self.status[1] & OVERRUN != 0 => true,
            Operation::Scan(order) => self.scan(order) || is_bad || is_other,
            Operation::Read { .. } => is_bad || is_other,
            _ => false,
        };
        if is_last { self.finish() } else { self.go_to_next_sector() }
    }

    /// With no terminal count to stop it, a transfer that goes well runs off the end of the
    /// cylinder, which the chip takes for an error.
    fn go_to_next_sector(&mut self) {
        if self.command.next_sector() {
            match self.is_ready(self.command.unit()) {
                true => self.search(),
                false => self.fail([NOT_READY, 0, 0]),
            }
        } else if matches!(self.command.operation(), Operation::Scan(_)) {
            self.finish();
        } else {
            self.fail([0, END_OF_CYLINDER, 0]);
        }
    }

    fn sector(&self) -> Option<&Sector> {
        self.track()?.sectors.get(self.sector)
    }

    fn has_other_mark(&self, sector: &Sector) -> bool {
        sector.is_deleted() != (self.command.operation() == Operation::Read { deleted: true })
    }

    fn read_sector(&mut self) -> Vec<u8> {
        let is_weak = self.sector().is_some_and(|it| it.copies() > 1 && has_bad_data(it));
        let copy = if is_weak { self.weak_reads } else { 0 };
        self.weak_reads = self.weak_reads.wrapping_add(is_weak.into());
        let length = self.command.transfer_length();
        let read = |track| Layout::of(Some(track)).read(track, self.sector, copy, length);
        self.track().map(read).unwrap_or_default()
    }

    /// True if the sector meets the condition. 0xFF on either side matches anything.
    fn scan(&mut self, order: Ordering) -> bool {
        let on_disc = self.read_sector();
        let pairs = on_disc.iter().zip(&self.buffer).filter(|&(&a, &b)| a != 0xFF && b != 0xFF);
        let bits = pairs.fold(SCAN_HIT, |bits, (on_disc, given)| match on_disc.cmp(given) {
            Ordering::Equal => bits,
            unequal if unequal == order => bits & !SCAN_HIT,
            _ => SCAN_NOT_SATISFIED,
        });
        self.status[2] = self.status[2] & !SCAN_NOT_SATISFIED | bits;
        bits != SCAN_NOT_SATISFIED
    }

    /// A write that is cut short leaves the rest of the old data, with a CRC that no longer fits.
    pub(crate) fn abandon_write(&mut self) {
        if let Operation::Write { deleted } = self.command.operation()
            && matches!(self.phase, Phase::NextByte | Phase::EndSector)
            && !self.buffer.is_empty()
        {
            self.write_sector(deleted, false);
        }
    }

    fn write_sector(&mut self, deleted: bool, is_whole: bool) {
        let Some(mut track) = self.track().cloned() else { return };
        let layout = Layout::of(Some(&track));
        let Some(sector) = track.sectors.get_mut(self.sector) else { return };
        let (mut bytes, old) = (std::mem::take(&mut self.buffer), sector.data());
        let (written, has_grown) = (bytes.len(), bytes.len() > old.len());
        if !is_whole {
            bytes.extend(old.iter().skip(written));
        }
        sector.write(&bytes, deleted);
        if !is_whole {
            spoil_data(sector);
        }
        if has_grown {
            remove_overwritten(&mut track, &layout, self.sector, written);
        }
        self.write_track(track);
    }
}

/// A sector that is written longer than it was formatted runs over the IDs that follow.
fn remove_overwritten(track: &mut Track, layout: &Layout, sector: usize, length: usize) {
    let start = (layout.places[sector] + DATA_OFFSET) % layout.length;
    let is_spared = |&place: &usize| (place + layout.length - start) % layout.length >= length;
    let mut spared = layout.places.iter().map(is_spared);
    track.sectors.retain(|_| spared.next() == Some(true));
}
