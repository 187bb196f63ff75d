//! From a file's bytes to what they hold.

mod archive;
mod detect;
mod hardware;
mod media;
mod text;
mod zip;

pub use self::zip::Zip;
pub use media::{FileFormat, Media, Medium};
pub(crate) use text::{has_numbered_lines, is_text};

use crate::disc::dsk;
use crate::formats::{Reading, amsdos, plus3dos, pzx, tap, tzx_read};
use crate::reader::{Fault, MEDIA_LIMIT};
use crate::recording::{csw, wav};
use crate::snapshot::{Extras, cpc_sna, sna, szx, z80};
use crate::{
    Block, Damage, Family, FileContent, MachineState, ReadError, SpectrumFileKind, SpectrumState,
    Tape, Timing, rzx,
};

const LISTING_LIMIT: usize = 4 << 20;

const UNDECODED: &str = "part of the recording could not be decoded, and is played as it was \
    heard: it is for a loader of the program's own, or it is too noisy";

/// Reads a file that is no archive.
type ReadPlain = fn(&[u8], &str) -> Result<Media, ReadError>;

/// Reads a tape, a disc, a snapshot, an RZX recording or a listing, or a zip or gzip of one.
///
/// The content decides the format. `name` is looked at when the content is too damaged to tell, to
/// say what is wrong with it. From a zip that has files for both machines, one for `wanted` is
/// taken; a file for the other machine is not refused.
pub fn read(bytes: &[u8], name: &str, wanted: Option<Family>) -> Result<Media, ReadError> {
    read_with(bytes, name, wanted, read_plain)
}

pub(crate) fn read_with(
    bytes: &[u8],
    name: &str,
    wanted: Option<Family>,
    read_plain: ReadPlain,
) -> Result<Media, ReadError> {
    match bytes {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            archive::choose(&Zip::new(bytes)?, wanted, read_plain)
        }
        [0x1F, 0x8B, 8, ..] => read_plain(&archive::gunzip(bytes)?, name.trim_end_matches(".gz")),
        _ => read_plain(bytes, name),
    }
}

pub(crate) fn read_plain(bytes: &[u8], name: &str) -> Result<Media, ReadError> {
    let format = FileFormat::detect(bytes, name)?;
    if bytes.len() > MEDIA_LIMIT && format != FileFormat::Wav {
        return Err(ReadError::TooBig);
    }
    let (mut notes, mut extras) = (Vec::new(), Extras::default());
    let tape = |(tape, damage)| (Medium::Tape(tape), damage);
    let spectrum = |state| (Medium::Snapshot(MachineState::Spectrum(state)), None);
    let (content, damage) = match format {
        FileFormat::Tap => tape(read_tape(bytes, tap::read)?),
        FileFormat::Tzx => tape(read_tape(bytes, tzx_read::read)?),
        FileFormat::Pzx => tape(read_tape(bytes, pzx::read)?),
        FileFormat::Csw => tape(csw::read(bytes)?),
        FileFormat::Wav => tape(wav::read(bytes)?),
        FileFormat::Amsdos => {
            let blocks = amsdos::read(bytes)?.to_blocks(Timing::cpc(amsdos::TAPE_BAUD));
            tape((blocks.into_iter().collect(), None))
        }
        FileFormat::Plus3Dos => {
            tape((plus3dos::read(bytes, name)?.to_blocks().into_iter().collect(), None))
        }
        FileFormat::Dsk | FileFormat::ExtendedDsk => {
            (Medium::Disc(dsk::read(bytes, &mut notes)?), None)
        }
        FileFormat::Sna => spectrum(sna::read(bytes)?),
        FileFormat::Z80 => spectrum(z80::read(bytes, &mut extras)?),
        FileFormat::Szx => spectrum(szx::read(bytes, &mut extras)?),
        FileFormat::Scr => spectrum(SpectrumState::showing(bytes)),
        FileFormat::CpcSna => {
            (Medium::Snapshot(MachineState::Cpc(cpc_sna::read(bytes, &mut notes)?)), None)
        }
        FileFormat::Rzx => (Medium::Rzx(rzx::read(bytes, &mut notes)?), None),
        FileFormat::Listing if bytes.len() > LISTING_LIMIT => return Err(ReadError::ListingTooBig),
        FileFormat::Listing => (Medium::Listing(bytes.to_vec()), None),
    };
    let mut media = Media { damage, notes, ..Media::new(content, format) };
    match &media.content {
        Medium::Tape(tape) if format.is_recording() => {
            let is_raw = tape.blocks.iter().any(|block| matches!(block, Block::Csw { .. }));
            media.notes.extend(is_raw.then(|| UNDECODED.to_owned()));
        }
        Medium::Tape(tape) => {
            let wishes = hardware::wishes(tape);
            (media.model, media.better_model) = (wishes.model, wishes.better_model);
            media.notes.extend(wishes.note);
        }
        Medium::Snapshot(MachineState::Spectrum(state)) => media.notes = extras.notes(state),
        _ => {}
    }
    if let (Medium::Tape(tape), None) = (&media.content, &media.damage) {
        media.notes.extend(incomplete_files(tape, format));
    }
    Ok(media)
}

/// A sentence about the files that lack a block, though every block that is there checks.
fn incomplete_files(tape: &Tape, format: FileFormat) -> Option<String> {
    // A loader of the program's own may take a header's data in any form.
    let is_plain = tape.blocks.iter().all(|block| !block.is_audible() || block.is_firmwares());
    (is_plain || format.is_recording()).then_some(())?;
    let damaged = tape.files().into_iter().filter(|file| !file.intact);
    let names: Vec<String> = damaged.filter_map(|file| file.content.name()).collect();
    let (first, others) = names.split_first()?;
    Some(match others.len() {
        0 => format!("the file \"{first}\" is damaged: part of it is missing"),
        more => format!("the file \"{first}\" and {more} more are damaged: parts are missing"),
    })
}

/// If `bytes` are a file behind an AMSDOS or PLUS3DOS header, or a TAP, TZX or PZX tape: that
/// format, and the file inside. From a tape it is the first that is not BASIC, or else the first.
pub fn wrapped_file(bytes: &[u8]) -> Option<(FileFormat, FileContent)> {
    use FileFormat::{Amsdos, Plus3Dos, Pzx, Tap, Tzx};
    let format = FileFormat::of(bytes)?;
    matches!(format, Amsdos | Plus3Dos | Tap | Tzx | Pzx).then_some(())?;
    let Medium::Tape(tape) = read_plain(bytes, "").ok()?.content else { return None };
    let is_basic = |content: &FileContent| match content {
        FileContent::Spectrum(file) => matches!(file.kind, SpectrumFileKind::Program { .. }),
        FileContent::Cpc(file) => file.kind == crate::CpcFileKind::Basic,
        FileContent::Headerless(_) => false,
    };
    let files = tape.files().into_iter().filter(|file| file.intact).map(|file| file.content);
    Some((format, files.min_by_key(is_basic)?))
}

fn read_tape(
    bytes: &[u8],
    parse: fn(&[u8], &mut Reading) -> Result<(), Fault>,
) -> Result<(Tape, Option<Damage>), ReadError> {
    let mut reading = Reading::default();
    let outcome = parse(bytes, &mut reading);
    reading.finish(outcome)
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}
