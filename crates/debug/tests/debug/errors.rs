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
fn a_reset_says_where_control_last_was() {
    let code = " org 32768\nstart: ld bc,0\nspin: dec bc\n ld a,b\n or c\n jr nz,spin\n rst 0";
    for model in FIRST_MODELS.into_iter().chain([ModelId::Spectrum128K, ModelId::Cpc6128]) {
        let mut rig = Rig::with_code(model, code);
        rig.run(&["wait 700"]);
        rig.assert_told(&[
            "was reset; machine code was last seen at 327",
            "code.asm:",
            "BASIC was at 20:2",
        ]);
    }
}
