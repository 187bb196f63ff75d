use crate::{FIRST_MODELS, Rig};
use typein_machine::ModelId;
use typein_session::MemoryHost;
use typein_session::script::End;

const CALLS: &str = "\
10 DIM m(5): LET t=0: LET n$=\"ab\"
20 FOR i=1 TO 5: GOSUB @add: NEXT i
30 PRINT \"SUM\";t: STOP
@add:
100 LET t=t+i: GOSUB 200: RETURN
200 IF i=4 THEN LET m(2)=t: LET n$=n$+\"c\"
210 RETURN";

#[test]
fn every_model_stops_steps_and_shows_its_stack() {
    for &model in ModelId::ALL {
        let mut rig = Rig::new(model, CALLS);
        assert_eq!(rig.stack_after(&["break 10", "break @add", "continue"]), "10:1", "{model}");
        assert_eq!(rig.stack_after(&["continue"]), "100:1 20:2", "{model}");
        rig.assert_told(&["stopped at 100:1 (game.bas:6): breakpoint 2"]);
        assert_eq!(rig.stack_after(&["step", "step"]), "200:1 100:2 20:2", "{model}");
        assert_eq!(rig.stack_after(&["out"]), "100:3 20:2", "{model}");
        assert_eq!(rig.stack_after(&["delete", "next", "next"]), "20:2", "{model}");
        assert_eq!(rig.stack_after(&["next"]), "20:3", "{model}");
        assert_eq!(rig.run(&["loops"]), "20:1  game.bas:3  FOR i=1 TO 5  (i = 2)", "{model}");
        assert_eq!(rig.stack_after(&["break 200:2", "continue"]), "200:2 100:2 20:2", "{model}");
        assert_eq!(rig.run(&["print t*10+i", "print n$+\"!\""]), "104\nab!", "{model}");
        rig.run(&["set t=1000", "set n$=n$+\" and more\"", "set fresh=t/8", "continue"]);
        rig.assert_told(&["the program has ended"]);
        let values = rig.run(&["var t", "var m(2)", "print n$", "print fresh", "loops"]);
        assert_eq!(values, "1005\n1000\nab and morec\n125", "{model}");
    }
}

#[test]
fn a_watched_element_stays_the_same_one_after_a_rebuild() {
    for model in FIRST_MODELS {
        let mut rig = Rig::new(model, "10 DIM m(3): LET i=2\n20 LET m(i)=7\n30 GOTO 30");
        rig.run(&["break 20", "continue", "delete", "watch-var m(i)"]);
        rig.session.reload().unwrap();
        // The first stop is for the `DIM`.
        rig.run(&["continue", "continue"]);
        rig.assert_told(&["m(2) was changed by 20:1 from 0 to 7"]);
    }
}

#[test]
fn after_stop_the_place_is_the_stop() {
    for &model in ModelId::ALL {
        let listing = "10 GOSUB 20\n20 LET a=1: STOP: LET a=2";
        // 128 BASIC forgets its callers: after `CONTINUE`, a `RETURN` fails.
        let is_128 = matches!(model, ModelId::Spectrum128K | ModelId::SpectrumPlus2);
        let expected = if is_128 { "20:2" } else { "20:2 10:1" };
        // With a debugger throughout, and with none until then.
        for command in ["continue", "wait 400"] {
            assert_eq!(Rig::new(model, listing).stack_after(&[command]), expected, "{model}");
        }
    }
    let mut rig = Rig::new(ModelId::Spectrum48K, "10 GOTO 10");
    assert_eq!(rig.stack_after(&["wait 100", "press break", "wait 20"]), "10:1");
}

#[test]
fn a_condition_is_the_roms_and_one_that_fails_is_false() {
    for model in FIRST_MODELS {
        let mut rig = Rig::new(model, CALLS);
        let script = ["break 10 if SQR(-1)=1", "break 100:2 if t>5 AND LEN(n$)=2", "continue"];
        assert_eq!(rig.stack_after(&script), "100:2 20:2");
        rig.assert_told(&["counts as false"]);
        assert_eq!(rig.run(&["print i"]), "3");
    }
}

#[test]
fn a_watched_variable_stops_just_after_its_change() {
    for model in [ModelId::Spectrum128K, ModelId::Cpc464, ModelId::Cpc6128] {
        let mut rig = Rig::new(model, CALLS);
        rig.run(&["break 20", "continue", "watch-var m(2)", "watch-var M(3)", "watch-var n$"]);
        assert_eq!(rig.stack_after(&["continue"]), "200:3 100:2 20:2");
        rig.assert_told(&["m(2) was changed by 200:2 from 0 to 10"]);
        assert_eq!(rig.stack_after(&["continue"]), "210:1 100:2 20:2");
        rig.assert_told(&["n$ was changed by 200:3 from \"ab\" to \"abc\""]);
    }
}

#[test]
fn print_gives_the_roms_own_result_and_changes_nothing() {
    // As each machine's PRINT shows them.
    let spectrum =
        [("1/3", "0.33333333"), ("2^40", "1.0995116E+12"), ("FN d(4)", "8"), ("3>2", "1")];
    let cpc = [("1/3", "0.333333333"), ("7 MOD 4", "3"), ("FN d(4)", "8"), ("3>2", "-1")];
    for &model in ModelId::ALL {
        let mut rig = Rig::new(model, "10 DEF FN d(x)=2*x: LET a=1\n20 LET a=a+SQR(2): GOTO 20");
        rig.run(&["break 20", "continue", "delete", "wait 7"]);
        let before = rig.session.machine().state();
        for (expression, value) in if rig.is_cpc() { cpc } else { spectrum } {
            assert_eq!(rig.run(&[&format!("print {expression}")]), value, "{model}");
        }
        assert_eq!(rig.run(&["print RND"]), rig.run(&["print RND"]));
        let report = if rig.is_cpc() { "Improper argument" } else { "A Invalid argument" };
        assert_eq!(rig.refusal("print SQR(-1)"), report, "{model}");
        assert!(rig.session.machine().state() == before, "{model}");
    }
}

#[test]
fn the_cpc_has_statements_after_then_and_else_and_in_timers() {
    let listing = "\
10 WHILE k%<3:k%=k%+1
20 IF k%=1 THEN a=1 ELSE IF k%=2 THEN a=2 ELSE a=3
30 WEND:AFTER 2 GOSUB 50
40 a=0:GOTO 40
50 RETURN";
    for model in [ModelId::Cpc464, ModelId::Cpc664, ModelId::Cpc6128] {
        let mut rig = Rig::new(model, listing);
        rig.run(&["break 20:5", "break 20:7", "break 50"]);
        assert_eq!(rig.run(&["continue", "print k%", "continue", "print k%"]), "2\n3");
        assert_eq!(rig.run(&["loops"]), "10:1  game.bas:2  WHILE k%<3");
        assert!(["50:1 40:1", "50:1 40:2"].contains(&rig.stack_after(&["continue"]).as_str()));
    }
}

#[test]
fn a_tape_with_no_source_is_listed() {
    for (model, game) in [(ModelId::Spectrum48K, "warlock"), (ModelId::Cpc464, "dealer")] {
        let mut rig = Rig::open(model, MemoryHost::default(), game);
        let row = rig.run(&["wait 400", "press break", "wait 50", "basic RUN", "step", "where"]);
        let (place, text) = row.lines().next().unwrap().split_once("  ").unwrap();
        let line = format!("> {} ", place.split(':').next().unwrap());
        assert!(!text.is_empty() && rig.run(&["list"]).contains(&line), "{row}");
    }
}

#[test]
fn a_stop_that_comes_while_typing_is_the_one_to_continue_to() {
    for model in FIRST_MODELS {
        let mut rig = Rig::new(model, "10 INPUT a\n20 LET b=a\n30 GOTO 10");
        rig.run(&["break 20", "type 5\\n", "continue"]);
        assert_eq!(rig.run(&["print a", "type 6\\n", "var a"]), "5\n6");
        assert_eq!(rig.stack_after(&[]), "20:1");
        assert!(matches!(rig.try_run(&["timeout 40", "continue"]), Err(End::Unmet(_))));
    }
}

#[test]
fn mistakes_are_named() {
    let mut rig = Rig::new(ModelId::Spectrum48K, CALLS);
    for (line, words) in [
        ("break 15", "no line 15"),
        ("break 10:4", "its last is 3"),
        ("break @ad", "`add`"),
        ("break 10 if \"a\"", "a number"),
        ("break", "is written `break LINE"),
        ("break-at nowhere", "no symbol `nowhere`"),
        ("break-at 3:49152", "no such bank"),
        ("watch-var total", "no variable `total`"),
        ("watch-mem 65535 2", "past the end"),
        ("print 1;2", "not one expression"),
        ("print 1: STOP", "no `:`"),
        ("print nothing", "2 Variable not found"),
        ("set q=1", "`step` first"),
        ("delete 9", "no such breakpoint"),
        ("back", "nothing has run"),
    ] {
        let refusal = rig.refusal(line);
        assert!(refusal.contains(words), "{line}: {refusal}");
    }
}

#[test]
fn the_profile_agrees_with_the_csv() {
    let listing = "\
10 FOR i=1 TO 40: GOSUB 100: NEXT i: STOP
100 LET a=1: GOSUB 200: RETURN
200 LET b=1: LET a=SIN(i)*EXP(b): RETURN";
    for model in FIRST_MODELS {
        let mut rig = Rig::new(model, listing);
        rig.session.machine_mut().start_profile();
        let report = rig.run(&["continue", "profile"]);
        let row = |text: &str| -> Vec<(f64, u64)> {
            let rows = report.lines().filter(|row| row.contains(text));
            let numbers = rows.map(|row| (row[..5].trim().parse(), row[6..16].trim().parse()));
            numbers.map(|(share, runs)| (share.unwrap(), runs.unwrap())).collect()
        };
        let times = rig.session.profile_csv().unwrap();
        let times =
            times.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap());
        let times: Vec<f64> = times.collect();
        let share = |time: f64| 100.0 * time / times.iter().sum::<f64>();
        let hottest = Vec::from_iter(report.lines().skip(3).take(2));
        assert!(hottest[0].contains("200 LET b=1") && hottest[1].contains("200:2"), "{report}");
        // Each is there as a line, and then as a subroutine.
        let (outer, inner) = (row("100 LET a=1:"), row("200 LET b=1:"));
        assert!((inner[0].0 - share(times[2])).abs() < 2.0, "{report}");
        assert!((outer[1].0 - share(times[1] + times[2])).abs() < 2.0, "{report}");
        assert_eq!((inner[0].1, outer[1].1), (40, 40));
    }
}
