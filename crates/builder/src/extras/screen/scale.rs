//! A picture of any size, at the screen's.

use typein_media::Image;

/// Red, green and blue, from 0 to 255.
pub type Colour = [f32; 3];

/// What to do with a picture whose shape is not the screen's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// All of it shows, between black bars.
    Whole,
    Crop,
    Stretch,
}

/// Each pixel is the mean of those that it covers. `aspect` is the screen's width over its height.
pub fn scale(
    image: &Image,
    (width, height): (usize, usize),
    aspect: f32,
    shape: Shape,
) -> Vec<Colour> {
    // How much wider than the screen the picture is, at the screen's height.
    let excess = image.width as f32 / image.height as f32 / aspect;
    let (across, down) = match shape {
        Shape::Stretch => (1.0, 1.0),
        _ if (excess > 1.0) == (shape == Shape::Whole) => (1.0, 1.0 / excess),
        _ => (excess, 1.0),
    };
    let (columns, rows) =
        (covered(image.width, width, across), covered(image.height, height, down));
    let mean = |rows: &[(usize, f32)], columns: &[(usize, f32)]| {
        let mut sum = [0.0; 3];
        for (y, row_share) in rows {
            for (x, share) in columns {
                let [red, green, blue] = image.pixels[y * image.width + x];
                let share = share * row_share;
                sum[0] += share * f32::from(red);
                sum[1] += share * f32::from(green);
                sum[2] += share * f32::from(blue);
            }
        }
        sum
    };
    rows.iter().flat_map(|row| columns.iter().map(move |column| mean(row, column))).collect()
}

/// For each of the screen's `to` pixels along one side, the picture's pixels under it and the share
/// of each. The picture is centred, and `size` times as long as the screen.
fn covered(from: usize, to: usize, size: f32) -> Vec<Vec<(usize, f32)>> {
    let length = (to as f32 * size).round().max(1.0);
    let (step, margin) = (from as f32 / length, ((to as f32 - length) / 2.0).floor());
    let under = |pixel: usize| {
        let start = (pixel as f32 - margin) * step;
        let share = |at: usize| (start + step).min(at as f32 + 1.0) - start.max(at as f32);
        let range = start as usize..((start + step).ceil() as usize).min(from);
        range.map(|at| (at, share(at).max(0.0) / step)).collect()
    };
    (0..to).map(under).collect()
}
