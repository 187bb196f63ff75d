//! Going back in time.

use super::Session;
use crate::input::Held;
use crate::{Checkpoint, settings};
use typein_machine::{Frame, Machine, Playback};

/// Where a session was when a debugger took it back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Present {
    pub frame: u64,
    /// The typist had more to type, and waits for the run to come back.
    was_typing: bool,
}

impl Session {
    /// Goes back a few frames, and forgets what came later. False once the history is used up.
    pub fn step_back(&mut self) -> bool {
        let Some(Checkpoint { frame, machine, is_mid_frame, .. }) = self.history.pop() else {
            return false;
        };
        self.return_to(machine, frame, is_mid_frame);
        true
    }

    /// Goes on from an earlier copy of the machine, which is at the start of `frame` or in its
    /// middle. What came later is forgotten.
    #[doc(hidden)]
    pub fn return_to(&mut self, machine: Box<dyn Machine>, frame: u64, is_mid_frame: bool) {
        self.history.truncate(frame + u64::from(is_mid_frame));
        self.forget_activity();
        self.put_back(machine, frame, is_mid_frame);
        self.computer.edit();
    }

    /// Keeps a history from now on, whatever the settings say.
    #[doc(hidden)]
    pub fn keep_history(&mut self) {
        self.history.set_sparse(false);
        self.setup.keeps_history = true;
    }

    /// The last minute, the oldest first.
    #[doc(hidden)]
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.history.iter()
    }

    /// The checkpoint that the machine has run from, and the time that it has run to.
    #[doc(hidden)]
    pub fn place_in_history(&self) -> Option<(usize, u64)> {
        self.history.place()
    }

    /// Goes on from a machine that was replayed from that checkpoint for so many whole frames, and
    /// perhaps into the next. Ticks then repeat the input that followed, until they are back at the
    /// present, or there is new input, or the machine is changed.
    #[doc(hidden)]
    pub fn travel_to(
        &mut self,
        checkpoint: usize,
        machine: Box<dyn Machine>,
        frames: usize,
        is_mid_frame: bool,
    ) {
        let Some(start) = self.history.iter().nth(checkpoint).map(|it| it.frame) else { return };
        let was_typing = !self.inputs.typist.is_idle();
        self.activity.present.get_or_insert(Present { frame: self.activity.frames, was_typing });
        self.history.seek(checkpoint, frames + usize::from(is_mid_frame), machine.time());
        self.put_back(machine, start + frames as u64, is_mid_frame);
    }

    /// Whether the next tick repeats a frame that has run to its end before.
    pub(super) fn is_in_the_past(&self) -> bool {
        self.activity.present.is_some_and(|present| self.activity.frames < present.frame)
    }

    /// Whether the run has been taken back, and has not been changed since.
    #[doc(hidden)]
    pub fn is_repeating(&self) -> bool {
        self.activity.present.is_some() && !self.computer.is_edited()
    }

    /// In the past, forgets what was still to be typed once the run was back at the present.
    pub(crate) fn drop_future_typing(&mut self) {
        if self.is_in_the_past()
            && self.activity.present.as_mut().is_some_and(|it| std::mem::take(&mut it.was_typing))
        {
            self.inputs.typist.cancel();
        }
    }

    /// Whether it is kept for going back.
    pub(super) fn has_history(&self) -> bool {
        self.setup.keeps_history
            || self.setup.is_interactive && self.settings().is_on(settings::REWIND)
    }

    /// Gives the machine what it had the first time. False if this frame is a new one.
    pub(super) fn repeat_input(&mut self, is_mid_frame: bool) -> bool {
        if let Some(Present { was_typing, .. }) = self.activity.present {
            let is_typing = !was_typing && !self.inputs.typist.is_idle();
            let has_input = is_typing || self.inputs.user | self.inputs.script != Held::default();
            if self.computer.is_edited() || has_input && !is_mid_frame {
                self.drop_future_typing();
            } else if is_mid_frame {
                return true;
            } else if let Some((held, edited)) = self.history.advance() {
                edited.into_iter().for_each(|machine| self.computer.replace(machine));
                held.apply(self.computer.run());
                return true;
            }
        }
        self.history.forget_future();
        self.activity.present = None;
        false
    }

    fn put_back(&mut self, mut machine: Box<dyn Machine>, frame: u64, is_mid_frame: bool) {
        if let Err(error) = self.keep_discs() {
            self.report(&error);
        }
        machine.take_events();
        self.setup.settings.apply(machine.as_mut());
        self.computer.replace(machine);
        self.follow_rewound_discs();
        self.computer.take_is_edited();
        let playback = self.machine().playback();
        self.hints.is_playing_back = matches!(playback, Some(Playback::Playing { .. }));
        let activity = &mut self.activity;
        activity.last_frame = Frame { t_states: activity.last_frame.t_states, ..Frame::default() };
        activity.first_frame = activity.first_frame.min(frame);
        activity.load_entered_at.take_if(|&mut at| at > frame);
        (activity.frames, activity.is_mid_frame, activity.basic_error) =
            (frame, is_mid_frame, None);
    }
}
