//! Composes what the window shows, and only when that has changed.

mod canvas;
mod fit;
mod font;
mod geometry;
mod keyboard;
mod menu;
mod scaler;
mod status;
mod theme;

pub(super) use canvas::Canvas;
pub(super) use geometry::{Point, Rect, Size};
pub(super) use keyboard::{Highlight, KeyboardLayout};
pub(super) use menu::MenuLayout;
pub(super) use status::Status;

use super::menu::Page;
use typein_machine::{Model, Picture};

/// Menus and notices are laid out on this, and magnified by a whole number, the unit.
const GRID: Size = Size { width: 320, height: 240 };
/// In units.
const KEYBOARD_HEIGHT: i32 = 120;

/// All that is shown, but for the picture and the menu's page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Scene {
    pub size: Size,
    pub scanlines: bool,
    /// The picture is scaled by any number, whole or not.
    pub fits: bool,
    pub status: Status,
    pub keyboard: Option<Highlight>,
}

/// What is new on the canvas.
pub(super) enum Change {
    All,
    Areas(Vec<Rect>),
}

pub(super) struct View {
    model: &'static Model,
    canvas: Canvas,
    /// As it is on the canvas.
    picture: Picture,
    scene: Scene,
    is_invalid: bool,
}

impl Scene {
    fn unit(&self) -> i32 {
        self.size.holds(GRID)
    }

    /// The room for the picture, and below it that for the keyboard.
    fn rooms(&self) -> (Rect, Rect) {
        let height = if self.keyboard.is_some() {
            keyboard_height(self.size).min(self.size.height / 2)
        } else {
            0
        };
        let above = Rect { height: self.size.height - height, ..self.size.into() };
        (above, Rect { y: above.height, height, ..above })
    }
}

/// The height that the keyboard's picture needs in a window of this size.
pub(super) fn keyboard_height(window: Size) -> i32 {
    KEYBOARD_HEIGHT * window.holds(GRID)
}

impl View {
    pub fn new(model: &'static Model) -> Self {
        Self {
            model,
            canvas: Canvas::default(),
            picture: Picture::default(),
            scene: Scene::default(),
            is_invalid: true,
        }
    }

    /// Has everything drawn anew next time, as when the menu has changed.
    pub fn invalidate(&mut self) {
        self.is_invalid = true;
    }

    pub fn menu_layout(&self) -> MenuLayout {
        MenuLayout::new(self.scene.size)
    }

    pub fn keyboard_layout(&self) -> KeyboardLayout {
        KeyboardLayout::new(self.model.keyboard.caps, self.scene.rooms().1)
    }

    /// Whether that is in the strip where the heading is shown.
    pub fn is_on_heading(&self, point: Point) -> bool {
        point.y < status::HEADING_BOTTOM * self.scene.unit()
    }

    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// Brings the canvas up to date. No picture means that it is as before.
    pub fn compose(
        &mut self,
        picture: Option<&Picture>,
        scene: Scene,
        page: Option<&Page>,
    ) -> Change {
        let mut rows = picture.map(|picture| self.take_picture(picture)).unwrap_or_default();
        let is_whole = std::mem::take(&mut self.is_invalid)
            || scene != self.scene
            || (page.is_some() && !rows.is_empty());
        if !is_whole && rows.is_empty() {
            return Change::Areas(Vec::new());
        }
        self.scene = scene;
        let (above, _) = self.scene.rooms();
        if is_whole {
            self.canvas.clear(self.scene.size);
            rows = (0..self.picture.height).collect();
        }
        let (place, bands) = self.draw_picture(&rows, above);
        if let Some(highlight) =
            self.scene.keyboard.filter(|_| is_whole || place.bottom() > above.bottom())
        {
            self.keyboard_layout().draw(&mut self.canvas, highlight);
        }
        if let Some(page) = page {
            self.menu_layout().draw(&mut self.canvas, page, self.model.family);
        }
        let room = if page.is_some() { self.scene.size.into() } else { above };
        self.scene.status.draw(&mut self.canvas, room, self.scene.unit());
        let bands = bands.into_iter().map(|band| band.within(above));
        if is_whole { Change::All } else { Change::Areas(bands.collect()) }
    }

    /// Returns its place, and the areas that were drawn.
    fn draw_picture(&mut self, rows: &[usize], room: Rect) -> (Rect, Vec<Rect>) {
        let (canvas, picture, scanlines) = (&mut self.canvas, &self.picture, self.scene.scanlines);
        if self.scene.fits {
            let place = fit::place(picture, room);
            return (place, fit::draw(canvas, picture, rows, place, scanlines));
        }
        let place = scaler::place(picture, room);
        scaler::draw(canvas, picture, rows, place, scanlines);
        (place, scaler::bands(picture, rows, place).collect())
    }

    /// Returns the rows that differ.
    fn take_picture(&mut self, picture: &Picture) -> Vec<usize> {
        if (picture.width, picture.height) != (self.picture.width, self.picture.height) {
            (self.picture, self.is_invalid) = (picture.clone(), true);
        }
        let width = picture.width.max(1);
        let rows =
            self.picture.pixels.chunks_exact_mut(width).zip(picture.pixels.chunks_exact(width));
        let changed = rows.enumerate().filter(|(_, (old, new))| old != new);
        let update = |(index, (old, new)): (usize, (&mut [_], &[_]))| {
            old.copy_from_slice(new);
            index
        };
        changed.map(update).collect()
    }
}
