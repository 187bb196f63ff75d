//! Reads a running machine's BASIC at source level, and explains its errors. Nothing here is for
//! outside use.
//!
//! It only reads. Whatever the ROM has to work out, it works out on a copy of the machine.
#![doc(hidden)]

mod explain;
mod expression;
mod inspector;
mod interpreter;
mod listing;
mod locomotive;
mod scratch;
mod sinclair;
mod sources;
mod trail;

pub use explain::{explain_error, explain_reset, quoted};
pub use expression::Expression;
pub use inspector::{Inspector, version_of};
pub use interpreter::{Patch, Position};
pub use listing::{Listing, Place, excerpt};
pub use sources::{AsmLine, Sources};
pub use trail::Trail;
