//! What each key means under the X server's present layout.

use anyhow::Result;
use typein_session::input::Key::{self, *};
use typein_session::input::layout::{KEYPAD_DIGITS, ROWS};
use x11rb::protocol::xkb::{self, ConnectionExt, KeySymMap, KeyType, MapPart, VMod};
use x11rb::rust_connection::RustConnection;

const CONTROL_MASK: u16 = 4;
const GROUP_SHIFT: u16 = 13;
/// The key code at which each of `ROWS` starts.
const ROW_CODES: [u8; 4] = [10, 24, 38, 52];
const BACKQUOTE_CODE: u8 = 49;
const BACKSLASH_CODE: u8 = 51;
const SPACE_CODE: u8 = 65;

pub(super) struct Keymap {
    first_code: u8,
    types: Vec<KeyType>,
    keys: Vec<KeySymMap>,
}

pub(super) struct Meaning {
    pub key: Key,
    pub character: Option<char>,
    pub is_dead: bool,
}

impl Keymap {
    pub fn fetch(connection: &RustConnection) -> Result<Self> {
        let (keyboard, parts) =
            (xkb::ID::USE_CORE_KBD.into(), MapPart::KEY_TYPES | MapPart::KEY_SYMS);
        let (no_part, no_mods) = (MapPart::default(), VMod::default());
        let request = connection.xkb_get_map(
            keyboard, parts, no_part, 0, 0, 0, 0, 0, 0, 0, 0, no_mods, 0, 0, 0, 0, 0, 0,
        );
        let reply = request?.reply()?;
        let (types, keys) =
            (reply.map.types_rtrn.unwrap_or_default(), reply.map.syms_rtrn.unwrap_or_default());
        Ok(Self { first_code: reply.first_key_sym, types, keys })
    }

    /// `state` is the modifiers and the layout in force, as a key's event gives them.
    pub fn meaning(&self, code: u8, state: u16) -> Meaning {
        let symbol = self.symbol(code, state & !CONTROL_MASK).unwrap_or_default();
        let unshifted = self.symbol(code, 0).unwrap_or_default();
        let key = named(symbol).or(named(unshifted)).or(placed(code)).unwrap_or(Unknown);
        let accent = accent(symbol);
        // A layout in another script still gives the letters that a game asks for.
        let latin =
            || typein_session::input::layout::letter(key).filter(|_| is_other_script(symbol));
        Meaning {
            key,
            character: accent.or(character(symbol)).or_else(latin),
            is_dead: accent.is_some(),
        }
    }

    fn symbol(&self, code: u8, state: u16) -> Option<u32> {
        let key = self.keys.get(usize::from(code.checked_sub(self.first_code)?))?;
        let group =
            usize::from(state >> GROUP_SHIFT & 3).checked_rem(usize::from(key.group_info & 15))?;
        let kind = self.types.get(usize::from(key.kt_index[group]))?;
        let modifiers = state & u16::from(kind.mods_mask);
        let entry =
            kind.map.iter().find(|entry| entry.active && u16::from(entry.mods_mask) == modifiers);
        let level = entry.map_or(0, |entry| entry.level);
        key.syms.get(group * usize::from(key.width) + usize::from(level)).copied()
    }
}

fn placed(code: u8) -> Option<Key> {
    match code {
        BACKQUOTE_CODE => Some(Backquote),
        BACKSLASH_CODE => Some(Backslash),
        SPACE_CODE => Some(Space),
        _ => ROWS.iter().zip(ROW_CODES).find_map(|((keys, _), first)| {
            keys.get(usize::from(code.checked_sub(first)?)).copied().filter(|&key| key != Backquote)
        }),
    }
}

fn character(symbol: u32) -> Option<char> {
    match symbol {
        0x20..=0x7E | 0xA0..=0xFF => char::from_u32(symbol),
        // The keypad.
        0xFFAA..=0xFFB9 => char::from_u32(symbol - 0xFF80),
        0x08FB..=0x08FE => Some(['←', '↑', '→', '↓'][symbol as usize - 0x08FB]),
        0x0100_0020..=0x0110_FFFF => char::from_u32(symbol - 0x0100_0000),
        _ => None,
    }
}

fn is_other_script(symbol: u32) -> bool {
    matches!(symbol, 0x0400..=0x07FF | 0x0C00..=0x0DFF)
}

/// The character of a dead key.
fn accent(symbol: u32) -> Option<char> {
    match symbol {
        0xFE50 => Some('`'),
        0xFE51 => Some('\''),
        0xFE52 => Some('^'),
        0xFE53 => Some('~'),
        0xFE57 => Some('"'),
        _ => None,
    }
}

fn named(symbol: u32) -> Option<Key> {
    const FUNCTION_KEYS: [Key; 12] = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
    const CURSOR_KEYS: [Key; 8] = [Home, Left, Up, Right, Down, PageUp, PageDown, End];
    Some(match symbol {
        0xFF08 => Backspace,
        0xFF09 => Tab,
        0xFF0A | 0xFF0D => Enter,
        0xFF13 => Pause,
        0xFF1B => Escape,
        0xFF50..=0xFF57 => CURSOR_KEYS[symbol as usize - 0xFF50],
        0xFF95..=0xFF9C => CURSOR_KEYS[symbol as usize - 0xFF95],
        0xFF63 | 0xFF9E => Insert,
        0xFF8D => NumPadEnter,
        0xFFAC | 0xFFAE => NumPadDot,
        0xFFB0..=0xFFB9 => KEYPAD_DIGITS[symbol as usize - 0xFFB0],
        0xFFBE..=0xFFC9 => FUNCTION_KEYS[symbol as usize - 0xFFBE],
        0xFFE1 => LeftShift,
        0xFFE2 => RightShift,
        0xFFE3 => LeftCtrl,
        0xFFE4 => RightCtrl,
        0xFFE5 => CapsLock,
        0xFFE7 | 0xFFE9 => LeftAlt,
        0xFFEA => RightAlt,
        0xFFFF | 0xFF9F => Delete,
        _ => return None,
    })
}
