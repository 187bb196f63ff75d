//! Draws what is said over the picture. It keeps to the border where it can.

use super::canvas::{Align, Canvas, TextStyle};
use super::{Rect, Size, font, theme};
use typein_machine::Rgb;

const MAX_LINES: usize = 4;
const PADDING: i32 = 5;
/// In units.
pub(super) const HEADING_BOTTOM: i32 = 18;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    /// At the top: a hint or an offer, or what is being done with time.
    pub heading: Option<String>,
    /// At the bottom.
    pub banner: Option<String>,
    pub banner_is_error: bool,
    /// In percent.
    pub loading: Option<u32>,
    pub is_recording: bool,
}

impl Status {
    pub(super) fn draw(&self, canvas: &mut Canvas, room: Rect, unit: i32) {
        if let Some(percent) = self.loading {
            let area =
                label(canvas, &format!("Loading  {percent}%"), room, unit, Edge::Top, theme::PANEL);
            let track = Rect::new(area.x + unit, area.bottom() - unit, area.width - 2 * unit, unit);
            canvas.fill(Rect { width: track.width * percent as i32 / 100, ..track }, theme::ACCENT);
        } else if let Some(heading) = &self.heading {
            label(canvas, heading, room, unit, Edge::Top, theme::PANEL);
        }
        if let Some(banner) = &self.banner {
            let paper = if self.banner_is_error { theme::ERROR } else { theme::PANEL };
            label(canvas, banner, room, unit, Edge::Bottom, paper);
        }
        if self.is_recording {
            let area = Rect::new(room.right() - 35 * unit, room.y + 3 * unit, 32 * unit, 13 * unit);
            canvas.fill_rounded(area, unit, theme::ERROR);
            canvas.write("● REC", area, TextStyle::new(theme::TEXT, unit, Align::Centre));
        }
    }
}

enum Edge {
    Top,
    Bottom,
}

/// Text that is too long for one line is made smaller, then wrapped.
fn label(canvas: &mut Canvas, text: &str, room: Rect, unit: i32, edge: Edge, paper: Rgb) -> Rect {
    let room = room.inset(3 * unit, 3 * unit);
    let widest = room.width - 2 * PADDING * unit;
    let size = if font::width(text) * unit <= widest { unit } else { (unit + 1) / 2 };
    let lines = font::wrap(text, widest / size, MAX_LINES);
    let width =
        lines.iter().map(|line| font::width(line)).max().unwrap_or(0) * size + 2 * PADDING * unit;
    let height = lines.len() as i32 * font::LINE_HEIGHT * size + 3 * unit;
    let y = match edge {
        Edge::Top => room.y,
        Edge::Bottom => room.bottom() - height,
    };
    let area = Rect { y, ..room.centre(Size { width, height }) };
    canvas.fill_rounded(area.inset(-1, -1), unit, theme::EDGE);
    canvas.fill_rounded(area, unit, paper);
    canvas.write_lines(&lines, area, TextStyle::new(theme::TEXT, size, Align::Centre));
    area
}
