//! Reads the screen as characters.

use crate::charset::{self, QUADRANTS};
use crate::memory::Memory;
use crate::rom::{basic48, variable};
use crate::video::layout::{self, COLUMNS, ROWS};
use crate::video::{Video, palette};
use typein_machine::{Cell, Font, TextScreen};

pub fn read(memory: &Memory, video: &Video) -> TextScreen {
    let font = font(memory);
    let cell = |index: usize| {
        let (line, column) = (index / COLUMNS * 8, index % COLUMNS);
        let attribute = memory.screen()[layout::attributes_of_line(line) + column];
        let (ink, paper) = palette::ink_and_paper(attribute & video.attribute_mask());
        if ink == paper {
            return Cell { character: Some(' '), bitmap: [0; 8], ink, paper };
        }
        let bitmap = std::array::from_fn(|down| {
            memory.screen()[layout::bitmap_of_line(line + down) + column]
        });
        font.read(bitmap, ink, paper)
    };
    TextScreen {
        columns: COLUMNS,
        cells: (0..ROWS * COLUMNS).map(cell).collect(),
        border: palette::colour(video.border_colour(), false),
    }
}

/// The ROM's font, the block graphics, and then whatever font `CHARS` points to.
fn font(memory: &Memory) -> Font {
    let codes = || (32..128).map(|code: u8| (8 * u16::from(code), charset::character(code)));
    let rom = &memory.basic_rom()[basic48::CHARS.into()..];
    let standard = codes().map(|(at, character)| {
        (std::array::from_fn(|line| rom[usize::from(at) + line]), character)
    });
    let blocks = (0..).map(quadrant_bitmap).zip(QUADRANTS).take(QUADRANTS.len());
    let current = memory.word(variable::CHARS);
    let own = codes().filter(|_| current != basic48::CHARS);
    let own = own.map(|(at, character)| (memory.array(current.wrapping_add(at)), character));
    Font::new(standard.chain(blocks).chain(own))
}

fn quadrant_bitmap(pattern: u8) -> [u8; 8] {
    let half = |bits: u8| ((bits & 1) * 0x0F) | ((bits >> 1 & 1) * 0xF0);
    std::array::from_fn(|line| half(if line < 4 { pattern } else { pattern >> 2 }))
}
