//! The disc interface: a latch for the motors, and the uPD765.

use typein_machine::{Drive, Drives};
use typein_media::{Disc, DriveState};
use typein_upd765::Controller;

const NOT_MOTOR: u16 = 0x0100;
const DATA_REGISTER: u16 = 0x0001;

/// Programs give the motors a second or more to come up to speed,
const SPIN_UP_FRAMES: u8 = 75;
/// and pause between commands while a head settles or they see to the data.
const PAUSE_FRAMES: u8 = 4;

#[derive(Clone, Debug)]
pub struct DiscInterface {
    controller: Controller,
    /// The CPU's microsecond up to which the controller has run.
    microsecond: u64,
    /// For how many more frames the program is taken to be waiting for the disc.
    busy_frames: u8,
    is_busy: bool,
}

impl DiscInterface {
    pub fn new(now: u64) -> Self {
        let controller = Controller::default();
        let mut interface = Self { controller, microsecond: 0, busy_frames: 0, is_busy: false };
        interface.set_state(now, &DriveState::default());
        interface
    }

    pub fn read(&mut self, now: u64, port: u16) -> u8 {
        self.run_to(now);
        match port & (NOT_MOTOR | DATA_REGISTER) {
            NOT_MOTOR => self.controller.read_status(),
            0 | DATA_REGISTER => 0xFF,
            _ => self.controller.read_data(),
        }
    }

    /// The status register cannot be written, and its port leads to the data register.
    pub fn write(&mut self, now: u64, port: u16, value: u8) {
        self.run_to(now);
        if port & NOT_MOTOR != 0 {
            self.controller.write_data(value);
        } else if self.controller.is_motor_on() != (value & 1 != 0) {
            self.controller.set_motor(value & 1 != 0);
            self.busy_frames = if value & 1 != 0 { SPIN_UP_FRAMES } else { 0 };
        }
    }

    /// A program that plays music while it loads is not waiting, and must not be hurried.
    pub fn end_frame(&mut self, now: u64, made_sound: bool) {
        self.run_to(now);
        self.is_busy = self.busy_frames != 0 && !made_sound;
        self.busy_frames = self.busy_frames.saturating_sub(1);
    }

    pub fn state(&self, now: u64) -> DriveState {
        let mut copy = self.clone();
        copy.run_to(now.next_multiple_of(4));
        let mut state = DriveState::default();
        state.motor_on = copy.controller.is_motor_on();
        state.cylinders = [0, 1].map(|index| copy.controller.drive(index).cylinder());
        state.controller = copy.controller.save();
        state
    }

    pub fn set_state(&mut self, now: u64, state: &DriveState) {
        self.controller.reset(state.motor_on, state.cylinders);
        self.controller.restore(&state.controller);
        (self.microsecond, self.busy_frames, self.is_busy) = (now / 4, 0, false);
    }

    fn run_to(&mut self, now: u64) {
        if self.controller.is_working() {
            self.busy_frames = PAUSE_FRAMES;
        }
        let then = std::mem::replace(&mut self.microsecond, now / 4);
        self.controller.advance(self.microsecond - then);
    }
}

impl Drives for DiscInterface {
    fn insert(&mut self, drive: Drive, disc: Disc) {
        self.controller.change_disc(drive as usize, Some(disc));
    }

    fn eject(&mut self, drive: Drive) -> Option<Disc> {
        self.controller.change_disc(drive as usize, None)
    }

    fn disc(&self, drive: Drive) -> Option<&Disc> {
        self.controller.drive(drive as usize).disc()
    }

    fn writes(&self, drive: Drive) -> u64 {
        self.controller.drive(drive as usize).writes()
    }

    fn is_busy(&self) -> bool {
        self.is_busy
    }
}
