//! The counters that move once a line, in which the two types differ most. The rules are those of
//! Longshot's *The Amstrad CPC CRTC Compendium*.

use super::*;

impl Crtc {
    pub(super) fn compare_displayed_rows(&mut self) {
        self.within_rows &= self.row != self.registers[VERTICAL_DISPLAYED];
    }

    pub(super) fn compare_vsync_position(&mut self) {
        if self.row == self.registers[VSYNC_POSITION] {
            self.vsync.get_or_insert(0);
        }
    }

    #[inline(always)]
    pub fn start_line(&mut self) {
        (self.column, self.within_columns) = (0, true);
        match self.kind {
            // With one character to the line, type 0 never gets as far as counting it.
            CrtcType::Hitachi if self.registers[HORIZONTAL_TOTAL] == 0 => {}
            CrtcType::Hitachi => {
                self.count_vsync_line(self.registers[SYNC_WIDTHS] >> 4);
                self.count_hitachi_line();
            }
            CrtcType::Umc => {
                self.count_vsync_line(0);
                self.count_umc_line();
            }
        }
        self.address = self.line_address;
        self.ends_frame = self.on_last_line();
        self.settled_adjust = self.adjust_lines();
    }

    /// A `length` of 0 is 16.
    #[inline]
    fn count_vsync_line(&mut self, length: u8) {
        self.vsync = self.vsync.map(|count| (count + 1) & 15).filter(|&count| count != length);
    }

    /// Type 0 counts the extra lines as one more row, in its raster counter.
    #[inline]
    fn count_hitachi_line(&mut self) {
        if self.adjust.is_some() {
            self.raster = (self.raster + 1) & 31;
            self.adjust = Some(self.raster);
            if self.raster == self.settled_adjust.max(1) {
                self.start_frame();
            }
        } else if !self.ends_frame {
            self.count_raster();
        } else if self.settled_adjust != 0 || self.registers[HORIZONTAL_TOTAL] < 2 {
            // It is in a line's third character that the chip calls the extra lines off.
            self.adjust = Some(0);
            self.start_row(self.row + 1);
        } else {
            self.start_frame();
        }
    }

    /// Type 1 has a counter for the extra lines, and its rows go on meanwhile.
    #[inline(always)]
    fn count_umc_line(&mut self) {
        let count = self.adjust.map(|count| count + 1).or(self.on_last_line().then_some(0));
        self.adjust = count.map(|count| count & 31);
        match count == Some(self.adjust_lines()) {
            true => self.start_frame(),
            false => self.count_raster(),
        }
        // It takes the start address anew on each line of the first row, and of extra lines after that.
        let follows_first_row =
            self.row == 1 && self.adjust.is_some() && self.registers[VERTICAL_TOTAL] == 0;
        if self.row == 0 || follows_first_row {
            self.line_address = self.start_address();
        }
    }

    #[inline]
    fn count_raster(&mut self) {
        match self.raster == self.last_raster() {
            true => self.start_row(self.row + 1),
            false => self.raster = (self.raster + 1) & 31,
        }
    }

    fn start_frame(&mut self) {
        (self.adjust, self.within_rows) = (None, true);
        self.odd_field = !self.odd_field && self.registers[INTERLACE_AND_SKEW] & 1 != 0;
        self.line_address = self.start_address();
        self.start_row(0);
    }

    fn start_row(&mut self, row: u8) {
        let previous = std::mem::replace(&mut self.row, row & 127);
        self.raster = 0;
        self.compare_displayed_rows();
        if self.row != previous {
            self.compare_vsync_position();
        }
    }
}
