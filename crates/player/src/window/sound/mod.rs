//! The machine's sound, on its way to the user's speakers.

mod buffer;
mod device;

use buffer::Inlet;
use device::{Device, News};
use typein_session::Session;

const ABSENT: &str = "no sound device, so playing silently";
const LOST: &str = "the sound device has gone, so playing silently";

pub(super) struct Speaker {
    inlet: Option<Inlet>,
    device: Device,
}

impl Speaker {
    /// Returns at once; the sound starts when the device is ready.
    pub fn open() -> Self {
        Self { inlet: None, device: Device::start() }
    }

    /// Plays the last frame's sound. Returns the factor by which that frame must be stretched for
    /// the machine to keep to the device's clock.
    pub fn play(&mut self, session: &Session, gain: f32) -> f64 {
        self.inlet.as_mut().map_or(1.0, |inlet| inlet.pour(session.machine().sound(), gain))
    }

    pub fn poll(&mut self, session: &mut Session) {
        while let Some(news) = self.device.news() {
            self.inlet = None;
            match news {
                News::Opened(inlet) => self.inlet = Some(inlet),
                News::Absent => session.note(ABSENT),
                News::Lost => session.note(LOST),
            }
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if self.device.close().any(|news| matches!(news, News::Absent)) {
            crate::console::log(ABSENT);
        }
    }
}
