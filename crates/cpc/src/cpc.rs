//! The whole computer.

use crate::board::Board;
use crate::drives::DiscInterface;
use crate::firmware::{Firmware, KeyWatch, Stack, TapeWatch};
use crate::memory::{Memory, PAGE};
use crate::models::Hardware;
use crate::run::FrameInProgress;
use typein_machine::{Event, Profile};
use typein_z80::Z80;

#[derive(Clone)]
pub struct Cpc {
    pub hardware: &'static Hardware,
    pub cpu: Z80,
    pub memory: Memory,
    pub board: Board,
    /// The CPU's T-states since power-on. Resets and snapshots leave it running.
    pub now: u64,
    /// How many times its own speed the CPU is to run, from the next frame on.
    pub cpu_speed: u32,
    pub frame: Option<FrameInProgress>,
    pub firmware: Firmware,
    pub key_watch: KeyWatch,
    pub tape_watch: TapeWatch,
    /// The cold start that follows power-on is over.
    pub has_started: bool,
    pub profile: Option<Profile>,
    pub events: Vec<Event>,
}

impl Cpc {
    /// `None` if `roms` has the wrong size.
    pub fn new(hardware: &'static Hardware, roms: &[u8]) -> Option<Self> {
        if roms.len() != (2 + usize::from(hardware.has_drives)) * PAGE {
            return None;
        }
        let memory = Memory::new(roms.into(), hardware.id.has_128k());
        let mut cpc = Self {
            hardware,
            cpu: Z80::default(),
            firmware: Firmware::recognise(&memory, hardware.rom),
            memory,
            board: Board::new(hardware.has_drives),
            now: 0,
            cpu_speed: 1,
            frame: None,
            key_watch: KeyWatch::default(),
            tape_watch: TapeWatch::default(),
            has_started: false,
            profile: None,
            events: Vec::new(),
        };
        cpc.watch_keys();
        cpc.watch_errors();
        Some(cpc)
    }

    /// Plugs a DDI-1 into a 464.
    pub fn fit_disc_interface(&mut self, rom: &[u8]) -> bool {
        let fits = !self.hardware.has_drives && rom.len() == PAGE;
        if fits {
            self.memory.fit_disc_rom(rom);
            self.board.disc_interface.get_or_insert_with(|| DiscInterface::new(self.now));
        }
        fits
    }

    /// Whether the CPU is at this address of the lower ROM or of BASIC, and not of the RAM or the
    /// disc ROM that can take their place.
    pub fn is_in_rom_at(&self, address: u16) -> bool {
        let map = &self.memory.map;
        self.cpu.pc == address && map.is_rom(address) && !map.is_disc_rom(address)
    }

    pub fn stack(&self) -> Stack<'_> {
        Stack::new(&self.memory, self.cpu.sp)
    }
}
