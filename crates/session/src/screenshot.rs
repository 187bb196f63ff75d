use anyhow::Result;
use typein_machine::{Picture, Rgb};

/// The picture as a PNG with square pixels.
pub fn png(picture: &Picture) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, picture.width as u32, picture.shown_height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let samples: Vec<u8> = picture.shown_rows().flatten().copied().flat_map(components).collect();
    encoder.write_header()?.write_image_data(&samples)?;
    Ok(file)
}

/// Red, green and blue.
pub fn components(colour: Rgb) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}
