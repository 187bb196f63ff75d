//! A cycle-exact Z80 that knows no machine.
//!
//! A machine implements [`Bus`], which gets one call for each machine cycle and moves the [`Clock`].
//! There is no table of instruction times: they fall out of those calls. [`Z80`] is plain data, and
//! [`Z80::run`] executes until the machine's next event.
//!
//! The part is Zilog's NMOS Z80, with its undocumented instructions and flags, MEMPTR and Q.
//!
//! ```
//! use typein_z80::{FlatRam, Z80};
//!
//! let mut ram = FlatRam::default();
//! ram.load(0, &[0x3E, 0x15, 0xC6, 0x27, 0x27]); // LD A,15h; ADD A,27h; DAA
//! let mut cpu = Z80::default();
//! assert_eq!(cpu.run(&mut ram, 0, 18), 18);
//! assert_eq!(cpu.a, 0x42);
//! ```
#![no_std]

mod alu;
mod bus;
mod clock;
mod cpu;
mod disassembler;
mod dyn_bus;
mod exec;
pub mod flags;
mod flat_ram;

pub use bus::Bus;
pub use clock::Clock;
pub use cpu::{InterruptMode, Prefix, Z80};
pub use disassembler::{Instruction, disassemble};
pub use flat_ram::FlatRam;
