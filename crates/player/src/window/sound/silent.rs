//! Stands in for the speaker in a build without the `sound` feature.

use typein_session::Session;

pub(super) struct Speaker {
    has_told: bool,
}

impl Speaker {
    pub fn open() -> Self {
        Self { has_told: false }
    }

    pub fn play(&mut self, _: &Session, _gain: f32) -> f64 {
        1.0
    }

    pub fn poll(&mut self, session: &mut Session) {
        if !std::mem::replace(&mut self.has_told, true) {
            session.note("this build has no sound, so playing silently");
        }
    }
}
