use super::ScreenError;
use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};
use std::io::Cursor;

pub(super) type Rgb = [u8; 3];

const MAX_PIXELS: u64 = 4096 * 3072;

/// A decoded picture, row by row.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
    /// For each pixel, whether it was transparent.
    pub transparent: Vec<bool>,
}

impl Image {
    /// What is transparent is taken as black.
    pub fn from_png(png: &[u8]) -> Result<Self, ScreenError> {
        let bad =
            |cause: png::DecodingError| ScreenError::BadPng(crate::printable(&cause.to_string()));
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(bad)?;
        // The decoder takes a palette on trust.
        let is_sound = |palette: &[u8]| palette.len().is_multiple_of(3) && palette.len() <= 3 * 256;
        if !reader.info().palette.as_deref().is_none_or(is_sound) {
            return Err(ScreenError::BadPng("its palette is not a list of colours".into()));
        }
        let (width, height) = reader.info().size();
        let size = reader.output_buffer_size();
        let size = size.filter(|_| u64::from(width) * u64::from(height) <= MAX_PIXELS);
        let too_big = || ScreenError::BadPng(format!("at {width}x{height} it is too big"));
        let mut bytes = vec![0; size.ok_or_else(too_big)?];
        let frame = reader.next_frame(&mut bytes).map_err(bad)?;
        let pixels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let is_transparent = |pixel: &[u8]| matches!(pixel, [_, ..0x80] | [_, _, _, ..0x80]);
        let transparent = pixels.clone().map(is_transparent).collect();
        let pixels = pixels.map(|pixel| match *pixel {
            _ if is_transparent(pixel) => [0; 3],
            [red, green, blue, ..] => [red, green, blue],
            _ => [pixel[0]; 3],
        });
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels: pixels.collect(),
            transparent,
        })
    }

    /// The machine's colour for each of its pixels, if the picture is a whole multiple of its screen.
    pub(super) fn reduce(
        &self,
        (width, height): (usize, usize),
        wanted: &'static str,
        nearest: fn(Rgb) -> u8,
    ) -> Result<Vec<u8>, ScreenError> {
        if !self.width.is_multiple_of(width) || !self.height.is_multiple_of(height) {
            return Err(ScreenError::WrongSize { width: self.width, height: self.height, wanted });
        }
        let (across, down) = (self.width / width, self.height / height);
        let colour = |x: usize, y: usize| {
            let at =
                |part: usize| (y * down + part / across) * self.width + x * across + part % across;
            let first = nearest(self.pixels[at(0)]);
            let is_plain = (1..across * down).all(|part| nearest(self.pixels[at(part)]) == first);
            is_plain.then_some(first).ok_or(ScreenError::TooFine { x, y })
        };
        (0..width * height).map(|at| colour(at % width, at / width)).collect()
    }
}

/// `pen` gives each pixel's place in `palette`.
pub(super) fn to_png(
    (width, height): (usize, usize),
    palette: &[Rgb],
    pen: impl Fn(usize, usize) -> u8,
) -> Vec<u8> {
    let pens: Vec<u8> = (0..width * height).map(|at| pen(at % width, at / width)).collect();
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(palette.as_flattened());
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pens));
    written.expect("the sizes agree, and writing to memory does not fail");
    png
}

/// Each colour once, the commonest first.
pub(super) fn by_frequency(colours: &[u8]) -> Vec<u8> {
    let mut counts = [0_usize; 256];
    colours.iter().for_each(|&colour| counts[usize::from(colour)] += 1);
    let mut found: Vec<u8> = (0..=255).filter(|&colour| counts[usize::from(colour)] > 0).collect();
    found.sort_by_key(|&colour| std::cmp::Reverse(counts[usize::from(colour)]));
    found
}
