//! Whole lines at a time, while they have the usual shape: 64 characters, with the display and then
//! one HSYNC just where the monitor expects it.
//!
//! Nearly all lines do. The events in them are the same as in spans, but their order is known.

use super::Video;
use super::crtc::{HORIZONTAL_DISPLAYED, HSYNC_POSITION};
use super::gate_array::HSYNC_PULSE;
use super::monitor::LINE_CELLS;
use super::scan::{CELLS, Scan, cell_mask};
use crate::memory::Ram;

/// Where things happen, in the monitor's cells.
#[derive(Clone, Copy)]
struct Shape {
    /// The CRTC starts its line here, which is 0 if it does so together with the monitor.
    start: u32,
    displayed: u32,
    hsync_end: u32,
}

impl Video {
    /// Runs as many regular lines as fit before `end`, if the monitor is at the start of one.
    #[inline]
    pub(super) fn run_regular_lines(&mut self, ram: &mut Ram, end: u64) {
        let lines = (end - self.now) / u64::from(LINE_CELLS);
        if self.monitor.cell == 0
            && lines != 0
            && let Some(shape) = self.regular_shape()
        {
            self.run_lines(ram, shape, lines);
        }
    }

    fn regular_shape(&self) -> Option<Shape> {
        let crtc = &self.crtc;
        let [displayed, sync] =
            [HORIZONTAL_DISPLAYED, HSYNC_POSITION].map(|r| crtc.registers[r].into());
        let (start, width) = (crtc.line_left() % LINE_CELLS, u32::from(crtc.hsync_width()));
        let pulse_end = width.min(HSYNC_PULSE.end);
        let regular = crtc.line_length() == LINE_CELLS
            && u32::from(crtc.column) < LINE_CELLS
            && crtc.within_columns == (start == 0)
            && crtc.hsync.is_none()
            && !matches!(crtc.skew(), 1 | 2)
            && (1..=sync).contains(&displayed)
            && start + sync >= CELLS
            && start + sync + width <= LINE_CELLS
            && pulse_end > HSYNC_PULSE.start
            && self.monitor.sync_error(start + sync + pulse_end, pulse_end - HSYNC_PULSE.start)
                == 0
            && self.ink_changes.is_empty();
        regular.then_some(Shape { start, displayed, hsync_end: start + sync + width })
    }

    #[inline(never)]
    fn run_lines(&mut self, ram: &mut Ram, shape: Shape, lines: u64) {
        let (before, after) = (cell_mask(0, shape.start), cell_mask(shape.start, LINE_CELLS));
        let displayed = cell_mask(shape.start, shape.displayed);
        let column = self.crtc.column;
        for _ in 0..lines {
            let (line_start, mut scan) = (self.now, Scan::new(&self.inks, self.monitor.shift));
            self.take_up_inks(line_start, line_start + u64::from(LINE_CELLS));
            scan.blanked = if self.gate_array.is_blanking() { before } else { 0 };
            if shape.start != 0 {
                self.start_crtc_line();
            }
            if let Some(row) = self.monitor.row() {
                scan.blanked |= if self.gate_array.is_blanking() { after } else { 0 };
                if self.crtc.is_displaying() {
                    scan.display(displayed, self.gate_array.mode);
                    (self.now, self.monitor.cell) =
                        (line_start + u64::from(shape.start), shape.start);
                    self.read_cells(ram, row, shape.displayed);
                }
                self.canvas.finish_row(row, scan, &self.ink_changes);
            }
            self.ink_changes.clear();
            self.crtc.pass_displayed_columns();
            self.gate_array.mode = self.gate_array.next_mode;
            (self.now, self.monitor.cell) =
                (line_start + u64::from(shape.hsync_end), shape.hsync_end);
            self.end_regular_line(shape);
            self.now = line_start + u64::from(LINE_CELLS);
            self.frame_done |= self.monitor.start_line();
        }
        self.scan = Scan::new(&self.inks, self.monitor.shift);
        self.crtc.address = self.crtc.address.wrapping_add(column.into());
        self.crtc.column = column;
    }

    /// Where HSYNC ends just as a line starts, a VSYNC that starts there counts it.
    #[inline(always)]
    fn end_regular_line(&mut self, shape: Shape) {
        if shape.start == 0 && shape.hsync_end == LINE_CELLS {
            self.start_crtc_line();
        }
        self.count_line();
        if shape.start == 0 && shape.hsync_end != LINE_CELLS {
            self.start_crtc_line();
        }
    }

    #[inline(always)]
    fn start_crtc_line(&mut self) {
        let vsync = self.crtc.vsync.is_some();
        self.crtc.start_line();
        self.follow_syncs((false, vsync));
    }
}
