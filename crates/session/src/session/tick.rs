//! Running a frame.

use super::Session;
use super::rewind::Present;
use crate::Effect;
use crate::input::Held;
use anyhow::Result;
use std::time::Duration;
use typein_machine::{Event, Frame, Machine, TapeSpeed};

/// A load that has not moved the tape or the disc by then never will.
const LOAD_START_FRAMES: u64 = 250;

/// What the machine has been doing.
#[derive(Debug, Default)]
pub(super) struct Activity {
    pub frames: u64,
    state_changes: u64,
    /// The frame at which the machine was last put in another state.
    pub first_frame: u64,
    pub last_frame: Frame,
    /// A debugger has stopped the frame that is under way.
    pub is_mid_frame: bool,
    /// The frame at which the command that loads the file was entered, until the load has begun.
    pub load_entered_at: Option<u64>,
    /// The report, and the line.
    pub basic_error: Option<(String, u16)>,
    /// The program used a disc drive, or waited for one, in the last frame.
    pub used_disc: bool,
    /// It is set while the run repeats what a debugger has gone back over.
    pub present: Option<Present>,
    /// How often programs had reset the machine when this frame began.
    pub resets: u32,
    /// What went wrong in this frame.
    pub failure: Option<anyhow::Error>,
}

impl Activity {
    pub fn is_loading(&self) -> bool {
        self.used_media() || self.load_entered_at.is_some()
    }

    pub fn used_media(&self) -> bool {
        self.last_frame.used_tape || self.used_disc
    }

    fn end_frame(&mut self, mut frame: Frame, used_disc: bool) -> Frame {
        self.used_disc = used_disc;
        self.load_entered_at.take_if(|&mut at| {
            frame.used_tape || used_disc || self.frames - at > LOAD_START_FRAMES
        });
        // The editor, as it takes that command, is not yet the program asking for a key.
        frame.looked_for_key &= self.load_entered_at.is_none();
        (self.last_frame, self.is_mid_frame) = (frame, false);
        self.frames += 1;
        frame
    }
}

impl Session {
    /// Runs one frame with the input that is held. What would be its error is only a notice while a
    /// person is playing.
    pub fn tick(&mut self) -> Result<Frame> {
        self.begin_frame();
        let frame = self.computer.run().run_frame();
        self.note_time();
        self.end_frame(frame)
    }

    /// As [`tick`](Self::tick), but `run` runs the machine, and may stop it before the frame's end
    /// by giving `None`. The next tick goes on with that frame and its input.
    #[doc(hidden)]
    pub fn tick_with(
        &mut self,
        run: impl FnOnce(&mut dyn Machine) -> Option<Frame>,
    ) -> Result<Option<Frame>> {
        self.begin_frame();
        let frame = run(self.computer.run());
        self.note_time();
        frame.map(|frame| self.end_frame(frame)).transpose()
    }

    /// Whether a debugger has stopped the frame that is under way.
    #[doc(hidden)]
    pub fn is_mid_frame(&self) -> bool {
        self.activity.is_mid_frame
    }

    /// How many frames have run, less any that were rewound.
    pub fn frame_count(&self) -> u64 {
        self.activity.frames
    }

    /// How often the machine has been put in another state, as by opening a file or by a rewind.
    #[doc(hidden)]
    pub fn state_changes(&self) -> u64 {
        self.activity.state_changes
    }

    pub fn last_frame(&self) -> Frame {
        self.activity.last_frame
    }

    /// How long the last frame took on the real machine.
    pub fn frame_length(&self) -> Duration {
        Duration::from_secs(self.last_frame().t_states.into()) / self.model().cpu_hz
    }

    /// Whether the host should run frames as fast as it can, to get a load over with.
    pub fn is_unthrottled(&self) -> bool {
        self.outbox.is_unthrottled
            || self.activity.used_media() && self.settings().tape_speed() != TapeSpeed::Real
    }

    /// Has it run as fast as it can whatever the machine does, as while a script finds a place.
    #[doc(hidden)]
    pub fn set_unthrottled(&mut self, on: bool) {
        self.outbox.is_unthrottled = on;
    }

    /// Whether a tape or a disc was in use in the last frame.
    #[doc(hidden)]
    pub fn is_using_media(&self) -> bool {
        self.activity.used_media()
    }

    /// Whether the machine's input comes from a recording that has not yet ended.
    #[doc(hidden)]
    pub fn is_playing_back(&self) -> bool {
        self.hints.is_playing_back
    }

    /// The machine has been put in another state.
    pub(super) fn forget_activity(&mut self) {
        self.inputs.typist.cancel();
        let last_frame = Frame { t_states: self.last_frame().t_states, ..Frame::default() };
        let (frames, state_changes) = (self.frame_count(), self.state_changes() + 1);
        self.activity = Activity {
            frames,
            first_frame: frames,
            state_changes,
            last_frame,
            ..Activity::default()
        };
    }

    fn begin_frame(&mut self) {
        let is_mid_frame = std::mem::replace(&mut self.activity.is_mid_frame, true);
        if !is_mid_frame {
            self.activity.resets = self.machine().usage().resets;
        }
        self.history.set_sparse(!self.has_history());
        if self.repeat_input(is_mid_frame) {
            return;
        }
        if is_mid_frame {
            if self.computer.take_is_edited() {
                self.history.record_edit(self.activity.frames, self.computer.machine());
            }
            return;
        }
        let machine = match self.inputs.typist.may_fill_editor() {
            true => self.computer.edit_unseen(),
            false => self.computer.run(),
        };
        let held = self.inputs.next(machine, self.activity.last_frame);
        held.apply(machine);
        // A shift alone is more likely to be part of a host's hot key.
        let keys = held.keys.without(self.keyboard().modifiers);
        if (Held { keys, ..held }) != Held::default() {
            self.resume.note_input();
        }
        let is_edited = self.computer.take_is_edited();
        self.history.record(self.activity.frames, self.computer.machine(), held, is_edited);
    }

    fn note_time(&mut self) {
        self.history.note_time(self.machine().time());
    }

    fn end_frame(&mut self, frame: Frame) -> Result<Frame> {
        let is_repeat = self.is_in_the_past();
        let was_using_disc = self.activity.used_disc;
        let used_disc = self.machine().drives().is_some_and(|drives| drives.is_busy());
        let frame = self.activity.end_frame(frame, used_disc);
        // Typing and POKEs wait for a disc as they do for a tape.
        let either = Frame { used_tape: self.is_using_media(), ..frame };
        if !is_repeat {
            self.inputs.end_frame(either);
            if self.cheats.are_due(either) {
                self.cheats.poke_all(self.computer.edit_unseen());
            }
        }
        self.resume.end_frame();
        self.handle_events(is_repeat);
        if self.machine().usage().resets > self.activity.resets {
            self.report_reset();
        }
        self.give_hints(frame);
        let kept = if was_using_disc && !used_disc { self.keep_discs() } else { Ok(()) };
        match self.activity.failure.take().or(kept.err()) {
            Some(error) if self.setup.is_interactive => self.report(&error),
            Some(error) => return Err(error),
            None => {}
        }
        Ok(frame)
    }

    fn handle_events(&mut self, is_repeat: bool) {
        let mut blocks = Vec::new();
        for event in self.computer.run().take_events() {
            match event {
                Event::Saved(block) => blocks.push(block),
                Event::BasicError { report, line } => self.report_basic_error(&report, line),
                Event::Notice(text) => self.note(text),
            }
        }
        if !blocks.is_empty() && !is_repeat {
            self.outbox.effects.push(Effect::Saved(blocks));
        }
    }
}
