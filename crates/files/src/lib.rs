//! Bounded reads, writes that lose nothing, text encodings and the user's folders.
//!
//! A command tells `Outputs` what it reads and means to write before it does any work. It then
//! writes each file whole, with `write` or `PendingFile`, or bit by bit with `GrowingFile`.

#[cfg(feature = "fs")]
mod fs;
mod text;

#[cfg(feature = "fs")]
pub use fs::*;
pub use text::{Decoded, decode_text};
