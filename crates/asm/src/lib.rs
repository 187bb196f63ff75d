//! A Z80 assembler in the syntax that pasmo and sjasmplus share. Where they differ, pasmo decides.
//!
//! It touches no file itself, and its work is bounded whatever the source says.
//!
//! ```
//! use typein_asm::{NoFiles, assemble};
//!
//! let assembly = assemble("a.asm", " org 60000\nstart: ld bc,42\n ret", &mut NoFiles);
//! assert_eq!((assembly.origin(), assembly.bytes()), (60000, &[1, 42, 0, 0xc9][..]));
//! assert_eq!(assembly.symbol("start"), Some(60000));
//! ```

mod assembler;
mod assembly;
mod blocks;
mod directive;
mod encode;
mod expression;
mod lexer;
mod operand;
mod symbol_file;
mod symbols;
mod token;

pub use assembler::assemble;
pub use assembly::{Assembly, Files, Line, NoFiles, Place, Problem, SourceFile, Symbol};
pub use symbol_file::read_symbols;
