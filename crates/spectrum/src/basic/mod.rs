//! What Sinclair BASIC is doing, as told by the registers and the system variables.

mod editor;
mod editor128;
mod profiler;
mod report;
mod wait;

pub use profiler::Profiler;
pub use report::Report;
pub use wait::{Wait, key_is_pending};

use crate::memory::Memory;
use crate::rom::{flag, variable};

pub mod token {
    /// The first of 128 BASIC's two keywords, which 48 BASIC has as graphics.
    pub const SPECTRUM: u8 = 0xA3;
    pub const PLAY: u8 = 0xA4;
    pub const RND: u8 = 0xA5;
    pub const INKEY: u8 = 0xA6;
    pub const FN: u8 = 0xA8;
    pub const SCREEN: u8 = 0xAA;
    pub const CODE: u8 = 0xAF;
    pub const OR: u8 = 0xC5;
    pub const NOT_EQUAL: u8 = 0xC9;
    pub const THEN: u8 = 0xCB;
    pub const LOAD: u8 = 0xEF;
    pub const CLEAR: u8 = 0xFD;
}

/// Whether BASIC is carrying statements out, and not checking their syntax.
pub fn is_running(memory: &Memory) -> bool {
    memory.byte(variable::FLAGS) & flag::RUNNING != 0
}

pub fn is_running_program(memory: &Memory) -> bool {
    is_running(memory) && memory.word(variable::PPC) != variable::DIRECT_COMMAND
}

pub fn is_past_inkey(memory: &Memory) -> bool {
    memory.byte(memory.word(variable::CH_ADD).wrapping_sub(1)) == token::INKEY
}

/// The `number`th of the words or messages at `table`, each of which ends with its top bit set.
fn rom_text(table: &[u8], number: usize) -> impl Iterator<Item = u8> {
    let text = table.split_inclusive(|byte| *byte >= 0x80).nth(number);
    text.unwrap_or_default().iter().map(|byte| byte & 0x7F)
}
