//! The emulators' real windows, each test on an X server of its own, with real key events.

mod dap;
mod desktop;
mod discs;
mod emulator;
mod keyboard;
mod layouts;
mod menu;
mod picture;
mod released;
mod sound;
mod start;
mod time;
