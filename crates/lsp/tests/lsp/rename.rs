use crate::*;

fn rename(dialect: Dialect, marked: &str, name: &str) -> Result<String, String> {
    let (document, at) = open(dialect, marked);
    document.rename(at, name).map(|edits| document.edited(&edits))
}

#[test]
fn every_spelling_follows_and_keeps_its_suffix() {
    for (dialect, marked, name, renamed) in [
        (
            Sinclair,
            "10 LET g‸=1: PRINT G;\"g\": REM g",
            "gold",
            "10 LET gold=1: PRINT gold;\"g\": REM g",
        ),
        (Sinclair, "10 LET a$‸=\"\": PRINT a$(1)", "n$", "10 LET n$=\"\": PRINT n$(1)"),
        (Sinclair, "@a: GO TO @‸a", "@top", "@top: GO TO @top"),
        (Sinclair, "10 GO TO 15\n2‸0 GO TO 20", "12", "10 GO TO 12\n12 GO TO 12"),
        (Sinclair, "10 DEF FN f(x‸)=x: LET x=1", "y", "10 DEF FN f(y)=y: LET x=1"),
        (Locomotive, "10 DEFINT a-z:n‸=1:PRINT n%", "lives", "10 DEFINT a-z:lives=1:PRINT lives%"),
        (Locomotive, "10 DEF FNa‸=1:PRINT FNa", "one", "10 DEF FNone=1:PRINT FNone"),
    ] {
        assert_eq!(rename(dialect, marked, name).as_deref(), Ok(renamed));
    }
}

#[test]
fn a_name_that_would_change_the_program_is_refused() {
    for (dialect, marked, name, why) in [
        (Sinclair, "10 LET a‸=1: LET b=2: PRINT a;b", "B", "already in use"),
        (Sinclair, "10 FOR i‸=1 TO 2: NEXT i", "index", "cannot be used"),
        (Sinclair, "10 LET a‸=1: PRINT a", "", "cannot be used"),
        (Sinclair, "10 LET a‸=1: PRINT VAL \"a+1\"", "b", "VAL"),
        (Sinclair, "10 CLS\n2‸0 CLS\n30 CLS", "40", "cannot be used"),
        (Sinclair, "10 LET a‸=1: LET f$=\"a+1\": PRINT VAL f$", "b", "VAL"),
        (Sinclair, "10 LET n=20: GO TO 10+n\n3‸0 CLS", "25", "computed"),
        (Sinclair, "10 PRI‸NT 1", "a", "nothing here"),
        (Locomotive, "10 a‸=1:PRINT a", "time", "cannot be used"),
        (Locomotive, "10 a‸=1:PRINT a", "b:c", "cannot be used"),
        (Locomotive, "10 DEFINT i:a‸=1.5:PRINT a", "item", "another type"),
    ] {
        let refusal = rename(dialect, marked, name).unwrap_err();
        assert!(refusal.contains(why), "{marked}: {refusal}");
    }
}
