//! What a person's session keeps, and finds again.

use crate::settings::{self, Scope, Value};
use crate::testing::{self, run};
use crate::{Effect, MemoryHost, Session};
use typein_machine::{Drive, Family};
use typein_media::{Disc, DiscFormat};

const COUNTER: &str = "10 LET n=0\n20 PAUSE 0: LET n=n+1: GO TO 20";

fn play(host: &MemoryHost, file: &str) -> Session {
    let mut setup = testing::setup();
    setup.is_interactive = true;
    let mut session = Session::new(Box::new(host.clone()), setup).unwrap();
    session.open(file.as_ref()).unwrap();
    session
}

fn sit(host: &MemoryHost, script: &[&str]) {
    let mut session = play(host, "count.bas");
    run(&mut session, &["wait 300"]);
    session.autosave();
    run(&mut session, script);
    session.keep_for_resuming().unwrap();
}

fn resumable_counts(host: &MemoryHost) -> Vec<String> {
    let count = |index| {
        let mut session = play(host, "count.bas");
        session.resume_from(index).ok().map(|()| session.variable("n").unwrap())
    };
    (0..).map_while(count).collect()
}

#[test]
fn starting_afresh_never_costs_a_played_game() {
    let host = testing::host();
    host.add_file("count.bas", COUNTER);
    sit(&host, &["type abcde", "wait 500"]);
    (0..9).for_each(|_| sit(&host, &[]));
    assert_eq!(resumable_counts(&host)[0], "5");
    (0..9).for_each(|_| sit(&host, &["type a", "wait 9"]));
    assert_eq!(resumable_counts(&host), ["1", "1", "1", "1", "1", "1", "1", "5"]);
}

#[test]
fn two_runs_at_once_each_keep_their_own_state() {
    let host = testing::host();
    host.add_file("count.bas", COUNTER);
    let mut both = [(play(&host, "count.bas"), "type a"), (play(&host, "count.bas"), "type ab")];
    for _ in 0..10 {
        for (session, keys) in &mut both {
            run(session, &[keys, "wait 9"]);
            session.autosave();
        }
    }
    assert_eq!(resumable_counts(&host), ["20", "10"]);
}

#[test]
fn a_slot_that_was_saved_during_a_load_finishes_the_load() {
    let filler = "20 REM ".to_owned() + &"x".repeat(200) + "\n";
    for dialect in ["sinclair", "locomotive"] {
        let host = testing::host();
        host.add_file("slow.bas", format!("#! dialect {dialect}\n10 PRINT \"ARRIVED\"\n{filler}"));
        let mut session = play(&host, "slow.bas");
        session.change_setting(settings::TAPE_SPEED, Value::Choice("real")).unwrap();
        let mut slots = 0;
        while !session.machine().text().contains("ARRIVED") {
            session.save_slot(slots).unwrap();
            run(&mut session, &["wait 37"]);
            slots += 1;
        }
        assert!(slots > 8);
        for slot in 0..slots {
            session.load_slot(slot).unwrap();
            run(&mut session, &["timeout 1000", "expect ARRIVED"]);
        }
    }
}

#[test]
fn rewinding_and_slots_take_the_disc_back_too() {
    let host = testing::host();
    host.add_file("blank.dsk", Disc::blank(DiscFormat::Data).to_dsk());
    let files = |session: &Session| session.disc(Drive::A).unwrap().files().len();
    let mut session = play(&host, "blank.dsk");
    run(&mut session, &["expect free"]);
    session.save_slot(1).unwrap();
    run(&mut session, &["basic SAVE\"one\":PRINT 1111*9", "expect 9999"]);
    session.save_slot(2).unwrap();
    while session.step_back() {}
    assert_eq!(files(&session), 0);
    let mut session = play(&host, "blank.dsk");
    assert_eq!(files(&session), 1);
    for (slot, count) in [(1, 0), (2, 1)] {
        session.load_slot(slot).unwrap();
        assert_eq!(files(&session), count);
    }
}

#[test]
fn a_changed_setting_is_kept_where_it_takes_effect() {
    let mut setup = testing::setup();
    setup.settings.set(Scope::Family(Family::Spectrum), settings::VOLUME, Value::Number(10));
    setup.settings.set(Scope::Family(Family::Cpc), settings::SCALE, Value::Number(1));
    setup.settings.set(Scope::Run, settings::VOLUME, Value::Number(99));
    let mut session = Session::new(Box::new(testing::host()), setup).unwrap();
    for (name, place) in [(settings::VOLUME, Some(Family::Spectrum)), (settings::SCALE, None)] {
        session.change_setting(name, Value::Number(3)).unwrap();
        assert_eq!(session.settings().number(name), 3);
        let effects = session.take_effects();
        assert!(matches!(effects[..], [Effect::SettingChanged { family, .. }] if family == place));
    }
}
