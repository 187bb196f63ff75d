use crate::dialect::Version;
use crate::listing::Autostart;

/// How a listing is to be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    pub version: Version,
    /// Overrules the listing's own directive.
    pub autostart: Option<Autostart>,
    /// Store whatever can be stored.
    pub no_check: bool,
    /// As if each line were typed in turn: they are sorted, a later one replaces an earlier, and
    /// a bare number deletes.
    pub as_typed: bool,
    /// Make the smallest program that behaves the same.
    pub crunch: bool,
    /// Hold the listing to ten lines of this many characters.
    pub ten_liner: Option<usize>,
    /// Values for the `@names` that are not the listing's own labels, such as an assembler's.
    pub symbols: Vec<(String, u16)>,
}

impl Config {
    pub fn new(version: Version) -> Self {
        Self {
            version,
            autostart: None,
            no_check: false,
            as_typed: false,
            crunch: false,
            ten_liner: None,
            symbols: Vec::new(),
        }
    }
}
