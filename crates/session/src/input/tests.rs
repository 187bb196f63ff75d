//! Key presses with exact timings, on the real firmware.

use super::*;
use crate::settings::{self, Value};
use crate::{Session, testing};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use typein_machine::ModelId::{self, Cpc464 as CPC, Spectrum48K as SPECTRUM};

const TEXT: &str = "Hello, \"Miss\" ANNA 1100+22=1122; [ok?] a b  cdd";

struct Rig {
    session: Session,
    controls: Controls,
}

impl Rig {
    /// Enters lines of BASIC, and gives the last a moment to start.
    fn running(model: ModelId, lines: &[&str]) -> Self {
        let session = testing::session(model);
        let mut rig = Self { controls: Controls::new(session.keyboard(), model.family()), session };
        lines.iter().for_each(|line| rig.session.enter_line(line).unwrap());
        while !rig.session.typist().is_idle() {
            rig.run(1);
        }
        rig.run(25);
        rig
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.controls.end_frame(&mut self.session);
            self.session.tick().unwrap();
        }
    }

    fn press(&mut self, key: Key, character: Option<char>) -> Source {
        let source = Source::Key(character.map_or(key as u32, |character| 1000 + character as u32));
        let press =
            Press { source, key, character, shift: false, control: false, is_repeat: false };
        self.controls.press(press, &mut self.session);
        source
    }

    fn tap(&mut self, key: Key, character: Option<char>) {
        let source = self.press(key, character);
        self.controls.release(source);
    }

    /// Each key goes down 2 to 7 frames after the last, and stays for up to 6, so that they overlap.
    fn type_like_a_person(&mut self, text: &str, seed: u64) {
        let mut random = StdRng::seed_from_u64(seed);
        let (mut releases, mut now) = (Vec::new(), 0);
        for character in text.chars() {
            let source = Source::Key(1000 + character as u32);
            releases.retain(|&(_, other)| other != source);
            self.controls.release(source);
            releases.push((
                now + random.random_range(0..=6),
                self.press(Key::Unknown, Some(character)),
            ));
            for _ in 0..random.random_range(2..=7) {
                releases
                    .extract_if(.., |(at, _)| *at <= now)
                    .for_each(|(_, source)| self.controls.release(source));
                self.run(1);
                now += 1;
            }
        }
        self.controls.release_all();
    }

    fn value(&mut self, name: &str) -> String {
        while self.controls.has_backlog() {
            self.run(1);
        }
        self.run(100);
        self.session.variable(name).unwrap()
    }

    fn holds(&self, names: &[&str]) -> bool {
        let keys = names.iter().map(|name| self.session.keyboard().named(name).unwrap());
        self.session.held().keys == keys.fold(Keys::NONE, Keys::with)
    }
}

#[test]
fn fast_and_overlapping_typing_reaches_an_input_whole() {
    for (model, input) in [(SPECTRUM, "INPUT LINE a$"), (CPC, "LINE INPUT a$")] {
        for seed in 0..10 {
            let mut rig = Rig::running(model, &[input]);
            match seed {
                0 => TEXT.chars().for_each(|character| rig.tap(Key::Unknown, Some(character))),
                _ => rig.type_like_a_person(TEXT, seed),
            }
            rig.tap(Key::Enter, None);
            assert_eq!(rig.value("a$"), TEXT, "{model}, seed {seed}");
        }
    }
}

#[test]
fn a_slow_program_that_polls_the_keys_gets_each_once() {
    let program = [
        "10 LET a$=\"\"",
        "20 IF INKEY$<>\"\" THEN GO TO 20",
        "30 LET k$=INKEY$: IF k$=\"\" THEN GO TO 30",
        "40 LET a$=a$+k$: FOR i=1 TO 60: NEXT i: GO TO 20",
        "RUN",
    ];
    for seed in 0..10 {
        let mut rig = Rig::running(SPECTRUM, &program);
        rig.type_like_a_person("hello world 100", seed);
        assert_eq!(rig.value("a$"), "hello world 100", "seed {seed}");
    }
}

#[test]
fn keys_held_for_a_game_stay_down_together_until_focus_goes() {
    let mut rig = Rig::running(SPECTRUM, &["10 LET a=IN 254: GO TO 10", "RUN"]);
    rig.press(Key::Q, Some('q'));
    rig.run(1);
    assert!(rig.holds(&["q"]));
    rig.press(Key::P, Some('p'));
    rig.run(200);
    assert!(rig.holds(&["q", "p"]));
    rig.tap(Key::Space, Some(' '));
    rig.run(1);
    assert!(rig.holds(&["q", "p", "space"]));
    rig.controls.release_all();
    rig.run(1);
    assert!(rig.holds(&[]));
}

#[test]
fn escape_breaks_into_a_program_that_never_looks() {
    let mut rig = Rig::running(SPECTRUM, &["10 GO TO 10", "RUN"]);
    "waiting".chars().for_each(|character| rig.tap(Key::Unknown, Some(character)));
    rig.tap(Key::Escape, None);
    rig.run(10);
    assert!(rig.session.machine().text().contains("BREAK into program"));
}

#[test]
fn escape_stops_a_load_that_is_unthrottled_but_space_waits() {
    let mut rig = Rig::running(SPECTRUM, &[]);
    rig.session.change_setting(settings::TAPE_SPEED, Value::Choice("fast")).unwrap();
    rig.session.open("warlock".as_ref()).unwrap();
    rig.run(600);
    rig.press(Key::Space, Some(' '));
    rig.run(300);
    assert!(rig.session.is_unthrottled());
    rig.tap(Key::Escape, None);
    rig.run(100);
    assert!(rig.session.machine().text().contains("BREAK"));
}

#[test]
fn every_tap_of_the_arrows_reaches_a_slow_kempston_program() {
    let program = [
        "10 LET a$=\"\"",
        "20 IF IN 31 THEN GO TO 20",
        "30 LET j=IN 31: IF NOT j THEN GO TO 30",
        "40 LET a$=a$+\" \"+STR$ j: FOR i=1 TO 60: NEXT i: GO TO 20",
        "RUN",
    ];
    let mut rig = Rig::running(SPECTRUM, &program);
    [Key::Right, Key::Right, Key::Left, Key::Down, Key::Up, Key::LeftAlt]
        .into_iter()
        .for_each(|key| rig.tap(key, None));
    rig.tap(Key::Space, Some(' '));
    assert_eq!(rig.value("a$"), " 1 1 2 4 8 16 16");
}

#[test]
fn the_arrows_are_the_joystick_until_the_program_looks_at_the_keys_alone() {
    let program = ["10 LET j=IN 31: FOR i=1 TO 1000: NEXT i: INPUT a$", "RUN"];
    let mut rig = Rig::running(SPECTRUM, &program);
    rig.run(175);
    rig.press(Key::Space, Some(' '));
    rig.run(20);
    assert!(rig.session.held().joystick.fire && rig.holds(&[]));
    rig.controls.release_all();
    rig.run(300);
    rig.press(Key::Left, None);
    rig.run(1);
    assert!(rig.holds(&["left"]));
}

#[test]
fn a_gamepad_is_the_cpcs_joystick() {
    let mut rig = Rig::running(CPC, &["10 j=JOY(0):GOTO 10", "RUN"]);
    [Button::Up, Button::Right, Button::South]
        .into_iter()
        .for_each(|button| rig.controls.press_button(button));
    assert_eq!(rig.value("j"), "25");
}

#[test]
fn by_position_a_key_is_the_one_in_its_place() {
    for (model, place, name) in
        [(SPECTRUM, Key::Q, "q"), (CPC, Key::LeftBracket, "@"), (CPC, Key::Backquote, "\\")]
    {
        let mut rig = Rig::running(model, &[]);
        rig.session.change_setting(settings::KEYBOARD, Value::Choice("position")).unwrap();
        rig.press(place, Some('a'));
        rig.run(5);
        rig.press(Key::LeftShift, None);
        rig.run(1);
        assert!(rig.holds(&[name, "shift"]), "{name}");
    }
}

#[test]
fn a_macs_option_key_types_and_fires_only_while_the_arrows_are_the_joystick() {
    let mut rig = Rig::running(CPC, &[]);
    let option = rig.press(Key::MacOption, None);
    rig.tap(Key::Key3, Some('#'));
    rig.run(20);
    rig.controls.release(option);
    let screen = rig.session.machine().text().to_string();
    assert!(screen.contains("\n#") && !screen.contains('X'), "{screen}");
    rig.controls.swap_arrows(&mut rig.session);
    rig.press(Key::MacOption, None);
    rig.run(3);
    assert!(rig.session.held().joystick.fire);
}

#[test]
fn the_arrows_and_a_pad_press_the_keys_that_they_are_mapped_to() {
    // The half-rows from Q to T, from P to Y and from Space to B, and the Kempston joystick.
    let watch = "10 PRINT AT 0,0;191-IN 64510;191-IN 57342;191-IN 32766;IN 31;\".  \": GO TO 10";
    let mut rig = Rig::running(SPECTRUM, &[watch, "RUN"]);
    let keys = JoystickKeys::parse("q a o p m", rig.session.keyboard());
    rig.session.set_joystick_keys(keys).unwrap();
    rig.press(Key::Up, None);
    [Button::Left, Button::South].into_iter().for_each(|it| rig.controls.press_button(it));
    rig.run(30);
    let screen = rig.session.machine().text().to_string();
    assert!(screen.starts_with("1240."), "{screen}");
}
