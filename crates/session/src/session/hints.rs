//! Tells the user, once each, of things that they may not think of.

use super::Session;
use crate::launch;
use crate::loadable::Content;
use typein_machine::{Frame, ModelId, Playback};
use typein_media::{FileContent, SpectrumFileKind, TapeFile};

/// A program may pass through the prompt between its parts.
const PROMPT_FRAMES: u32 = 10;

#[derive(Debug, Default)]
pub(super) struct Hints {
    /// The user picked the model, so no other is offered.
    pub model_is_chosen: bool,
    pub disc_is_in_doubt: bool,
    pub has_later_keywords: bool,
    /// The file has been started, and has not yet come to the prompt.
    pub awaits_prompt: bool,
    pub is_playing_back: bool,
    offered_model: Option<ModelId>,
    frames: u32,
    frames_at_prompt: u32,
}

impl Session {
    /// A bigger model that the open file could make use of. See [`switch_model`](Self::switch_model).
    #[doc(hidden)]
    pub fn offered_model(&self) -> Option<ModelId> {
        self.hints.offered_model.filter(|&model| model != self.model().id)
    }

    /// True once after opening a disc that has no clear program to start. The host may then list
    /// [`disc_programs`](Self::disc_programs).
    #[doc(hidden)]
    pub fn take_disc_doubt(&mut self) -> bool {
        std::mem::take(&mut self.hints.disc_is_in_doubt)
    }

    pub(super) fn give_hints(&mut self, frame: Frame) {
        self.offer_bigger_model();
        self.hint_at_run(frame);
        if self.hints.is_playing_back {
            self.follow_playback();
        }
    }

    fn offer_bigger_model(&mut self) {
        if self.hints.model_is_chosen || self.hints.offered_model.is_some() {
            return;
        }
        let Some((file, bigger)) = self.file().zip(launch::bigger_model(self.model().id)) else {
            return;
        };
        let wanted = || {
            (self.hints.has_later_keywords || launch::wants_more(self.machine())).then_some(bigger)
        };
        let Some(model) = file.better_model.or_else(wanted) else { return };
        let how = match self.setup.offer_key.filter(|_| self.setup.is_interactive) {
            Some(key) => format!("{key} starts it there"),
            None => format!("--model {} starts it there", model.name()),
        };
        self.note(format!("{} can make use of the {model}: {how}", file.title));
        self.hints.offered_model = Some(model);
    }

    fn hint_at_run(&mut self, frame: Frame) {
        self.hints.frames = self.hints.frames.saturating_add(1);
        let is_waiting = self.hints.awaits_prompt && frame.at_prompt && !self.activity.is_loading();
        self.hints.frames_at_prompt = if is_waiting { self.hints.frames_at_prompt + 1 } else { 0 };
        if self.hints.frames_at_prompt < PROMPT_FRAMES {
            return;
        }
        self.hints.awaits_prompt = false;
        let is_untouched = !self.resume.has_been_played() && self.basic_error().is_none();
        if is_untouched && self.was_not_started() && self.has_basic_program() {
            let how = match self.model().id {
                ModelId::Spectrum16K | ModelId::Spectrum48K => "type RUN (the R key) and ENTER",
                _ => "type RUN and ENTER",
            };
            self.note(format!("the program has loaded, and does not start by itself: {how}"));
        }
    }

    /// One that was started and is at the prompt has simply ended.
    fn was_not_started(&self) -> bool {
        let waits = |file: &TapeFile| {
            let FileContent::Spectrum(own) = &file.content else { return false };
            file.block <= self.machine().deck().block()
                && matches!(own.kind, SpectrumFileKind::Program { autostart: None, .. })
        };
        match self.file().map(|file| &file.content) {
            Some(Content::Tape(tape)) => tape.files().iter().any(waits),
            Some(Content::Snapshot(_)) => self.hints.frames <= 2 * PROMPT_FRAMES,
            _ => false,
        }
    }

    fn follow_playback(&mut self) {
        let title = self.title().unwrap_or_default();
        match self.machine().playback() {
            Some(Playback::Playing { .. }) => return,
            Some(Playback::Finished { frames }) => {
                self.note(format!(
                    "{title}: the recording has ended, in step, after {frames} frames"
                ));
            }
            Some(Playback::OutOfStep { frame }) => {
                self.activity.failure = Some(anyhow::anyhow!(
                    "{title}: the recording went out of step at frame {frame}"
                ));
            }
            _ => {}
        }
        self.hints.is_playing_back = false;
    }
}
