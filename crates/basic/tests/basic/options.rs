//! The versions, and the ways of reading a listing that a caller can choose.

use crate::{BOTH, analyzed, bytes, checked};
use typein_basic::Dialect::{Locomotive, Sinclair};
use typein_basic::Version::{self, Locomotive10, Locomotive11, Sinclair48, Sinclair128};
use typein_basic::{Analysis, Config, analyze, guess_dialect, guess_version};

fn with(text: &str, version: Version, choose: impl Fn(&mut Config)) -> Analysis {
    let mut config = Config::new(version);
    choose(&mut config);
    analyze(text, &config)
}

fn messages(analysis: &Analysis) -> Vec<&str> {
    analysis.problems().iter().map(|it| it.diagnostic.message.as_str()).collect()
}

#[test]
fn a_listing_that_needs_the_later_basic_is_known() {
    for (line, version) in [
        ("PLAY \"cde\"", Sinclair128),
        ("IF PI THEN SPECTRUM", Sinclair128),
        ("SAVE !\"a\" SCREEN$: CAT !", Sinclair128),
        ("LET play=1: PRINT \"\\u\";play: PAUSE 1: CAT", Sinclair48),
        ("FRAME", Locomotive11),
        ("MOVE 1,2,3", Locomotive11),
        ("PRINT DEC$(1,\"#\")", Locomotive11),
        ("fill=1:MODE fill", Locomotive10),
    ] {
        let (text, dialect) = (format!("10 {line}\n"), version.dialect());
        assert_eq!(
            (guess_dialect(&text, None), guess_version(&text, dialect)),
            (Some(dialect), version),
            "{line}"
        );
        let program = analyzed(&text, version).compiled().program;
        let listing = crate::round_trip::assert_survives(&program);
        assert_eq!(program.version(), version);
        assert_eq!(
            listing.matches("#!").count(),
            1 + usize::from(version != Version::first(dialect)),
            "{listing}"
        );
    }
    assert_eq!(guess_version("#! model 664\n10 CLS", Locomotive), Locomotive11);
    assert_eq!(guess_version("#! model 48k\n10 PLAY \"a\"", Sinclair), Sinclair48);
    let refused = &checked("10 PLAY \"a\"", Sinclair).diagnostics[0];
    assert_eq!(refused.help.as_deref(), Some("add `#! model 128k`"));
}

#[test]
fn a_caller_can_give_values_for_names() {
    for dialect in BOTH {
        let symbols = vec![("start".into(), 40000), ("top".into(), 1)];
        let analysis = with("@top: POKE @start+1,@top", Version::first(dialect), |it| {
            it.symbols = symbols.clone()
        });
        assert_eq!(analysis.compiled().program.lines, bytes("10 POKE 40000+1,10", dialect));
    }
}

#[test]
fn as_typed_a_later_line_replaces_an_earlier() {
    for dialect in BOTH {
        let text = "' remark\n30 STOP\n10 PRNT\n20 CLS\n10 PRINT 2\nREM more\n20\n25 \nRUN";
        let analysis = with(text, Version::first(dialect), |it| it.as_typed = true);
        assert_eq!(messages(&analysis), [""; 0]);
        let wrapped =
            with("10 PRINT 1;\nPRINT 2", Version::first(dialect), |it| it.as_typed = true);
        assert_eq!(messages(&wrapped), ["this line has no number"]);
        assert_eq!(analysis.compiled().program.lines, bytes("10 PRINT 2\n30 STOP", dialect));
        for refused in ["20 CLS\n10 CLS", "10 CLS\n10 CLS", "' remark\n10 CLS"] {
            let mut helps =
                checked(refused, dialect).diagnostics.into_iter().filter_map(|it| it.help);
            assert!(helps.any(|help| help.contains("--as-typed")), "{refused}");
        }
    }
}

#[test]
fn a_ten_liner_is_counted_as_it_would_be_typed() {
    let limited = |text: &str, version| with(text, version, |it| it.ten_liner = Some(80));
    // The number, `PRINT` as one key or as `?`, two quotes, `;` and three digits.
    let line = |length: usize| format!("10 PRINT\"{}\";100", "x".repeat(length - 9));
    for version in [Sinclair48, Locomotive10] {
        assert_eq!(messages(&limited(&line(80), version)), [""; 0]);
        assert_eq!(
            messages(&limited(&line(81), version)),
            ["line 10 has 81 characters, and the limit is 80"]
        );
        assert_eq!(messages(&limited(&"CLS\n".repeat(10), version)), [""; 0]);
        let eleven = format!("#! ten-liner 256\n{}", "CLS\n".repeat(11));
        assert_eq!(
            messages(&analyzed(&eleven, version)),
            ["there are 11 lines, and the limit is 10"]
        );
    }
}

/// The crunched program's rows, each with the spaces that `list` adds.
#[track_caller]
fn crunched(text: &str, version: Version) -> String {
    let analysis = with(text, version, |it| it.crunch = true);
    assert!(
        !messages(&analysis).iter().any(|it| it.contains("crunched")) && !analysis.has_errors()
    );
    let listing = analysis.compiled().program.listing();
    listing.lines().filter(|row| !row.starts_with('#')).collect::<Vec<_>>().join("\n")
}

#[test]
fn crunching_joins_and_shortens_only_where_that_changes_nothing() {
    for (version, text, expected) in [
        (
            Sinclair48,
            "5 REM a\n10 LET total=1: REM b\n20 PRINT total+100;0;1000\n30 IF total THEN GO TO 50\n40 CLS\n50 REM c\n60 STOP",
            "10 LET a=SGN PI: PRINT a+CODE \"d\";NOT PI;0\\{=1000}: IF a THEN GO TO 0\\{=50}\n40 CLS\n60 STOP",
        ),
        (
            Sinclair48,
            "10 LET to1=2\n20 GO TO to1\n25 REM\n30 CLS",
            "10 LET a=2\n20 GO TO a\n30 CLS",
        ),
        (Sinclair48, "10 LET yes=2: INPUT b\n20 PRINT yes", "10 LET yes=2: INPUT b: PRINT yes"),
        (Sinclair48, "10 LET ab=2: PRINT VAL \"ab*2\"", "10 LET ab=2: PRINT VAL \"ab*2\""),
        (Sinclair48, "#! entry 20\n10 CLS\n20 CLS", "10 CLS\n20 CLS"),
        (
            Locomotive10,
            "10 DEFINT t-u\n20 LET total = &10 ' a\n30 IF total THEN GOTO 50 ELSE CLS\n40 DATA 1, 2\n45 PRINT \"open\n47 CLS\n50 REM\n60 END",
            "10 DEFINT t-u\n20 t=16:IF t THEN 60ELSE CLS\n40 DATA 1, 2\n45 PRINT\"open\n47 CLS\n60 END",
        ),
        (
            Locomotive10,
            "10 GOTO 30\n20 PRINT ERL\n25 CLS\n30 REM",
            "10 GOTO 30\n20 PRINT ERL\n25 CLS\n30 :",
        ),
    ] {
        assert_eq!(crunched(text, version), expected);
    }
}

#[test]
fn a_program_that_depends_on_its_own_bytes_is_not_crunched() {
    for (version, text) in [
        (Sinclair48, "1 REM xxxx\n2 POKE 23760,201"),
        (Sinclair48, "1 REM xxxx\n2 LET a=23760: POKE a,201: PRINT USR a"),
        (Sinclair48, "1 REM\n2 PRINT PEEK 23635"),
        (Sinclair48, "1 REM\n2 LET a=23635: PRINT PEEK a+256*PEEK (a+1)"),
        (Sinclair48, "1 REM xxxx\n2 FOR a=23760 TO 23763: PRINT PEEK a: NEXT a"),
        (Locomotive10, "1 REM\n2 a=&AE83:PRINT PEEK(a)"),
        (Sinclair48, "1 REM\n2 MERGE \"\""),
        (Locomotive10, "1 REM\n2 LIST"),
        (Locomotive10, "1 REM xxxx\n2 CALL &176"),
    ] {
        let analysis = with(text, version, |it| it.crunch = true);
        assert!(messages(&analysis).iter().any(|it| it.contains("not crunched")), "{text}");
        assert_eq!(analysis.compiled().program.lines, bytes(text, version.dialect()));
    }
}
