//! Listings as people write them.

use crate::{BOTH, bytes, checked, errors, unchecked};
use typein_basic::Dialect::{Locomotive, Sinclair};
use typein_basic::{Autostart, Dialect, guess_dialect};

#[track_caller]
fn assert_same(dialect: Dialect, written: &str, plain: &str) {
    assert_eq!(bytes(written, dialect), bytes(plain, dialect), "{written}");
}

/// What is stored of a lone Sinclair line, between its length and its end.
#[track_caller]
fn body(line: &str) -> Vec<u8> {
    let bytes = bytes(line, Sinclair);
    bytes[4..bytes.len() - 1].to_vec()
}

/// What is stored between the quotes.
#[track_caller]
fn string(text: &str) -> Vec<u8> {
    let body = body(&format!("10 PRINT \"{text}\""));
    body[2..body.len() - 1].to_vec()
}

const ONE: &[u8] = b"1\x0e\0\0\x01\0\0";

#[test]
fn only_a_functions_parameters_get_room() {
    let stored = body("10 DEF FN d(v)=COS (v*1): REM twice (roughly)");
    assert_eq!(stored, [b"\xced(v\x0e\0\0\0\0\0)=\xb3(v*", ONE, b"):\xeatwice (roughly)"].concat());
}

#[test]
fn a_name_is_kept_whole() {
    for name in ["stage12", "total", "ink", "INK", "pi", "sin1", "printer", "to", "e1", "at", "rem"]
    {
        let stored = body(&format!("10 LET {name}=1: PRINT {name};{name}+1"));
        let name = name.as_bytes();
        assert_eq!(
            stored,
            [b"\xf1", name, b"=", ONE, b":\xf5", name, b";", name, b"+", ONE].concat()
        );
    }
}

#[test]
fn a_word_is_a_keyword_where_that_fits_and_a_name_where_it_does_not() {
    let spelt_in_codes =
        |name: &str| name.bytes().map(|it| format!("\\{{{it}}}")).collect::<String>();
    for (name, line) in [
        ("ink", "let ?=1: ink ?: print ink ?;?: plot ink ?;?,?"),
        ("PAPER", "LET ? =7: PAPER ? : INPUT ? : PRINT INK ? ; PAPER ? ; ? +8* ?"),
        ("step", "let ?=2: for i=? to ? step ?: if ? then print ?"),
        ("len", "LET ?=LEN \"a\": IF ? AND ?-1 THEN STOP"),
        ("line", "read ?: go to ?: save \"a\" line ?"),
        ("pi", "LET ?=3: PRINT PI-?"),
        ("code", "PRINT ?"),
    ] {
        assert_same(
            Sinclair,
            &format!("1 {}", line.replace('?', name)),
            &format!("1 {}", line.replace('?', &spelt_in_codes(name))),
        );
    }
}

#[test]
fn sinclair_keywords_may_be_spelt_and_spaced_in_many_ways() {
    for (written, plain) in [
        ("10 goto 10:GoSub 10:go  to 10", "10 GO TO 10: GO SUB 10: GO TO 10"),
        ("10GOTO10", "10 GO TO 10"),
        ("10 FORi=1TO9STEP2:PRINTi;TAB5;CHR$65", "10 FOR i=1 TO 9 STEP 2: PRINT i;TAB 5;CHR$ 65"),
        ("10 if a=1then print at 1,2;fna(1)", "10 IF a=1 THEN PRINT AT 1,2;FN a(1)"),
        ("10 deffn a()=pi:randomise:open#4,\"p\"", "10 DEF FN a()=PI: RANDOMIZE : OPEN #4,\"p\""),
        ("10 LET my score = BIN 10 01", "10 LET myscore=BIN 1001"),
    ] {
        assert_same(Sinclair, written, plain);
    }
}

#[test]
fn the_backslash_notations_are_read() {
    assert_eq!(string(r"\a\U\*`\`\\\@^"), [144, 164, 127, 96, 96, 92, 64, 94]);
    assert_eq!(string(r"\  \ '\' \ .\. \:.\::"), [128, 129, 130, 132, 136, 142, 143]);
    assert_eq!(string("£©↑▝▘▗▖▙█"), [96, 127, 94, 129, 130, 132, 136, 142, 143]);
    assert_eq!(string(r"\{16}\{0x10}\{020}\#016"), [16; 4]);
    assert_eq!(string(r"\{p5}\b\::\{b1}"), [17, 5, 145, 143, 19, 1]);
    assert_eq!(string(r"\{i2p7f0}\{vivn}\{a3,14}"), [16, 2, 17, 7, 18, 0, 20, 1, 20, 0, 22, 3, 14]);
    assert_eq!(string(r"\{INK 2}\{AT 3,4}\{TAB 5}"), [16, 2, 22, 3, 4, 23, 5, 0]);
    assert_eq!(string(r"\{SIN}\{<=}\{GO TO}"), [0xb2, 0xc7, 0xec]);
    assert_eq!(body(r"10 GO TO 0\{=1}"), [b"\xec0", &ONE[1..]].concat());
}

#[test]
fn bas2taps_notation_is_detected() {
    assert_eq!(string("{A}{u}{-1}{+1}{-8}{+8}{7F}{(C)}"), [144, 164, 129, 142, 128, 143, 127, 127]);
    assert_eq!(string(r"{INK 2}{AT 3,4}/\ {x y}"), b"\x10\x02\x16\x03\x04/\\ {x y}");
    assert_eq!(string(r"{A}\a"), b"{A}\x90");
    assert_same(Sinclair, "#! notation zmakebas\n10 PRINT \"{A}\"", r#"10 PRINT "\{123}A}""#);
}

#[test]
fn basins_header_lines_are_read() {
    let text = "Check 3ED986E6\nAuto 20\n\n# Run-time Variables\n\nVar a: Num = -1\nVar up: Num = 2\n\
                Var f: NumFOR = 3, 4, 1, 20, 2\nVar s$: Str = \"\\a\"\"\nVar n: NumArray(1) = 5\n\
                Var t$: StrArray(2, 1) = \"xy\"\n\n# End Run-time Variables\n\n  10 STOP\n  20 PRINT a;up;s$;n(1);t$(1): NEXT f\n";
    let compiled = checked(text, Sinclair);
    assert_eq!(compiled.diagnostics, []);
    assert_eq!(compiled.program.autostart, Some(Autostart::Line(20)));
    // As chapter 24 of the Spectrum's manual lays them out.
    let variables: [&[u8]; 6] = [
        b"\x61\0\xff\xff\xff\0",
        b"\xb5\xf0\0\0\x02\0\0",
        b"\xe6\0\0\x03\0\0\0\0\x04\0\0\0\0\x01\0\0\x14\0\x02",
        b"\x53\x02\0\x90\"",
        b"\x8e\x08\0\x01\x01\0\0\0\x05\0\0",
        b"\xd4\x07\0\x02\x02\0\x01\0xy",
    ];
    assert_eq!(compiled.program.variables, variables.concat());
}

#[test]
fn cpc_characters_are_written_in_unicode_or_as_codes() {
    let stored = bytes("10 ?\"£©♥\\{200}\\{&0d}a\\b\":DATA \\{2}½'\\{255}", Locomotive);
    assert_eq!(stored[4..], *b"\xbf\"\xa3\xa4\xe4\xc8\x0da\\b\"\x01\x8c \x02\xa9'\xff\0\0\0");
    assert_same(Locomotive, "10 ?\"\x0c\x18\u{8f}\"\x07;", r#"10 ?"\{12}\{24}\{143}" ;"#);
    assert_same(Locomotive, "#! character ä 123\n10 REM ä", "10 REM {");
}

#[test]
fn labels_stand_for_line_numbers() {
    assert_same(
        Sinclair,
        "@top:\n  DATA \"k\",@far,\"m\": GO TO @far-1\n@far: GO TO VAL \"@top\": PRINT \"@far\": REM @top",
        "10 DATA \"k\",20,\"m\": GO TO 20-1\n20 GO TO VAL \"10\": PRINT \"@far\": REM @top",
    );
    assert_same(
        Locomotive,
        "@top:\n  ON x GOTO @top,@far:DATA \"k\",@far,\"m\"\n500 @far: x=@far:CALL 0,@x,@far$'@top\nEND",
        "10 ON x GOTO 10,500:DATA \"k\",500,\"m\"\n500 x=500:CALL 0,@x,@far$'@top\n510 END",
    );
}

#[test]
fn bare_lines_fit_between_numbered_ones() {
    for dialect in BOTH {
        let lines = checked("@a: CLS\nCLS\n15 CLS\nCLS\nCLS\n18 CLS\nCLS", dialect).lines;
        assert_eq!(lines.iter().map(|it| it.0).collect::<Vec<_>>(), [5, 10, 15, 16, 17, 18, 28]);
        let crowded = checked("@a:\n1 CLS\nCLS\n2 CLS", dialect);
        assert!(errors(&crowded)[0].message.contains("between line numbers 1 and 2"));
    }
}

#[test]
fn a_backslash_joins_lines_where_it_cannot_be_anything_else() {
    for dialect in BOTH {
        assert_same(dialect, "10 CLS:\\\nPRINT \"a\\\n b\";\\\n30", "10 CLS:PRINT \"a b\";30");
        assert_same(dialect, "10 REM /\\\n20 CLS", "10 REM /\\{92}\n20 CLS");
    }
    assert_same(Sinclair, "10 REM \\\\\n@a: CLS", "10 REM \\{92}\n20 CLS");
    assert_same(Locomotive, "10 IF a \\\nTHEN a=7\\2", "10 IF a THEN a=7\\2");
    assert!(!errors(&checked("10 a=7\\\n2", Locomotive)).is_empty());
}

#[test]
fn what_a_web_page_does_to_a_listing_is_undone() {
    for dialect in BOTH {
        let pasted =
            "\u{a0}10\tPRINT\u{a0}“it’s…”;1\u{2013}2\u{200b}\n\n \t\n# note\n20\u{a0}REM\tx";
        assert_same(dialect, pasted, "10 PRINT \"it's...\";1-2\n20 REM x");
    }
}

#[test]
fn without_checks_whatever_can_be_stored_is() {
    for dialect in BOTH {
        let compiled = unchecked("20 PRINT (\n0 REM\n20 NEXT\n10000 CLS", dialect);
        assert_eq!(compiled.diagnostics, []);
        assert_eq!(compiled.lines.iter().map(|it| it.0).collect::<Vec<_>>(), [20, 0, 20, 10000]);
        for impossible in ["65536 CLS", "10 PRINT \"中\"", "@a: GOTO @nowhere"] {
            assert_eq!(errors(&unchecked(impossible, dialect)).len(), 1, "{impossible}");
        }
    }
}

#[test]
fn the_dialect_shows_in_the_keywords() {
    for (text, alone, in_zxemu) in [
        ("10 PRINT \"MODE\": REM BEEP", None, Sinclair),
        ("10 GOTO 10", None, Sinclair),
        ("10 GO TO 10", Some(Sinclair), Sinclair),
        ("10 beep 1,2", Some(Sinclair), Sinclair),
        ("10 PRINT AT 1,2;\"a\"", Some(Sinclair), Sinclair),
        ("10 PAUSE 0\n20 a=1\n30 b=2", Some(Sinclair), Sinclair),
        ("10 MODE 1", Some(Locomotive), Locomotive),
        ("10 LOCATE 1,2\n20 PRNT", Some(Locomotive), Locomotive),
        ("10 a=1", Some(Locomotive), Sinclair),
        ("10 LET mode=1: LET time=2", Some(Sinclair), Sinclair),
    ] {
        assert_eq!(guess_dialect(text, None), alone, "{text}");
        assert_eq!(guess_dialect(text, Some(Sinclair)), Some(in_zxemu), "{text}");
    }
}

#[test]
fn a_typed_line_is_what_the_editor_holds() {
    let typed = |text| Sinclair.editor_line(text).unwrap();
    assert_eq!(typed("10 go to 5: REM a b"), b"10\xec5:\xeaa b");
    assert_eq!(typed("PRINT \"£ a\"<>a$"), b"\xf5\"` a\"\xc9a$");
    assert_eq!(typed("2*PI"), b"2*\xa7");
    assert_eq!(typed("1e3"), b"1e3");
    assert_eq!(Locomotive.editor_line("print \"£\"").unwrap(), b"print \"\xa3\"");
    assert!(Sinclair.editor_line("é").unwrap_err().to_string().contains("no character `é`"));
}

#[test]
fn basins_two_spaces_mean_no_autostart() {
    let autostart = |text| checked(text, Sinclair).program.autostart;
    assert_eq!(checked("Check 0F\nAuto 8224\n10 CLS", Sinclair).diagnostics, []);
    assert_eq!(autostart("Auto 8224\n10 CLS"), Some(Autostart::Off));
    assert_eq!(autostart("Auto 8224\n10 STOP\n8224 CLS"), Some(Autostart::Line(8224)));
    assert_eq!(autostart("Auto 8224\n#! autostart 10\n10 CLS"), Some(Autostart::Line(10)));
    let shared = "Check 3ED986E6\nAuto 8224\n10 INPUT a: PRINT a: GOTO 10";
    assert_eq!(guess_dialect(shared, Some(Locomotive)), Some(Sinclair));
}

#[test]
fn an_accent_in_a_remark_is_only_a_warning() {
    for (dialect, remark) in [(Sinclair, ": REM"), (Locomotive, ": REM"), (Locomotive, " '")] {
        let text = format!("10 CLS{remark} Été, große 中, ñññññññññññ");
        assert_eq!(checked(&text, dialect).diagnostics.len(), 1);
        assert_same(dialect, &text, &format!("10 CLS{remark} Ete, grosse ?, nnnnnnnnnnn"));
        assert_eq!(errors(&checked(&format!("10 PRINT \"é\"{remark} é"), dialect)).len(), 1);
    }
}

#[test]
fn the_short_forms_on_the_spectrums_keys_are_taken() {
    assert_same(
        Sinclair,
        "10 RAND USR 1: cont: ?\"a\": RAND5",
        "10 RANDOMIZE USR 1: CONTINUE: PRINT \"a\": RANDOMIZE 5",
    );
    assert_eq!(body("10 LET rand=cont"), b"\xf1rand=cont");
}
