//! Where the ROM keeps its pointers, which is the same on every model.

use crate::values::{Memory, slice, word};

const VARS: usize = 23627;
const PROG: usize = 23635;
const E_LINE: usize = 23641;
const SYSTEM_VARIABLES_END: usize = 23734;

pub fn program_area(memory: &Memory) -> &[u8] {
    // Machine code may have cleared the pointers, or put its own data there.
    let start = word(memory, PROG);
    if start < SYSTEM_VARIABLES_END { &[] } else { slice(memory, start, word(memory, VARS)) }
}

/// Without its end mark.
pub fn variables_area(memory: &Memory) -> &[u8] {
    slice(memory, word(memory, VARS), word(memory, E_LINE).saturating_sub(1))
}
