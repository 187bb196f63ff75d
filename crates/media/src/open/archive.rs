//! Zip and gzip. Nothing is written to disc, so the names inside are only ever shown.

use super::detect::WANTED;
use super::{Content, Format, Opened, extension, open_plain};
use crate::reader::{Fault, MEDIA_LIMIT, unpack};
use crate::{ReadError, printable};
use ::zip::ZipArchive;
use flate2::read::GzDecoder;
use std::io::{Cursor, Read};

const ZIP_ENTRY: &[u8] = b"PK\x01\x02";

/// The zip reader keeps several hundred bytes for each.
const MOST_ENTRIES: usize = 50_000;

/// Each has to be unpacked to see what it is.
const MOST_TRIES: usize = 64;

/// `None` if this is no archive.
pub(super) fn open(bytes: &[u8], name: &str) -> Option<Result<Opened, ReadError>> {
    match bytes {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(open_zip(bytes)),
        [0x1F, 0x8B, 8, ..] => {
            let unpacked = unpack_all(GzDecoder::new(bytes), &mut { MEDIA_LIMIT });
            Some(unpacked.and_then(|bytes| open_plain(&bytes, name.trim_end_matches(".gz"))))
        }
        _ => None,
    }
}

/// Takes what it unpacks out of `room`.
pub(super) fn unpack_all(source: impl Read, room: &mut usize) -> Result<Vec<u8>, ReadError> {
    let (bytes, fault) = unpack(source, *room);
    *room = room.saturating_sub(bytes.len());
    match fault {
        None => Ok(bytes),
        Some(Fault::TooBig) => Err(ReadError::TooBig),
        Some(fault) => Err(ReadError::BadArchive(fault.cause().into())),
    }
}

fn open_zip(bytes: &[u8]) -> Result<Opened, ReadError> {
    if bytes.windows(ZIP_ENTRY.len()).filter(|&at| at == ZIP_ENTRY).count() > MOST_ENTRIES {
        return Err(ReadError::BadArchive(format!("the limit for a zip is {MOST_ENTRIES} files")));
    }
    let broken = |_| ReadError::BadArchive("the zip is damaged or cut short".into());
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let mut names: Vec<String> = zip.file_names().filter(is_own_file).map(Into::into).collect();
    names.sort_by_cached_key(|name| {
        (Likelihood::of(name), name.contains("128"), name.to_lowercase())
    });
    let (mut room, mut first_error) = (MEDIA_LIMIT, None);
    for name in names.iter().take(MOST_TRIES) {
        let cause = match open_entry(&mut zip, name, &mut room) {
            Ok(opened) if is_mere_text(&opened, name) => continue,
            // A loading screen is no stand-in for a program that cannot be loaded.
            Ok(opened) if opened.format == Format::Scr && first_error.is_some() => break,
            Ok(opened) => return Ok(with_name(opened, name, &names)),
            Err(cause) => cause,
        };
        let is_final = matches!(cause, ReadError::TooBig | ReadError::TooLong(_));
        let is_stray =
            matches!(cause, ReadError::Unknown | ReadError::Unsupported { advice: WANTED, .. });
        let is_telling = Likelihood::of(name) < Likelihood::Unknown || !is_stray;
        if is_telling && first_error.is_none() {
            first_error = Some(ReadError::InZip { name: printable(name), cause: cause.into() });
        }
        if is_final {
            break;
        }
    }
    Err(first_error.unwrap_or(ReadError::NothingInZip))
}

fn open_entry(
    zip: &mut ZipArchive<Cursor<&[u8]>>,
    name: &str,
    room: &mut usize,
) -> Result<Opened, ReadError> {
    let entry = zip.by_name(name).map_err(|cause| ReadError::BadArchive(cause.to_string()))?;
    if entry.size() > *room as u64 {
        return Err(ReadError::TooBig);
    }
    open_plain(&unpack_all(entry, room)?, name)
}

fn with_name(mut opened: Opened, name: &str, names: &[String]) -> Opened {
    let programs = names.iter().filter(|name| Likelihood::of(name) <= Likelihood::Listing).count();
    let name = printable(name);
    if programs > 1 {
        opened.notes.push(format!(
            "the zip holds {programs} programs, of which {name} is used; unpack it for the others"
        ));
    }
    Opened { name_in_zip: Some(name), ..opened }
}

/// Not a folder, nor what macOS adds.
pub(super) fn is_own_file(path: &&str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    !name.is_empty() && !name.starts_with('.') && !path.starts_with("__MACOSX/")
}

/// Such as a read-me: most lines of a listing start with a number, or it starts with a directive.
fn is_mere_text(opened: &Opened, name: &str) -> bool {
    let Content::Listing(text) = &opened.content else { return false };
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r'));
    let starts = lines.filter_map(|line| line.iter().find(|byte| byte.is_ascii_graphic()));
    let score = |start: &u8| if start.is_ascii_digit() { 1 } else { -isize::from(*start != b'#') };
    let is_listing = starts.map(score).sum::<isize>() > 0 || text.starts_with(b"#! ");
    !is_listing && Likelihood::of(name) > Likelihood::Listing
}

/// The order in which a zip's files are tried. Their content still decides what they are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    Tape,
    Snapshot,
    Listing,
    Unknown,
    Screen,
}

impl Likelihood {
    fn of(name: &str) -> Self {
        match extension(name).as_str() {
            "tap" | "tzx" | "cdt" | "pzx" | "csw" | "wav" => Self::Tape,
            "sna" | "z80" | "szx" => Self::Snapshot,
            "bas" => Self::Listing,
            "scr" => Self::Screen,
            _ => Self::Unknown,
        }
    }
}
