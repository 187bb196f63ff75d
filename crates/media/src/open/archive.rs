//! Unpacking a gzip, and choosing the file to open in a zip.

use super::detect::WANTED;
use super::{FileFormat, Media, Medium, ReadPlain, Zip, extension};
use crate::reader::{Fault, MEDIA_LIMIT, unpack};
use crate::{Family, ReadError, printable};
use flate2::bufread::GzDecoder;
use std::io::Read;

/// Each has to be unpacked to see what it is.
const MAX_TRIES: usize = 64;

/// Each takes time to start on, even an empty one.
const MAX_GZIP_MEMBERS: usize = 50_000;

/// Every member, one after another. Padding after the last is passed over.
pub(super) fn gunzip(mut packed: &[u8]) -> Result<Vec<u8>, ReadError> {
    let (mut bytes, mut room) = (Vec::new(), MEDIA_LIMIT);
    for _ in 0..MAX_GZIP_MEMBERS {
        bytes.append(&mut unpack_all(GzDecoder::new(&mut packed), &mut room)?);
        if !packed.starts_with(&[0x1F, 0x8B]) {
            return Ok(bytes);
        }
    }
    Err(ReadError::BadArchive(format!("the limit for a gzip is {MAX_GZIP_MEMBERS} members")))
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

pub(super) fn choose(
    zip: &Zip,
    wanted: Option<Family>,
    read_plain: ReadPlain,
) -> Result<Media, ReadError> {
    let is_unwanted = |family: Option<Family>| wanted.zip(family).is_some_and(|(a, b)| a != b);
    let mut names = zip.paths();
    names.sort_by_cached_key(|name| {
        (Likelihood::of(name), is_unwanted(family_by_name(name)), name.contains("128"))
    });
    let (mut room, mut first_error, mut other_machines) = (MEDIA_LIMIT, None, None);
    for &name in names.iter().take(MAX_TRIES) {
        let cause = match zip.unpack(name, &mut room).and_then(|bytes| read_plain(&bytes, name)) {
            Ok(media) if is_mere_text(&media, name) => continue,
            Ok(media) if is_unwanted(media.content.family()) => {
                other_machines.get_or_insert((media, name));
                continue;
            }
            // Beside a program, these are its source and its parts.
            Ok(_) if other_machines.is_some() && Likelihood::of(name) >= Likelihood::Listing => {
                break;
            }
            // A loading screen is no stand-in for a program that cannot be loaded.
            Ok(media) if media.format == FileFormat::Scr && first_error.is_some() => break,
            Ok(media) => return Ok(placed_in(zip, media, name)),
            Err(cause) => cause,
        };
        let is_final = matches!(cause, ReadError::TooBig | ReadError::TooLong(_));
        let is_stray = matches!(
            cause,
            ReadError::Empty | ReadError::Unknown | ReadError::Unsupported { advice: WANTED, .. }
        );
        let is_telling = Likelihood::of(name) < Likelihood::Unknown || !is_stray;
        if is_telling && first_error.is_none() {
            first_error = Some(ReadError::InZip { name: printable(name), cause: cause.into() });
        }
        if is_final {
            break;
        }
    }
    match (first_error, other_machines) {
        (_, Some((media, name))) => Ok(placed_in(zip, media, name)),
        (error, None) => Err(error.unwrap_or(ReadError::NothingInZip)),
    }
}

fn placed_in(zip: &Zip, mut media: Media, path: &str) -> Media {
    let is_program = |path: &&str| Likelihood::of(path) <= Likelihood::Listing;
    let programs = zip.paths().into_iter().filter(is_program).count();
    if programs > 1 {
        let name = printable(path);
        media.notes.push(format!(
            "the zip holds {programs} programs, of which {name} is used; unpack it for the others"
        ));
    }
    Media { zip: Some(zip.clone()), path_in_zip: Some(path.to_owned()), ..media }
}

/// Only to order the files by.
fn family_by_name(name: &str) -> Option<Family> {
    match extension(name).as_str() {
        "cdt" | "dsk" => Some(Family::Cpc),
        "tap" | "tzx" | "pzx" | "z80" | "szx" | "rzx" => Some(Family::Spectrum),
        _ => None,
    }
}

/// Such as a read-me: most lines of a listing start with a number, or it starts with a directive.
fn is_mere_text(media: &Media, name: &str) -> bool {
    let Medium::Listing(text) = &media.content else { return false };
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
    Disc,
    Snapshot,
    Recording,
    Listing,
    Unknown,
    Screen,
}

impl Likelihood {
    fn of(name: &str) -> Self {
        match extension(name).as_str() {
            "tap" | "tzx" | "cdt" | "pzx" | "csw" | "wav" => Self::Tape,
            "sna" | "z80" | "szx" => Self::Snapshot,
            "dsk" => Self::Disc,
            "rzx" => Self::Recording,
            "bas" => Self::Listing,
            "scr" => Self::Screen,
            _ => Self::Unknown,
        }
    }
}
