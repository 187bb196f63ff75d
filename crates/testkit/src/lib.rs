//! What the end-to-end tests share: a game to play, line coverage, and a folder to run commands in.

mod build;
mod coverage;
mod early_key;
mod game;
mod released;
mod sandbox;
mod seat;
mod sound;
mod watch;
mod xvfb;

#[doc(hidden)]
pub use build::Build;
pub use coverage::Coverage;
pub use game::{Game, for_each_seed, sample_size};
pub use released::released;
pub use sandbox::{Outcome, Sandbox};
pub use seat::Seat;
#[doc(hidden)]
pub use xvfb::Xvfb;
