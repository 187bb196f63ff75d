//! Any picture, in the colours that a machine can show.
//!
//! Dithering between two inks gives the colours on the line between them. So inks are chosen for
//! how near those lines pass to the picture's colours, with a cost for the grain.

use super::scale::{Colour, Shape, scale};
use typein_media::{CpcScreen, Image, ScreenError, SpectrumScreen};

/// The eye's weights for errors in red, green and blue.
const WEIGHTS: Colour = [0.3, 0.45, 0.25];
/// How much an error in brightness costs on top of that.
const BRIGHTNESS: f32 = 1.0;
/// The share of the grain's error that is still seen from a distance.
const GRAIN: f32 = 0.06;
/// The share of a pixel's error that is passed on. All of it would put specks in flat areas.
const DIFFUSION: f32 = 0.9;
/// An error that no ink can mend must not pile up.
const MAX_ERROR: f32 = 96.0;

pub struct Fit {
    pub shape: Shape,
    pub dither: bool,
}

impl Fit {
    pub fn spectrum(&self, image: &Image) -> Result<SpectrumScreen, ScreenError> {
        let size @ (width, height) = (256, 192);
        let mut pixels = scale(image, size, 4.0 / 3.0, self.shape);
        let ink = |number| SpectrumScreen::rgb(number).map(f32::from);
        let pairs = (0..16).flat_map(|one| (one & 8..one).map(move |other| [ink(other), ink(one)]));
        let pairs: Vec<[Colour; 2]> = pairs.collect();
        let best_pair = |cell: usize| {
            let corner = cell / 32 * 8 * width + cell % 32 * 8;
            let cell: Vec<Colour> =
                (0..64).map(|at| pixels[corner + at / 8 * width + at % 8]).collect();
            cheapest(pairs.iter(), |pair| cell.iter().map(|&it| self.cost(it, pair)).sum())
        };
        let cells: Vec<&[Colour; 2]> = (0..width * height / 64).map(best_pair).collect();
        let inks = |at: usize| cells[at / width / 8 * 32 + at % width / 8];
        // What a cell's two inks cannot make up for must not spill into the next cell.
        for (at, pixel) in pixels.iter_mut().enumerate() {
            *pixel = nearest_mix(*pixel, inks(at)).0;
        }
        SpectrumScreen::from_image(&self.paint(pixels, size, |at| inks(at)))
    }

    /// With no `inks`, it chooses them: the darkest for pen 0, and the lightest for pen 1.
    pub fn cpc(
        &self,
        image: &Image,
        mode: u8,
        inks: Option<Vec<u8>>,
    ) -> Result<CpcScreen, ScreenError> {
        let size = (160 << mode, 200);
        let pixels = scale(image, size, 320.0 / 200.0, self.shape);
        let inks = inks.unwrap_or_else(|| self.choose_inks(&pixels, [16, 4, 2][usize::from(mode)]));
        let colours: Vec<Colour> = inks.iter().map(|&ink| cpc_colour(ink)).collect();
        CpcScreen::from_image(&self.paint(pixels, size, |_| &colours), mode, Some(&inks))
    }

    /// Adds the best ink in turn, and then looks for a better one in place of each.
    fn choose_inks(&self, pixels: &[Colour], pens: usize) -> Vec<u8> {
        let bins = histogram(pixels);
        let costs_of = |pair: usize| -> Vec<f32> {
            let pair = [pair / 27, pair % 27].map(|ink| cpc_colour(ink as u8));
            bins.iter().map(|&(colour, count)| count * self.cost(colour, &pair)).collect()
        };
        let costs: Vec<Vec<f32>> = (0..27 * 27).map(costs_of).collect();
        let lower = |least: &mut [f32], ink: usize, others: &[usize]| {
            for other in others.iter().chain([&ink]) {
                least.iter_mut().zip(&costs[ink * 27 + other]).for_each(|(a, &b)| *a = a.min(b));
            }
        };
        let mut inks: Vec<usize> = Vec::new();
        for _ in 0..3 * pens {
            if inks.len() == pens {
                inks.remove(0);
            }
            let mut least = vec![f32::MAX; bins.len()];
            (0..inks.len()).for_each(|at| lower(&mut least, inks[at], &inks[..at]));
            inks.push(cheapest((0..27).filter(|ink| !inks.contains(ink)), |&ink| {
                let mut least = least.clone();
                lower(&mut least, ink, &inks);
                least.iter().sum()
            }));
        }
        // The CPC numbers its colours by their brightness.
        inks.sort();
        inks[1..].rotate_right(1);
        inks.into_iter().map(|ink| ink as u8).collect()
    }

    /// How wrong `colour` looks when it is made of these two inks.
    fn cost(&self, colour: Colour, pair: &[Colour; 2]) -> f32 {
        if !self.dither {
            return distance(colour, pair[0]).min(distance(colour, pair[1]));
        }
        let (mix, share) = nearest_mix(colour, pair);
        distance(colour, mix) + GRAIN * share * (1.0 - share) * distance(pair[0], pair[1])
    }

    /// Floyd and Steinberg's error diffusion, with alternate rows run backwards.
    fn paint<'a>(
        &self,
        wanted: Vec<Colour>,
        (width, height): (usize, usize),
        inks: impl Fn(usize) -> &'a [Colour],
    ) -> Image {
        let mut errors = vec![[0.0; 3]; (width + 2) * (height + 1)];
        let mut pixels = vec![[0; 3]; width * height];
        for (y, step) in (0..height).flat_map(|y| (0..width).map(move |step| (y, step))) {
            let (x, ahead) = if y % 2 == 0 { (step, 1) } else { (width - 1 - step, -1) };
            let (at, own) = (y * width + x, y * (width + 2) + x + 1);
            let inks = inks(at);
            // Bars and flat areas in one of the inks stay clean.
            let is_ink = inks.iter().any(|&ink| distance(ink, wanted[at]) < 1.0);
            let error = if is_ink || !self.dither { [0.0; 3] } else { errors[own] };
            let colour = each(wanted[at], error, |a, b| a + b.clamp(-MAX_ERROR, MAX_ERROR));
            let ink = *cheapest(inks.iter(), |&&ink| distance(ink, colour));
            pixels[at] = ink.map(|level| level as u8);
            let below = width as isize + 2;
            for (offset, share) in
                [(ahead, 7.0), (below - ahead, 3.0), (below, 5.0), (below + ahead, 1.0)]
            {
                let to = &mut errors[own.wrapping_add_signed(offset)];
                *to = each(*to, minus(colour, ink), |a, b| a + b * share / 16.0 * DIFFUSION);
            }
        }
        Image { width, height, pixels, transparent: Vec::new() }
    }
}

fn cpc_colour(ink: u8) -> Colour {
    CpcScreen::rgb(ink).map(f32::from)
}

/// The mean and the number of the pixels in each part of the colour cube that has any.
fn histogram(pixels: &[Colour]) -> Vec<(Colour, f32)> {
    let mut bins = vec![([0.0; 3], 0.0); 512];
    for &pixel in pixels {
        let bin =
            &mut bins[pixel.iter().fold(0, |bin, &level| bin * 8 + usize::from(level as u8 / 32))];
        *bin = (each(bin.0, pixel, |a, b| a + b), bin.1 + 1.0);
    }
    let used = bins.into_iter().filter(|&(_, count)| count > 0.0);
    used.map(|(sum, count)| (sum.map(|level| level / count), count)).collect()
}

/// The mix of two inks that is nearest to `colour`, and the second's share in it.
fn nearest_mix(colour: Colour, &[one, other]: &[Colour; 2]) -> (Colour, f32) {
    let line = minus(other, one);
    let share = (dot(minus(colour, one), line) / dot(line, line).max(1.0)).clamp(0.0, 1.0);
    (each(one, line, |start, length| start + share * length), share)
}

fn cheapest<T>(all: impl Iterator<Item = T>, cost: impl Fn(&T) -> f32) -> T {
    let costed = all.map(|it| (cost(&it), it));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is always an ink to choose").1
}

fn distance(one: Colour, other: Colour) -> f32 {
    let difference = minus(one, other);
    dot(difference, difference)
}

fn dot(a: Colour, b: Colour) -> f32 {
    let [red, green, blue] = WEIGHTS;
    let brightness = |it: Colour| red * it[0] + green * it[1] + blue * it[2];
    let plain = red * a[0] * b[0] + green * a[1] * b[1] + blue * a[2] * b[2];
    plain + BRIGHTNESS * brightness(a) * brightness(b)
}

fn minus(one: Colour, other: Colour) -> Colour {
    each(one, other, |a, b| a - b)
}

fn each(a: Colour, b: Colour, with: impl Fn(f32, f32) -> f32) -> Colour {
    [with(a[0], b[0]), with(a[1], b[1]), with(a[2], b[2])]
}
