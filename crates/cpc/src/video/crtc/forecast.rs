//! What follows from the CRTC's registers as long as none is written.
//!
//! The CPU may run until the next sync that matters. Each such forecast is in characters from now.
//! It is never too late, and for an ordinary frame it is exact.

use super::*;

impl Crtc {
    /// Whether a write to the selected register may prove a forecast wrong.
    pub fn selected_moves_syncs(&self) -> bool {
        !matches!(self.selected.into(), HORIZONTAL_DISPLAYED | VERTICAL_DISPLAYED | 10..)
    }

    /// Until the end of the `count`th HSYNC from now, one in progress included.
    pub fn until_hsync_ends(&self, count: u32) -> u32 {
        let still_to_start = match self.hsync_left() {
            Some(left) if count == 1 => return left,
            Some(_) => count - 1,
            None => count,
        };
        let position = u32::from(self.registers[HSYNC_POSITION]);
        let first = match self.until_column(HSYNC_POSITION) {
            _ if self.hsync_width() == 0 => return NEVER,
            in_this_line if in_this_line < self.line_left() => in_this_line,
            _ if position < self.line_length() => self.line_left() + position,
            _ => return NEVER,
        };
        first + (still_to_start - 1) * self.line_length() + u32::from(self.hsync_width())
    }

    pub fn until_vsync_starts(&self) -> u32 {
        let [row, last_row, sync_row] =
            [self.row, self.registers[VERTICAL_TOTAL], self.registers[VSYNC_POSITION]]
                .map(u32::from);
        let (lines_in_row, rows_in_frame) = match self.ends_frame || self.adjust.is_some() {
            true => (0, 0),
            false => (
                u32::from(self.last_raster().saturating_sub(self.raster)),
                last_row.checked_sub(row).unwrap_or(127 - row),
            ),
        };
        let in_next_frame = rows_in_frame + sync_row;
        let rows =
            sync_row.checked_sub(row + 1).map_or(in_next_frame, |rows| rows.min(in_next_frame));
        let lines = lines_in_row + rows * (u32::from(self.last_raster()) + 1);
        self.line_left() + lines * self.line_length()
    }

    pub fn until_vsync_changes(&self) -> u32 {
        if self.vsync.is_some() { self.line_left() } else { self.until_vsync_starts() }
    }

    /// Puts the counters at a place in a frame that has had the same registers throughout.
    pub fn move_to(&mut self, column: u8, raster: u8, row: u8) {
        (self.column, self.raster, self.row) = (column, raster, row);
        self.within_columns = column < self.registers[HORIZONTAL_DISPLAYED];
        self.within_rows = row < self.registers[VERTICAL_DISPLAYED];
        self.address = self.row_address(row).wrapping_add(column.into());
        let row_is_done = !self.within_columns && raster == self.last_raster();
        self.line_address = self.row_address(row + u8::from(row_is_done));
        self.ends_frame = self.on_last_line();
        self.settled_adjust = self.adjust_lines();
    }

    pub fn row_address(&self, row: u8) -> u16 {
        let offset = u16::from(row) * u16::from(self.registers[HORIZONTAL_DISPLAYED]);
        self.start_address().wrapping_add(offset)
    }

    /// Lines since VSYNC began, in a frame that has one and keeps its registers throughout.
    pub fn lines_since_vsync(&self) -> Option<u16> {
        let line = |row: u8| u16::from(row) * (u16::from(self.last_raster()) + 1);
        let [last_row, sync_row] = [VERTICAL_TOTAL, VSYNC_POSITION].map(|r| self.registers[r]);
        let total = line(last_row + 1) + u16::from(self.adjust_lines());
        (sync_row <= last_row)
            .then(|| (line(self.row) + u16::from(self.raster) + total - line(sync_row)) % total)
    }

    pub fn line_length(&self) -> u32 {
        u32::from(self.registers[HORIZONTAL_TOTAL]) + 1
    }
}
