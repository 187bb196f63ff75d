//! Text files as people's editors save them.

const DOS_END_OF_FILE: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Windows-1252 from 0x80 to 0x9F, where Latin-1 has only control codes.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Reads UTF-8, UTF-16 or else Windows-1252, with or without a byte-order mark. Every line ends in
/// `\n` alone, and a final Ctrl-Z is dropped.
pub fn decode_text(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) if !text.contains(['\0', '\r', DOS_END_OF_FILE, BYTE_ORDER_MARK]) => text.into(),
        _ => Decoded::of(bytes).text,
    }
}

/// A file's text, with the way back to its bytes, for changing a part and keeping the rest.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Decoded {
    pub text: String,
    /// Where in the file each character starts, and then where the last one ends.
    offsets: Vec<u32>,
    /// How UTF-16 is stored, if that is what it is.
    wide: Option<ToBytes>,
}

type ToBytes = fn(u16) -> [u8; 2];

/// Characters, each with its length in the file.
type Characters = Vec<(char, u8)>;

impl Decoded {
    /// As [`decode_text`] reads it.
    pub fn of(bytes: &[u8]) -> Self {
        let (mut characters, wide): (_, Option<ToBytes>) = match bytes {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => {
                (utf16(bytes, u16::from_le_bytes), Some(u16::to_le_bytes))
            }
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => {
                (utf16(bytes, u16::from_be_bytes), Some(u16::to_be_bytes))
            }
            _ => (narrow(bytes), None),
        };
        let is_padding = |it: &(char, u8)| matches!(it.0, DOS_END_OF_FILE | '\0' | '\r' | '\n');
        let end = characters.iter().position(|it| it.0 == DOS_END_OF_FILE);
        if let Some(end) = end.filter(|&end| characters[end..].iter().all(is_padding)) {
            characters.truncate(end);
        }
        let (mut text, mut offsets) = (String::new(), Vec::new());
        let (mut offset, mut last) = (0, ' ');
        for (character, length) in characters {
            let is_mark = character == BYTE_ORDER_MARK && text.is_empty();
            if !is_mark && (last, character) != ('\r', '\n') {
                text.push(if character == '\r' { '\n' } else { character });
                offsets.push(offset);
            }
            (offset, last) = (offset + u32::from(length), character);
        }
        offsets.push(offset);
        Self { text, offsets, wide }
    }

    /// Where in the file the character with this index starts.
    pub fn offset(&self, character: usize) -> usize {
        self.offsets[character] as usize
    }

    /// ASCII text, in the file's encoding.
    pub fn encode_ascii(&self, text: &str) -> Vec<u8> {
        self.wide.map_or_else(|| text.into(), |unit| text.encode_utf16().flat_map(unit).collect())
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Characters {
    let characters = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
    let characters = characters.map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
    characters.map(|it| (it, 2 * it.len_utf16() as u8)).collect()
}

fn narrow(bytes: &[u8]) -> Characters {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.chars().map(|it| (it, it.len_utf8() as u8)).collect();
    }
    let rest = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mark = (BYTE_ORDER_MARK, (bytes.len() - rest.len()) as u8);
    let special = |byte: u8| WINDOWS_1252.chars().nth(byte.checked_sub(0x80)?.into());
    let characters = rest.iter().map(|&byte| (special(byte).unwrap_or(byte.into()), 1));
    std::iter::once(mark).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "say “£5”\nend\n";

    #[test]
    fn every_way_of_saving_gives_the_clean_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{CLEAN}");
        for saved in [
            marked.clone().into_bytes(),
            CLEAN.replace('\n', "\r\n").into_bytes(),
            CLEAN.replace('\n', "\r").into_bytes(),
            format!("{CLEAN}\x1a").into_bytes(),
            b"say \x93\xa35\x94\r\nend\r\n\x1a\x1a".to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(CLEAN, u16::to_le_bytes),
            utf16(CLEAN, u16::to_be_bytes),
        ] {
            assert_eq!(decode_text(&saved), CLEAN, "{saved:02x?}");
        }
    }

    #[test]
    fn a_ctrl_z_in_the_middle_loses_nothing() {
        assert_eq!(decode_text(b"a\x1ab\n"), "a\x1ab\n");
    }
}
