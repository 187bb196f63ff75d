//! Whole games, and the balance.

use crate::bot::{Ending, Plan, RECKLESS, WELL_PROVIDED, ending, play};
use crate::journey::Push::{Down, Fire, Left, Right, Up};
use crate::journey::{Hands, Journey, NO, YES};
use std::ops::Range;
use typein_testkit::{Coverage, for_each_seed, sample_size};

/// Borrows, hires and pays a porter, calls at each place again, and ends in debt.
fn errands_in_the_city(journey: &mut Journey) -> Option<Ending> {
    journey.pushes(&[Left, Up, YES, Right]);
    journey.type_text("9\n");
    journey.choose_amount(9);
    journey.pushes(&[Right, YES, Right, NO, Left, YES, Left, NO, NO, Left, Down]);
    journey.pushes(&[Right, Right, Right, Up, YES]);
    ending(journey)
}

#[test]
fn bots_reach_every_ending_and_nearly_every_line() {
    let mut coverage = Coverage::default();
    let mut reach = |wanted, attempt: &dyn Fn(&mut Journey) -> Option<Ending>| {
        let is_reached = (0..20).any(|seed| {
            let mut journey = Journey::start(Hands::Stick, seed);
            let ending = attempt(&mut journey);
            coverage.add(&Coverage::of(&journey.seat.game));
            ending == Some(wanted)
        });
        assert!(is_reached, "no game ended {wanted:?}");
    };
    let with_porter = Plan { companion: Some("porter"), days: 50, ..RECKLESS };
    reach(Ending::Richer, &|journey| Some(play(journey, WELL_PROVIDED)));
    reach(Ending::Killed, &|journey| Some(play(journey, with_porter)));
    reach(Ending::Starved, &|journey| Some(play(journey, Plan { days: 20, ..WELL_PROVIDED })));
    let hungry = Plan { days: 30, keeps_to_trail: true, ..with_porter };
    reach(Ending::Starved, &|journey| Some(play(journey, hungry)));
    reach(Ending::Starved, &run_from_every_fight);
    reach(Ending::Drowned, &run_for_the_sea);
    reach(Ending::NoRicher, &errands_in_the_city);
    coverage.assert_at_least(95.0);
}

fn run_from_every_fight(journey: &mut Journey) -> Option<Ending> {
    for push in [Right; 8].into_iter().chain([Left, Right].into_iter().cycle().take(200)) {
        journey.push(if journey.seat.shows("Fight?") { NO } else { push });
        if ending(journey).is_some() {
            break;
        }
    }
    ending(journey)
}

/// Makes for the sea south of the city.
fn run_for_the_sea(journey: &mut Journey) -> Option<Ending> {
    journey.pushes(&[Up, YES, Right, Up, Up, Up, Fire, Up, Up, Up, Fire, Down, Right, Right]);
    for _ in 0..30 {
        journey.push(if journey.seat.shows("Fight?") { NO } else { Down });
        if ending(journey).is_some() {
            break;
        }
    }
    ending(journey)
}

fn richer_games(plan: Plan, seeds: Range<u64>) -> usize {
    let endings = for_each_seed(seeds, |seed| play(&mut Journey::start(Hands::Stick, seed), plan));
    let count = |wanted| endings.iter().filter(|&&ending| ending == wanted).count();
    let counts = [Ending::Richer, Ending::NoRicher, Ending::Killed, Ending::Starved]
        .map(|ending| (ending, count(ending)));
    println!("{plan:?}: {counts:?}");
    count(Ending::Richer)
}

#[test]
#[ignore = "plays many games"]
fn balance_a_well_provided_hero_with_a_companion_mostly_comes_home_richer() {
    let games = sample_size(6, 34);
    let richer = [("porter", 0), ("psychic", 34), ("warrior", 68)].map(|(trade, first)| {
        richer_games(Plan { companion: Some(trade), ..WELL_PROVIDED }, first..first + games) as u64
    });
    assert!(richer.iter().all(|&count| count >= games / 3), "{richer:?}");
    assert!((3 * games * 3 / 5..3 * games).contains(&richer.iter().sum::<u64>()), "{richer:?}");
}

#[test]
#[ignore = "plays many games"]
fn balance_a_lone_hero_in_the_forest_mostly_does_not() {
    let games = sample_size(8, 20);
    assert!((richer_games(RECKLESS, 0..games) as u64) < games / 4);
}
