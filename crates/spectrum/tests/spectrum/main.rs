//! The Spectrum, through the `Machine` trait alone.

mod autoload;
mod basic;
mod basic128;
mod beam;
mod controls;
mod cpu;
mod debug;
mod loaders;
mod models;
mod replay;
mod rig;
mod short_cuts;
mod sound;
mod speeds;
mod state;
mod tape;
mod text;
mod timing;
mod traps;
mod typing;
