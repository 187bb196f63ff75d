//! Fitted pictures, and graphics.

use crate::*;
use typein_media::Image;

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> =
        (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

#[test]
fn a_fitted_picture_keeps_its_shape_and_from_afar_its_colours() {
    let colour = |x: f32| [(x * 200.0) as u8, (x * 200.0) as u8, 200, 255];
    let sandbox = Sandbox::default();
    sandbox.write("p.png", png(301, 97, |x, _| colour(x as f32 / 301.0)));
    for (dialect, options) in [("sinclair", ""), ("locomotive", "mode=0")] {
        let listing =
            |fit| format!("#! dialect {dialect}\n#! screen p.png {options} {fit}\n10 CLS");
        sandbox.write("a.bas", listing(""));
        bastape(&sandbox, "a.bas").assert_failed(1, &["301x97", "`fit`"]);
        sandbox.write("a.bas", listing("fit"));
        assert!(
            bastape(&sandbox, "a.bas --preview made.png").stderr.contains("fitted from 301x97")
        );
        let Image { width, height, pixels, .. } =
            Image::from_png(&sandbox.read("made.png")).unwrap();
        assert!(pixels[..width * height / 5].iter().all(|&pixel| pixel == [0; 3]));
        let side = width / 8;
        for left in (0..width).step_by(side) {
            let at = |n: usize| (height / 2 - side / 2 + n / side) * width + left + n % side;
            let wanted = colour((left + side / 2) as f32 / width as f32);
            for (channel, &wanted) in wanted[..3].iter().enumerate() {
                let sum: usize =
                    (0..side * side).map(|n| usize::from(pixels[at(n)][channel])).sum();
                let mean = sum / side / side;
                assert!(mean.abs_diff(wanted.into()) < 48, "{dialect} {options}: {mean} at {left}");
            }
        }
    }
}

const ART: &str = "#! graphics
# X....... ########
# .X...... ........
# ..X..... ........
# ...X.... ........
# ....X... ........
# .....X.. ........
# ......X. ........
# .......X ......##
# The program
#! graphics dots.png
";
const ROWS: &str = "8040201008040201ff00000000000003c0c0000000000000";

#[test]
fn graphics_are_defined_when_the_program_starts() {
    let sandbox = Sandbox::default();
    let dots =
        |ink: [u8; 4], paper| png(8, 8, move |x, y| if x < 2 && y < 2 { ink } else { paper });
    sandbox.write("dots.png", dots([255; 4], [0; 4]));
    sandbox.write("p.scr", [0; 6912]);
    for screen in ["", "#! loading-screen p.scr\n"] {
        sandbox.write(
            "zx.bas",
            format!("{screen}{ART}10 PAUSE 1: READ a$: PRINT a$\n20 DATA \"done\""),
        );
        let shown =
            play(&sandbox, ZXEMU, "zx.bas --tape-speed fast", &["expect done", "peek 65368 24"]);
        assert_eq!(shown.trim(), ROWS);
    }
    sandbox.write("dots.png", dots([0, 0, 90, 255], [255; 4]));
    for first in ["", " first=200"] {
        let art = ART.replacen("graphics", &format!("graphics{first}"), 1);
        let program = "10 MODE 2:FOR i=0 TO 2:PRINT CHR$(c+i);:NEXT:PRINT:PRINT \"done\"";
        let code = if first.is_empty() { 240 } else { 200 };
        sandbox.write("cpc.bas", format!("{art}5 c={code}\n{program}"));
        let peeks = (0..24).map(|n| format!("peek {}", 0xc000 + n / 8 + n % 8 * 0x800));
        let script: Vec<String> = ["expect done".into()].into_iter().chain(peeks).collect();
        let script: Vec<&str> = script.iter().map(String::as_str).collect();
        assert_eq!(play(&sandbox, CPCEMU, "cpc.bas", &script).replace('\n', ""), ROWS);
    }
}

#[test]
fn a_pause_holds_the_picture_and_a_rolling_tape_still_loads() {
    let sandbox = Sandbox::default();
    for (emulator, size, line) in [(ZXEMU, 6912, "PAUSE 1"), (CPCEMU, 16384, "MODE 1")] {
        sandbox.write("p.scr", vec![0; size]);
        sandbox.write(
            "a.bas",
            format!("#! loading-screen p.scr pause=3\n10 {line}:CLS:PRINT \"done\""),
        );
        assert!(!play(&sandbox, emulator, "a.bas", &["wait 140", "screen"]).contains("done"));
        play(&sandbox, emulator, "a.bas", &["timeout 400", "expect done"]);
        bastape(&sandbox, "a.bas -o a.wav").success();
        play(&sandbox, emulator, "a.wav --tape-speed fast", &["timeout 20000", "expect done"]);
    }
}
