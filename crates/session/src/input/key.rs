//! The user's keys and gamepad buttons, as every host reports them.

/// A key of the user's keyboard.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, A, B, C, D, E, F, G, H, I, J, K, L,
    M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Up,
    Down, Left, Right, Apostrophe, Backquote, Backslash, Comma, Equal, LeftBracket, Minus, Period,
    RightBracket, Semicolon, Slash, Backspace, Delete, End, Enter, Escape, Home, Insert, PageDown,
    PageUp, Pause, Space, Tab, CapsLock, LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt,
    RightAlt, NumPad0, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8,
    NumPad9, NumPadDot, NumPadEnter,
    /// A Mac's left Alt, which also types characters.
    MacOption,
    Unknown,
}

impl Key {
    /// Whether it only changes what other keys mean.
    pub fn is_modifier(self) -> bool {
        use Key::{LeftAlt, LeftCtrl, LeftShift, RightAlt, RightCtrl, RightShift};
        matches!(self, LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt)
            || self == Self::MacOption
    }
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Key(u32),
    Mouse,
    Pad(Button),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub source: Source,
    /// A key that types is named after the one in its place on a US keyboard, whatever the layout.
    pub key: Key,
    /// What it types, leaving Ctrl aside.
    pub character: Option<char>,
    pub shift: bool,
    pub control: bool,
    /// It has been down since an earlier press.
    pub is_repeat: bool,
}

/// A control of a gamepad. The stick and the cross both give the directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    Start,
    Select,
    LeftShoulder,
    RightShoulder,
}
