use crate::samples::*;
use crate::{pzx, snapshots};
use std::io::Write;
use typein_media::*;

const LISTING: &[u8] = b"10 PRINT \"HI\"\n20 GO TO 10\n";

pub fn one_of_each() -> Vec<(Format, Vec<u8>)> {
    let short = tape([Block::spectrum(0xFF, b"short")]);
    vec![
        (Format::Tap, bytes_of(&spectrum_tape(), TapeFormat::Tap)),
        (Format::Tzx, bytes_of(&tape_of_every_block(), TapeFormat::Tzx)),
        (Format::Tzx, bytes_of(&cpc_tape(10, 2000), TapeFormat::Tzx)),
        (Format::Pzx, pzx::standard_block()),
        (Format::Csw, csw(&short)),
        (Format::Wav, bytes_of(&tape([Block::Tone { length: 900, count: 600 }]), TapeFormat::Wav)),
        (Format::Amsdos, CpcFile::new(b"A", CpcFileKind::Binary, noise(1, 50)).to_amsdos()),
        (Format::Sna, spectrum_file(SnapshotFormat::Sna)),
        (Format::Z80, spectrum_file(SnapshotFormat::Z80)),
        (Format::Z80, snapshots::z80_version_1(true)),
        (Format::Szx, spectrum_file(SnapshotFormat::Szx)),
        (Format::Scr, noise(1, 6912)),
        (Format::CpcSna, cpc_file()),
        (Format::CpcSna, snapshots::cpc_with_chunks()),
        (Format::Listing, LISTING.to_vec()),
    ]
}

fn format(bytes: &[u8]) -> Format {
    open(bytes, "").unwrap().format
}

#[test]
fn the_content_decides_whatever_the_name() {
    for (format, bytes) in one_of_each() {
        for name in ["game.tap", "game.sna", "game.bas", "game"] {
            assert_eq!(open(&bytes, name).unwrap().format, format, "{name}");
        }
    }
}

#[test]
fn a_zip_or_gzip_of_any_of_them_gives_the_same() {
    for (format, bytes) in one_of_each() {
        let plain = open(&bytes, "").unwrap().content;
        let zipped =
            zip(&[("README", b"Have fun.\n"), ("__MACOSX/._x.tap", b"\0"), ("a/x", &bytes)]);
        assert!(open(&zipped, "").unwrap().content == plain, "{format:?}");
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(&bytes).unwrap();
        assert!(open(&gzip.finish().unwrap(), "").unwrap().content == plain, "{format:?}");
    }
}

#[test]
fn a_zip_gives_the_first_side_for_the_48k_and_says_so() {
    let tape = bytes_of(&spectrum_tape(), TapeFormat::Tzx);
    let names = ["A 128K.tzx", "Side B.tzx", "Side A\x1b.tzx"].map(|name| (name, &tape[..]));
    let opened = open(&zip(&[&[("A.scr", &[0; 6912][..])], &names[..]].concat()), "").unwrap();
    assert_eq!(opened.name_in_zip.unwrap(), "Side A?.tzx");
    assert!(opened.notes[0].contains("holds 3 programs"));
}

#[test]
fn a_zip_with_nothing_to_load_says_why() {
    let screen = ("title.scr", &[0; 6912][..]);
    assert!(refusal(&zip(&[("notes.txt", b"Hello\n")]), "").contains("holds no tape"));
    assert!(refusal(&zip(&[]), "").contains("holds no tape"));
    assert!(refusal(&zip(&[("a.dsk", b"MV - CPCEMU")]), "").starts_with("a.dsk: this is a DSK"));
    assert!(refusal(&zip(&[screen, ("a.sna", &noise(1, 131_103))]), "").contains("128K"));
    assert!(refusal(&zip(&[screen])[..60], "").contains("damaged or cut short"));
}

#[test]
fn a_size_that_fits_another_format_does_not_mislead() {
    for size in [6912, 49_179] {
        let tap = bytes_of(&tape([Block::spectrum(0xFF, &noise(1, size - 4))]), TapeFormat::Tap);
        assert_eq!(format(&tap), Format::Tap);
        assert_eq!(format(&LISTING.repeat(2000)[..size]), Format::Listing);
        let amsdos = CpcFile::new(b"A", CpcFileKind::Binary, noise(1, size - 128)).to_amsdos();
        assert_eq!(format(&amsdos), Format::Amsdos);
    }
    assert_eq!(format(&b"\xFF\xFF8\r88888\xFF88".repeat(576)), Format::Scr);
    for byte in [0, 0x38, 0xFF] {
        assert_eq!(format(&[byte; 6912]), Format::Scr);
    }
}

#[test]
fn a_listing_is_known_however_it_was_saved() {
    let text = "10 PRINT \"£▘▘\"\r\n";
    let wide = |bytes: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
        format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
    };
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        [text.as_bytes(), b"\x1a\0\0\0\xE5"].concat(),
        b"10 PRINT \"\x10\x02RED\x11\x00\"\n".to_vec(),
        b"\n".to_vec(),
        wide(u16::to_le_bytes, "\u{feff}"),
        wide(u16::to_le_bytes, ""),
        wide(u16::to_be_bytes, ""),
    ] {
        assert_eq!(open(&bytes, "a.bas").unwrap().format, Format::Listing, "{bytes:02x?}");
    }
}

#[test]
fn what_cannot_be_loaded_is_named() {
    for (bytes, name, wanted) in [
        (&b""[..], "a.tap", "empty"),
        (b"EXTENDED CPC DSK File\r\n", "a.cdt", "disc image"),
        (b"ID3\x03\0", "a.wav", "convert it to WAV"),
        (b"ZXTape!\x1a\x01\x14", "", "no blocks"),
        (&csw(&Tape::default()), "", "no blocks"),
        (b"ZXTape!\x1a\x02\x00", "", "later version"),
        (&noise(1, 16_384), "48.rom", "ROM image"),
        (&noise(1, 999), "a", "not a tape"),
        (&spectrum_file(SnapshotFormat::Sna)[..30_000], "a.sna", "49179 bytes"),
        (&spectrum_file(SnapshotFormat::Z80)[..200], "", "cut short"),
        (&cpc_file()[..30_000], "", "offset 30000: it is cut short"),
    ] {
        assert!(refusal(bytes, name).contains(wanted), "{}", refusal(bytes, name));
    }
}

#[test]
fn a_tap_may_start_with_a_block_that_is_too_long_empty_or_damaged() {
    let counted = |block: &[u8]| [&(block.len() as u16).to_le_bytes(), block].concat();
    let header = b"\0\x03xxxxxxxxxx\x04\0\x40\x9c\0\x80\x5b";
    let (long, data) = ([&header[..], b"\x55\x12"].concat(), b"\xff\x01\x2a\x00\xc9\x1d");
    for (blocks, name, count) in [
        (&[&long[..], data][..], "", 2),
        (&[b"", header, b"", data], "a.tap", 2),
        (&[b"\x07\x01\x02", b"\x07\x01\x03", data], "a.tap", 3),
    ] {
        let bytes: Vec<u8> = blocks.iter().flat_map(|block| counted(block)).collect();
        let content = typein_media::read(&bytes, name, None).unwrap().content;
        assert!(matches!(content, typein_media::Medium::Tape(tape) if tape.blocks.len() == count));
    }
}
