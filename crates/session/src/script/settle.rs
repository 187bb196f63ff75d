//! Decides when a screen has come to rest.

use crate::Session;

/// How long the text must stay the same: at the prompt, while the program waits for a key, and
/// while it does neither.
const QUIET_FRAMES_AT_PROMPT: u32 = 25;
const QUIET_FRAMES_WAITING: u32 = 100;
const QUIET_FRAMES_BUSY: u32 = 500;
/// An animated screen never settles. Time spent loading does not count.
const MAX_FRAMES: u32 = 3000;
/// Six hours, the longest that a tape may play.
const MAX_LOADING_FRAMES: u32 = 6 * 3600 * 51;

#[derive(Debug, Default)]
pub(super) struct Settle {
    text: String,
    frames: u32,
    loading_frames: u32,
    quiet_frames: u32,
    waits_for_key: bool,
}

impl Settle {
    /// Follows each frame. True once the screen has settled.
    pub fn observe(&mut self, session: &Session) -> bool {
        let frame = session.last_frame();
        if session.file().is_some_and(|file| file.is_recording()) {
            return !session.is_playing_back();
        }
        if session.is_using_media() {
            self.quiet_frames = 0;
            self.loading_frames += 1;
            return self.loading_frames >= MAX_LOADING_FRAMES;
        }
        let earlier = std::mem::replace(&mut self.text, session.machine().text().to_string());
        (self.quiet_frames, self.waits_for_key) = match earlier != self.text {
            true => (0, false),
            false => (self.quiet_frames + 1, self.waits_for_key || frame.looked_for_key),
        };
        self.frames += 1;
        let enough = match (frame.at_prompt, self.waits_for_key) {
            (true, _) => QUIET_FRAMES_AT_PROMPT,
            (_, true) => QUIET_FRAMES_WAITING,
            _ => QUIET_FRAMES_BUSY,
        };
        self.quiet_frames >= enough || self.frames >= MAX_FRAMES
    }
}
