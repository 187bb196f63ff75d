//! The Amstrad CPC 464, 664 and 6128, exact to the microsecond.
//!
//! `bus` and `ports` wire the CPU to `memory` and to the chips on the `board`, `run` runs them, and
//! `firmware` holds all that depends on Amstrad's ROMs. The outside sees only a
//! [`Machine`](typein_machine::Machine).
//!
//! ```no_run
//! # fn main() -> std::io::Result<()> {
//! let model = &typein_cpc::MODELS[0];
//! let roms = model.roms.iter().map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
//! let mut cpc = model.switch_on(&roms).expect("the ROMs have the right size");
//! assert!(cpc.boot(0) && cpc.enter_command(b"PRINT 6*7"));
//! (0..10).for_each(|_| _ = cpc.run_frame());
//! assert!(cpc.text().contains("42"));
//! # Ok(())
//! # }
//! ```

mod board;
mod bus;
mod cassette;
mod cpc;
mod debug;
mod drives;
mod firmware;
mod keyboard;
mod machine;
mod memory;
mod models;
mod ports;
mod ppi;
mod released;
mod run;
mod sound;
mod state;
mod text;
mod timebase;
mod video;

pub use models::{MODEL, MODELS};

const CPU_HZ: u32 = 4_000_000;
