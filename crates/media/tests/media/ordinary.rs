//! Ordinary files in the less usual forms that other tools give them.

use crate::samples::*;
use std::io::{Cursor, Write};
use typein_media::*;

fn first_block() -> Block {
    Block::spectrum(0xFF, b"abc")
}

fn as_tap(bytes: &[u8]) -> Vec<u8> {
    bytes_of(&read_tape(bytes), TapeFormat::Tap)
}

fn pure(bytes: &[u8], pause_ms: u16) -> Block {
    Block::PureData { zero: 855, one: 1710, data: bytes.to_vec().into(), pause_ms }
}

#[test]
fn the_roms_block_is_joined_up_however_a_tzx_cuts_it() {
    let (tone, sync) = (|count| Block::Tone { length: 2168, count }, Block::Pulses(vec![667, 735]));
    let bytes = first_block().data().unwrap().to_vec();
    let edge = |pulses: &[u16]| symbol(Polarity::Edge, pulses);
    let generalized = Generalized {
        pilot_symbols: vec![edge(&[2168]), edge(&[667, 735])],
        pilot: vec![(0, 3223), (1, 1)],
        data_symbols: vec![edge(&[855; 2]), edge(&[1710; 2])],
        data_count: 40,
        data: bytes.clone(),
        pause_ms: 1000,
    };
    let halves = [Block::Pulses(vec![2168, 667]), Block::Tone { length: 735, count: 1 }];
    for parts in [
        vec![tone(3223), sync.clone(), pure(&bytes, 1000)],
        [&[tone(3000), tone(222)], &halves[..], &[pure(&bytes, 1000)]].concat(),
        vec![tone(3223), sync, pure(&bytes[..1], 0), pure(&bytes[1..], 1000)],
        vec![Block::Generalized(generalized.into())],
    ] {
        let parts = tape(parts);
        let joined = read_tape(&bytes_of(&parts, TapeFormat::Tzx));
        assert_eq!(joined.blocks, [first_block()]);
        assert_eq!(levels(&joined), levels(&parts));
    }
}

#[test]
fn joining_keeps_jumps_and_leaves_other_loaders_alone() {
    let parts = |pilot| {
        let tone = Block::Tone { length: pilot, count: 3223 };
        vec![tone, Block::Pulses(vec![667, 735]), pure(&[0xFF, 0xFF], 9)]
    };
    let (jump, back, call) = (Block::Jump(5), Block::Return, Block::Call(vec![-7]));
    let jumping = tape([vec![jump], parts(2168), vec![back], parts(2168), vec![call]].concat());
    let joined = read_tape(&bytes_of(&jumping, TapeFormat::Tzx));
    assert_eq!((joined.blocks.len(), levels(&joined)), (5, levels(&jumping)));
    for kept in [tape(parts(1500)), tape([vec![Block::Jump(2)], parts(2168)].concat())] {
        assert_eq!(read_tape(&bytes_of(&kept, TapeFormat::Tzx)), kept);
    }
}

#[test]
fn a_pzxs_tails_and_pauses_do_not_keep_it_from_being_a_tap() {
    let whole = crate::pzx::standard_block();
    let (block, pause) = whole[10..].split_at(whole.len() - 10 - 12);
    let high_pause = chunk(b"PAUS", &(70_000_u32 | 1 << 31).to_le_bytes());
    for parts in [[block, block, &[]], [pause, block, block], [block, &high_pause, block]] {
        assert_eq!(as_tap(&pzx(&parts.map(<[u8]>::to_vec))), [3, 0, 0xFF, 1, 0xFE].repeat(2));
    }
}

#[test]
fn every_member_of_a_gzip_is_read() {
    let tap = bytes_of(&spectrum_tape(), TapeFormat::Tap);
    let member = |part: &[u8]| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(part).unwrap();
        gzip.finish().unwrap()
    };
    let members = [member(&tap[..21]), member(&[]), member(&tap[21..]), vec![0; 9]];
    assert_eq!(as_tap(&members.concat()), tap);
}

#[test]
fn the_hardware_block_chooses_the_model() {
    use ModelId::*;
    for (list, model, better, note) in [
        (&[[0, 3, 2]][..], None, None, ""),
        (&[[0, 3, 1]], Some(Spectrum128K), None, ""),
        (&[[0, 1, 3]], Some(Spectrum128K), None, ""),
        (&[[0, 1, 3], [0, 3, 3], [0, 4, 2]], Some(SpectrumPlus2), None, ""),
        (&[[0, 1, 0], [0, 3, 1]], None, Some(Spectrum128K), ""),
        (&[[0, 2, 3], [3, 0, 1]], None, Some(Spectrum128K), ""),
        (&[[0, 0, 0], [0, 1, 3]], Some(Spectrum16K), None, ""),
        (&[[0, 0x15, 3], [0, 0x17, 0]], Some(Cpc6128), None, ""),
        (&[[0, 5, 1]], Some(SpectrumPlus2), None, "+2A or +3"),
        (&[[0, 6, 1]], None, None, "TC2048, which is not emulated"),
        (&[[0, 6, 2]], None, None, ""),
    ] {
        let tape = tape([Block::Hardware(list.to_vec()), Block::Pause(1)]);
        let media = read(&bytes_of(&tape, TapeFormat::Tzx), "", None).unwrap();
        assert_eq!((media.model, media.better_model), (model, better), "{list:?}");
        assert!(media.notes.concat().contains(note) && media.notes.is_empty() == note.is_empty());
    }
}

#[test]
fn a_header_is_told_from_the_file_behind_it() {
    let mut header = [b"PLUS3DOS\x1a\x01\0\x83\0\0\0\x03", &words(&[3, 0x8000, 0])[..]].concat();
    header.resize(128, 0);
    let plus3dos = [&header[..], b"abc\x1a\x1a"].concat();
    let Medium::Tape(found) = read(&plus3dos, "in/game.bin", None).unwrap().content else {
        panic!()
    };
    assert_eq!(found, tape(code(b"game", b"abc".to_vec()).to_blocks()));
    for (format, bytes) in [
        (FileFormat::Plus3Dos, plus3dos.clone()),
        (FileFormat::Tap, bytes_of(&found, TapeFormat::Tap)),
        (FileFormat::Amsdos, CpcFile::new(b"A", CpcFileKind::Binary, b"abc".to_vec()).to_amsdos()),
    ] {
        let (found, file) = wrapped_file(&bytes).unwrap();
        assert_eq!((found, file.data()), (format, &b"abc"[..]));
    }
    assert_eq!(wrapped_file(&noise(1, 500)), None);
    assert!(read_error(&plus3dos[..130], "").contains("cut short"));
}

#[test]
fn each_machine_takes_its_own_tape_from_a_zip() {
    let tapes = [cpc_tape(9, 2000), spectrum_tape()].map(|tape| bytes_of(&tape, TapeFormat::Tzx));
    let both = zip(&[("a.tzx", &tapes[0]), ("b.tzx", &tapes[1]), ("c.bas", b"10 REM\n")]);
    let one = zip(&[("a.tzx", &tapes[0]), ("c.bas", b"10 REM\n")]);
    for (bytes, wanted, path) in [
        (&both, Family::Cpc, "a.tzx"),
        (&both, Family::Spectrum, "b.tzx"),
        (&one, Family::Spectrum, "a.tzx"),
    ] {
        assert_eq!(read(bytes, "", Some(wanted)).unwrap().path_in_zip.unwrap(), path);
    }
}

#[test]
fn a_file_in_a_zip_finds_those_beside_it_and_none_outside() {
    let bytes = zip(&[("g/game.bas", b"10 REM\n"), ("g/Data/a.csv", b"1,2"), ("top.csv", b"3")]);
    let zip = read(&bytes, "", None).unwrap().zip.unwrap();
    let find = |name| zip.find("g/game.bas", name);
    assert_eq!(zip.bytes(find("./data\\A.csv").unwrap()).unwrap(), b"1,2");
    assert_eq!(
        ["../top.csv", "../../top.csv", "/top.csv"].map(find),
        [Some("top.csv"), None, None]
    );
}

#[test]
fn a_binary_file_is_never_called_text() {
    let sprites: Vec<u8> = noise(1, 900).iter().map(|byte| byte | 0x20).collect();
    let table =
        words(&[0x20, 0x40].into_iter().chain((0..300).map(|at| at * 7 + 32)).collect::<Vec<_>>());
    let tokenized = b"\0\x0A\x24\0\xF5\"A long enough string of words\"\r".repeat(9);
    for bytes in [sprites, table, tokenized, vec![0x38; 768], [0x3C, 0xFF, 0x7E].repeat(99)] {
        assert_eq!(FileFormat::of(&bytes), None, "{:02x?}", &bytes[..9]);
    }
    for text in [&b"10 a$=\"\xF0\xF1\xF2\xF3\"\r\n"[..], b"PRINT \"Only \xA35, said he\"\n"] {
        assert_eq!(FileFormat::of(text), Some(FileFormat::Listing));
    }
}

#[test]
fn a_listing_is_text_whatever_its_comments_alphabet_and_however_long_its_lines() {
    let comments = b"# \xEF\xF0\xE8\xE2\xE5\xF2 \xEC\xE8\xF0\r\n".repeat(4);
    let long = format!("# Sprites\n10 LET a$=\"{}\"\n", "3C7E".repeat(900));
    let unnumbered = b"@top:\nREM \x93\xFA\x96\x7B\x8C\xEA\x93\xFA\x96\x7B\nGO TO @top\n";
    for text in [&[&comments[..], b"10 CLS\r\n"].concat()[..], long.as_bytes(), unnumbered] {
        assert_eq!(FileFormat::of(text), Some(FileFormat::Listing), "{:02x?}", &text[..9]);
    }
}

#[test]
fn sound_in_another_container_gets_the_advice_to_convert_it() {
    for start in [b"FORM\0\0\0\0AIFF", b"FORM\0\0\0\0AIFC", b"RF64\xFF\xFF\xFF\xFFWAVE"] {
        assert!(
            read_error(&[&start[..], &[0x41; 99]].concat(), "a.wav").contains("convert it to WAV")
        );
    }
}

#[test]
fn a_file_that_lacks_a_block_is_reported() {
    let mut lacking = cpc_tape(5000, 2000);
    lacking.blocks.remove(4);
    let notes = read(&bytes_of(&lacking, TapeFormat::Tzx), "", None).unwrap().notes;
    assert!(notes[0].contains("\"SECOND\" is damaged"));
}

#[test]
fn appending_gives_the_same_file_and_stops_before_six_hours() {
    let save = code(b"big", vec![0xFF; 40_000]).to_blocks();
    for format in [TapeFormat::Tap, TapeFormat::Tzx] {
        let mut appender = TapeAppender::new(format, &Tape::default()).unwrap();
        let saves: Vec<Vec<u8>> = (0..200).map_while(|_| appender.append(&save).ok()).collect();
        // Each takes 321.8 seconds: 312.7 of data, and the rest of tones, header and pauses.
        assert_eq!(saves.len(), 67);
        let mut whole = tape(save.iter().cycle().take(2 * 67).cloned());
        assert!(saves.concat() == bytes_of(&whole, format));
        assert!(TapeAppender::new(format, &whole).unwrap().append(&save).is_err());
        whole.blocks.extend(save.clone());
        assert!(matches!(whole.to_bytes(format), Err(WriteError::TooLong(_))));
    }
}

#[test]
fn a_wav_is_whole_whenever_its_header_has_been_updated() {
    let mut writer = WavWriter::new(Cursor::new(Vec::new()), 48_000, 2, None).unwrap();
    for samples in [[1, -1], [2, -2]] {
        writer.write(&samples).unwrap();
        writer.update_header().unwrap();
    }
    let format = chunk(b"fmt ", &words(&[1, 2, 48_000, 0, 0xEE00, 2, 4, 16]));
    let data = chunk(b"data", &words(&[1, 0xFFFF, 2, 0xFFFE]));
    assert_eq!(
        writer.into_inner().into_inner(),
        chunk(b"RIFF", &[b"WAVE", &format[..], &data].concat())
    );
}

#[test]
fn a_line_of_text_after_a_tzx_is_no_damage() {
    let signed =
        [&bytes_of(&spectrum_tape(), TapeFormat::Tzx)[..], b"File from an archive\r\n"].concat();
    assert_eq!(read_tape(&signed), spectrum_tape());
}
