//! Whole games.

use crate::*;
use typein_testkit::{Coverage, for_each_seed, sample_size};

/// Far more than any game takes.
const MAX_LOOKS: u32 = 100_000;

/// Plays the people's goes, buying while `spare` bytes are left over. Gives the winner's letter.
fn play_out(game: &mut Game, spare: i32) -> char {
    for _ in 0..MAX_LOOKS {
        game.until_input();
        let prompt = cells(game, 22, 0..32);
        assert!(!game.text().contains("scroll?"));
        if prompt.contains("Another game?") {
            return message(game).chars().nth("Player ".len()).unwrap();
        } else if prompt.contains(THROW) {
            game.type_text("t");
        } else if let Some((_, cost)) =
            prompt.split_once('?').and_then(|(offer, _)| offer.rsplit_once(' '))
        {
            let player = usize::from(message(game).as_bytes()[0] - b'@');
            let left = balance(game, player).unwrap() - cost.parse::<i32>().unwrap();
            game.type_text(if left >= spare { "y" } else { "n" });
        }
    }
    game.fail("the game never ends")
}

#[test]
fn a_person_can_win_and_can_lose_and_the_games_run_nearly_every_line() {
    let mut coverage = Coverage::default();
    let mut winners = Vec::new();
    for seed in 0..20 {
        let mut game = Build::bundled("speculator").start(seed, &[]);
        game.expect("SPECULATOR");
        game.type_text(if seed == 0 { "Y  \n21" } else { "n21" });
        game.expect(THROW);
        if seed == 0 {
            game.type_text("t");
            game.run("wait 500");
        }
        game.type_text("f");
        winners.push(play_out(&mut game, 100));
        game.type_text(if seed == 0 { "y" } else { "n" });
        game.expect(if seed == 0 { "How many players?" } else { "STOP statement" });
        coverage.add(&Coverage::of(&game));
        if winners.contains(&'A') && winners.contains(&'B') && coverage.percent() >= 99.0 {
            break;
        }
    }
    assert!(winners.contains(&'A') && winners.contains(&'B'), "{winners:?}");
    coverage.assert_at_least(95.0);
}

/// A game against the computer comes to an end, with the screen and the keys alone.
fn play_build(build: &Build) {
    let mut game = begin_build(build, 0, 2, 1);
    game.type_text("f");
    assert!("AB".contains(play_out(&mut game, 100)));
}

#[test]
#[ignore = "plays a whole game"]
fn a_fresh_build_can_be_played_out() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "speculator", &[]));
}

#[test]
#[ignore = "plays a whole game"]
fn a_crunched_build_can_be_played_out() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "speculator", &["--crunch"]));
}

#[test]
#[ignore = "plays a whole game"]
fn compiled_it_can_be_played_out() {
    let options = ["--compile", "--keep-pace"];
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "speculator", &options));
}

#[test]
fn a_game_at_the_usual_pace_is_tidy_and_never_stands_still() {
    let mut game = begin(2, 4, 4);
    let has_come = (0..100_000).any(|_| {
        game.until_input();
        game.text().contains("Round 8")
    });
    assert!(has_come, "round 8 never came");
    println!("the longest pause is {} frames", game.longest_pause());
    assert!(game.longest_pause() > 50, "there is time to read");
}

#[test]
fn no_key_is_lost_while_it_draws() {
    let mut game = Build::bundled("speculator").start(3, &[]);
    game.expect("Instructions?");
    game.type_text("n20");
    let mut taps = game.assert_keeps_early_key("t");
    for _ in 0..4 {
        game.expect(THROW);
        game.type_text("t");
        taps += game.assert_keeps_early_key("y");
        game.type_text("n");
    }
    println!("{taps} early taps");
    assert!(taps > 20);
}

#[test]
#[ignore = "plays many games"]
fn balance_a_player_who_never_buys_rarely_beats_the_computer() {
    let games = sample_size(14, 60);
    let wins = |spare| {
        let winners = for_each_seed(0..games, |seed| {
            let mut game = begin(seed, 2, 1);
            game.stop_watching();
            game.type_text("f");
            play_out(&mut game, spare)
        });
        winners.into_iter().filter(|&winner| winner == 'A').count() as u64
    };
    let (never, always) = (wins(i32::MAX), wins(0));
    println!("of {games} games, never buying won {never} and always buying {always}");
    assert!(100 * never < 15 * games && always >= games / 3);
}

#[test]
fn a_key_is_answered_within_half_a_second_and_counts_once_when_held() {
    let mut game = begin(3, 2, 0);
    game.expect(THROW);
    game.run("wait 10");
    let dice = |game: &Game| (6..9).map(|row| cells(game, row, 7..15)).collect::<String>();
    let before = dice(&game);
    let held = game.machine().model().keyboard.named("t").unwrap();
    for frame in 0..200 {
        game.machine_mut().set_keys(held);
        game.machine_mut().run_frame();
        assert!(frame != 25 || dice(&game) != before);
    }
    game.run("wait 500");
    assert_eq!(game.machine().profile().unwrap().cost(360).runs, 1);
}

#[test]
fn each_seed_deals_its_own_game() {
    let first_round = |seed| {
        let mut game = begin(seed, 4, 4);
        game.expect("Round 2");
        game.screen()
    };
    assert_eq!(first_round(1), first_round(1));
    assert_ne!(first_round(1), first_round(2));
}

#[test]
#[ignore = "plays many games"]
fn balance_four_computers_finish_within_150_rounds() {
    let size = sample_size(5, 40) as usize;
    let mut games = for_each_seed(0..size as u64, |seed| {
        let mut game = begin(seed, 4, 4);
        game.type_text("f");
        let winner = play_out(&mut game, 0);
        (cells(&game, 11, 29..32).trim().parse::<u32>().unwrap(), winner)
    });
    games.sort();
    let wins =
        ['A', 'B', 'C', 'D'].map(|player| games.iter().filter(|game| game.1 == player).count());
    println!(
        "rounds: {} to {}, median {}; wins of A to D: {wins:?}",
        games[0].0,
        games[size - 1].0,
        games[size / 2].0
    );
    assert!(games[size * 4 / 5 - 1].0 <= 150);
    // A few games can show only that no seat wins them all.
    assert!(wins.iter().all(|&count| (size / 10..size).contains(&count)));
}

#[test]
#[ignore = "presses 10,000 keys"]
fn random_keys_never_break_it() {
    let gone = for_each_seed(0..2, |seed| {
        let mut game = Build::bundled("speculator").start(seed, &[]);
        game.press_at_random(5000, |game| drop(game.run("basic RUN")));
        game.machine().profile().unwrap().cost(360).runs
    });
    assert!(gone.iter().all(|&throws| throws > 20), "{gone:?}");
}
