//! The ZX Spectrum 48K, exact to the T-state.
//!
//! [`MODEL`] switches one on, as a [`Machine`](typein_machine::Machine).

mod audio;
mod basic;
mod board;
mod charset;
mod keyboard;
mod machine;
mod memory;
mod port_use;
mod rom;
mod snapshot;
mod spectrum;
mod tape;
mod text;
mod timing;
mod video;
mod watch;

pub use machine::{MODEL, MODELS};
