//! Where a run is to stop, apart from the breakpoints.

use crate::code::instruction_at;
use crate::matcher::Seen;
use crate::program::Program;
use typein_inspect::Inspector;

/// The instructions that can deepen the stack without being calls.
const LOWER_STACK: [&str; 3] = ["PUSH", "LD SP", "DEC SP"];

/// What the user asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Continue,
    /// To the next statement, or into the machine code that this one calls.
    Step,
    Next,
    /// Out of a `GO SUB`, or out of a routine of machine code.
    Out,
    Instruction,
    /// As that, but over a call, a block instruction or an interrupt.
    NextInstruction,
    /// To the next instruction of the program's own, or the next statement.
    OwnInstruction,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    Breakpoint,
    Statement {
        max_depth: usize,
        enters_calls: bool,
    },
    Instruction,
    OwnInstruction,
    /// Until the CPU has left `pc`, with the stack no deeper than `sp`.
    Past {
        pc: u16,
        sp: u16,
        is_own: bool,
    },
    /// Until a return takes the stack above `sp`.
    Return {
        sp: u16,
        is_at_return: bool,
    },
}

impl Goal {
    pub fn of(motion: Motion, inspector: &mut Inspector) -> Self {
        let (pc, sp) = (inspector.debuggee().cpu().pc, inspector.debuggee().cpu().sp);
        let (is_own, depth) = (inspector.is_in_user_code(), inspector.depth());
        match motion {
            Motion::Continue => Self::Breakpoint,
            Motion::Step => Self::Statement { max_depth: usize::MAX, enters_calls: true },
            Motion::Next => Self::Statement { max_depth: depth, enters_calls: false },
            Motion::Out if is_own => Self::Return { sp, is_at_return: is_at(inspector, "RET") },
            Motion::Out => match depth.checked_sub(1) {
                Some(max_depth) => Self::Statement { max_depth, enters_calls: false },
                None => Self::Breakpoint,
            },
            Motion::Instruction => Self::Instruction,
            Motion::OwnInstruction => Self::OwnInstruction,
            Motion::NextInstruction if LOWER_STACK.iter().any(|it| is_at(inspector, it)) => {
                Self::Instruction
            }
            Motion::NextInstruction => Self::Past { pc, sp, is_own },
        }
    }

    pub fn enters_calls(self) -> bool {
        matches!(self, Self::Statement { enters_calls: true, .. })
    }

    pub fn goes_by_instructions(self) -> bool {
        !matches!(self, Self::Breakpoint | Self::Statement { .. })
    }

    /// Due after each run that has taken any time.
    pub fn is_reached(
        &mut self,
        seen: &Seen,
        inspector: &mut Inspector,
        program: &mut Program,
    ) -> bool {
        let is_at_statement = seen.statement.is_some() && program.own_listing(inspector).is_some();
        let is_ready = is_between_instructions(inspector);
        let (pc, now) = (inspector.debuggee().cpu().pc, inspector.debuggee().cpu().sp);
        let risen = |sp: u16| now.wrapping_sub(sp).cast_signed();
        match *self {
            Self::Breakpoint => false,
            Self::Statement { .. } if seen.call => {
                *self = Self::OwnInstruction;
                false
            }
            Self::Statement { max_depth, .. } => is_at_statement && inspector.depth() <= max_depth,
            Self::Instruction => is_ready,
            _ if is_at_statement => true,
            Self::OwnInstruction => is_ready && inspector.is_in_user_code(),
            Self::Past { pc: start, sp, is_own } => {
                is_ready
                    && pc != start
                    && risen(sp) >= 0
                    && (!is_own || inspector.is_in_user_code())
            }
            Self::Return { sp, is_at_return: true } if risen(sp) > 0 => {
                *self = Self::OwnInstruction;
                inspector.is_in_user_code()
            }
            Self::Return { sp, .. } => {
                // After a `POP`, a deeper routine's return may be above where this one started.
                let sp = if risen(sp) > 0 { now } else { sp };
                *self = Self::Return { sp, is_at_return: is_at(inspector, "RET") };
                false
            }
        }
    }
}

/// Not halted, and not after a prefix.
pub(crate) fn is_between_instructions(inspector: &mut Inspector) -> bool {
    let cpu = inspector.debuggee().cpu();
    !cpu.halted && cpu.prefix.is_none()
}

fn is_at(inspector: &mut Inspector, mnemonic: &str) -> bool {
    let machine = inspector.debuggee();
    instruction_at(machine, None, machine.cpu().pc).0.starts_with(mnemonic)
}
