//! Ways into the game, and to any place in it.

use typein_testkit::{Build, Game, Seat};

// The lines that the magazine's walk-through gives for each job.
pub const NEW_GAME: u16 = 60;
pub const MAIN_LOOP: u16 = 100;
pub const HALLWAY: u16 = 200;
pub const DOOR: u16 = 300;
pub const STAIRWAY: u16 = 400;
pub const FOE: u16 = 1000;
pub const FIGHT: u16 = 1050;
pub const GOLD: u16 = 1100;
pub const REST: u16 = 1400;
pub const THEFT: u16 = 6000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Classic,
    Grid,
}

pub trait Mansion {
    fn key(&mut self, key: char);

    /// Sets variables, forgets the last key, wipes the text and goes on at `line`.
    fn visit(&mut self, line: u16, assignments: &[&str]);
}

impl Mansion for Seat {
    #[track_caller]
    fn key(&mut self, key: char) {
        self.play(&format!("type {key}"));
    }

    #[track_caller]
    fn visit(&mut self, line: u16, assignments: &[&str]) {
        let lets: String = assignments.iter().map(|it| format!("LET {it}: ")).collect();
        self.arrange(&format!("{lets}LET held=0: POKE 23560,0: GO SUB 80: GO TO {line}"));
    }
}

pub fn title(mut game: Game) -> Seat {
    game.expect("WARLOCK");
    Seat::at(game)
}

/// At the first place of a new game.
pub fn enter(mode: Mode, seed: u64) -> Seat {
    enter_build(&Build::bundled("warlock"), mode, seed)
}

pub fn enter_build(build: &Build, mode: Mode, seed: u64) -> Seat {
    let mut seat = title(build.start(seed, &[]));
    seat.key(if mode == Mode::Grid { '2' } else { '1' });
    seat.key('x');
    seat.assert_shows("You creep in");
    seat
}
