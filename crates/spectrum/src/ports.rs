//! The port cycles. Each device decodes only a few address lines, so several may answer at once.

use crate::board::Board;
use crate::memory::{RAM_START, SHADOW_SCREEN};
use crate::rom::editor128;
use typein_media::Relative;
use typein_z80::Bus;

/// What the pull-up resistors leave on a bus that nothing drives.
pub const IDLE_BUS: u8 = 0xFF;
const EAR_INPUT: u8 = 0x40;
const UNUSED_INPUTS: u8 = 0xA0;

fn is_ula(port: u16) -> bool {
    port & 0x0001 == 0
}

/// 0x7FFD
fn is_paging(port: u16) -> bool {
    port & 0x8002 == 0
}

/// 0xFFFD, which selects a register and reads it, and 0xBFFD, which writes it.
fn is_ay(port: u16) -> bool {
    port & 0x8002 == 0x8000
}

const A14: u16 = 0x4000;

impl Board {
    /// Returns the byte and the time at which the cycle ends.
    #[inline(never)]
    pub fn read_port(&mut self, port: u16, now: u64) -> (u8, u64) {
        let last = self.last_t_state(port, self.after_first_t_state(port, now));
        if let Some(replay) = &mut self.replay {
            return (replay.next_input().unwrap_or(IDLE_BUS), last + 1);
        }
        let value = self.read_device(port, last as u32);
        // The paging latch is not told reads from writes, so it takes whatever is on the bus.
        if is_paging(port) && self.hardware.id.has_128k() && self.relative.is_none() {
            self.write_paging(value, last as u32);
        }
        (value, last + 1)
    }

    #[inline(always)]
    fn read_device(&mut self, port: u16, now: u32) -> u8 {
        if is_ula(port) {
            self.traps.note_ula_read(port, now);
            let ear = if self.audio.read(now) { EAR_INPUT } else { 0 };
            return UNUSED_INPUTS | ear | self.controls.key_bits((port >> 8) as u8);
        }
        if let Some(directions) = self.controls.kempston(port) {
            self.traps.joystick_read = true;
            return directions;
        }
        if is_ay(port)
            && port & A14 != 0
            && let Some(value) = self.audio.read_ay()
        {
            return value;
        }
        let fetched = self.timing.offset_on_bus(self.speed.ula_time(now));
        fetched.map_or(IDLE_BUS, |offset| self.memory.screen()[offset])
    }

    /// Returns the time at which the cycle ends.
    #[inline(never)]
    pub fn write_port(&mut self, port: u16, value: u8, now: u64) -> u64 {
        let now = self.after_first_t_state(port, now);
        if is_ula(port) {
            self.video.set_border(value & 7, self.speed.ula_time(now as u32));
            self.audio.write(value, now as u32);
        }
        if port & 2 == 0 {
            self.write_128k_port(port, value, now as u32);
        }
        self.traps.note_port_write();
        self.last_t_state(port, now) + 1
    }

    #[inline(never)]
    fn write_128k_port(&mut self, port: u16, value: u8, now: u32) {
        // A 48K program may use any even port for the ULA, so those are no sign of wanting more.
        let counts = !is_ula(port);
        if is_ay(port) {
            self.usage.ay |= counts && !self.audio.has_ay();
            match port & A14 {
                0 => self.audio.write_ay(value, now),
                _ => self.audio.select_ay(value),
            }
            return;
        }
        // The +2A and +3 have a second paging port, 0x1FFD, which a 128K would take for its own.
        if matches!(self.relative, Some(Relative::Plus2A | Relative::Plus3)) && port & A14 == 0 {
            return;
        }
        let (pc, has_128k) = (self.traps.port_pc, self.hardware.id.has_128k());
        let is_by_rom = has_128k && (pc < RAM_START || editor128::WORKSPACE.contains(&pc));
        if counts && !is_by_rom {
            self.usage.paging_writes = self.usage.paging_writes.saturating_add(1);
            self.usage.banks |= 1 << (value & 7);
            self.usage.shadow_screen |= value & SHADOW_SCREEN != 0;
        }
        if has_128k {
            self.write_paging(value, now);
        }
    }

    fn write_paging(&mut self, value: u8, now: u32) {
        let changed = value ^ self.memory.paging();
        if self.memory.is_locked() || changed == 0 {
            return;
        }
        if changed & SHADOW_SCREEN != 0 {
            self.video.before_switch(self.memory.screen(), self.speed.ula_time(now));
        }
        self.memory.set_paging(value);
        self.update_slots();
    }

    /// The ULA takes a port's address for one in its memory, and holds the clock all the same.
    #[inline(always)]
    fn after_first_t_state(&self, port: u16, now: u64) -> u64 {
        now + if self.is_contended(port) { self.ula_delays.at(now) } else { 0 } + 1
    }

    /// For an access whose first T-state ended at `now`.
    #[inline(always)]
    fn last_t_state(&self, port: u16, now: u64) -> u64 {
        if is_ula(port) {
            now + self.ula_delays.at(now) + 2
        } else {
            self.delays_at(port).after(now, 3) - 1
        }
    }
}
