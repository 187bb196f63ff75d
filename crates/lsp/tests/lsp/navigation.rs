use crate::*;

#[track_caller]
fn finds(dialect: Dialect, marked: &str, definitions: &[&str], references: &[&str]) {
    let (document, at) = open(dialect, marked);
    assert_eq!(places(&document, document.definitions(at)), definitions, "{marked}");
    assert_eq!(places(&document, document.references(at).iter().map(|it| it.span)), references);
}

#[test]
fn lines_and_labels() {
    let text = "10 GO SUB 9‸5: GO SUB @sub\n100 @sub: RETURN";
    finds(Sinclair, text, &["2:100"], &["1:95", "1:sub", "2:100"]);
    finds(Locomotive, "10 GOSUB ‸@sub:END\n@sub:\nRETURN", &["2:sub"], &["1:sub", "2:sub"]);
    finds(Locomotive, "10 GOTO 9‸5\n100 END", &[], &["1:95"]);
}

#[test]
fn variables_are_told_apart_as_the_rom_tells_them() {
    let text = "10 LET a=1: DIM a(2): LET a$=\"a\"\n20 PRINT A‸;a(1);a$\n30 DEF FN f(a)=a";
    finds(Sinclair, text, &["1:a"], &["1:a", "2:A"]);
    finds(Locomotive, "10 DEFINT n:n=1:n$=\"\"\n20 PRINT n%‸", &["1:n"], &["1:n", "2:n%"]);
    finds(
        Locomotive,
        "10 DEF FNdie=RND\n20 PRNT\n30 PRINT FNd‸ie",
        &["1:die"],
        &["1:die", "3:die"],
    );
}

#[test]
fn the_outline_has_labels_subroutines_functions_and_headings() {
    let text = "10 REM ** Start **\n20 DEF FN d()=RND: GO SUB 100: GO SUB @end\n100 CLS: REM Wipe\n\
        110 RETURN\n\n# The last part.\n@end: RETURN\n";
    let (document, _) = open(Sinclair, text);
    let outline = document.outline();
    let rows: Vec<_> = outline.iter().map(|it| (&*it.name, &*it.detail, it.is_callable)).collect();
    let expected = [
        ("10", "Start", false),
        ("FN d", "", true),
        ("100", "Wipe", true),
        ("@end", "The last part.", true),
    ];
    assert_eq!(rows, expected);
}

#[test]
fn renumbering_moves_the_jumps() {
    let (document, _) = open(Locomotive, "1 GOTO 2\n2 ON x GOTO 1,2\n");
    let edits = document.renumber(100, 5).0.unwrap();
    assert_eq!(document.edited(&edits), "100 GOTO 105\n105 ON x GOTO 100,105\n");
}
