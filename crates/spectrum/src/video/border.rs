//! The border, whose colour the ULA takes up every eight pixels.

use super::layout::{COLUMNS, HEIGHT, LINES, SIDE_COLUMNS, TOP_LINES, WIDTH};
use super::palette;
use crate::timing::Timing;
use std::cell::{Cell, RefCell};
use typein_machine::{Picture, Rgb};

/// A slot is eight pixels wide.
const SLOT: u32 = 4;
const VISIBLE_SLOTS: usize = WIDTH / 8;
/// A change marks this many slots at a stroke, which is quicker than marking just enough.
const STRIDE: usize = 32;

#[derive(Clone, Default)]
pub struct Border {
    first_slot_time: u32,
    slots_in_line: usize,
    /// The colour that the beam drew in each slot of this frame, up to `marked`.
    drawn: Vec<u8>,
    marked: usize,
    /// The same for the last whole frame, and for the picture.
    shown: Vec<u8>,
    painted: RefCell<Vec<u8>>,
    is_painted: Cell<bool>,
    /// The colour of the whole border in the last frame, if it had just one.
    shown_plain: Option<u8>,
    pub has_changed: bool,
}

impl Border {
    pub fn black(timing: &Timing) -> Self {
        let top_left = timing.first_pixel - TOP_LINES as u32 * timing.line;
        let slots_in_line = (timing.line / SLOT) as usize;
        Self {
            first_slot_time: top_left - SIDE_COLUMNS as u32 * SLOT,
            slots_in_line,
            drawn: vec![0; HEIGHT * slots_in_line + STRIDE],
            shown: vec![0; HEIGHT * slots_in_line + STRIDE],
            shown_plain: Some(0),
            ..Self::default()
        }
    }

    fn slots(&self) -> usize {
        HEIGHT * self.slots_in_line
    }

    pub fn begin_frame(&mut self) {
        self.marked = 0;
    }

    /// The border had `colour` until `now`.
    #[inline]
    pub fn end_colour(&mut self, colour: u8, now: u32) {
        let slot = (now.saturating_sub(self.first_slot_time) / SLOT) as usize;
        self.mark_until(colour, slot.min(self.slots()));
    }

    #[inline]
    fn mark_until(&mut self, colour: u8, end: usize) {
        if end > self.marked + STRIDE {
            self.drawn[self.marked..end].fill(colour);
        } else {
            self.drawn[self.marked..][..STRIDE].fill(colour);
        }
        self.marked = self.marked.max(end);
    }

    pub fn end_frame(&mut self, colour: u8) {
        let plain = (self.marked == 0).then_some(colour);
        if plain.is_none() || plain != self.shown_plain {
            self.mark_until(colour, self.slots());
            self.has_changed = self.drawn[..self.slots()] != self.shown[..self.slots()];
            *self.is_painted.get_mut() &= !self.has_changed;
            std::mem::swap(&mut self.drawn, &mut self.shown);
        }
        self.shown_plain = plain;
    }

    /// A picture that `is_new` is black.
    pub fn paint(&self, picture: &mut Picture, is_new: bool) {
        let mut painted = self.painted.borrow_mut();
        if is_new {
            *painted = vec![0; self.slots()];
        }
        if self.is_painted.replace(true) && !is_new {
            return;
        }
        let drawn = self.shown.chunks_exact(self.slots_in_line);
        let shown = painted.chunks_exact_mut(self.slots_in_line);
        let rows = picture.pixels.as_chunks_mut::<WIDTH>().0;
        for (line, ((drawn, shown), row)) in drawn.zip(shown).zip(rows).enumerate() {
            let (drawn, shown) = (&drawn[..VISIBLE_SLOTS], &mut shown[..VISIBLE_SLOTS]);
            let slots = row.as_chunks_mut().0;
            let mut paint_from = |first: usize| {
                let part = first..first + SIDE_COLUMNS;
                if drawn[part.clone()] != shown[part.clone()] {
                    part.for_each(|slot| slots[slot] = COLOURS[usize::from(drawn[slot] & 7)]);
                }
            };
            if (TOP_LINES..TOP_LINES + LINES).contains(&line) {
                paint_from(0);
                paint_from(SIDE_COLUMNS + COLUMNS);
            } else {
                (0..VISIBLE_SLOTS).step_by(SIDE_COLUMNS).for_each(paint_from);
            }
            shown.copy_from_slice(drawn);
        }
    }
}

static COLOURS: [[Rgb; 8]; 8] = {
    let mut colours = [[0; 8]; 8];
    let mut number = 0;
    while number < 8 {
        colours[number] = [palette::colour(number as u8, false); 8];
        number += 1;
    }
    colours
};
