use crate::{FIRST_MODELS, Rig};
use typein_machine::ModelId;

const FAILING: &str = "\
10 DIM m(3): LET n$=\"a\": LET k=1
20 GOSUB 50: LET k=k+3: GOSUB 50
50 GOSUB 70: RETURN
70 LET z=0: IF k>0 THEN LET z=m(k)+m(1)+LEN(n$)
80 RETURN";

const EXPLAINED: &str = "
    70 LET z=0: IF k>0 THEN LET z=m(k)+m(1)+LEN(n$)
                            ^^^^^^^^^^^^^^^^^^^^^^^
  z = 0
  m() = [";

const CALLERS: &str = "
  k = 4
  m(1) = 0
  n$ = \"a\"
  called from 50:1 (game.bas:4)
    50 GOSUB 70: RETURN
       ^^^^^^^^
  called from 20:3 (game.bas:3)
";

#[test]
fn an_error_explains_itself_with_no_debugger() {
    for &model in ModelId::ALL {
        let mut rig = Rig::new(model, FAILING);
        rig.run(&["expect Subscript"]);
        let report =
            if rig.is_cpc() { "Subscript out of range" } else { "3 Subscript wrong, 70:3" };
        rig.assert_told(&[&format!("game.bas:5: {report}{EXPLAINED}"), CALLERS]);
        assert_eq!(rig.run(&["print k*2"]), "8", "{model}");
    }
}

#[test]
fn a_run_stops_at_an_error_and_can_go_back_from_it() {
    for &model in ModelId::ALL {
        let mut rig = Rig::new(model, FAILING);
        assert_eq!(rig.stack_after(&["continue"]), "70:3 50:1 20:3", "{model}");
        rig.assert_told(&["Subscript", EXPLAINED, CALLERS]);
        rig.run(&["back", "set k=2", "break 80", "continue"]);
        assert_eq!(rig.run(&["print z"]), "1", "{model}");
    }
}

#[test]
fn a_leak_of_calls_is_counted() {
    // The CPC's stack is 511 bytes, and a call takes 6.
    for (model, count) in
        [(ModelId::Cpc464, "8"), (ModelId::Cpc6128, "8"), (ModelId::Spectrum16K, "2")]
    {
        let mut rig = Rig::new(model, "10 GOSUB 20\n20 GOTO 10");
        rig.run(&["expect emory"]);
        rig.assert_told(&[&format!("called from 10:1 (game.bas:2), {count}"), "with no RETURN"]);
    }
}

#[test]
fn an_error_that_the_program_handles_is_no_stop() {
    let mut rig = Rig::new(ModelId::Cpc664, "10 ON ERROR GOTO 30\n20 ERROR 5:END\n30 RESUME NEXT");
    rig.run(&["continue"]);
    assert_eq!(rig.told, "stopped: the program has ended\n");
}

#[test]
fn the_cpc_shows_the_branch_that_ran_though_its_condition_has_changed() {
    // The loop ends only in a branch that a second look at its condition would not take.
    for (line, place, failing) in [
        ("IF RND<0.01 THEN q=SQR(-1) ELSE GOTO 20", "20:2", "q=SQR(-1)"),
        ("IF RND<0.99 THEN GOTO 20 ELSE IF RND<0.9 THEN 20 ELSE RETURN", "20:7", "RETURN"),
        ("IF SQR(RND-0.01)<2 THEN 20 ELSE 20", "20:1", "IF SQR"),
    ] {
        let listing = format!("20 {line}");
        let underlined = format!("{line}\n{:1$}^", "", 7 + line.find(failing).unwrap());
        for model in [ModelId::Cpc464, ModelId::Cpc6128] {
            let mut rig = Rig::new(model, &listing);
            rig.run(&["expect in 20"]);
            rig.assert_told(&[&underlined]);
            let mut debugged = Rig::new(model, &listing);
            assert_eq!(debugged.stack_after(&["continue"]), place, "{model}");
            assert_eq!(debugged.stack_after(&["backi"]), place, "{model}");
        }
    }
}

#[test]
fn a_line_that_is_retyped_is_shown_as_it_now_is() {
    for model in FIRST_MODELS {
        let listing = "5 DEF FN d(x)=x: LET a=FN d(4)\n10 LET b=SQR(-a)";
        let mut rig = Rig::new(model, listing);
        rig.run(&["expect argument"]);
        rig.assert_told(&["10 LET b=SQR(-a)"]);
        assert!(rig.run(&["where"]).contains("game.bas:3"), "{model}: running changes no line");
        rig.run(&["basic 10 LET c=SQR(-a)", "basic RUN", "wait 50"]);
        rig.assert_told(&["10 LET c=SQR"]);
    }
}

#[test]
fn a_reset_says_where_control_last_was() {
    let slow = "ld bc,0\nspin: dec bc\n ld a,b\n or c\n jr nz,spin\n rst 0";
    let wiping = "di\n ld hl,0x100\n ld de,0x101\n ld bc,0x7000\n ld (hl),0\n ldir\n jp 0";
    for (code, address, source) in [
        (slow, 32776, "code.asm:7: rst 0"),
        ("jp 0", 32768, "code.asm:2: start: jp 0"),
        ("ld hl,0\n push hl\n ret", 32772, "code.asm:4: ret"),
        (&wiping.replace("0x10", "0x5C0").replace("0x7000", "0x2000"), 32782, "code.asm:8: jp 0"),
        (wiping, 32782, "code.asm:8: jp 0"),
        ("ld a,0xC7\n ld (36000),a\n jp 35900", 36000, "left its source at code.asm:4: jp 35900"),
    ] {
        for model in [ModelId::Spectrum48K, ModelId::Spectrum128K, ModelId::Cpc6128] {
            let mut rig = Rig::with_code(model, &format!(" org 32768\nstart: {code}"));
            rig.run(&["wait 300"]);
            let seen = format!("was reset; machine code was last seen at {address} ");
            rig.assert_told(&[&seen, source, "BASIC was at 20:2 (game.bas:4)"]);
        }
    }
}

#[test]
fn a_reset_by_basic_blames_no_earlier_machine_code() {
    let listing = "10 POKE 40000,201: RANDOMIZE USR 40000\n20 RANDOMIZE USR 0";
    let mut rig = Rig::new(ModelId::Spectrum48K, listing);
    rig.run(&["wait 200"]);
    rig.assert_told(&["the machine was reset; BASIC was at 20:1"]);
    let mut rig = Rig::new(ModelId::Cpc464, "10 PRINT 6*7");
    rig.run(&["expect 42", "basic CALL 0", "wait 50"]);
    assert_eq!(rig.told, "the machine was reset\n");
}
