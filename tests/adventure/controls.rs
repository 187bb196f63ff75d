//! The stick, the keys, and how quickly each is answered.

use crate::bot::{Ending, WELL_PROVIDED, play};
use crate::journey::Push::{Down, Fire, Right, Up};
use crate::journey::{Hands, Journey, NO, YES};
use typein_testkit::{Build, for_each_seed};

const LETTERS: Hands = Hands::Keys(["q", "a", "o", "p", "space"]);
const CAPITALS: Hands = Hands::Keys(["shift+q", "shift+a", "shift+n", "shift+y", "enter"]);
const DIGITS: Hands = Hands::Keys(["7", "6", "5", "8", "0"]);
const ARROWS: Hands = Hands::Keys(["shift+7", "shift+6", "shift+5", "shift+8", "m"]);
const HALF_A_SECOND: u32 = 25;

#[test]
fn the_title_credits_the_author_and_reads_the_stick() {
    let mut journey = Journey::title(Hands::Stick, 0);
    journey.seat.assert_shows("reconstruction");
    journey.seat.assert_shows("Michael Duboy");
    assert!(journey.seat.game.frame().read_joystick);
}

#[test]
fn with_no_interface_the_floating_bus_is_not_taken_for_a_stick() {
    for seed in 0..4 {
        let mut journey = Journey::title(LETTERS, seed);
        journey.seat.game.run("wait 500");
        assert!(journey.seat.game.text().contains("reconstruction"));
    }
}

/// A well-provided hero comes home richer, with the screen and the controls alone.
fn play_build(build: &Build, hands: Hands) -> Journey {
    let win =
        |mut journey| (play(&mut journey, WELL_PROVIDED) == Ending::Richer).then_some(journey);
    (0..5).find_map(|seed| win(Journey::start_build(build, hands, seed))).expect("a win")
}

#[test]
#[ignore = "plays a whole game"]
fn a_fresh_build_can_be_won() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "adventure", &[]), Hands::Stick);
}

#[test]
#[ignore = "plays a whole game"]
fn a_crunched_build_can_be_won() {
    play_build(
        &Build::with_options(env!("CARGO_BIN_EXE_bastape"), "adventure", &["--crunch"]),
        Hands::Stick,
    );
}

#[test]
#[ignore = "plays a whole game"]
fn compiled_it_can_be_won() {
    let options = ["--compile", "--keep-pace"];
    play_build(
        &Build::with_options(env!("CARGO_BIN_EXE_bastape"), "adventure", &options),
        Hands::Stick,
    );
}

#[test]
fn no_key_is_lost_while_it_draws() {
    let mut journey = Journey::title(LETTERS, 0);
    let mut taps = 0;
    for (key, early) in [(" ", "space"), (" ", "q"), ("q", "y"), ("y", "p"), ("p", "7")] {
        journey.seat.game.type_text(key);
        taps += journey.seat.game.assert_keeps_early_key(early);
        journey.seat.settle();
    }
    println!(
        "{taps} early taps; the longest pause is {} frames",
        journey.seat.game.longest_pause()
    );
    assert!(taps > 15);
}

/// In the provisions shop, with Abdul's loan.
fn shopping(hands: Hands) -> Journey {
    let mut journey = Journey::start(hands, 0);
    journey.pushes(&[Up, YES]);
    journey.seat.assert_shows("Hire at T before you shop");
    journey.push(Right);
    journey.seat.assert_shows("hire first");
    journey
}

#[test]
fn an_amount_can_be_typed_and_rubbed_out_but_not_beyond_what_can_be_bought() {
    let mut journey = shopping(Hands::Stick);
    let keys = [("5", 5), ("0", 50), ("shift+0", 5), ("8", 58), ("q", 59), ("9", 9), ("9", 75)];
    for (key, amount) in keys.into_iter().chain([("6", 6), ("0", 60)]) {
        journey.seat.play(&format!("press {key}"));
        assert_eq!(journey.amount(), amount, "after {key}");
    }
    journey.seat.play("press enter");
    journey.push(NO);
    assert_eq!(journey.vars(["f", "w"]), [61, 1]);
}

#[test]
fn a_held_push_counts_to_60_within_three_seconds() {
    for hands in [Hands::Stick, LETTERS] {
        let mut journey = shopping(hands);
        journey.hold(Up, 150);
        assert!(journey.amount() >= 60, "{hands:?}: {}", journey.amount());
    }
}

#[test]
fn a_whole_game_is_played_by_keys_alone() {
    let mut journey = play_build(&Build::bundled("adventure"), LETTERS);
    journey.push(Fire);
    assert_eq!(journey.vars(["day", "gd", "it"]), [1, 50, 0]);
}

#[test]
fn a_push_is_answered_within_about_half_a_second() {
    let mut journey = Journey::start(Hands::Stick, 1);
    play(&mut journey, WELL_PROVIDED);
    let slow = journey.seat.wait_percentile(90);
    journey.push(Fire);
    journey.pushes(&[Right; 3]);
    let steps = &journey.seat.waits[journey.seat.waits.len() - 3..];
    println!("a day's steps take {steps:?} frames; nine pushes in ten take {slow} or fewer");
    assert!(steps[..2].iter().all(|&frames| frames <= HALF_A_SECOND));
    assert!(steps[2].max(slow) <= HALF_A_SECOND * 8 / 5, "with new figures, a picture or beeps");
}

#[test]
fn right_is_yes_up_and_down_change_an_amount_and_a_long_push_counts_once() {
    for hands in [Hands::Stick, LETTERS, CAPITALS, ARROWS] {
        let mut journey = Journey::start(hands, 0);
        for push in [Up, YES, Right, Up, Up, Up, Down, Fire] {
            journey.hold(push, 50);
        }
        journey.seat.assert_shows("Days of water? 0");
        assert_eq!(journey.vars(["f", "gd"]), [3, 300 - 2 * 4], "{hands:?}");
    }
}

#[test]
fn digits_are_the_cursor_keys_wherever_no_amount_is_asked() {
    shopping(DIGITS).seat.assert_shows("Days of food? 0");
}

#[test]
fn a_held_stick_counts_up_and_walks_to_the_next_bend_but_answers_only_once() {
    let mut journey = Journey::start(Hands::Stick, 0);
    journey.hold(Right, 500);
    journey.push(Fire);
    assert_eq!(journey.hero(), Some((6, 6)));

    let mut journey = Journey::start(Hands::Stick, 0);
    journey.push(Up);
    journey.hold(YES, 500);
    journey.seat.assert_shows("Abdul counts out");
    journey.push(Right);
    journey.hold(Up, 250);
    assert!(journey.amount() > 20);
}

#[test]
#[ignore = "presses 10,000 keys"]
fn no_key_brings_an_error_or_a_stuck_screen() {
    for_each_seed(0..2, |seed| {
        let mut journey = Journey::start([Hands::Stick, LETTERS][seed as usize], seed);
        journey.seat.game.press_at_random(5000, |game| game.fail("the game has stopped"));
    });
}

#[test]
#[ignore = "makes 5,000 pushes"]
fn no_push_of_the_stick_brings_an_error_or_an_untidy_screen() {
    use rand::seq::IndexedRandom;
    use rand::{SeedableRng, rngs::StdRng};
    let pushes = ["up", "down", "left", "right", "right", "fire", "up+left", "down+right+fire"];
    for_each_seed(0..2, |seed| {
        let (mut journey, mut chance) =
            (Journey::start(Hands::Stick, seed), StdRng::seed_from_u64(seed));
        // With strength to spare and nothing to lose it to, the hero gets everywhere.
        journey.visit(200, &["full=900", "hp=900", "hunger=1", "thirst=1", "sea=.01"]);
        for _ in 0..2500 {
            journey.seat.play(&format!("joystick {}", pushes.choose(&mut chance).expect("a push")));
        }
    });
}
