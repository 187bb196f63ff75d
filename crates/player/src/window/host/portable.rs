//! Input through minifb, which on Windows and macOS names keys by their places. What it gets wrong
//! or leaves out is in `native`.

#[cfg_attr(windows, path = "native/windows.rs")]
#[cfg_attr(target_os = "macos", path = "native/macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "native/other.rs")]
mod native;

use super::Backend;
use super::key_log::KeyLog;
use crate::window::input::{Input, Source};
use crate::window::view::{Point, Size};
use anyhow::Result;
use minifb::{InputCallback, MouseButton, MouseMode, Window};
use native::Native;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Sender;

pub(super) struct Portable {
    native: Native,
    inputs: Sender<Input>,
    keys: Rc<RefCell<KeyLog>>,
    pointer: Point,
    button_is_down: bool,
    has_focus: bool,
}

struct Callback(Rc<RefCell<KeyLog>>);

impl Portable {
    pub fn attach(window: &mut Window, inputs: Sender<Input>) -> Result<Self> {
        let (native, keys, pointer) = (Native::attach(window)?, Rc::default(), Point::default());
        let portable =
            Self { native, inputs, keys, pointer, button_is_down: false, has_focus: false };
        portable.listen_to(window);
        Ok(portable)
    }

    /// It may have taken the place of another, and so be blank.
    fn listen_to(&self, window: &mut Window) {
        window.set_input_callback(Box::new(Callback(Rc::clone(&self.keys))));
        self.send([Input::FocusLost, Input::Exposed]);
    }

    fn send(&self, inputs: impl IntoIterator<Item = Input>) {
        // The receiver outlives the window.
        let _ = inputs.into_iter().try_for_each(|input| self.inputs.send(input));
    }

    fn mouse_inputs(&mut self, window: &Window) -> Vec<Input> {
        let mut inputs = Vec::new();
        let position = window.get_unscaled_mouse_pos(MouseMode::Discard);
        #[cfg(target_os = "macos")]
        let position = self.native.fullscreen_pointer().or(position);
        if let Some((x, y)) = position {
            let pointer = Point { x: x as i32, y: y as i32 };
            if std::mem::replace(&mut self.pointer, pointer) != pointer {
                inputs.push(Input::PointerMoved(pointer));
            }
        }
        let is_down = window.get_mouse_down(MouseButton::Left);
        if std::mem::replace(&mut self.button_is_down, is_down) != is_down {
            inputs.push(if is_down {
                Input::Click(self.pointer)
            } else {
                Input::Release(Source::Mouse)
            });
        }
        let upwards =
            window.get_scroll_wheel().map(|(_, upwards)| upwards).filter(|&upwards| upwards != 0.0);
        inputs.extend(upwards.map(|upwards| Input::Wheel(-upwards.signum() as i32)));
        inputs
    }
}

impl Backend for Portable {
    fn poll(&mut self, window: &mut Window) {
        let had_focus = std::mem::replace(&mut self.has_focus, self.native.has_focus(window));
        let mut keys = self.keys.borrow_mut();
        if self.has_focus {
            native::alt_keys().into_iter().for_each(|alts| keys.update_alts(alts));
        } else if had_focus {
            keys.lose_focus();
        }
        let mut inputs = keys.take();
        drop(keys);
        inputs.extend(self.mouse_inputs(window));
        inputs.extend((had_focus != self.has_focus).then_some(Input::Exposed));
        self.send(inputs);
    }

    fn set_fullscreen(&mut self, window: &mut Window, title: &str, on: bool) -> Result<()> {
        self.native.set_fullscreen(window, title, on).map(|()| self.listen_to(window))
    }

    fn resize(&mut self, window: &mut Window, title: &str, size: Size) -> Result<()> {
        self.native.resize(window, title, size).map(|()| self.listen_to(window))
    }
}

impl InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        char::from_u32(code).into_iter().for_each(|it| self.0.borrow_mut().character(it));
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        let mut keys = self.0.borrow_mut();
        native::alt_keys().into_iter().for_each(|alts| keys.update_alts(alts));
        keys.key(key, is_down);
    }
}
