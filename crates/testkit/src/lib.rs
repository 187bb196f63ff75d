//! What the end-to-end tests share: a game to play, line coverage, and a folder to run commands in.

mod coverage;
mod game;
mod released;
mod sandbox;
mod seat;
mod sound;
mod xvfb;

pub use coverage::Coverage;
pub use game::{Game, for_each_seed};
pub use released::released;
pub use sandbox::{Outcome, Sandbox};
pub use seat::Seat;
pub use xvfb::Xvfb;
