//! What random programs seldom or never do.

use crate::rig::{GO_TO_0, Run, compiled, difference, program};
use typein_compiler::Options;
use typein_machine::Keys;

const FRAMES: u32 = 3000;

/// Gives the interpreter's report, having compared it with wholly and partly compiled runs.
fn both_ways(listing: &str) -> String {
    let program = program(listing);
    let expected = Run::new(&program).finish(FRAMES, &["7"]);
    for interpreted in [vec![], vec![10..=10, 30..=30], vec![20..=20, 40..=40], vec![0..=9999]] {
        let mut options = Options::default();
        options.interpreted = interpreted;
        let found = Run::new(&compiled(&program, &options).program).finish(FRAMES, &["7"]);
        assert_eq!(difference(&expected, &found), None, "{listing}\n{options:?}");
    }
    expected.report()
}

#[test]
fn control_goes_where_the_rom_sends_it() {
    for (listing, report) in [
        ("10 FOR i=1 TO 9: IF i=3 THEN GO TO 30\n20 NEXT i\n30 IF i<5 THEN NEXT i", "0 30:1"),
        ("10 FOR i=1 TO 3: GO SUB 30\n20 STOP\n30 NEXT i: RETURN", "9 20:1"),
        ("10 FOR i=2 TO 1\n20 PRINT 1: NEXT j: NEXT i: PRINT 1/0", "6 20:4"),
        ("10 FOR i=2 TO 1: PRINT 1", "I 10:1"),
        ("10 FOR i=2 TO 1\n20 REM : NEXT i\n30 PRINT 3: NEXT i", "0 30:2"),
        (
            "10 FOR i=1 TO 5: IF i=2 THEN GO TO 30\n20 NEXT i: STOP\n30 FOR i=7 TO 9: PRINT i: GO TO 20",
            "9 20:2",
        ),
        ("10 FOR i=65534 TO 65537: PRINT i: NEXT i", "0 10:3"),
        (
            "10 LET n=0: FOR i=-65535 TO -7e4 STEP -1: LET n=n+1: PRINT i: IF n<4 THEN NEXT i",
            "0 10:5",
        ),
        (
            "10 LET n=0: GO SUB 20: STOP\n20 LET n=n+1: IF n<30 THEN GO SUB 20+10*(n>9)\n25 RETURN\n30 PRINT n;: GO SUB 20: RETURN",
            "9 10:3",
        ),
        ("10 POKE 23618,30: POKE 23619,0: POKE 23620,2\n20 STOP\n30 STOP: PRINT 1", "0 30:2"),
        ("10 POKE 23618,25: POKE 23619,0: POKE 23620,2\n30 STOP", "N 10:3"),
        ("10 POKE 23618,30: POKE 23619,0: POKE 23620,2\n30 IF 1 THEN STOP", "C 30:1"),
        ("10 IF 1 THEN IF \"a\"+STR$ .5=\"0.5\" THEN IF FN z() THEN STOP", "P 10:3"),
        ("10 GO TO 40000", "N 65534:255"),
        ("10 GO TO 61440", "B 10:1"),
        ("10 LET n=61440: GO SUB n", "B 10:2"),
        ("10 LET a=1: IF PEEK 60000=0 THEN POKE 60000,1: RUN 30\n30 PRINT a", "2 30:1"),
        ("10 GO SUB 20\n20 CLEAR 59999: LET a$=\"x\": RETURN", "7 20:3"),
        ("10 FOR i=1 TO 9: LET v=PEEK 23627+256*PEEK 23628: POKE v+8,3: LET v=0: NEXT i", "0 10:5"),
    ] {
        assert_eq!(both_ways(listing), report, "{listing}");
    }
}

#[test]
fn the_roms_mistakes_are_kept() {
    for (listing, shown) in [
        ("10 PRINT \"2\"+STR$ .5", "0.5"),
        ("10 LET a$=\"LEN \": LET a$=CHR$ 177+CHR$ 193+\".5\": PRINT 10+VAL a$", "3"),
        ("10 PRINT \"ab\": PRINT AT 0,0;SCREEN$ (0,0)+SCREEN$ (0,1)", "bb"),
        ("10 PRINT INT -65536;\" \";-65535-1", "-1 -1E-38"),
        ("10 PRINT 1/2=.5", "0"),
        ("10 DEF FN a(x,y)=x*10+y: PRINT FN a(1,FN a(2,3))", "43"),
        ("10 LET hi=1: LET hi\\{32}score=2: PRINT hi", "2"),
    ] {
        both_ways(listing);
        let run =
            Run::new(&compiled(&program(listing), &Options::default()).program).finish(99, &[]);
        assert_eq!(run.screen().lines().next().unwrap().trim(), shown, "{listing}");
    }
}

#[test]
fn the_rest_of_the_language_is_kept() {
    for (listing, report) in [
        (
            "10 FOR i=0 TO 40: POKE 23692,9: PRINT i;TAB i;\"the quick brown fox jumps\",i: NEXT i",
            "0 10:4",
        ),
        ("10 POKE 23659,5: PRINT AT 18,0;1;AT 19,0;2", "5 10:2"),
        ("10 POKE 23606,8: PRINT \"abc\";\"defghij\": POKE 23606,0", "0 10:3"),
        ("10 POKE 23659,0: PRINT AT 22,0;\"a\"'\"b\";: POKE 23659,2", "0 10:3"),
        ("10 CIRCLE 99,99,9: DRAW 9,9,1: DRAW INK 9; OVER 1;-99,-9: DRAW 0,99", "B 10:4"),
        (
            "10 FOR i=0 TO 255: POKE 22528+i*3,i: NEXT i\n\
          20 DIM a(51): FOR i=1 TO 51: LET a(i)=ATTR (i*5,255-i*3)+ATTR (i/3,i/2)/256: NEXT i",
            "0 20:4",
        ),
        (
            "10 POKE 16384,177: FOR x=0 TO 8: PRINT AT 9,x;POINT (x,175): NEXT x: PRINT POINT (0,176)",
            "B 10:5",
        ),
        ("10 OPEN #2,\"p\": PRINT \"a\";1: CLOSE #2: PRINT #1;INKEY$#1", "0 10:4"),
        ("10 INPUT a: INPUT LINE a$: LET a$=a$+a$: PRINT a;a$", "0 10:4"),
        (
            "10 DEF FN f(n)=VAL ((\"n*\"+CHR$ 168+\"f(n-1)\" AND n>0)+(\"1\" AND n=0)): PRINT FN f(5)",
            "0 10:2",
        ),
        // The routine gives its caller's argument, which it finds through DEFADD.
        (
            "10 FOR i=0 TO 9: READ b: POKE 60000+i,b: NEXT i: DATA 221,42,11,92,221,78,4,6,0,201\n\
          20 DEF FN u(x)=USR 60000: IF FN u(42)=42 THEN STOP",
            "9 20:3",
        ),
        (
            "10 LET a$=\"ab\": DIM a$(2,3): LET a$(2)=\"xyzzy\": PRINT a$(2,2 TO ): DIM a$(4): LET a$=\"q\": PRINT a$(1,1)",
            "C 10:7",
        ),
        (
            "10 LET a$=\"abcdef\": LET a$(2 TO )=a$: LET a$( TO 4)=a$(3 TO ): LET b=1: LET a$=a$(2 TO ): PRINT a$;b",
            "0 10:6",
        ),
    ] {
        assert_eq!(both_ways(listing), report, "{listing}");
    }
}

#[test]
fn tricks_with_the_system_variables_are_kept() {
    for (listing, report) in [
        // It renames a variable.
        (
            "10 LET a=1: LET a=a+1\n20 POKE PEEK 23627+256*PEEK 23628,98\n30 PRINT b: PRINT a",
            "2 30:2",
        ),
        // Errors come back into the interpreter's loop, or go nowhere.
        ("10 POKE 23613,PEEK 23613-2\n20 PRINT 1: POKE 23613,PEEK 23613+2\n30 PRINT 1/0", "6 30:1"),
        ("10 POKE 23613,PEEK 23613-2\n20 STOP: PRINT 1\n30 POKE 23613,PEEK 23613+2", "9 30:1"),
        ("10 LET e=PEEK 23613: POKE 23613,0\n20 PRINT 1: POKE 23613,e", "0 20:2"),
        // DEFADD lends it a variable x.
        (
            "10 LET x=1: FOR i=0 TO 7: READ b: POKE 60000+i,b: NEXT i: DATA 120,14,0,0,7,0,0,41\n\
             20 POKE 23563,96: POKE 23564,234\n30 IF x=7 THEN STOP",
            "9 30:2",
        ),
        (
            "10 POKE 23675,0: POKE 23676,128\n\
             20 FOR i=0 TO 167: POKE USR \"a\"+i,i: NEXT i: PRINT \"\\a\\u\"",
            "0 20:4",
        ),
        ("10 POKE 23607,127: PRINT \"a b\": POKE 23607,60", "0 10:3"),
    ] {
        assert_eq!(both_ways(listing), report, "{listing}");
    }
}

#[test]
fn cls_leaves_all_as_the_rom_does() {
    for before in [
        "REM",
        "BORDER 1: PAPER 2: INK 9: FLASH 1: OVER 1",
        "PRINT #1;1'2'3'4",
        "POKE 23659,5",
        "POKE 23659,1",
        "POKE 23624,77: LPRINT 1;",
        "OPEN #2,\"p\"",
    ] {
        for after in ["", ": PRINT 1: PRINT #0;2: DRAW 9,9"] {
            let fill = "FOR i=16384 TO 23295 STEP 97: POKE i,85: NEXT i: PLOT 9,99: PRINT 1;";
            let report = both_ways(&format!("5 {fill}\n10 {before}\n20 CLS{after}"));
            assert!(report.contains(" 20:"), "{before}: {report}");
        }
    }
}

#[test]
fn the_screen_scrolls_as_by_the_rom() {
    let fill = "FOR i=16384 TO 23295 STEP 61: POKE i,i/99: NEXT i: POKE 23692,6";
    for (before, last) in [
        ("REM", "REM"),
        ("PAPER 2: PRINT #1;AT 0,0;INK 3;1'2", "REM"),
        ("POKE 23659,5", "REM"),
        // These go on to `scroll?`.
        ("REM", "PRINT 1''2''3"),
        ("REM", "PRINT TAB 31;12,3,4,5,6,7"),
    ] {
        let print = "PRINT AT 23-PEEK 23659,0;1''PAPER 4;2;TAB 30;\"abcde\"'\"f\",\"\\a\",3";
        let listing = format!("5 {fill}\n10 {before}\n20 {print}\n30 {last}");
        assert_eq!(both_ways(&listing), "0 30:1", "{listing}");
    }
}

#[test]
fn lines_are_drawn_in_every_way_of_mixing() {
    let listing = "10 FOR i=0 TO 11: PRINT PAPER i/2;TAB 31: NEXT i\n\
        20 FOR i=0 TO 15: LET o=i-2*INT (i/2): LET v=INT (i/2)-2*INT (i/4): PLOT 0,i*11: DRAW 255,0\n\
        30 PLOT i*9,0: DRAW OVER o;INVERSE v;INK 6+INT (i/4);PAPER 9-INT (i/4);99-i*14,175: NEXT i";
    assert_eq!(both_ways(listing), "0 30:3");
}

#[test]
fn numbers_are_printed_as_by_the_rom() {
    let listing = "10 FOR e=-39 TO 37 STEP 4: READ m: LET x=m*VAL (\"1e\"+STR$ (e+1))\n\
        20 PRINT x;TAB 16;-x/3: NEXT e\n\
        30 DATA 1,9.99999995,5,1,2.5,1,7,9.9999999,1,.99999999,1.5,.999999996,1,1,3,1,1,9,1,1\n\
        40 PRINT .1;1e-5;1e-6;.125;65536;99999999;99999999.5;1e8";
    assert_eq!(both_ways(listing), "0 40:1");
}

#[test]
fn continue_after_break_at_a_computed_go_sub_comes_back() {
    // The key goes down while the circle is drawn.
    let program = program("10 LET n=30: CIRCLE 99,88,80: GO SUB n\n20 STOP\n30 RETURN");
    let mut run = Run::new(&compiled(&program, &Options::default()).program).finish(8, &[]);
    run.machine.set_keys(run.machine.model().keyboard.named("break").unwrap());
    run = run.finish(50, &[]);
    assert_eq!(run.report(), "L 10:3");
    run.machine.set_keys(Keys::NONE);
    run.enter(b"\xe8");
    assert_eq!(run.finish(9, &[]).report(), "9 20:1");
}

#[test]
fn memory_runs_out_in_the_same_statement() {
    for listing in ["10 LET a$=\"a\"\n20 LET a$=a$+a$: GO TO 20", "10 CLEAR 28000\n20 GO SUB 20"] {
        let program = program(listing);
        for program in [compiled(&program, &Options::default()).program, program] {
            assert_eq!(Run::new(&program).finish(FRAMES, &[]).report(), "4 20:1", "{listing}");
        }
    }
}

#[test]
fn break_stops_every_kind_of_loop_and_continue_goes_on() {
    for (listing, report) in [
        ("10 LET n=n+1: GO TO 10+(n=0)", "L 10:2"),
        ("10 REM\n20 LET n=n+1: IF n THEN GO TO 10", "L 20:3"),
        ("10 FOR i=1 TO 2 STEP 0: LET n=n+1: NEXT i", "L 10:3"),
        ("10 PAUSE 0: GO TO 10", "L 10:1"),
    ] {
        let program = program(&format!("5 LET n=0\n{listing}"));
        let mut run = Run::new(&compiled(&program, &Options::default()).program);
        let keyboard = &run.machine.model().keyboard;
        let keys = keyboard.named("break").unwrap();
        // CONTINUE goes on in the interpreter, and line 0 starts the code anew.
        for command in [None, Some(&b"\xe8"[..]), Some(GO_TO_0)] {
            run.machine.set_keys(Keys::NONE);
            command.into_iter().for_each(|command| run.enter(command));
            run = run.finish(20, &[]);
            assert!(!run.has_stopped, "{listing}: {}", run.report());
            run.machine.set_keys(keys);
            run = run.finish(3, &[]);
            assert!(run.has_stopped && run.report().starts_with('L'), "{listing}");
            assert!(
                command.is_some() || run.report() == report || listing.contains("PAUSE"),
                "{listing}: {}",
                run.report()
            );
        }
    }
}
