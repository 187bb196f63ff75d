//! DSK files, and the AMSDOS file system.

use crate::samples::*;
use proptest::prelude::*;
use typein_media::*;

pub fn read_disc(bytes: &[u8]) -> (Disc, Vec<String>) {
    let media = read(bytes, "", None).unwrap();
    let Medium::Disc(disc) = media.content else { panic!("no disc") };
    (disc, media.notes)
}

fn id(record: u8, size_code: u8) -> SectorId {
    SectorId { cylinder: 0, head: 0, record, size_code }
}

fn binary(name: &str, size: usize) -> CpcFile {
    CpcFile {
        address: 0x4000,
        ..CpcFile::new(name.as_bytes(), CpcFileKind::Binary, noise(1, size))
    }
}

/// `10 RUN"loads"`
fn basic(name: &str, loads: &str) -> CpcFile {
    let line = [&[loads.len() as u8 + 8, 0, 10, 0, 0xCA, b'"'], loads.as_bytes(), b"\"\0\0\0"];
    CpcFile::new(name.as_bytes(), CpcFileKind::Basic, line.concat())
}

fn holding(format: DiscFormat, files: &[CpcFile]) -> Disc {
    let mut disc = Disc::blank(format);
    for file in files {
        disc.write_file(file).unwrap();
    }
    disc
}

fn names(disc: &Disc) -> Vec<String> {
    disc.files().iter().map(|file| file.name.to_string()).collect()
}

fn change_sector(disc: &mut Disc, cylinder: u8, record: u8, change: impl FnOnce(&mut Sector)) {
    let sectors = &mut disc.track_mut(cylinder, 0).unwrap().sectors;
    change(sectors.iter_mut().find(|sector| sector.id.record == record).unwrap());
}

/// An unformatted track, and one with a weak sector of 128 bytes and a deleted one that is cut short.
pub fn protected_dsk() -> Vec<u8> {
    let mut bytes = vec![0; 0x200];
    let mut put = |at: usize, part: &[u8]| bytes[at..at + part.len()].copy_from_slice(part);
    put(0, b"EXTENDED CPC DSK File\r\nDisk-Info\r\n");
    put(0x30, &[2, 1, 0, 0, 0, 3]);
    put(0x100, b"Track-Info\r\n");
    put(0x110, &[1, 0, 1, 2, 2, 2, 0x4E, 0xE5]);
    put(0x118, &[9, 8, 7, 0, 0x20, 0x20, 0x80, 1]);
    put(0x120, &[1, 0, 0xFF, 6, 0, 0x40, 100, 0]);
    let data = [[1; 128], [2; 128], [3; 128], [4; 128]].concat();
    [&bytes[..], &data, b"Offset-Info\r\n\0\0", &words(&[0, 6250, 146, 800])].concat()
}

#[test]
fn an_extended_dsk_has_its_fields_where_the_specification_says() {
    let (disc, notes) = read_disc(&protected_dsk());
    assert_eq!((disc.cylinders(), disc.sides(), disc.track(0, 0), notes.len()), (2, 1, None, 0));
    let track = disc.track(1, 0).unwrap();
    assert_eq!((track.gap, track.filler, track.length), (0x4E, 0xE5, Some(6250)));
    let [weak, deleted] = &track.sectors[..] else { panic!("two sectors") };
    assert_eq!(weak.id, SectorId { cylinder: 9, head: 8, record: 7, size_code: 0 });
    assert!(weak.has_error() && !weak.is_deleted() && deleted.is_deleted());
    assert_eq!(
        [0, 1, 2, 3].map(|nth| weak.copy(nth)),
        [&[1; 128], &[2; 128], &[3; 128], &[1; 128]]
    );
    assert_eq!((deleted.data(), deleted.position), (&[4; 100][..], Some(800)));
    assert_eq!(read_disc(&disc.to_dsk()).0, disc);
}

#[test]
fn an_ordinary_disc_is_a_plain_dsk() {
    let bytes = Disc::blank(DiscFormat::Data).to_dsk();
    assert!(bytes.starts_with(b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n"));
    assert_eq!((bytes.len(), &bytes[0x30..0x34]), (194_816, &[40, 1, 0, 0x13][..]));
    let records: Vec<u8> = bytes[0x11A..].iter().step_by(8).take(9).copied().collect();
    assert_eq!(records, [0xC1, 0xC6, 0xC2, 0xC7, 0xC3, 0xC8, 0xC4, 0xC9, 0xC5]);
}

#[test]
fn a_write_leaves_a_clone_alone_and_shares_the_other_tracks() {
    let before = Disc::blank(DiscFormat::Data);
    let mut after = before.clone();
    change_sector(&mut after, 3, 0xC1, |sector| sector.write(&[7; 512], true));
    assert!(before == Disc::blank(DiscFormat::Data) && before != after);
    assert!(std::ptr::eq(before.track(4, 0).unwrap(), after.track(4, 0).unwrap()));
}

#[test]
fn a_track_formatted_past_what_a_file_holds_is_still_written() {
    let mut disc = Disc::unformatted();
    disc.set_track(0, 1, Track::formatted((0..32).map(|record| id(record, 6)), 6, 1, 9));
    let (found, _) = read_disc(&disc.to_dsk());
    let sectors = &found.track(0, 1).unwrap().sectors;
    assert_eq!((sectors.len(), sectors[31].id, sectors[31].data()[2000]), (32, id(31, 6), 9));
}

#[test]
fn a_dsk_that_is_cut_short_gives_what_it_has_and_says_so() {
    let bytes = holding(DiscFormat::Data, &[binary("A", 100), binary("B", 20_000)]).to_dsk();
    let (disc, notes) = read_disc(&bytes[..0x100 + 2 * 0x1300 + 0x900]);
    assert!(notes[0].contains("track 2") && notes[0].contains("cut short"), "{notes:?}");
    assert_eq!(disc.files().iter().map(|file| file.intact).collect::<Vec<_>>(), [true, false]);
    assert!(read_error(&bytes[..0x180], "").contains("cut short"));
}

#[test]
fn other_disc_images_are_refused_by_name() {
    let mut plus_3 = Disc::blank(DiscFormat::Ibm);
    change_sector(&mut plus_3, 1, 5, |sector| sector.write(&b"PLUS3DOS".repeat(64), false));
    let loader = CpcFile::new(b"DISK", CpcFileKind::Ascii, b"PLUS3DOS\x1a\x01\0\xff".repeat(40));
    let in_data_format = holding(DiscFormat::Data, std::slice::from_ref(&loader));
    let for_both = holding(DiscFormat::Data, &[loader, basic("GAME", "x")]);
    assert!(read_disc(&for_both.to_dsk()).0 == for_both);
    let (mut pcw, mut boot) = (Disc::blank(DiscFormat::Ibm), [0; 512]);
    boot[..6].copy_from_slice(&[0, 0, 40, 9, 2, 255 - 51]);
    change_sector(&mut pcw, 0, 1, |sector| sector.write(&boot, false));
    for (bytes, name, wanted) in [
        (&plus_3.to_dsk()[..], "a.dsk", "ZX Spectrum +3"),
        (&in_data_format.to_dsk(), "a.dsk", "ZX Spectrum +3"),
        (&pcw.to_dsk(), "a.dsk", "PCW"),
        (b"CAPS\0\0\0\x0C....", "a.dsk", "IPF"),
        (b"HXCPICFE\0", "a", "HFE"),
        (b"SINCLAIR\x01", "a", "SCL"),
        (b"SCP\x19\x70\0\0\0", "a.scp", "SCP"),
    ] {
        assert!(read_error(bytes, name).contains(wanted), "{wanted}");
    }
}

#[test]
fn each_format_has_the_room_that_the_manual_gives() {
    for (format, room) in
        [(DiscFormat::Data, 178), (DiscFormat::System, 169), (DiscFormat::Ibm, 154)]
    {
        let mut disc = Disc::blank(format);
        assert_eq!((disc.format(), disc.free_kilobytes()), (Some(format), Some(room)));
        let text = CpcFile::new(b"ALL", CpcFileKind::Ascii, b"a line.\n".repeat(room * 128));
        disc.write_file(&text).unwrap();
        let full = read_disc(&disc.to_dsk()).0;
        assert!(full.files()[0].content == text);
        let refused = disc.write_file(&binary("MORE", 1)).unwrap_err();
        assert_eq!(refused.to_string(), "the disc is full: MORE.BIN takes 1K, and 0K is free");
        assert!(disc == full);
    }
}

#[test]
fn a_directory_holds_64_entries_and_no_name_twice() {
    let files: Vec<CpcFile> = (0..63).map(|number| binary(&format!("F{number}"), 1)).collect();
    let mut disc = holding(DiscFormat::Data, &files);
    assert!(matches!(disc.write_file(&binary("f7.bin", 1)), Err(DiscError::Exists(_))));
    assert!(matches!(disc.write_file(&binary("TWO", 17_000)), Err(DiscError::DirectoryFull(_))));
    assert_eq!(disc.write_file(&binary("my last_one", 1)).unwrap().to_string(), "MYLASTON.BIN");
}

#[test]
fn attributes_users_and_erased_files_are_read() {
    let mut disc = holding(DiscFormat::Data, &["A", "B", "C"].map(|name| binary(name, 1)));
    change_sector(&mut disc, 0, 0xC1, |sector| {
        let mut data = sector.data().to_vec();
        (data[0], data[32], data[32 + 9], data[64 + 10]) = (0xE5, 3, 0x80 | b'B', 0x80 | b'I');
        sector.write(&data, false);
    });
    let files = disc.files().into_iter().map(|file| (file.user, file.read_only, file.hidden));
    assert_eq!(files.collect::<Vec<_>>(), [(3, true, false), (0, false, true)]);
    assert_eq!(names(&disc), ["B.BIN", "C.BIN"]);
}

#[test]
fn a_file_with_no_header_ends_at_ctrl_z_only_if_it_is_text() {
    let program = [&noise(9, 250)[..], b"\x1a12345"].concat();
    let files = [("A.TXT", b"Hello\r\n".to_vec()), ("B.COM", program), ("C", Vec::new())];
    let files = files.map(|(name, data)| CpcFile::new(name.as_bytes(), CpcFileKind::Ascii, data));
    let found = holding(DiscFormat::Data, &files).files().into_iter().map(|file| file.content);
    assert_eq!(found.collect::<Vec<_>>(), files);
}

#[test]
fn a_disc_starts_its_likeliest_program() {
    let code = |name: &str| CpcFile { entry: 0x4000, ..binary(name, 9) };
    for (files, command, in_doubt) in [
        (vec![binary("DATA", 9), code("GAME")], Some("RUN\"GAME.BIN\""), false),
        (vec![basic("PART2", "x"), basic("PART1", "!part2")], Some("RUN\"PART1.BAS\""), false),
        (vec![code("GAME"), basic("GAME", "game.bin")], Some("RUN\"GAME.BAS\""), false),
        (vec![basic("HELP", "x"), code("DISC.")], Some("RUN\"DISC\""), false),
        (vec![basic("CHESS", "x"), basic("SNAKE", "x")], Some("RUN\"SNAKE.BAS\""), false),
        (vec![basic("OLD.BAK", "new"), basic("NEW", "x")], Some("RUN\"NEW.BAS\""), false),
        (vec![basic("CHESS", "x"), basic("LUDO", "x")], Some("RUN\"CHESS.BAS\""), true),
        (vec![basic("PART.BIN", "x"), code("UBI")], Some("RUN\"UBI.BIN\""), false),
        (vec![CpcFile { data: vec![0xFC; 400], ..basic("A", "x") }], None, true),
        (vec![binary("DATA", 9)], None, true),
    ] {
        let start = holding(DiscFormat::System, &files).start("games/Snake (1985).dsk");
        assert_eq!((start.command().as_deref(), start.is_in_doubt), (command, in_doubt));
    }
    let mut booting = holding(DiscFormat::System, &[]);
    change_sector(&mut booting, 0, 0x41, |sector| sector.write(&noise(1, 512), false));
    assert_eq!(booting.start("").command().unwrap(), "|CPM");
    booting.write_file(&code("PART.SDS")).unwrap();
    assert_eq!(booting.start("").command().unwrap(), "|CPM");
    booting.write_file(&basic("GAME", "x")).unwrap();
    assert_eq!(booting.start("").command().unwrap(), "RUN\"GAME.BAS\"");
}

#[test]
fn a_protected_disc_starts_as_amsdos_would_start_it() {
    let code = |name: &str| CpcFile { entry: 0x4000, ..binary(name, 9) };
    let with_extra = |format, cylinder, record, size_code| {
        let mut disc = holding(format, &[code("GAME")]);
        let id = SectorId { cylinder, head: 0, record, size_code };
        let mut extra = Track::formatted([id], size_code, 0x20, 0).sectors.remove(0);
        extra.write(&noise(1, id.size()), false);
        disc.track_mut(cylinder, 0).unwrap().sectors.insert(0, extra);
        disc.start("").command().unwrap()
    };
    assert_eq!(with_extra(DiscFormat::Data, 0, 0x41, 2), "|CPM");
    assert_eq!(with_extra(DiscFormat::Ibm, 0, 0x41, 2), "|CPM");
    // A decoy for the directory's first sector.
    assert_eq!(with_extra(DiscFormat::Ibm, 1, 1, 1), "RUN\"GAME.BIN\"");

    let mut hiding = holding(DiscFormat::Data, &[code("GAME.BAS"), code("GAME.BIN")]);
    change_sector(&mut hiding, 0, 0xC1, |sector| {
        let mut data = sector.data().to_vec();
        data[10] |= 0x80;
        sector.write(&data, false);
    });
    assert_eq!(hiding.start("").command().unwrap(), "RUN\"GAME.BAS\"");
}

#[test]
fn on_tape_files_have_the_order_and_names_in_which_they_are_loaded() {
    let files = [
        binary("SPARE", 9),
        binary("CODE", 3000),
        basic("MAIN", "!code"),
        basic("DISC", "main.bas"),
    ];
    let tape = holding(DiscFormat::Data, &files).to_tape("");
    let found: Vec<String> = tape.files().iter().filter_map(|file| file.content.name()).collect();
    assert_eq!(found, ["DISC.BAS", "MAIN.BAS", "CODE", "SPARE.BIN"]);
    assert_eq!(tape.files()[2].content, FileContent::Cpc(files[1].clone()));
}

#[test]
fn a_tape_goes_onto_a_disc_whole_or_not_at_all() {
    let blocks = |name| binary(name, 9).to_blocks(Timing::cpc(1000));
    let mut tape: Tape = ["LONG NAME 1", "LONG NAME 2", ""].into_iter().flat_map(blocks).collect();
    assert_eq!(
        names(&Disc::from_tape(&tape).unwrap().0),
        ["LONGNAME.BIN", "LONGNAM2.BIN", "UNNAMED.BIN"]
    );
    tape.record(Block::cpc(0x77, b"mine", Timing::cpc(1000)));
    assert_eq!(Disc::from_tape(&tape), Err(DiscError::NotAFile(7)));
    assert_eq!(Disc::from_tape(&spectrum_tape()), Err(DiscError::NoCpcFiles));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_tracks_come_back_from_a_dsk(
        tracks in proptest::collection::vec(
            (0..4_u8, 0..2_u8, proptest::collection::vec((any::<[u8; 3]>(), 0..4_u8, 0..700_usize), 0..40)),
            0..4,
        ),
    ) {
        let mut disc = Disc::unformatted();
        for (cylinder, side, sectors) in tracks {
            let mut track = Track::formatted([], 2, cylinder, side);
            for ([record, st1, st2], size_code, length) in sectors {
                let mut sector = Sector::new(id(record | 0x40, size_code), noise(7, length));
                (sector.st1, sector.st2) = (st1, st2);
                track.sectors.push(sector);
            }
            disc.set_track(cylinder, side, track);
        }
        prop_assert!(read_disc(&disc.to_dsk()) == (disc, Vec::new()));
    }

    #[test]
    fn any_directory_can_be_listed_and_written_to(seed: u32) {
        let mut disc = Disc::blank(DiscFormat::Data);
        let mut entries = noise(seed, 512);
        entries.chunks_mut(32).for_each(|entry| (entry[0], entry[12]) = (entry[0] & 1, entry[12] & 1));
        change_sector(&mut disc, 0, 0xC1, |sector| sector.write(&entries, false));
        let before = disc.files();
        prop_assert!(!names(&disc).concat().contains(char::is_control));
        disc.write_file(&binary("NEW", 900)).unwrap();
        let is_kept = |file: &DiscFile| !file.intact || disc.files().contains(file);
        prop_assert!(before.iter().all(is_kept));
    }
}
