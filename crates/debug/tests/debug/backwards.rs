use crate::{FIRST_MODELS, Rig};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use typein_machine::ModelId;
use typein_session::input::Held;

/// It reads keys and chance, and prints, so that any slip in time or input shows in its state.
const GAME: &str = "\
10 DIM m(9): LET s$=\"\": LET n=0
20 FOR i=1 TO 9: LET k$=INKEY$: IF k$<>\"\" THEN GOSUB 100
30 LET m(i)=m(i)+RND: GOSUB 200: NEXT i
40 PRINT n;: GOTO 20
100 LET n=n+1: IF LEN(s$)<50 THEN LET s$=s$+k$
110 RETURN
200 POKE 30000,i: RETURN";

const POINTS: [&str; 9] = [
    "break 100",
    "break 30:2 if i>6",
    "break 20:4",
    "watch-var n",
    "watch-var m(3)",
    "watch-mem 30000",
    "break-at 0x38",
    "watch-in 0xFE",
    "delete",
];

const MOVES: [&str; 13] = [
    "continue",
    "continue",
    "step",
    "next",
    "out",
    "stepi",
    "nexti",
    "back",
    "backi",
    "reverse-continue",
    "print RND",
    "where",
    "profile",
];

impl Rig {
    /// Typing waits for the program, so a run goes the same way wherever it is stopped.
    fn run_to_frame(&mut self, frame: u64) {
        while self.session.frame_count() < frame {
            self.runner.tick(&mut self.session).unwrap();
        }
    }
}

#[test]
fn debugging_changes_no_result() {
    for (seed, &model) in (0..).zip(ModelId::ALL) {
        let mut random = StdRng::seed_from_u64(seed);
        let [mut plain, mut debugged] = [(); 2].map(|()| Rig::new(model, GAME));
        for rig in [&mut plain, &mut debugged] {
            rig.session.typist_mut().type_text("the quick brown fox jumps");
        }
        debugged.run(&["break 10", "continue", "timeout 12"]);
        let (mut furthest, mut moves_back) = (0, 0);
        for _ in 0..80 {
            let choices: &[&str] = if random.random_ratio(1, 5) { &POINTS } else { &MOVES };
            let before = debugged.session.machine().time();
            // A run may time out, and an expression may fail.
            let _ = debugged.try_run(&[choices.choose(&mut random).unwrap()]);
            moves_back += usize::from(debugged.session.machine().time() < before);
            furthest = debugged.session.frame_count().max(furthest);
        }
        debugged.run(&["delete"]);
        [&mut plain, &mut debugged].into_iter().for_each(|rig| rig.run_to_frame(furthest + 30));
        let [expected, actual] = [&plain, &debugged].map(|rig| rig.session.machine());
        assert!(actual.time() == expected.time() && actual.state() == expected.state(), "{model}");
        assert!(actual.picture().pixels == expected.picture().pixels, "{model}");
        assert!(moves_back > 5 && plain.run(&["var s$"]).starts_with("t"), "{model}");
    }
}

#[test]
fn each_step_back_comes_to_the_state_that_was_there() {
    for model in FIRST_MODELS {
        let mut rig = Rig::new(model, GAME);
        rig.run(&["break 20", "continue", "delete"]);
        let look = |rig: &mut Rig| rig.run(&["where", "regs", "vars"]);
        for (forwards, backwards) in [("step", "back"), ("stepi", "backi")] {
            let mut seen = Vec::new();
            for count in 0..25 {
                if count == 12 && forwards == "step" {
                    rig.run(&["set n=77"]);
                    rig.run(&["step"]);
                }
                seen.push(look(&mut rig));
                rig.run(&[forwards]);
            }
            for (count, expected) in seen.iter().enumerate().rev() {
                rig.run(&[backwards]);
                assert_eq!(&look(&mut rig), expected, "{model}, {backwards} to {count}");
                if count == 12 && forwards == "step" {
                    rig.run(&["back"]);
                }
            }
        }
    }
}

#[test]
fn it_goes_back_through_a_minute_of_keys_and_a_load_and_on_again() {
    for model in FIRST_MODELS {
        let load =
            if model == ModelId::Cpc464 { "MEMORY 32767: LOAD \"!\"" } else { "LOAD \"\"CODE" };
        let listing = format!(
            "#! asm code.asm\n10 LET g=1: INPUT a$\n20 LET g=2: {load}\n30 INPUT b$\n40 LET z=0"
        );
        let mut rig = Rig::with_files(model, &listing, &[("code.asm", " org 32768\n db 42")]);
        rig.run(&["break 10:2", "continue", "delete", "break 40"]);
        let start = rig.session.frame_count();
        rig.run(&["type one\\n"]);
        rig.run_to_frame(start + 3000);
        rig.run(&["type two\\n", "continue"]);
        let end = rig.session.machine().state();
        assert_eq!(rig.stack_after(&["watch-var g", "reverse-continue"]), "20:2");
        rig.assert_told(&["g was changed by 20:1 from 1 to 2"]);
        assert_eq!(rig.run(&["peek 32768", "print a$"]), "00\none");
        assert_eq!(rig.stack_after(&["reverse-continue"]), "10:2");
        rig.run(&["delete 3", "timeout 4000", "continue"]);
        assert!(rig.session.machine().state() == end, "{model}");
    }
}

#[test]
fn new_input_in_the_past_takes_the_place_of_the_old() {
    let mut rig = Rig::new(ModelId::Spectrum48K, "10 INPUT a\n20 PAUSE 0\n30 STOP");
    rig.run(&["break 10", "break 20", "continue", "type 1\\n", "continue", "reverse-continue"]);
    assert_eq!(rig.run(&["type 2\\n", "continue", "print a"]), "2");
    rig.run(&["back"]);
    rig.session.hold(Held { keys: rig.session.keyboard().named("7").unwrap(), ..Held::default() });
    rig.run(&["wait 8"]);
    rig.session.hold(Held::default());
    assert_eq!(rig.run(&["type \\n", "continue", "print a"]), "7");
}

#[test]
fn going_back_and_on_again_leaves_the_profile_as_it_would_be() {
    let listing = "10 FOR i=1 TO 20\n20 GOSUB 50\n30 NEXT i: STOP\n50 LET a=SIN(i): RETURN";
    for model in FIRST_MODELS {
        let expected = Rig::new(model, listing).run(&["continue", "profile"]);
        for (place, steps) in [("20", 1), ("50", 3), ("50:2", 30)] {
            let mut rig = Rig::new(model, listing);
            rig.run(&[&format!("break {place} if i=12"), "continue", "delete"]);
            rig.run(&vec!["back"; steps]);
            assert_eq!(rig.run(&["continue", "profile"]), expected, "{model}, {place}");
        }
        // A new future counts from where it starts: here, the last two laps are run twice.
        let mut rig = Rig::new(model, listing);
        rig.run(&["break 20 if i=19", "break 30:2", "continue", "continue", "reverse-continue"]);
        let report = rig.run(&["set a=0", "delete", "continue", "profile"]);
        assert_eq!(report.matches(" 22  50 LET a=SIN").count(), 2, "{model}: {report}");
    }
}

#[test]
fn a_breakpoint_in_the_roms_tape_code_is_met_and_changes_no_result() {
    // Where each ROM stores a byte that it has read, and where the Spectrum's fetches one to save.
    let spectrum = [0x05AE, 0x0502];
    for (model, addresses) in [
        (ModelId::Spectrum48K, &spectrum[..]),
        (ModelId::Spectrum128K, &spectrum),
        (ModelId::Cpc464, &[0x28BC, 0x1D20]),
    ] {
        let listing = match model {
            ModelId::Cpc464 => "10 MEMORY 32767: LOAD \"\": SAVE \"!a\",B,32768,1",
            _ => "10 LOAD \"\"CODE : POKE 23736,181: SAVE \"a\"CODE 32768,1",
        };
        let listing = format!("#! asm code.asm\n{listing}\n20 GOTO 20");
        let new = || Rig::with_files(model, &listing, &[("code.asm", " org 32768\n db 42")]);
        let (mut plain, mut debugged, mut told) = (new(), new(), String::new());
        for address in addresses {
            debugged.run(&[&format!("break-at {address}")]);
        }
        [&mut plain, &mut debugged].into_iter().for_each(|rig| rig.run_to_frame(400));
        told.extend(debugged.session.take_notices().into_iter().map(|it| it.text));
        for address in addresses {
            let words = format!("at {address:#06x}, is in ROM code that a short cut");
            assert!(told.contains(&words), "{model}: no {address:x}");
        }
        assert!(debugged.session.machine().state() == plain.session.machine().state(), "{model}");
        debugged.run(&["reverse-continue"]);
        debugged.assert_told(&["--tape-speed fast"]);
    }
}
