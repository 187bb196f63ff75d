//! The ULA's picture.

mod border;
pub mod layout;
pub mod palette;
mod paper;

use crate::memory::Page;
use crate::timing::Timing;
use border::Border;
use paper::Paper;
use typein_machine::{LazyPicture, Picture};

/// Flashing cells swap their colours after this many frames.
const FLASH_FRAMES: u8 = 16;

pub struct Video {
    timing: &'static Timing,
    border_colour: u8,
    frames: u8,
    in_frame: bool,
    picture: LazyPicture,
    paper: Paper,
    border: Border,
}

/// A copy that is made between frames has no picture until its first frame begins.
impl Clone for Video {
    fn clone(&self) -> Self {
        let (paper, border) = match self.in_frame {
            true => (self.paper.clone(), self.border.clone()),
            false => Default::default(),
        };
        Self { picture: LazyPicture::default(), paper, border, ..*self }
    }
}

impl Video {
    pub fn new(timing: &'static Timing) -> Self {
        let (picture, (paper, border)) = (LazyPicture::default(), black(timing));
        Self { timing, border_colour: 0, frames: 0, in_frame: false, picture, paper, border }
    }

    pub fn picture(&self) -> &Picture {
        self.picture.get(|picture| {
            let is_new = picture.pixels.is_empty();
            if self.paper.is_blank_copy() {
                return;
            } else if is_new {
                *picture = Picture::black(layout::WIDTH, layout::HEIGHT, 1);
            }
            picture.changed = self.has_changed();
            self.paper.paint(picture, is_new);
            self.border.paint(picture, is_new);
        })
    }

    /// In this frame.
    pub fn has_changed(&self) -> bool {
        self.paper.has_changed || self.border.has_changed
    }

    /// Due before each run.
    pub fn outdate_picture(&mut self) {
        self.picture.outdate();
    }

    pub fn border_colour(&self) -> u8 {
        self.border_colour
    }

    /// Clears an attribute's FLASH bit unless the colours are swapped just now.
    pub fn attribute_mask(&self) -> u8 {
        if self.frames & FLASH_FRAMES == 0 { !palette::FLASH } else { !0 }
    }

    /// The whole screen is new.
    pub fn restart(&mut self, border_colour: u8) {
        (self.border_colour, self.frames, self.in_frame) = (border_colour, 0, false);
        self.paper.invalidate();
    }

    /// The screen's memory has changed, and not by the CPU.
    pub fn memory_changed(&mut self) {
        self.paper.invalidate();
    }

    pub fn begin_frame(&mut self) {
        (self.paper.has_changed, self.border.has_changed, self.in_frame) = (false, false, true);
        if self.paper.is_blank_copy() {
            (self.paper, self.border) = black(self.timing);
            self.paper.has_changed = true;
        }
        self.frames = self.frames.wrapping_add(1);
        self.paper.begin_frame(self.attribute_mask());
        self.border.begin_frame();
    }

    /// A byte of the screen has been written. False, with nothing done, if the picture still needs
    /// the screen as it was before.
    #[inline]
    pub fn note_write(&mut self, offset: usize, now: u32) -> bool {
        self.paper.note_write(offset, now)
    }

    /// A byte of the screen is about to change.
    #[inline]
    pub fn before_write(&mut self, screen: &Page, offset: usize, now: u32) {
        self.paper.before_write(screen, offset, now);
    }

    /// The ULA is about to turn from this screen to the other.
    pub fn before_switch(&mut self, screen: &Page, now: u32) {
        self.paper.before_switch(screen, now);
    }

    #[inline]
    pub fn set_border(&mut self, colour: u8, now: u32) {
        if colour != self.border_colour {
            self.border.end_colour(self.border_colour, now);
            self.border_colour = colour;
        }
    }

    pub fn end_frame(&mut self, screen: &Page) {
        self.paper.end_frame(screen);
        self.border.end_frame(self.border_colour);
        self.in_frame = false;
    }
}

fn black(timing: &Timing) -> (Paper, Border) {
    (Paper::black(timing), Border::black(timing))
}
