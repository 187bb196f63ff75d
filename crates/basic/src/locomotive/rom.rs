//! Where each ROM keeps its pointers.

use crate::values::{Memory, slice, word};

pub struct Addresses {
    /// Points to the byte before the program. The pointers to the program's end, the variables,
    /// the arrays and their end follow it.
    before_program: usize,
    /// For each letter, the size of a variable that has no suffix.
    pub default_sizes: usize,
}

pub static BASIC_10: Addresses = Addresses { before_program: 0xae81, default_sizes: 0xae0c };
pub static BASIC_11: Addresses = Addresses { before_program: 0xae64, default_sizes: 0xadf3 };

/// Where a program starts on every model.
pub const PROGRAM: usize = 0x170;
const POINTERS: usize = 5;

impl Addresses {
    pub fn is_pointer(&self, address: usize) -> bool {
        (self.before_program..self.before_program + 2 * POINTERS).contains(&address)
    }

    /// What lies between one of the pointers and the next.
    fn area<'a>(&self, memory: &'a Memory, pointer: usize) -> &'a [u8] {
        let at = self.before_program + 2 * pointer;
        slice(memory, word(memory, at), word(memory, at + 2))
    }

    pub fn program<'a>(&self, memory: &'a Memory) -> &'a [u8] {
        self.area(memory, 0).get(1..).unwrap_or_default()
    }

    pub fn variables<'a>(&self, memory: &'a Memory) -> &'a [u8] {
        self.area(memory, 2)
    }

    pub fn arrays<'a>(&self, memory: &'a Memory) -> &'a [u8] {
        self.area(memory, 3)
    }
}
