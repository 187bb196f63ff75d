//! Running a frame.

use super::Session;
use crate::{Effect, settings};
use anyhow::Result;
use std::time::Duration;
use typein_machine::{Event, Frame, Machine, TapeSpeed};

/// A load that has not moved the tape by then never will.
const LOAD_START_FRAMES: u64 = 250;

/// What the machine has been doing.
#[derive(Debug, Default)]
pub(super) struct Activity {
    pub frames: u64,
    pub last_frame: Frame,
    /// A debugger has stopped the frame that is under way.
    pub is_mid_frame: bool,
    /// The frame at which the command that loads the tape was entered, until the tape has moved.
    pub load_entered_at: Option<u64>,
    pub basic_error: Option<String>,
}

impl Activity {
    pub fn is_loading(&self) -> bool {
        self.last_frame.used_tape || self.load_entered_at.is_some()
    }

    fn end_frame(&mut self, mut frame: Frame) -> Frame {
        self.load_entered_at
            .take_if(|&mut at| frame.used_tape || self.frames - at > LOAD_START_FRAMES);
        // The editor, as it takes that command, is not yet the program asking for a key.
        frame.looked_for_key &= self.load_entered_at.is_none();
        (self.last_frame, self.is_mid_frame) = (frame, false);
        self.frames += 1;
        frame
    }
}

impl Session {
    /// Runs one frame with the input that is held.
    pub fn tick(&mut self) -> Result<Frame> {
        self.begin_frame();
        let frame = self.computer.run().run_frame();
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
        run(self.computer.run()).map(|frame| self.end_frame(frame)).transpose()
    }

    /// How many frames have run, less any that were rewound.
    pub fn frame_count(&self) -> u64 {
        self.activity.frames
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
        self.last_frame().used_tape && self.settings().tape_speed() != TapeSpeed::Real
    }

    /// The machine has been put in another state.
    pub(super) fn forget_activity(&mut self) {
        self.inputs.typist.cancel();
        let last_frame = Frame { t_states: self.last_frame().t_states, ..Frame::default() };
        self.activity = Activity { frames: self.frame_count(), last_frame, ..Activity::default() };
    }

    fn begin_frame(&mut self) {
        if std::mem::replace(&mut self.activity.is_mid_frame, true) {
            return;
        }
        let machine = match self.inputs.typist.may_fill_editor() {
            true => self.computer.edit_unseen(),
            false => self.computer.run(),
        };
        let held = self.inputs.next(machine, self.activity.last_frame);
        held.apply(machine);
        let can_rewind = self.setup.is_interactive && self.settings().is_on(settings::REWIND);
        if can_rewind || self.setup.keeps_history {
            let is_edited = self.computer.take_is_edited();
            self.history.record(self.activity.frames, self.computer.machine(), held, is_edited);
        }
    }

    fn end_frame(&mut self, frame: Frame) -> Result<Frame> {
        let frame = self.activity.end_frame(frame);
        self.inputs.end_frame(frame);
        if self.cheats.are_due(frame) {
            self.cheats.poke_all(self.computer.edit_unseen());
        }
        self.handle_events();
        Ok(frame)
    }

    fn handle_events(&mut self) {
        let mut blocks = Vec::new();
        for event in self.computer.run().take_events() {
            match event {
                Event::Saved(block) => blocks.push(block),
                Event::BasicError { report, line } => self.report_basic_error(&report, line),
                Event::Notice(text) => self.note(text),
            }
        }
        if !blocks.is_empty() {
            self.outbox.effects.push(Effect::Saved(blocks));
        }
    }
}
