//! The CPC as a host sees it, running the real ROM and programs of our own.

mod bare;
mod basic;
mod crtc;
mod debug;
mod disc;
mod interrupts;
mod keys;
mod models;
mod paging;
mod ports;
mod rig;
mod short_cuts;
mod sound;
mod speed;
mod state;
mod stops;
mod tape;
mod tape_speeds;
mod text;
mod timing;
mod video;
