//! Names and their values, through all the passes.

use crate::assembly::{Outcome, Place, Problem, Symbol};
use crate::token::{Name, Names};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Label,
    Constant,
    /// Set by `defl`, and free to change.
    Variable,
}

struct Entry {
    value: u16,
    role: Role,
    place: Place,
    /// The last pass that defined it, and its rank among that pass's definitions.
    pass: u32,
    rank: usize,
}

/// A name within a block; blocks are numbered from 1 in the order in which a pass opens them.
type Key = (u32, Name);
const GLOBAL: u32 = 0;

struct Block {
    number: u32,
    locals: HashSet<Name>,
    is_proc: bool,
}

#[derive(Default)]
pub struct Symbols {
    pub names: Names,
    entries: HashMap<Key, Entry>,
    /// What `.name` means away from its parent: in pasmo it is an ordinary name.
    /// `None` if there are several.
    dotted: HashMap<Name, Option<Key>>,
    open: Vec<Block>,
    blocks: u32,
    parent: Option<Name>,
    pass: u32,
    definitions: usize,
    /// A definition that differs from the previous pass's.
    pub unsettled: Option<Place>,
}

impl Symbols {
    pub fn start_pass(&mut self) {
        let pass = self.pass;
        self.entries.retain(|_, entry| entry.pass == pass);
        self.open.clear();
        (self.pass, self.blocks, self.parent, self.unsettled) = (pass + 1, 0, None, None);
    }

    pub fn open_block(&mut self, is_proc: bool) {
        self.blocks += 1;
        self.open.push(Block { number: self.blocks, locals: HashSet::new(), is_proc });
    }

    /// Closes the innermost block, if it is a `proc`.
    pub fn close_proc(&mut self) -> bool {
        self.open.pop_if(|block| block.is_proc).is_some()
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn close_to(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    /// Fails outside any block.
    pub fn make_local(&mut self, name: Name) -> bool {
        self.open.last_mut().map(|block| block.locals.insert(name)).is_some()
    }

    fn local_key(&self, name: Name) -> Option<Key> {
        self.open.iter().rfind(|block| block.locals.contains(&name)).map(|it| (it.number, name))
    }

    fn is_dotted(&self, name: Name) -> bool {
        self.names.text(name).starts_with('.')
    }

    fn under_parent(&mut self, name: Name) -> Key {
        let Some(parent) = self.parent else { return (GLOBAL, name) };
        let full = [self.names.text(parent), self.names.text(name)].concat();
        (GLOBAL, self.names.intern(&full))
    }

    fn find(&mut self, name: Name) -> Option<&Entry> {
        let key = match self.local_key(name) {
            Some(key) => key,
            None if self.is_dotted(name) => {
                let under_parent = self.under_parent(name);
                let in_blocks = self.open.iter().rev().map(|block| (block.number, name));
                let only = self.dotted.get(&name).copied().flatten();
                let mut keys = in_blocks.chain([under_parent, (GLOBAL, name)]).chain(only);
                keys.find(|key| self.entries.contains_key(key))?
            }
            None => (GLOBAL, name),
        };
        self.entries.get(&key)
    }

    /// From this pass, or else the one before.
    pub fn value(&mut self, name: Name) -> Option<u16> {
        // A variable's value from the last pass never settles, so it has none before it is set.
        let pass = self.pass;
        let known = self.find(name).filter(|it| it.role != Role::Variable || it.pass == pass);
        known.map(|entry| entry.value)
    }

    /// Whether this pass has met its definition.
    pub fn is_defined(&mut self, name: Name) -> bool {
        let pass = self.pass;
        self.find(name).is_some_and(|entry| entry.pass == pass)
    }

    fn key_to_define(&mut self, name: Name, role: Role) -> Key {
        if let Some(key) = self.local_key(name) {
            return key;
        }
        if !self.is_dotted(name) || role == Role::Variable {
            self.parent = if role == Role::Label { Some(name) } else { self.parent };
            return (GLOBAL, name);
        }
        let key = match self.open.iter().rfind(|block| !block.is_proc) {
            Some(expansion) => (expansion.number, name),
            None => self.under_parent(name),
        };
        let only = self.dotted.entry(name).or_insert(Some(key));
        *only = only.filter(|&only| only == key);
        key
    }

    pub fn define(&mut self, name: Name, value: u16, role: Role, place: Place) -> Outcome {
        let key = self.key_to_define(name, role);
        match self.entries.get(&key) {
            Some(old) if role == Role::Variable && old.role == role => {}
            Some(old) if old.pass == self.pass => {
                let message = format!("`{}` is defined twice", self.names.text(name));
                let mut problem = Problem::error("asm-symbol", place, message);
                if old.place.file == place.file && old.place != place {
                    problem.diagnostic.related = Some((old.place.span, "first defined here"));
                }
                return Err(problem);
            }
            Some(old) if old.value == value => {}
            _ => _ = self.unsettled.get_or_insert(place),
        }
        self.definitions += 1;
        let (pass, rank) = (self.pass, self.definitions);
        self.entries.insert(key, Entry { value, role, place, pass, rank });
        Ok(())
    }

    pub fn undefined(&self, name: Name, place: Place, suggests: bool) -> Box<Problem> {
        let name = self.names.text(name);
        let mut problem = Problem::error("asm-symbol", place, format!("`{name}` is not defined"));
        if suggests {
            let known = self.list();
            problem.diagnostic = problem.diagnostic.suggest(name, known.iter().map(|it| &*it.name));
        }
        problem
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn list(&self) -> Vec<Symbol> {
        let mut globals: Vec<_> = self.entries.iter().filter(|(key, _)| key.0 == GLOBAL).collect();
        globals.sort_unstable_by_key(|(_, entry)| entry.rank);
        let symbol = |(key, entry): (&Key, &Entry)| Symbol {
            name: self.names.text(key.1).to_owned(),
            value: entry.value,
            is_label: entry.role == Role::Label,
            place: Some(entry.place),
        };
        globals.into_iter().map(symbol).collect()
    }
}
