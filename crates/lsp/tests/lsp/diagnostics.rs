use crate::*;
use typein_lsp::{LineIndex, Position};

#[test]
fn a_quick_fix_mends_what_it_is_for() {
    for (dialect, text, mended) in [
        (Sinclair, "10 PRNT 1\n", "10 PRINT 1\n"),
        (Locomotive, "10 LOCAT 1,2\n", "10 LOCATE 1,2\n"),
        (Sinclair, "10 LET score=1: PRINT scroe\n", "10 LET score=1: PRINT score\n"),
    ] {
        let (document, _) = open(dialect, text);
        let (_, fix) = &document.findings()[0].fixes[0];
        assert_eq!(document.edited(std::slice::from_ref(fix)), mended);
        assert!(open(dialect, mended).0.findings().is_empty());
    }
}

#[test]
fn an_error_does_not_hide_the_warnings_on_other_lines() {
    let findings = open(Sinclair, "10 PRNT 1\r\n20 GO TO 15\r\n").0.findings();
    let kinds: Vec<_> = findings.iter().map(|it| (it.is_error, it.code)).collect();
    assert_eq!(kinds, [(true, "syntax"), (false, "missing-line")]);
}

#[test]
fn a_listing_of_no_clear_dialect_is_offered_both() {
    let document = Document::new("a.bas".as_ref(), "10 PRINT 1\n", &InMemory::default(), None);
    let fixes = &document.findings()[0].fixes;
    let texts: Vec<_> = fixes.iter().map(|(_, fix)| fix.text.as_str()).collect();
    assert_eq!(texts, ["#! dialect sinclair\n", "#! dialect locomotive\n"]);
}

#[test]
fn a_problem_in_a_named_file_shows_at_its_name() {
    let (document, at) = open(Sinclair, "#! data ro‸ws.csv\n10 LOAD \"\" DATA a()\n");
    let finding = &document.findings()[0];
    assert_eq!(places(&document, [finding.span]), ["1:rows.csv"]);
    assert!(finding.message.starts_with("rows.csv:2: "), "{}", finding.message);
    assert_eq!(finding.related.as_ref().unwrap().range[0], Position { line: 1, column: 2 });
    assert_eq!(document.file_at(at), Some("rows.csv".as_ref()));
}

#[test]
fn columns_count_utf_16() {
    // One unit in two bytes, one in three, and two in four.
    let lines = LineIndex::new("x\n£▙😀y\n");
    for (offset, column) in [(2, 0), (4, 1), (7, 2), (11, 4), (12, 5)] {
        assert_eq!(lines.position(offset), Position { line: 1, column });
        assert_eq!(lines.offset(Position { line: 1, column }), offset);
    }
    assert_eq!(lines.offset(Position { line: 1, column: 3 }), 7);
    assert_eq!(lines.offset(Position { line: 1, column: 99 }), 12);
    assert_eq!(lines.offset(Position { line: 9, column: 0 }), 13);
}
