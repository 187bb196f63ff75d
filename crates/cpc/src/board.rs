//! The chips round the CPU. Times are the CPU's T-states, unless they are called real.

use crate::cassette::Cassette;
use crate::drives::DiscInterface;
use crate::keyboard::Matrix;
use crate::memory::{Physical, Ram};
use crate::ppi::Ppi;
use crate::sound::Sound;
use crate::timebase::Timebase;
use crate::video::Video;
use typein_machine::Usage;

/// Bits of [`Board::write_flags`].
pub const DISPLAYED: u8 = 1;
const WATCHED: u8 = 2;

/// Why the board ended a run early, so that the machine can see where the CPU is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// A watched address was written.
    Wrote(u16),
    /// The lower ROM was switched in, as it is for any call to the firmware.
    LowerRomIn,
    /// A row of the keyboard was read.
    ReadKeys(u8),
    /// The motor's relay was told what to do, or port C was set as for a record on tape.
    TapeControl,
    /// The tape's signal, or VSYNC beside it, is being read over and over.
    Polling,
    /// The printer's port was set as a cold start leaves it.
    PrinterIdle,
}

#[derive(Clone)]
#[repr(C)]
pub struct Board {
    /// What a write to each 256 bytes of physical memory must do besides.
    pub write_flags: [u8; size_of::<Physical>() >> 8],
    /// The high byte of the watched address that has each low byte. Where there is none it is 0, and
    /// the machine ignores the trap.
    pub watched: [u8; 256],
    pub video: Video,
    pub ppi: Ppi,
    pub sound: Sound,
    pub keys: Matrix,
    pub cassette: Cassette,
    pub disc_interface: Option<DiscInterface>,
    pub timebase: Timebase,
    pub usage: Usage,
    /// When the video must next catch up.
    pub next_event: u64,
    pub trap: Option<Trap>,
    /// Whether [`Trap::LowerRomIn`] is wanted.
    pub trap_firmware_calls: bool,
    /// The keyboard's row has raised [`Trap::ReadKeys`], and a loader that reads it again need not.
    pub has_reported_row: bool,
    /// How many interrupts the CPU has accepted.
    pub interrupts: u64,
    /// A bit for each 16K that is flagged as `DISPLAYED`.
    displayed_banks: u8,
}

impl Board {
    pub fn new(has_drives: bool) -> Self {
        Self {
            write_flags: [0; _],
            watched: [0; _],
            video: Video::at_power_on(0),
            ppi: Ppi::default(),
            sound: Sound::default(),
            keys: Matrix::default(),
            cassette: Cassette::default(),
            disc_interface: has_drives.then(|| DiscInterface::new(0)),
            timebase: Timebase::default(),
            usage: Usage::default(),
            next_event: 0,
            trap: None,
            trap_firmware_calls: false,
            has_reported_row: false,
            interrupts: 0,
            displayed_banks: 0,
        }
    }

    /// From now on, a write to this address of the first 64K raises [`Trap::Wrote`]. No two may
    /// share a low byte.
    pub fn watch(&mut self, address: u16) {
        self.write_flags[usize::from(address >> 8)] |= WATCHED;
        self.watched[usize::from(address as u8)] = (address >> 8) as u8;
    }

    pub fn is_displayed(&self, physical: usize) -> bool {
        self.write_flags[physical >> 8] & DISPLAYED != 0
    }

    pub fn set_cpu_speed(&mut self, speed: u32, now: u64) {
        self.timebase = self.timebase.with_speed(speed, now);
        self.sound.timebase = self.timebase;
    }

    pub fn start_frame(&mut self) {
        let banks = self.video.start_frame();
        self.set_displayed_banks(banks);
    }

    /// The CRTC's start address may have moved.
    pub fn follow_start_address(&mut self) {
        self.set_displayed_banks(self.displayed_banks | self.video.start_bank());
    }

    fn set_displayed_banks(&mut self, banks: u8) {
        if std::mem::replace(&mut self.displayed_banks, banks) != banks {
            for (index, flags) in self.write_flags[..256].iter_mut().enumerate() {
                *flags = *flags & WATCHED | (DISPLAYED * (banks >> (index / 64) & 1));
            }
        }
    }

    /// Brings the video up to the microsecond in which `now` lies.
    #[inline]
    pub fn catch_up(&mut self, ram: &mut Ram, now: u64) {
        self.video.run_to(ram, &self.timebase, self.timebase.real(now) / 4);
    }

    /// Brings the video up to the start of the next microsecond, which is where a snapshot has it.
    pub fn catch_up_fully(&mut self, ram: &mut Ram, now: u64) {
        self.video.run_to(ram, &self.timebase, self.timebase.real(now).div_ceil(4));
    }

    /// Catches up, and works out how long the CPU may then run.
    pub fn schedule(&mut self, ram: &mut Ram, now: u64) {
        self.catch_up(ram, now);
        let real = self.timebase.real(now);
        let about_to_rise = self.video.gate_array.interrupt.filter(|&time| time > real);
        let event = about_to_rise.unwrap_or_else(|| self.video.next_event());
        self.next_event = self.timebase.cpu(event);
    }

    #[inline(always)]
    pub fn is_interrupting(&self, now: u64) -> bool {
        self.video.gate_array.interrupt.is_some_and(|since| since <= self.timebase.real(now))
    }
}
