//! To and from the state that a snapshot file holds, and the state at power-on.

use crate::cpc::Cpc;
use crate::firmware::{KeyWatch, TapeWatch};
use crate::memory::Ram;
use crate::ppi::Ppi;
use crate::video::Video;
use crate::video::crtc::{Crtc, CrtcType};
use crate::video::gate_array::{BLANK_LINES, GateArray, LINES_PER_INTERRUPT, VSYNC_DELAY};
use crate::video::monitor::Monitor;
use typein_machine::{Usage, cpu_from_registers, registers_of_cpu};
use typein_media::{AyState, CpcCounters, CpcState, DriveState};
use typein_z80::Z80;

impl Cpc {
    pub fn to_state(&self) -> CpcState {
        if self.frame.is_some() {
            // The video lags, and catching up here would change when it next does.
            let mut copy = Self { frame: None, ..self.clone() };
            copy.board.video.resume_frame();
            copy.board.catch_up_fully(copy.memory.ram_mut(), copy.now);
            return copy.to_state();
        }
        let (board, map) = (&self.board, &self.memory.map);
        let Video { crtc, gate_array, .. } = &board.video;
        let mut state = CpcState::new(self.hardware.id);
        state.registers = registers_of_cpu(&self.cpu);
        *state.ram = *self.memory.ram();
        let extra_ram = self.memory.all_ram()[size_of::<Ram>()..].first_chunk();
        state.extra_ram = extra_ram.copied().map(Box::new);
        (state.ram_configuration, state.upper_rom) = (map.ram_configuration(), map.upper_rom());
        (state.pen, state.palette) = (gate_array.pen, gate_array.inks);
        state.mode_and_roms = gate_array.next_mode | map.rom_config();
        (state.crtc_selected, state.crtc) = (crtc.selected, crtc.registers);
        (state.ppi_ports, state.ppi_control) = (board.ppi.latches, board.ppi.control);
        let ay = &board.sound.ay;
        state.ay = AyState { selected: ay.selected(), registers: ay.registers() };
        state.counters = Some(to_counters(&board.video));
        state.drives = board.disc_interface.as_ref().map(|interface| interface.state(self.now));
        state
    }

    /// A 64K model's own state may bring a memory expansion, which stays until the next reset.
    pub fn load_state(&mut self, state: &CpcState) -> bool {
        let needs_ram = state.model.has_128k() && !self.hardware.id.has_128k();
        if needs_ram || (state.drives.is_some() && self.board.disc_interface.is_none()) {
            return false;
        }
        let video = self.video_from(state);
        let ppi = Ppi { latches: state.ppi_ports, control: state.ppi_control | 0x80 };
        let drives = state.drives.clone().unwrap_or_default();
        self.restart(cpu_from_registers(&state.registers), video, ppi, &drives, state.ay);
        self.has_started = true;
        let memory = &mut self.memory;
        memory.reset(self.hardware.id.has_128k() || state.extra_ram.is_some());
        *memory.ram_mut() = *state.ram;
        if let Some(extra_ram) = &state.extra_ram {
            memory.all_ram_mut()[size_of::<Ram>()..].copy_from_slice(&extra_ram[..]);
        }
        memory.map.configure_ram(state.ram_configuration);
        memory.map.select_upper_rom(state.upper_rom);
        memory.map.switch_roms(state.mode_and_roms);
        true
    }

    pub fn power_cycle(&mut self) {
        let mut video = Video::at_power_on(self.restart_microsecond());
        video.crtc.kind = self.board.video.crtc.kind;
        let (drives, ay) = (DriveState::default(), AyState::default());
        self.restart(Z80::default(), video, Ppi::default(), &drives, ay);
        self.memory.reset(self.hardware.id.has_128k());
        self.has_started = false;
    }

    fn restart_microsecond(&self) -> u64 {
        self.board.timebase.real(self.now.next_multiple_of(4)).div_ceil(4)
    }

    fn restart(&mut self, cpu: Z80, video: Video, ppi: Ppi, drives: &DriveState, ay: AyState) {
        self.now = self.now.next_multiple_of(4);
        (self.cpu, self.frame) = (cpu, None);
        (self.key_watch, self.tape_watch) = (KeyWatch::default(), TapeWatch::default());
        let board = &mut self.board;
        (board.ppi, board.usage) = (ppi, Usage::default());
        board.video.replace(video);
        board.cassette.set_recording(self.now, false, &mut board.sound);
        board.drive_tape(self.now);
        board.sound.load(self.now, ay.registers, ay.selected);
        if let Some(interface) = &mut board.disc_interface {
            interface.set_state(self.now, drives);
        }
        if let Some(profile) = &mut self.profile {
            profile.stop(self.now);
        }
    }

    fn video_from(&self, state: &CpcState) -> Video {
        let mut crtc = Crtc { kind: self.board.video.crtc.kind, ..Crtc::default() };
        crtc.select(state.crtc_selected);
        (0..).zip(state.crtc).for_each(|(register, value)| crtc.set_register(register, value));
        // An older file does not say where the beam was, so it starts at the top of the screen.
        let top = CpcCounters { crtc_type: crtc.kind as u8, ..CpcCounters::default() };
        let counters = state.counters.unwrap_or(top);
        crtc.kind = match counters.crtc_type {
            0 => CrtcType::Hitachi,
            1 => CrtcType::Umc,
            _ => crtc.kind,
        };
        crtc.hsync = counters.in_hsync.then_some(counters.hsync_count & 15);
        crtc.vsync = counters.in_vsync.then_some(counters.vsync_count & 15);
        crtc.adjust = counters.in_adjust.then_some(counters.adjust_count & 31);
        crtc.move_to(counters.column, counters.raster & 31, counters.row & 127);

        let line = monitor_line(&crtc, counters.monitor_line);
        let mode = state.mode_and_roms & 3;
        let mut gate_array = GateArray {
            inks: state.palette.map(|ink| ink & 31),
            mode,
            next_mode: mode,
            line_count: state
                .counters
                .map_or((line % u16::from(LINES_PER_INTERRUPT)) as u8, |_| {
                    counters.interrupt_count & 63
                }),
            interrupt: counters.interrupt_pending.then_some(0),
            lines_since_vsync: match counters.vsync_delay {
                0 => line.min((BLANK_LINES - VSYNC_DELAY).into()) as u8 + VSYNC_DELAY,
                left => VSYNC_DELAY.saturating_sub(left),
            },
            hsync_age: crtc.hsync.unwrap_or(0).into(),
            pen: 0,
        };
        gate_array.select_pen(state.pen);
        let monitor = Monitor::locked_to(&crtc, line);
        Video::new(crtc, gate_array, monitor, self.restart_microsecond())
    }
}

fn to_counters(Video { crtc, gate_array, monitor, .. }: &Video) -> CpcCounters {
    CpcCounters {
        crtc_type: crtc.kind as u8,
        monitor_line: monitor.line.max(0) as u16,
        column: crtc.column,
        row: crtc.row,
        raster: crtc.raster,
        adjust_count: crtc.adjust.unwrap_or(0),
        hsync_count: crtc.hsync.unwrap_or(0),
        vsync_count: crtc.vsync.unwrap_or(0),
        in_hsync: crtc.hsync.is_some(),
        in_vsync: crtc.vsync.is_some(),
        in_adjust: crtc.adjust.is_some(),
        vsync_delay: VSYNC_DELAY.saturating_sub(gate_array.lines_since_vsync),
        interrupt_count: gate_array.line_count,
        interrupt_pending: gate_array.interrupt.is_some(),
    }
}

/// Writers disagree on the field for this, so it is trusted only where the CRTC cannot tell: at the
/// end of a frame, which is when our own snapshots are made, and in a split screen.
fn monitor_line(crtc: &Crtc, stated: u16) -> u16 {
    match crtc.lines_since_vsync() {
        Some(lines) if stated != 0 || crtc.vsync.is_none() => {
            lines.saturating_sub(VSYNC_DELAY.into())
        }
        _ => stated,
    }
}
