//! Whole games: every ending, the balance, and keys of all kinds.

use crate::bot::{Ending, PROMPT_ROW, play_at_random, play_carefully};
use crate::mansion::{HALLWAY, Mansion, Mode, enter, enter_build, title};
use typein_testkit::{Build, Coverage, Seat, for_each_seed, sample_size};

/// Allowed to a person for each key, on top of the machine's own time.
const READING_SECONDS: f64 = 2.0;
const HALF_A_SECOND: u32 = 25;

fn count(endings: &[Ending], ending: Ending) -> usize {
    endings.iter().filter(|&&it| it == ending).count()
}

/// A careful player escapes, in either mode, with the screen and the keys alone.
fn play_build(build: &Build) {
    for mode in [Mode::Classic, Mode::Grid] {
        let escapes = |seed| play_carefully(&mut enter_build(build, mode, seed)) == Ending::Escaped;
        assert!((0..20).any(escapes), "{mode:?}");
    }
}

#[test]
#[ignore = "plays several games"]
fn a_fresh_build_can_be_won() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "warlock", &[]));
}

#[test]
#[ignore = "plays several games"]
fn a_crunched_build_can_be_won() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "warlock", &["--crunch"]));
}

#[test]
#[ignore = "plays several games"]
fn compiled_it_can_be_won() {
    let options = ["--compile", "--keep-pace"];
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "warlock", &options));
}

#[test]
fn no_key_is_lost_while_it_draws() {
    let mut seat = title(Build::bundled("warlock").start(21, &[]));
    let mut taps = 0;
    for _ in 0..16 {
        seat.game.type_text("1");
        taps += seat.game.assert_keeps_early_key("2");
        seat.settle();
    }
    println!("{taps} early taps; the longest pause is {} frames", seat.game.longest_pause());
    assert!(taps > 40);
}

#[test]
fn bots_reach_every_ending_and_nearly_every_line() {
    let mut coverage = Coverage::default();
    let mut play_until = |wanted, mode, is_careful| {
        let is_reached = (0..20).any(|seed| {
            let mut seat = enter(mode, seed);
            let ending = match is_careful {
                true => play_carefully(&mut seat),
                false => play_at_random(&mut seat, seed),
            };
            let afterwards = if is_careful { "n" } else { "m1" };
            afterwards.chars().for_each(|key| seat.key(key));
            coverage.add(&Coverage::of(&seat.game));
            ending == wanted
        });
        assert!(is_reached, "no {mode:?} game ended {wanted:?}");
    };
    play_until(Ending::Escaped, Mode::Classic, true);
    play_until(Ending::Escaped, Mode::Grid, true);
    play_until(Ending::Enchanted, Mode::Classic, false);
    play_until(Ending::Exhausted, Mode::Grid, false);
    coverage.assert_at_least(95.0);
}

#[test]
#[ignore = "plays many games"]
fn balance_a_careful_player_escapes_about_half_the_time_in_10_to_20_minutes() {
    let size = sample_size(20, 100);
    let games = for_each_seed(0..size, |seed| {
        let mut seat = enter(Mode::Classic, seed);
        let ending = play_carefully(&mut seat);
        (ending, seat.waits.len() as f64, seat.seconds())
    });
    let won: Vec<_> = games.iter().filter(|game| game.0 == Ending::Escaped).collect();
    let keys = won.iter().map(|game| game.1).sum::<f64>() / won.len() as f64;
    let seconds = won.iter().map(|game| game.2).sum::<f64>() / won.len() as f64;
    let minutes = (seconds + keys * READING_SECONDS) / 60.0;
    println!(
        "{} of {size} escaped: {keys:.0} keys, {seconds:.0} s, {minutes:.1} minutes",
        won.len()
    );
    // Two and a half standard deviations of an even chance.
    assert!((won.len() as f64 - size as f64 / 2.0).abs() <= 1.25 * (size as f64).sqrt());
    assert!((10.0..=20.0).contains(&minutes));
}

#[test]
#[ignore = "plays many games"]
fn balance_a_random_player_rarely_escapes() {
    let endings = for_each_seed(0..sample_size(10, 30), |seed| {
        play_at_random(&mut enter(Mode::Classic, seed), seed)
    });
    let [escaped, enchanted, exhausted] =
        [Ending::Escaped, Ending::Enchanted, Ending::Exhausted].map(|it| count(&endings, it));
    println!("at random, {escaped} escaped, {enchanted} were enchanted, {exhausted} exhausted");
    assert!(escaped <= 2);
}

#[test]
#[ignore = "presses 10,000 keys"]
fn no_key_brings_an_error_or_a_stuck_screen() {
    for_each_seed(0..2, |seed| {
        let mut seat = enter([Mode::Classic, Mode::Grid][seed as usize], seed);
        seat.game.press_at_random(5000, |game| {
            game.expect("STOP statement");
            game.run("basic RUN");
        });
    });
}

#[test]
fn the_title_credits_the_author_and_any_key_but_2_starts_the_classic_game() {
    for (key, grid) in [("1", 0), ("2", 1), ("space", 0), ("enter", 0), ("q", 0)] {
        let mut seat = title(Build::bundled("warlock").start(0, &[]));
        seat.assert_shows("reconstruction");
        seat.assert_shows("Hugh Walker");
        seat.play(&format!("press {key} 2"));
        seat.assert_shows("Press any key");
        seat.play(&format!("press {key}"));
        assert_eq!((seat.var("grid"), seat.number_after("Strength")), (grid, 500));
    }
}

#[test]
fn a_tap_and_a_long_press_each_count_once_in_either_case() {
    let mut seat = enter(Mode::Classic, 0);
    for press in ["1 2", "1 150", "m 2", "shift+m 150"] {
        seat.visit(HALLWAY, &[]);
        seat.play(&format!("press {press}"));
        seat.assert_shows("Move which way?");
    }
}

#[test]
fn the_seed_decides_the_game() {
    let total = |seed| enter(Mode::Classic, seed).var("tres");
    assert_eq!(total(1), total(1));
    assert_ne!(total(1), total(2));
}

/// Frames from the start of a press until the old prompt has gone and something new is shown.
fn first_answer(seat: &mut Seat) -> u32 {
    let picture = |seat: &Seat| seat.game.text().lines().take(16).collect::<Vec<_>>();
    let before = picture(seat);
    seat.game.run("press 1 2");
    let mut is_wiped = false;
    let frames = (3..1000).find(|_| {
        let has_text = seat.game.text().lines().skip(16).any(|row| !row.trim().is_empty());
        is_wiped |= !has_text || !seat.game.text().contains(seat.row(PROMPT_ROW).trim());
        seat.game.frame();
        is_wiped && (has_text || picture(seat) != before)
    });
    seat.settle();
    frames.expect("an answer")
}

#[test]
fn a_key_is_answered_within_half_a_second() {
    let mut seat = enter(Mode::Classic, 3);
    seat.visit(HALLWAY, &["spell=0", "str=999"]);
    let slowest = (0..60).map(|_| first_answer(&mut seat)).max();
    for _ in 0..60 {
        seat.key('1');
    }
    let usual = seat.wait_percentile(50);
    println!("answers start within {slowest:?} frames; the next prompt usually takes {usual}");
    assert!(slowest <= Some(HALF_A_SECOND));
    assert!(usual <= 2 * HALF_A_SECOND, "with its picture and its beeps");
}
