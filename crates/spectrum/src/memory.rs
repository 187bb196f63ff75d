//! The address space: four slots, each showing a 16K page of ROM or RAM.

use crate::models::Hardware;
use typein_machine::Bank;

pub const RAM_START: u16 = 0x4000;
pub const PAGE: usize = 0x4000;
pub type Page = [u8; PAGE];

/// Bits of the paging port.
const TOP_BANK: u8 = 0x07;
pub const SHADOW_SCREEN: u8 = 0x08;
const SECOND_ROM: u8 = 0x10;
const LOCKED: u8 = 0x20;
/// What makes a 128K a 48K.
pub const PAGED_AS_48K: u8 = SECOND_ROM | LOCKED;

/// Where each bank of RAM is kept. The pages from [`HOME_PAGES`] on are in `Memory::extra`.
const PAGE_OF_BANK: [u8; 8] = [3, 5, 2, 6, 7, 1, 8, 9];
const BASIC_ROM_PAGE: u8 = 0;
const EDITOR_ROM_PAGE: u8 = 4;
const HOME_PAGES: u8 = 4;
const EXTRA_PAGES: usize = 6;
/// Past `extra`, and a multiple of 64K.
const HOME: u32 = 0x2_0000;
/// Where writes to no RAM go, which is past both.
const NOWHERE: u32 = 0x4_0000;
/// What the 16K reads where it has no RAM.
const NO_RAM: u8 = 0xFF;

#[derive(Clone)]
#[repr(C)]
pub struct Memory {
    /// The pages that a 48K has, in its order. While a slot shows its own one of these, the CPU's
    /// address needs no translating and no bounds check.
    home: [Page; HOME_PAGES as usize],
    /// The 128K's other pages.
    extra: Box<[u8]>,
    /// What each slot adds to an address to find its byte: in `extra`, or from [`HOME`] on in `home`.
    read_offsets: [u32; 4],
    write_offsets: [u32; 4],
    /// The last write to the paging port.
    paging: u8,
    hardware: &'static Hardware,
}

#[inline(always)]
pub fn slot_of(address: u16) -> usize {
    usize::from(address) / PAGE
}

#[inline(always)]
pub fn offset_of(address: u16) -> usize {
    usize::from(address) % PAGE
}

impl Memory {
    /// `None` if the ROMs have the wrong size.
    pub fn new(hardware: &'static Hardware, roms: &[u8]) -> Option<Self> {
        let (roms, []) = roms.as_chunks() else { return None };
        let extra_pages = if hardware.id.has_128k() { EXTRA_PAGES } else { 0 };
        let extra = vec![0; PAGE * extra_pages].into();
        let (home, read_offsets, write_offsets) = ([[NO_RAM; _]; _], [0; _], [0; _]);
        let mut memory = Self { home, extra, read_offsets, write_offsets, paging: 0, hardware };
        for (rom, page) in roms.iter().rev().zip([BASIC_ROM_PAGE, EDITOR_ROM_PAGE]) {
            *memory.page_mut(page) = *rom;
        }
        memory.clear();
        (roms.len() == hardware.roms.len()).then_some(memory)
    }

    /// As at power-on.
    pub fn clear(&mut self) {
        for &bank in self.hardware.banks {
            self.page_mut(PAGE_OF_BANK[usize::from(bank)]).fill(0);
        }
        self.set_paging(0);
    }

    pub fn paging(&self) -> u8 {
        self.paging
    }

    pub fn is_locked(&self) -> bool {
        self.paging & LOCKED != 0
    }

    /// Whatever the lock says. The models that have no paging ignore it.
    pub fn set_paging(&mut self, value: u8) {
        self.paging = if self.hardware.id.has_128k() { value } else { 0 };
        let shows_editor = self.hardware.id.has_128k() && value & SECOND_ROM == 0;
        let rom = if shows_editor { EDITOR_ROM_PAGE } else { BASIC_ROM_PAGE };
        let [low, middle, top] = [1, 2, 3].map(|slot| PAGE_OF_BANK[usize::from(self.ram_in(slot))]);
        for (slot, page) in [rom, low, middle, top].into_iter().enumerate() {
            let start = match page.checked_sub(HOME_PAGES) {
                Some(extra) => u32::from(extra) * PAGE as u32,
                None => HOME + u32::from(page) * PAGE as u32,
            };
            self.read_offsets[slot] = start.wrapping_sub((slot * PAGE) as u32);
            self.write_offsets[slot] =
                if self.is_writable(slot) { self.read_offsets[slot] } else { NOWHERE };
        }
    }

    pub fn bank_in(&self, slot: usize) -> Bank {
        match slot {
            0 => Bank::Rom(u8::from(self.paging & SECOND_ROM != 0)),
            _ => Bank::Ram(self.ram_in(slot)),
        }
    }

    fn ram_in(&self, slot: usize) -> u8 {
        [5, 2, self.paging & TOP_BANK][slot - 1]
    }

    pub fn is_writable(&self, slot: usize) -> bool {
        matches!(self.bank_in(slot), Bank::Ram(bank) if self.has_bank(bank))
    }

    fn has_bank(&self, bank: u8) -> bool {
        self.hardware.id.has_128k() && bank < 8 || self.hardware.banks.contains(&bank)
    }

    pub fn shows_basic_rom(&self) -> bool {
        self.is_at_home(0)
    }

    /// Whether [`home_byte`](Self::home_byte) is right for this slot.
    #[inline(always)]
    pub fn is_at_home(&self, slot: usize) -> bool {
        self.read_offsets[slot] == HOME
    }

    #[inline(always)]
    pub fn home_byte(&self, address: u16) -> u8 {
        self.home.as_flattened()[usize::from(address)]
    }

    #[inline(always)]
    pub fn set_home_byte(&mut self, address: u16, value: u8) {
        self.home.as_flattened_mut()[usize::from(address)] = value;
    }

    /// This is copied into each of the CPU's instructions, so it has no panic to call.
    #[inline(always)]
    pub fn byte(&self, address: u16) -> u8 {
        let at = self.read_offsets[slot_of(address)].wrapping_add(address.into());
        match self.extra.get(at as usize) {
            Some(&byte) => byte,
            None => self.home_byte(at as u16),
        }
    }

    /// Returns the byte that was there, unless the slot has no RAM.
    #[inline(always)]
    pub fn replace(&mut self, address: u16, value: u8) -> Option<u8> {
        let at = self.write_offsets[slot_of(address)].wrapping_add(address.into());
        let home = self.home.as_flattened_mut().get_mut(at.wrapping_sub(HOME) as usize);
        Some(std::mem::replace(home.or_else(|| self.extra.get_mut(at as usize))?, value))
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.array(address))
    }

    pub fn array<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|offset| self.byte(address.wrapping_add(offset as u16)))
    }

    /// The `depth`th word on the stack at `sp`, from 0.
    pub fn stacked(&self, sp: u16, depth: u16) -> u16 {
        self.word(sp.wrapping_add(2 * depth))
    }

    pub fn bank(&self, bank: Bank) -> Option<&Page> {
        let page = match bank {
            Bank::Ram(bank) if self.has_bank(bank) => PAGE_OF_BANK[usize::from(bank)],
            Bank::Rom(rom) if usize::from(rom) + 1 == self.hardware.roms.len() => BASIC_ROM_PAGE,
            Bank::Rom(0) => EDITOR_ROM_PAGE,
            _ => return None,
        };
        Some(self.page(page))
    }

    pub fn ram_mut(&mut self, bank: u8) -> Option<&mut Page> {
        self.has_bank(bank).then(|| self.page_mut(PAGE_OF_BANK[usize::from(bank)]))
    }

    pub fn basic_rom(&self) -> &Page {
        self.page(BASIC_ROM_PAGE)
    }

    #[inline]
    pub fn screen_bank(&self) -> u8 {
        if self.paging & SHADOW_SCREEN == 0 { 5 } else { 7 }
    }

    #[inline]
    pub fn screen(&self) -> &Page {
        self.page(PAGE_OF_BANK[usize::from(self.screen_bank())])
    }

    fn page(&self, page: u8) -> &Page {
        match page.checked_sub(HOME_PAGES) {
            Some(extra) => &self.extra.as_chunks().0[usize::from(extra)],
            None => &self.home[usize::from(page)],
        }
    }

    fn page_mut(&mut self, page: u8) -> &mut Page {
        match page.checked_sub(HOME_PAGES) {
            Some(extra) => &mut self.extra.as_chunks_mut().0[usize::from(extra)],
            None => &mut self.home[usize::from(page)],
        }
    }
}
