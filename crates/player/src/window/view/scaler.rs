//! Draws the machine's picture, magnified by a whole number.

use super::canvas::{Canvas, dimmed, mix};
use super::{Rect, Size};
use typein_machine::{Picture, Rgb};

/// The picture's size when each of its rows takes one of the window's.
pub(super) fn plain_size(picture: &Picture) -> Size {
    Size {
        width: (picture.width / picture.row_repeat.max(1)) as i32,
        height: picture.height as i32,
    }
}

/// Where the picture goes, as big as `room` lets it be.
pub(super) fn place(picture: &Picture, room: Rect) -> Rect {
    let size = plain_size(picture);
    room.centre(size.times(room.size().holds(size)))
}

/// Draws some of the picture's rows, given its [`place`].
pub(super) fn draw(
    canvas: &mut Canvas,
    picture: &Picture,
    rows: &[usize],
    place: Rect,
    scanlines: bool,
) {
    let scale = place.height / picture.height.max(1) as i32;
    let dark_lines = if scanlines && scale > 1 { (scale + 1) / 3 } else { 0 };
    let cut_off = (-place.x).max(0) as usize;
    let mut line = vec![0; place.width as usize];
    for &row in rows {
        stretch(
            &picture.pixels[row * picture.width..][..picture.width],
            &mut line,
            scale as usize,
            picture.row_repeat,
        );
        let top = place.y + row as i32 * scale;
        for target in canvas.rows(Rect { y: top, height: scale - dark_lines, ..place }) {
            target.copy_from_slice(&line[cut_off..][..target.len()]);
        }
        for target in canvas.rows(Rect { y: top + scale - dark_lines, height: dark_lines, ..place })
        {
            target
                .iter_mut()
                .zip(&line[cut_off..])
                .for_each(|(pixel, &colour)| *pixel = dimmed(colour));
        }
    }
}

/// Where each run of those rows is shown.
pub(super) fn bands(picture: &Picture, rows: &[usize], place: Rect) -> impl Iterator<Item = Rect> {
    let scale = place.height / picture.height.max(1) as i32;
    let band = move |run: &[usize]| Rect {
        y: place.y + run[0] as i32 * scale,
        height: run.len() as i32 * scale,
        ..place
    };
    rows.chunk_by(|row, next| row + 1 == *next).map(band)
}

/// Each `group` of one or two pixels becomes `scale` of them. Where two must share an odd number,
/// the middle one is their blend.
fn stretch(row: &[Rgb], line: &mut [Rgb], scale: usize, group: usize) {
    match (group, scale) {
        _ if group == scale => line.copy_from_slice(&row[..line.len()]),
        (1, 2) => line
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(row)
            .for_each(|(pair, &colour)| *pair = [colour; 2]),
        (1, _) => line.chunks_exact_mut(scale).zip(row).for_each(|(run, &colour)| run.fill(colour)),
        _ => {
            for (run, source) in line.chunks_exact_mut(scale).zip(row.chunks_exact(group)) {
                let (left, right) = (source[0], source[group - 1]);
                run[scale / 2] = mix(left, right);
                run[..scale / 2].fill(left);
                run[scale.div_ceil(2)..].fill(right);
            }
        }
    }
}

/// Shrinks the picture to `area`, each pixel of which is the mean of those that it covers.
pub(super) fn draw_thumbnail(canvas: &mut Canvas, picture: &Picture, area: Rect) {
    let span = |index: i32, of: i32, whole: usize| {
        let [start, end] = [index, index + 1].map(|edge| edge as usize * whole / of as usize);
        start..end.max(start + 1)
    };
    for (y, x) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (y, x))) {
        let (mut sums, mut count) = ([0; 4], 0);
        for row in span(y, area.height, picture.height) {
            for column in span(x, area.width, picture.width) {
                let parts = picture.pixel(column, row).to_be_bytes();
                sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += u32::from(part));
                count += 1;
            }
        }
        canvas.fill(
            Rect::new(area.x + x, area.y + y, 1, 1),
            Rgb::from_be_bytes(sums.map(|sum| (sum / count) as u8)),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(
        pixels: &[Rgb],
        row_repeat: usize,
        [width, height]: [i32; 2],
        scanlines: bool,
    ) -> Vec<Rgb> {
        let picture =
            Picture { pixels: pixels.to_vec(), ..Picture::black(pixels.len(), 1, row_repeat) };
        let (mut canvas, size) = (Canvas::default(), Size { width, height });
        canvas.clear(size);
        draw(&mut canvas, &picture, &[0], place(&picture, size.into()), scanlines);
        canvas.pixels().to_vec()
    }

    #[test]
    fn the_picture_is_magnified_by_a_whole_number_and_centred() {
        assert_eq!(shown(&[1, 2], 1, [6, 2], false), [0, 1, 1, 2, 2, 0].repeat(2));
        assert_eq!(shown(&[1, 2], 1, [3, 3], false), [0, 0, 0, 1, 2, 0, 0, 0, 0]);
    }

    #[test]
    fn narrow_pixels_keep_their_aspect_at_an_odd_scale() {
        assert_eq!(shown(&[2, 6, 8, 8], 2, [6, 3], false), [2, 4, 6, 8, 8, 8].repeat(3));
    }

    #[test]
    fn a_window_too_small_shows_the_middle() {
        assert_eq!(shown(&[1, 2, 3, 4], 1, [2, 1], true), [2, 3]);
    }

    #[test]
    fn scanlines_dim_the_last_line_of_each_row() {
        assert_eq!(shown(&[0x80], 1, [2, 2], true), [0x80, 0x80, 0x50, 0x50]);
    }
}
