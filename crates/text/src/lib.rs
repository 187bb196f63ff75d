//! Text helpers that Typein's crates share. Nothing here is for outside use.
//!
//! It is a crate of its own so that a machine need not depend on `typein-basic`.

mod cpc;
mod suggest;
mod terminal;

#[doc(hidden)]
pub use cpc::cpc_characters;
#[doc(hidden)]
pub use suggest::{closest, did_you_mean};
#[doc(hidden)]
pub use terminal::is_hidden;
