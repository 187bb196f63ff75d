//! All that depends on the code of Amstrad's ROMs.
//!
//! Nothing is patched, and no instruction pays for a check. The board ends a run on a write or port
//! access that a routine makes anyway, and PC and the stack then tell which routine it was, and who
//! called it. `table` says what each address means, and `roms` gives them for each ROM.

mod basic;
mod editor;
mod keys;
mod records;
mod roms;
mod table;
mod tape;

pub use keys::KeyWatch;
pub use roms::{CPC_464, CPC_664, CPC_6128};
pub use table::{BasicTable, CassetteTable, KeyTable, RomTable};
pub use tape::TapeWatch;

use crate::memory::Memory;

/// The parts of a ROM that are an original's, so that the short cuts which rely on them are safe.
#[derive(Clone, Copy)]
pub struct Firmware {
    /// The original that it is, or else the one that the model was sold with.
    pub rom: &'static RomTable,
    pub keys: Option<&'static KeyTable>,
    pub cassette: Option<&'static CassetteTable>,
    pub basic: Option<&'static BasicTable>,
}

impl Firmware {
    pub fn recognise(memory: &Memory, usual: &'static RomTable) -> Self {
        let (lower, upper) = (memory.lower_rom(), memory.basic_rom());
        let mut originals = [&CPC_464, &CPC_664, &CPC_6128].into_iter();
        let original = originals.find(|rom| rom.keys.code.is_in(lower));
        let rom = original.unwrap_or(usual);
        Self {
            rom,
            keys: original.map(|rom| &rom.keys),
            cassette: Some(&rom.cassette).filter(|cassette| cassette.code.is_in(lower)),
            basic: original.map(|rom| &rom.basic).filter(|basic| basic.code.is_in(upper)),
        }
    }
}

/// The CPU's stack, as words counted from its top.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    memory: &'a Memory,
    top: u16,
}

impl<'a> Stack<'a> {
    pub fn new(memory: &'a Memory, top: u16) -> Self {
        Self { memory, top }
    }

    pub fn address(self, depth: u16) -> u16 {
        self.top.wrapping_add(2 * depth)
    }

    pub fn word(self, depth: u16) -> u16 {
        self.memory.word(self.address(depth))
    }
}
