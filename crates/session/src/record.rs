//! Small stored files of `name value` lines.

use crate::Host;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

/// Names that it does not know are kept, so that a later release may add some.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record(BTreeMap<String, String>);

impl Record {
    /// One that is missing or cannot be read is empty.
    pub fn load(host: &dyn Host, key: &str) -> Self {
        let text = typein_files::decode_text(&host.load(key).ok().flatten().unwrap_or_default());
        let pairs = text.lines().filter_map(|line| line.trim().split_once(' '));
        Self(pairs.map(|(name, value)| (name.to_owned(), value.trim().to_owned())).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|(name, value)| format!("{name} {value}\n").into_bytes()).collect()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name)?.parse().ok()
    }

    pub fn set(&mut self, name: &str, value: impl Display) {
        self.0.insert(name.to_owned(), typein_media::printable(&value.to_string()));
    }
}
