//! Finding a sector among the IDs that pass the head.

use crate::Controller;
use crate::command::Operation;
use crate::controller::Phase;
use crate::layout::{Layout, has_bad_id};
use crate::status::*;
use typein_media::SectorId;

impl Controller {
    /// Read Track starts at the index hole, and counts the sectors in R, from 1.
    pub(crate) fn start_read_track(&mut self) {
        self.command.set_id(SectorId { record: 1, ..self.command.id() });
        let layout = Layout::of(self.track());
        self.schedule(Phase::StartSearch, layout.last_index(self.now) + layout.turn());
    }

    /// Nothing can change the track meanwhile but by ending the command, so the outcome is known
    /// at once. The chip gives up when the index hole has passed twice.
    pub(crate) fn search(&mut self) {
        let layout = Layout::of(self.track());
        let timeout = layout.last_index(self.now) + 2 * layout.turn();
        let sectors = self.track().map_or(&[][..], |track| &track.sectors);
        let (wanted, operation) = (self.command.id(), self.command.operation());
        let found = layout.ids_from(self.now).find(|&(index, _)| match operation {
            Operation::ReadTrack => true,
            Operation::ReadId => !has_bad_id(&sectors[index]),
            _ => sectors[index].id == wanted,
        });
        let Some((index, time)) = found else {
            let cylinders = sectors.iter().map(|sector| sector.id.cylinder);
            let st2 = cylinders.fold(0, |st2, cylinder| match cylinder {
                _ if cylinder == wanted.cylinder || operation == Operation::ReadId => st2,
                0xFF => st2 | WRONG_CYLINDER | BAD_CYLINDER,
                _ => st2 | WRONG_CYLINDER,
            });
            self.flag([0, if sectors.is_empty() { MISSING_MARK } else { NO_DATA }, st2]);
            return self.schedule(Phase::Finish, timeout);
        };
        let (id, is_bad) = (sectors[index].id, has_bad_id(&sectors[index]));
        self.sector = index;
        self.schedule(Phase::StartSector, time);
        if is_bad {
            self.flag([0, CRC_ERROR, 0]);
        }
        match operation {
            Operation::ReadTrack if id != wanted => self.flag([0, NO_DATA, 0]),
            Operation::ReadTrack => {}
            Operation::ReadId => {
                self.command.set_id(id);
                self.phase = Phase::Finish;
            }
            _ if is_bad => self.phase = Phase::Finish,
            _ => {}
        }
    }
}
