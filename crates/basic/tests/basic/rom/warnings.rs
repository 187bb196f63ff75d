//! Each warning that a program will stop, against the ROM that runs it.

use super::{Computer, assert_none};
use crate::analyzed;
use typein_media::ModelId;

/// Around every bound that either ROM has.
#[rustfmt::skip]
const PROBES: [i32; 44] = [
    -32769, -32768, -256, -255, -176, -175, -61, -60, -32, -31, -23, -21, -1, 0, 1, 2, 3, 4, 7, 8, 9,
    10, 11, 15, 16, 17, 21, 22, 31, 32, 69, 70, 79, 80, 175, 176, 255, 256, 257, 4095, 4096, 32768,
    65535, 65536,
];

const SINCLAIR: &str = "PRINT AT ?,0;1|PRINT AT 0,?;1|PRINT TAB ?|INK ?|PAPER ?|FLASH ?|BRIGHT ?|INVERSE ?|\
    OVER ?|PRINT INK ?;1|PLOT OVER ?;1,1|BORDER ?|BEEP ?,-60|BEEP .01,?|PAUSE ?|RANDOMIZE ?|POKE ?,0|\
    POKE 40000,?|OUT ?,0|OUT 254,?|PLOT ?,0|PLOT 0,?|DRAW ?,0|DRAW 0,?|PRINT POINT (0,?)|CLEAR ?|\
    PRINT POINT (?,0)|LET a$=CHR$ ?|PRINT PEEK ?|PRINT IN ?|PRINT #?;|OPEN #?,\"s\"|PRINT SQR ?|\
    PRINT LN ?|PRINT ASN ?|PRINT ACS ?|PRINT 1/?|DIM a(9): PRINT a(?)|DIM a(?)|LET a=USR ?|CLOSE #?|\
    DIM a(2,3): LET a(1,?)=1|DIM a$(2,9): PRINT a$(?,1)|LET a$=\"abc\": PRINT a$(? TO 3)|\
    PRINT #1;AT 0,?;1|POKE 23659,1: PRINT AT ?,0;: POKE 23659,2|\
    CIRCLE ?,80,20|CIRCLE 128,?,9|CIRCLE 128,70,?|CIRCLE 20,80,?|CIRCLE ?,?,0|CIRCLE 240,88,?";

const LOCOMOTIVE: &str = "BORDER ?|BORDER 1,?|CLG ?|CLS #?|DRAW ?,0|DRAWR 0,?|DRAW 1,1,?|ERROR ?|INK ?,1|\
    INK 1,?|INK 1,1,?|KEY ?,\"a\"|KEY DEF ?,1|KEY DEF 1,?|KEY DEF 1,1,?|LOCATE ?,1|LOCATE 1,?|\
    LOCATE #?,1,1|MEMORY ?|MODE ?|MOVE ?,0|MOVER 0,?|OUT &FBFF,?|OUT ?,0|PAPER ?|PEN ?|PEN #?,1|PLOT ?,0|\
    PLOTR 0,0,?|POKE ?,0|POKE 9000,?|RELEASE ?|SOUND ?,1|SOUND 1,?|SOUND 1,1,?|SOUND 1,1,1,?|\
    SOUND 1,1,1,,?|SOUND 1,1,1,,,?|SOUND 1,1,1,,,,?|SPEED INK ?,1|SPEED KEY 1,?|SPEED WRITE ?|\
    SYMBOL ?,1|SYMBOL 250,1,?|SYMBOL AFTER ?|TAG #?|TAGOFF #?|WAIT 0,?|WIDTH ?|WINDOW ?,9,1,9|\
    WINDOW #?,1,9,1,9|WINDOW SWAP ?,1|ZONE ?|PRINT #?,|a$=BIN$(?)|a$=BIN$(1,?)|a$=HEX$(1,?)|\
    a$=CHR$(?)|a=CINT(?)|a=INKEY(?)|a=INP(?)|a=JOY(?)|a$=LEFT$(\"a\",?)|a$=RIGHT$(\"a\",?)|\
    a$=MID$(\"a\",?)|a$=MID$(\"a\",1,?)|a=PEEK(?)|a=POS(#?)|a=VPOS(#?)|a=REMAIN(?)|a$=SPACE$(?)|\
    a$=STRING$(?,\"a\")|a=TEST(?,0)|a=TESTR(0,?)|a=UNT(?)|a(?)=1|DIM a(3,16):a(1,?)=1|\
    AFTER ? GOSUB 10|EVERY 999,? GOSUB 10|ON SQ(?) GOSUB 10|CALL ?|ENT ?,1,1,1|ENV ?,1,1,1|ORIGIN ?,0|\
    ORIGIN 0,0,0,9,9,?|a%=?|FOR i%=1 TO ?:END:NEXT|FOR i%=? TO 1:END:NEXT";

const LOCOMOTIVE_11: &str = "FILL ?|MASK ?|MASK ,?|GRAPHICS PEN ?|GRAPHICS PEN ,?|GRAPHICS PAPER ?|CURSOR ?|\
    CURSOR 1,?|PEN 1,?|MOVE 1,1,?|PLOT 1,1,,?|DRAW 1,1,1,?|a$=COPYCHR$(#?)";

fn warns(computer: &Computer, listing: &str, code: &str) -> bool {
    let analysis = analyzed(listing, computer.version());
    assert!(!analysis.has_errors(), "{listing}\n{:#?}", analysis.problems());
    analysis.problems().iter().any(|it| it.diagnostic.code == code)
}

fn report(fresh: &Computer, listing: &str) -> Option<String> {
    let mut computer = fresh.copy();
    listing.lines().for_each(|line| computer.type_line(line));
    computer.enter_within(&computer.version().editor_line("RUN").unwrap(), 150);
    computer.report()
}

/// Runs the values that get a warning and lie next to one that gets none.
fn check_bounds(model: ModelId, templates: &str) {
    let (fresh, mut wrong) = (Computer::new(model), Vec::new());
    for template in templates.split('|') {
        let lines = PROBES.map(|value| format!("10 {}", template.replace('?', &value.to_string())));
        let warned = lines.each_ref().map(|line| warns(&fresh, line, "range"));
        assert!(warned.contains(&true) && warned.contains(&false), "{template}");
        for (index, line) in lines.iter().enumerate() {
            let is_bound =
                warned[index.saturating_sub(1)..PROBES.len().min(index + 2)].contains(&false);
            if warned[index] && is_bound && report(&fresh, line).is_none() {
                wrong.push(format!("{model}: {line}"));
            }
        }
    }
    assert_none(&wrong);
}

#[test]
fn a_constant_that_is_called_out_of_range_stops_the_rom() {
    check_bounds(ModelId::Spectrum48K, SINCLAIR);
    check_bounds(ModelId::Cpc464, LOCOMOTIVE);
    check_bounds(ModelId::Cpc6128, LOCOMOTIVE_11);
}

#[test]
#[ignore = "takes a while"]
fn the_later_cpc_has_the_same_bounds() {
    check_bounds(ModelId::Cpc6128, LOCOMOTIVE);
}

/// Each listing gets the warning if, and only if, the ROM stops with one of `reports`.
#[track_caller]
fn assert_agree(model: ModelId, code: &str, reports: &[&str], listings: &[(&str, bool)]) {
    let fresh = Computer::new(model);
    for &(listing, stops) in listings {
        let report = report(&fresh, listing);
        let has_stopped =
            report.as_ref().is_some_and(|it| reports.iter().any(|text| it.contains(text)));
        assert_eq!(
            (warns(&fresh, listing, code), has_stopped),
            (stops, stops),
            "{listing}\n{report:?}"
        );
    }
}

#[test]
fn a_wrong_count_of_subscripts_stops_the_rom() {
    for model in [ModelId::Spectrum48K, ModelId::Cpc464] {
        let listings = [
            ("10 DIM a(2,2): LET a(1)=1", true),
            ("10 DIM a(2): PRINT a(1,1)", true),
            ("10 LET n=20: DIM a(n): LET a(15)=1", false),
        ];
        assert_agree(model, "range", &["Subscript"], &listings);
    }
}

#[test]
fn a_circle_that_is_said_to_leave_the_screen_stops_the_rom() {
    let (fresh, mut wrong) = (Computer::new(ModelId::Spectrum48K), Vec::new());
    for radius in [0.5, 1.0, 2.0, 3.5, 9.0, 24.0, 60.0] {
        for beyond in [-1.0, 0.0, 1.0, 1.6, 2.0, 2.1, 3.0] {
            let inset: f64 = radius - beyond;
            let edges =
                [(inset, 88.0), (255.0 - inset, 88.0), (128.0, inset), (128.0, 175.0 - inset)];
            for (x, y) in edges.into_iter().chain([(inset - 255.0, 88.0), (128.0, -inset)]) {
                let line = format!("10 CIRCLE {x},{y},{radius}");
                let is_wrong = if warns(&fresh, &line, "range") {
                    report(&fresh, &line).is_none()
                } else {
                    beyond == 3.0 && edges.contains(&(x, y)) && x.min(y) >= 0.0
                };
                wrong.extend(is_wrong.then_some(line));
            }
        }
    }
    assert_none(&wrong);
}

#[test]
fn a_graphic_that_there_is_not_stops_the_rom() {
    let listings = [
        ("10 PRINT USR \"v\"", true),
        ("10 PRINT USR \"\"", true),
        ("10 PRINT USR \"ab\"", true),
        ("10 PRINT USR \"1\"", true),
        ("10 PRINT USR \"a\";USR \"U\";USR \"\\u\"", false),
    ];
    assert_agree(ModelId::Spectrum48K, "range", &["Invalid argument"], &listings);
}

#[test]
fn a_number_too_big_for_a_default_integer_stops_the_rom() {
    let listings = [
        ("10 DEFINT a-c:b=40000", true),
        ("10 DEFINT A-Z\n20 IF 1 THEN Score(1)=32768", true),
        ("10 DEFINT a-c:b=32767:b!=40000:d=40000", false),
        ("10 DEFINT a-c:b=&C000:b=&C000+80:b=&X1111111111111111:b=49152-65536", false),
        ("10 DEFINT i:FOR i=1 TO 2 STEP 40000:NEXT", true),
        ("10 n=0:FOR i=1 TO n:DEFINT b:NEXT:b=40000", false),
        ("10 ON SQ(1) GOSUB 30\n20 DEFINT b:END\n30 b=40000:RETURN", false),
        ("10 b=40000:DEFINT a-c", false),
        ("10 DEFINT a-c:DEFREAL b:b=40000", false),
        ("10 DEFINT a-c:CLEAR:b=40000", false),
        ("10 IF 0 THEN DEFINT a-c\n20 b=40000", false),
    ];
    assert_agree(ModelId::Cpc464, "range", &["Overflow"], &listings);
}

#[test]
fn a_read_past_the_data_stops_the_rom() {
    let listings = [
        ("10 READ a", true),
        ("10 READ a,b,c\n20 DATA 1,2", true),
        ("10 FOR i=0 TO 3: READ a: NEXT i\n20 DATA 1,2,3", true),
        ("10 FOR i=1 TO 3: READ a: NEXT i\n20 DATA 1,2,3", false),
        (
            "10 LET n=2: GO SUB 30: GO SUB 30\n20 STOP\n30 FOR i=1 TO n: READ a: NEXT i: RETURN\n40 DATA 1,2,3",
            true,
        ),
        ("10 READ n: FOR i=n TO 1 STEP -1: READ a: NEXT i\n20 DATA 3,1,2", true),
        ("10 READ a: IF a>0 THEN GO TO 10\n20 DATA 3,1", true),
        ("10 READ a: IF a>0 THEN GO TO 10\n20 DATA 3,1,0", false),
        ("10 IF RND>2 THEN GO TO 10\n20 FOR i=1 TO RND*3: CLS: NEXT i: READ a,b\n30 DATA 1", true),
        ("10 IF RND>2 THEN STOP\n20 RESTORE 40: READ a,b\n30 DATA 1,2\n40 DATA 3", true),
        ("10 FOR i=1 TO 3: RESTORE: READ a: NEXT i\n20 DATA 1", false),
        ("10 FOR i=1 TO 3: READ a: LET i=i+RND+2: NEXT i\n20 DATA 1", false),
        ("10 LET n=5: IF RND<2 THEN LET n=1\n20 FOR i=1 TO n: READ a: NEXT i\n30 DATA 1", false),
    ];
    for model in [ModelId::Spectrum48K, ModelId::Cpc464] {
        assert_agree(model, "no-data", &["Out of DATA", "DATA exhausted"], &listings);
    }
}

#[test]
fn running_on_into_a_subroutine_stops_the_rom() {
    let listings = [
        ("10 GO SUB 30\n20 CLS\n30 PRINT 1: RETURN", true),
        (
            "10 GO SUB 40\n20 IF RND>2 THEN GO TO 10\n30 REM next\n40 REM prints\n50 IF RND>2 THEN RETURN\n60 RETURN",
            true,
        ),
        ("10 GO SUB 30\n20 STOP\n30 GO SUB 40\n40 RETURN", false),
        ("10 GO SUB 30\n20 CLS\n30 IF RND<2 THEN STOP\n40 RETURN", false),
        ("10 GO SUB 40\n20 IF RND<2 THEN STOP\n30 IF RND>=2 THEN GO TO 10\n40 RETURN", false),
        ("10 GO SUB 30\n20 GO SUB 40\n30 RETURN\n40 STOP", false),
    ];
    for model in [ModelId::Spectrum48K, ModelId::Cpc464] {
        assert_agree(model, "fall-through", &["RETURN"], &listings);
    }
}

#[test]
fn only_the_464_cannot_read_data_that_has_a_statement_after_it() {
    for (model, stops) in [(ModelId::Cpc464, true), (ModelId::Cpc6128, false)] {
        let listings = [
            ("10 READ a,b\n20 DATA 1,2:REM x", stops),
            ("10 READ a,b$\n20 DATA 1,\"b\":DATA 3", stops),
            ("10 READ a\n20 DATA 1:", stops),
            ("10 READ a,b\n20 CLS:DATA 1,2", false),
        ];
        assert_agree(model, "after-data", &["Syntax error"], &listings);
    }
}
