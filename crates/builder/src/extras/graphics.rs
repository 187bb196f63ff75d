//! The Spectrum's user graphics and the CPC's `SYMBOL`s, from a PNG or from text art.

use super::Context;
use crate::arguments::Arguments;
use std::collections::BTreeMap;
use typein_basic::{Diagnostic, Dialect, Span};
use typein_media::Image;

/// Each character's code, and its rows from the top.
pub type Graphics = BTreeMap<u8, [u8; 8]>;

/// Rows of pixels, true for ink.
type Bitmap = Vec<Vec<bool>>;

pub const FIRST_UDG: u8 = 144;
const LAST_UDG: u8 = 164;
/// The first that the CPC lets a program define without `SYMBOL AFTER`.
pub const FIRST_SYMBOL: u8 = 240;

const INK: &str = "Xx#*@Oo1█";
const PAPER: &str = "._-0·";

pub fn read(
    context: &mut Context,
    arguments: &Arguments,
    graphics: &mut Graphics,
) -> Result<(), Diagnostic> {
    let refuse = |message: String| Diagnostic::error("directive", arguments.span(), message);
    let bitmap = if arguments.file.text.is_empty() {
        let listing = context.report.listing().text();
        from_art(listing, arguments.span())?
    } else {
        let image = Image::from_png(&context.inputs.bytes(&arguments.file)?);
        from_image(&image.map_err(|cause| arguments.bad_file(cause))?)
    };
    let (width, height) = (bitmap.first().map_or(0, Vec::len), bitmap.len());
    if !width.is_multiple_of(8) || !height.is_multiple_of(8) {
        return Err(refuse(format!("this is {width}x{height}, and characters are 8x8 each")));
    }
    let (usual, last) = match context.dialect {
        Dialect::Sinclair => (FIRST_UDG, LAST_UDG),
        Dialect::Locomotive => (FIRST_SYMBOL, u8::MAX),
    };
    let next = graphics.keys().last().map_or(usual.into(), |&code| usize::from(code) + 1);
    let first = first(context.dialect, arguments)?.map_or(next, usize::from);
    let (count, room) = (width * height / 64, usize::from(last) + 1 - first);
    if count > room {
        let message = format!("there are {count} characters here, and room for {room}");
        return Err(refuse(message).help("`first=` says where they start"));
    }
    let invert = if arguments.has("invert") { 0xff } else { 0 };
    for index in 0..count {
        let (left, top) = (index * 8 % width, index * 8 / width * 8);
        let byte = |row: usize| {
            bitmap[top + row][left..left + 8].iter().fold(0, |bits, &it| bits << 1 | u8::from(it))
        };
        let code = (first + index) as u8;
        if graphics.insert(code, std::array::from_fn(|row| byte(row) ^ invert)).is_some() {
            return Err(refuse(format!("character {code} is drawn twice")));
        }
    }
    Ok(())
}

fn first(dialect: Dialect, arguments: &Arguments) -> Result<Option<u8>, Diagnostic> {
    let Some(word) = arguments.get("first") else { return Ok(None) };
    let refuse =
        |range| Diagnostic::error("directive", word.span, format!("`first` takes {range}"));
    match (dialect, word.text.to_ascii_lowercase().as_bytes(), word.number()) {
        (Dialect::Sinclair, &[letter @ b'a'..=b'u'], _) => Ok(Some(FIRST_UDG + (letter - b'a'))),
        (Dialect::Sinclair, ..) => Err(refuse("a letter from `a` to `u`")),
        (Dialect::Locomotive, _, Some(code @ 32..=255)) => Ok(Some(code as u8)),
        (Dialect::Locomotive, ..) => Err(refuse("a code from 32 to 255")),
    }
}

/// Where anything is transparent, the rest is ink. Otherwise the darker pixels are.
fn from_image(image: &Image) -> Bitmap {
    let lightness =
        |[red, green, blue]: [u8; 3]| 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
    let all: Vec<u32> = image.pixels.iter().copied().map(lightness).collect();
    let middle = match (all.iter().min(), all.iter().max()) {
        (Some(darkest), Some(lightest)) if darkest < lightest => (darkest + lightest).div_ceil(2),
        _ => lightness([0x80; 3]),
    };
    let ink: Vec<bool> = match image.transparent.contains(&true) {
        true => image.transparent.iter().map(|is_transparent| !is_transparent).collect(),
        false => all.iter().map(|&own| own < middle).collect(),
    };
    ink.chunks(image.width).map(<[bool]>::to_vec).collect()
}

/// The comments right below the directive, for as long as they have only pixels and spaces.
fn from_art(listing: &str, directive: Span) -> Result<Bitmap, Diagnostic> {
    let mut bitmap = Bitmap::new();
    for line in listing[directive.range().end..].lines().skip(1) {
        let Some(art) = line.trim_start().strip_prefix('#') else { break };
        let pixel = |c| (INK.contains(c) || PAPER.contains(c)).then(|| INK.contains(c));
        let row: Option<Vec<bool>> =
            art.chars().filter(|c| !c.is_whitespace()).map(pixel).collect();
        let Some(row) = row else { break };
        match bitmap.first().map(Vec::len) {
            _ if row.is_empty() => {}
            Some(width) if width != row.len() => {
                let message =
                    format!("this row has {} pixels, and the first has {width}", row.len());
                return Err(Diagnostic::error("directive", Span::of(line, listing), message));
            }
            _ => bitmap.push(row),
        }
    }
    if bitmap.is_empty() {
        return Err(Diagnostic::error(
            "directive",
            directive,
            "there is nothing to make graphics of",
        )
        .help("name a PNG, or draw eight rows below this line, such as `# ..XXXX..`"));
    }
    Ok(bitmap)
}
