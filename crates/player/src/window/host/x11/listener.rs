//! Turns the window's X events into input.

use super::keymap::{Keymap, Meaning};
use super::size_limit::SizeLimit;
use crate::window::input::{Input, Press, Source};
use crate::window::view::{Point, Size};
use anyhow::{Result, ensure};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use typein_session::input::Key;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, BoolCtrl, ConnectionExt as _, EventType, MapPart, PerClientFlag};
use x11rb::protocol::xproto::{
    ButtonPressEvent, ConnectionExt, CreateWindowAux, EventMask, InputFocus, KeyButMask,
    KeyPressEvent, NotifyDetail, WindowClass,
};
use x11rb::rust_connection::RustConnection;

const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

pub(super) struct Listener {
    connection: Arc<RustConnection>,
    size_limit: SizeLimit,
    keymap: Keymap,
    down: Vec<u8>,
    /// The character of the dead key that was pressed last, if nothing has been typed since.
    accent: Option<char>,
}

impl Listener {
    pub fn new(connection: Arc<RustConnection>, root: u32, window: u32) -> Result<Self> {
        ensure!(connection.xkb_use_extension(1, 0)?.reply()?.supported, "the display lacks XKB");
        let keyboard = xkb::ID::USE_CORE_KBD.into();
        let (repeats, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, BoolCtrl::default());
        connection.xkb_per_client_flags(keyboard, repeats, repeats, none, none, none)?.reply()?;
        let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let parts = MapPart::KEY_TYPES | MapPart::KEY_SYMS;
        connection.xkb_select_events(
            keyboard,
            EventType::default(),
            changes,
            parts,
            parts,
            &Default::default(),
        )?;
        let keymap = Keymap::fetch(&connection)?;
        let events = EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::FOCUS_CHANGE
            | EventMask::LEAVE_WINDOW
            | EventMask::EXPOSURE;
        let size_limit = SizeLimit { root, window, events };
        size_limit.impose(&connection)?;
        add_input_window(&connection, window)?;
        Ok(Self { connection, size_limit, keymap, down: Vec::new(), accent: None })
    }

    /// Until the window or the display has gone.
    pub fn run(mut self, inputs: &Sender<Input>) -> Result<()> {
        loop {
            let event = self.connection.wait_for_event()?;
            if let Some(input) = self.translate(event)? {
                inputs.send(input)?;
            }
        }
    }

    fn translate(&mut self, event: Event) -> Result<Option<Input>> {
        Ok(match event {
            Event::KeyPress(event) => Some(Input::Press(self.press(event))),
            Event::KeyRelease(event) => {
                self.down.retain(|&code| code != event.detail);
                Some(Input::Release(Source::Key(event.detail.into())))
            }
            Event::FocusOut(_) => Some(self.lose_focus()),
            Event::LeaveNotify(event)
                if event.detail != NotifyDetail::INFERIOR && self.keys_follow_pointer()? =>
            {
                Some(self.lose_focus())
            }
            Event::ButtonPress(event) => button_press(event),
            Event::ButtonRelease(event) if event.detail == LEFT_BUTTON => {
                Some(Input::Release(Source::Mouse))
            }
            Event::MotionNotify(event) => {
                Some(Input::PointerMoved(point(event.event_x, event.event_y)))
            }
            Event::Expose(_) => Some(Input::Exposed),
            Event::ResizeRequest(event) => {
                let size = Size { width: event.width.into(), height: event.height.into() };
                self.size_limit.grant(&self.connection, size)?;
                None
            }
            Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => {
                self.keymap = Keymap::fetch(&self.connection)?;
                None
            }
            _ => None,
        })
    }

    /// A dead key types at once, as the machines have no accented letters. The space, or second
    /// press, that habit puts after it types nothing.
    fn press(&mut self, event: KeyPressEvent) -> Press {
        let Meaning { key, mut character, is_dead } =
            self.keymap.meaning(event.detail, event.state.into());
        let is_repeat = self.down.contains(&event.detail);
        if !is_repeat {
            self.down.push(event.detail);
        }
        if self.down.iter().any(|&code| self.keymap.meaning(code, 0).key == Key::RightAlt) {
            character = character.map(missing_from_us_layout);
        }
        if !is_repeat && (character.is_some() || matches!(key, Key::Enter | Key::Backspace)) {
            let completes =
                |accent| character == Some(' ') || (is_dead && character == Some(accent));
            character = character.filter(|_| !self.accent.is_some_and(completes));
            self.accent = character.filter(|_| is_dead);
        }
        let [shift, control] =
            [KeyButMask::SHIFT, KeyButMask::CONTROL].map(|mask| event.state.contains(mask));
        Press {
            source: Source::Key(event.detail.into()),
            key,
            character,
            shift,
            control,
            is_repeat,
        }
    }

    /// As they do where there is no window manager.
    fn keys_follow_pointer(&self) -> Result<bool> {
        let focus = self.connection.get_input_focus()?.reply()?.focus;
        Ok(focus == u32::from(u8::from(InputFocus::POINTER_ROOT)))
    }

    fn lose_focus(&mut self) -> Input {
        self.down.clear();
        self.accent = None;
        Input::FocusLost
    }
}

/// That layout has no AltGr, so its right Alt gives the two characters that it lacks.
fn missing_from_us_layout(character: char) -> char {
    match character {
        '3' => '£',
        'c' => '©',
        other => other,
    }
}

/// Only one client may hear of a window's clicks, so ours come from an unseen one in front of it.
fn add_input_window(connection: &RustConnection, window: u32) -> Result<()> {
    const ANY_SIZE: u16 = 16_000;
    let events = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
    let (cover, attributes) =
        (connection.generate_id()?, CreateWindowAux::new().event_mask(events));
    connection.create_window(
        0,
        cover,
        window,
        0,
        0,
        ANY_SIZE,
        ANY_SIZE,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &attributes,
    )?;
    Ok(connection.map_window(cover)?.check()?)
}

fn button_press(event: ButtonPressEvent) -> Option<Input> {
    match event.detail {
        LEFT_BUTTON => Some(Input::Click(point(event.event_x, event.event_y))),
        WHEEL_UP => Some(Input::Wheel(-1)),
        WHEEL_DOWN => Some(Input::Wheel(1)),
        _ => None,
    }
}

fn point(x: i16, y: i16) -> Point {
    Point { x: x.into(), y: y.into() }
}
