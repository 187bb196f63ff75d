//! All that is asked of a ROM's BASIC.

use crate::scratch::Scratch;
use anyhow::Result;
use typein_machine::{Breakpoint, Debuggee, Machine};

/// A statement, as the ROM records it. It is cheap to get, and a [`Listing`](crate::Listing) turns
/// it into a [`Place`](crate::Place).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: u16,
    pub(crate) within: Within,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Within {
    /// The statement's number, from 1.
    Number(u8),
    /// The offset in the line's body of any of its bytes.
    Offset(u16),
}

impl Position {
    /// Whether it is the one that a Spectrum counts next.
    pub fn follows(self, other: Self) -> bool {
        let Within::Number(number) = other.within else { return false };
        self == Self { within: Within::Number(number.wrapping_add(1)), ..other }
    }
}

/// Bytes to write to memory, each run with its address.
pub type Patch = Vec<(u16, Vec<u8>)>;

pub(crate) trait Interpreter: Sync {
    /// The statement that is running.
    fn position(&self, machine: &dyn Debuggee) -> Option<Position>;
    /// The statement that last failed.
    fn failure(&self, machine: &dyn Debuggee) -> Option<Position>;
    /// Each `GO SUB` that has not returned, innermost first.
    fn callers(&self, machine: &dyn Debuggee, has_failed: bool) -> Vec<Position>;
    /// How many of those there are.
    fn depth(&self, machine: &dyn Debuggee) -> usize;
    /// The statement that opened each loop that is still open.
    fn loops(&self, machine: &dyn Debuggee) -> Vec<Position>;
    /// Where a statement starts that the machine's own [`Breakpoint::Statement`] misses.
    fn branch_breakpoint(&self) -> Option<Breakpoint> {
        None
    }
    /// Just before BASIC calls machine code.
    fn call_breakpoint(&self, machine: &dyn Debuggee) -> Breakpoint;
    /// Whether this address of RAM holds code of the firmware's.
    fn is_firmware(&self, machine: &dyn Debuggee, address: u16) -> bool;
    /// Where the program ends, which tells one program from the next.
    fn program_end(&self, machine: &dyn Debuggee) -> u16;
    /// Bytes that change whenever a variable with this stem does. The stem is in lower case.
    fn stored(&self, machine: &dyn Debuggee, stem: &str) -> Vec<u8>;

    /// The codes of a stored expression's value. `None` if that is a number.
    fn evaluate(&self, copy: Scratch, expression: &[u8]) -> Result<Option<Vec<u8>>>;
    /// What a stored `LET` would change, apart from the ROM's working space.
    fn assign(&self, machine: &dyn Machine, statement: &[u8]) -> Result<Patch>;
}

pub(crate) fn word(machine: &dyn Debuggee, address: u16) -> u16 {
    u16::from_le_bytes([machine.peek(address), machine.peek(address.wrapping_add(1))])
}

pub(crate) fn bytes(machine: &dyn Debuggee, start: u16, length: u16) -> Vec<u8> {
    (0..length).map(|offset| machine.peek(start.wrapping_add(offset))).collect()
}
