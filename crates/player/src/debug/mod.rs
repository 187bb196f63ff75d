//! The hosts of the debugger that wait for a person: a prompt, and an editor.

pub(crate) mod dap;
pub(crate) mod prompt;
