//! RAM and ROM in pages of 16K, and which of them the CPU sees.
//!
//! A physical address counts through the eight pages of RAM, and then the lower ROM, BASIC and the
//! disc ROM. The video reads the first four pages, whatever the CPU sees.

use std::sync::Arc;

pub const PAGE: usize = 0x4000;
pub type Ram = [u8; 4 * PAGE];
/// Every physical address that a [`Map`] can give.
pub type Physical = [u8; 12 * PAGE];

const ROM_START: usize = 8 * PAGE;
/// The upper ROM that the disc interface answers to. BASIC takes all other numbers.
pub const DISC_ROM: u8 = 7;

const LOWER_ROM_OFF: u8 = 0x04;
const UPPER_ROM_OFF: u8 = 0x08;

/// What is added to the CPU's address to make it physical. Being an enum, it needs no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
enum Offset {
    By0 = 0,
    By2 = 2 * PAGE,
    By3 = 3 * PAGE,
    By4 = 4 * PAGE,
    By5 = 5 * PAGE,
    By6 = 6 * PAGE,
    By7 = 7 * PAGE,
    By8 = 8 * PAGE,
}

use Offset::*;

const LOWER_ROM: Offset = By8;
const BASIC_ROM: Offset = By6;
const AMSDOS_ROM: Offset = By7;

const RAM_CONFIGURATIONS: [[Offset; 4]; 8] = [
    [By0, By0, By0, By0], // pages 0 1 2 3
    [By0, By0, By0, By4], // 0 1 2 7
    [By4, By4, By4, By4], // 4 5 6 7
    [By0, By2, By0, By4], // 0 3 2 7
    [By0, By3, By0, By0], // 0 4 2 3
    [By0, By4, By0, By0], // 0 5 2 3
    [By0, By5, By0, By0], // 0 6 2 3
    [By0, By6, By0, By0], // 0 7 2 3
];

/// The read and write tables, and the registers that they follow from.
#[derive(Clone, Copy, Debug)]
pub struct Map {
    read: [Offset; 4],
    write: [Offset; 4],
    upper: Offset,
    rom_config: u8,
    ram_configuration: u8,
    upper_rom: u8,
    has_extra_ram: bool,
    has_disc_rom: bool,
}

impl Map {
    /// As at power-on.
    fn new(has_extra_ram: bool, has_disc_rom: bool) -> Self {
        Self {
            read: [LOWER_ROM, By0, By0, BASIC_ROM],
            write: RAM_CONFIGURATIONS[0],
            upper: BASIC_ROM,
            rom_config: 0,
            ram_configuration: 0,
            upper_rom: 0,
            has_extra_ram,
            has_disc_rom,
        }
    }

    #[inline(always)]
    pub fn for_read(&self, address: u16) -> usize {
        usize::from(address) + self.read[usize::from(address >> 14)] as usize
    }

    /// A write goes to the RAM beneath any ROM.
    #[inline(always)]
    pub fn for_write(&self, address: u16) -> usize {
        usize::from(address) + self.write[usize::from(address >> 14)] as usize
    }

    /// Takes the gate array's configuration byte.
    #[inline]
    pub fn switch_roms(&mut self, config: u8) {
        self.rom_config = config & (LOWER_ROM_OFF | UPPER_ROM_OFF);
        self.read[0] = if config & LOWER_ROM_OFF == 0 { LOWER_ROM } else { self.write[0] };
        self.read[3] = if config & UPPER_ROM_OFF == 0 { self.upper } else { self.write[3] };
    }

    pub fn select_upper_rom(&mut self, number: u8) {
        self.upper_rom = number;
        self.upper = if number == DISC_ROM && self.has_disc_rom { AMSDOS_ROM } else { BASIC_ROM };
        self.switch_roms(self.rom_config);
    }

    /// With one bank of extra RAM, the bits that would choose among several do nothing.
    pub fn configure_ram(&mut self, value: u8) {
        if self.has_extra_ram {
            self.ram_configuration = value & 7;
            self.write = RAM_CONFIGURATIONS[usize::from(value & 7)];
            self.read = self.write;
            self.switch_roms(self.rom_config);
        }
    }

    /// The ROMs' bits of the gate array's configuration byte.
    pub fn rom_config(&self) -> u8 {
        self.rom_config
    }

    pub fn ram_configuration(&self) -> u8 {
        self.ram_configuration
    }

    pub fn upper_rom(&self) -> u8 {
        self.upper_rom
    }

    #[inline]
    pub fn is_rom(&self, address: u16) -> bool {
        self.for_read(address) >= ROM_START
    }

    #[inline]
    pub fn is_disc_rom(&self, address: u16) -> bool {
        self.for_read(address) >= ROM_START + 2 * PAGE
    }
}

pub struct Memory {
    pub map: Map,
    /// The RAM, and once the CPU has run, a copy of the ROMs in their places.
    bytes: Vec<u8>,
    roms: Arc<[u8]>,
}

/// A copy holds only the RAM until it runs, and most checkpoints never do.
impl Clone for Memory {
    fn clone(&self) -> Self {
        Self { map: self.map, bytes: self.all_ram().to_vec(), roms: self.roms.clone() }
    }
}

impl Memory {
    /// `roms` are the lower ROM, BASIC, and the disc ROM if there is one.
    pub fn new(roms: Arc<[u8]>, has_extra_ram: bool) -> Self {
        let map = Map::new(has_extra_ram, roms.len() > 2 * PAGE);
        Self { map, bytes: vec![0; if has_extra_ram { 8 * PAGE } else { 4 * PAGE }], roms }
    }

    /// Empties the RAM, and pages as at power-on.
    pub fn reset(&mut self, has_extra_ram: bool) {
        *self = Self::new(self.roms.clone(), has_extra_ram);
    }

    pub fn fit_disc_rom(&mut self, rom: &[u8]) {
        self.roms = [&self.roms[..2 * PAGE], rom].concat().into();
        self.bytes.truncate(self.all_ram().len());
        self.map.has_disc_rom = true;
    }

    #[inline]
    pub fn physical(&mut self) -> &mut Physical {
        if self.bytes.len() != size_of::<Physical>() {
            self.bytes.resize(size_of::<Physical>(), 0);
            self.bytes[ROM_START..][..self.roms.len()].copy_from_slice(&self.roms);
        }
        self.bytes.first_chunk_mut().expect("it has just been sized")
    }

    /// Four pages, or eight.
    pub fn all_ram(&self) -> &[u8] {
        &self.bytes[..if self.map.has_extra_ram { 8 * PAGE } else { 4 * PAGE }]
    }

    pub fn all_ram_mut(&mut self) -> &mut [u8] {
        let length = self.all_ram().len();
        &mut self.bytes[..length]
    }

    /// What the video reads.
    #[inline]
    pub fn ram(&self) -> &Ram {
        self.bytes.first_chunk().expect("every model has 64K")
    }

    #[inline]
    pub fn ram_mut(&mut self) -> &mut Ram {
        self.bytes.first_chunk_mut().expect("every model has 64K")
    }

    pub fn lower_rom(&self) -> &[u8] {
        &self.roms[..PAGE]
    }

    pub fn basic_rom(&self) -> &[u8] {
        &self.roms[PAGE..2 * PAGE]
    }

    /// It is empty if there is none.
    pub fn disc_rom(&self) -> &[u8] {
        &self.roms[2 * PAGE..]
    }

    /// As the CPU reads it.
    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        let at = self.map.for_read(address);
        at.checked_sub(ROM_START).map_or_else(|| self.bytes[at], |at| self.roms[at])
    }

    /// A byte of the RAM that is paged in, under any ROM.
    #[inline]
    pub fn byte(&self, address: u16) -> u8 {
        self.bytes[self.map.for_write(address)]
    }

    #[inline]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    pub fn set_byte(&mut self, address: u16, byte: u8) {
        self.bytes[self.map.for_write(address)] = byte;
    }

    pub fn set_bytes(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.set_byte(address.wrapping_add(offset as u16), byte);
        }
    }

    pub fn set_word(&mut self, address: u16, word: u16) {
        self.set_bytes(address, &word.to_le_bytes());
    }
}
