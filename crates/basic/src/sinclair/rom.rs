//! Where the ROM keeps its pointers, which is the same on every model.

use crate::values::{Memory, slice, word};

const DEFADD: usize = 23563;
const NEWPPC: usize = 23618;
const SUBPPC: usize = 23623;
const VARS: usize = 23627;
const PROG: usize = 23635;
const E_LINE: usize = 23641;
/// How many rows the lower screen has.
pub const DF_SZ: usize = 23659;
const OLDPPC: usize = 23662;
const SYSTEM_VARIABLES_END: usize = 23734;
/// With no Interface 1.
pub const PROGRAM: usize = 23755;

pub fn is_pointer(address: usize) -> bool {
    let places = [
        DEFADD..DEFADD + 2,
        NEWPPC..SUBPPC + 1,
        VARS..VARS + 4,
        // With the pointers to the next line, into `DATA` and to the statement.
        PROG..E_LINE + 6,
        OLDPPC..OLDPPC + 3,
    ];
    places.iter().any(|place| place.contains(&address))
}

pub fn program_area(memory: &Memory) -> &[u8] {
    // Machine code may have cleared the pointers, or put its own data there.
    let start = word(memory, PROG);
    if start < SYSTEM_VARIABLES_END { &[] } else { slice(memory, start, word(memory, VARS)) }
}

/// Without its end mark.
pub fn variables_area(memory: &Memory) -> &[u8] {
    slice(memory, word(memory, VARS), word(memory, E_LINE).saturating_sub(1))
}
