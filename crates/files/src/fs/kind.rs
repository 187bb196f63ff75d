//! The kinds of file that the commands write, told by what a file holds.

use super::{FileError, Limit};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use typein_media::FileFormat;

/// What an output is. One kind may have several formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// TAP, TZX or CDT.
    Tape,
    /// A tape as a WAV, which is mono.
    TapeWav,
    /// The machine's sound as a WAV, which is stereo.
    Sound,
    Snapshot,
    Disc,
    Png,
    Gif,
    /// The CSV of `--profile`.
    Profile,
    Rom,
    Listing,
    /// HTML that has `<meta name="generator" content="Typein` within its first 4K.
    Page,
}

const HEAD_SIZE: u64 = 4096;
/// The shortest signature; a file that is shorter still can only be told by its name.
const MIN_SIZE: usize = 4;

const SIGNATURES: [(&[u8], Kind); 8] = [
    (b"ZXTape!\x1a", Kind::Tape),
    (b"ZXST", Kind::Snapshot),
    (b"MV - SNA", Kind::Snapshot),
    (b"MV - CPC", Kind::Disc),
    (b"EXTENDED CPC", Kind::Disc),
    (b"\x89PNG", Kind::Png),
    (b"GIF8", Kind::Gif),
    (b"line,runs,t_states", Kind::Profile),
];
/// 16 bits at 44.1 kHz, mono and stereo, with no chunk before the samples.
const WAV_FORMATS: [(&[u8], Kind); 2] = [
    (b"\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data", Kind::TapeWav),
    (b"\x01\0\x02\0\x44\xac\0\0\x10\xb1\x02\0\x04\0\x10\0data", Kind::Sound),
];
const PAGE_MARK: &[u8] = b"<meta name=\"generator\" content=\"Typein";

impl Kind {
    /// Such as `a tape`.
    pub(super) fn noun(self) -> &'static str {
        self.description().0
    }

    fn description(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Tape => ("a tape", &["tap", "tzx", "cdt"]),
            Self::TapeWav => ("a tape's WAV", &["wav"]),
            Self::Sound => ("a sound recording", &["wav"]),
            Self::Snapshot => ("a snapshot", &["sna", "z80", "szx"]),
            Self::Disc => ("a disc", &["dsk"]),
            Self::Png => ("a PNG picture", &["png"]),
            Self::Gif => ("a GIF", &["gif"]),
            Self::Profile => ("a profile", &["csv"]),
            Self::Rom => ("a ROM", &["rom"]),
            Self::Listing => ("a listing", &["bas"]),
            Self::Page => ("a web page", &["html"]),
        }
    }

    /// What the file at `path` is, if it is something that this kind must not replace.
    pub(super) fn obstacle(self, path: &Path) -> Result<Option<&'static str>, FileError> {
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(HEAD_SIZE).read_to_end(&mut head));
        read.map_err(|cause| FileError::io(path, "read", cause))?;
        let extension = path.extension().unwrap_or_default();
        let is_named_so =
            self.description().1.iter().any(|own| extension.eq_ignore_ascii_case(own));
        if head.is_empty() || head.len() < MIN_SIZE && is_named_so {
            return Ok(None);
        }
        let whole = || super::read(path, Limit::MEDIA).ok();
        Ok(match Self::by_signature(&head).or_else(|| Self::by_content(&whole()?)) {
            Some(kind) if kind == self => None,
            Some(kind) => Some(kind.noun()),
            None => Some("another kind of file"),
        })
    }

    fn by_signature(head: &[u8]) -> Option<Self> {
        let find = |mark: &[u8]| head.windows(mark.len()).position(|part| part == mark);
        if head.starts_with(b"RIFF") && find(b"WAVE") == Some(8) {
            // Any other WAV is not ours, and may be someone's only copy of a cassette.
            let format = head.get(20..40)?;
            WAV_FORMATS.iter().find(|(own, _)| *own == format).map(|&(_, kind)| kind)
        } else if head.starts_with(b"<") && find(PAGE_MARK).is_some() {
            Some(Self::Page)
        } else {
            SIGNATURES.iter().find(|(mark, _)| head.starts_with(mark)).map(|&(_, kind)| kind)
        }
    }

    fn by_content(bytes: &[u8]) -> Option<Self> {
        // Every Spectrum ROM opens with DI, and every CPC's with LD BC,&7F89.
        let is_rom = matches!(bytes, [0xf3, ..] | [0x01, 0x89, 0x7f, ..]);
        if is_rom && bytes.len().is_multiple_of(0x4000) && bytes.len() <= 0x10000 {
            return Some(Self::Rom);
        }
        match FileFormat::of(bytes)? {
            FileFormat::Tap => Some(Self::Tape),
            FileFormat::Sna | FileFormat::Z80 => Some(Self::Snapshot),
            FileFormat::Listing => is_listing(bytes).then_some(Self::Listing),
            _ => None,
        }
    }
}

/// The first line that is no comment, bare number or header of BASin's is a label, or a number and a statement.
fn is_listing(bytes: &[u8]) -> bool {
    let text = crate::decode_text(bytes);
    let is_aside = |row: &str| {
        row.bytes().all(|byte| byte.is_ascii_digit())
            || ["#", "Check ", "Auto ", "Var "].iter().any(|mark| row.starts_with(mark))
    };
    let Some(row) = text.lines().map(str::trim).find(|row| !is_aside(row)) else { return false };
    let statement = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_statement = |c: char| c.is_ascii_alphabetic() || "'?|@:\\".contains(c);
    row.starts_with('@') && row.contains(':')
        || statement.len() < row.len() && statement.trim_start().starts_with(is_statement)
}
