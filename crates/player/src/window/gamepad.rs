//! Gamepads, which may be plugged in and pulled out at any time.

use super::input::{Button, Input, Source};
use gilrs::{Axis, EventType, Gilrs};
use std::sync::mpsc::Sender;

/// How far a stick must lean to count, and to go on counting. The gap keeps it from chattering.
const PRESS_THRESHOLD: f32 = 0.5;
const RELEASE_THRESHOLD: f32 = 0.35;

/// Listens on a thread, as finding the devices takes a while. A system without any has no input.
pub(super) fn listen(inputs: Sender<Input>) {
    let _ = std::thread::Builder::new().name("gamepad".into()).spawn(move || {
        let mut pads = Gilrs::new().ok()?;
        let mut held = Held::default();
        loop {
            let Some(event) = pads.next_event_blocking(None) else { continue };
            let changes = match event.event {
                EventType::ButtonPressed(button, _) => held.button(button, true),
                EventType::ButtonReleased(button, _) => held.button(button, false),
                EventType::AxisChanged(axis, value, _) => held.axis(axis, value),
                EventType::Disconnected => held.release_all(),
                _ => continue,
            };
            if changes.into_iter().any(|input| inputs.send(input).is_err()) {
                return Some(());
            }
        }
    });
}

#[derive(Default)]
struct Held(Vec<Button>);

impl Held {
    fn button(&mut self, button: gilrs::Button, is_down: bool) -> Vec<Input> {
        let button = match button {
            gilrs::Button::DPadUp => Button::Up,
            gilrs::Button::DPadDown => Button::Down,
            gilrs::Button::DPadLeft => Button::Left,
            gilrs::Button::DPadRight => Button::Right,
            // The buttons of an old joystick have no names.
            gilrs::Button::South | gilrs::Button::Unknown => Button::South,
            gilrs::Button::East => Button::East,
            gilrs::Button::West => Button::West,
            gilrs::Button::North => Button::North,
            gilrs::Button::Start | gilrs::Button::Mode => Button::Start,
            gilrs::Button::Select => Button::Select,
            gilrs::Button::LeftTrigger => Button::LeftShoulder,
            gilrs::Button::RightTrigger => Button::RightShoulder,
            _ => return Vec::new(),
        };
        Vec::from_iter(self.set(button, is_down))
    }

    fn axis(&mut self, axis: Axis, value: f32) -> Vec<Input> {
        let (less, more) = match axis {
            Axis::LeftStickX | Axis::DPadX => (Button::Left, Button::Right),
            Axis::LeftStickY | Axis::DPadY => (Button::Down, Button::Up),
            _ => return Vec::new(),
        };
        let lean = |(button, lean): (Button, f32)| {
            let enough = if self.0.contains(&button) { RELEASE_THRESHOLD } else { PRESS_THRESHOLD };
            self.set(button, lean >= enough)
        };
        [(less, -value), (more, value)].into_iter().filter_map(lean).collect()
    }

    fn release_all(&mut self) -> Vec<Input> {
        self.0.drain(..).map(|button| Input::Release(Source::Pad(button))).collect()
    }

    fn set(&mut self, button: Button, is_down: bool) -> Option<Input> {
        let was_down = self.0.contains(&button);
        self.0.retain(|&other| other != button);
        self.0.extend(is_down.then_some(button));
        let change = if is_down { Input::Pad(button) } else { Input::Release(Source::Pad(button)) };
        (is_down != was_down).then_some(change)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trembling_stick_is_one_press() {
        let mut held = Held::default();
        let leans = [0.2, 0.55, 0.45, 0.6, 0.4, 0.1, -0.9];
        let inputs = leans.map(|value| held.axis(Axis::LeftStickY, value)).concat();
        let up = Source::Pad(Button::Up);
        assert_eq!(inputs, [Input::Pad(Button::Up), Input::Release(up), Input::Pad(Button::Down)]);
    }

    #[test]
    fn a_pad_that_is_pulled_out_lets_go() {
        let mut held = Held::default();
        assert_eq!(held.button(gilrs::Button::South, true), [Input::Pad(Button::South)]);
        assert_eq!(held.release_all(), [Input::Release(Source::Pad(Button::South))]);
    }
}
