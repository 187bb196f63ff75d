//! All that the CPU is wired to, and its memory cycles.

use crate::audio::Audio;
use crate::idle::Lap;
use crate::journal::Journal;
use crate::keyboard::Controls;
use crate::memory::{Memory, PAGE, RAM_START, offset_of, slot_of};
use crate::models::Hardware;
use crate::ports::IDLE_BUS;
use crate::replay::Replay;
use crate::rom::variable;
use crate::timing::{CpuSpeed, Delays, NO_DELAYS, Timing};
use crate::traps::Traps;
use crate::video::{Video, layout};
use std::hint::cold_path;
use typein_machine::{Bank, Usage};
use typein_media::Relative;
use typein_z80::{Bus, Clock};

/// Memory comes first, so that the board's address is its address too.
#[derive(Clone)]
#[repr(C)]
pub struct Board {
    pub memory: Memory,
    slots: Slots,
    pub traps: Traps,
    /// The contention of the ULA's own port.
    pub ula_delays: &'static Delays,
    /// INT is low before this time.
    pub interrupt_until: u32,
    pub speed: CpuSpeed,
    pub hardware: &'static Hardware,
    /// The machine that this one stands in for, since it took up a snapshot of it.
    pub relative: Option<Relative>,
    pub timing: &'static Timing,
    pub video: Video,
    pub audio: Audio,
    pub controls: Controls,
    pub replay: Option<Replay>,
    pub usage: Usage,
    pub journal: Journal,
    watches_variables: bool,
}

/// What a cycle in each slot has to do. [`Board::update_slots`] works it out.
#[derive(Clone)]
struct Slots {
    /// Taken as signed, addresses go through slots 2, 3, 0 and 1. Below this one, each of them shows
    /// its home page and the ULA does not share it, so that one comparison serves most cycles.
    direct_below: i16,
    writable_below: i16,
    contended: [bool; 4],
    /// Writes below this offset go into the journal.
    noted_below: [u16; 4],
    delays: [&'static Delays; 4],
}

impl Board {
    pub fn new(hardware: &'static Hardware, memory: Memory) -> Self {
        let timing = hardware.timing();
        let mut board = Self {
            memory,
            slots: Slots {
                direct_below: i16::MIN,
                writable_below: i16::MIN,
                contended: [false; _],
                noted_below: [0; _],
                delays: [&NO_DELAYS; _],
            },
            traps: Traps::default(),
            ula_delays: &timing.delays,
            interrupt_until: timing.interrupt_length,
            speed: CpuSpeed::NORMAL,
            hardware,
            relative: None,
            timing,
            video: Video::new(timing),
            audio: Audio::new(hardware),
            controls: Controls::default(),
            replay: None,
            usage: Usage::default(),
            journal: Journal::new(),
            watches_variables: false,
        };
        board.update_slots();
        board
    }

    /// Due after any change of paging.
    pub fn update_slots(&mut self) {
        for slot in 0..4 {
            let bank = self.memory.bank_in(slot);
            let contended = matches!(bank, Bank::Ram(bank) if bank % 2 == 1);
            let noted_below = match bank {
                _ if slot == slot_of(variable::VARS) && self.watches_variables => {
                    offset_of(variable::VARS) + 1
                }
                _ if bank == Bank::Ram(self.memory.screen_bank()) => layout::END,
                _ => 0,
            };
            let slots = &mut self.slots;
            slots.contended[slot] = contended;
            slots.noted_below[slot] = noted_below as u16;
            slots.delays[slot] = if contended { self.ula_delays } else { &NO_DELAYS };
        }
        let first = |is_past: &dyn Fn(usize) -> bool| {
            let slot = [2, 3, 0].into_iter().find(|&slot| is_past(slot)).unwrap_or(1);
            (slot * PAGE) as i16
        };
        self.slots.direct_below = first(&|slot| !self.memory.is_at_home(slot));
        self.slots.writable_below =
            first(&|slot| !self.memory.is_writable(slot)).min(self.slots.direct_below);
    }

    /// Between frames. A faster CPU is never held for the ULA.
    pub fn set_speed(&mut self, speed: CpuSpeed) {
        (self.speed, self.audio.speed) = (speed, speed);
        self.ula_delays = if speed == CpuSpeed::NORMAL { &self.timing.delays } else { &NO_DELAYS };
        self.update_slots();
    }

    /// The timetable by which the ULA holds the CPU, if it does.
    pub fn contention(&self) -> Option<&'static Timing> {
        (self.speed == CpuSpeed::NORMAL).then_some(self.timing)
    }

    /// In the CPU's T-states.
    pub fn frame_length(&self) -> u32 {
        self.timing.frame * self.speed.0
    }

    /// From now on, writes to the variables that follow BASIC's progress raise traps.
    pub fn watch_variables(&mut self) {
        self.watches_variables = true;
        self.update_slots();
    }

    /// The contention that an address on the bus meets.
    #[inline(always)]
    pub fn delays_at(&self, address: u16) -> &'static Delays {
        self.slots.delays[slot_of(address)]
    }

    /// A write from outside the CPU, at no particular time. False where there is no RAM.
    pub fn poke(&mut self, address: u16, value: u8) -> bool {
        let Bank::Ram(bank) = self.memory.bank_in(slot_of(address)) else { return false };
        self.poke_bank(bank, address, value).is_some()
    }

    /// Returns the byte that was there.
    pub fn poke_bank(&mut self, bank: u8, address: u16, value: u8) -> Option<u8> {
        if bank == self.memory.screen_bank() && offset_of(address) < layout::END {
            self.video.memory_changed();
        }
        Some(std::mem::replace(&mut self.memory.ram_mut(bank)?[offset_of(address)], value))
    }

    pub fn poke_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.poke(address, low);
        self.poke(address.wrapping_add(1), high);
    }

    pub fn is_on_screen(&self, address: u16) -> bool {
        self.memory.bank_in(slot_of(address)) == Bank::Ram(self.memory.screen_bank())
            && offset_of(address) < layout::END
    }

    #[inline(always)]
    fn is_direct(&self, address: u16) -> bool {
        (address as i16) < self.slots.direct_below
    }

    /// The start of a read that is not direct.
    #[inline(always)]
    fn read_indirect(&self, clock: &mut Clock, address: u16) -> u8 {
        if is_low_ram(address) {
            clock.advance(self.ula_delays.at(clock.now()));
            return self.memory.home_byte(address);
        }
        clock.advance(self.delays_at(address).at(clock.now()));
        self.memory.byte(address)
    }

    /// The start of a write that is not direct.
    #[inline(always)]
    fn write_indirect(&mut self, clock: &mut Clock, address: u16, value: u8) {
        let old = if is_low_ram(address) {
            clock.advance(self.ula_delays.at(clock.now()));
            if address - RAM_START >= self.slots.noted_below[1] {
                return self.memory.set_home_byte(address, value);
            }
            let old = self.memory.home_byte(address);
            self.memory.set_home_byte(address, value);
            old
        } else {
            clock.advance(self.delays_at(address).at(clock.now()));
            match self.memory.replace(address, value) {
                Some(old)
                    if offset_of(address) < self.slots.noted_below[slot_of(address)].into() =>
                {
                    old
                }
                _ => return,
            }
        };
        if self.journal.note(clock.now() as u32, address, old) {
            clock.stop();
        }
    }

    #[inline(always)]
    fn end_port_access(&self, clock: &mut Clock, end: u64) {
        clock.advance(end - clock.now());
        if self.traps.pending.is_some() {
            clock.stop();
        }
    }
}

/// Slot 1, which always shows its home page and is always contended.
#[inline(always)]
fn is_low_ram(address: u16) -> bool {
    address as i16 >= RAM_START as i16
}

impl Bus for Board {
    #[inline(always)]
    fn fetch(&mut self, clock: &mut Clock, address: u16) -> u8 {
        let opcode = if self.is_direct(address) {
            self.memory.home_byte(address)
        } else {
            cold_path();
            self.read_indirect(clock, address)
        };
        clock.advance(4);
        opcode
    }

    #[inline(always)]
    fn read(&mut self, clock: &mut Clock, address: u16) -> u8 {
        let value = if self.is_direct(address) {
            self.memory.home_byte(address)
        } else {
            cold_path();
            if address == variable::LAST_K {
                cold_path();
                self.traps.last_k_read = true;
            }
            self.read_indirect(clock, address)
        };
        clock.advance(3);
        value
    }

    #[inline(always)]
    fn write(&mut self, clock: &mut Clock, address: u16, value: u8) {
        if (address as i16) < self.slots.writable_below {
            self.memory.set_home_byte(address, value);
        } else {
            cold_path();
            self.write_indirect(clock, address, value);
        }
        clock.advance(3);
    }

    #[inline(always)]
    fn idle(&mut self, clock: &mut Clock, address: u16, t_states: u8) {
        if self.is_contended(address) {
            cold_path();
            clock.advance(self.ula_delays.after(clock.now(), t_states) - clock.now());
        } else {
            clock.advance(t_states.into());
        }
    }

    #[inline(always)]
    fn input(&mut self, clock: &mut Clock, port: u16) -> u8 {
        let (value, end) = self.read_port(port, clock.now());
        self.end_port_access(clock, end);
        value
    }

    #[inline(always)]
    fn output(&mut self, clock: &mut Clock, port: u16, value: u8) {
        let end = self.write_port(port, value, clock.now());
        self.end_port_access(clock, end);
    }

    #[inline(always)]
    fn interrupt_requested(&mut self, now: u64) -> bool {
        now < self.interrupt_until.into()
    }

    #[inline(always)]
    fn acknowledge(&mut self, clock: &mut Clock) -> u8 {
        if let Some(replay) = &mut self.replay {
            replay.note_acknowledge();
        }
        clock.advance(6);
        IDLE_BUS
    }

    #[inline(always)]
    fn is_contended(&self, address: u16) -> bool {
        self.slots.contended[slot_of(address)]
    }

    #[inline(always)]
    fn quick_fetch(&mut self, clock: &mut Clock, address: u16) -> Option<u8> {
        if !self.is_direct(address) {
            cold_path();
            if !is_low_ram(address) {
                return None;
            }
            clock.advance(self.ula_delays.at(clock.now()));
        }
        let opcode = self.memory.home_byte(address);
        clock.advance(4);
        Some(opcode)
    }

    #[inline(always)]
    fn peek_code(&self, address: u16) -> Option<u8> {
        self.is_direct(address).then(|| self.memory.home_byte(address))
    }

    #[inline(always)]
    fn repeat_fetch(&self, clock: &mut Clock, until: u64) -> u64 {
        let (now, until) = (clock.now() as u32, until.min(self.frame_length().into()) as u32);
        let (fetches, end) = Lap::halted().fit(now, until, self.contention());
        clock.advance((end - now).into());
        fetches.into()
    }

    #[inline(always)]
    fn may_repeat_input(&self, _port: u16) -> bool {
        self.audio.awaits_edge
    }

    #[inline(always)]
    fn repeat_input(
        &mut self,
        clock: &mut Clock,
        port: u16,
        gap: u64,
        max_reads: u32,
        until: u64,
    ) -> u32 {
        let (reads, end) = self.sample_until_edge(port, clock.now(), gap, max_reads, until);
        clock.advance(end - clock.now());
        reads
    }

    #[inline(always)]
    fn before_port_access(&mut self, pc: u16) {
        self.traps.port_pc = pc;
    }

    #[inline(always)]
    fn end_run(&mut self, fetches: u64) {
        if let Some(replay) = &mut self.replay {
            replay.note_fetches(fetches);
        }
    }
}
