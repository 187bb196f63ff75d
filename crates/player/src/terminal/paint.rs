//! Sends the terminal only the cells that have changed.

use super::grid::Grid;
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Color, Colors, Print, SetColors};
use std::io;
use typein_machine::Rgb;
use typein_session::screenshot::components;

/// The levels of each primary in the 6x6x6 cube of a 256-colour terminal, which starts at 16.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

pub(super) struct Painter {
    shown: Grid,
    true_colour: bool,
}

impl Painter {
    pub fn new() -> Self {
        // The games cannot be played without their colours.
        crossterm::style::force_color_output(true);
        let depth = std::env::var("COLORTERM").unwrap_or_default();
        Self {
            shown: Grid::default(),
            true_colour: matches!(depth.as_str(), "truecolor" | "24bit"),
        }
    }

    pub fn paint(&mut self, grid: Grid) -> io::Result<()> {
        let size = |grid: &Grid| (grid.rows.len(), grid.rows.first().map(Vec::len));
        let resized = size(&grid) != size(&self.shown);
        let mut codes = Vec::new();
        let (mut cursor, mut colours) = (None, None);
        for (row, glyphs) in grid.rows.iter().enumerate() {
            for (column, glyph) in glyphs.iter().enumerate() {
                if !resized && self.shown.rows[row][column] == *glyph {
                    continue;
                }
                if cursor.replace((column + 1, row)) != Some((column, row)) {
                    queue!(codes, MoveTo(column as u16, row as u16))?;
                }
                if colours.replace((glyph.ink, glyph.paper)) != Some((glyph.ink, glyph.paper)) {
                    queue!(
                        codes,
                        SetColors(Colors::new(self.colour(glyph.ink), self.colour(glyph.paper)))
                    )?;
                }
                queue!(codes, Print(glyph.character))?;
            }
        }
        self.shown = grid;
        if codes.is_empty() { Ok(()) } else { crate::console::print(codes) }
    }

    fn colour(&self, colour: Rgb) -> Color {
        let [r, g, b] = components(colour);
        let nearest =
            |level: u8| (0..6u8).min_by_key(|&step| CUBE_LEVELS[usize::from(step)].abs_diff(level));
        match self.true_colour {
            true => Color::Rgb { r, g, b },
            false => {
                let steps = [r, g, b].into_iter().filter_map(nearest);
                Color::AnsiValue(16 + steps.fold(0, |index, step| index * 6 + step))
            }
        }
    }
}
