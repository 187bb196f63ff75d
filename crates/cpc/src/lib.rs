//! The Amstrad CPC 464, exact to the microsecond.
//!
//! `board` wires the chips to the CPU, `cpc` runs them a frame at a time, and `firmware` holds all
//! that depends on Amstrad's ROM. The outside sees only a [`Machine`](typein_machine::Machine).

mod board;
mod cassette;
mod cpc;
mod firmware;
mod keyboard;
mod machine;
mod memory;
mod ports;
mod ppi;
mod snapshot;
mod sound;
mod text;
mod video;

pub use machine::{MODEL, MODELS};

const CPU_HZ: u32 = 4_000_000;
