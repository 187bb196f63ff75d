//! The CRTC, the gate array and the monitor, wired together. Times here are real microseconds.
//!
//! They lag behind the CPU, and catch up only for an interrupt or when a program touches them. Then
//! they go in spans from one event to the next.

mod canvas;
pub mod crtc;

pub mod gate_array;
mod journal;
pub mod monitor;
mod palette;
mod regular;
mod scan;

pub use palette::Tube;

use crate::memory::Ram;
use crate::timebase::Timebase;
use canvas::Canvas;
use crtc::Crtc;
use gate_array::{BLANK_LINES, GateArray, HSYNC_PULSE, Inks, interrupt_time, ram_address};
use journal::Journal;
use monitor::{LINE_CELLS, Monitor};
use scan::{CELLS, InkChange, Scan, cell_mask};
use std::collections::VecDeque;
use typein_machine::Picture;

#[derive(Clone, Debug)]
pub struct Video {
    pub crtc: Crtc,
    pub gate_array: GateArray,
    pub monitor: Monitor,
    pub tube: Tube,
    pub journal: Journal,
    now: u64,
    /// The monitor's beam has flown back since the frame was started.
    frame_done: bool,
    vsync_holds_until: u64,
    /// The inks where the beam is, and the changes that lead from those to the gate array's.
    inks: Inks,
    queued_inks: VecDeque<QueuedInk>,
    /// The row that the beam is on.
    scan: Scan,
    ink_changes: Vec<InkChange>,
    canvas: Canvas,
    /// A bit for each 16K that has been displayed in this frame.
    banks_read: u8,
    /// The mode in which each of the CRTC's rows was last displayed,
    row_modes: [u8; 128],
    /// and a bit for each mode that this frame displayed.
    modes_seen: u8,
}

#[derive(Clone, Copy, Debug)]
struct QueuedInk {
    time: u64,
    pen: u8,
    ink: u8,
}

impl Video {
    pub fn new(crtc: Crtc, gate_array: GateArray, monitor: Monitor, now: u64) -> Self {
        Self {
            scan: Scan::new(&gate_array.inks, monitor.shift),
            inks: gate_array.inks,
            queued_inks: VecDeque::new(),
            crtc,
            gate_array,
            monitor,
            tube: Tube::default(),
            journal: Journal::default(),
            now,
            frame_done: false,
            vsync_holds_until: 0,
            ink_changes: Vec::new(),
            canvas: Canvas::default(),
            banks_read: 0,
            row_modes: [0; 128],
            modes_seen: 0,
        }
    }

    pub fn at_power_on(now: u64) -> Self {
        let gate_array = GateArray { lines_since_vsync: BLANK_LINES, ..GateArray::default() };
        Self::new(Crtc::default(), gate_array, Monitor::at(0, 0, 0), now)
    }

    /// Takes on another state, in front of the same tube.
    pub fn replace(&mut self, other: Self) {
        let mut canvas = std::mem::take(&mut self.canvas);
        canvas.distrust();
        *self = Self { canvas, tube: self.tube, ..other };
    }

    pub fn picture(&self) -> &Picture {
        self.canvas.picture()
    }

    pub fn has_changed(&self) -> bool {
        self.canvas.has_changed
    }

    /// Returns a bit for each 16K of RAM that is likely to be displayed.
    pub fn start_frame(&mut self) -> u8 {
        self.canvas.start_frame(self.tube);
        (self.frame_done, self.modes_seen) = (false, 0);
        std::mem::take(&mut self.banks_read) | self.start_bank()
    }

    /// The bit of the 16K in which the CRTC's next frame starts.
    pub fn start_bank(&self) -> u8 {
        1 << (self.crtc.start_address() >> 12)
    }

    pub fn end_frame(&mut self) {
        self.canvas.end_frame();
    }

    /// The frame goes on after a stop, perhaps in a copy of the machine.
    pub fn resume_frame(&mut self) {
        self.canvas.resume_frame();
    }

    pub fn frame_done(&self) -> bool {
        self.frame_done
    }

    /// The monitor's line and cell at a time that is before the next event, if its lines keep their
    /// usual length.
    pub fn beam_at(&self, now: u64) -> (u32, u32) {
        let line_length = i64::from(LINE_CELLS);
        let here = i64::from(self.monitor.line) * line_length + i64::from(self.monitor.cell);
        let cells = here + now as i64 - self.now as i64;
        ((cells / line_length).max(0) as u32, cells.rem_euclid(line_length) as u32)
    }

    /// The mode of one of the CRTC's rows: its own where the last frame mixed them.
    pub fn mode_of_row(&self, row: usize) -> u8 {
        match self.modes_seen.count_ones() {
            0 | 1 => self.gate_array.next_mode,
            _ => self.row_modes[row % self.row_modes.len()],
        }
    }

    /// The T-state before which no interrupt comes and no frame ends, unless the CRTC is written to.
    pub fn next_event(&self) -> u64 {
        let counted = self.crtc.until_hsync_ends(self.gate_array.lines_to_event());
        let wait = counted.min(self.crtc.until_vsync_starts()).min(self.monitor.until_flyback());
        interrupt_time(self.now + u64::from(wait))
    }

    /// The CRTC's VSYNC, for which programs wait in tight loops.
    #[inline]
    pub fn vsync_at(&mut self, ram: &mut Ram, timebase: &Timebase, now: u64) -> bool {
        if now >= self.vsync_holds_until {
            self.run_to(ram, timebase, now);
            self.vsync_holds_until = self.now + u64::from(self.crtc.until_vsync_changes());
        }
        self.crtc.vsync.is_some()
    }

    /// VSYNC stays as it was last read at least until then.
    #[inline]
    pub fn vsync_holds_until(&self) -> u64 {
        self.vsync_holds_until
    }

    pub fn write_crtc(&mut self, value: u8) {
        let before = (self.crtc.hsync.is_some(), self.crtc.vsync.is_some());
        self.crtc.write(value);
        self.vsync_holds_until = 0;
        self.follow_syncs(before);
        self.follow_line();
    }

    /// The beam need not catch up for this, so that lines with stripes can still go whole.
    pub fn set_ink(&mut self, time: u64, ink: u8) {
        let pen = self.gate_array.pen;
        self.gate_array.inks[usize::from(pen)] = ink;
        self.queued_inks.push_back(QueuedInk { time, pen, ink });
    }

    /// Takes up the inks that are set before `end`, on a line that the monitor began at `start`.
    #[inline]
    fn take_up_inks(&mut self, start: u64, end: u64) {
        while let Some(QueuedInk { time, pen, ink }) =
            self.queued_inks.pop_front_if(|queued| queued.time < end)
        {
            self.inks[usize::from(pen)] = ink;
            let cell = time.max(self.now).wrapping_sub(start);
            if cell < CELLS.into() {
                // It shows from the middle of the character before, which is leaving the gate array.
                let position = (2 * cell as u8).saturating_sub(1);
                self.ink_changes.push(InkChange { position, pen, ink });
            }
        }
    }

    #[inline]
    fn take_up_due_inks(&mut self) {
        self.take_up_inks(self.now.wrapping_sub(self.monitor.cell.into()), self.now + 1);
    }

    pub fn run_to(&mut self, ram: &mut Ram, timebase: &Timebase, end: u64) {
        if self.now >= end {
            self.take_up_due_inks();
            return self.journal.clear();
        }
        self.journal.take_back(ram, timebase);
        loop {
            self.run_regular_lines(ram, end);
            self.take_up_due_inks();
            if self.now >= end {
                break;
            }
            let until = self.queued_inks.front().map_or(end, |queued| queued.time.min(end));
            self.run_span(ram, (until - self.now).min(self.monitor.line_left().into()) as u32);
        }
        self.journal.replay_rest(ram);
    }

    /// Runs up to the next event, or for `limit` characters.
    fn run_span(&mut self, ram: &mut Ram, limit: u32) {
        let (hsync, vsync) = (self.crtc.hsync.is_some(), self.crtc.vsync.is_some());
        let mut cells = limit.min(self.crtc.steady_for());
        let pulse_left = HSYNC_PULSE.end.saturating_sub(self.gate_array.hsync_age);
        if hsync && pulse_left != 0 {
            cells = cells.min(pulse_left);
        }
        if hsync || self.gate_array.is_blanking() {
            self.scan.blanked |= cell_mask(self.monitor.cell, cells);
        }
        if self.crtc.is_displaying()
            && let Some(row) = self.monitor.row()
        {
            self.scan.display(cell_mask(self.monitor.cell, cells), self.gate_array.mode);
            self.read_cells(ram, row, cells);
        }
        self.now += u64::from(cells);
        self.monitor.cell += cells;
        self.crtc.advance(cells);
        if hsync && pulse_left != 0 {
            self.gate_array.hsync_age += cells;
            if cells == pulse_left {
                self.end_pulse();
            }
        }
        self.follow_syncs((hsync, vsync));
        self.follow_line();
    }

    /// Reads `cells` characters from memory, starting with the current one.
    #[inline(always)]
    fn read_cells(&mut self, ram: &mut Ram, row: usize, cells: u32) {
        let (first, mode) = (self.monitor.cell, self.gate_array.mode);
        self.row_modes[usize::from(self.crtc.row & 127)] = mode;
        self.modes_seen |= 1 << mode;
        let visible = cells.min(CELLS.saturating_sub(first));
        let mut done = 0;
        while done < visible {
            let address = self.crtc.address.wrapping_add(done as u16);
            let start = ram_address(address, self.crtc.raster_address());
            let in_one_piece = (visible - done).min(0x400 - u32::from(address & 0x3FF));
            let count =
                self.journal.replay_for(ram, self.now + u64::from(done), start, in_one_piece);
            self.canvas.read(row, first + done, &ram[start.into()..][..2 * count as usize]);
            self.banks_read |= 1 << (start >> 14);
            done += count;
        }
    }

    /// Acts on the edges of HSYNC and VSYNC, given how they were.
    #[inline]
    fn follow_syncs(&mut self, (hsync, vsync): (bool, bool)) {
        if !vsync && self.crtc.vsync.is_some() {
            self.gate_array.lines_since_vsync = 0;
        }
        if hsync && self.crtc.hsync.is_none() {
            if self.gate_array.hsync_age < HSYNC_PULSE.end {
                self.end_pulse();
            }
            self.gate_array.hsync_age = 0;
            self.count_line();
        }
    }

    /// The monitor's HSYNC ends, which is also what brings in a new mode.
    fn end_pulse(&mut self) {
        let Some(width) = self.gate_array.hsync_age.checked_sub(HSYNC_PULSE.start) else { return };
        self.gate_array.mode = self.gate_array.next_mode;
        if width != 0 {
            self.monitor.hsync(width);
        }
    }

    #[inline]
    fn count_line(&mut self) {
        if self.gate_array.count_line(self.now) {
            let row = self.monitor.row();
            if self.monitor.vsync() {
                self.canvas.darken_from(row.unwrap_or(monitor::HEIGHT));
                self.frame_done = true;
            }
        }
    }

    /// Starts the monitor's next line, if this one is over.
    #[inline]
    fn follow_line(&mut self) {
        if self.monitor.line_left() != 0 {
            return;
        }
        if let Some(row) = self.monitor.row() {
            self.canvas.finish_row(row, self.scan, &self.ink_changes);
        }
        self.frame_done |= self.monitor.start_line();
        self.scan = Scan::new(&self.inks, self.monitor.shift);
        self.ink_changes.clear();
    }
}
