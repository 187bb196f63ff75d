//! The known rules, each on the running program.

use crate::bot::{Ending, ending, guess};
use crate::journey::Push::{Down, Fire, Left, Right, Up};
use crate::journey::*;
use std::collections::BTreeSet;

const WALKING: u16 = 200;
const FIGHT: u16 = 3010;
const PSYCHIC: [&str; 3] = ["who=2", "c(2)=70", "hpc=70"];

/// A game in which no bandit, storm or spirit comes unasked.
fn quiet(seed: u64) -> Journey {
    let mut journey = Journey::start(Hands::Stick, seed);
    journey.visit(WALKING, &["wood=0", "road=0", "storm=0", "haunt=0"]);
    journey
}

/// Puts the hero on a square, at the start of a day.
fn place(journey: &mut Journey, (x, y): Square, assignments: &[&str]) {
    let (x, y) = (format!("x={x}"), format!("y={y}"));
    journey.visit(WALKING, &[&[&x[..], &y, "mv=0", "h$=\"\""], assignments].concat());
}

fn enter(journey: &mut Journey, letter: Square, assignments: &[&str]) {
    place(journey, Down.from(letter), assignments);
    journey.push(Up);
}

#[test]
fn three_moves_are_a_day_and_the_hero_starts_with_food_and_water_for_one() {
    let mut journey = quiet(0);
    journey.pushes(&[Right, Left]);
    assert_eq!(journey.vars(["day", "f", "w"]), [1, 1, 1]);
    journey.push(Right);
    assert_eq!(journey.vars(["day", "f", "w", "hp"]), [2, 0, 0, 100]);
    journey.pushes(&[Left, Right, Left]);
    journey.seat.assert_shows("No food or water!");
    assert_eq!(journey.vars(["day", "hp"]), [3, 70]);
}

#[test]
fn abdul_lends_once_and_wants_more_back() {
    let mut journey = quiet(0);
    enter(&mut journey, ABDUL, &[]);
    journey.push(NO);
    assert_eq!(journey.vars(["gd", "it", "ity"]), [50, 0, 0]);
    enter(&mut journey, ABDUL, &[]);
    journey.push(YES);
    enter(&mut journey, ABDUL, &[]);
    journey.seat.assert_shows("No more loans");
    assert_eq!(journey.vars(["gd", "it", "ity"]), [300, 375, 1]);
    enter(&mut journey, ABDUL, &["gd=400"]);
    journey.push(YES);
    assert_eq!(journey.vars(["gd", "it", "ity"]), [25, 0, 0]);
}

#[test]
fn provisions_are_bought_by_the_day_and_water_is_cheaper() {
    let mut journey = quiet(0);
    enter(&mut journey, PROVISIONS, &[]);
    journey.choose_amount(99);
    assert_eq!(journey.vars(["f", "gd"]), [1 + 12, 2]);
    journey.choose_amount(99);
    assert_eq!(journey.vars(["w", "gd"]), [1 + 2, 0]);
}

#[test]
fn the_hero_carries_100_units_and_a_companion_doubles_that() {
    let mut journey = quiet(0);
    for (load, limit) in [(["w=45", "hpc=0"], 100), (["w=95", "hpc=40"], 200)] {
        enter(&mut journey, PROVISIONS, &[&["gd=49", "f=2"], &load[..]].concat());
        journey.choose_amount(0);
        journey.choose_amount(99);
        enter(&mut journey, PROVISIONS, &[]);
        journey.choose_amount(99);
        journey.seat.assert_shows(&format!("Weight {limit}/{limit}"));
        let [food, water, gold, weight] = journey.vars(["f", "w", "gd", "wt"]);
        assert_eq!([food + 2 * water + gold / 25, weight], [limit; 2]);
    }
    journey.visit(WALKING, &["hpc=0"]);
    assert!((95..=100).contains(&journey.seat.var("wt")), "what is too heavy is shed");
}

#[test]
fn the_dearer_a_companion_the_stronger() {
    let mut journey = quiet(0);
    let offers = [0, 1, 2].map(|refusals| {
        enter(&mut journey, COMPANIONS, &["hpc=0", "itc=0"]);
        journey.pushes(&[NO; 2][..refusals]);
        journey.push(YES);
        journey.vars(["itc", "hpc"])
    });
    assert_eq!(offers, [[50, 60], [150, 75], [250, 120]]);
}

#[test]
fn a_companion_eats_and_drinks_comes_singly_and_is_owed_even_when_dead() {
    let mut journey = quiet(0);
    enter(&mut journey, COMPANIONS, &["f=9", "w=7", "gd=0"]);
    journey.pushes(&[YES, Down, Up]);
    journey.seat.assert_shows("one at a time");
    assert_eq!(journey.vars(["f", "w", "itc"]), [7, 5, 50]);
    enter(&mut journey, COMPANIONS, &["hpc=0"]);
    journey.pushes(&[NO, YES]);
    assert_eq!(journey.vars(["hpc", "itc"]), [75, 50 + 150]);
    enter(&mut journey, COMPANIONS, &["gd=230"]);
    journey.push(YES);
    assert_eq!(journey.vars(["gd", "itc"]), [30, 0]);
}

#[test]
fn y_ends_the_game_with_a_rating_net_of_debts() {
    let mut journey = quiet(0);
    enter(&mut journey, HOME, &["gd=1000", "it=375", "itc=150", "dec=6"]);
    journey.push(YES);
    assert_eq!(ending(&journey), Some(Ending::Richer));
    assert_eq!(journey.seat.number_after("Rating"), 1000 - 375 - 150 + 6 * 10);
}

#[test]
fn the_sea_is_likely_to_drown_and_the_forest_has_more_bandits_than_the_trail() {
    let mut journey = Journey::start(Hands::Stick, 0);
    let mut count = |from, push, sign| {
        let mut happens = || {
            place(&mut journey, from, &["wet=0", "storm=0"]);
            journey.push(push);
            journey.seat.shows(sign)
        };
        (0..120).filter(|_| happens()).count()
    };
    assert!(count((6, 11), Down, "you drown") > 60);
    assert!(count((10, 6), Right, "Fight?") > 2 * count((8, 9), Right, "Fight?"));
}

#[test]
fn a_storm_floods_the_trail_for_a_while() {
    let mut journey = quiet(0);
    place(&mut journey, (7, 9), &["storm=1", "f=9", "w=9"]);
    journey.push(Right);
    journey.seat.assert_shows("storm floods the trail");
    assert_eq!(journey.ground((9, 9)), '~');
    for _ in 0..journey.seat.var("wet") {
        journey.push(Right);
        assert_eq!(journey.vars(["x", "y"]), [8, 9]);
    }
    assert_eq!(journey.ground((9, 9)), '.');
}

#[test]
fn the_blows_of_several_foes_fall_on_hero_or_companion() {
    let mut journey = quiet(0);
    journey.visit(FIGHT, &["b=12", "hp=900", "hpc=900"]);
    let (mut before, mut struck) = ([900, 900], BTreeSet::new());
    journey.push(YES);
    while journey.seat.shows("Fight?") {
        let [hero, companion, damage] = journey.vars(["hp", "hpc", "hpb"]);
        let losses = [before[0] - hero, before[1] - companion];
        assert!(losses == [damage, 0] || losses == [0, damage], "{losses:?} of {damage}");
        struck.insert(losses[0] > 0);
        before = [hero, companion];
        journey.push(YES);
    }
    assert_eq!((journey.vars(["b", "dec"]), struck.len()), ([0, 12], 2));
}

#[test]
fn the_alphabet_is_shuffled_for_each_game_and_each_number_has_its_own_strange_symbol() {
    let alphabets = [0, 1, 2].map(|seed| {
        let mut journey = Journey::start(Hands::Stick, seed);
        let alphabet: Vec<char> =
            journey.seat.game.run("var a$").trim_matches('"').chars().collect();
        assert_eq!(BTreeSet::from_iter(alphabet.clone()), ('A'..='Z').collect());
        let text = journey.seat.game.text();
        let stones = [(26, 5), (28, 5), (26, 7), (28, 7), (24, 4), (30, 4), (24, 8), (30, 8)];
        let symbols = stones.map(|(x, y)| text.cells[(y + 1) * 32 + x - 1]);
        assert!(symbols.iter().all(|cell| cell.character.is_none()), "they are strange");
        let numbers = (1..=8).map(|stone| journey.seat.var(&format!("q({stone})")));
        let pairs = BTreeSet::from_iter(numbers.zip(symbols.map(|cell| cell.bitmap)));
        assert_eq!(BTreeSet::from_iter(pairs.iter().map(|it| it.0)).len(), pairs.len());
        assert_eq!(BTreeSet::from_iter(pairs.iter().map(|it| it.1)).len(), pairs.len());
        alphabet
    });
    assert_eq!(BTreeSet::from(alphabets).len(), 3);
}

#[test]
fn a_right_guess_opens_a_stone_once_and_a_psychic_cuts_the_guesses() {
    let mut journey = quiet(0);
    place(&mut journey, (26, 6), &["q(1)=26", "q(3)=25", "gd=0", "f=9", "w=9"]);
    journey.pushes(&[Up, Down]);
    assert_eq!(journey.amount(), 1);
    assert_eq!(guess(&mut journey), 26);
    assert!((120..250).contains(&journey.seat.var("gd")));
    place(&mut journey, (26, 6), &PSYCHIC);
    journey.push(Up);
    assert!(!journey.seat.shows("guess?"));
    place(&mut journey, (26, 6), &[]);
    journey.push(Down);
    journey.hold(Up, 300);
    assert_eq!(journey.amount(), 26);
    assert!(guess(&mut journey) <= 6);
}

#[test]
fn the_psychic_shows_the_range_that_is_left() {
    let mut journey = quiet(0);
    place(&mut journey, (26, 6), &[&PSYCHIC[..], &["q(1)=17"]].concat());
    journey.push(Up);
    for (guess, range) in [(13, "14-26"), (20, "14-19"), (2, "14-19"), (16, "17-19")] {
        journey.type_text(&format!("{guess}\n"));
        journey.seat.assert_shows(&format!("The psychic senses {range}."));
    }
}

#[test]
fn without_food_or_water_a_wrong_guess_costs_strength_and_at_last_life() {
    let mut journey = quiet(0);
    place(&mut journey, (26, 6), &["q(1)=26", "f=0", "w=5", "hp=7"]);
    journey.pushes(&[Up, Fire]);
    journey.seat.assert_shows("Hunger takes 4 strength");
    assert_eq!(journey.seat.number_after("Strength"), 3);
    journey.push(Fire);
    assert_eq!(ending(&journey), Some(Ending::Starved));
}

#[test]
fn spirits_grow_likelier_on_one_spot_and_steal_food_and_water() {
    let mut journey = quiet(0);
    place(&mut journey, (26, 6), &["q(1)=26", "haunt=.125", "f=30", "w=30"]);
    journey.push(Up);
    for guesses in 1..=8 {
        journey.push(Fire);
        assert_eq!(journey.seat.game.number("rd"), f64::from(guesses) * 0.125);
    }
    journey.seat.assert_shows("Evil spirits");
    assert!(journey.vars(["f", "w"]).iter().all(|&days| days < 30));
    journey.pushes(&[Left, Down]);
    assert_eq!(journey.seat.var("guess"), 0);
}

#[test]
fn one_push_gets_in_but_only_one_arch_leads_out_and_it_is_sealed() {
    let mut journey = quiet(0);
    place(&mut journey, OUTSIDE_THE_ARCH, &PSYCHIC);
    journey.push(Right);
    assert_eq!(journey.vars(["x", "y"]), [27, 6]);
    let mut squares = crate::bot::BEFORE_THE_ARCHES.map(|(square, through)| {
        place(&mut journey, square, &[]);
        journey.push(through);
        let is_sealed = journey.seat.shows("The seal");
        if is_sealed {
            guess(&mut journey);
        }
        (is_sealed, journey.vars(["x", "y"]).into())
    });
    squares.sort();
    let thrown_back = (false, MIDDLE_OF_THE_RUINS);
    assert_eq!(squares, [thrown_back, thrown_back, thrown_back, (true, OUTSIDE_THE_ARCH)]);
}
