//! Names and texts from files, made safe to show and to use.

use crate::Family;

const RESERVED_ON_WINDOWS: [&str; 4] = ["CON", "PRN", "AUX", "NUL"];

/// Text with nothing in it that a terminal would act on, or that would reorder a line.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if typein_text::is_hidden(c) { '?' } else { c }).collect()
}

/// One of a tape's own texts, on one line.
pub fn tape_text(latin_1: &[u8]) -> String {
    let text: String = latin_1.iter().copied().map(char::from).collect();
    let words: Vec<&str> = text.split_whitespace().collect();
    printable(words.join(" ").trim_end_matches('\0'))
}

/// A file's name, without its padding. A byte that is no plain character is shown as `\{22}`.
pub(crate) fn file_name(name: &[u8], family: Family) -> String {
    let length = name.iter().rposition(|byte| !matches!(byte, 0 | b' ')).map_or(0, |at| at + 1);
    let show = |&byte: &u8| match (byte, family) {
        (0x60, Family::Spectrum) | (0xA3, Family::Cpc) => "£".to_owned(),
        (0x7F, Family::Spectrum) | (0xA4, Family::Cpc) => "©".to_owned(),
        (0x20..0x7F, _) => char::from(byte).to_string(),
        _ => format!("\\{{{byte}}}"),
    };
    name[..length].iter().map(show).collect()
}

/// A name from a tape as the stem of a file's name on any system: it has no folder in it, is not
/// hidden and cannot be taken for an option. `None` if nothing of the name is left.
pub fn file_stem(name: &[u8]) -> Option<String> {
    let is_safe = |byte: &u8| byte.is_ascii_alphanumeric() || b"-+.".contains(byte);
    let words = name.split(|byte| !is_safe(byte)).filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(String::from_utf8_lossy).collect();
    let stem = words.join("_").trim_matches(['.', '-', '_']).to_owned();
    let device = stem.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_port = matches!(device.as_bytes(), [b'C', b'O', b'M', n] | [b'L', b'P', b'T', n] if n.is_ascii_digit());
    if is_port || RESERVED_ON_WINDOWS.contains(&device.as_str()) {
        return Some(format!("_{stem}"));
    }
    (!stem.is_empty()).then_some(stem)
}
