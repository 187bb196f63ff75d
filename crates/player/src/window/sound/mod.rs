//! The machine's sound, on its way to the user's speakers.

mod buffer;
mod device;

use buffer::SampleSender;
use device::{Device, DeviceEvent};
use typein_session::Session;

const ABSENT: &str = "no sound device, so playing silently";
const LOST: &str = "the sound device has gone, so playing silently";

pub(super) struct Speaker {
    sender: Option<SampleSender>,
    device: Device,
}

impl Speaker {
    /// Returns at once; the sound starts when the device is ready.
    pub fn open() -> Self {
        Self { sender: None, device: Device::start() }
    }

    /// Plays the last frame's sound. Returns the factor by which that frame must be stretched for
    /// the machine to keep to the device's clock.
    pub fn play(&mut self, session: &Session, gain: f32) -> f64 {
        self.sender.as_mut().map_or(1.0, |sender| sender.push(session.machine().sound(), gain))
    }

    pub fn poll(&mut self, session: &mut Session) {
        while let Some(event) = self.device.next_event() {
            self.sender = None;
            match event {
                DeviceEvent::Opened(sender) => self.sender = Some(sender),
                DeviceEvent::Absent => session.note(ABSENT),
                DeviceEvent::Lost => session.note(LOST),
            }
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if self.device.close().any(|event| matches!(event, DeviceEvent::Absent)) {
            crate::console::log(ABSENT);
        }
    }
}
