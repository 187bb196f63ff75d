//! Brings the window up to date with the session.

use super::view::{Scene, Status, View};
use super::{Seek, Window, title, window_size};
use anyhow::Result;
use std::time::Instant;
use typein_session::{Level, Session, settings};

impl Window {
    pub(super) fn show(&mut self, session: &mut Session) -> Result<()> {
        self.speaker.poll(session);
        self.take_notices(session);
        self.undo_break.forget_if_stale(session);
        self.follow_model(session)?;
        self.host.set_title(title(session));
        let needs_pointer = self.menu.page().is_some() || self.keyboard.is_some();
        self.host.show_pointer(needs_pointer || !self.host.is_fullscreen());
        let scene = self.scene(session);
        let picture = std::mem::take(&mut self.picture_is_dirty).then(|| session.picture_now());
        let change = self.view.compose(picture.as_deref(), scene, self.menu.page());
        self.host.show(self.view.canvas(), change)?;
        // From the end, so that a slow display cannot take all the time from a fast-forward.
        self.shown_at = Instant::now();
        if !self.host.is_open() {
            session.quit();
        }
        Ok(())
    }

    pub(super) fn take_notices(&mut self, session: &mut Session) {
        let notices = session.take_notices();
        notices.iter().for_each(crate::console::log_notice);
        // A watched listing may have been started anew during a pause.
        self.picture_is_dirty |= !notices.is_empty();
        self.banner.update(notices);
    }

    /// Opening a file or loading a state may have changed the model, and its family too.
    fn follow_model(&mut self, session: &Session) -> Result<()> {
        let (old, new) = (std::mem::replace(&mut self.model, session.model()), session.model());
        if old.family == new.family {
            return Ok(());
        }
        // Windows may paint from the old canvas meanwhile.
        let resized = self.host.resize(window_size(new, session.settings()));
        (self.view, self.keyboard, self.picture_is_dirty) = (View::new(new.model), None, true);
        resized
    }

    fn scene(&self, session: &Session) -> Scene {
        let (notice, is_playing) = (self.banner.notice(), self.menu.page().is_none());
        let heading = match self.seek() {
            Some(Seek::Rewind) => Some("◀◀  Rewinding"),
            Some(Seek::AtStart) => Some("No further back"),
            Some(Seek::FastForward) => Some("▶▶  Fast-forward"),
            None if self.is_paused => Some("‖  Paused; F5 goes on"),
            None => self.undo_break.offer().or(self.banner.hint()),
        };
        let status = Status {
            heading: heading.filter(|_| is_playing).map(str::to_owned),
            banner: notice.map(|notice| notice.headline().to_owned()),
            banner_is_error: notice.is_some_and(|notice| notice.level == Level::Error),
            loading: session.loading_progress().filter(|_| !self.is_stopped()),
            is_recording: self.recording.is_some() && is_playing,
        };
        let keyboard =
            self.keyboard.as_ref().map(|keyboard| keyboard.highlight(session.held().keys));
        Scene {
            size: self.host.size(),
            scanlines: session.settings().is_on(settings::SCANLINES),
            fits: session.settings().is_on(settings::FIT),
            status,
            keyboard,
        }
    }
}
