//! The window's pixels, and drawing on them. All that falls outside is cut off.

use super::font::{self, Glyph};
use super::{Rect, Size};
use typein_machine::Rgb;

#[derive(Default)]
pub(crate) struct Canvas {
    size: Size,
    pixels: Vec<Rgb>,
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

/// How text is written.
#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub colour: Rgb,
    /// Pixels for each dot of the font.
    pub size: i32,
    pub align: Align,
}

impl Canvas {
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// Makes it black, and of that size.
    pub(super) fn clear(&mut self, size: Size) {
        self.size = size;
        self.pixels.clear();
        self.pixels.resize((size.width * size.height) as usize, 0);
    }

    pub(super) fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [Rgb]> {
        let area = area.within(self.size.into());
        let rows = self.pixels.chunks_exact_mut(self.size.width.max(1) as usize);
        let rows = rows.skip(area.y as usize).take(area.height as usize);
        rows.map(move |row| &mut row[area.x as usize..area.right() as usize])
    }

    pub(super) fn fill(&mut self, area: Rect, colour: Rgb) {
        self.rows(area).for_each(|row| row.fill(colour));
    }

    /// With a square of side `corner` off each corner.
    pub(super) fn fill_rounded(&mut self, area: Rect, corner: i32, colour: Rgb) {
        self.fill(area.inset(corner, 0), colour);
        self.fill(area.inset(0, corner), colour);
    }

    pub(super) fn darken(&mut self, area: Rect) {
        self.rows(area)
            .for_each(|row| row.iter_mut().for_each(|pixel| *pixel = *pixel >> 2 & 0x3F3F3F));
    }

    /// One line, at half the height of `area`, and cut short to its width.
    pub(super) fn write(
        &mut self,
        text: &str,
        area: Rect,
        TextStyle { colour, size, align }: TextStyle,
    ) {
        let text = font::shorten(text, area.width / size);
        let spare = area.width - font::width(&text) * size;
        let mut x = match align {
            Align::Left => area.x,
            Align::Centre => area.x + spare / 2,
            Align::Right => area.x + spare,
        };
        let y = area.y + (area.height - font::HEIGHT * size) / 2;
        for glyph in text.chars().map(Glyph::of) {
            for &(across, down) in &glyph.dots {
                self.fill(Rect::new(x + across * size, y + down * size, size, size), colour);
            }
            x += glyph.advance() * size;
        }
    }

    /// Lines one below the other, around the middle of `area`.
    pub(super) fn write_lines(&mut self, lines: &[String], area: Rect, style: TextStyle) {
        let height = font::LINE_HEIGHT * style.size;
        let top = area.y + (area.height - height * lines.len() as i32) / 2;
        for (index, line) in (0..).zip(lines) {
            self.write(line, Rect { y: top + index * height, height, ..area }, style);
        }
    }
}

impl TextStyle {
    pub fn new(colour: Rgb, size: i32, align: Align) -> Self {
        Self { colour, size: size.max(1), align }
    }
}

/// Half way between two colours.
pub(super) fn mix(first: Rgb, second: Rgb) -> Rgb {
    (first & second) + ((first ^ second) >> 1 & 0x7F7F7F)
}

/// Five eighths as bright.
pub(super) fn dimmed(colour: Rgb) -> Rgb {
    (colour >> 1 & 0x7F7F7F) + (colour >> 3 & 0x1F1F1F)
}
