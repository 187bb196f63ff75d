//! The syntax tree, and what an editor gets from it.

use crate::{analyzed, bytes};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use typein_basic::Version::{self, Locomotive10, Locomotive11, Sinclair48, Sinclair128};
use typein_basic::tree::{Class, Expr, ExprKind, StatementKind, Symbol, parse_program};
use typein_basic::{Config, Dialect, Edit, analyze};

/// With a bracket around each operation.
fn shape(expr: &Expr, text: &str) -> String {
    match &expr.kind {
        ExprKind::Binary(operator, a, b) => {
            format!("({} {operator:?} {})", shape(a, text), shape(b, text))
        }
        ExprKind::Negate(inner) => format!("(-{})", shape(inner, text)),
        ExprKind::Not(inner) => format!("(NOT {})", shape(inner, text)),
        ExprKind::Function(keyword, all) => {
            format!("({} {})", keyword.spelling, shape(&all[0], text))
        }
        _ => text[expr.span.range()].to_owned(),
    }
}

#[test]
fn expressions_follow_each_roms_priorities() {
    // From appendix C of the Spectrum's manual, and chapter 8 of the CPC's.
    for (version, written, expected) in [
        (Sinclair48, "-a^b*c", "((-(a Power b)) Multiply c)"),
        (Sinclair48, "SIN a^2-b-c", "((((SIN a) Power 2) Subtract b) Subtract c)"),
        (Sinclair48, "NOT a=b AND c OR d", "(((NOT (a Equal b)) And c) Or d)"),
        (Sinclair48, "LEN a$(2 TO)+1", "((LEN a$(2 TO)) Add 1)"),
        (Locomotive10, "a+b MOD c\\d*e", "(a Add (b Modulo (c IntegerDivide (d Multiply e))))"),
        (Locomotive10, "a XOR b OR NOT c<d AND e", "(a Xor (b Or ((NOT (c Less d)) And e)))"),
    ] {
        let text = format!("10 LET x={written}");
        let analysis = analyzed(&text, version);
        let StatementKind::Let(_, value) = &analysis.tree().statement(10, 1).unwrap().kind else {
            panic!()
        };
        assert_eq!(shape(value, &text), expected);
    }
}

#[test]
fn bytes_with_no_source_give_the_stored_numbers() {
    let program = bytes("10 PRINT 0\\{=100};.5;\"a\"\"b\"", Dialect::Sinclair);
    let (tree, mut found) = (parse_program(Sinclair48, &program), Vec::new());
    tree.statement(10, 1).unwrap().walk(&mut |expr| match &expr.kind {
        ExprKind::Number(number) => found.push(number.bytes.to_vec()),
        ExprKind::String(codes) => found.push(codes.clone()),
        _ => {}
    });
    assert_eq!(found, [&[0, 0, 100, 0, 0][..], &[0x7f, 0x7f, 0xff, 0xff, 0xff], b"a\"b"]);
}

#[test]
fn a_statement_is_found_by_its_place_in_the_stored_line() {
    let text = "10 CLS: IF a THEN 10 ELSE b(i)=c' done";
    let analysis = analyzed(text, Locomotive10);
    let line = analysis.tree().line(10).unwrap();
    let written: Vec<_> = line.statements.iter().map(|it| &text[it.span.range()]).collect();
    assert_eq!(written, ["CLS", "IF a THEN", "10", "ELSE", "b(i)=c", "' done"]);
    assert_eq!([0, 1, 3].map(|offset| line.statement_at(offset)), [Some(1), Some(2), Some(2)]);
    let variables = line.statements[4].variables();
    assert_eq!(
        variables.iter().map(|it| &text[it.span.range()]).collect::<Vec<_>>(),
        ["b(i)", "i", "c"]
    );
}

#[test]
fn an_error_leaves_the_other_lines_their_warnings() {
    for version in [Sinclair48, Locomotive10] {
        let text =
            "10 LET a=(1: FOR i=1 TO: DEF FN f(x)=\n20 PRINT a;b;FN f(1): NEXT i: GO TO 5\n30 CLS";
        let analysis = analyzed(text, version);
        let warnings = analysis.problems().iter().filter(|it| !it.diagnostic.is_error());
        let marked: Vec<_> =
            warnings.map(|it| &text[it.diagnostic.span.unwrap().range()]).collect();
        assert_eq!(marked, ["b", "5", "30"]);
        let errors = analysis.tree().statements().map(|it| it.is_error());
        assert_eq!(errors.collect::<Vec<_>>(), [true, true, true, false, false, false, false]);
    }
}

fn classes(text: &str, version: Version) -> Vec<(&str, Class)> {
    analyzed(text, version).tokens().iter().map(|it| (&text[it.span.range()], it.class)).collect()
}

#[test]
fn every_token_has_its_class() {
    use Class::*;
    let sinclair = "# note\n@top: 10 DEF FN f(x)=LEN a$+x: GO TO @top: RUN 10: REM £\\\nmore";
    #[rustfmt::skip]
    assert_eq!(classes(sinclair, Sinclair48), [
        ("# note", Comment), ("@top:", Label), ("10", LineNumber), ("DEF FN", Keyword),
        ("f", UserFunction), ("(", Punctuation), ("x", Parameter), (")", Punctuation),
        ("=", Operator), ("LEN", Function), ("a$", Variable), ("+", Operator), ("x", Parameter),
        (":", Punctuation), ("GO TO", Keyword), ("@top", Label), (":", Punctuation),
        ("RUN", Keyword), ("10", LineNumber), (":", Punctuation), ("REM", Keyword),
        ("£", Remark), ("more", Remark),
    ]);
    #[rustfmt::skip]
    assert_eq!(classes("#! name a\n1 IF a THEN 1 ELSE ?\"x\"&F:DATA 2\n2 'é", Locomotive10), [
        ("#! name a", Directive), ("1", LineNumber), ("IF", Keyword), ("a", Variable),
        ("THEN", Keyword), ("1", LineNumber), ("ELSE", Keyword), ("?", Keyword), ("\"x\"", String),
        ("&F", Number), (":", Punctuation), ("DATA", Keyword), (" 2", Text), ("2", LineNumber),
        ("'", Keyword), ("é", Remark),
    ]);
}

#[test]
fn a_name_is_one_symbol_however_it_is_spelt() {
    let text = "#! entry 20\n@a: 10 DEFINT n:N=1:n(1)=n%:DEF FNf(n)=n\n20 GOTO @a:PRNT n:GOSUB 20";
    let occurrences = analyzed(text, Locomotive10).occurrences();
    let of = |symbol: Symbol| -> Vec<_> {
        let found = occurrences.iter().filter(|it| it.symbol == symbol);
        found.map(|it| (&text[it.span.range()], it.is_definition)).collect()
    };
    assert_eq!(of(Symbol::Variable("n".into())), [("N", true), ("n%", false), ("n", false)]);
    assert_eq!(of(Symbol::Variable("n()".into())), [("n", false)]);
    assert_eq!(of(Symbol::Function("f".into())), [("f", true)]);
    assert_eq!(of(Symbol::Label("a".into())), [("a", true), ("a", false)]);
    assert_eq!(of(Symbol::Line(20)), [("20", false), ("20", true), ("20", false)]);
}

#[test]
fn a_fix_mends_its_problem() {
    for (version, broken, mended) in [
        (Sinclair48, "10 PRNT 1", "10 PRINT 1"),
        (Sinclair48, "10 P. 1", "10 PRINT 1"),
        (Sinclair48, "10 RET", "10 RETURN"),
        (Sinclair48, "10 a=1", "10 LET a=1"),
        (Sinclair48, "10 IF PI THEN 10", "10 IF PI THEN GO TO 10"),
        (Sinclair48, "10 IF PI CLS", "10 IF PI THEN CLS"),
        (Sinclair48, "10 PRINT \"a", "10 PRINT \"a\""),
        (Sinclair48, "10 PRINT CHR(65)", "10 PRINT CHR$(65)"),
        (Sinclair48, "10 GO TO 1O", "10 GO TO 10"),
        (Sinclair48, "10 GO TO 5", "10 GO TO 10"),
        (Sinclair48, "10 DIM a(1): LET top=1: PRINT tpo", "10 DIM a(1): LET top=1: PRINT top"),
        (Sinclair48, "#autostart 10\n10 CLS", "#! autostart 10\n10 CLS"),
        (Sinclair48, "#!/bin/zxemu\n10 STOP\n20 CLS", "#!/bin/zxemu\n#! entry 20\n10 STOP\n20 CLS"),
        (Sinclair48, "20 CLS\n10 CLS", "#! as-typed\n20 CLS\n10 CLS"),
        (Locomotive10, "10 GOTO10", "10 GOTO 10"),
        (Locomotive10, "10 RAND 1", "10 RANDOMIZE 1"),
        (Locomotive10, "10 FOR i=1 TO9:NEXT", "10 FOR i=1 TO 9:NEXT"),
        (Locomotive10, "10 CLS END", "10 CLS :END"),
        (Locomotive10, "10 PRINT 1=<2", "10 PRINT 1<=2"),
        (Locomotive10, "@top: GOTO @tpo", "@top: GOTO @top"),
        (Locomotive10, "' note\n10 CLS", "# ' note\n10 CLS"),
    ] {
        let analysis = analyzed(broken, version);
        let [problem] = analysis.problems() else { panic!("{broken}\n{:#?}", analysis.problems()) };
        assert_eq!(Edit::apply(broken, problem.fix.as_slice()), mended);
        assert_eq!(analyzed(mended, version).problems(), [], "{mended}");
    }
}

#[test]
fn any_text_gives_tokens_in_order_and_fixes_that_apply() {
    let scraps = "10|20|\n|\n30 |\\\n| | |:|,|;|(|)|\"|'|=|<|#|@a|@a:|a|b$|é|£|\\{14}|\\{INK 1}|1|.|e|&|IF|THEN|\
        ELSE|GO TO|GOSUB|RETURN|FOR|TO|NEXT|WHILE|WEND|DEF|FN|DATA|READ|DIM|REM|PRINT|AT|VAL|PLAY|LET|ON";
    let (scraps, mut chance) = (scraps.split('|').collect::<Vec<_>>(), StdRng::seed_from_u64(3));
    for version in [Sinclair48, Sinclair128, Locomotive10, Locomotive11].repeat(500) {
        let count = chance.random_range(1..25);
        let text: String = (0..count)
            .flat_map(|_| {
                [*scraps.choose(&mut chance).unwrap(), [" ", ""][chance.random_range(0..2)]]
            })
            .collect();
        let analysis = analyzed(&text, version);
        let mut config = Config::new(version);
        (config.crunch, config.as_typed) = (true, true);
        let crunched = analyze(&text, &config);
        let tree = parse_program(version, &crunched.compiled().program.lines);
        assert!(crunched.has_errors() || !tree.statements().any(|it| it.is_error()), "{text:?}");
        let ranges: Vec<_> = analysis.tokens().iter().map(|it| it.span.range()).collect();
        assert!(ranges.is_sorted_by(|a, b| a.end <= b.start), "{text:?}");
        assert!(
            ranges.iter().all(|it| !it.is_empty() && !text[it.clone()].contains('\n')),
            "{text:?}"
        );
        for problem in analysis.problems().iter().filter(|it| it.fix.is_some()) {
            assert_ne!(Edit::apply(&text, problem.fix.as_slice()), text, "{problem:?}");
        }
    }
}
