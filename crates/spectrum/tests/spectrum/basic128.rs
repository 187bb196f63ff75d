//! The 128K's menu and editor, and 128 BASIC's reports, profile and tape.

use crate::rig::{MODELS_128K, Rig, key, tokens};
use crate::tape::loading_on;
use typein_machine::{Event, Keys, ModelId, TapeSpeed};

#[test]
fn the_menu_shows_and_takes_keys() {
    for model in MODELS_128K {
        let mut rig = Rig::switched_on(model);
        rig.expect("Tape Loader");
        rig.until(|rig| rig.last.looked_for_key);
        assert!(!rig.last.at_prompt && !rig.fill_editor(b"1"));
        for name in ["down", "down", "down", "enter"] {
            rig.set_keys(key(name));
            rig.wait(2);
            rig.set_keys(Keys::NONE);
            rig.wait(8);
        }
        rig.expect("1982");
        rig.type_text("p6*7\n");
        rig.expect("42");
    }
}

#[test]
fn a_program_is_typed_letter_by_letter() {
    for model in MODELS_128K {
        let mut rig = Rig::of(model);
        rig.type_text(
            "10 input a$: print a$;len a$\n20 if inkey$<>\"z\" then go to 20\nrun\nabba\n",
        );
        rig.expect("abba4");
        rig.type_text("z");
        rig.expect("0 OK, 20:1");
        rig.type_text("print 6*7\n");
        rig.expect("42");
    }
}

#[test]
fn a_filled_line_is_stored_as_the_48k_stores_it() {
    let listing = "10 IF a$=INKEY$ AND NOT b<=PI THEN PRINT AT 1,RND;CHR$ 65;\"a  b\": GO TO 10
        20 DEF FN a(x)=x OR y: OPEN #4,\"s\": FOR i=1 TO 9 STEP 2";
    let stored = |model| {
        let mut rig = Rig::of(model);
        listing.lines().for_each(|line| rig.enter(line.trim()));
        rig.until_prompt();
        let end = rig.bytes(0x5C4B, 2);
        rig.bytes(0x5CCB, usize::from(u16::from_le_bytes([end[0], end[1]]) - 0x5CCB))
    };
    let wanted = stored(ModelId::Spectrum48K);
    assert!(wanted.len() > 100);
    assert_eq!(MODELS_128K.map(stored), [wanted.clone(), wanted]);
}

#[test]
fn a_filled_line_steers_round_the_editors_bugs() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    rig.run_listing("10 LET a=5: LET b1=4: OPEN #a,\"k\": LET k$=INKEY$#1: CLOSE #a: PRINT 40+(a>b1)+(b1<LEN \"a<bcd\")");
    rig.expect("0 OK");
    assert_eq!(rig.line(0), "42");
}

#[test]
fn a_line_that_cannot_be_typed_changes_nothing() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    let (before, time) = (rig.state(), rig.time());
    assert!(!rig.fill_editor(b"\xF5\"\x10\x02red\"") && !rig.fill_editor(&[b'1'; 1000]));
    assert!(rig.state() == before);
    assert!(rig.fill_editor(&tokens("PRINT 1")) && rig.time() == time);
}

#[test]
fn errors_are_reported_as_the_screen_shows_them() {
    let cases = [
        (&tokens("PRINT x")[..], "2 Variable not found, 10:1"),
        (b"\xA4\"x\"", "k Invalid note name, 10:1"),
    ];
    for (model, (statement, wanted)) in
        MODELS_128K.into_iter().flat_map(|it| cases.map(|case| (it, case)))
    {
        let mut rig = Rig::of(model);
        assert!(rig.enter_command(&[b"10", statement].concat()));
        rig.enter("RUN");
        rig.expect(wanted);
        let events = rig.take_events();
        assert!(
            matches!(&events[..], [Event::BasicError { report, line: 10 }] if report == wanted),
            "{events:?}"
        );
    }
}

#[test]
fn the_profile_follows_128_basic() {
    for model in MODELS_128K {
        let mut rig = Rig::of(model);
        rig.start_profile();
        rig.run_listing("10 FOR i=1 TO 5: GO SUB 50: NEXT i\n20 PAUSE 50: STOP\n50 RETURN");
        rig.expect("9 STOP");
        rig.wait(20);
        let cost = |line| rig.profile().unwrap().cost(line);
        assert_eq!([10, 20, 50].map(|line| cost(line).runs), [1, 1, 5]);
        assert_eq!(cost(20).t_states.div_ceil(70_908), 50);
    }
}

#[test]
fn the_editors_bank_does_not_hide_the_programs_memory() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    rig.put(60_000, &[77]);
    rig.enter("POKE 60001,1+PEEK 60000");
    rig.expect("0 OK");
    rig.until_prompt();
    assert_eq!((rig.bytes(60_000, 2), rig.state().port_7ffd & 7), (vec![77, 78], 7));
}

#[test]
fn what_128_basic_saves_loads_again() {
    for (model, speed) in MODELS_128K.into_iter().zip([TapeSpeed::Instant, TapeSpeed::Fast]) {
        let mut rig = Rig::of(model);
        rig.set_tape_speed(speed);
        rig.enter("10 PRINT \"hello \";6*7");
        rig.enter("SAVE \"p\" LINE 10");
        rig.expect("any key");
        rig.type_text("a");
        rig.expect("0 OK");
        let saved = rig.take_events().into_iter().filter_map(|event| match event {
            Event::Saved(block) => Some(block),
            _ => None,
        });
        let mut rig = loading_on(model, TapeSpeed::Instant, &Vec::from_iter(saved));
        assert!(rig.until(|rig| rig.text().contains("hello 42")) < 50);
    }
}
