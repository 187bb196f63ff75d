//! Speculator, played through the emulator.

mod play;
mod rules;

use typein_testkit::{Build, Game};

const THROW: &str = "press T to throw";

/// A game at its first go. The computers are the last of the players.
fn begin(seed: u64, players: u8, computers: u8) -> Game {
    begin_build(&Build::bundled("speculator"), seed, players, computers)
}

fn begin_build(build: &Build, seed: u64, players: u8, computers: u8) -> Game {
    let mut game = build.start(seed, &[]);
    game.expect("Instructions? (Y/N)");
    game.type_text(&format!("n{players}{computers}"));
    game.expect("Round 1");
    game
}

/// The characters of a row, from one column up to another.
fn cells(game: &Game, row: usize, columns: std::ops::Range<usize>) -> String {
    game.text().lines().nth(row).unwrap().chars().skip(columns.start).take(columns.len()).collect()
}

/// As the panel shows it; `None` for a player who is out. Players count from 1.
fn balance(game: &Game, player: usize) -> Option<i32> {
    cells(game, 2 * player, 26..32).trim().parse().ok()
}

/// Where a square's top left cell is: from the bottom right, leftwards and then clockwise.
fn place(square: usize) -> (usize, usize) {
    match square {
        1..=10 => (20, 20 - 2 * square),
        11..=20 => (40 - 2 * square, 0),
        21..=30 => (0, 2 * square - 40),
        _ => (2 * square - 60, 20),
    }
}

/// What is written in the middle of the board.
fn message(game: &Game) -> String {
    let rows: Vec<String> = (10..18).map(|row| cells(game, row, 4..18)).collect();
    rows.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}
