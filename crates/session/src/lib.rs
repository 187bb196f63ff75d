//! What playing means, with no file, thread, clock, signal or window: opening a file, choosing a
//! model, typing, rewind, POKEs, states, settings and scripts.
//!
//! A [`Session`] reaches files, ROMs and stored data through a [`Host`]. The host gives it input,
//! calls [`Session::tick`] once a frame, shows the picture, and carries out the [`Effect`]s.
//!
//! ```
//! use typein_session::script::{Line, Progress, Runner};
//! use typein_session::{Effect, MemoryHost, Session, Setup};
//!
//! # fn main() -> anyhow::Result<()> {
//! let host = MemoryHost::default();
//! host.add_file("48.rom", typein_firmware::obtain_named("48.rom", |_| {})?);
//! host.add_file("sum.bas", "10 LET a=6*7: PRINT \"DONE\"");
//! let mut session = Session::new(Box::new(host), Setup::new(typein_spectrum::MODELS))?;
//! session.open("sum.bas".as_ref())?;
//!
//! let mut script = Runner::default();
//! script.push(Line::new("expect DONE"));
//! script.push(Line::new("var a"));
//! while let Ok(Progress::NeedsTick) = script.advance(&mut session) {
//!     script.tick(&mut session)?;
//! }
//! assert!(matches!(session.take_effects().last(), Some(Effect::Print(text)) if text == "42\n"));
//! # Ok(())
//! # }
//! ```

mod computer;
mod discs;
#[doc(hidden)]
pub mod family;
mod history;
mod host;
#[doc(hidden)]
pub mod input;
mod launch;
mod loadable;
mod memory_host;
mod notice;
mod number;
#[doc(hidden)]
pub mod pokes;
mod record;
#[doc(hidden)]
pub mod screenshot;
pub mod script;
mod session;
#[doc(hidden)]
pub mod settings;
mod setup;
#[cfg(test)]
mod testing;

#[doc(hidden)]
pub use history::Checkpoint;
pub use host::{Effect, Host, InputKind, OutputKind};
pub use loadable::Loadable;
pub use memory_host::MemoryHost;
pub use notice::{Level, Notice};
#[doc(hidden)]
pub use session::SavedState;
pub use session::{SLOTS, Session};
pub use setup::{OpenOptions, Setup};

/// A path for a message, with no control codes in it.
fn shown(path: &std::path::Path) -> String {
    typein_media::printable(&path.to_string_lossy())
}
