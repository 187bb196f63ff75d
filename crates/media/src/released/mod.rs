//! The first release's names, kept as thin wrappers for the programs that use them. They know only
//! the 48K and the 464.

mod open;
mod snapshot;

pub use open::{Content, Format, Opened, open};
pub use snapshot::{CpcSnapshot, Snapshot, SpectrumSnapshot};
