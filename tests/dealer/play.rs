//! Whole games: the endings, speed, stray keys and balance.

use crate::desk::{Desk, MONTH_STARTS, PRICES_MOVE, Stage};
use crate::strategy::{NeverTrades, ReadsNews, TrustsArrows, play, play_for};
use std::collections::BTreeSet;
use typein_testkit::{Build, Coverage, Game, for_each_seed, sample_size};

#[test]
fn the_title_names_the_game_and_its_author() {
    let mut game = Game::start("dealer", 0);
    game.expect("Press any key");
    let screen = game.screen();
    for text in ["DEALER", "reconstruction", "David Muir"] {
        assert!(screen.contains(text), "{screen}");
    }
}

/// A reader of the news makes the million, with the screen and the keys alone.
fn play_build(build: &Build) -> Desk {
    let win = |seed| {
        let mut desk = Desk::open_build(build, seed);
        (play(&mut desk, ReadsNews::default()).0 == Stage::Won).then_some(desk)
    };
    (1..6).find_map(win).expect("a win")
}

#[test]
#[ignore = "plays a whole game"]
fn a_fresh_build_can_be_won() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "dealer", &[]));
}

#[test]
#[ignore = "plays a whole game"]
fn a_crunched_build_can_be_won() {
    play_build(&Build::with_options(env!("CARGO_BIN_EXE_bastape"), "dealer", &["--crunch"]));
}

#[test]
fn no_key_is_lost_while_it_draws() {
    let (mut desk, mut taps) = (Desk::open(0), 0);
    for _ in 0..5 {
        desk.game.type_text("\n");
        taps += desk.game.assert_keeps_early_key("enter");
        desk.game.until_input();
    }
    println!("{taps} early taps");
    assert!(taps > 10);
}

#[test]
fn a_win_and_a_loss_run_nearly_every_line_and_answer_quickly() {
    let mut desk = play_build(&Build::bundled("dealer"));
    println!("the longest pause is {} frames", desk.game.longest_pause());
    assert!(desk.number_after("worth £").expect("whole pounds") >= 1_000_000);
    for &(frames, stage) in &desk.answers {
        // The bars go up one by one, and a new page line by line.
        let most = match stage {
            Stage::Charts => 75,
            Stage::Dealing => 25,
            _ => 50,
        };
        assert!(frames <= most, "{stage:?} took {frames} frames");
    }

    desk.press("?y");
    assert_eq!(play(&mut desk, NeverTrades), (Stage::Bankrupt, 12));
    desk.assert_shows("The quickest million");
    desk.game.type_text("n");
    desk.game.expect("Ready");
    Coverage::of(&desk.game).assert_at_least(95.0);
}

#[test]
fn one_who_never_trades_is_bankrupt_at_the_first_tax_demand() {
    let mut desk = Desk::open(2);
    assert_eq!(play(&mut desk, NeverTrades), (Stage::Bankrupt, 12));
    desk.assert_shows("You are bankrupt");
    desk.assert_shows("after 1 year and 0 months");
}

#[test]
fn a_million_wins_and_a_pound_less_does_not() {
    let mut desk = Desk::open(3);
    desk.arrange("fee.least=0:fee.percent=0:cash=999999:month=24", PRICES_MOVE);
    desk.press(" ");
    assert_eq!(desk.stage(), Stage::EarlyHeadline);
    desk.arrange("cash=1000000", MONTH_STARTS);
    desk.press(" ");
    desk.assert_shows("You are worth £1000000");
    desk.assert_shows("after 2 years and 1 month\n");
}

#[test]
fn the_seed_decides_the_first_prices_and_directions() {
    let deal = |seed| {
        let mut desk = Desk::open(seed);
        desk.go_on_to(Stage::Trading);
        desk.shares().iter().map(|share| (share.price, share.rose)).collect::<Vec<_>>()
    };
    let deals = for_each_seed(0..6, deal);
    assert_eq!(deals[0], deal(0));
    assert_eq!(deals.iter().collect::<BTreeSet<_>>().len(), 6);
    let directions: BTreeSet<_> = deals.iter().flatten().map(|&(_, rising)| rising).collect();
    assert_eq!(directions.len(), 2);
}

/// The ROM's `RND` forgets a whole-number seed after eight draws.
#[test]
fn the_seed_decides_the_news() {
    let late_headlines = |seed| {
        let mut desk = Desk::open(seed);
        desk.go_on_to(Stage::LateHeadlines);
        desk.game.text().lines().skip(18).take(3).collect::<String>()
    };
    assert_eq!(BTreeSet::from_iter(for_each_seed(0..4, late_headlines)).len(), 4);
}

#[test]
fn a_key_held_for_two_seconds_counts_once() {
    let mut desk = Desk::open(0);
    desk.game.run("press space 100");
    desk.game.run("wait 100");
    assert_eq!(desk.stage(), Stage::EarlyHeadline);
}

#[test]
#[ignore = "long"]
fn ten_thousand_random_keys_bring_no_error() {
    Desk::open(4).game.press_at_random(10_000, |game| _ = game.run("basic RUN"));
}

#[test]
#[ignore = "plays many games"]
fn balance_reading_the_news_clearly_beats_trusting_the_arrows() {
    const FIVE_YEARS: u64 = 60;
    let size = sample_size(10, 30);
    let games = for_each_seed(0..size, |seed| {
        let reader = play_for(&mut Desk::open(seed), ReadsNews::default(), FIVE_YEARS);
        [reader.0, play_for(&mut Desk::open(seed), TrustsArrows, FIVE_YEARS).0]
    });
    let count = |ending| [0, 1].map(|bot| games.iter().filter(|it| it[bot] == ending).count());
    let (wins @ [reader, other], ruins) = (count(Stage::Won), count(Stage::Bankrupt));
    println!("of {size} games, with and without the news: {wins:?} won, {ruins:?} lost");
    assert!(2 * reader as u64 >= size && reader >= 2 * other);
}
