//! The known rules, each on the running program.

use crate::bot::{Ending, ending, marked_squares};
use crate::mansion::*;
use std::collections::BTreeSet;
use typein_testkit::Seat;

/// A game in which no foe, spell or theft comes unasked.
fn quiet(mode: Mode) -> Seat {
    let mut seat = enter(mode, 7);
    seat.visit(HALLWAY, &["risk=0", "spell=0", "thief=0"]);
    seat
}

fn meet_goblin(seat: &mut Seat, assignments: &[&str]) {
    seat.visit(FIGHT, &[&["mn=5", "en=n(5)", "c$=\"Goblin\""], assignments].concat());
}

#[test]
fn a_game_starts_with_strength_500_and_a_total_between_1500_and_2500() {
    let mut seat = enter(Mode::Classic, 0);
    let totals: BTreeSet<_> = (0..20)
        .map(|_| {
            seat.visit(NEW_GAME, &["str=1", "csh=9"]);
            assert_eq!(["str", "csh", "ky", "fl"].map(|name| seat.var(name)), [500, 0, 0, 0]);
            seat.var("tres")
        })
        .collect();
    assert!(totals.iter().all(|total| (1500..=2500).contains(total)), "{totals:?}");
    assert!(totals.first() < Some(&1750) && totals.last() > Some(&2250), "{totals:?}");
}

#[test]
fn the_rating_is_gold_and_five_for_a_key_and_the_quotient_as_of_the_last_change_of_place() {
    let mut seat = quiet(Mode::Classic);
    seat.visit(MAIN_LOOP, &["csh=321", "ky=4", "hq=57"]);
    seat.visit(HALLWAY, &["csh=400", "fl=2"]);
    seat.key('3');
    assert_eq!(seat.number_after("Rating"), 321 + 20 + 57);
    for text in
        ["Gold 400", "Keys 4", "Level 2", "sword and a shield", "1 Move  2 Explore  3 Status"]
    {
        seat.assert_shows(text);
    }
}

#[test]
fn only_backwards_and_sideways_have_low_beams() {
    let mut seat = quiet(Mode::Classic);
    for (way, is_safe) in [('1', true), ('2', false), ('3', false)] {
        seat.visit(HALLWAY, &["beam=1", "str=500", "wl=0"]);
        seat.key('1');
        seat.key(way);
        let loss = seat.var("wl");
        assert_eq!((loss == 0, seat.var("str")), (is_safe, 500 - loss));
    }
}

#[test]
fn a_key_works_once_and_only_if_the_player_says_so() {
    let mut seat = quiet(Mode::Classic);
    for (answer, outcome, keys_left) in [('n', "You leave", 1), ('y', "creaks open", 0)] {
        seat.visit(DOOR, &["lock=1", "ky=1", "wy=2", "d$=\"n\""]);
        seat.key('1');
        seat.key(answer);
        seat.assert_shows(outcome);
        assert_eq!(seat.var("ky"), keys_left);
    }
    seat.visit(DOOR, &["risk=1", "wy=2"]);
    seat.key('1');
    for text in ["You have no key", "You leave", "1 Hit  2 Run"] {
        seat.assert_shows(text);
    }
}

#[test]
fn stairs_change_the_level_by_one_or_are_left() {
    let mut seat = quiet(Mode::Classic);
    let mut outcomes = BTreeSet::new();
    for key in "udududududududud".chars() {
        seat.visit(STAIRWAY, &["fl=3", "wy=3"]);
        seat.key(key);
        assert!(seat.shows("You leave") || seat.number_after("Level") == seat.var("fl"));
        outcomes.insert((key, seat.var("fl"), seat.shows("You leave")));
    }
    assert_eq!(outcomes, [('u', 4, false), ('u', 3, true), ('d', 2, false), ('d', 3, true)].into());
}

#[test]
fn there_are_nine_foes_each_worth_the_length_of_its_name() {
    let mut seat = quiet(Mode::Classic);
    let mut names = BTreeSet::new();
    for foe in 1..=9 {
        let name = seat.game.run(&format!("var m$({foe})")).trim_matches(['"', ' ']).to_owned();
        assert_eq!(seat.var(&format!("g({foe})")), name.len() as i32);
        names.insert(name);
    }
    assert!(names.len() == 9 && names.contains("Warlock"), "{names:?}");
}

#[test]
fn a_blow_costs_strength_and_takes_endurance_only_if_it_beats_the_resistance() {
    let mut seat = quiet(Mode::Classic);
    meet_goblin(&mut seat, &["m(5)=20", "en=120", "str=999"]);
    let (mut strength, mut endurance) = (999, 120);
    while endurance > 0 {
        seat.assert_shows("1 Hit  2 Run");
        seat.key('h');
        let force = seat.var("ht");
        (strength, endurance) = (strength - force, (endurance - (force - 20).max(0)).max(0));
        assert_eq!((seat.number_after("Strength"), seat.var("en")), (strength, endurance));
    }
    assert_eq!(seat.row(17).trim(), "You chase the Goblin away!");
    seat.assert_shows("You hit with a force of");
    assert!((5 * 6..=10 * 6).contains(&seat.var("hq")));
    assert_eq!(seat.var("ded"), 1);
    assert!((seat.var("csh") > 0) != (seat.var("ky") == 1), "gold or a key follows");
}

#[test]
fn a_gauge_shows_the_endurance_that_is_left() {
    let mut seat = quiet(Mode::Classic);
    for (endurance, notches) in [("en=30", 32), ("en=15", 16), ("en=1", 2)] {
        meet_goblin(&mut seat, &[endurance]);
        let text = seat.game.text();
        let gauge = text.rows().nth(20).expect("24 rows");
        assert_eq!(gauge.iter().filter(|cell| (cell.ink | cell.paper) >> 16 != 0).count(), notches);
    }
}

#[test]
fn a_held_key_fights_on_until_the_foe_has_gone_or_the_next_blow_could_be_the_last() {
    let mut seat = quiet(Mode::Classic);
    meet_goblin(&mut seat, &["n(5)=150", "en=150", "str=999"]);
    seat.play("press 1 1000");
    seat.assert_shows("You chase the Goblin away");
    meet_goblin(&mut seat, &["m(5)=40", "str=150"]);
    seat.play("press h 1000");
    seat.assert_shows("1 Hit  2 Run");
    assert!((1..=40).contains(&seat.var("str")));
}

#[test]
fn no_key_of_a_fight_skips_the_rating() {
    let mut seat = quiet(Mode::Classic);
    meet_goblin(&mut seat, &["str=1"]);
    for key in "1112hr3".chars() {
        seat.key(key);
        seat.assert_shows("Play again?");
    }
}

#[test]
fn a_coward_may_be_trapped_or_drop_gold() {
    let mut seat = quiet(Mode::Classic);
    meet_goblin(&mut seat, &["trap=1"]);
    seat.key('2');
    for text in ["COWARD", "trapped", "1 Hit  2 Run"] {
        seat.assert_shows(text);
    }
    meet_goblin(&mut seat, &["trap=0", "drop=1", "csh=4"]);
    seat.key('2');
    seat.assert_shows("COWARD");
    assert_eq!((seat.var("hq"), seat.var("csh")), (-20, 0));
}

#[test]
fn a_rest_restores_strength_up_to_500() {
    let mut seat = quiet(Mode::Classic);
    seat.visit(REST, &["str=100"]);
    assert!((140..180).contains(&seat.var("str")));
    seat.visit(REST, &["str=499"]);
    assert_eq!(seat.var("str"), 500);
}

#[test]
fn finds_shrink_then_stop_until_a_theft_starts_the_search_again() {
    let mut seat = quiet(Mode::Classic);
    let finds = ["csh=0", "csh=1200", "csh=1950"].map(|held| {
        seat.visit(GOLD, &["tres=2000", held]);
        seat.var("cn")
    });
    assert!(finds[0] > finds[1] && finds[1] > finds[2], "{finds:?}");
    seat.visit(GOLD, &["csh=1999", "fl=-2"]);
    seat.key('x');
    seat.assert_shows("found all the gold");
    seat.assert_shows("You are on level -2");
    seat.visit(GOLD, &[]);
    assert_eq!((seat.var("csh"), seat.var("tr")), (2000, 1));
    seat.visit(THEFT, &["mn=1"]);
    seat.assert_shows("search is on again");
    assert_eq!((seat.var("csh") + seat.var("cn"), seat.var("tr")), (2000, 0));
}

#[test]
fn a_foe_may_steal_instead_of_fighting() {
    let mut seat = quiet(Mode::Classic);
    seat.visit(FOE, &["thief=1", "csh=1000"]);
    assert_eq!(seat.number_after("Gold"), 1000 - seat.number_after("steals"));
    seat.assert_shows("Press any key");
}

fn opens_to_daylight(seat: &mut Seat, assignments: &[&str]) -> bool {
    seat.visit(DOOR, &[&["lock=0", "d$=\"n\""], assignments].concat());
    seat.key('o');
    ending(seat) == Some(Ending::Escaped)
}

#[test]
fn the_way_out_is_a_door_on_level_0_with_all_the_gold() {
    let mut seat = quiet(Mode::Classic);
    assert!(!opens_to_daylight(&mut seat, &["tr=0", "fl=0"]));
    assert!(!opens_to_daylight(&mut seat, &["tr=1", "fl=1"]));
    assert!(!opens_to_daylight(&mut seat, &["fl=0", "lock=1", "wy=2"]));
    assert!(opens_to_daylight(&mut seat, &["csh=2000", "ky=3", "hq=-40"]));
    assert_eq!(seat.number_after("Rating"), 1975);
}

#[test]
fn the_high_score_carries_over_a_spell_wipes_the_rating_and_no_stops() {
    let mut seat = quiet(Mode::Classic);
    meet_goblin(&mut seat, &["str=1", "csh=700"]);
    seat.key('h');
    assert_eq!((ending(&seat), seat.var("str")), (Some(Ending::Exhausted), 0));
    seat.key('y');
    let mut creatures = BTreeSet::new();
    for _ in 0..18 {
        meet_goblin(&mut seat, &["mn=9", "spell=1", "trap=1", "csh=900", "hr=900"]);
        seat.key('r');
        assert_eq!((seat.number_after("Rating"), seat.number_after("High score")), (0, 700));
        creatures.extend(["toad", "mouse", "beetle"].into_iter().filter(|it| seat.shows(it)));
    }
    assert_eq!(creatures.len(), 3);
    seat.key('n');
    seat.assert_shows("9 STOP statement");
}

#[test]
fn on_the_grid_moves_are_real_and_status_shows_the_square() {
    let mut seat = quiet(Mode::Grid);
    let walk = [('b', (1, 3)), ('f', (2, 3)), ('l', (2, 2)), ('b', (1, 2)), ('r', (1, 3))];
    for (way, square) in walk {
        seat.key('m');
        seat.key(way);
        seat.visit(HALLWAY, &[]);
        seat.key('s');
        assert_eq!((seat.number_after("Row"), seat.number_after("Column")), square);
        assert_eq!(marked_squares(&seat).collect::<Vec<_>>(), [square]);
    }
}

#[test]
fn on_the_grid_the_exit_is_one_random_square_on_a_level_from_0_to_10() {
    let mut seat = quiet(Mode::Grid);
    let (mut levels, mut squares) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..90 {
        seat.arrange("GO TO 60");
        levels.insert(seat.var("xl"));
        squares.insert((seat.var("xr"), seat.var("xc")));
        assert_eq!((seat.var("row"), seat.var("col")), (1, 3));
    }
    assert_eq!(levels, (0..=10).collect());
    assert!(squares.len() > 15);
    assert!(!opens_to_daylight(&mut seat, &["tr=1", "xl=4", "fl=0", "row=xr", "col=xc"]));
    assert!(!opens_to_daylight(&mut seat, &["fl=4", "xc=2", "col=3"]));
    assert!(opens_to_daylight(&mut seat, &["col=2"]));
}

#[test]
fn another_game_may_be_in_the_other_mode() {
    let mut seat = quiet(Mode::Classic);
    assert!(opens_to_daylight(&mut seat, &["tr=1", "csh=1500"]));
    seat.key('m');
    seat.key('2');
    assert_eq!(["grid", "hi", "csh"].map(|name| seat.var(name)), [1, 1500, 0]);
}
