//! What the commands may write, read and show.

use crate::*;
use std::io::{Cursor, Write};
use std::process::Stdio;

const GAME: &str = "10 BEEP 1,0\n";

#[test]
fn an_output_never_replaces_another_kind_of_file() {
    let sandbox = with(&[("a.bas", GAME), ("b.bas", GAME), ("b.tap", GAME), ("notes", "my notes")]);
    bastape(&sandbox, "a.bas -o b.tap").assert_failed(1, &["b.tap", "a listing"]);
    bastape(&sandbox, "a.bas b.bas").assert_failed(1, &["b.tap", "a listing"]);
    assert!(!sandbox.path("a.tap").exists());
    sandbox.write("odd.bas", b"# \xef\xf0\xe8\xe2\n# \xec\xe8\xf0\n# \xe4\xe0\n5\n10 BEEP 1,0\n");
    for _ in 0..2 {
        bastape(&sandbox, "renumber odd.bas -o d.bas").success();
        for arguments in ["a.bas", "a.bas -o a.wav", "renumber a.bas -o c.bas"] {
            bastape(&sandbox, arguments).success();
        }
    }
    for other in ["a.tap", "a.wav", "notes"] {
        let before = sandbox.read(other);
        bastape(&sandbox, &format!("renumber a.bas -o {other}")).assert_failed(1, &[other]);
        assert_eq!(sandbox.read(other), before);
    }
    assert_eq!(sandbox.read("b.tap"), GAME.as_bytes());
}

#[test]
fn an_output_never_replaces_what_any_listing_of_the_run_reads() {
    let faulty = "#! code a.tap at=1 raw\n#! data lines.bas array=a$\n10 BEEP 1";
    let sandbox = with(&[("a.bas", GAME), ("b.bas", faulty), ("lines.bas", GAME)]);
    bastape(&sandbox, "a.bas").success();
    bastape(&sandbox, "a.bas b.bas").assert_failed(1, &["a.tap", "reads that file"]);
    bastape(&sandbox, "renumber b.bas -o lines.bas").assert_failed(1, &["reads that file"]);
}

#[test]
fn renumbering_changes_only_the_numbers_in_any_encoding() {
    let listing = |comment: &[u8], [first, second]: [u16; 2]| {
        let lines = format!("\r\n{first} PAUSE 1\r{second} GO TO {first}\n\x1a");
        [b"# 1 ", comment, lines.as_bytes()].concat()
    };
    let wide = |unit: fn(u16) -> [u8; 2], bytes: Vec<u8>| {
        let units = [0xfeff].into_iter().chain(bytes.into_iter().map(u16::from));
        units.map(|it| if it == 0xff { 0xd800 } else { it }).flat_map(unit).collect()
    };
    let files: [&dyn Fn([u16; 2]) -> Vec<u8>; 6] = [
        &|numbers| listing(b"\x83\x51\x81\x5b\x83\x80", numbers),
        &|numbers| listing(b"\xe9\xe7\xe0\xa0 \x85\x9d", numbers),
        &|numbers| ["\u{feff}".into(), listing("é🚀".as_bytes(), numbers)].concat(),
        &|numbers| wide(u16::to_le_bytes, listing(b"\xe9\xff.", numbers)),
        &|numbers| wide(u16::to_be_bytes, listing(b"\xe9", numbers)),
        &|[first, second]| {
            let rest = format!("\"\r\n{second} GOTO {first}\r\n\x1a1 junk");
            [format!("{first} a$=\"").as_bytes(), b"\xf0\n\r1", rest.as_bytes()].concat()
        },
    ];
    let sandbox = Sandbox::default();
    for file in files {
        sandbox.write("a.bas", file([1, 200]));
        bastape(&sandbox, "renumber a.bas -o a.bas").success();
        assert_eq!(sandbox.read("a.bas"), file([10, 20]));
    }
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zipped_listing_reads_its_zip_and_nothing_else() {
    let sandbox = with(&[("own.bin", "on the disc"), ("beside.bin", "x")]);
    let zipped = |name: &str| {
        let listing = format!("#! code \"{name}\" at=50000\n{GAME}");
        sandbox.write("a.zip", zip(&[("src/game.bas", &listing), ("Own.bin", "in the zip")]));
        bastape(&sandbox, "a.zip")
    };
    zipped("../own.bin").success();
    assert_eq!(files(&sandbox, "a.tap")[1].data(), b"in the zip");
    zipped("../beside.bin").assert_failed(1, &["game.bas:1:9", "no such file"]);
    for outside in ["../../beside.bin", sandbox.path("beside.bin").to_str().unwrap()] {
        assert_eq!(zipped(outside).status, Some(1));
    }
}

#[test]
fn each_file_from_outside_the_listings_folder_gets_a_note() {
    let listing = format!("#! code ../up.bin at=1\n#! code sub/../sub/in.bin at=1\n{GAME}");
    let sandbox = with(&[("src/a.bas", &listing), ("up.bin", "x"), ("src/sub/in.bin", "x")]);
    let said = bastape(&sandbox, "check src/a.bas --strict");
    assert_eq!((said.status, said.stderr.lines().count()), (Some(0), 1), "{said:?}");
    assert!(said.stderr.starts_with("note:") && said.stderr.contains("up.bin"), "{said:?}");
}

#[cfg(unix)]
#[test]
fn no_name_puts_a_control_code_on_the_terminal() {
    let name = "a\x1b[2J\u{9b}";
    let sandbox = with(&[(&format!("{name}.bas"), "10 BEEP 1,x")]);
    for arguments in
        ["@.bas", "@.bas --json", "@.bas -o @", "check @", "@.bas --@", "source warlock -d @"]
    {
        let said = bastape(&sandbox, &arguments.replace('@', name));
        let all = said.stdout + &said.stderr;
        assert!(all.contains("2J") && !all.contains(['\x1b', '\u{9b}']), "{all:?}");
    }
    let json = bastape(&sandbox, &format!("{name}.bas --json")).success();
    let last: serde_json::Value = json.lines().last().unwrap().parse().unwrap();
    assert_eq!(last["tape"], format!("{name}.tap"));
}

#[test]
fn a_closed_standard_output_changes_neither_the_work_nor_the_status() {
    let sandbox = with(&[("a.bas", GAME), ("b.bas", GAME), ("bad.bas", "10 BEEP")]);
    for (arguments, status) in
        [("a.bas b.bas", 0), ("check bad.bas --json", 1), ("renumber a.bas", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(BASTAPE);
        command.args(arguments.split(' ')).stdout(writer).stderr(Stdio::null());
        assert_eq!(command.status().unwrap().code(), Some(status), "{arguments}");
    }
    assert!(sandbox.path("b.tap").exists());
}
