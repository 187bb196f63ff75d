//! Pictures, from a PNG or from the bytes of the screen's memory.

mod fit;
mod scale;

use super::{Context, code};
use crate::arguments::Arguments;
use crate::loader::Picture;
use crate::output::{File, Screen};
use fit::Fit;
use scale::Shape;
use typein_basic::{Diagnostic, Dialect};
use typein_media::{CpcScreen, Image, ScreenError, SpectrumScreen};

const LAST_SPECTRUM_COLOUR: u16 = 7;
const LAST_CPC_COLOUR: u8 = 26;
/// A Spectrum cannot stop the tape, and must be listening again within the next header's tone.
const MAX_PAUSE_SECONDS: u16 = 3;

pub fn plain(context: &mut Context, arguments: &Arguments) -> Result<File, Diagnostic> {
    let name = context.name(arguments)?;
    Ok(read(context, arguments)?.to_file(&name))
}

pub fn loading(context: &mut Context, arguments: &Arguments) -> Result<Picture, Diagnostic> {
    let screen = read(context, arguments)?;
    let (max, usual) = match &screen {
        Screen::Spectrum(_) => (LAST_SPECTRUM_COLOUR, 0),
        Screen::Cpc(cpc) => (LAST_CPC_COLOUR.into(), cpc.inks.first().map_or(1, |&ink| ink.into())),
    };
    let border = arguments.number("border", max)?.unwrap_or(usual);
    let pause = arguments.number("pause", MAX_PAUSE_SECONDS)?.unwrap_or(0);
    Ok(Picture { screen, border, pause })
}

fn read(context: &mut Context, arguments: &Arguments) -> Result<Screen, Diagnostic> {
    let is_cpc = context.dialect == Dialect::Locomotive;
    if let Some(word) = arguments.get("mode").or(arguments.get("inks")).filter(|_| !is_cpc) {
        return Err(Diagnostic::error("directive", word.span, "this option is only for the CPC"));
    }
    let mode = arguments.number("mode", 2)?.map(|mode| mode as u8);
    let inks = arguments.numbers("inks", LAST_CPC_COLOUR)?;
    let fit = fit(arguments)?;
    let bytes = context.inputs.bytes(&arguments.file)?;
    let screen = if !bytes.starts_with(b"\x89PNG") {
        from_memory(bytes, is_cpc, mode, inks).map_err(|cause| arguments.bad_file(cause))?
    } else {
        let exact = match is_cpc {
            true => CpcScreen::from_png(&bytes, mode, inks.as_deref()).map(Screen::Cpc),
            false => SpectrumScreen::from_png(&bytes).map(Screen::Spectrum),
        };
        match (exact, fit) {
            (Err(cause @ ScreenError::BadPng(_)), _) => return Err(arguments.bad_file(cause)),
            (Err(cause), None) => {
                let help = "add `fit`, to have it scaled and dithered to the screen";
                return Err(arguments.bad_file(cause).help(help));
            }
            (Ok(screen), None) => screen,
            (exact, Some(fit)) => {
                let image = Image::from_png(&bytes).map_err(|cause| arguments.bad_file(cause))?;
                match exact {
                    Ok(screen) if has_few_colours(&image) => screen,
                    _ => {
                        let screen = match is_cpc {
                            true => fit.cpc(&image, mode.unwrap_or(1), inks).map(Screen::Cpc),
                            false => fit.spectrum(&image).map(Screen::Spectrum),
                        };
                        let screen = screen.map_err(|cause| arguments.bad_file(cause))?;
                        context.inputs.note(&fitted(&arguments.file.text, &image, &screen));
                        screen
                    }
                }
            }
        }
    };
    context.screens.push(screen.clone());
    Ok(screen)
}

fn fit(arguments: &Arguments) -> Result<Option<Fit>, Diagnostic> {
    let shapes = [("crop", Shape::Crop), ("stretch", Shape::Stretch)];
    let shape = arguments.choice("fit", &shapes)?.or(arguments.has("fit").then_some(Shape::Whole));
    let dither = arguments.choice("dither", &[("on", true), ("off", false)])?.unwrap_or(true);
    Ok(shape.map(|shape| Fit { shape, dither }))
}

/// Such a picture was drawn for the machine, and is taken as it is.
fn has_few_colours(image: &Image) -> bool {
    let mut colours = std::collections::BTreeSet::new();
    image.pixels.iter().all(|pixel| !colours.insert(pixel) || colours.len() <= 16)
}

fn fitted(name: &str, image: &Image, screen: &Screen) -> String {
    let made = match screen {
        Screen::Spectrum(_) => "256x192".to_owned(),
        Screen::Cpc(CpcScreen { mode, inks, .. }) => {
            let inks: Vec<String> = inks.iter().map(u8::to_string).collect();
            format!("{}x200, mode={mode} inks={}", 160 << mode, inks.join(","))
        }
    };
    let (width, height) = (image.width, image.height);
    format!("{name} is fitted from {width}x{height} to {made}; `bastape build --preview` shows it")
}

/// The screen's bytes, alone or in a file that the machine saved.
fn from_memory(
    bytes: Vec<u8>,
    is_cpc: bool,
    mode: Option<u8>,
    inks: Option<Vec<u8>>,
) -> Result<Screen, String> {
    let size = if is_cpc { CpcScreen::SIZE } else { SpectrumScreen::SIZE };
    let inside = || code::contents(&bytes).map(|code| code.data).unwrap_or_default();
    let bytes = if bytes.len() == size { bytes } else { inside() };
    if is_cpc && bytes.len() == size {
        let (mode, inks) = (mode.unwrap_or(1), inks.into_iter().flatten().take(16).collect());
        return Ok(Screen::Cpc(CpcScreen { mode, inks, ..CpcScreen::from_bytes(&bytes) }));
    }
    let screen = SpectrumScreen::from_bytes(&bytes).filter(|_| !is_cpc).map(Screen::Spectrum);
    screen.ok_or_else(|| format!("this is neither a PNG nor the {size} bytes of a screen"))
}
