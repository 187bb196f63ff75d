//! Discs through the commands, and against libdsk and cpmtools.

use crate::fuse_utils::run;
use crate::*;

/// `10 PRINT "Test"`
const CPC_PROGRAM: &[u8] = b"\x0D\0\x0A\0\xBF \"Test\"\0\0\0";

fn cpc_files() -> [CpcFile; 3] {
    let code = CpcFile::new(b"CODE.BIN", CpcFileKind::Binary, pattern(40_000));
    [
        CpcFile::new(b"GAME.BAS", CpcFileKind::Basic, CPC_PROGRAM.to_vec()),
        CpcFile { address: 0x1000, ..code },
        CpcFile::new(b"SCORES.CSV", CpcFileKind::Ascii, b"Ann,12\r\n".to_vec()),
    ]
}

fn cdt() -> Vec<u8> {
    tzx(&cpc_files().iter().flat_map(|file| file.to_blocks(Timing::cpc(2000))).collect())
}

fn with_disc() -> Sandbox {
    let sandbox = holding("a.cdt", cdt());
    bastape(&sandbox, &["convert", "a.cdt", "a.dsk"]).success();
    sandbox
}

#[test]
fn a_tape_survives_a_trip_through_a_disc() {
    let sandbox = with_disc();
    bastape(&sandbox, &["convert", "a.dsk", "b.cdt"]).success();
    assert!(sandbox.read("b.cdt") == cdt());
}

#[test]
fn a_disc_is_described_listed_and_extracted() {
    let sandbox = with_disc();
    let info = bastape(&sandbox, &["info", "a.dsk"]).success();
    for wanted in ["data format, 136K free", "Starts with: RUN\"GAME.BAS\"", "40000  address 4096"]
    {
        assert!(info.contains(wanted), "{info}");
    }
    let json = bastape(&sandbox, &["info", "a.dsk", "--json"]).success();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&json["sectors"], &json["files"][2]["name"]), (&360.into(), &"SCORES.CSV".into()));
    let listing = bastape(&sandbox, &["list", "a.dsk", "--name", "game"]).success();
    assert!(listing.ends_with("10 PRINT \"Test\"\n"), "{listing}");
    bastape(&sandbox, &["list", "a.dsk", "--name", "code"]).assert_failed(1, &["called code"]);
    bastape(&sandbox, &["extract", "a.dsk", "-d", "out"]).success();
    for (name, file) in ["GAME.prg", "CODE.BIN", "SCORES.CSV"].into_iter().zip(cpc_files()) {
        assert!(sandbox.read(format!("out/{name}")) == file.data, "{name}");
    }
    bastape(&sandbox, &["extract", "a.cdt", "-d", "tape"]).success();
    assert_eq!(names_in(&sandbox, "tape"), ["CODE.BIN.bin", "GAME.BAS.prg", "SCORES.CSV"]);
}

#[test]
fn what_a_disc_cannot_hold_or_give_is_reported() {
    let sandbox = with_disc();
    sandbox.write("a.tap", tap(&spectrum_tape()));
    sandbox.write("cut.dsk", &sandbox.read("a.dsk")[..20_000]);
    sandbox.write("notes.dsk", "my notes\n");
    for (from, to, words) in [
        ("a.tap", "b.dsk", "for the CPC"),
        ("a.dsk", "b.tap", ".cdt"),
        ("a.cdt", "notes.dsk", "would replace"),
        ("cut.dsk", "part.cdt", "2 of its 3 files"),
    ] {
        bastape(&sandbox, &["convert", from, to]).assert_failed(1, &[words]);
    }
    assert_eq!(
        names_in(&sandbox, ""),
        ["a.cdt", "a.dsk", "a.tap", "cut.dsk", "notes.dsk", "part.cdt"]
    );
}

#[test]
#[ignore = "needs libdsk-utils and cpmtools"]
fn discs_go_both_ways_with_libdsk_and_cpmtools() {
    let [_, code, _] = cpc_files();
    for (format, name, geometry) in [
        (DiscFormat::Data, "cpcdata", "cpcdata"),
        (DiscFormat::System, "cpcsys", "cpcsys"),
        (DiscFormat::Ibm, "ibmpc-514ss", "ibm160"),
    ] {
        let mut disc = Disc::blank(format);
        cpc_files().iter().for_each(|file| _ = disc.write_file(file).unwrap());
        let sandbox = holding("ours.dsk", disc.to_dsk());
        run(&sandbox, &format!("fsck.cpm -n -f {name} -T dsk ours.dsk"));
        run(&sandbox, &format!("cpmcp -f {name} -T dsk ours.dsk 0:code.bin copied.bin"));
        assert!(sandbox.read("copied.bin").starts_with(&code.to_amsdos()), "{name}");
        for kind in ["dsk", "edsk"] {
            run(&sandbox, &format!("dskform -type {kind} -format {geometry} {kind}.dsk"));
            run(&sandbox, &format!("cpmcp -f {name} -T {kind} {kind}.dsk copied.bin 0:x.bin"));
            bastape(&sandbox, &["extract", &format!("{kind}.dsk"), "-d", kind]).success();
            assert!(sandbox.read(format!("{kind}/X.BIN")) == code.data, "{name} {kind}");
        }
    }
}

#[test]
#[ignore = "needs libdsk-utils"]
fn libdsk_copies_each_format_and_reads_our_extended_dsk() {
    let formats = [(DiscFormat::Data, "cpcdata"), (DiscFormat::Ibm, "ibm160")];
    for (format, name) in formats {
        let mut disc = Disc::blank(format);
        cpc_files().iter().for_each(|file| _ = disc.write_file(file).unwrap());
        // A track that a plain DSK cannot hold.
        disc.set_track(40, 0, Track::formatted([SectorId::default()], 1, 0, 0));
        let sandbox = holding("ours.dsk", disc.to_dsk());
        assert!(sandbox.read("ours.dsk").starts_with(b"EXTENDED"));
        run(
            &sandbox,
            &format!("dsktrans -itype edsk -otype dsk -format {name} ours.dsk theirs.dsk"),
        );
        let theirs = read(&sandbox.read("theirs.dsk"), "", None).unwrap().content;
        assert!(matches!(theirs, Medium::Disc(theirs) if theirs.files() == disc.files()), "{name}");
    }
}
