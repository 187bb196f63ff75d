//! The shapes that count as characters.

use crate::memory::Memory;
use typein_machine::Font;

/// Where every lower ROM keeps the shapes of its 256 characters.
const ROM_SHAPES: usize = 0x3800;

/// The ROM's font, and a program's own shapes for letters, digits and punctuation. Any other code
/// that is redefined is a graphic, and no longer the character that it was.
pub fn font(memory: &Memory, symbols: u16) -> Font {
    let shapes = memory.lower_rom()[ROM_SHAPES..].as_chunks::<8>().0.iter().copied();
    let rom: Vec<_> = shapes.zip(typein_text::cpc_characters()).collect();
    let (controls, printable) = rom.split_at(usize::from(b' '));
    let [first, flag] = memory.word(symbols).to_le_bytes();
    let redefined = (first.max(b'!')..=b'~').filter(|_| flag == 0xFF).map(|code| {
        let at = memory.word(symbols + 2).wrapping_add(8 * u16::from(code - first));
        (std::array::from_fn(|line| memory.byte(at.wrapping_add(line as u16))), char::from(code))
    });
    Font::new(printable.iter().copied().chain(redefined).chain(controls.iter().copied()))
}
