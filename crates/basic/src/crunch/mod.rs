//! The smallest program that behaves the same.
//!
//! It works on the stored bytes, so the spans in its tree are offsets in those.

mod hazards;
mod lines;
mod names;

use crate::language::{Language, Shortening};
use crate::survey::Survey;
use std::collections::HashMap;

pub(crate) struct Crunched {
    pub lines: Vec<u8>,
    /// Each name that has changed, without its suffix, and what it has become.
    pub names: HashMap<String, String>,
}

/// `entries` are the lines at which the program is started from outside. The error is a line that
/// forbids any change, and why.
pub(crate) fn crunch(
    language: &dyn Language,
    bytes: &[u8],
    entries: &[u16],
    has_variables: bool,
) -> Result<Crunched, (u16, &'static str)> {
    let tree = language.tree(bytes).0;
    let survey = Survey::new(&tree);
    hazards::find(&survey, language, bytes).map_or(Ok(()), Err)?;
    let keeps_names =
        has_variables || language.rules().val_evaluates && names::are_evaluated(&survey);
    let names = if keeps_names { HashMap::new() } else { names::shorten(&survey, language) };
    let (kept, lines) = lines::kept(&survey, language, entries);
    let shortening = Shortening { names, lines };
    let mut output = lines::join(&survey, language, &kept, entries, &shortening, bytes);
    output.extend(language.split(bytes).1);
    Ok(Crunched { lines: output, names: shortening.names })
}
