//! Draws the machine's keyboard, with all that is printed on it.

use super::canvas::{Align, Canvas, TextStyle, mix};
use super::{Point, Rect, Size, font, theme};
use typein_machine::{KeyCap, Keys, Rgb};

const RUBBER: Rgb = 0x4A5868;
const PLASTIC: Rgb = 0x3A3D47;
/// The height of a row whose legends are written at one pixel a dot.
const PLAIN_ROW_HEIGHT: i32 = 52;

/// The keys that stand out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Highlight {
    pub down: Keys,
    /// The index of the cap that a gamepad is on.
    pub cursor: Option<usize>,
}

pub(crate) struct KeyboardLayout {
    caps: &'static [KeyCap],
    room: Rect,
    corner: Point,
    /// A quarter of an ordinary key.
    quarter: Size,
    /// Whether there is print above and below the keys.
    has_legends: bool,
}

impl KeyboardLayout {
    pub(super) fn new(caps: &'static [KeyCap], room: Rect) -> Self {
        let extent = |edge: fn(&KeyCap) -> u8| i32::from(caps.iter().map(edge).max().unwrap_or(1));
        let (across, down) = (extent(|cap| cap.x + cap.width), extent(|cap| cap.y + cap.height));
        let height = ((room.height - 6) / down).min((room.width - 6) / across).max(1);
        let quarter = Size { width: ((room.width - 6) / across).clamp(1, height * 5 / 4), height };
        let area =
            room.centre(Size { width: across * quarter.width, height: down * quarter.height });
        let has_legends = caps.iter().any(|cap| !cap.above.is_empty());
        Self { caps, room, corner: Point { x: area.x, y: area.y }, quarter, has_legends }
    }

    pub fn cap_at(&self, point: Point) -> Option<&'static KeyCap> {
        self.caps.iter().find(|cap| self.cell(cap).contains(point))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, highlight: Highlight) {
        canvas.fill(self.room, theme::PANEL);
        let size = (4 * self.quarter.height / PLAIN_ROW_HEIGHT).max(1);
        for (index, cap) in self.caps.iter().enumerate() {
            let cell = self.cell(cap);
            let has_room = self.has_legends && cell.height >= PLAIN_ROW_HEIGHT;
            let face =
                if has_room { cell.inset(2 * size, 12 * size) } else { cell.inset(size, size) };
            if highlight.cursor == Some(index) {
                canvas.fill_rounded(face.inset(-2 * size, -2 * size), size, theme::ACCENT);
            }
            let colour =
                if highlight.down.overlaps(cap.key) { theme::SELECTED } else { self.colour(cap) };
            canvas.fill_rounded(face, size, mix(colour, 0));
            let face = Rect { height: face.height - 2 * size, ..face };
            canvas.fill_rounded(face, size, colour);
            match has_room {
                true => draw_legends(canvas, cap, face, size),
                false => draw_labels(canvas, cap, face, size),
            }
        }
    }

    fn cell(&self, cap: &KeyCap) -> Rect {
        let [x, width] =
            [cap.x, cap.width].map(|quarters| i32::from(quarters) * self.quarter.width);
        let [y, height] =
            [cap.y, cap.height].map(|quarters| i32::from(quarters) * self.quarter.height);
        Rect::new(self.corner.x + x, self.corner.y + y, width, height)
    }

    fn colour(&self, cap: &KeyCap) -> Rgb {
        match cap.name {
            _ if self.has_legends => RUBBER,
            "escape" => 0xB5302B,
            "enter" | "small-enter" => 0x2A6BA8,
            "tab" | "caps-lock" | "shift" | "right-shift" | "control" | "backspace" | "copy" => {
                0x2A7F46
            }
            _ => PLASTIC,
        }
    }
}

/// As on a Spectrum: a letter, a red symbol and a keyword, with more above and below.
fn draw_legends(canvas: &mut Canvas, cap: &KeyCap, face: Rect, size: i32) {
    let line = |y| Rect::new(face.x - 4 * size, y, face.width + 8 * size, 9 * size);
    let above = if cap.keyword.is_empty() { theme::TEXT } else { theme::GREEN };
    canvas.write(cap.above, line(face.y - 10 * size), TextStyle::new(above, size, Align::Centre));
    canvas.write(
        cap.below,
        line(face.bottom() + 3 * size),
        TextStyle::new(theme::RED, size, Align::Centre),
    );
    if cap.symbol.is_empty() {
        return draw_labels(canvas, cap, face, size);
    }
    let inside = face.inset(3 * size, 2 * size);
    let upper = Rect { height: inside.height - 8 * size, ..inside };
    canvas.write(cap.label, upper, TextStyle::new(theme::TEXT, 2 * size, Align::Left));
    let symbol_size = if cap.symbol.chars().count() == 1 { 2 * size } else { size };
    canvas.write(cap.symbol, upper, TextStyle::new(0xFF9A8F, symbol_size, Align::Right));
    let lower = Rect { y: upper.bottom(), height: 9 * size, ..inside };
    canvas.write(cap.keyword, lower, TextStyle::new(theme::TEXT, size, Align::Left));
}

/// A name, word under word, or a character and the one that goes with it.
fn draw_labels(canvas: &mut Canvas, cap: &KeyCap, face: Rect, size: i32) {
    let is_large = cap.label.chars().count() == 1 && face.height >= 3 * font::HEIGHT * size;
    let style = TextStyle::new(theme::TEXT, if is_large { 2 * size } else { size }, Align::Centre);
    if cap.symbol.chars().count() != 1 {
        let colour = if cap.name == "symbol-shift" { 0xFF9A8F } else { style.colour };
        let words: Vec<String> = cap.label.split(' ').map(str::to_owned).collect();
        return canvas.write_lines(&words, face, TextStyle { colour, ..style });
    }
    let inside = face.inset(face.width / 8, 0);
    canvas.write(cap.label, inside, TextStyle { align: Align::Left, ..style });
    canvas.write(
        cap.symbol,
        inside,
        TextStyle { align: Align::Right, colour: theme::ACCENT, ..style },
    );
}
