//! `build`, `check` and `renumber` as commands.

use crate::*;
use typein_basic::Dialect;
use typein_media::SpectrumFileKind;

const SPECTRUM: &str = "10 BEEP 1,0: PRINT \"£5\"\n20 GO TO 10\n";
const CPC: &str = "10 MODE 1:PRINT \"£5\"\n20 GOTO 10\n";
const EITHER: &str = "10 PRINT \"hi\"\n";

#[test]
fn a_tape_is_what_save_would_write() {
    let sandbox = with(&[("in/my.game.bas", "10 BEEP PI,PI")]);
    assert_eq!(bastape(&sandbox, "in/my.game.bas").success(), "my.game.tap\n");
    let header = b"\x13\0\0\0my.game   \x09\0\x0a\0\x09\0\x1e";
    assert_eq!(
        sandbox.read("my.game.tap"),
        [&header[..], b"\x0b\0\xff\0\x0a\x05\0\xd7\xa7,\xa7\x0d\x06"].concat()
    );
}

#[test]
fn the_dialect_comes_from_the_option_the_directive_the_extension_or_the_keywords() {
    let declared = format!("#! dialect locomotive\n{EITHER}");
    let sandbox =
        with(&[("a.bas", EITHER), ("b.bas", &declared), ("c.bas", CPC), ("d.bas", SPECTRUM)]);
    bastape(&sandbox, "build a.bas").assert_failed(1, &["a.bas", "--dialect"]);
    for (arguments, tape, dialect) in [
        ("b.bas --dialect sinclair", "b.tap", "sinclair"),
        ("b.bas -o x.tzx", "x.tzx", "locomotive"),
        ("a.bas -o y.cdt", "y.cdt", "locomotive"),
        ("a.bas -o y.TAP", "y.TAP", "sinclair"),
        ("c.bas", "c.cdt", "locomotive"),
        ("d.bas -o d.wav", "d.wav", "sinclair"),
    ] {
        assert_eq!(bastape(&sandbox, &format!("build {arguments}")).success().trim(), tape);
        let listing = bastape(&sandbox, &format!("list {tape}")).success();
        assert!(listing.starts_with(&format!("#! dialect {dialect}\n")), "{arguments}: {listing}");
    }
    bastape(&sandbox, "build b.bas -o b.tap").assert_failed(1, &["b.tap", ".cdt"]);
}

#[test]
fn options_overrule_directives() {
    let sandbox = with(&[("a.bas", &format!("#! name \"my game\"\n#! autostart 20\n{SPECTRUM}"))]);
    for (options, name, start) in [
        ("", "my game", Some(20)),
        (" --name £1 --autostart 10", "£1", Some(10)),
        (" --name abcdefghijkl --autostart off", "abcdefghij", None),
    ] {
        bastape(&sandbox, &format!("build a.bas{options}")).success();
        let files = files(&sandbox, "a.tap");
        assert_eq!(names(&files), [name]);
        let FileContent::Spectrum(file) = &files[0] else { panic!("{files:?}") };
        assert!(
            matches!(file.kind, SpectrumFileKind::Program { autostart, .. } if autostart == start)
        );
    }
}

#[test]
fn several_listings_go_into_a_folder() {
    let sandbox =
        with(&[("a.bas", SPECTRUM), ("b.bas", CPC), ("c.bas", "10 BEEP"), ("in/a.bas", SPECTRUM)]);
    let outcome = bastape(&sandbox, "build a.bas c.bas b.bas -o out");
    outcome.assert_failed(1, &["c.bas:1:8"]);
    assert_eq!(outcome.stdout.replace('\\', "/"), "out/a.tap\nout/b.cdt\n");
    bastape(&sandbox, "build a.bas in/a.bas").assert_failed(1, &["both", "a.tap"]);
    assert!(!sandbox.path("a.tap").exists());
    bastape(&sandbox, "build a.bas b.bas -o out.tap").assert_failed(2, &["folder"]);
}

#[test]
fn a_failed_build_leaves_what_was_there() {
    let sandbox = with(&[("a.bas", "10 BEEP 1\n20 PRNT\n"), ("a.tap", "old"), ("b.tap", SPECTRUM)]);
    bastape(&sandbox, "a.bas").assert_failed(1, &["a.bas:1:10", "10 BEEP 1", "a.bas:2:4", "PRINT"]);
    assert_eq!(sandbox.read("a.tap"), b"old");
    bastape(&sandbox, "build b.tap").assert_failed(1, &["would replace"]);
    assert_eq!(sandbox.read("b.tap"), SPECTRUM.as_bytes());
    bastape(&sandbox, "build b.tap -o nowhere/b.tap").assert_failed(1, &["no folder"]);
    assert_eq!(bastape(&sandbox, "a.bas --no-check").success(), "a.tap\n");
}

#[test]
fn a_file_that_is_no_listing_is_named_with_the_cause() {
    let sandbox = with(&[
        ("empty.bas", ""),
        ("notes.bas", "#! dialect sinclair\n# no more\n"),
        ("a.bas", CPC),
    ]);
    sandbox.write("huge.bas", "10 CLS\n".repeat(600_000));
    bastape(&sandbox, "a.bas").success();
    for (file, cause) in [
        ("missing.bas", "no such file"),
        ("empty.bas", "empty"),
        ("notes.bas", "no BASIC lines"),
        ("huge.bas", "4 MiB"),
        ("a.cdt", "bastape list"),
        (".", "folder"),
    ] {
        bastape(&sandbox, &format!("check {file}")).assert_failed(1, &[file, cause]);
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    let sandbox = with(&[("a.bas", SPECTRUM)]);
    for (arguments, says) in [
        ("biuld a.bas", "build"),
        ("build", "LISTING"),
        ("a.bas --dialect bbc", "sinclair"),
        ("a.bas -o a.txt", ".tap"),
        ("a.bas --autostart x", "line number"),
        ("renumber a.bas --step 0", "step"),
        ("list a.tap --file 0", "file"),
    ] {
        bastape(&sandbox, arguments).assert_failed(2, &[says]);
    }
}

#[test]
fn a_listing_gives_the_same_tape_however_it_was_saved() {
    for (clean, tape) in [(SPECTRUM, "a.tap"), (CPC, "a.cdt")] {
        let sandbox = with(&[("a.bas", clean)]);
        bastape(&sandbox, "a.bas").success();
        let expected = sandbox.read(tape);
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [
            format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n\r\n")).into_bytes(),
            clean.replace('\n', "\r").replace("0 ", "0\t").into_bytes(),
            clean.trim_end().replace("\"£5\"", "“£5”").replace(' ', "\u{a0}").into_bytes(),
            clean.chars().map(|latin_1| latin_1 as u8).collect(),
            utf16,
        ] {
            sandbox.write("a.bas", &saved);
            bastape(&sandbox, "a.bas").success();
            assert_eq!(sandbox.read(tape), expected, "{saved:02x?}");
        }
    }
}

#[test]
fn check_writes_nothing_and_fails_only_on_errors() {
    let sandbox = with(&[("a.bas", "10 BEEP 1,x"), ("b.bas", "10 BEEP 1")]);
    let warned = bastape(&sandbox, "check a.bas --format short");
    assert_eq!(warned.stderr, "a.bas:1:11: warning: `x` is read but never set\n");
    assert_eq!(warned.success(), "");
    bastape(&sandbox, "check a.bas --strict").assert_failed(1, &["never set"]);
    let json = bastape(&sandbox, "check a.bas b.bas --json");
    let severity = |line: &str| line.parse::<serde_json::Value>().unwrap()["severity"].clone();
    assert_eq!(json.stdout.lines().map(severity).collect::<Vec<_>>(), ["warning", "error"]);
    assert_eq!((json.status, json.stderr.as_str()), (Some(1), ""));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn renumber_prints_or_replaces_a_listing() {
    let sandbox =
        with(&[("a.bas", "# mine\r\n1 PRINT\r\n2 GOTO 1\r\n"), ("b.bas", "1 PAUSE 1: GO TO x")]);
    assert_eq!(
        bastape(&sandbox, "renumber a.bas").success(),
        "# mine\r\n10 PRINT\r\n20 GOTO 10\r\n"
    );
    bastape(&sandbox, "renumber a.bas --start 5 --step 2 -o a.bas").success();
    assert_eq!(sandbox.read("a.bas"), b"# mine\r\n5 PRINT\r\n7 GOTO 5\r\n");
    let computed = bastape(&sandbox, "renumber b.bas");
    assert!(computed.stderr.contains("computed"), "{computed:?}");
    bastape(&sandbox, "renumber b.bas --start 10000 -o b.bas").assert_failed(1, &["9999"]);
    assert_eq!(sandbox.read("b.bas"), b"1 PAUSE 1: GO TO x");
}

/// A listing whose program is `size` bytes long.
fn of_size(dialect: Dialect, size: usize) -> String {
    let with_filler = |filler: usize| {
        let line = |number, length| format!("{number} REM {}\n", "x".repeat(length));
        let lines = (0..filler / 100)
            .map(|index| line(index + 2, 94 - usize::from(dialect == Dialect::Locomotive)));
        format!("#! dialect {dialect}\n{}{}", line(1, filler % 100 + 1), lines.collect::<String>())
    };
    let bare =
        typein_basic::compile(&with_filler(0), dialect, &Default::default()).program.lines.len();
    with_filler(size - bare)
}

#[test]
fn the_longest_program_is_the_longest_that_the_rom_loads() {
    for (dialect, emulator, tape, full) in [
        (Dialect::Sinclair, ZXEMU, "a.tap", "Out of memory"),
        (Dialect::Locomotive, CPCEMU, "a.cdt", "Memory full"),
    ] {
        let room = dialect.room_when_loading();
        let sandbox = with(&[("a.bas", &of_size(dialect, room))]);
        assert!(!bastape(&sandbox, "a.bas").stderr.contains(&room.to_string()));
        assert!(
            !play(&sandbox, emulator, tape, &["wait 800", "screen"]).contains(full),
            "{dialect}"
        );
        sandbox.write("a.bas", of_size(dialect, room + 1));
        let said = bastape(&sandbox, "a.bas").stderr;
        assert!(
            said.contains(&room.to_string()) && said.contains(&(room + 1).to_string()),
            "{said}"
        );
        bastape(&sandbox, "a.bas --no-check").success();
        play(&sandbox, emulator, tape, &["timeout 800", &format!("expect {full}")]);
    }
}

#[test]
fn as_typed_is_named_by_the_error_and_builds_what_the_machine_would_hold() {
    let sandbox = with(&[("a.bas", "' old\n20 PRINT 2\n10 MODE 1\n20 PRINT 3\n30 END\n30\n")]);
    bastape(&sandbox, "a.bas").assert_failed(1, &["--as-typed"]);
    bastape(&sandbox, "a.bas --as-typed").success();
    assert!(bastape(&sandbox, "list a.cdt").success().ends_with("\n10 MODE 1\n20 PRINT 3\n"));
    bastape(&sandbox, "renumber a.bas --as-typed").assert_failed(1, &["replaced"]);
}

#[test]
fn check_holds_a_listing_to_the_ten_liner_limits() {
    let sandbox = with(&[("a.bas", &format!("1 MODE 1:REM {}", "x".repeat(100)))]);
    bastape(&sandbox, "check a.bas --ten-liner 80").assert_failed(1, &["has 112 characters"]);
    bastape(&sandbox, "check a.bas --ten-liner 120").success();
    bastape(&sandbox, "check a.bas --ten-liner 100").assert_failed(2, &["256"]);
}

#[test]
fn a_crunched_program_is_smaller_and_prints_the_same() {
    let shared = "5 REM sums\n10 LET total=0: DIM m(3)\n20 DEF FN f(x)=x*3+total\n30 FOR i=1 TO 3\n\
        40 READ m(i): GO SUB 200\n50 NEXT i\n60 IF total=0 THEN PRINT \"no\"\n\
        70 FOR i=1 TO 0\n75 PRINT \"never\"\n80 NEXT i: RESTORE 310: READ other\n\
        90 PRINT total;\" \";0=0;\" \";2^3;\" \";-1/3;\" \";FN f(other);\" \";255*65\n\
        100 PRINT \"done\": GO TO 400\n200 REM adds\n210 LET total=total+m(i)*100: RETURN\n\
        300 DATA 1,0\n310 REM more\n320 DATA 12345.5\n400 REM\n";
    let cpc = "410 DEFSTR s:DEFINT w:speech=\"a b\":whole=2.6:PRINT speech;whole;&1F;&X11;&C000\n\
        420 IF whole=2 THEN 440 ELSE IF whole THEN ' nothing\n430 IF 0 THEN ELSE GOTO 450\n\
        440 PRINT \"wrong\"\n450 WHILE whole:whole=whole-1\n460 ON whole+1 GOSUB 480,480\n\
        470 WEND:END\n480 REM\n490 PRINT whole;:RETURN\n";
    for (emulator, tape, more) in [(ZXEMU, "tap", ""), (CPCEMU, "cdt", cpc)] {
        let sandbox = with(&[("a.bas", &format!("{shared}{more}"))]);
        let [plain, crunched] = ["", " --crunch"].map(|option| {
            let name = format!("a.{tape}");
            let said = bastape(&sandbox, &format!("a.bas --json -o {name}{option}")).success();
            let said: serde_json::Value = said.lines().last().unwrap().parse().unwrap();
            let screen = play(&sandbox, emulator, &name, &["expect done", "wait 50", "screen"]);
            // The Spectrum's last report names a line.
            (said["used"].as_u64().unwrap(), screen.split("0 OK").next().unwrap().to_owned())
        });
        assert_eq!(crunched.1, plain.1);
        assert!(4 * crunched.0 < 3 * plain.0, "{} of {}", crunched.0, plain.0);
    }
}

#[test]
fn an_error_hides_no_warning_about_the_tape() {
    let sandbox = with(&[("a.bas", "#! dialect sinclair\n10 LOAD \"nope\" CODE\n20 PRNT 1\n")]);
    sandbox.run(BASTAPE, &["check", "a.bas"]).assert_failed(1, &["`PRNT`", "no code called"]);
}
