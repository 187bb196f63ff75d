//! The border, whose colour the ULA takes up every eight pixels.

use super::layout::{COLUMNS, HEIGHT, LINES, SIDE_COLUMNS, TOP_LINES, WIDTH};
use super::palette;
use crate::timing::Timing;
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
    shown: Vec<u8>,
    /// The colour of the whole border in the picture, if it has just one.
    shown_plain: Option<u8>,
}

impl Border {
    pub fn for_black_picture(timing: &Timing) -> Self {
        let top_left = timing.first_pixel - TOP_LINES as u32 * timing.line;
        let slots_in_line = (timing.line / SLOT) as usize;
        Self {
            first_slot_time: top_left - SIDE_COLUMNS as u32 * SLOT,
            slots_in_line,
            drawn: vec![0; HEIGHT * slots_in_line + STRIDE],
            marked: 0,
            shown: vec![0; HEIGHT * slots_in_line],
            shown_plain: Some(0),
        }
    }

    pub fn begin_frame(&mut self) {
        self.marked = 0;
    }

    /// The border had `colour` until `now`.
    #[inline]
    pub fn end_colour(&mut self, colour: u8, now: u32) {
        let slot = (now.saturating_sub(self.first_slot_time) / SLOT) as usize;
        self.mark_until(colour, slot.min(self.shown.len()));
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

    pub fn end_frame(&mut self, picture: &mut Picture, colour: u8) {
        let plain = (self.marked == 0).then_some(colour);
        if plain.is_none() || plain != self.shown_plain {
            self.mark_until(colour, self.shown.len());
            self.paint(picture);
        }
        self.shown_plain = plain;
    }

    fn paint(&mut self, picture: &mut Picture) {
        let drawn = self.drawn.chunks_exact(self.slots_in_line);
        let shown = self.shown.chunks_exact_mut(self.slots_in_line);
        let rows = picture.pixels.as_chunks_mut::<WIDTH>().0;
        for (line, ((drawn, shown), row)) in drawn.zip(shown).zip(rows).enumerate() {
            let (drawn, shown) = (&drawn[..VISIBLE_SLOTS], &mut shown[..VISIBLE_SLOTS]);
            let slots = row.as_chunks_mut().0;
            let mut paint_from = |first: usize| {
                let part = first..first + SIDE_COLUMNS;
                if drawn[part.clone()] != shown[part.clone()] {
                    picture.changed = true;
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
