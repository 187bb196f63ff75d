//! Loading and saving.

mod autoload;
mod control;
pub mod load_trap;
mod microphone;
mod port_use;
mod save_trap;
mod survey;

pub use control::TapeControl;
pub use microphone::Microphone;
pub use save_trap::SaveTrap;
