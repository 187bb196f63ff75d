//! The 256 by 192 pixels that come from memory.
//!
//! Reading the screen lags behind the beam until a write would change what the beam has passed, or
//! the frame ends. Rows that nothing has written to are skipped, and only cells that look different
//! are painted.

use super::layout::{COLUMNS, LINES, SIDE_COLUMNS, TOP_LINES, WIDTH};
use super::{layout, palette};
use crate::memory::Page;
use crate::timing::{BURST, Timing};
use std::cell::Cell;
use std::ops::Range;
use typein_machine::Picture;

const CELLS: usize = LINES * COLUMNS;
const CELLS_IN_ROW: usize = 8 * COLUMNS;
/// This many cells are compared at once.
const GROUP: usize = 8;
/// The bits of so many of a group's cells.
const FIRST_CELLS: [u64; GROUP + 1] =
    [0, !0 >> 56, !0 >> 48, !0 >> 40, !0 >> 32, !0 >> 24, !0 >> 16, !0 >> 8, !0];

/// A cell here is eight pixels of one line. They are numbered in the beam's order.
#[derive(Clone, Default)]
pub struct Paper {
    /// From the model's [`Timing`].
    first_burst: u32,
    line: u32,
    /// What the beam drew; all zero, which is black, at first.
    shown: Vec<ShownLine>,
    /// The first cell that this frame has yet to read.
    read: usize,
    /// A bit for each row of characters that may differ from memory where it is not yet read.
    stale_rows: u32,
    /// The same for the part that is read, which has to wait for the next frame.
    late_rows: u32,
    /// Clears the FLASH bit in the half of the time when it has no effect.
    attribute_mask: u8,
    pub has_changed: bool,
    is_painted: Cell<bool>,
}

#[derive(Clone, Default)]
struct ShownLine {
    bitmap: [u8; COLUMNS],
    attributes: [u8; COLUMNS],
    /// A bit for each group of cells that the picture does not show yet.
    unpainted: Cell<u8>,
}

impl Paper {
    pub fn black(timing: &Timing) -> Self {
        let (first_burst, line) = (timing.first_burst(), timing.line);
        let shown = vec![ShownLine::default(); LINES];
        Self { first_burst, line, shown, stale_rows: !0, ..Self::default() }
    }

    pub fn is_blank_copy(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn begin_frame(&mut self, attribute_mask: u8) {
        self.read = 0;
        if std::mem::replace(&mut self.attribute_mask, attribute_mask) != attribute_mask {
            self.invalidate();
        }
    }

    /// Memory has changed unannounced.
    pub fn invalidate(&mut self) {
        (self.stale_rows, self.late_rows) = (!0, !0);
    }

    #[inline]
    pub fn note_write(&mut self, offset: usize, now: u32) -> bool {
        let row = layout::row_of(offset);
        if self.has_reached(row, now) {
            if self.read < (row as usize + 1) * CELLS_IN_ROW {
                return false;
            }
            self.late_rows |= 1 << row;
        }
        self.stale_rows |= 1 << row;
        true
    }

    #[inline]
    pub fn before_write(&mut self, screen: &Page, offset: usize, now: u32) {
        if !self.note_write(offset, now) {
            // The rows below are as the beam found them, and can wait.
            let row = layout::row_of(offset);
            self.read_until(screen, self.cells_fetched(now).min((row as usize + 1) * CELLS_IN_ROW));
            (self.stale_rows, self.late_rows) =
                (self.stale_rows | 1 << row, self.late_rows | 1 << row);
        }
    }

    #[inline]
    fn has_reached(&self, row: u32, now: u32) -> bool {
        now > self.first_burst + row * 8 * self.line
    }

    /// The cells that the beam has passed stay the old screen's.
    pub fn before_switch(&mut self, screen: &Page, now: u32) {
        let offset = now.saturating_sub(self.first_burst + 1);
        let in_line = (offset % self.line / (BURST / 2)) as usize;
        let passed = (offset / self.line) as usize * COLUMNS + in_line.min(COLUMNS);
        self.read_until(screen, passed.min(CELLS));
        self.invalidate();
    }

    pub fn end_frame(&mut self, screen: &Page) {
        if self.stale_rows != 0 {
            self.read_until(screen, CELLS);
        }
        self.stale_rows = std::mem::take(&mut self.late_rows);
    }

    #[inline(never)]
    fn read_until(&mut self, screen: &Page, end: usize) {
        while self.read < end {
            let start = self.read;
            let (row, line) = (start / CELLS_IN_ROW, start / COLUMNS);
            if self.stale_rows & 1 << row == 0 {
                self.read = end.min((row + 1) * CELLS_IN_ROW);
            } else {
                self.read = end.min((line + 1) * COLUMNS);
                let columns = start % COLUMNS..self.read - line * COLUMNS;
                self.read_line(screen, line, columns);
            }
        }
    }

    #[inline]
    fn read_line(&mut self, screen: &Page, line: usize, columns: Range<usize>) {
        let bitmap = &screen[layout::bitmap_of_line(line)..][..COLUMNS];
        let attributes = &screen[layout::attributes_of_line(line)..][..COLUMNS];
        let shown = &mut self.shown[line];
        let mask = u64::from_le_bytes([self.attribute_mask; GROUP]);
        let mut changed = 0;
        for group in 0..COLUMNS / GROUP {
            let cells_before = |column: usize| column.saturating_sub(group * GROUP).min(GROUP);
            let is_read = match columns.len() {
                COLUMNS => !0,
                _ => {
                    FIRST_CELLS[cells_before(columns.end)]
                        & !FIRST_CELLS[cells_before(columns.start)]
                }
            };
            let update = |shown: &mut [u8; COLUMNS], bytes: &[u8], mask: u64| {
                let shown = &mut shown.as_chunks_mut().0[group];
                let old = u64::from_le_bytes(*shown);
                let flipped =
                    (old ^ u64::from_le_bytes(bytes.as_chunks().0[group]) & mask) & is_read;
                *shown = (old ^ flipped).to_le_bytes();
                flipped
            };
            let flipped = update(&mut shown.bitmap, bitmap, !0)
                | update(&mut shown.attributes, attributes, mask);
            changed |= u8::from(flipped != 0) << group;
        }
        *shown.unpainted.get_mut() |= changed;
        self.has_changed |= changed != 0;
        *self.is_painted.get_mut() &= changed == 0;
    }

    pub fn paint(&self, picture: &mut Picture, is_new: bool) {
        if self.is_painted.replace(true) && !is_new {
            return;
        }
        let rows = &mut picture.pixels.as_chunks_mut::<WIDTH>().0[TOP_LINES..];
        for (line, row) in self.shown.iter().zip(rows) {
            let unpainted = line.unpainted.take() | if is_new { !0 } else { 0 };
            let cells = row[SIDE_COLUMNS * 8..][..COLUMNS * 8].as_chunks_mut().0;
            for group in (0..COLUMNS / GROUP).filter(|group| unpainted >> group & 1 != 0) {
                for column in (0..GROUP).map(|cell| group * GROUP + cell) {
                    palette::paint(
                        &mut cells[column],
                        line.bitmap[column],
                        line.attributes[column],
                    );
                }
            }
        }
    }

    /// How many cells the ULA has read before a write that starts at `now`.
    fn cells_fetched(&self, now: u32) -> usize {
        let offset = now.saturating_sub(self.first_burst);
        let in_line = 2 * (offset % self.line).div_ceil(BURST) as usize;
        CELLS.min((offset / self.line) as usize * COLUMNS + in_line.min(COLUMNS))
    }
}
