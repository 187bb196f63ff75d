//! Why the machine stands still.

use typein_inspect::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Breakpoint(u32),
    /// A short cut has stood in for the ROM's code at the breakpoint.
    Skipped {
        id: u32,
        address: u16,
    },
    Variable {
        id: u32,
        name: String,
        old: Option<String>,
        new: String,
        by: Option<Position>,
    },
    Memory {
        id: u32,
        address: u16,
        old: u8,
        new: u8,
    },
    /// A read of memory, or a use of a port.
    Access {
        id: u32,
        what: &'static str,
        address: u16,
        value: u8,
    },
    Step,
    Pause,
    /// With the report that BASIC is about to give.
    Error(String),
    Reset,
    End,
    StartOfHistory,
}

#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub reason: Reason,
    /// It is just before a BASIC statement.
    pub is_at_statement: bool,
}

impl Reason {
    pub fn point(&self) -> Option<u32> {
        match *self {
            Self::Breakpoint(id)
            | Self::Skipped { id, .. }
            | Self::Variable { id, .. }
            | Self::Memory { id, .. }
            | Self::Access { id, .. } => Some(id),
            _ => None,
        }
    }
}

impl Stop {
    pub fn inside(reason: Reason) -> Self {
        Self { reason, is_at_statement: false }
    }
}
