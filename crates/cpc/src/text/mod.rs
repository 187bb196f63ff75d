//! Reads the characters off video memory, which holds only pixels.

mod charset;

use crate::firmware::RomTable;
use crate::memory::{Memory, Ram};
use crate::video::Video;
use crate::video::crtc;
use crate::video::gate_array::{BORDER, pens_in, ram_address};

use typein_machine::{Cell, Font, Rgb, TextScreen};

/// The most that a monitor shows.
const MAX_COLUMNS: u8 = 50;
const MAX_ROWS: usize = 36;

/// How many bytes wide a character is in each mode.
const BYTES_WIDE: [usize; 4] = [4, 2, 1, 4];
/// Where in a byte, from the left, each bit of its first pixel's pen is. The other pixels' follow.
const PEN_BITS: [u32; 4] = [0, 4, 2, 6];

/// A character's 64 pixels: one word for each bit of their pens, the top left in its top bit.
#[derive(Clone, Copy, Default, PartialEq)]
struct Planes([u64; 4]);

pub fn read(memory: &Memory, video: &Video, rom: &RomTable) -> TextScreen {
    let rows = pixel_rows(memory.ram(), video);
    let mut cells_of_pen = [0; 16];
    rows.iter().flatten().for_each(|planes| cells_of_pen[planes.corner_pen()] += 1);
    let colours = video.gate_array.inks.map(|ink| video.tube.colours()[usize::from(ink & 31)]);
    let reader = Reader { font: charset::font(memory, rom.symbols), colours, cells_of_pen };
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let mut cells = Vec::with_capacity(columns * rows.len());
    for row in &rows {
        for alike in row.chunk_by(|a, b| a == b) {
            cells.extend(std::iter::repeat_n(reader.cell(&alike[0]), alike.len()));
        }
        cells.resize(cells.len() + columns - row.len(), reader.cell(&Planes::default()));
    }
    TextScreen { columns, cells, border: colours[BORDER] }
}

/// The screen that the CRTC's registers describe, in rows of eight lines.
fn pixel_rows(ram: &Ram, video: &Video) -> Vec<Vec<Planes>> {
    let crtc = &video.crtc;
    let rows_shown = crtc.registers[crtc::VERTICAL_DISPLAYED];
    let rasters = usize::from(crtc.registers[crtc::MAX_RASTER]) + 1;
    let rows = (usize::from(rows_shown) * rasters / 8).clamp(1, MAX_ROWS);
    let width = 2 * u16::from(crtc.registers[crtc::HORIZONTAL_DISPLAYED].min(MAX_COLUMNS));
    let read_row = |row: usize| {
        let mode = video.mode_of_row(8 * row / rasters);
        let lines: [_; 8] = std::array::from_fn(|line| {
            let line = 8 * row + line;
            (crtc.row_address((line / rasters) as u8), (line % rasters) as u8)
        });
        let column = |byte: u16| {
            let address = |(start, raster): (u16, u8)| {
                ram_address(start.wrapping_add(byte / 2), raster) | byte & 1
            };
            lines
                .iter()
                .fold(0, |bytes, &line| bytes << 8 | u64::from(ram[usize::from(address(line))]))
        };
        let columns: Vec<u64> = (0..width).map(column).collect();
        let cells = columns.chunks_exact(BYTES_WIDE[usize::from(mode)]);
        cells.map(|columns| Planes::new(mode, columns)).collect()
    };
    (0..rows).map(read_row).collect()
}

impl Planes {
    /// Each of `columns` is eight bytes of screen memory, one above the other.
    fn new(mode: u8, columns: &[u64]) -> Self {
        let pixels = 8 / columns.len();
        let leftmost = u64::from_ne_bytes([0xFF << (8 - pixels); 8]);
        let mut planes = Self::default();
        for (plane, offset) in
            planes.0.iter_mut().zip(PEN_BITS).take(pens_in(mode).ilog2() as usize)
        {
            for (index, column) in columns.iter().enumerate() {
                *plane |= (column << offset & leftmost) >> (index * pixels);
            }
        }
        planes
    }

    /// The pen of the pixel at a bit.
    fn pen(&self, bit: u32) -> usize {
        self.0.iter().rev().fold(0, |pen, plane| pen << 1 | (plane >> bit & 1) as usize)
    }

    /// Few characters reach the bottom right corner, so it is mostly paper.
    fn corner_pen(&self) -> usize {
        self.pen(0)
    }

    /// Each pen that is used, with its pixels.
    fn pens(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        let mut left = u64::MAX;
        std::iter::from_fn(move || {
            let pen = self.pen(left.checked_ilog2()?);
            let matches = |bit: usize| if pen >> bit & 1 == 0 { !self.0[bit] } else { self.0[bit] };
            let pixels = (0..4).map(matches).fold(u64::MAX, |all, some| all & some);
            left &= !pixels;
            Some((pen, pixels))
        })
    }
}

struct Reader {
    font: Font,
    colours: [Rgb; 17],
    /// How many cells seem to have each pen for their paper.
    cells_of_pen: [u32; 16],
}

impl Reader {
    /// The block graphics are each other's inverses, so the commonest paper is tried first. Then any
    /// one pen may be the paper of a multicoloured character, or the ink of one drawn over a picture.
    fn cell(&self, planes: &Planes) -> Cell {
        let pens = planes.pens();
        let likeliest = |without: Option<usize>| {
            let others = pens.clone().filter(|&(pen, _)| Some(pen) != without);
            others.max_by_key(|&(pen, _)| self.cells_of_pen[pen])
        };
        let on = |(paper, pixels): (usize, u64)| {
            let ink = likeliest(Some(paper)).map_or(paper ^ 1, |(pen, _)| pen);
            self.font.read((!pixels).to_be_bytes(), self.colours[ink], self.colours[paper])
        };
        let first = on(likeliest(None).expect("a cell has pixels"));
        if first.character.is_some() {
            return first;
        }
        pens.clone().map(on).find(|cell| cell.character.is_some()).unwrap_or(first)
    }
}
