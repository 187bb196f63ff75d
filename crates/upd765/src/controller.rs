//! The two registers, and a command's way through its three phases.

use crate::Drive;
use crate::command::{Command, Operation, id_bytes};
use crate::seek::Unit;
use crate::status::*;
use typein_media::{Disc, Track};

/// The chip takes a moment over a command's last byte. Meanwhile its status shows it as busy, and
/// not yet as executing, which Opera Soft's loaders wait to see.
const DECODE_MICROSECONDS: u64 = 60;

/// The chip and its drives. The default has no discs, and the motors off.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    pub(crate) drives: [Drive; 2],
    pub(crate) motor_on: bool,
    /// In microseconds. It also says how far the discs have turned.
    pub(crate) now: u64,
    pub(crate) phase: Phase,
    /// When the execution phase takes its next step.
    pub(crate) due: u64,
    /// When the last command will have been decoded.
    pub(crate) decoded: u64,
    pub(crate) command: Command,
    /// How many bytes of the command, or of the sector, have passed.
    pub(crate) count: usize,
    /// The sector that is being read or written, by its place in the track.
    pub(crate) sector: usize,
    /// That sector's bytes, the IDs to format with, or what is left of the result.
    pub(crate) buffer: Vec<u8>,
    /// ST0, ST1 and ST2.
    pub(crate) status: [u8; 3],
    pub(crate) data: u8,
    /// The CPU has yet to take or give the byte of the moment.
    pub(crate) request: bool,
    pub(crate) units: [Unit; 4],
    /// SRT, as the Specify command gave it.
    pub(crate) step_rate: u8,
    /// When the chip next looks at the drives' ready lines, if they may have changed.
    pub(crate) poll_due: Option<u64>,
    /// How many times a weak sector has been read.
    pub(crate) weak_reads: usize,
}

/// All but the first and the last are the execution phase, named for what happens when it is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Command,
    StartSearch,
    StartSector,
    NextByte,
    EndSector,
    NextIdByte,
    EndFormat,
    Finish,
    Result,
}

impl Controller {
    /// Drive A is 0, and B is 1.
    pub fn drive(&self, index: usize) -> &Drive {
        &self.drives[index & 1]
    }

    /// Puts a disc in a drive, or none. Returns the one that was there.
    pub fn change_disc(&mut self, index: usize, disc: Option<Disc>) -> Option<Disc> {
        if usize::from(self.command.unit() & 1) == index & 1 {
            self.abort();
        }
        self.poll_soon();
        let drive = &mut self.drives[index & 1];
        drive.writes = 0;
        std::mem::replace(&mut drive.disc, disc)
    }

    pub fn is_motor_on(&self) -> bool {
        self.motor_on
    }

    pub fn set_motor(&mut self, on: bool) {
        if std::mem::replace(&mut self.motor_on, on) != on {
            // The disc coasts, and the chip looks at the ready line only between sectors.
            let is_reading = !self.command.takes_data();
            if !(is_reading && matches!(self.phase, Phase::NextByte | Phase::EndSector)) {
                self.abort();
            }
            self.poll_soon();
        }
    }

    /// Whether it is executing a command, or moving a head.
    pub fn is_working(&self) -> bool {
        self.is_executing() || self.units.iter().any(Unit::is_moving)
    }

    /// Lets time pass.
    pub fn advance(&mut self, microseconds: u64) {
        let end = self.now + microseconds;
        while self.is_executing() && self.due <= end {
            self.now = self.due;
            self.run_seeks();
            self.step();
        }
        self.now = end;
        self.run_seeks();
    }

    /// The main status register.
    pub fn read_status(&self) -> u8 {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        let is_decoding = self.now < self.decoded;
        let seeking =
            self.units.iter().rev().fold(0, |bits, unit| bits << 1 | u8::from(unit.is_busy));
        seeking
            | match self.phase {
                Phase::Command => REQUEST | bit(self.count != 0 || is_decoding, BUSY),
                Phase::Result => REQUEST | TO_CPU | BUSY,
                _ if is_decoding => BUSY,
                _ => {
                    bit(self.request, REQUEST)
                        | bit(!self.command.takes_data(), TO_CPU)
                        | EXECUTING
                        | BUSY
                }
            }
    }

    pub fn read_data(&mut self) -> u8 {
        if self.phase == Phase::Result {
            self.data = self.buffer.pop().unwrap_or(self.data);
            if self.buffer.is_empty() {
                (self.phase, self.count, self.decoded) = (Phase::Command, 0, self.now);
            }
        } else if !self.command.takes_data() {
            self.request = false;
        }
        self.data
    }

    pub fn write_data(&mut self, value: u8) {
        if self.phase == Phase::Command {
            (self.command.0[self.count], self.data) = (value, value);
            self.count += 1;
            if self.count >= self.command.length().into() {
                self.start_command();
            }
        } else if self.request && self.command.takes_data() {
            (self.request, self.data) = (false, value);
            self.buffer.push(value);
        }
    }

    fn is_executing(&self) -> bool {
        !matches!(self.phase, Phase::Command | Phase::Result)
    }

    fn start_command(&mut self) {
        (self.count, self.status) = (0, [0; 3]);
        self.decoded = self.now + DECODE_MICROSECONDS;
        self.buffer.clear();
        match self.command.operation() {
            Operation::Specify => self.step_rate = self.command.0[1] >> 4,
            Operation::Seek => self.start_seek(Some(self.command.0[2])),
            Operation::Recalibrate => self.start_seek(None),
            Operation::SenseInterrupt => self.sense_interrupt(),
            Operation::SenseDrive => self.give_result(&[self.drive_status()]),
            Operation::Invalid => self.give_result(&[INVALID]),
            _ if !self.is_ready(self.command.unit()) => self.fail([NOT_READY, 0, 0]),
            Operation::Format => self.start_format(),
            Operation::ReadTrack => self.start_read_track(),
            _ => self.search(),
        }
    }

    fn step(&mut self) {
        match self.phase {
            Phase::StartSearch => self.search(),
            Phase::StartSector => self.start_sector(),
            Phase::NextByte => self.next_byte(),
            Phase::EndSector => self.end_sector(),
            Phase::NextIdByte => self.next_id_byte(),
            Phase::EndFormat => self.end_format(),
            Phase::Finish | Phase::Command | Phase::Result => self.finish(),
        }
    }

    fn drive_status(&self) -> u8 {
        let drive = self.selected_drive();
        let lines = [
            (drive.disc.is_none(), WRITE_PROTECTED),
            (self.is_ready(self.command.unit()), READY),
            (drive.cylinder == 0, TRACK_0),
            (!drive.has_two_heads(), ONE_SIDE),
        ];
        let set = lines.into_iter().filter(|line| line.0);
        set.fold(self.command.head_and_unit(), |bits, line| bits | line.1)
    }

    /// The drive in use has stopped being ready.
    fn abort(&mut self) {
        if self.is_executing() {
            self.abandon_write();
            self.fail([READY_CHANGED | NOT_READY, 0, 0]);
        }
    }

    pub(crate) fn schedule(&mut self, phase: Phase, due: u64) {
        (self.phase, self.due) = (phase, due);
    }

    /// Makes the command's end an abnormal one, with these bits of ST0, ST1 and ST2.
    pub(crate) fn flag(&mut self, [st0, st1, st2]: [u8; 3]) {
        self.status[0] |= ABNORMAL | st0;
        self.status[1] |= st1;
        self.status[2] |= st2;
    }

    pub(crate) fn fail(&mut self, bits: [u8; 3]) {
        self.flag(bits);
        self.finish();
    }

    pub(crate) fn finish(&mut self) {
        let ([st0, st1, st2], [c, h, r, n]) = (self.status, id_bytes(self.command.id()));
        self.give_result(&[st0 | self.command.head_and_unit(), st1, st2, c, h, r, n]);
    }

    pub(crate) fn give_result(&mut self, bytes: &[u8]) {
        (self.phase, self.request) = (Phase::Result, false);
        self.buffer.clear();
        self.buffer.extend(bytes.iter().rev());
    }

    /// Only one of the two lines that select a unit is wired, so units 2 and 3 are 0 and 1 again.
    pub(crate) fn is_ready(&self, unit: u8) -> bool {
        self.motor_on && self.drive(unit.into()).disc.is_some()
    }

    pub(crate) fn selected_drive(&self) -> &Drive {
        self.drive(self.command.unit().into())
    }

    /// The track under the head, if the command can read it.
    pub(crate) fn track(&self) -> Option<&Track> {
        let track = self.selected_drive().track(self.command.head());
        track.filter(|track| track.is_fm == self.command.is_fm())
    }

    pub(crate) fn write_track(&mut self, track: Track) {
        self.drives[usize::from(self.command.unit() & 1)].write_track(self.command.head(), track);
    }
}
