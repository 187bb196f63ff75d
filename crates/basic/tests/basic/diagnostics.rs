//! What is said of a faulty listing, and where.

use crate::{BOTH, checked, errors};
use typein_basic::Dialect::{self, Locomotive, Sinclair};
use typein_basic::{Severity, Source};

/// The listing has just one diagnostic: it marks `marked`, and its text has `says`.
#[track_caller]
fn assert_one(dialect: Dialect, severity: Severity, text: &str, marked: &str, says: &str) {
    let diagnostics = checked(text, dialect).diagnostics;
    let [only] = &diagnostics[..] else { panic!("{text}\n{diagnostics:#?}") };
    let shown = Source::new("a.bas", text.into()).render_short(only);
    assert_eq!((only.severity, &text[only.span.unwrap().range()]), (severity, marked), "{shown}");
    assert!(shown.contains(says), "{shown}");
}

#[test]
fn sinclair_errors_say_what_was_meant() {
    for (line, marked, says) in [
        ("PRNT \"a\"", "PRNT", "did you mean `PRINT`?"),
        ("prnt a", "prnt", "did you mean `PRINT`?"),
        ("LTE a=1", "LTE", "did you mean `LET`?"),
        ("score=1", "score", "put `LET` before `score`"),
        ("letter=1", "letter", "needs `LET`"),
        ("a$(2)=\"x\"", "a", "needs `LET`"),
        ("IF a=1 GO TO 10", "GO TO", "write `THEN GO TO`"),
        ("IF a=1 THN STOP", "THN", "did you mean `THEN`?"),
        ("IF a THEN 10", "10", "write `THEN GO TO 10`"),
        ("FOR ab=1 TO 2", "ab", "must be a single letter"),
        ("LET name$=\"x\"", "name$", "use a name such as `n$`"),
        ("PRINT SQRT(2)", "SQRT", "did you mean `SQR`?"),
        ("LET a$=1+2", "1+2", "expected a string, found a number"),
        ("PRINT \"open", "\"open", "no closing quote"),
        ("PRINT (1", "", "expected `)`, found the end of the line"),
        ("GO TO 1O0", "O0", "did you mean `100`?"),
        ("CLS PRINT", "PRINT", "put a `:`"),
        ("PRINT 1e39", "1e39", "too big"),
        ("PRINT 1 2", "2", "expected `;`"),
        ("PRINT \"é\"", "é", "no character `é`"),
        ("PRINT \"\\{300}\"", "\\{300}", "no code"),
    ] {
        assert_one(Sinclair, Severity::Error, &format!("10 {line}"), marked, says);
    }
}

#[test]
fn locomotive_errors_say_what_was_meant() {
    for (line, marked, says) in [
        ("PRNT \"a\"", "PRNT", "did you mean `PRINT`?"),
        ("GOTO10", "GOTO10", "put a space after `GOTO`"),
        ("FORi=1 TO 2", "FORi", "put a space after `FOR`"),
        ("FOR i=1 TO9", "TO9", "put a space after `TO`"),
        ("IF a PRINT 1 ELSE END", "PRINT", "write `THEN PRINT`"),
        ("IF a=<1 THEN END", "<", "write `<=`"),
        ("time=1", "time", "`TIME` is a keyword"),
        ("GOTO a", "a", "no computed jumps"),
        ("GOTO 0", "0", "a line number from 1"),
        ("LOCATE 1", "", "expected `,`"),
        ("FILL 1", "FILL", "`FILL` is only in BASIC 1.1"),
        ("frame", "frame", "`FRAME` is only in BASIC 1.1"),
        ("GRAPHICS PEN 1", "GRAPHICS", "only in BASIC 1.1"),
        ("CLEAR INPUT", "CLEAR INPUT", "only in BASIC 1.1"),
        ("ON BREAK CONT", "ON BREAK CONT", "only in BASIC 1.1"),
        ("MOVE 1,2,3", ",", "only in BASIC 1.1"),
        ("a$=COPYCHR$(#0)", "COPYCHR$", "only in BASIC 1.1"),
        ("DEF FNa(x)=x:PRINT FNa(1,2)", "FNa(1,2)", "takes 1"),
        ("RESUME 10 :END", "10", "no space"),
        ("PRINT &10000", "&10000", "too big"),
    ] {
        assert_one(Locomotive, Severity::Error, &format!("10 {line}"), marked, says);
    }
}

#[test]
fn a_bad_line_number_is_named_with_both_places() {
    for dialect in BOTH {
        for (text, marked, says) in [
            (
                "10 CLS\n20 CLS\n10 CLS",
                "10",
                "a.bas:3:1: error: line number 10 is repeated (it is also used here: a.bas:1:1)",
            ),
            (
                "20 CLS\n 10 CLS",
                "10",
                "a.bas:2:2: error: line 10 is out of order: it comes after 20 (the line before it: a.bas:1:1)",
            ),
            ("0 CLS", "0", "line number 0 is too low"),
            ("0 REM", "0", "--no-check"),
            ("99999999999999999999 CLS", "99999999999999999999", "too high"),
            ("10 CLS\nCLS", "CLS", "no number"),
            ("@loop: GOTO @lop", "@lop", "did you mean `loop`?"),
            (
                "@a: CLS\n@a: CLS",
                "a",
                "a.bas:2:2: error: the label `@a` is defined twice (first defined here: a.bas:1:2)",
            ),
        ] {
            assert_one(dialect, Severity::Error, text, marked, says);
        }
    }
    assert_one(Sinclair, Severity::Error, "10000 CLS", "10000", "from 1 to 9999");
}

#[test]
fn all_errors_come_in_one_run() {
    for dialect in BOTH {
        let compiled = checked("10 PRNT 1:CLS:POKE 1\n20 CLS\n30 PRINT (\n25 CLS", dialect);
        assert_eq!(errors(&compiled).len(), 4, "{:#?}", compiled.diagnostics);
    }
}

#[test]
fn slips_get_a_warning_in_either_dialect() {
    let long = format!("10 REM {}", "x".repeat(710));
    for dialect in BOTH {
        for (text, marked, says) in [
            ("10 GOSUB 25\n30 RETURN", "25", "there is no line 25"),
            ("10 RESTORE 15\n20 DATA 1", "15", "there is no line 15"),
            ("#! entry 5\n10 CLS", "5", "there is no line 5"),
            ("10 LET score=1:PRINT score;scroe;scroe", "scroe", "did you mean `score`?"),
            ("#program game\n10 CLS", "#program game", "write `#! name game`"),
            ("10 NEXT i", "i", "without `FOR`"),
            ("10 FOR i=1 TO 2", "i", "`FOR i` without `NEXT`"),
            ("10 PRINT FN a(1)", "FN a(1)", "not defined"),
            ("10 GOTO 50\n20 REM\n30 CLS\n40 CLS\n50 STOP", "30", "nothing reaches lines 30 to 40"),
            ("10 LET a=O", "O", "did you mean `0`?"),
            ("10 LET a=l0", "l0", "did you mean `10`?"),
            ("10 LET a1=1:PRINT a1;al", "al", "did you mean `a1`?"),
            ("10 LET top=1:PRINT top:LET t0p=2", "t0p", "did you mean `top`?"),
            ("10\n20 CLS", "10", "empty"),
            (&long, "10", "too long to type"),
        ] {
            assert_one(dialect, Severity::Warning, text, marked, says);
        }
    }
}

#[test]
fn each_dialect_has_warnings_of_its_own() {
    assert_one(Sinclair, Severity::Warning, "10 DEF FN a(x)=x: PRINT FN a()", "FN a()", "takes 1");
    assert_one(Sinclair, Severity::Warning, "10 LET a(1)=2", "a", "`a()` has no `DIM`");
    for (text, marked, says) in [
        ("10 WEND", "WEND", "`WEND` without `WHILE`"),
        ("10 WHILE 1", "WHILE", "`WHILE` without `WEND`"),
        ("10 FOR i=1 TO 2:NEXT:NEXT", "NEXT", "`NEXT` without `FOR`"),
        ("10 FOR i=1 TO 2:NEXT j", "j", "pairs it with"),
        ("10 DATA 1,2, 3O", "3O", "did you mean `30`?"),
        ("1 GOTO 1O", "O", "did you mean `10`?"),
        ("10 a$=1", "1", "Type mismatch"),
        ("10 IF TIME THEN 10 ELSE 10\n20 CLS", "20", "nothing reaches line 20"),
        (&format!("10 REM{}", "x ".repeat(125)).replace("REMx", "REM "), "10", "256 characters"),
    ] {
        assert_one(Locomotive, Severity::Warning, text, marked, says);
    }
}

#[test]
fn sound_programs_raise_no_alarm() {
    for (dialect, text) in [
        (Sinclair, "10 GO TO 20+10*INT RND\n20 STOP\n30 STOP"),
        (
            Sinclair,
            "#! entry 9000\n10 STOP\n20 DATA 1: REM\n30 DEF FN a(x)=x\n9000 SAVE \"a\" LINE 9010: STOP\n9010 RUN",
        ),
        (
            Sinclair,
            "#! autostart 30\n10 STOP\n30 LOAD \"\" DATA a(): INPUT LINE b$: READ C: PRINT a(c);B$(1)",
        ),
        (Sinclair, "10 FOR i=1 TO 2: IF i THEN NEXT i\n20 NEXT i: GO TO VAL \"10\""),
        (Sinclair, "10 GO SUB 40: GO TO 10\n20 STOP\n40 RETURN\n50 RETURN"),
        (Locomotive, "#name of the game\n10 GOTO 10\n20 END"),
        (Locomotive, "10 ON ERROR GOTO 20:MODE 3:END\n20 RESUME NEXT"),
        (Sinclair, "10 MERGE \"\": GO TO x"),
        (Locomotive, "10 DEFINT a-z:DEFSTR s:a%=1:s=\"x\":b!=2:PRINT A;s$;b!:FOR i%=1 TO 2:NEXT i"),
        (Locomotive, "10 FOR i=1 TO 2:FOR j=1 TO 2:m(i)=j:NEXT j,i:CALL 0,@r:PRINT r;m(1)"),
        (
            Locomotive,
            "10 ON ERROR GOTO 40:EVERY 5 GOSUB 30\n20 IF TIME THEN END ELSE CLS\n25 END\n30 RETURN\n40 RESUME NEXT",
        ),
        (Locomotive, "10 IF TIME THEN IF RND THEN 10 ELSE 10\n20 DATA I,O,lo,A1"),
        (Locomotive, &format!("10 REM {}", "x".repeat(248))),
    ] {
        assert_eq!(checked(text, dialect).diagnostics, [], "{text}");
    }
}

#[test]
fn deep_nesting_is_an_error_and_no_crash() {
    for dialect in BOTH {
        for opening in ["(", "-", "NOT ", "a(", "LEN (", "FN a(", "1+("] {
            let compiled = checked(&format!("10 PRINT {}1", opening.repeat(100_000)), dialect);
            assert!(errors(&compiled).iter().any(|it| it.message.contains("nested")), "{opening}");
        }
        let deep = format!("10 PRINT {}1{}", "(".repeat(300), ")".repeat(300));
        assert!(errors(&checked(&deep, dialect)).is_empty());
    }
}

#[test]
fn a_statement_past_the_trees_limits_is_stored_with_a_warning() {
    let nested = ["(", "a(", "ABS (", "1+("].map(|it| it.repeat(990) + "x" + &")".repeat(990));
    for dialect in BOTH {
        for value in nested.iter().cloned().chain(["x+".repeat(5000) + "x"]) {
            let text = format!("10 DIM a(2): LET x=1: LET y={value}: PRINT y");
            let compiled = checked(&text, dialect);
            let codes = compiled.diagnostics.iter().map(|it| it.code);
            let codes = Vec::from_iter(codes.filter(|&code| code != "long-line"));
            assert_eq!(codes, ["unchecked"], "{dialect} {value:.9}");
            assert!(errors(&compiled).is_empty());
        }
    }
}

#[test]
fn a_program_too_big_for_the_machine_gives_both_sizes() {
    let text: String = (1..=500).map(|line| format!("{line} REM {}\n", "x".repeat(94))).collect();
    for (dialect, size) in [(Sinclair, 50_000), (Locomotive, 50_502)] {
        let message = errors(&checked(&text, dialect))[0].message.clone();
        assert!(
            message.contains(&format!("{size} bytes"))
                && message.contains(&dialect.room().to_string()),
            "{message}"
        );
    }
}

#[test]
fn a_diagnostic_has_three_forms() {
    let text = "10 CLS\n20 PRINT \"£\": PRNT\n";
    let (source, compiled) = (Source::new("a.bas", text.into()), checked(text, Sinclair));
    let human = "error: `PRNT` is not a command\n --> a.bas:2:15\n  |\n2 | 20 PRINT \"£\": PRNT\n  \
                 |               ^^^^\n  |\n  = help: did you mean `PRINT`?";
    assert_eq!(source.render(&compiled.diagnostics[0], false), human);
    let short = "a.bas:2:15: error: `PRNT` is not a command; did you mean `PRINT`?";
    assert_eq!(source.render_short(&compiled.diagnostics[0]), short);
    let json: serde_json::Value = source.render_json(&compiled.diagnostics[0]).parse().unwrap();
    let expected = serde_json::json!({
        "file": "a.bas", "line": 2, "column": 15, "end_line": 2, "end_column": 19,
        "severity": "error", "code": "syntax", "message": "`PRNT` is not a command",
        "help": "did you mean `PRINT`?", "related": null,
    });
    assert_eq!(json, expected);
}

#[test]
fn control_codes_never_reach_the_terminal() {
    let text = "10 PRINT \"\x1b[2J\u{9b}\x07\"";
    let source = Source::new("\x1b\u{202e}.bas", text.into());
    for diagnostic in &checked(text, Sinclair).diagnostics {
        let shown = source.render(diagnostic, false)
            + &source.render_short(diagnostic)
            + &source.render_json(diagnostic);
        assert!(!shown.contains(|it: char| it.is_control() && it != '\n'), "{shown:?}");
        assert!(!shown.contains('\u{202e}'), "{shown:?}");
    }
}
