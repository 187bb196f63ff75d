//! Which format a file is in.

use super::{FileFormat, is_text};
use crate::disc::dsk;
use crate::formats::{amsdos, plus3dos, pzx, tap, tzx_read};
use crate::recording::csw;
use crate::snapshot::{Extras, cpc_sna, sna, szx, z80};
use crate::{ReadError, SpectrumScreen, rzx};

const SIGNATURES: &[(&[u8], FileFormat)] = &[
    (tzx_read::SIGNATURE, FileFormat::Tzx),
    (pzx::SIGNATURE, FileFormat::Pzx),
    (csw::SIGNATURE, FileFormat::Csw),
    (plus3dos::SIGNATURE, FileFormat::Plus3Dos),
    (dsk::SIGNATURE, FileFormat::Dsk),
    (dsk::EXTENDED_SIGNATURE, FileFormat::ExtendedDsk),
    (szx::SIGNATURE, FileFormat::Szx),
    (cpc_sna::SIGNATURE, FileFormat::CpcSna),
    (rzx::SIGNATURE, FileFormat::Rzx),
];

const ONLY_DSK: &str = "only DSK and extended DSK are read, so convert it to one of those";
const NO_DRIVE: &str = "the Spectrum has no disc drive here, so look for a tape of the program";
const MAKE_A_WAV: &str = "convert it to WAV first";
const UNPACK: &str = "unpack it first";
pub(super) const WANTED: &str = "a tape, a disc, a snapshot or a BASIC listing is wanted";

/// An offset, the signature that is there, what the file is and what to do.
const STRANGERS: &[(usize, &[u8], &str, &str)] = &[
    (0, b"CAPS\0\0\0\x0C", "an IPF or CT Raw disc image", ONLY_DSK),
    (0, b"HXCPICFE", "an HFE disc image", ONLY_DSK),
    (0, b"HXCHFEV3", "an HFE disc image", ONLY_DSK),
    (0, b"HXCMFM", "an MFM disc image", ONLY_DSK),
    (0, b"LBS\x01", "an LDBS disc image", ONLY_DSK),
    (0, b"SINCLAIR", "an SCL disc image", NO_DRIVE),
    (0x8E7, b"\x10\0\0         ", "a TRD disc image", NO_DRIVE),
    (0, b"UDI!", "a UDI disc image", NO_DRIVE),
    (8, b"AMS!", "a cartridge for the Amstrad Plus or GX4000", WANTED),
    (0, b"C64-TAPE-RAW", "a tape for the Commodore 64", WANTED),
    (0, b"GIF8", "a GIF picture", WANTED),
    (0, b"\xFF\xD8\xFF", "a JPEG picture", WANTED),
    (0, b"\x89PNG", "a PNG picture", WANTED),
    (0, b"%PDF", "a PDF document", WANTED),
    (0, b"fLaC", "FLAC sound", MAKE_A_WAV),
    (0, b"OggS", "Ogg sound", MAKE_A_WAV),
    (0, b"ID3", "MP3 sound", MAKE_A_WAV),
    (0, b"Creative Voice File", "VOC sound", MAKE_A_WAV),
    (8, b"AIFF", "AIFF sound", MAKE_A_WAV),
    (8, b"AIFC", "AIFF sound", MAKE_A_WAV),
    (0, b"RF64", "RF64 sound", MAKE_A_WAV),
    (0, b"BW64", "RF64 sound", MAKE_A_WAV),
    (0, b"RIFX", "big-endian RIFX sound", MAKE_A_WAV),
    (0, b"riff\x2E\x91", "Wave64 sound", MAKE_A_WAV),
    (0, b"caff\0\x01", "CAF sound", MAKE_A_WAV),
    (0, b".snd\0", "AU sound", MAKE_A_WAV),
    (0, b"wvpk", "WavPack sound", MAKE_A_WAV),
    (4, b"ftyp", "MP4 sound or video", MAKE_A_WAV),
    (0, b"\xFD7zXZ", "an xz archive", UNPACK),
    (4, b"1AY&SY", "a bzip2 archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
    (0, b"7z\xBC\xAF", "a 7z archive", UNPACK),
    (0, b"Rar!", "a RAR archive", UNPACK),
    (0, b"PK\x03\x04", "a zip inside an archive", UNPACK),
];

/// Files whose signatures are too short to trust, or that have none: by their extensions.
const STRANGE_NAMES: &[(&str, &str, &str)] = &[
    ("ipf", "an IPF disc image", ONLY_DSK),
    ("hfe", "an HFE disc image", ONLY_DSK),
    ("scp", "an SCP disc image", ONLY_DSK),
    ("td0", "a Teledisk disc image", ONLY_DSK),
    ("imd", "an ImageDisk disc image", ONLY_DSK),
    ("raw", "raw sound or a raw disc image", "convert it to WAV or DSK first"),
    ("dsk", "a disc image of some other kind", ONLY_DSK),
    ("img", "a raw disc image", ONLY_DSK),
    ("trd", "a TRD disc image", NO_DRIVE),
    ("mgt", "an MGT disc image", NO_DRIVE),
    ("fdi", "an FDI disc image", NO_DRIVE),
    ("udi", "a UDI disc image", NO_DRIVE),
    ("opd", "an Opus disc image", NO_DRIVE),
    ("mdr", "a Microdrive cartridge", NO_DRIVE),
    ("mp3", "MP3 sound", MAKE_A_WAV),
    ("rom", "a ROM image", WANTED),
];

impl FileFormat {
    /// What `bytes` are, going by their content alone, without reading or unpacking them. Any text
    /// is a [`Listing`](Self::Listing). `None` for an archive, or for what is not known.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        Self::detect(bytes, "").ok()
    }

    /// The surest signs are tried first.
    pub(crate) fn detect(bytes: &[u8], name: &str) -> Result<Self, ReadError> {
        let has =
            |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
        if bytes.is_empty() {
            Err(ReadError::Empty)
        } else if let Some((_, format)) = SIGNATURES.iter().find(|(mark, _)| has(0, mark)) {
            Ok(*format)
        } else if has(0, b"RIFF") && has(8, b"WAVE") {
            Ok(Self::Wav)
        } else if tap::is_whole(bytes) {
            Ok(Self::Tap)
        } else if let Some(&(.., what, advice)) = STRANGERS.iter().find(|kind| has(kind.0, kind.1))
        {
            Err(ReadError::Unsupported { what, advice })
        } else {
            Self::guess(bytes).map_or_else(|| Self::of_wreck(bytes, name), Ok)
        }
    }

    fn guess(bytes: &[u8]) -> Option<Self> {
        let by_size = match bytes.len() {
            SpectrumScreen::SIZE => Some(Self::Scr),
            _ => sna::has_size(bytes).then_some(Self::Sna),
        };
        let is_surely_text = || {
            (bytes.contains(&b'\n') || bytes.contains(&b'\r'))
                && (bytes[0].is_ascii_digit() || str::from_utf8(bytes).is_ok())
        };
        let is_z80 = z80::is_later_version(bytes) || z80::is_version_1(bytes);
        if amsdos::has_header(bytes) && by_size.is_none_or(|_| amsdos::fills(bytes)) {
            Some(Self::Amsdos)
        } else if is_z80 && !is_text(bytes) && by_size.is_none_or(|_| reads_as_z80(bytes)) {
            Some(Self::Z80)
        } else if tap::starts_well(bytes) && by_size.is_none() {
            Some(Self::Tap)
        } else if is_text(bytes) && by_size.is_none_or(|_| is_surely_text()) {
            Some(Self::Listing)
        } else {
            by_size
        }
    }

    /// The format whose reader can say what is wrong, going by the name.
    fn of_wreck(bytes: &[u8], name: &str) -> Result<Self, ReadError> {
        let damaged = |format, cause: &str| {
            Err(ReadError::Damaged { format, offset: 0, cause: cause.to_owned() })
        };
        match super::extension(name).as_str() {
            "tap" if tap::has_a_block(bytes) => Ok(Self::Tap),
            "tap" => damaged("TAP", "block 1 is cut short, or this is not a Spectrum's tape"),
            "bas" if bytes[0].is_ascii_digit() && super::text::has_numbered_lines(bytes) => {
                Ok(Self::Listing)
            }
            "sna" => Ok(Self::Sna),
            "z80" if !reads_as_z80(bytes) => Ok(Self::Z80),
            "tzx" | "cdt" => damaged("TZX", "it does not start with ZXTape!"),
            "scr" => damaged("SCR", "a screen has 6912 bytes"),
            "p" | "81" => Err(ReadError::OtherModel("ZX81".into())),
            extension => match STRANGE_NAMES.iter().find(|kind| kind.0 == extension) {
                Some(&(_, what, advice)) => Err(ReadError::Unsupported { what, advice }),
                None => Err(ReadError::Unknown),
            },
        }
    }
}

fn reads_as_z80(bytes: &[u8]) -> bool {
    z80::read(bytes, &mut Extras::default()).is_ok()
}
