//! Going back in time.

use super::Session;
use crate::Checkpoint;
use typein_machine::{Machine, Playback};

impl Session {
    /// Goes back a few frames. False once the history is used up.
    pub fn step_back(&mut self) -> bool {
        let Some(Checkpoint { frame, machine, .. }) = self.history.pop() else { return false };
        self.return_to(machine, frame, false);
        true
    }

    /// The last minute, the oldest first.
    #[doc(hidden)]
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.history.iter()
    }

    /// Goes on from a machine that was replayed from the history up to the start of `frame`, or
    /// into its middle. What came later is forgotten, and so are the replay's events.
    #[doc(hidden)]
    pub fn return_to(&mut self, mut machine: Box<dyn Machine>, frame: u64, is_mid_frame: bool) {
        if let Err(error) = self.keep_discs() {
            self.report(&error);
        }
        machine.take_events();
        self.setup.settings.apply(machine.as_mut());
        self.computer.replace(machine);
        self.history.truncate(frame + u64::from(is_mid_frame));
        self.follow_rewound_discs();
        self.forget_activity();
        let playback = self.machine().playback();
        self.hints.is_playing_back = matches!(playback, Some(Playback::Playing { .. }));
        (self.activity.frames, self.activity.is_mid_frame) = (frame, is_mid_frame);
    }
}
