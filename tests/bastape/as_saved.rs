//! Tables, code and listings as other programs save them.

use crate::*;
use typein_media::{CpcFile, CpcFileKind};

/// The array's bytes, or what is wrong.
fn array(sandbox: &Sandbox, directive: &str, text: &str) -> Result<Vec<u8>, String> {
    sandbox.write(directive.split(' ').next().unwrap(), text);
    sandbox.write("a.bas", format!("#! data {directive}\n10 BEEP 1,1"));
    let outcome = bastape(sandbox, "a.bas --format short");
    match outcome.status {
        Some(0) => Ok(files(sandbox, "a.tap")[1].data().to_vec()),
        _ => Err(outcome.stderr),
    }
}

#[test]
fn a_table_is_the_same_however_a_spreadsheet_saved_it() {
    let sandbox = Sandbox::default();
    let clean = array(&sandbox, "t.txt", "1.5 0 -3\n4 5 6").unwrap();
    for (directive, saved) in [
        ("t.csv", "\u{feff}\"1.5\",\"0\",\"−3\"\r\n\"4\",\"5\",\"6\"\r\n"),
        ("t.csv", "1,5;0;-3\n4;5;6\n"),
        ("t.csv", "sep=;\n1.5;0;-3\n4;5;6\n"),
        ("t.csv", ",,,,\n,1.5,0,-3,\n,,,,\n,4,5,6,\n,,,,\n"),
        ("t.tsv decimal=comma", "1,5\t0\t-3\n4\t5\t6\n"),
        ("t.csv skip=1 empty=0", "a,b,c\n1.5,,-3\n4,5,6\n"),
        ("t.txt", "#x,y\n#TODO\n#X/Y of each\n#7,8,9\n1.5\t0\t-3\n4\t\t5\t6\n"),
        ("t.txt", "#####\n1.5,\t0, -3,\n4 5 6\n"),
    ] {
        assert_eq!(array(&sandbox, directive, saved).as_ref(), Ok(&clean), "{saved:?}");
    }
    let kept = array(&sandbox, "t.csv empty=0", ",1,\n,,\n,2,");
    assert_eq!(kept, array(&sandbox, "t.txt", "0 1 0\n0 0 0\n0 2 0"));
    let strings = array(&sandbox, "t.txt array=a$", "a, \"b\"\nc");
    assert_eq!(array(&sandbox, "t.csv array=a$", "\"a, \"\"b\"\"\"\nc"), strings);
}

#[test]
fn no_cell_is_dropped_or_guessed_at() {
    let sandbox = Sandbox::default();
    for (name, saved, place, says) in [
        ("t.csv", "1,2\n#N/A,4\n", "2:1", "#N/A"),
        ("t.csv", "1\n#DIV/0!\n3\n", "2:1", "#DIV/0!"),
        ("t.csv", "1;2\n#WERT!;4\n", "2:1", "#WERT!"),
        ("t.csv", "1,2\n#N/A,\"4\"\n", "2:1", "#N/A"),
        ("t.csv", "1,2\n#n/a,50%\n", "2:1", "#n/a"),
        ("t.csv", "1;2\n#N/D;none\n", "2:1", "#N/D"),
        ("t.csv", "1\n#N/A Field Not Applicable\n3\n", "2:1", "#N/A"),
        ("t.csv", "1,2\n####,4\n", "2:1", "####"),
        ("t.csv", "1,,3\n4,,6\n", "1:3", "empty=0"),
        ("t.txt", "1,2,\n,5,6\n", "2:1", "empty"),
        ("t.txt", "1\t\t3\n4\t5\t\n", "1:3", "empty"),
        ("t.csv", "1\n\n3\n", "2:1", "empty"),
        ("t.txt", "1,5\t2,5\n", "1:1", "decimal=comma"),
        ("t.csv", "\"1,234\",5\n", "1:2", "thousands"),
        ("t.csv", "1.234;5,5\n", "1:1", "thousands"),
        ("t.csv", "x,y\n1,2\n", "1:1", "skip=1"),
    ] {
        let said = array(&sandbox, name, saved).expect_err(saved);
        assert!(said.contains(&format!("{name}:{place}")) && said.contains(says), "{said}");
    }
}

#[test]
fn a_header_is_not_taken_for_code_and_the_contents_can_be_had() {
    let code = b"\x01\x2a\x00\xc9";
    let sandbox = with(&[("src.bin", "; mine\n org 40000\nstart:\n ld bc,42\n ret\n")]);
    let file = CpcFile::new(b"x", CpcFileKind::Binary, code.to_vec());
    sandbox.write("amsdos.bin", CpcFile { address: 40000, ..file }.to_amsdos());
    let header = [&b"\x13\0\0\x03xxxxxxxxxx\x04\0\x40\x9c\0\x80\x5b"[..], b"\x06\0\xff"];
    sandbox.write("tap.bin", [&header.concat()[..], code, b"\x1d"].concat());
    let mut plus3dos = b"PLUS3DOS\x1a\x01\0\x84\0\0\0\x03\x04\0\x40\x9c".to_vec();
    plus3dos.resize(127, 0);
    plus3dos.push(plus3dos.iter().copied().fold(0, u8::wrapping_add));
    sandbox.write("plus3.bin", [&plus3dos[..], code].concat());
    let build = |words: String| {
        sandbox.write("a.bas", format!("#! code {words}\n10 LOAD \"\"CODE : PRINT USR 40000"));
        bastape(&sandbox, "a.bas")
    };
    for (name, what) in [
        ("amsdos.bin", "AMSDOS"),
        ("tap.bin", "TAP"),
        ("plus3.bin", "PLUS3DOS"),
        ("src.bin", "#! asm"),
    ] {
        let said = build(format!("{name} at=40000"));
        assert!(said.status == Some(0) && said.stderr.contains(what), "{said:?}");
        assert_eq!(build(format!("{name} at=40000 raw")).stderr, "");
        assert_eq!(files(&sandbox, "a.tap")[1].data(), sandbox.read(name));
        if name != "src.bin" {
            build(format!("{name} contents")).success();
            play(&sandbox, ZXEMU, "a.tap", &["expect 42"]);
        }
    }
}

#[test]
fn text_that_a_cpc_saved_keeps_every_code_and_ends_at_ctrl_z() {
    let sandbox = Sandbox::default();
    let tape = |listing: &[u8]| {
        sandbox.write("a.bas", listing);
        bastape(&sandbox, "a.bas --dialect locomotive").success();
        sandbox.read("a.cdt")
    };
    for code in (0..=255).filter(|&code| code != b'"' && !(b'#'..=b'~').contains(&code)).step_by(3)
    {
        let saved = [&b"10 a$=\""[..], &[code], b"\"\r\n20 PRINT a$\r\n"].concat();
        assert_eq!(
            tape(&saved),
            tape(format!("10 a$=\"\\{{{code}}}\"\n20 PRINT a$").as_bytes()),
            "{code}"
        );
    }
    let written = tape(b"10 a$=\"A\\{10}\\{10}B\\{13}\\{10}C\"\n20 CLS");
    assert_eq!(tape(b"10 a$=\"A\n\r\n\rB\r\nC\"\r\n20 CLS\r\n\x1a30 left\0over\xe5"), written);
    // Windows has its punctuation at these codes.
    for code in [0x91, 0x93, 0x94, 0xa7, 0xa9, 0xb1, 0x85, 0x92, 0x96, 0x97, 0xa0] {
        let end: &[u8] =
            if matches!(code, 0x85 | 0x92 | 0x96 | 0x97 | 0xa0) { b"\x1a" } else { b"" };
        let saved = [&b"10 a$=\"A"[..], &[code], b"B\"\r\n", end].concat();
        assert_eq!(tape(&saved), tape(format!("10 a$=\"A\\{{{code}}}B\"").as_bytes()), "{code}");
    }
    let windows = b"10 PRINT \"it\x92s \xa9 1985, \xa35\"\r\n";
    assert_eq!(tape(windows), tape("10 PRINT \"it's © 1985, £5\"".as_bytes()));
}

#[test]
fn what_the_rom_saves_as_text_builds_back_to_the_same_program() {
    let codes = [1, 9, 10, 10, 65, 10, 27, 127, 145, 150, 163, 169, 240, 255, 10];
    let string: String = codes.iter().map(|code| format!("\\{{{code}}}")).collect();
    let sandbox =
        with(&[("a.bas", &format!("10 a$=\"{string}\"\n20 SAVE \"!a\",A:END\n30 REM x\\{{10}}y"))]);
    bastape(&sandbox, "a.bas --dialect locomotive --name A").success();
    play(&sandbox, CPCEMU, "a.cdt --save-tape saved.cdt", &["wait 1500"]);
    sandbox.write("b.bas", files(&sandbox, "saved.cdt")[0].data());
    bastape(&sandbox, "b.bas").success();
    assert_eq!(files(&sandbox, "b.cdt")[0].data(), files(&sandbox, "a.cdt")[0].data());
    let listed = bastape(&sandbox, "list a.cdt").success();
    assert_eq!(bastape(&sandbox, "list saved.cdt").success(), listed);
    sandbox.write("A.txt", sandbox.read("b.bas"));
    assert_eq!(bastape(&sandbox, "list A.txt").success(), listed);
}
