use crate::names::file_name;
use crate::{CpcFile, CpcFileKind, Family};
use std::fmt;

/// What AMSDOS takes for the end of a name, or refuses in one.
const FORBIDDEN: &[u8] = b"<>.,;:=[]_%|()/\\?*\"";

/// A name of eight characters and three. It is displayed as `GAME.BAS`, or as `DISC` if it has no
/// extension, with `\{22}` for a byte that is no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DiscName([u8; 11]);

impl DiscName {
    /// As it is typed, in either case. `None` if AMSDOS would call it a bad command.
    pub fn parse(text: &str) -> Option<Self> {
        let (stem, extension) = text.split_once('.').unwrap_or((text, ""));
        let is_valid = |part: &str, room| part.len() <= room && part.bytes().all(is_allowed);
        let is_valid = !stem.is_empty() && is_valid(stem, 8) && is_valid(extension, 3);
        is_valid.then(|| Self::from_parts(stem.as_bytes(), extension.as_bytes()))
    }

    /// The nearest to the name that a file has on tape. With no extension of its own, it gets the
    /// one that AMSDOS adds in saving, and tries in loading.
    pub fn of(file: &CpcFile) -> Self {
        let mut parts = file
            .name
            .splitn(2, |&byte| byte == b'.')
            .map(|part| part.iter().copied().filter(|&byte| is_allowed(byte)).collect::<Vec<u8>>());
        let stem = parts.next().filter(|stem| !stem.is_empty()).unwrap_or(b"UNNAMED".into());
        let usual: &[u8] = match file.kind {
            CpcFileKind::Basic => b"BAS",
            CpcFileKind::Binary | CpcFileKind::Screen => b"BIN",
            CpcFileKind::Ascii => b"",
        };
        Self::from_parts(&stem, parts.next().as_deref().unwrap_or(usual))
    }

    /// The top bits, which hold the file's attributes, are dropped.
    pub(super) fn from_entry(bytes: &[u8]) -> Self {
        Self(std::array::from_fn(|at| bytes[at] & 0x7F))
    }

    pub(super) fn from_parts(stem: &[u8], extension: &[u8]) -> Self {
        let byte = |at| if at < 8 { stem.get(at) } else { extension.get(at - 8) };
        Self(std::array::from_fn(|at| byte(at).unwrap_or(&b' ').to_ascii_uppercase()))
    }

    /// Without its padding.
    pub fn stem(&self) -> &[u8] {
        self.0[..8].trim_ascii_end()
    }

    pub fn extension(&self) -> &[u8] {
        self.0[8..].trim_ascii_end()
    }

    pub(crate) fn as_bytes(&self) -> &[u8; 11] {
        &self.0
    }

    /// With a dot before any extension.
    pub(super) fn joined(&self) -> Vec<u8> {
        match self.extension() {
            [] => self.stem().to_vec(),
            extension => [self.stem(), b".", extension].concat(),
        }
    }

    /// Names that draw a picture in the catalogue, or that hide a file, are not.
    pub(super) fn can_be_typed(&self) -> bool {
        Self::parse(&self.to_string()) == Some(*self)
    }

    /// Whether AMSDOS, asked for `text`, would try this name.
    pub fn answers_to(&self, text: &str) -> bool {
        let is_tried = !text.contains('.') && matches!(self.extension(), b"BAS" | b"BIN");
        Self::parse(text)
            .is_some_and(|name| name == *self || (is_tried && name.stem() == self.stem()))
    }
}

fn is_allowed(byte: u8) -> bool {
    byte.is_ascii_graphic() && !FORBIDDEN.contains(&byte)
}

impl fmt::Display for DiscName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&file_name(&self.joined(), Family::Cpc))
    }
}
