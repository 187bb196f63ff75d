//! The 256 by 192 pixels that come from memory.
//!
//! Painting lags behind the beam until a write would change what the beam has passed, or the frame
//! ends. Rows that nothing has written to are skipped, and so are cells that look as they did.

use super::layout::{COLUMNS, LINES, SIDE_COLUMNS, TOP_LINES, WIDTH};
use super::{layout, palette};
use crate::memory::Page;
use crate::timing::{BURST, Timing};
use typein_machine::Picture;

const CELLS: usize = LINES * COLUMNS;
const CELLS_IN_ROW: usize = 8 * COLUMNS;
/// This many cells are compared at once.
const GROUP: usize = 8;

/// A cell here is eight pixels of one line. They are numbered in the beam's order.
#[derive(Clone, Default)]
pub struct Paper {
    /// From the model's [`Timing`].
    first_burst: u32,
    line: u32,
    /// What the picture shows; all zero, which is black, at first.
    shown: Vec<ShownLine>,
    /// The first cell that this frame has yet to paint.
    painted: usize,
    /// A bit for each row of characters that may differ from memory where it is not yet painted.
    stale_rows: u32,
    /// The same for the part that is painted, which has to wait for the next frame.
    late_rows: u32,
    /// Clears the FLASH bit in the half of the time when it has no effect.
    attribute_mask: u8,
}

#[derive(Clone, Default)]
struct ShownLine {
    bitmap: [u8; COLUMNS],
    attributes: [u8; COLUMNS],
}

impl Paper {
    pub fn for_black_picture(timing: &Timing) -> Self {
        let (first_burst, line) = (timing.first_burst(), timing.line);
        let shown = vec![ShownLine::default(); LINES];
        Self { first_burst, line, shown, stale_rows: !0, ..Self::default() }
    }

    pub fn begin_frame(&mut self, attribute_mask: u8) {
        self.painted = 0;
        if std::mem::replace(&mut self.attribute_mask, attribute_mask) != attribute_mask {
            self.invalidate();
        }
    }

    /// Memory has changed unannounced.
    pub fn invalidate(&mut self) {
        (self.stale_rows, self.late_rows) = (!0, !0);
    }

    #[inline]
    pub fn before_write(&mut self, picture: &mut Picture, screen: &Page, offset: usize, now: u32) {
        let row = layout::row_of(offset);
        if now > self.first_burst + row * 8 * self.line {
            // The rows below are as the beam found them, and can wait.
            let row_end = (row as usize + 1) * CELLS_IN_ROW;
            if self.painted < row_end {
                self.paint_until(picture, screen, self.cells_fetched(now).min(row_end));
            }
            self.late_rows |= 1 << row;
        }
        self.stale_rows |= 1 << row;
    }

    /// The cells that the beam has passed stay the old screen's.
    pub fn before_switch(&mut self, picture: &mut Picture, screen: &Page, now: u32) {
        let offset = now.saturating_sub(self.first_burst + 1);
        let in_line = (offset % self.line / (BURST / 2)) as usize;
        let passed = (offset / self.line) as usize * COLUMNS + in_line.min(COLUMNS);
        self.paint_until(picture, screen, passed.min(CELLS));
        self.invalidate();
    }

    pub fn end_frame(&mut self, picture: &mut Picture, screen: &Page) {
        if self.stale_rows != 0 {
            self.paint_until(picture, screen, CELLS);
        }
        self.stale_rows = std::mem::take(&mut self.late_rows);
    }

    #[inline(never)]
    fn paint_until(&mut self, picture: &mut Picture, screen: &Page, end: usize) {
        while self.painted < end {
            let start = self.painted;
            let (row, line) = (start / CELLS_IN_ROW, start / COLUMNS);
            if self.stale_rows & 1 << row == 0 {
                self.painted = end.min((row + 1) * CELLS_IN_ROW);
            } else {
                self.painted = end.min((line + 1) * COLUMNS);
                let columns = start % COLUMNS..self.painted - line * COLUMNS;
                self.paint_line(picture, screen, line, columns);
            }
        }
    }

    #[inline]
    fn paint_line(
        &mut self,
        picture: &mut Picture,
        screen: &Page,
        line: usize,
        columns: std::ops::Range<usize>,
    ) {
        let (mut bitmap, mut attributes) = ([0; COLUMNS], [0; COLUMNS]);
        bitmap.copy_from_slice(&screen[layout::bitmap_of_line(line)..][..COLUMNS]);
        attributes.copy_from_slice(&screen[layout::attributes_of_line(line)..][..COLUMNS]);
        for attribute in &mut attributes {
            *attribute &= self.attribute_mask;
        }
        let shown = &mut self.shown[line];
        let pixels = &mut picture.pixels[(TOP_LINES + line) * WIDTH + SIDE_COLUMNS * 8..];
        let cells = pixels[..COLUMNS * 8].as_chunks_mut().0;
        if columns.len() < COLUMNS {
            for column in columns.start..columns.end.min(COLUMNS) {
                let cell = (bitmap[column], attributes[column]);
                if cell != (shown.bitmap[column], shown.attributes[column]) {
                    (shown.bitmap[column], shown.attributes[column]) = cell;
                    palette::paint(&mut cells[column], cell.0, cell.1);
                    picture.changed = true;
                }
            }
            return;
        }
        for first in (0..COLUMNS).step_by(GROUP) {
            let group = first..first + GROUP;
            if bitmap[group.clone()] != shown.bitmap[group.clone()]
                || attributes[group.clone()] != shown.attributes[group.clone()]
            {
                picture.changed = true;
                for column in group {
                    palette::paint(&mut cells[column], bitmap[column], attributes[column]);
                }
            }
        }
        *shown = ShownLine { bitmap, attributes };
    }

    /// How many cells the ULA has read before a write that starts at `now`.
    fn cells_fetched(&self, now: u32) -> usize {
        let offset = now.saturating_sub(self.first_burst);
        let in_line = 2 * (offset % self.line).div_ceil(BURST) as usize;
        CELLS.min((offset / self.line) as usize * COLUMNS + in_line.min(COLUMNS))
    }
}
