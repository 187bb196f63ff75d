//! The picture, of which a row is painted only when it has changed and somebody looks.

use super::gate_array::{BORDER, Inks, pen_of};
use super::monitor::{CELL, HEIGHT, WIDTH};
use super::palette::Tube;
use super::scan::{CELLS, InkChange, Scan};
use std::cell::Cell;
use typein_machine::{LazyPicture, Picture, Rgb};

/// Pixels for each byte of screen memory.
const BYTE: usize = CELL / 2;

#[derive(Debug, Default)]
pub struct Canvas {
    /// In this frame.
    pub has_changed: bool,
    picture: LazyPicture,
    is_painted: Cell<bool>,
    rows: Vec<Row>,
    tube: Tube,
    is_mid_frame: bool,
}

/// What the beam drew on a row of the picture.
#[derive(Clone, Debug)]
struct Row {
    scan: Scan,
    ink_changes: Vec<InkChange>,
    bytes: [u8; 2 * CELLS as usize],
    /// The bytes have changed since the row was last finished.
    stale: bool,
    is_painted: Cell<bool>,
}

/// A copy has no picture, unless it is made in the middle of a frame.
impl Clone for Canvas {
    fn clone(&self) -> Self {
        let rows = if self.is_mid_frame { self.rows.clone() } else { vec![] };
        Self { picture: LazyPicture::default(), is_painted: Cell::new(false), rows, ..*self }
    }
}

impl Canvas {
    pub fn picture(&self) -> &Picture {
        self.picture.get(|picture| {
            let is_new = picture.pixels.is_empty();
            if is_new && !self.rows.is_empty() {
                *picture = Picture::black(WIDTH, HEIGHT, 2);
            }
            picture.changed = self.has_changed;
            if self.is_painted.replace(true) && !is_new {
                return;
            }
            let mut brush = Brush { tube: self.tube, ..Brush::default() };
            for (row, pixels) in self.rows.iter().zip(picture.pixels.as_chunks_mut().0) {
                if !row.is_painted.replace(true) || is_new {
                    row.paint_shifted(&mut brush, pixels);
                }
            }
        })
    }

    pub fn start_frame(&mut self, tube: Tube) {
        self.picture.outdate();
        (self.has_changed, self.is_mid_frame) = (false, true);
        if self.rows.is_empty() || self.tube != tube {
            let (scan, ink_changes, is_painted) = (Scan::DARK, vec![], Cell::new(false));
            let row = Row { scan, ink_changes, bytes: [0; _], stale: false, is_painted };
            (self.rows, self.tube, self.has_changed) = (vec![row; HEIGHT], tube, true);
            self.is_painted.set(false);
        }
    }

    pub fn resume_frame(&mut self) {
        self.picture.outdate();
    }

    pub fn end_frame(&mut self) {
        self.is_mid_frame = false;
    }

    /// A row may have been left half read.
    pub fn distrust(&mut self) {
        self.rows.iter_mut().for_each(|row| row.stale = true);
    }

    /// The beam has read `bytes` on `row`, from `cell` on.
    #[inline(always)]
    pub fn read(&mut self, row: usize, cell: u32, bytes: &[u8]) {
        let Some(row) = self.rows.get_mut(row) else { return };
        let kept = &mut row.bytes[2 * cell as usize..][..bytes.len()];
        if differ(kept, bytes) {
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
            row.is_painted.set(false);
            self.is_painted.set(false);
            self.has_changed = true;
        }
    }

    /// The beam has flown back early.
    pub fn darken_from(&mut self, first: usize) {
        (first..HEIGHT).for_each(|row| self.finish_row(row, Scan::DARK, &[]));
    }
}

/// Quicker than a call to the library, for rows this short.
#[inline(always)]
fn differ(kept: &[u8], bytes: &[u8]) -> bool {
    let flipped = |kept: &[u8; 16], bytes: &[u8; 16]| {
        u128::from_ne_bytes(*kept) ^ u128::from_ne_bytes(*bytes)
    };
    let (Some(kept_last), Some(last)) = (kept.last_chunk(), bytes.last_chunk()) else {
        return kept != bytes;
    };
    let mut chunks = kept.as_chunks().0.iter().zip(bytes.as_chunks().0);
    flipped(kept_last, last) != 0 || chunks.any(|(kept, bytes)| flipped(kept, bytes) != 0)
}

impl Row {
    fn paint_shifted(&self, brush: &mut Brush, pixels: &mut [Rgb; WIDTH]) {
        if self.scan.shift == 0 {
            self.paint(brush, pixels.as_chunks_mut().0);
        } else {
            let mut wide = [[0; BYTE]; (WIDTH + CELL) / BYTE];
            self.paint(brush, &mut wide);
            pixels.copy_from_slice(&wide.as_flattened()[self.scan.shift.into()..][..WIDTH]);
        }
    }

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
    /// The mode and the pens' inks.
    loaded: Option<(u8, [u8; BORDER])>,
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
        let [pens @ .., _] = *inks;
        if self.loaded.replace((mode, pens)) != Some((mode, pens)) {
            let colours = pens.map(|ink| self.colour(ink));
            for (pixel, pen) in
                self.patterns.as_flattened_mut().iter_mut().zip(tables.pens.as_flattened())
            {
                *pixel = colours[usize::from(pen & 15)];
            }
        }
        for (pixels, &byte) in out.iter_mut().zip(bytes) {
            let [left, right] = tables.patterns[usize::from(byte)];
            pixels[..BYTE / 2].copy_from_slice(&self.patterns[usize::from(left & 15)]);
            pixels[BYTE / 2..].copy_from_slice(&self.patterns[usize::from(right & 15)]);
        }
    }
}
