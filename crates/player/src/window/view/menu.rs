//! Draws a page of the menu, and finds what is under the pointer.

use super::canvas::{Align, Canvas, TextStyle};
use super::{GRID, Point, Rect, Size, font, scaler, theme};
use crate::window::menu::{Action, Hit, Item, Page, ROWS, TILE_COLUMNS};
use typein_machine::Family;

/// In units of the grid.
const PANEL: Rect = Rect::new(14, 8, 292, 213);
const HEADER: Rect = Rect { height: 19, ..PANEL };
const BODY: Rect =
    Rect::new(PANEL.x + 6, HEADER.bottom() + 4, PANEL.width - 12, ROWS as i32 * ROW_HEIGHT);
const FOOTER: Rect = Rect::new(PANEL.x, PANEL.bottom() - 30, PANEL.width, 30);
const ROW_HEIGHT: i32 = 12;
const TILE: Size = Size { width: BODY.width / TILE_COLUMNS as i32, height: 72 };
const THUMBNAIL: Size = Size { width: 64, height: 48 };
/// The part of a setting's row where a click turns it down: all of its value but the far end.
const LESS: Rect = Rect::new(BODY.right() - 76, BODY.y, 20, BODY.height);
const VALUE_WIDTH: i32 = 72;

pub(crate) struct MenuLayout {
    window: Size,
    grid: Rect,
    unit: i32,
}

impl MenuLayout {
    pub(super) fn new(window: Size) -> Self {
        let unit = window.holds(GRID);
        Self { window, grid: Rect::from(window).centre(GRID.times(unit)), unit }
    }

    pub fn hit_test(&self, page: &Page, point: Point) -> Option<Hit> {
        if !self.pixels(PANEL).contains(point) {
            return Some(Hit::Outside);
        }
        if self.pixels(HEADER).contains(point) {
            return Some(Hit::Title);
        }
        let index = page.in_view().find(|&index| self.pixels(cell(page, index)).contains(point))?;
        Some(Hit::Item { index, decreases: self.pixels(LESS).contains(point) })
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, page: &Page, family: Family) {
        canvas.darken(self.window.into());
        canvas.fill_rounded(self.pixels(PANEL.inset(-1, -1)), self.unit, theme::EDGE);
        canvas.fill(self.pixels(PANEL), theme::PANEL);
        self.draw_header(canvas, page, family);
        for index in page.in_view() {
            let (area, is_selected) = (cell(page, index), index == page.selected);
            if is_selected {
                canvas.fill_rounded(self.pixels(area), self.unit, theme::SELECTED);
            }
            match page.items[index].is_tile {
                true => self.draw_tile(canvas, &page.items[index], area, is_selected),
                false => self.draw_row(canvas, &page.items[index], area, is_selected),
            }
        }
        self.draw_scroll_bar(canvas, page);
        canvas.fill(self.pixels(FOOTER), theme::RAISED);
        let help = page.items.get(page.selected).map_or("", |item| &item.help);
        let text = FOOTER.inset(8, 0);
        let is_long = font::wrap(help, text.width, 3).len() > 2;
        let size = if is_long { (self.unit + 1) / 2 } else { self.unit };
        let lines =
            font::wrap(help, text.width * self.unit / size, if size < self.unit { 3 } else { 2 });
        canvas.write_lines(
            &lines,
            self.pixels(text),
            TextStyle::new(theme::FAINT, size, Align::Left),
        );
    }

    fn draw_header(&self, canvas: &mut Canvas, page: &Page, family: Family) {
        const STRIPE_WIDTH: i32 = 7;
        let area = self.pixels(HEADER);
        canvas.fill(area, theme::RAISED);
        for (index, &colour) in (1..).zip(theme::stripes(family).iter().rev()) {
            for row in 0..area.height {
                let x = area.right() - (6 + index * STRIPE_WIDTH) * self.unit - row / 2;
                canvas.fill(Rect::new(x, area.y + row, STRIPE_WIDTH * self.unit, 1), colour);
            }
        }
        let title = if page.is_first { page.title.clone() } else { format!("◀  {}", page.title) };
        let room = Rect { width: HEADER.width - 58, ..HEADER.inset(10, 0) };
        canvas.write(
            &title,
            self.pixels(room),
            TextStyle::new(theme::ACCENT, self.unit, Align::Left),
        );
    }

    fn draw_row(&self, canvas: &mut Canvas, item: &Item, area: Rect, is_selected: bool) {
        let area = Rect { height: area.height - 1, ..area.inset(4, 0) };
        let ink = if item.is_faint && !is_selected { theme::FAINT } else { theme::TEXT };
        let value_ink = if is_selected { theme::TEXT } else { theme::FAINT };
        let style = |colour, align| TextStyle::new(colour, self.unit, align);
        if item.is_heading {
            let start = font::width(&item.label) + 6;
            let rule = Rect::new(area.x + start, area.y + area.height / 2, area.width - start, 1);
            canvas.fill(self.pixels(rule), theme::EDGE);
        }
        let room = Rect { width: area.width - font::width(&item.value) - 8, ..area };
        canvas.write(&item.label, self.pixels(room), style(ink, Align::Left));
        if !matches!(item.action, Action::Adjust(_)) {
            return canvas.write(&item.value, self.pixels(area), style(value_ink, Align::Right));
        }
        let value = self.pixels(Rect { x: area.right() - VALUE_WIDTH, width: VALUE_WIDTH, ..area });
        canvas.write(&item.value, value, style(theme::ACCENT, Align::Centre));
        if is_selected {
            canvas.write("◀", value, style(theme::TEXT, Align::Left));
            canvas.write("▶", value, style(theme::TEXT, Align::Right));
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, item: &Item, area: Rect, is_selected: bool) {
        let frame = Rect { y: area.y + 2, ..area.centre(THUMBNAIL) };
        canvas.fill(self.pixels(frame), theme::RAISED);
        if let Some(picture) = &item.picture {
            scaler::draw_thumbnail(canvas, picture, self.pixels(frame));
        }
        let line = |index: i32| {
            self.pixels(Rect { y: frame.bottom() + 1 + index * 10, height: 10, ..area })
        };
        let value_ink = if is_selected { theme::TEXT } else { theme::FAINT };
        canvas.write(&item.label, line(0), TextStyle::new(theme::TEXT, self.unit, Align::Centre));
        canvas.write(&item.value, line(1), TextStyle::new(value_ink, self.unit, Align::Centre));
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas, page: &Page) {
        let (shown, all) = (page.in_view(), page.items.len());
        if shown.len() == all {
            return;
        }
        let track = self.pixels(Rect { x: BODY.right() + 2, width: 2, ..BODY });
        let height = (track.height * shown.len() as i32 / all as i32).max(6 * self.unit);
        let down = (track.height - height) as usize * shown.start / (all - shown.len());
        canvas.fill(track, theme::RAISED);
        canvas.fill(Rect { y: track.y + down as i32, height, ..track }, theme::FAINT);
    }

    fn pixels(&self, Rect { x, y, width, height }: Rect) -> Rect {
        Rect::new(
            self.grid.x + x * self.unit,
            self.grid.y + y * self.unit,
            width * self.unit,
            height * self.unit,
        )
    }
}

/// Where an item that is in view lies on the grid.
fn cell(page: &Page, index: usize) -> Rect {
    let place = index - page.in_view().start;
    if !page.items[index].is_tile {
        let place = if page.is_tiled() { ROWS - 1 } else { place };
        return Rect { y: BODY.y + place as i32 * ROW_HEIGHT, height: ROW_HEIGHT, ..BODY };
    }
    let (column, row) = ((place % TILE_COLUMNS) as i32, (place / TILE_COLUMNS) as i32);
    Rect::new(BODY.x + column * TILE.width, BODY.y + row * TILE.height, TILE.width, TILE.height)
}
