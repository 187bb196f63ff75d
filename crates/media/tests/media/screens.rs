use crate::samples::*;
use typein_media::*;

const BLACK: [u8; 3] = [0; 3];

fn png(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    let pixels: Vec<u8> =
        (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    png
}

#[test]
fn a_spectrum_pixel_lands_where_the_ula_reads_it() {
    for scale in [1, 2] {
        let dot =
            |x, y| if (x / scale, y / scale) == (17, 75) { [255, 255, 0] } else { [0, 0, 255] };
        let screen = SpectrumScreen::from_png(&png(256 * scale, 192 * scale, dot)).unwrap();
        // The second third, its second row of cells, their fourth line.
        assert_eq!(screen.0[0x800 + 0x20 + 0x300 + 2], 0x40);
        assert_eq!(screen.0[..6144].iter().filter(|&&byte| byte != 0).count(), 1);
        assert_eq!(screen.0[6144 + 9 * 32 + 2], 0b01_001_110);
    }
}

#[test]
fn any_spectrum_screen_looks_the_same_after_a_trip_through_png() {
    let picture = SpectrumScreen::from_bytes(&noise(1, 6912)).unwrap().to_png();
    assert_eq!(SpectrumScreen::from_png(&picture).unwrap().to_png(), picture);
}

#[test]
fn a_clash_names_its_cell_and_colours() {
    let clash = |paper, first, second| {
        let pixel = |x, y| match (x, y) {
            (40, 16) => first,
            (47, 23) => second,
            _ => paper,
        };
        SpectrumScreen::from_png(&png(256, 192, pixel)).unwrap_err().to_string()
    };
    let three = clash(BLACK, [0xD7, 0, 0], [0, 0xC0, 0]);
    assert!(three.contains("row 2, column 5") && three.contains("black, red, green"), "{three}");
    assert!(clash([0, 0, 0xD7], [0xFF; 3], [0xFF; 3]).contains("blue, bright white"));
}

#[test]
fn a_wrong_picture_is_refused() {
    let refusal = |png: &[u8]| SpectrumScreen::from_png(png).unwrap_err().to_string();
    assert!(refusal(&png(320, 200, |_, _| BLACK)).contains("320x200, and must be 256x192"));
    assert!(refusal(&png(512, 384, |x, _| [255 * u8::from(x == 9); 3])).contains("pixel 4,0"));
    assert!(refusal(b"GIF89a").contains("not a PNG"));
}

#[test]
fn cpc_pens_are_packed_as_the_gate_array_reads_them() {
    let inks: Vec<u8> = (0..16).collect();
    let colour = |ink: usize| [ink / 3 % 3, ink / 9, ink % 3].map(|level| [0, 128, 255][level]);
    // The mode, the pen of the second pixel, and its byte.
    for (mode, pen, byte) in
        [(0, 1, 0x40), (0, 2, 0x04), (0, 4, 0x10), (0, 8, 0x01), (1, 2, 0x04), (2, 1, 0x40)]
    {
        let picture = png(160 << mode, 200, |x, y| colour(if (x, y) == (1, 9) { pen } else { 0 }));
        let inks = &inks[..[16, 4, 2][usize::from(mode)]];
        let screen = CpcScreen::from_png(&picture, Some(mode), Some(inks)).unwrap();
        assert_eq!(screen.memory[0x850], byte);
        assert!(CpcScreen::from_png(&screen.to_png(), Some(mode), Some(inks)).unwrap() == screen);
    }
}

#[test]
fn a_cpc_picture_chooses_its_mode_and_inks() {
    let stripes = |width: usize, colours: usize| {
        let palette = [BLACK, [255; 3], [255, 0, 0], [0, 128, 0], [0, 0, 255]];
        let picture =
            png(640, 200, |x, y| if y < 150 { palette[x / width % colours] } else { [255; 3] });
        CpcScreen::from_png(&picture, None, None).map(|screen| (screen.mode, screen.inks))
    };
    assert_eq!(stripes(1, 2), Ok((2, vec![26, 0])));
    assert_eq!(stripes(2, 4), Ok((1, vec![26, 0, 6, 9])));
    assert_eq!(stripes(4, 5), Ok((0, vec![26, 0, 2, 6, 9])));
    assert_eq!(stripes(2, 5), Err(ScreenError::TooManyColours { found: 5, mode: 1, most: 4 }));
}

#[test]
fn a_saved_cpc_screen_may_note_its_mode_and_inks() {
    let with_note = |note: &[u8]| {
        let screen = CpcScreen::from_bytes(&[&[0; 0x17D0][..], note].concat());
        (screen.mode, screen.inks.get(..3).map(<[u8]>::to_vec))
    };
    assert_eq!(with_note(&[0, 0, 26, 18]), (0, Some(vec![0, 26, 18])));
    for pixels in [&[][..], &[3, 0, 26], &[0, 0, 27], &[1; 48]] {
        assert_eq!(with_note(pixels), (1, None));
    }
}

#[test]
fn a_palette_that_is_no_list_of_colours_is_refused() {
    for length in [4, 5, 3 * 257] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 256, 192);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(vec![0; length]);
        encoder.write_header().unwrap().write_image_data(&[0; 256 * 192]).unwrap();
        assert!(
            matches!(SpectrumScreen::from_png(&bytes), Err(ScreenError::BadPng(_))),
            "{length}"
        );
    }
}
