//! Draws the machine's picture at any size. A pixel of the window that lies across two of the
//! picture's is their blend, so that they all look equally wide.

use super::canvas::{Canvas, dimmed};
use super::{Rect, Size, scaler};
use std::ops::Range;
use typein_machine::{Picture, Rgb};

/// The weight of a whole pixel.
const WHOLE: usize = 256;

/// What one of the window's pixels shows, along one axis.
#[derive(Clone, Copy, PartialEq)]
struct Sample {
    first: usize,
    last: usize,
    weight_of_last: u32,
}

/// The biggest rectangle of the picture's shape.
pub(super) fn place(picture: &Picture, room: Rect) -> Rect {
    let size = scaler::plain_size(picture).max(Size { width: 1, height: 1 });
    let width = room.width.min(room.height * size.width / size.height);
    let height = room.height.min(room.width * size.height / size.width);
    room.centre(Size { width, height })
}

/// Draws some of the picture's rows, and returns the areas that have changed.
pub(super) fn draw(
    canvas: &mut Canvas,
    picture: &Picture,
    rows: &[usize],
    place: Rect,
    scanlines: bool,
) -> Vec<Rect> {
    let (width, height) = (place.width as usize, place.height as usize);
    let columns = Vec::from_iter((0..width).map(|x| Sample::at(x, width, picture.width)));
    let (mut line, mut line_shows) = (vec![0; width], None);
    let mut areas = Vec::new();
    for run in rows.chunk_by(|row, next| row + 1 == *next) {
        let lines = lines_over(run, height, picture.height);
        let area = Rect { y: place.y + lines.start as i32, height: lines.len() as i32, ..place };
        for (y, target) in lines.zip(canvas.rows(area)) {
            let down = Sample::at(y, height, picture.height);
            if line_shows.replace(down) != Some(down) {
                for (pixel, across) in line.iter_mut().zip(&columns) {
                    *pixel = down.of(|y| across.of(|x| picture.pixel(x, y)));
                }
            }
            target.copy_from_slice(&line);
            let is_in_last_third = (2 * y + 1) * picture.height % (2 * height) * 3 >= 4 * height;
            if scanlines && height >= 2 * picture.height && is_in_last_third {
                target.iter_mut().for_each(|pixel| *pixel = dimmed(*pixel));
            }
        }
        areas.push(area);
    }
    areas
}

fn lines_over(rows: &[usize], lines: usize, of_rows: usize) -> Range<usize> {
    rows[0] * lines / of_rows..((rows[0] + rows.len()) * lines).div_ceil(of_rows)
}

impl Sample {
    fn at(index: usize, count: usize, source_count: usize) -> Self {
        let (start, end) = (index * source_count, (index + 1) * source_count);
        let (first, last) = (start / count, (end - 1) / count);
        let share = if first == last { 0 } else { end - last * count };
        Self { first, last, weight_of_last: (share * WHOLE / source_count) as u32 }
    }

    fn of(self, colour: impl Fn(usize) -> Rgb) -> Rgb {
        let (first, last) = (colour(self.first), colour(self.last));
        let (own, other) = (WHOLE as u32 - self.weight_of_last, self.weight_of_last);
        let blend = |mask: u32| ((first & mask) * own + (last & mask) * other) >> 8 & mask;
        if first == last { first } else { blend(0xFF00FF) | blend(0x00FF00) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(canvas: &mut Canvas, pixels: [Rgb; 4], rows: &[usize]) {
        let picture = Picture { pixels: pixels.to_vec(), ..Picture::black(2, 2, 1) };
        draw(canvas, &picture, rows, place(&picture, canvas.size().into()), false);
    }

    #[test]
    fn a_pixel_that_lies_across_two_is_their_blend_and_follows_either() {
        let mut canvas = Canvas::default();
        canvas.clear(Size { width: 5, height: 3 });
        show(&mut canvas, [8, 16, 0, 0], &[0, 1]);
        assert_eq!(canvas.pixels(), [0, 8, 12, 16, 0, 0, 4, 6, 8, 0, 0, 0, 0, 0, 0]);
        show(&mut canvas, [8, 16, 8, 16], &[1]);
        assert_eq!(canvas.pixels(), [0, 8, 12, 16, 0].repeat(3));
    }

    #[test]
    fn any_window_will_do() {
        let picture = Picture::black(768, 272, 2);
        for (width, height) in [(1, 1), (9, 5), (1, 300), (500, 2), (401, 333)] {
            let (mut canvas, room) = (Canvas::default(), Rect::new(0, 0, width, height));
            canvas.clear(room.size());
            let place = place(&picture, room);
            assert!(
                place.width == width || place.height == height || place.width * place.height == 0
            );
            let areas = draw(&mut canvas, &picture, &[0, 271], place, true);
            assert!(areas.iter().all(|area| area.bottom() <= height));
        }
    }
}
