use crate::*;

#[track_caller]
fn offers(dialect: Dialect, marked: &str, replaced: &str, wanted: &[&str], unwanted: &[&str]) {
    let (document, at) = open(dialect, marked);
    let completions = document.complete(at);
    let texts: Vec<_> = completions.items.iter().map(|it| it.text.as_str()).collect();
    assert_eq!(&document.lines().text()[completions.span.range()], replaced, "{marked}");
    assert!(wanted.iter().all(|it| texts.contains(it)), "{marked}: {texts:?}");
    assert!(!unwanted.iter().any(|it| texts.contains(it)), "{marked}: {texts:?}");
}

#[test]
fn what_is_offered_is_what_may_stand_there() {
    offers(Sinclair, "10 LET gold=1\n20 pr‸", "pr", &["PRINT"], &["SIN", "gold", "LOCATE", "PLAY"]);
    offers(Sinclair, "#! model 128k\n10pl‸", "pl", &["PLAY"], &[]);
    offers(Sinclair, "10 LET gold=1: PRINT go‸", "go", &["gold", "SIN", "AT"], &["go"]);
    offers(Locomotive, "10 gold%=1:IF 1 THEN g‸", "g", &["gold%", "GOTO"], &["SIN", "BEEP"]);
    offers(Sinclair, "10 DIM m(3): DEF FN d(x)=x\n20 PRINT ‸", "", &["m(", "FN d"], &[]);
    offers(Sinclair, "10 DEF FN d(x)=x\n20 PRINT FN ‸", "", &["d"], &["SIN"]);
    offers(Sinclair, "@top: CLS\n500 GO TO @t‸", "@t", &["@top"], &["500"]);
    offers(Locomotive, "@top: CLS\n500 GOSUB ‸", "", &["@top", "500"], &["SIN"]);
    offers(Sinclair, "#! loading-s‸\n10 STOP", "loading-s", &["loading-screen"], &["PRINT"]);
    offers(Locomotive, "#! model ‸\n10 END", "", &["6128"], &[]);
    offers(Sinclair, "‸", "", &["PRINT"], &[]);
}

#[test]
fn nothing_is_offered_in_text_or_in_a_lines_number() {
    for marked in [
        "10 PRINT \"pr‸",
        "10 PRINT \"p‸r\"",
        "10 REM pr‸",
        "10 REM ‸",
        "# pr‸\n10 STOP",
        "10 STOP\n2‸",
    ] {
        let (document, at) = open(Sinclair, marked);
        assert!(document.complete(at).items.is_empty(), "{marked}");
    }
}
