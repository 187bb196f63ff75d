//! The ZX Spectrum 16K, 48K, 128K and +2, exact to the T-state.
//!
//! [`MODELS`] describes each, and switches it on as a [`Machine`](typein_machine::Machine).
//!
//! ```no_run
//! use typein_machine::ModelId;
//!
//! let spec = typein_spectrum::MODELS.iter().find(|spec| spec.id == ModelId::Spectrum128K).unwrap();
//! let roms: Vec<_> = spec.roms.iter().map(|name| std::fs::read(name).unwrap()).collect();
//! let mut machine = spec.switch_on(&roms).unwrap();
//! machine.boot(0);
//! machine.enter_command(b"\xF56*7"); // PRINT 6*7
//! while !machine.run_frame().at_prompt {}
//! assert!(machine.text().contains("42"));
//! ```

mod audio;
mod basic;
mod board;
mod charset;
mod debug;
mod idle;
mod journal;
mod keyboard;
mod machine;
mod memory;
mod models;
mod ports;
mod released;
mod replay;
mod rom;
mod spectrum;
mod state;
mod tape;
mod text;
mod timing;
mod trap_handlers;
mod traps;
mod video;

pub use models::{MODEL, MODELS};
