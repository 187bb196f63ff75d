//! Typing, with no key lost or doubled, however the program reads.

use crate::bare::Bare;
use crate::rig::{Rig, Setup, key};
use typein_cpc::MODEL;
use typein_machine::{Joystick, Keys};

#[test]
fn every_character_can_be_typed() {
    for setup in Setup::MODELS {
        let characters: String = (' '..='~').chain("£aaAA11".chars()).collect();
        let mut rig = Rig::of(setup);
        rig.enter("CLS:LINE INPUT a$:CLS:PRINT LEN(a$);a$").type_text(&format!("{characters}\n"));
        rig.ready();
        assert_eq!(rig.lines()[0], " 102");
        assert!(rig.text().contains(&characters), "{}", rig.text());
        assert!((MODEL.keyboard.chords)('é').is_empty());
    }
}

#[test]
fn a_key_at_the_first_prompt_is_seen() {
    for setup in Setup::ALL {
        let mut rig = Rig::of(setup);
        rig.set_keys(key("q"));
        rig.frames(MODEL.keyboard.hold_frames as usize + 1);
        rig.set_keys(Keys::NONE);
        rig.frames(5);
        assert!(rig.lines().iter().any(|line| line.starts_with('q')), "{setup:?}");
    }
}

#[test]
fn every_key_has_a_cap_of_its_own_in_its_own_place() {
    let caps = MODEL.keyboard.caps;
    let joystick = Keys(0x7F << 72);
    assert_eq!(caps.iter().fold(joystick, |all, cap| all | cap.key), Keys((1 << 80) - 1));
    for (index, a) in caps.iter().enumerate() {
        for b in &caps[..index] {
            let across = a.x < b.x + b.width && b.x < a.x + a.width;
            let down = a.y < b.y + b.height && b.y < a.y + a.height;
            assert!(a.name != b.name && !(across && down), "{} and {}", a.name, b.name);
        }
    }
    "enter space shift control caps-lock backspace delete escape break"
        .split(' ')
        .for_each(|name| _ = key(name));
}

#[test]
fn a_slow_program_gets_each_key_once() {
    let mut rig = Rig::new();
    rig.enter(
        "10 FOR i=1 TO 900:NEXT
         20 k$=INKEY$:IF k$=\"\" THEN 20
         30 a$=a$+k$:IF k$<>\".\" THEN 10 ELSE PRINT \"<\";a$;\">\"
         RUN",
    );
    rig.type_text("llAma.");
    rig.expect("<llAma.>");
}

#[test]
fn a_key_is_held_until_inkey_has_tested_that_key() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.enter(
            "10 IF INKEY(69)=0 THEN a$=a$+\"a\":WHILE INKEY(69)=0:WEND
         20 FOR i=1 TO 100:NEXT:IF INKEY(54)=0 THEN a$=a$+\"b\":WHILE INKEY(54)=0:WEND
         30 FOR i=1 TO 100:NEXT:IF INKEY(47) THEN 10 ELSE PRINT \"<\";a$;\">\"
         RUN",
        );
        rig.type_text("abbaab ");
        rig.expect("<abbaab>");
    }
}

#[test]
fn only_the_programs_own_looks_count() {
    for setup in Setup::MODELS {
        let looks = |body: &str| {
            let mut rig = Rig::of(setup);
            rig.enter(&format!("WHILE 1:{body}:WEND")).frames(5);
            rig.frames(20).iter().filter(|frame| frame.looked_for_key).count()
        };
        assert_eq!(["PRINT SIN(1)", "CALL &BD19"].map(looks), [0; 2]);
        assert_eq!(
            ["a$=INKEY$", "a=INKEY(1)", "a=JOY(0)", "CALL &BB18", "CALL &BB1B"].map(looks),
            [20; 5]
        );
    }
}

#[test]
fn machine_code_that_scans_the_matrix_looks() {
    let scan = Bare::new().out(0xF7, 0x82).out(0xF4, 14).out(0xF6, 0xC0).out(0xF7, 0x92);
    let mut rig = scan.out(0xF6, 0x45).input(0xF4, 0x9000).again().run(1);
    for (keys, looked) in [(Keys::NONE, true), (key("space"), true), (key("q"), false)] {
        rig.set_keys(keys);
        assert_eq!(rig.run_frame().looked_for_key, looked);
    }
}

#[test]
fn joy_reads_the_joystick() {
    let mut rig = Rig::new();
    rig.enter("WHILE JOY(0)=0:WEND:PRINT \"<\";JOY(0);\">\"").frames(5);
    rig.set_joystick(Joystick { left: true, fire: true, ..Joystick::default() });
    rig.expect("< 20 >");
}
