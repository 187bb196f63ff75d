//! A CPU that polls the controller, and discs to give it.

use typein_media::{Disc, Sector, SectorId, Track};
use typein_upd765::Controller;

/// How long a turn of the disc takes, in microseconds.
pub const TURN: u64 = 200_000;

pub const READ: u8 = 0x46;
pub const READ_DELETED: u8 = 0x4C;
pub const READ_TRACK: u8 = 0x42;
pub const WRITE: u8 = 0x45;
pub const WRITE_DELETED: u8 = 0x49;
pub const SKIP: u8 = 0x20;
pub const MULTI_TRACK: u8 = 0x80;

pub fn id(record: u8, size_code: u8) -> SectorId {
    SectorId { cylinder: 0, head: 0, record, size_code }
}

/// Sectors 1 to 9, of 512 bytes, each full of its number.
pub fn track() -> Track {
    let mut track = Track::formatted([], 2, 0x52, 0xE5);
    track.sectors = (1..=9).map(|record| Sector::new(id(record, 2), vec![record; 512])).collect();
    track
}

pub fn disc_of(track: Track) -> Disc {
    let mut disc = Disc::unformatted();
    disc.set_track(0, 0, track);
    disc
}

pub struct Host {
    pub chip: Controller,
    pub now: u64,
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub data: Vec<u8>,
    pub result: Vec<u8>,
}

impl Host {
    pub fn new(change: impl FnOnce(&mut Track)) -> Self {
        let mut track = track();
        change(&mut track);
        Self::with_disc(disc_of(track))
    }

    pub fn with_disc(disc: Disc) -> Self {
        let mut chip = Controller::default();
        chip.change_disc(0, Some(disc));
        chip.reset(true, [0; 2]);
        Self { chip, now: 0 }
    }

    pub fn wait(&mut self, microseconds: u64) {
        self.now += microseconds;
        self.chip.advance(microseconds);
    }

    pub fn send(&mut self, command: &[u8]) {
        for &byte in command {
            assert_eq!(self.chip.read_status() & 0xE0, 0x80, "{command:02X?}");
            self.chip.write_data(byte);
        }
    }

    /// Serves the command to its end, giving it `bytes` over and over if it wants any.
    pub fn serve(&mut self, bytes: &[u8]) -> Reply {
        let (mut reply, mut bytes) = (Reply { data: vec![], result: vec![] }, bytes.iter().cycle());
        loop {
            match self.chip.read_status() & 0xE0 {
                0xE0 => reply.data.push(self.chip.read_data()),
                0xA0 => self.chip.write_data(*bytes.next().unwrap()),
                0xC0 => reply.result.push(self.chip.read_data()),
                0x80 => return reply,
                _ => self.wait(16),
            }
            assert!(self.now < 1000 * TURN, "it never ends");
        }
    }

    pub fn command(&mut self, command: &[u8]) -> Vec<u8> {
        self.send(command);
        self.serve(&[]).result
    }

    /// A command on sectors `first` to `last` of cylinder 0.
    pub fn start(&mut self, command: u8, first: u8, last: u8, size_code: u8) {
        self.send(&[command, 0, 0, 0, first, size_code, last, 0x2A, 0xFF]);
    }

    pub fn read(&mut self, command: u8, first: u8, last: u8) -> Reply {
        self.start(command, first, last, 2);
        self.serve(&[])
    }

    pub fn write(&mut self, command: u8, first: u8, last: u8, bytes: &[u8]) -> Vec<u8> {
        self.start(command, first, last, 2);
        self.serve(bytes).result
    }

    pub fn format(&mut self, size_code: u8, gap: u8, ids: &[[u8; 4]]) -> Vec<u8> {
        self.send(&[0x4D, 0, size_code, ids.len() as u8, gap, 0xE5]);
        self.serve(ids.as_flattened()).result
    }

    pub fn next_record(&mut self) -> u8 {
        self.command(&[0x4A, 0])[5]
    }
}

/// The sectors of [`track`] with these numbers, and a result for cylinder 0.
pub fn reply(records: &[u8], [st0, st1, st2]: [u8; 3], record: u8) -> Reply {
    let data = records.iter().flat_map(|&record| [record; 512]).collect();
    Reply { data, result: vec![st0, st1, st2, 0, 0, record, 2] }
}
