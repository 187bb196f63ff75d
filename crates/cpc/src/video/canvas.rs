//! The picture, of which a row is painted only when it differs from the frame before.

use super::gate_array::{BORDER, Inks, pen_of};
use super::monitor::{CELL, HEIGHT, WIDTH};
use super::palette::Tube;
use super::scan::{CELLS, InkChange, Scan};
use typein_machine::{Picture, Rgb};

/// Pixels for each byte of screen memory.
const BYTE: usize = CELL / 2;

#[derive(Debug, Default)]
pub struct Canvas {
    pub picture: Picture,
    rows: Vec<Row>,
    brush: Brush,
    is_mid_frame: bool,
}

/// What a row of the picture was painted from.
#[derive(Clone, Debug)]
struct Row {
    scan: Scan,
    ink_changes: Vec<InkChange>,
    bytes: [u8; 2 * CELLS as usize],
    stale: bool,
}

/// A copy has no picture. In the middle of a frame, it keeps what the rows were painted from.
impl Clone for Canvas {
    fn clone(&self) -> Self {
        let rows = if self.is_mid_frame { self.rows.clone() } else { vec![] };
        let brush = Brush { tube: self.brush.tube, ..Brush::default() };
        Self { picture: Picture::default(), rows, brush, is_mid_frame: self.is_mid_frame }
    }
}

impl Canvas {
    pub fn start_frame(&mut self, tube: Tube) {
        (self.picture.changed, self.is_mid_frame) = (false, true);
        if self.picture.pixels.is_empty() || self.brush.tube != tube {
            let row = Row { scan: Scan::DARK, ink_changes: vec![], bytes: [0; _], stale: false };
            self.rows = vec![row; HEIGHT];
            self.picture = Picture::black(WIDTH, HEIGHT, 2);
            self.brush = Brush { tube, ..Brush::default() };
        }
    }

    pub fn resume_frame(&mut self) {
        if self.picture.pixels.is_empty() {
            self.picture = Picture::black(WIDTH, HEIGHT, 2);
            (0..self.rows.len()).for_each(|row| self.paint_row(row));
        }
    }

    pub fn end_frame(&mut self) {
        self.is_mid_frame = false;
    }

    /// A row may have been left half read.
    pub fn distrust(&mut self) {
        self.rows.iter_mut().for_each(|row| row.stale = true);
    }

    /// The beam has read `bytes` on `row`, from `cell` on.
    #[inline]
    pub fn read(&mut self, row: usize, cell: u32, bytes: &[u8]) {
        let Some(row) = self.rows.get_mut(row) else { return };
        let kept = &mut row.bytes[2 * cell as usize..][..bytes.len()];
        if kept != bytes {
            kept.copy_from_slice(bytes);
            row.stale = true;
        }
    }

    #[inline(always)]
    pub fn finish_row(&mut self, index: usize, scan: Scan, ink_changes: &[InkChange]) {
        let Some(row) = self.rows.get_mut(index) else { return };
        let scan = scan.without_unused_pens();
        if row.stale || row.scan != scan || !row.ink_changes.iter().eq(ink_changes) {
            (row.scan, row.stale) = (scan, false);
            ink_changes.clone_into(&mut row.ink_changes);
            self.paint_row(index);
        }
    }

    /// The beam has flown back early.
    pub fn darken_from(&mut self, first: usize) {
        (first..HEIGHT).for_each(|row| self.finish_row(row, Scan::DARK, &[]));
    }

    #[inline(never)]
    fn paint_row(&mut self, index: usize) {
        let (row, pixels) = (&self.rows[index], &mut self.picture.pixels[index * WIDTH..][..WIDTH]);
        self.picture.changed = true;
        if row.scan.shift == 0 {
            row.paint(&mut self.brush, pixels.as_chunks_mut().0);
        } else {
            let mut wide = [[0; BYTE]; (WIDTH + CELL) / BYTE];
            row.paint(&mut self.brush, &mut wide);
            pixels.copy_from_slice(&wide.as_flattened()[row.scan.shift.into()..][..WIDTH]);
        }
    }
}

impl Row {
    fn paint(&self, brush: &mut Brush, out: &mut [[Rgb; BYTE]]) {
        let Scan { displayed, mode: [low, high], .. } = self.scan;
        // Pixels leave the gate array a cell after they were addressed, but blanking is at once.
        let blanked = self.scan.blanked >> 1;
        let masks = [displayed, blanked, low, high];
        let last_of_runs = masks.iter().fold(1 << 63, |edges, mask| edges | (mask ^ mask >> 1));
        let mut inks = self.scan.inks();
        let mut changes = self.ink_changes.iter().peekable();
        let mut start = 0;
        while start < out.len() {
            while let Some(change) = changes.next_if(|c| usize::from(c.position) <= start) {
                inks[usize::from(change.pen)] = change.ink;
            }
            let cell = start as u32 / 2;
            let run_end = 2 * (cell + (last_of_runs >> cell).trailing_zeros() + 1) as usize;
            let next_change = changes.peek().map_or(out.len(), |change| change.position.into());
            let run = start..run_end.min(next_change).min(out.len());
            start = run.end;
            if blanked >> cell & 1 != 0 {
                out[run].fill([0; BYTE]);
            } else if displayed >> cell & 1 == 0 {
                out[run].fill([brush.colour(inks[BORDER]); BYTE]);
            } else {
                brush.paint(
                    self.scan.mode_at(cell),
                    &inks,
                    &self.bytes[run.clone()],
                    &mut out[run],
                );
            }
        }
    }
}

/// Turns bytes into pixels. In every mode, each half of a byte's pixels hangs on four of its bits,
/// so sixteen patterns serve, which are quick to make anew when an ink changes.
#[derive(Debug, Default)]
struct Brush {
    tube: Tube,
    loaded: Option<(u8, Inks)>,
    patterns: [[Rgb; BYTE / 2]; 16],
}

/// For each mode, the bits of a byte that make its left half, and how far right the others lie.
const HALVES: [([u8; 4], u8); 4] =
    [([7, 5, 3, 1], 1), ([7, 6, 3, 2], 2), ([7, 6, 5, 4], 4), ([7, 5, 3, 1], 1)];

struct ModeTables {
    /// The patterns of each byte's two halves.
    patterns: [[u8; 2]; 256],
    /// The pens of each pattern.
    pens: [[u8; BYTE / 2]; 16],
}

static MODES: std::sync::LazyLock<[ModeTables; 4]> =
    std::sync::LazyLock::new(|| [0, 1, 2, 3].map(ModeTables::new));

impl ModeTables {
    fn new(mode: u8) -> Self {
        let (bits, distance) = HALVES[usize::from(mode)];
        let pattern = |byte: u8| bits.iter().fold(0, |pattern, bit| pattern << 1 | byte >> bit & 1);
        let mut tables = Self { patterns: [[0; 2]; 256], pens: [[0; BYTE / 2]; 16] };
        for byte in 0..=255 {
            tables.patterns[usize::from(byte)] = [pattern(byte), pattern(byte << distance)];
            tables.pens[usize::from(pattern(byte))] = [0, 1, 2, 3].map(|x| pen_of(mode, byte, x));
        }
        tables
    }
}

impl Brush {
    fn colour(&self, ink: u8) -> Rgb {
        self.tube.colours()[usize::from(ink & 31)]
    }

    fn paint(&mut self, mode: u8, inks: &Inks, bytes: &[u8], out: &mut [[Rgb; BYTE]]) {
        let tables = &MODES[usize::from(mode)];
        if self.loaded != Some((mode, *inks)) {
            self.loaded = Some((mode, *inks));
            let colours = inks.map(|ink| self.colour(ink));
            self.patterns = tables.pens.map(|pens| pens.map(|pen| colours[usize::from(pen & 15)]));
        }
        for (pixels, &byte) in out.iter_mut().zip(bytes) {
            let [left, right] = tables.patterns[usize::from(byte)];
            pixels[..BYTE / 2].copy_from_slice(&self.patterns[usize::from(left & 15)]);
            pixels[BYTE / 2..].copy_from_slice(&self.patterns[usize::from(right & 15)]);
        }
    }
}
