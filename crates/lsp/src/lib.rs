//! What an editor asks of a BASIC listing, and a language server that answers it.
//!
//! A `Document` answers in byte offsets and needs no host, so the playground uses it as it is.
//! The `server` feature adds the protocol. Nothing here is for outside use: run `bastape lsp`.
#![doc(hidden)]

mod completion;
mod diagnostics;
mod document;
mod hover;
mod navigation;
mod outline;
mod position;
mod reference;
mod rename;
#[cfg(feature = "server")]
mod server;

pub use completion::{Completion, Completions};
pub use diagnostics::{Finding, Related};
pub use document::{Document, Replacement};
pub use outline::Section;
pub use position::{LineIndex, Position};
#[cfg(feature = "server")]
pub use server::serve;
