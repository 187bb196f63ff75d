//! Builds a listing, and the files that it names, into a tape or a disc.
//!
//! Files come through a [`Resolver`], and errors and warnings come back as data, in a [`Report`].
//! Without the `fs` feature, nothing here touches the file system.
//!
//! ```
//! use typein_builder::{BuildOptions, InMemory, Style, build_listing};
//!
//! let files = InMemory::from_iter([("beep.bin", vec![0xc9])]);
//! let listing = b"#! code beep.bin at=60000\n10 CLEAR 59999: LOAD \"\"CODE : GO TO 99";
//! let outcome = build_listing("game.bas".as_ref(), listing, &files, &BuildOptions::default());
//!
//! assert_eq!(outcome.product.unwrap().tape.files().len(), 2);
//! let warning = outcome.report.iter().next().unwrap();
//! assert_eq!(warning.diagnostic.code, "missing-line");
//! assert!(outcome.report.render(Style::Short, false).starts_with("game.bas:2:"));
//! ```

mod arguments;
mod build;
mod compile;
mod cpc_text;
mod directives;
mod disc;
mod extras;
mod inputs;
mod lint;
mod listing;
mod loader;
mod output;
mod programs;
mod released;
mod renumber;
mod report;
mod resolver;
mod source_map;
mod target;

#[cfg(feature = "fs")]
pub use build::build_file;
pub use build::{BuildOptions, Outcome, Product, build_listing};
pub use cpc_text::is_cpc_text;
pub use directives::{DIRECTIVES, DirectiveInfo};
pub use listing::is_listing;
pub use programs::Found;
pub use released::*;
pub use renumber::renumber_listing;
pub use report::{Entry, Report, Style};
#[cfg(feature = "fs")]
pub use resolver::Folder;
pub use resolver::{InMemory, InZip, ResolveError, Resolver, WithBundled};
pub use source_map::SourceMap;
