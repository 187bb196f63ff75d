//! The tape by real pulses, and the copy that line 9000 saves.

use crate::mansion::{Mansion, title};
use std::path::Path;
use typein_spectrum::MODEL;
use typein_testkit::{Game, Sandbox, Seat};

fn start_a_game(game: Game) -> Seat {
    let mut seat = title(game);
    seat.key('1');
    seat.key('x');
    seat.assert_shows("Strength 500");
    seat
}

fn program(seat: &Seat) -> Vec<u8> {
    let memory = seat.game.machine().memory();
    let word = |at: usize| usize::from(u16::from_le_bytes([memory[at], memory[at + 1]]));
    let (prog, vars) = (23635, 23627);
    memory[word(prog)..word(vars)].to_vec()
}

#[test]
fn the_tape_loads_by_real_pulses() {
    let by_pulses = Game::launch(&MODEL, Path::new("warlock"), 0, &["--tape-speed", "fast"]);
    assert!(program(&start_a_game(by_pulses)) == program(&start_a_game(Game::start("warlock", 0))));
}

#[test]
fn line_9000_saves_a_tape_that_loads_and_runs() {
    let sandbox = Sandbox::default();
    let copy = sandbox.path("copy.tap");
    let options = ["--save-tape", copy.to_str().expect("a plain path")];
    let mut seat = start_a_game(Game::launch(&MODEL, Path::new("warlock"), 0, &options));
    seat.arrange("GO TO 9000");
    seat.assert_shows("Start tape");
    seat.game.type_text(" ");
    seat.game.expect("Saved.");
    seat.game.expect("9 STOP statement");

    let reloaded = start_a_game(Game::launch(&MODEL, &copy, 0, &["--tape-speed", "fast"]));
    assert!(program(&reloaded) == program(&seat));
}

#[test]
#[should_panic(expected = "is left over")]
fn the_bots_catch_a_victory_that_overprints_the_last_blow() {
    let sandbox = Sandbox::default();
    let listing = include_str!("../../basic-src/warlock.bas");
    sandbox.write("warlock.bas", listing.replace("3090 PRINT AT 17,0", "3090 PRINT AT 16,0"));
    let mut game = Game::launch(&MODEL, &sandbox.path("warlock.bas"), 21, &[]);
    game.start_watching();
    crate::bot::play_carefully(&mut start_a_game(game));
}
