//! What is refused, what is warned of, and what is left to the interpreter.

use crate::rig::{Run, compiled, difference, program};
use typein_compiler::{Options, compile};

/// Each problem's code and place.
fn problems(listing: &str, options: &Options) -> Vec<(&'static str, Option<(u16, usize)>)> {
    let problems = compile(&program(listing), options).problems;
    problems.iter().map(|problem| (problem.diagnostic.code, problem.place)).collect()
}

#[test]
fn what_cannot_be_kept_is_refused_by_its_line() {
    for statement in [
        "MERGE \"\"",
        "LIST",
        "LLIST 10",
        "PRINT PEEK 23635",
        "LET p=PEEK 23637+256*PEEK 23638",
        "RANDOMIZE USR VAL \"\\{PEEK}23637+256*\\{PEEK}23638\"",
        "POKE 23760,65",
        "RANDOMIZE USR 23760",
        "PRINT PEEK (base+1)",
        "LOAD \"\"CODE 23760",
        "PRINT FN p(23635): DEF FN p(a)=PEEK a+256*PEEK (a+1)",
        "PRINT FN p(1,base): DEF FN p(i,a)=PEEK (a+i)",
        "PRINT PEEK a: LET a=23635",
        "DEF FN a(x$)=PEEK 23563+256*PEEK 23564",
        "PRINT PEEK 23629",
        "PRINT PEEK VAL \"23630\"",
        "PRINT VAL \"\\{PEEK}23629\"",
        "PRINT PEEK 23700",
        "POKE 23676,92: POKE 23675,208",
        "POKE a,0: READ a: DATA 23760",
    ] {
        let listing = format!("10 LET base=23755\n20 CLS: {statement}");
        let outcome = compile(&program(&listing), &Options::default());
        assert!(outcome.compiled.is_none(), "{statement}");
        assert_eq!(outcome.problems[0].place, Some((20, 2)), "{statement}");
        assert!(outcome.problems[0].diagnostic.message.starts_with("line 20 cannot be compiled"));
    }
}

#[test]
fn an_address_that_the_text_does_not_show_is_checked_as_the_program_runs() {
    let report = |listing: &str, interpreted| {
        let mut options = Options::default();
        options.interpreted = interpreted;
        Run::new(&compiled(&program(listing), &options).program).finish(9, &[]).report()
    };
    for statement in ["POKE 256*h,0", "PRINT PEEK (256*h)", "PRINT USR (256*h)"] {
        assert_eq!(report(&format!("10 LET h=94: {statement}"), vec![]), "M 10:2", "{statement}");
    }
    assert_eq!(report("10 LET h=94: POKE 256*h,0", vec![10..=10]), "M 10:2");
    // This was free memory, and now it is in the array.
    assert_eq!(report("10 DIM a(1000): LET h=114: POKE 256*h,1", vec![]), "M 10:3");
}

#[test]
fn the_same_system_variables_are_refused_whether_seen_or_not() {
    for address in 23552..23734 {
        let is_refused =
            !problems(&format!("10 LET a=PEEK {address}"), &Options::default()).is_empty();
        let unseen = program(&format!("10 LET h=1: LET a=PEEK (h*{address})"));
        let run = Run::new(&compiled(&unseen, &Options::default()).program).finish(9, &[]);
        assert_eq!(run.report(), if is_refused { "M 10:2" } else { "0 10:2" }, "{address}");
    }
}

#[test]
fn data_counts_as_addresses_only_where_it_can_be_one() {
    for (lines, is_address) in [
        ("20 POKE a,0", true),
        ("20 LET b=a+1: POKE b,0", true),
        ("20 LET a=60000: READ a: POKE a,0", true),
        ("20 IF a=0 THEN LET a=60000\n30 POKE a,0", true),
        ("15 GO TO 30\n20 LET a=60000\n30 POKE a,0", true),
        ("20 LET a=60000: GO SUB 10: POKE a,0", true),
        ("20 LET a=60000: FOR i=1 TO 2: POKE a,0: READ a: NEXT i", true),
        ("20 LET a=60000: GO SUB 30: POKE a,0\n30 READ a: RETURN", true),
        ("20 LET n=40: GO TO n\n30 LET a=60000\n40 POKE a,0", true),
        ("20 FOR i=1 TO 0: LET a=60000: NEXT i: POKE a,0", true),
        ("20 LET a=60000: DEF FN p()=PEEK a", true),
        ("20 LOAD \"\"CODE a: DATA 60000", true),
        ("20 POKE a,0: DATA 60000", false),
        ("20 LET a=60000: GO SUB 30: STOP\n30 POKE a,0: RETURN", false),
        ("20 POKE USR \"a\"+a,0", false),
        ("20 LET b=22528: POKE b+a,0", false),
        ("20 LET b=22528+a: POKE b,0", false),
        ("20 LET a=60000\n30 POKE a,0", false),
        ("20 FOR a=USR \"a\" TO USR \"b\": READ b\n30 POKE a,b: NEXT a", false),
    ] {
        let found = problems(&format!("10 READ a: DATA 7,24500\n{lines}"), &Options::default());
        assert_eq!(found.iter().any(|it| it.0 == "too-big"), is_address, "{lines}");
    }
}

#[test]
fn a_number_that_only_looks_like_an_address_takes_no_room() {
    for listing in [
        "10 LET a=25000: FOR a=USR \"a\" TO USR \"b\": POKE a,9: NEXT a",
        "10 LET n=60000: POKE n,1: FOR n=1 TO 23760 STEP 9999: NEXT n",
        "10 READ a,b,score: POKE a,b: DATA 23693,15,25000",
        "10 CLEAR 59999: READ a,b: POKE a,SQR b: DATA 60000,23760,24310,27000",
    ] {
        let program = program(listing);
        let compiled = compiled(&program, &Options::default());
        assert_eq!(compiled.sizes.lines_left_out, 0, "{listing}");
        let [expected, found] = [program, compiled.program].map(|it| Run::new(&it).finish(99, &[]));
        assert_eq!(difference(&expected, &found), None, "{listing}");
    }
    // It was one after all.
    let program = program("10 READ a: POKE a,0: DATA 24500,60000");
    let run = Run::new(&compiled(&program, &Options::default()).program).finish(9, &[]);
    assert_eq!(run.report(), "M 10:2");
}

#[test]
fn the_code_keeps_below_what_the_program_uses() {
    for (listing, report) in [
        ("10 LET a=33000: FOR i=0 TO 999: POKE a+i,255: NEXT i", "0 10:4"),
        ("10 CLEAR 29999: POKE 30000,201: RANDOMIZE USR 30000", "0 10:3"),
        ("10 PRINT 1/(FN p(32768)=0): DEF FN p(a)=PEEK a", "0 10:2"),
        ("10 PRINT FN p(23635,23672): DEF FN p(n,a)=n+PEEK a", "0 10:2"),
        ("10 READ a,b: POKE a,0: POKE b,0: DATA 60000,33000", "0 10:4"),
        ("10 DIM a(7000): LET a(7000)=1", "0 10:2"),
    ] {
        let program = compiled(&program(listing), &Options::default()).program;
        assert_eq!(Run::new(&program).finish(99, &[]).report(), report);
    }
}

#[test]
fn a_program_that_does_not_fit_is_told_both_sizes() {
    let outcome = compile(&program("10 PRINT\n20 CLEAR 24499"), &Options::default());
    let [problem] = &outcome.problems[..] else { panic!() };
    let message = &problem.diagnostic.message;
    let needed = message.split(' ').find_map(|word| word.parse::<usize>().ok()).unwrap();
    assert!((1000..4000).contains(&needed), "{message}");
    assert!(message.ends_with("there are 745 below address 24500"), "{message}");
    assert_eq!(problem.place, Some((20, 1)));
}

#[test]
fn where_room_is_short_the_hot_lines_are_compiled() {
    let cold = (100..900).map(|line| format!("{line} LET a=a+b*a-b*a+b: LET b=a-a+b\n"));
    let hot = "950 FOR i=1 TO 4000: LET a=a+i: NEXT i: PRINT SIN a;STR$ (a/7)";
    let program =
        program(&format!("10 CLEAR 59999: LET a=1: LET b=1\n{}{hot}", String::from_iter(cold)));
    let compiled = compiled(&program, &Options::default());
    assert!((400..800).contains(&compiled.sizes.lines_left_out), "{}", compiled.sizes);
    let [expected, found] = [program, compiled.program].map(|it| Run::new(&it).finish(50_000, &[]));
    assert_eq!((difference(&expected, &found), &*found.report()), (None, "0 950:4"));
    assert!(found.frames * 4 < expected.frames, "{} of {}", found.frames, expected.frames);
}

#[test]
fn a_loop_that_only_passes_time_is_warned_of_and_can_keep_its_pace() {
    let mut keeping = Options::default();
    keeping.keeps_pace = true;
    for listing in [
        "10 CLS\n20 FOR i=1 TO 300: NEXT i",
        "10 LET n=200\n20 FOR i=1 TO n\n25 REM\n30 NEXT i",
        "10 CLS\n20 FOR i=1 TO 200: IF INKEY$=\"\" THEN NEXT i",
        "10 LET t=0\n20 LET t=t+1: IF t<200 THEN GO TO 20",
        "10 LET t=0\n20 LET t=1+t\n30 IF t>200 THEN GO TO 50\n40 GO TO 20\n50 CLS",
        "10 LET t=0: LET n=200\n20 IF n>t THEN LET t=t+1: GO TO 20",
        "10 LET t=200\n20 LET t=t-1: IF t AND INKEY$=\"\" THEN GO TO 20",
    ] {
        assert_eq!(problems(listing, &Options::default()), [("delay-loop", Some((20, 1)))]);
        assert_eq!(problems(listing, &keeping), []);
        let program = program(listing);
        let frames = |program| f64::from(Run::new(program).finish(999, &[]).frames);
        let ratio = frames(&compiled(&program, &keeping).program) / frames(&program);
        assert!((0.85..1.25).contains(&ratio), "{listing}: {ratio}");
    }
    for working in [
        "10 DIM a(99): FOR i=1 TO 99: IF a(i)=0 THEN NEXT i",
        "10 FOR i=1 TO 99: PRINT i: NEXT i",
        "10 IF INKEY$=\"\" THEN GO TO 10",
        "10 LET i=i+1: IF a(i)<9 THEN GO TO 10",
        "10 LET i=i+1: IF PEEK i THEN GO TO 10",
        "10 LET i=i+1: IF i*i<n THEN GO TO 10",
        "10 LET i=i+1: LET s=s+i: IF i<99 THEN GO TO 10",
    ] {
        assert_eq!(problems(working, &Options::default()), []);
    }
}
