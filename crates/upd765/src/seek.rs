//! What goes on between commands: heads that move, and ready lines that change. Both end in an
//! interrupt, which only Sense Interrupt Status can see.

use crate::Controller;
use crate::status::*;

/// Recalibrate gives up after so many steps.
const MAX_RECALIBRATE_STEPS: u8 = 77;
const POLL_MICROSECONDS: u64 = 1024;

/// What the chip keeps for each drive.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unit {
    /// PCN: where it believes the head to be.
    pub cylinder: u8,
    /// From the start of a seek until its end has been sensed.
    pub is_busy: bool,
    /// When the head next steps.
    pub step_due: Option<u64>,
    pub is_recalibrating: bool,
    /// The cylinder that is sought, or the steps that a recalibration has left.
    pub goal: u8,
    /// The ST0 that is waiting to be sensed, or 0.
    pub interrupt: u8,
    pub was_ready: bool,
}

impl Unit {
    pub fn is_moving(&self) -> bool {
        self.step_due.is_some()
    }
}

impl Controller {
    /// To a cylinder by counting steps, or else outwards until the drive signals track 0.
    pub(crate) fn start_seek(&mut self, cylinder: Option<u8>) {
        let index = self.command.unit();
        let was_ready = self.is_ready(index);
        let unit = &mut self.units[usize::from(index)];
        *unit = Unit {
            cylinder: cylinder.map_or(0, |_| unit.cylinder),
            is_busy: true,
            step_due: Some(self.now),
            is_recalibrating: cylinder.is_none(),
            goal: cylinder.unwrap_or(MAX_RECALIBRATE_STEPS),
            interrupt: 0,
            was_ready,
        };
        self.run_seeks();
    }

    #[inline]
    pub(crate) fn run_seeks(&mut self) {
        for index in 0..4 {
            while let Some(due) = self.units[index].step_due.filter(|&due| due <= self.now) {
                self.step_head(index, due);
            }
        }
        if self.poll_due.take_if(|due| *due <= self.now).is_some() {
            self.poll_drives();
        }
    }

    fn step_head(&mut self, index: usize, now: u64) {
        let is_ready = self.is_ready(index as u8);
        let (unit, drive) = (&mut self.units[index], &mut self.drives[index & 1]);
        let end = match unit.is_recalibrating {
            _ if !is_ready => Some(ABNORMAL | NOT_READY),
            true if drive.cylinder == 0 => Some(0),
            true => (unit.goal == 0).then_some(ABNORMAL | EQUIPMENT_CHECK),
            false => (unit.goal == unit.cylinder).then_some(0),
        };
        if let Some(bits) = end {
            (unit.step_due, unit.interrupt) = (None, SEEK_END | bits);
            return;
        }
        let inwards = !unit.is_recalibrating && unit.goal > unit.cylinder;
        drive.step(inwards);
        match unit.is_recalibrating {
            true => unit.goal -= 1,
            false if inwards => unit.cylinder += 1,
            false => unit.cylinder -= 1,
        }
        // The data sheet's times are for a clock twice as fast.
        unit.step_due = Some(now + 2000 * u64::from(16 - self.step_rate));
    }

    pub(crate) fn poll_soon(&mut self) {
        self.poll_due = Some(self.now + POLL_MICROSECONDS);
    }

    fn poll_drives(&mut self) {
        for index in 0..2 {
            let is_ready = self.is_ready(index);
            let unit = &mut self.units[usize::from(index)];
            if std::mem::replace(&mut unit.was_ready, is_ready) != is_ready && !unit.is_busy {
                unit.interrupt = READY_CHANGED | if is_ready { 0 } else { NOT_READY };
            }
        }
    }

    pub(crate) fn sense_interrupt(&mut self) {
        match (0..).zip(&mut self.units).find(|(_, unit)| unit.interrupt != 0) {
            Some((index, unit)) => {
                let result = [std::mem::take(&mut unit.interrupt) | index, unit.cylinder];
                unit.is_busy = false;
                self.give_result(&result);
            }
            None => self.give_result(&[INVALID]),
        }
    }
}
