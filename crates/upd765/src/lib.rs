//! NEC's uPD765 floppy disc controller with two drives, wired as Amstrad did: a 4 MHz clock, one
//! line for both motors, and no DMA, interrupt or terminal count.
//!
//! It knows no machine. The machine says how much time has passed, and reads and writes the two
//! registers. The disc turns meanwhile, so bytes come every 32 µs and sectors in their order.
//!
//! Where the data sheet is silent or wrong, it follows Kevin Thacker's measurements of real CPCs.
#![doc(hidden)]

mod command;
mod controller;
mod drive;
mod format;
mod layout;
mod search;
mod seek;
mod state;
mod status;
mod transfer;

pub use controller::Controller;
pub use drive::Drive;
