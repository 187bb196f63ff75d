//! Joins code with the parts of the library and the constants that it uses.

use super::code::{Code, Label};
use super::library::Library;
use std::collections::{BTreeSet, HashMap};

pub struct Linked<'a> {
    library: &'a Library,
    code: Code,
    /// Where each part that is in use starts.
    starts: Vec<Option<usize>>,
    pub library_size: usize,
}

impl<'a> Linked<'a> {
    pub fn new(mut code: Code, library: &'a Library) -> Self {
        let mut starts = vec![None; library.parts.len()];
        for (at, label) in &code.labels {
            if let Some((part, _)) = library.find(label) {
                starts[part] = Some(*at);
            }
        }
        let own_size = code.bytes.len();
        let mut next = 0;
        while let Some((_, label)) = code.uses.get(next) {
            next += 1;
            if let Some((part, _)) = library.find(label).filter(|it| starts[it.0].is_none()) {
                starts[part] = Some(code.bytes.len());
                code.append(&library.parts[part]);
            }
        }
        let library_size = code.bytes.len() - own_size;
        let data = code.uses.iter().filter_map(|(_, label)| match label {
            Label::Data(bytes) => Some(bytes.clone()),
            _ => None,
        });
        for bytes in data.collect::<BTreeSet<_>>() {
            code.define(Label::Data(bytes.clone())).put(&bytes);
        }
        Self { library, code, starts, library_size }
    }

    pub fn size(&self) -> usize {
        self.code.bytes.len()
    }

    /// The bytes, for where they will run.
    pub fn placed(&self, origin: u16) -> Vec<u8> {
        let own: HashMap<_, _> = self.code.labels.iter().map(|(at, label)| (label, *at)).collect();
        let mut bytes = self.code.bytes.clone();
        for (at, label) in &self.code.uses {
            let offset = match self.library.find(label) {
                Some((part, offset)) => self.starts[part].unwrap_or(0) + usize::from(offset),
                None => own[label],
            };
            bytes[*at..][..2].copy_from_slice(&(origin + offset as u16).to_le_bytes());
        }
        bytes
    }
}
