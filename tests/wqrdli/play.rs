//! Whole games: the endings, speed, stray keys and balance.

use crate::board::{Board, Colour, colours};
use crate::edition::Edition;
use crate::lists::list;
use crate::rules::WORDS;
use std::collections::BTreeSet;
use typein_testkit::{Build, Coverage, Game, for_each_seed, sample_size};

/// Guesses the common word with most different letters that fits every colour on the screen.
fn play(board: &mut Board) -> bool {
    let answers = list(board.size).into_iter().filter(|&(_, is_answer)| is_answer);
    let mut candidates: Vec<_> = answers.map(|(word, _)| word).collect();
    for row in 1..board.size {
        let best = candidates.iter().max_by_key(|word| BTreeSet::from_iter(word.chars()).len());
        let guess = *best.unwrap_or_else(|| board.game.fail("no answer fits the colours"));
        board.guess(guess);
        assert_eq!((board.letters(row).as_str(), board.score(row).1), (guess, Colour::White));
        if board.shows("You win") {
            return true;
        }
        let seen = board.papers(row);
        candidates.retain(|secret| colours(guess, secret) == seen);
    }
    board.assert_shows("You lose");
    assert!(candidates.contains(&board.letters(board.size).as_str()));
    false
}

/// A game of a long word is won, with the screen and the keys alone.
fn play_build(build: &Build) {
    assert!(play(&mut Board::open(build.start(0, &[]), 8)));
}

#[test]
#[ignore = "builds every list"]
fn a_fresh_build_can_be_won() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "wqrdli", &[]));
}

#[test]
#[ignore = "builds every list"]
fn a_crunched_build_can_be_won() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "wqrdli", &["--crunch"]));
}

#[test]
fn no_key_is_lost_while_it_draws() {
    let mut board = Board::bundled(9, 0);
    let mut taps = 0;
    for (keys, early) in [("relations".into(), "a"), (board.secret(), "space")] {
        board.press(&keys);
        board.game.type_text("\n");
        taps += board.game.assert_keeps_early_key(early);
        board.game.until_input();
    }
    board.game.type_text(" ");
    taps += board.game.assert_keeps_early_key("a");
    board.game.until_input();
    println!("{taps} early taps; the longest pause is {} frames", board.game.longest_pause());
    assert!(taps > 12);
}

#[test]
fn t_shows_the_scores_of_the_sitting() {
    let edition = Edition::with_words(WORDS);
    let mut board = edition.play();
    board.press(&format!("lolly\nlevel\n {}t", "mound\n".repeat(4)));
    for line in ["LEVEL     2/4   94", "LEVEL     4/4    0", "Σ 1/2           94", "SPACE New"] {
        board.assert_shows(line);
    }
}

#[test]
fn the_title_names_the_game_and_its_author() {
    let mut game = Game::start("wqrdli", 0);
    game.expect("Press any key");
    let screen = game.screen();
    for text in ["WQRDLI", "reconstruction", "pjw", "SCOWL", "Your score"] {
        assert!(screen.contains(text), "{screen}");
    }
}

#[test]
fn the_menu_loads_a_later_list_and_then_an_earlier_one() {
    let mut board = Board::bundled(7, 2);
    for size in [9, 4] {
        play(&mut board);
        board.press(&format!("m3x{size}"));
        board.size = size;
        assert!(list(size).contains(&(&board.secret(), true)));
    }
}

#[test]
fn the_seed_decides_the_word() {
    let secrets = for_each_seed(0..5, |seed| Board::bundled(5, seed).secret());
    assert_eq!(secrets[0], Board::bundled(5, 0).secret());
    assert_eq!(BTreeSet::from_iter(secrets).len(), 5);
}

/// The ROM's `RND` forgets a whole-number seed after eight draws.
#[test]
fn the_seed_still_decides_the_tenth_word() {
    let tenth = |seed| {
        let mut board = Board::bundled(4, seed);
        for _ in 1..10 {
            let secret = board.secret();
            board.press(&format!("{secret}\n "));
        }
        board.secret()
    };
    assert_eq!(BTreeSet::from_iter(for_each_seed(0..3, tenth)).len(), 3);
}

#[test]
fn a_letter_appears_at_once_and_a_row_is_marked_in_about_a_second() {
    let mut board = Board::bundled(9, 3);
    board.guess("relations");
    let (enter, letters) = board.answers.split_last().expect("keys");
    assert!(letters.iter().all(|&frames| frames <= 10) && *enter <= 75, "{:?}", board.answers);
}

#[test]
fn one_sitting_with_every_ending_runs_nearly_every_line() {
    let edition = Edition::with_words(WORDS);
    let mut board = edition.play();
    board.press("label\nx\n ");
    board.press_named("right left del");
    board.press("mound\nqqqqq\nhotel\npstm9");
    board.size = 9;
    assert!(play(&mut board));
    board.press(" ");
    board.press_named("esc n esc y");
    board.game.expect("Ready");
    Coverage::of(&board.game).assert_at_least(95.0);
}

#[test]
fn it_runs_again_after_quitting() {
    let mut board = Board::bundled(4, 0);
    board.press_named("esc y");
    board.game.run("basic RUN");
    assert!(play(&mut Board::open(board.game, 8)));
}

#[test]
#[ignore = "long"]
fn ten_thousand_random_keys_bring_no_error() {
    let mut board = Board::bundled(4, 4);
    board.game.press_at_random(10_000, |game| game.fail("only ESC quits"));
    assert!(board.game.number("games") > 0.0);
}

#[test]
#[ignore = "long"]
fn balance() {
    const MAX_GAMES: u64 = 30;
    let count = sample_size(4, MAX_GAMES);
    let wins_at = |size: u64| {
        let seeds = size * MAX_GAMES..size * MAX_GAMES + count;
        let games = for_each_seed(seeds, |seed| play(&mut Board::bundled(size as usize, seed)));
        games.into_iter().filter(|&won| won).count() as u64
    };
    let wins = [4, 5, 6, 7, 8, 9].map(wins_at);
    println!("of {count} games at each length from 4 to 9, won: {wins:?}");
    // Four letters are the hardest. It takes ten games or more to tell that they can be won.
    assert!((count / 10..count).contains(&wins[0]));
    assert!(wins[1..].iter().all(|&won| won >= count / 2));
}
