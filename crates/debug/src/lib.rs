//! A debugger for BASIC and Z80 that also runs backwards. Nothing here is for outside use.
//!
//! It has no host: it runs a [`Session`](typein_session::Session) tick by tick, and goes back by
//! replaying that session's history. A [`Debugger`] is a script's extension, which is also how the
//! prompt uses it, and a [`dap::Adapter`] works the same one for an editor.
#![doc(hidden)]

mod breakpoints;
mod code;
pub mod dap;
mod engine;
mod goal;
mod log;
mod matcher;
mod profile;
mod program;
mod reverse;
mod script;
mod stop;
mod view;

pub use script::Debugger;
