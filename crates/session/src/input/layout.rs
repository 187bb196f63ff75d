//! The keys that type, by their places.

use super::Key::{self, *};

/// Row by row: the keys, and the name that a machine's key in that place would have.
pub const ROWS: [(&[Key], &str); 4] = [
    (&[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal], "1234567890"),
    (&[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket], "qwertyuiop"),
    (&[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backslash], "asdfghjkl"),
    (&[Z, X, C, V, B, N, M, Comma, Period, Slash, Backquote], "zxcvbnm"),
];

pub const KEYPAD_DIGITS: [Key; 10] =
    [NumPad0, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8, NumPad9];

/// The row of a key that types, and how far along it the key is.
pub(crate) fn place(key: Key) -> Option<(usize, usize)> {
    let column = |keys: &[Key]| keys.iter().position(|&own| own == key);
    ROWS.iter().enumerate().find_map(|(row, (keys, _))| Some((row, column(keys)?)))
}

/// The letter or digit that a US keyboard has on the key.
pub fn letter(key: Key) -> Option<char> {
    let (row, column) = place(key)?;
    ROWS[row].1.chars().nth(column)
}
