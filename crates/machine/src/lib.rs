//! What both machines share: the [`Machine`] trait, picture, keys, sound and the tape deck.
//!
//! `typein_spectrum::MODELS` and `typein_cpc::MODELS` switch machines on. Code that is written against
//! the trait serves them all:
//!
//! ```
//! use typein_machine::{Machine, Stop};
//!
//! /// How many T-states pass before that byte changes, if it does so in this frame.
//! fn time_until_change(machine: &dyn Machine, address: usize) -> Option<u64> {
//!     let (mut copy, byte) = (machine.checkpoint(), machine.memory()[address]);
//!     while copy.run_until(copy.time() + 1) == Stop::Time {
//!         if copy.memory()[address] != byte {
//!             return Some(copy.time() - machine.time());
//!         }
//!     }
//!     None
//! }
//! ```

mod debug;
mod deck;
mod drives;
mod fingerprint;
mod keyboard;
mod machine;
mod mixer;
mod model;
mod picture;
mod profile;
mod registers;
mod report;
mod seed;
mod text;
mod tracer;

#[doc(hidden)]
pub use debug::{Bank, Beam, Breakpoint, Debuggee, Hit, Statement};
pub use deck::Deck;
#[doc(hidden)]
pub use deck::TapePosition;
pub use drives::{Drive, Drives};
pub use fingerprint::fingerprint;
pub use keyboard::{Joystick, KeyCap, Keyboard, Keys};
pub use machine::{MAX_CPU_SPEED, Machine, TapeSpeed};
pub use mixer::{Mixer, SAMPLE_RATE, Sample};
pub use model::{HardwareOption, Model, ModelSpec};
#[doc(hidden)]
pub use picture::LazyPicture;
pub use picture::{Picture, Rgb};
pub use profile::{LineCost, Profile};
pub use registers::{cpu_from_registers, registers_of_cpu};
#[doc(hidden)]
pub use report::Usage;
pub use report::{Event, Frame, Playback, Stop};
pub use seed::clock_from_seed;
pub use text::{Cell, Font, TextScreen};
#[doc(hidden)]
pub use tracer::Tracer;
pub use typein_media::{Family, ModelId};
