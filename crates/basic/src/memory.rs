//! What a running machine's memory says of its BASIC program.

use crate::dialect::Version;
use crate::program::Program;
use crate::values::{Entry, Memory, Variable};

/// The 64K that a machine's BASIC sees, read as one version lays it out.
#[derive(Clone, Copy, Debug)]
pub struct MemoryView<'a> {
    version: Version,
    memory: &'a Memory,
}

impl<'a> MemoryView<'a> {
    pub fn new(version: Version, memory: &'a Memory) -> Self {
        Self { version, memory }
    }

    /// The program as it would be had it been typed in and saved.
    pub fn program(&self) -> Program {
        let (lines, variables) = self.version.language().program_in(self.memory);
        Program { dialect: self.version.dialect(), name: None, autostart: None, lines, variables }
    }

    /// The numbers of the program's lines, in their order.
    pub fn line_numbers(&self) -> Vec<u16> {
        let lines = self.program().lines;
        self.version.language().split(&lines).0.iter().map(|line| line.number).collect()
    }

    /// Every variable and array.
    pub fn variables(&self) -> Vec<Variable> {
        self.version.language().variables_in(self.memory).iter().map(Entry::variable).collect()
    }

    /// The value of a variable, an array or an element such as `m$(2)`, named in either case.
    pub fn variable(&self, name: &str) -> Option<String> {
        let wanted = name.replace(char::is_whitespace, "").to_ascii_lowercase();
        let (name, indices) = match wanted.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
            Some((name, indices)) => (name, Some(indices)),
            None => (wanted.as_str(), None),
        };
        let language = self.version.language();
        let (names, entries) =
            (language.meanings(name, self.memory), language.variables_in(self.memory));
        let find = |is_array: bool| {
            let kind = || entries.iter().filter(|entry| entry.sizes.is_empty() != is_array);
            names.iter().find_map(|name| kind().find(|entry| entry.name == *name))
        };
        let Some(indices) = indices else { return find(false).or_else(|| find(true))?.part(&[]) };
        let indices = indices.split_terminator(',').map(|index| index.parse().ok());
        find(true).or_else(|| find(false))?.part(&indices.collect::<Option<Vec<_>>>()?)
    }
}
