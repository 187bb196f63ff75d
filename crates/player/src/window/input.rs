//! What the user does, from whichever device and window system.

use super::view::Point;
use typein_session::input::Key;
pub(super) use typein_session::input::{Button, Press, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Press(Press),
    Release(Source),
    /// No release will come for what is down.
    FocusLost,
    PointerMoved(Point),
    Click(Point),
    /// Notches, downwards.
    Wheel(i32),
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
    Pad(Button),
    /// What was drawn in the window has been lost.
    Exposed,
    /// The system's keys for closing a window, where minifb swallows them.
    Close,
}

/// A step through a menu or over the keyboard's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Choose,
    Back,
}

impl Input {
    pub fn source(self) -> Option<Source> {
        match self {
            Self::Press(press) => Some(press.source),
            Self::Click(_) => Some(Source::Mouse),
            Self::Pad(button) => Some(Source::Pad(button)),
            _ => None,
        }
    }

    pub fn as_move(self) -> Option<Move> {
        Some(match self {
            Self::Press(Press { key, is_repeat, .. }) => match key {
                Key::Up => Move::Up,
                Key::Down => Move::Down,
                Key::Left => Move::Left,
                Key::Right => Move::Right,
                Key::PageUp => Move::PageUp,
                Key::PageDown => Move::PageDown,
                Key::Home => Move::First,
                Key::End => Move::Last,
                Key::Enter | Key::NumPadEnter | Key::Space if !is_repeat => Move::Choose,
                Key::Escape | Key::Backspace if !is_repeat => Move::Back,
                _ => return None,
            },
            Self::Pad(button) => match button {
                Button::Up => Move::Up,
                Button::Down => Move::Down,
                Button::Left => Move::Left,
                Button::Right => Move::Right,
                Button::LeftShoulder => Move::PageUp,
                Button::RightShoulder => Move::PageDown,
                Button::South => Move::Choose,
                Button::East => Move::Back,
                _ => return None,
            },
            _ => return None,
        })
    }
}
