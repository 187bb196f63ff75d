use super::ScreenError;
use super::image::{Image, Rgb, by_frequency, to_png};
use crate::{CpcFile, CpcFileKind};

const HEIGHT: usize = 200;
const BYTES_ACROSS: usize = 80;
const COLOURS: u8 = 27;

/// For each mode, the bits of a byte that make its first pixel's pen, from the lowest.
const PEN_BITS: [&[usize]; 3] = [&[7, 3, 5, 1], &[7, 3], &[7]];
const SIZES: [&str; 3] = ["160x200 for mode 0", "320x200 for mode 1", "640x200 for mode 2"];

/// The standard screen, unscrolled, with what the machine must be told to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CpcScreen {
    /// 0, 1 or 2.
    pub mode: u8,
    /// The colour of each pen, by the numbers that `INK` takes. A pen past these is as at power-on.
    pub inks: Vec<u8>,
    pub memory: Box<[u8; Self::SIZE]>,
}

impl CpcScreen {
    pub const SIZE: usize = 0x4000;
    pub const ADDRESS: u16 = 0xC000;

    /// At power-on. The last two flash, and are given as they are at first.
    const DEFAULT_INKS: [u8; 16] = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 1, 16];

    /// Where a program may note the mode and then 16 inks, in bytes that never show (&D7D0).
    const NOTE: usize = 0x17D0;

    /// In the mode and inks that are noted in it, else those of power-on. Memory that is left out
    /// is blank.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let memory = Box::new(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
        let (mode, inks) = (memory[Self::NOTE], &memory[Self::NOTE + 1..][..16]);
        let is_noted = mode <= 2 && inks[0] != inks[1] && inks.iter().all(|&ink| ink < COLOURS);
        let (mode, inks) = if is_noted { (mode, inks.to_vec()) } else { (1, Vec::new()) };
        Self { mode, inks, memory }
    }

    /// From a picture of the mode's size, or a multiple in either direction, so that 640x400 suits
    /// every mode. Each colour becomes the nearest of the 27.
    ///
    /// With no `mode`, it is the first of 1, 0 and 2 that fits. With no `inks`, the colours get
    /// their pens in order of frequency.
    pub fn from_png(
        png: &[u8],
        mode: Option<u8>,
        inks: Option<&[u8]>,
    ) -> Result<Self, ScreenError> {
        let has_bad_ink = inks.is_some_and(|inks| inks.iter().any(|&ink| ink >= COLOURS));
        if has_bad_ink || mode.is_some_and(|mode| mode > 2) {
            return Err(ScreenError::BadModeOrInk);
        }
        let image = Image::from_png(png)?;
        let attempt = |mode| Self::from_image(&image, mode, inks);
        match mode {
            Some(mode) => attempt(mode),
            None if image.width == 160 => attempt(0),
            None => attempt(1).or_else(|cause| attempt(0).or_else(|_| attempt(2)).or(Err(cause))),
        }
    }

    #[doc(hidden)]
    pub fn from_image(image: &Image, mode: u8, inks: Option<&[u8]>) -> Result<Self, ScreenError> {
        let (width, bits) = (160 << mode, PEN_BITS[usize::from(mode)]);
        let colours = image.reduce((width, HEIGHT), SIZES[usize::from(mode)], nearest)?;
        let inks = inks.map_or_else(|| by_frequency(&colours), <[u8]>::to_vec);
        if inks.len() > 1 << bits.len() {
            return Err(ScreenError::TooManyColours {
                found: inks.len(),
                mode,
                most: 1 << bits.len(),
            });
        }
        let mut memory = Box::new([0; Self::SIZE]);
        for (at, &colour) in colours.iter().enumerate() {
            let (x, y) = (at % width, at / width);
            let pen = inks.iter().position(|&ink| ink == colour);
            let pen = pen.ok_or(ScreenError::NotAnInk { x, y, colour })?;
            let (offset, shift) = place(mode, x, y);
            for (number, bit) in bits.iter().enumerate() {
                memory[offset] |= (pen as u8 >> number & 1) << (bit - shift);
            }
        }
        Ok(Self { mode, inks, memory })
    }

    /// One of the 27 colours.
    #[doc(hidden)]
    pub fn rgb(colour: u8) -> Rgb {
        rgb(colour)
    }

    /// At 640x400, which gives every mode its true shape.
    pub fn to_png(&self) -> Vec<u8> {
        let mode = self.mode.min(2);
        let ink = |pen: usize| self.inks.get(pen).copied().unwrap_or(Self::DEFAULT_INKS[pen]);
        let palette: Vec<Rgb> = (0..16).map(|pen| rgb(ink(pen))).collect();
        to_png((640, 2 * HEIGHT), &palette, |x, y| {
            let (offset, shift) = place(mode, x >> (2 - mode), y / 2);
            let bits = PEN_BITS[usize::from(mode)].iter();
            bits.rfold(0, |pen, bit| pen << 1 | self.memory[offset] >> (bit - shift) & 1)
        })
    }

    /// What `SAVE name,B,&C000,&4000` writes. The mode and inks are not in it.
    pub fn to_file(&self, name: &[u8]) -> CpcFile {
        let file = CpcFile::new(name, CpcFileKind::Binary, self.memory.to_vec());
        CpcFile { address: Self::ADDRESS, ..file }
    }
}

/// The byte that holds a pixel, and which of its pixels that is.
fn place(mode: u8, x: usize, y: usize) -> (usize, usize) {
    let per_byte = 2 << mode;
    (y % 8 * 0x800 + y / 8 * BYTES_ACROSS + x / per_byte, x % per_byte)
}

fn nearest(rgb: Rgb) -> u8 {
    let [red, green, blue] =
        rgb.map(|channel| u8::from(channel >= 0x38) + u8::from(channel >= 0xC0));
    9 * green + 3 * red + blue
}

fn rgb(colour: u8) -> Rgb {
    [colour / 3, colour / 9, colour].map(|level| [0x00, 0x80, 0xFF][usize::from(level % 3)])
}
