//! Where the screen lies in its bank, and in the picture.

const ATTRIBUTES: usize = 0x1800;
pub const END: usize = 0x1B00;

pub const COLUMNS: usize = 32;
pub const ROWS: usize = 24;
pub const LINES: usize = ROWS * 8;

pub const SIDE_COLUMNS: usize = 4;
pub const TOP_LINES: usize = 24;
pub const WIDTH: usize = (COLUMNS + 2 * SIDE_COLUMNS) * 8;
pub const HEIGHT: usize = LINES + 2 * TOP_LINES;

pub fn bitmap_of_line(line: usize) -> usize {
    (line & 0xC0) << 5 | (line & 7) << 8 | (line & 0x38) << 2
}

pub fn attributes_of_line(line: usize) -> usize {
    ATTRIBUTES | (line & 0xF8) << 2
}

/// The row of characters that a byte of the screen shows in.
pub fn row_of(offset: usize) -> u32 {
    (if offset < ATTRIBUTES { offset >> 8 & 0x18 | offset >> 5 & 7 } else { offset >> 5 & 0x1F })
        as u32
}
