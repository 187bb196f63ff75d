//! What both machines share: the Machine trait, picture, keys, sound and the tape deck.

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
pub use deck::{Deck, TapePosition};
pub use drives::{Drive, Drives};
pub use fingerprint::fingerprint;
pub use keyboard::{Joystick, KeyCap, Keyboard, Keys};
pub use machine::{MAX_CPU_SPEED, Machine, TapeSpeed};
pub use mixer::{Mixer, SAMPLE_RATE, Sample};
pub use model::{HardwareOption, Model, ModelSpec};
pub use picture::{Picture, Rgb};
pub use profile::{LineCost, Profile};
pub use registers::{cpu_from_registers, registers_of_cpu};
pub use report::{Event, Frame, Playback, Stop, Usage};
pub use seed::clock_from_seed;
pub use text::{Cell, Font, TextScreen};
#[doc(hidden)]
pub use tracer::Tracer;
pub use typein_media::{Family, ModelId};
