use crate::*;
use typein_basic::Version;

#[track_caller]
fn hover(dialect: Dialect, marked: &str) -> String {
    let (document, at) = open(dialect, marked);
    document.hover(at).map(|(_, text)| text).unwrap_or_default()
}

#[test]
fn every_keyword_has_an_entry() {
    for (model, dialect) in [("128k", Sinclair), ("6128", Locomotive)] {
        let keywords = Version::of_model(model).unwrap().keywords();
        assert!(keywords.len() > 90);
        let lacks_entry = |keyword: &&&str| {
            let (document, at) = open(dialect, &format!("#! model {model}\n10 ‸{keyword}"));
            let text = document.hover(at).map(|it| it.1).unwrap_or_default();
            !text.replace(' ', "").contains(&keyword.replace(' ', "")[..2])
        };
        let words = keywords.iter().filter(|it| it.starts_with(char::is_alphabetic));
        assert_eq!(words.filter(lacks_entry).collect::<Vec<_>>(), [&""; 0]);
    }
}

#[test]
fn every_directive_has_an_entry() {
    let builders = typein_builder::DIRECTIVES.iter().map(|it| it.name);
    for name in typein_basic::DIRECTIVES.into_iter().chain(builders) {
        assert!(hover(Sinclair, &format!("#! ‸{name}\n10 STOP")).contains(name), "{name}");
    }
}

#[test]
fn a_keyword_is_known_by_its_neighbours_and_in_any_spelling() {
    assert!(hover(Locomotive, "10 SPEED K‸EY 1,2").contains("SPEED KEY delay"));
    assert!(hover(Locomotive, "10 K‸EY 1,\"a\"").contains("function key"));
    assert!(hover(Locomotive, "10 ‸?1").contains("PRINT"));
    assert!(hover(Sinclair, "10 go‸to 10").contains("GO TO line"));
    assert!(hover(Sinclair, "10 LET a=1: PRINT a‸").contains("10 LET a=1"));
    assert_eq!(hover(Sinclair, "10 PRINT \"PRI‸NT\""), "");
}

#[test]
fn a_jump_shows_where_it_lands() {
    let text =
        hover(Sinclair, "10 GO SUB @g‸reet: STOP\n# Says hello.\n@greet:\nPRINT \"```\": RETURN\n");
    let expected = "````typein-basic\n# Says hello.\n@greet:\nPRINT \"```\": RETURN\n````\n";
    assert_eq!(text, format!("{expected}Line 20, named in 1 place."));
    assert!(hover(Sinclair, "10 GO TO 1‸5\n20 BEEP 1,1").contains("20 BEEP"));
    assert_eq!(hover(Locomotive, "10 GOTO 1‸5\n20 MODE 1"), "");
}
