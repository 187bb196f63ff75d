use super::DiscName;
use super::directory::END_OF_TEXT;
use super::layout::BLANK;
use crate::formats::amsdos;
use crate::open::{has_numbered_lines, is_text};
use crate::{CpcFile, CpcFileKind};

/// A file as it was found on a disc.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiscFile {
    /// 0 to 15. AMSDOS starts as user 0.
    pub user: u8,
    pub name: DiscName,
    pub read_only: bool,
    /// A system file, which `CAT` leaves out.
    pub hidden: bool,
    /// All of it is there, in sectors that have no errors.
    pub intact: bool,
    /// Under its name and extension. A file with no header is of the kind `Ascii`: up to its
    /// Ctrl-Z if it [is text](Self::is_text), and otherwise whole.
    pub content: CpcFile,
}

impl DiscFile {
    pub(super) fn new(
        (user, name): (u8, DiscName),
        [read_only, hidden]: [bool; 2],
        mut bytes: Vec<u8>,
        intact: bool,
    ) -> Self {
        let named = CpcFile::new(&name.joined(), CpcFileKind::Ascii, Vec::new());
        let (content, is_whole) = if amsdos::has_header(&bytes) {
            let (file, is_whole) = amsdos::read_part(&bytes);
            (CpcFile { name: named.name, ..file }, is_whole)
        } else {
            bytes.truncate(text_length(&bytes).unwrap_or(bytes.len()));
            (CpcFile { data: bytes, ..named }, true)
        };
        Self { user, name, read_only, hidden, intact: intact && is_whole, content }
    }

    /// It has no header, and is not such as a CP/M program.
    pub fn is_text(&self) -> bool {
        let CpcFile { kind, data, .. } = &self.content;
        *kind == CpcFileKind::Ascii && (data.is_empty() || is_text(data))
    }

    /// A BASIC program, tokenized or as text.
    pub fn is_basic(&self) -> bool {
        let CpcFile { kind, data, .. } = &self.content;
        match kind {
            CpcFileKind::Basic => data.len() > 4,
            _ => self.is_text() && has_numbered_lines(data),
        }
    }

    /// The names that it would load, if it is a BASIC program: its strings, in order.
    pub(super) fn strings(&self) -> Vec<String> {
        let data = if self.is_basic() { &self.content.data[..] } else { &[] };
        // Any byte of a number may be a quote too, so each quote is taken for an opening one.
        let strings = data.split(|&byte| byte == b'"').skip(1).filter_map(|rest| {
            let length = rest.iter().take_while(|byte| byte.is_ascii_graphic()).count();
            let text = str::from_utf8(&rest[..length]).ok()?.trim_start_matches('!');
            let is_whole = rest.get(length).is_none_or(|next| matches!(next, 0 | b'\r' | b'\n'));
            (is_whole && DiscName::parse(text).is_some()).then(|| text.to_ascii_uppercase())
        });
        strings.take(1000).collect()
    }
}

/// `None` if the records are not text.
fn text_length(bytes: &[u8]) -> Option<usize> {
    // Tools that put files on discs do not all end a text with Ctrl-Z.
    let unpadded = || bytes.iter().rposition(|&byte| !matches!(byte, 0 | BLANK)).map(|at| at + 1);
    let length = bytes.iter().position(|&byte| byte == END_OF_TEXT).or_else(unpadded)?;
    let (text, rest) = bytes.split_at(length);
    let is_whole = rest.len() <= 128 || text.ends_with(b"\n") || has_numbered_lines(text);
    (is_whole && (text.is_empty() || is_text(text))).then_some(length)
}
