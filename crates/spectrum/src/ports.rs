//! The port cycles. Each device decodes only a few address lines, so several may answer at once.

use crate::board::Board;
use crate::memory::{RAM_START, SHADOW_SCREEN, slot_of};
use crate::rom::editor128;
use typein_machine::Bank;
use typein_media::Relative;
use typein_z80::Bus;

/// What the pull-up resistors leave on a bus that nothing drives.
pub const IDLE_BUS: u8 = 0xFF;
const EAR_INPUT: u8 = 0x40;
const UNUSED_INPUTS: u8 = 0xA0;

pub fn is_ula(port: u16) -> bool {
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
            self.traps.note_ula_read(port, now, self.audio.deck.is_playing());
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

    /// Whether reading `port` changes nothing, and gives the same byte for the rest of the run.
    pub fn input_holds(&self, port: u16) -> bool {
        let is_control = match is_ula(port) {
            true => !self.audio.deck.is_playing(),
            false => self.controls.kempston(port).is_some(),
        };
        is_control && !is_paging(port)
    }

    /// Lets a loader's reads pass, up to the tape's next edge or the next that would raise a trap.
    /// Returns how many, and when the last of them ends.
    #[inline(always)]
    pub fn sample_until_edge(
        &mut self,
        port: u16,
        start: u64,
        gap: u64,
        max_reads: u32,
        until: u64,
    ) -> (u32, u64) {
        let is_plain = is_ula(port) && !is_paging(port) && self.replay.is_none();
        let Some(edge) = self.audio.next_edge().filter(|_| is_plain) else { return (0, start) };
        let max_reads = self.traps.untrapped_reads().min(max_reads);
        let (mut reads, mut now, until) = (0, start, edge.min(until.saturating_sub(1)));
        if !self.timing.meets_paper(start, until) {
            reads = (until.saturating_sub(start) as u32 / (gap as u32 + 4)).min(max_reads);
            now += u64::from(reads) * (gap + 4);
        }
        while reads < max_reads {
            let last = self.last_t_state(port, self.after_first_t_state(port, now + gap));
            if last >= until {
                break;
            }
            (reads, now) = (reads + 1, last + 1);
        }
        self.traps.skip_reads(reads, (now - start) as u32);
        (reads, now)
    }

    /// Returns the time at which the cycle ends.
    #[inline(never)]
    pub fn write_port(&mut self, port: u16, value: u8, now: u64) -> u64 {
        let now = self.after_first_t_state(port, now);
        self.traps.note_port_write();
        // Most of a beeper tune's writes change nothing.
        let latched = self.video.border_colour() | self.audio.outputs();
        if port & 2 == 0 || is_ula(port) && value & 0x1F != latched {
            return self.write_devices(port, value, now);
        }
        self.last_t_state(port, now) + 1
    }

    /// For an access whose first T-state ended at `now`.
    #[inline(never)]
    fn write_devices(&mut self, port: u16, value: u8, now: u64) -> u64 {
        if is_ula(port) {
            self.video.set_border(value & 7, self.speed.ula_time(now as u32));
            self.audio.write(value, now as u32);
        }
        if port & 2 == 0 {
            self.write_128k_port(port, value, now as u32);
        }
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
        let has_128k = self.hardware.id.has_128k();
        if counts && !(has_128k && self.is_paging_for_rom()) {
            self.usage.paging_writes = self.usage.paging_writes.saturating_add(1);
            self.usage.banks |= 1 << (value & 7);
            self.usage.shadow_screen |= value & SHADOW_SCREEN != 0;
        }
        if has_128k {
            self.write_paging(value, now);
        }
    }

    fn is_paging_for_rom(&self) -> bool {
        let pc = self.traps.port_pc;
        let is_editing = self.memory.bank_in(slot_of(pc)) == Bank::Ram(editor128::EDITOR_BANK);
        pc < RAM_START
            || editor128::WORKSPACE.contains(&pc)
            || is_editing && editor128::KEYWORD_ROUTINES.contains(&pc)
    }

    fn write_paging(&mut self, value: u8, now: u32) {
        let changed = value ^ self.memory.paging();
        if self.memory.is_locked() || changed == 0 {
            return;
        }
        self.settle_writes();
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
