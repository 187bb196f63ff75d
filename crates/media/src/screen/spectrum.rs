use super::ScreenError;
use super::image::{Image, Rgb, by_frequency, to_png};
use crate::{SpectrumFile, SpectrumFileKind, SpectrumState};

const PIXELS: (usize, usize) = (256, 192);
const ATTRIBUTES: usize = 6144;

/// In a colour, above its blue, red and green bits. Black is never bright.
const BRIGHT: u8 = 8;
const NAMES: [&str; 8] = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];

/// The bitmap and then the attributes, as they lie from 16384.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpectrumScreen(pub Box<[u8; Self::SIZE]>);

impl SpectrumScreen {
    pub const SIZE: usize = 6912;
    pub const ADDRESS: u16 = 0x4000;

    /// `None` unless there are exactly [`SIZE`](Self::SIZE) bytes.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(Self(Box::new(bytes.try_into().ok()?)))
    }

    /// The screen that is on show, which on a 128K may be the second.
    pub fn shown_by(state: &SpectrumState) -> Self {
        let bank = if state.port_7ffd & 8 == 0 { 5 } else { 7 };
        Self(Box::new(std::array::from_fn(|at| state.banks[bank][at])))
    }

    /// From a picture of 256x192, or a multiple. Each colour becomes the nearest that there is: a
    /// channel is on from 0x60, and bright from 0xEC. The commoner colour of a cell is its paper.
    pub fn from_png(png: &[u8]) -> Result<Self, ScreenError> {
        Self::from_image(&Image::from_png(png)?)
    }

    /// One of the 16 colours; from 8 they are bright.
    #[doc(hidden)]
    pub fn rgb(colour: u8) -> Rgb {
        rgb(colour)
    }

    #[doc(hidden)]
    pub fn from_image(image: &Image) -> Result<Self, ScreenError> {
        let colours = image.reduce(PIXELS, "256x192", nearest)?;
        let mut memory = Box::new([0; Self::SIZE]);
        for (row, column) in (0..24).flat_map(|row| (0..32).map(move |column| (row, column))) {
            let lines = (row * 8..row * 8 + 8).map(|y| (y, &colours[y * 256 + column * 8..][..8]));
            let cell: Vec<u8> = lines.clone().flat_map(|(_, line)| line).copied().collect();
            let used = by_frequency(&cell);
            memory[ATTRIBUTES + row * 32 + column] = attribute(&used)
                .ok_or_else(|| ScreenError::Clash { row, column, colours: describe(&used) })?;
            for (y, line) in lines {
                let bits =
                    line.iter().fold(0, |bits, &colour| bits << 1 | u8::from(colour != used[0]));
                memory[line_offset(y) + column] = bits;
            }
        }
        Ok(Self(memory))
    }

    /// What flashes is shown as it is at first.
    pub fn to_png(&self) -> Vec<u8> {
        let palette: Vec<Rgb> = (0..16).map(rgb).collect();
        to_png(PIXELS, &palette, |x, y| {
            let attribute = self.0[ATTRIBUTES + y / 8 * 32 + x / 8];
            let is_ink = self.0[line_offset(y) + x / 8] << (x % 8) & 0x80 != 0;
            let colour = if is_ink { attribute & 7 } else { attribute >> 3 & 7 };
            if colour == 0 { 0 } else { colour | attribute >> 3 & BRIGHT }
        })
    }

    /// What `SAVE name SCREEN$` writes.
    pub fn to_file(&self, name: &[u8]) -> SpectrumFile {
        SpectrumFile::new(name, SpectrumFileKind::Code { address: Self::ADDRESS }, self.0.to_vec())
    }
}

fn line_offset(y: usize) -> usize {
    (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2
}

fn attribute(colours: &[u8]) -> Option<u8> {
    let (paper, ink) = match *colours {
        // An ink that can be read, should the program print here.
        [paper] => (paper, if paper & 4 == 0 { 7 | paper & BRIGHT } else { 0 }),
        [paper, ink] => (paper, ink),
        _ => return None,
    };
    let agree = paper == 0 || ink == 0 || (paper ^ ink) & BRIGHT == 0;
    agree.then_some(((paper | ink) & BRIGHT) << 3 | (paper & 7) << 3 | ink & 7)
}

fn nearest(rgb: Rgb) -> u8 {
    let [red, green, blue] = rgb.map(|channel| u8::from(channel >= 0x60));
    let is_bright = rgb.iter().any(|&channel| channel >= 0xEC);
    blue | red << 1 | green << 2 | if is_bright { BRIGHT } else { 0 }
}

fn rgb(colour: u8) -> Rgb {
    let level = if colour & BRIGHT == 0 { 0xD7 } else { 0xFF };
    [2, 4, 1].map(|bit| if colour & bit == 0 { 0 } else { level })
}

fn describe(colours: &[u8]) -> String {
    let name = |colour: &u8| {
        format!(
            "{}{}",
            if colour & BRIGHT == 0 { "" } else { "bright " },
            NAMES[usize::from(colour & 7)]
        )
    };
    colours.iter().map(name).collect::<Vec<_>>().join(", ")
}
