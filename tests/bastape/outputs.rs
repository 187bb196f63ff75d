//! Models, discs, snapshots and sizes.

use crate::*;
use typein_builder::{BuildOptions, InMemory, build_listing};
use typein_media::{Medium, ModelId};

#[test]
fn the_model_chooses_the_basic() {
    let sandbox = with(&[("a.bas", "10 FILL 1:MODE 1"), ("b.bas", "#! model 128K\n10 PLAY \"c\"")]);
    bastape(&sandbox, "check a.bas").assert_failed(1, &["1.1"]);
    assert_eq!(bastape(&sandbox, "a.bas --model 6128").success(), "a.cdt\n");
    assert_eq!(bastape(&sandbox, "b.bas").success(), "b.tap\n");
    bastape(&sandbox, "b.bas --model 48k").assert_failed(1, &["PLAY"]);
    bastape(&sandbox, "b.bas --dialect locomotive").assert_failed(1, &["b.bas:1:10", "128K"]);
    bastape(&sandbox, "a.bas --model 600").assert_failed(2, &["6128"]);
    for (listing, model) in [
        ("#! model plus2\n10 CLS", Some(ModelId::SpectrumPlus2)),
        ("10 FILL 1:MODE 1", Some(ModelId::Cpc6128)),
        ("10 MODE 1", None),
    ] {
        let (files, options) = (InMemory::default(), BuildOptions::default());
        let outcome = build_listing("a.bas".as_ref(), listing.as_bytes(), &files, &options);
        assert_eq!(outcome.product.unwrap().model, model);
    }
}

#[test]
fn the_bytes_free_are_those_that_the_rom_has() {
    let sandbox = with(&[("a.bas", "10 MODE 1:PRINT \"free\";FRE(0)")]);
    let json: serde_json::Value = bastape(&sandbox, "a.bas --json").success().parse().unwrap();
    assert_eq!(json["used"], files(&sandbox, "a.cdt")[0].data().len());
    play(&sandbox, CPCEMU, "a.cdt", &["timeout 300", &format!("expect free {}", json["free"])]);
    let told = bastape(&sandbox, "a.bas --size");
    assert_eq!(told.stderr, format!("{} bytes used, {} bytes free\n", json["used"], json["free"]));
    assert_eq!(told.success(), "a.cdt\n");
    let lines: String = (1..100).map(|line| format!("{line} REM {}\n", "x".repeat(90))).collect();
    sandbox.write("big.bas", lines);
    bastape(&sandbox, "big.bas --model 16k").assert_failed(1, &["room for 8708"]);
}

#[test]
fn a_snapshot_has_all_that_the_program_loads_as_it_starts() {
    let sandbox = with(&[
        (
            "zx.bas",
            "#! code x.bin at=50000\n10 LOAD \"\"CODE : PAUSE 50: PRINT \"got \";PEEK 50000",
        ),
        (
            "cpc.bas",
            "#! code x.bin at=30000\n10 MEMORY 29999:LOAD \"!x\":FOR i=1 TO 500:NEXT:PRINT \"got\";PEEK(30000)",
        ),
        ("later.bas", "#! code x.bin at=50000\n10 PRINT \"got 42\": PAUSE 0: LOAD \"\"CODE"),
        ("bad.bas", "#! code x.bin at=30000\n10 MODE 1:LOAD \"!x\""),
        ("x.bin", "*"),
    ]);
    for (listing, output, emulator) in [
        ("zx", "a.sna", ZXEMU),
        ("zx", "a.z80", ZXEMU),
        ("zx", "a.szx", ZXEMU),
        ("cpc", "a.sna", CPCEMU),
        ("later", "a.szx", ZXEMU),
    ] {
        let said = bastape(&sandbox, &format!("{listing}.bas -o {output}"));
        assert_eq!(said.stderr.ends_with("as it starts: x\n"), listing == "later", "{said:?}");
        play(&sandbox, emulator, output, &["timeout 200", "expect got 42"]);
    }
    bastape(&sandbox, "bad.bas -o b.sna").assert_failed(1, &["stops while it loads"]);
    assert!(!sandbox.path("b.sna").exists());
}

const ON_DISC: &str = "#! loading-screen p.scr\n#! code x.bin at=30000\n#! text notes.txt
10 MEMORY 29999:LOAD \"!x\":OPENIN \"notes\":LINE INPUT #9,a$:CLOSEIN
20 PRINT a$;PEEK(30000);PEEK(&FFFF)";

fn with_disc() -> Sandbox {
    let sandbox = with(&[("game.bas", ON_DISC), ("x.bin", "*"), ("notes.txt", "got")]);
    sandbox.write("p.scr", [7; 16384]);
    assert_eq!(bastape(&sandbox, "game.bas -o game.dsk").stderr, "");
    sandbox
}

#[test]
fn run_starts_a_disc_with_its_loader_and_its_files() {
    let media = typein_media::read(&with_disc().read("game.dsk"), "", None).unwrap();
    let Medium::Disc(disc) = media.content else { panic!() };
    let names: Vec<String> = disc.files().iter().map(|file| file.name.to_string()).collect();
    assert_eq!(names, ["GAME.BAS", "GAME.PIC", "GAME.PRG", "X.BIN", "NOTES"]);
    let spec = typein_cpc::MODELS.iter().find(|spec| spec.id == ModelId::Cpc6128).unwrap();
    let rom = |name: &&str| typein_firmware::obtain_named(name, |_| {}).unwrap();
    let mut cpc = spec.switch_on(&Vec::from_iter(spec.roms.iter().map(rom))).unwrap();
    cpc.drives_mut().unwrap().insert(typein_machine::Drive::A, disc);
    assert!(cpc.boot(0) && cpc.enter_command(b"RUN\"game"));
    let shows = (0..3000).any(|frame| {
        cpc.run_frame();
        frame % 50 == 0 && cpc.text().contains("got 42  7")
    });
    assert!(shows, "{}", cpc.text());
}

#[test]
fn what_a_disc_cannot_hold_is_named() {
    let sandbox = with(&[("x.bin", &"x".repeat(40000))]);
    let five: String = (1..6).map(|n| format!("#! code x.bin at=1 name=n{n}\n")).collect();
    for (listing, status, says) in [
        ("#! dialect sinclair\n10 CLS", 1, "only a CPC"),
        ("#! code x.bin at=1 name=a\n10 CLS", 1, "both this file and the program"),
        (&format!("{five}10 CLS"), 1, "the disc is full"),
        ("#! name \"my long name\"\n10 CLS", 0, "is called `MYLONGNA.BAS`"),
        ("10 OPENIN \"!\"", 0, "needs a name"),
        ("10 OPENOUT \"!\"", 0, "needs a name"),
    ] {
        sandbox.write("a.bas", listing);
        let said = bastape(&sandbox, "a.bas -o a.dsk");
        assert!(said.status == Some(status) && said.stderr.contains(says), "{said:?}");
    }
}

#[test]
#[ignore = "needs libdsk-utils and cpmtools"]
fn cpmtools_reads_our_disc() {
    let sandbox = with_disc();
    sandbox
        .run("dsktrans", &["-otype", "raw", "-format", "cpcdata", "game.dsk", "game.raw"])
        .success();
    let tool = |name, rest: &[&str]| {
        sandbox.run(name, &[&["-f", "cpcdata", "-T", "raw,cpcdata", "game.raw"], rest].concat())
    };
    assert_eq!(tool("cpmls", &[]).success(), "0:\ngame.bas\ngame.pic\ngame.prg\nnotes\nx.bin\n");
    tool("cpmcp", &["0:game.pic", "picture"]).success();
    assert_eq!(sandbox.read("picture")[128..], [7; 16384]);
    tool("cpmcp", &["0:notes", "text"]).success();
    assert!(sandbox.read("text").starts_with(b"got\r\n\x1a"));
}

#[test]
fn a_page_has_only_its_own_roms_and_replaces_only_a_page() {
    let sandbox = with(&[("a.bas", "10 FILL 1:MODE 1"), ("mine.html", "<p>My home page</p>")]);
    let page = |arguments: &str| {
        let outcome = bastape(&sandbox, arguments);
        assert!(outcome.stderr.contains("Amstrad's notice"), "{outcome:?}");
        String::from_utf8(sandbox.read(outcome.success().trim())).unwrap()
    };
    let roms = |html: &str| {
        Vec::from_iter(typein_firmware::names().filter(|it| html.contains(&format!("[\"{it}\","))))
    };

    let html = page("a.bas --model 6128 -o a.html --title </title>&{{game}}");
    assert!(html.len() < 1_000_000 && html.contains("Amstrad have kindly given"));
    assert!(html.contains("<title>&lt;/title>&amp;{{game}}</title>"));
    assert_eq!(roms(&html), ["cpc6128.rom", "amsdos.rom"]);
    sandbox.write("b.bas", "10 BORDER 1: PAUSE 0");
    bastape(&sandbox, "b.bas").success();
    assert_eq!(roms(&page("convert b.tap a.html")), ["48.rom"]);
    assert_eq!(roms(&page("convert b.tap a.html --model 128k")), ["128-0.rom", "128-1.rom"]);

    bastape(&sandbox, "convert b.tap a.html --model 464").assert_failed(1, &["b.tap", "464"]);
    bastape(&sandbox, "b.bas -o mine.html").assert_failed(1, &["mine.html"]);
    assert_eq!(sandbox.read("mine.html"), b"<p>My home page</p>");
}
