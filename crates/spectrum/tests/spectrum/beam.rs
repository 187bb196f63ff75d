//! Changes show where the beam is.

use crate::rig::{MODELS_128K, Rig, noise, roms};
use std::process::Command;
use typein_machine::{ModelId, Picture, Rgb};
use typein_media::SnapshotFormat;

const BLUE: Rgb = 0x0000D7;
const RED: Rgb = 0xD70000;
const WHITE: Rgb = 0xD7D7D7;
const HALT: u8 = 0x76;

/// Where the paper's top left pixel is in the picture, and when the beam is there.
const LEFT: usize = 32;
const TOP: usize = 24;
const FIRST_PIXEL: u32 = 14_336;

/// Runs `code` from `time` in the second frame, since Fuse does not film the first one whole.
fn staged(model: ModelId, code: &[u8], time: u32, a: u8, hl: u16) -> Rig {
    #[rustfmt::skip]
    let one_frame = [
        0x01, 0x7F, 0x0A,             // LD BC,2687
        0x0B, 0x78, 0xB1, 0x20, 0xFB, // count it down
        0x3E, a, 0x3E, a, 0x3E, a,    // LD A,a three times
    ];
    let mut rig = Rig::of(model);
    rig.start(0x8000, &[&one_frame, code, &[HALT]].concat(), time, |cpu| cpu.hl = hl);
    rig
}

/// The border turns red in line 14 of the picture, `late` T-states after the beam passed x = 112.
fn border_change(late: u32) -> Rig {
    // OUT (0xFE),A writes in its ninth T-state.
    staged(ModelId::Spectrum48K, &[0xD3, 0xFE], FIRST_PIXEL - 10 * 224 + 40 + late - 8, 2, 0)
}

/// The paper of the cell in column 10 turns blue, `late` T-states after its last chance for line 3.
fn attribute_change(late: u32) -> Rig {
    // LD (HL),A starts to write after four T-states.
    staged(ModelId::Spectrum48K, &[0x77], FIRST_PIXEL - 2 + 3 * 224 + 40 + late - 4, 0x08, 0x580A)
}

/// Writes to the border and all over the screens, and pages, at every phase of the ULA's cycle.
pub fn havoc(model: ModelId, seed: u32) -> Rig {
    let mut code = Vec::new();
    for &[a, low, high, kind] in noise(seed, 4 * 2500).as_chunks().0 {
        code.extend([0x3E, a & 0x7F]); // LD A,n
        match kind % if model.has_128k() { 6 } else { 4 } {
            4 => code.extend([0xE6, 0x1F, 0xF6, 4, 0xD3, 0xFD]), // page in a bank from 4 up
            5 => code.extend([0x32, low, 0xC0 + high % 24]),     // LD (top bank),A
            0 => code.extend([0xD3, 0xFE]),                      // OUT (0xFE),A
            1 => code.extend([0x32, low, 0x40 + high % 24]),     // LD (bitmap),A
            2 => code.extend([0x32, low, 0x58 + high % 3]),      // LD (attribute),A
            _ => code.extend([0xDB, 0xFF, 0xE6, 0x7F, 0x32, low, 0x58]), // from the floating bus
        }
    }
    code.extend([0xC3, 0x0E, 0x80]); // JP to the start
    staged(model, &code, 0, 0, 0)
}

fn second_picture(mut rig: Rig) -> Picture {
    rig.wait(2);
    rig.picture().clone()
}

#[test]
fn the_border_changes_in_mid_line() {
    for (late, x) in [(0, 112), (3, 112), (4, 120)] {
        let picture = second_picture(border_change(late));
        let first_red = picture.pixels.iter().position(|&pixel| pixel == RED);
        assert_eq!(first_red, Some(14 * picture.width + x));
        assert_eq!([picture.pixel(0, 15), picture.pixel(319, 239)], [RED; 2]);
        assert_eq!(picture.pixel(LEFT, TOP), WHITE);
    }
}

#[test]
fn a_cell_takes_two_colours() {
    for (late, first_blue) in [(0, 3), (1, 4)] {
        let mut rig = attribute_change(late);
        rig.wait(2);
        let column =
            |rig: &Rig| Vec::from_iter((0..8).map(|y| rig.picture().pixel(LEFT + 80, TOP + y)));
        assert_eq!(column(&rig), [vec![WHITE; first_blue], vec![BLUE; 8 - first_blue]].concat());
        rig.frame();
        assert_eq!(column(&rig), [BLUE; 8]);
    }
}

#[test]
fn skipping_unchanged_cells_changes_no_picture() {
    let mut rig = havoc(ModelId::Spectrum128K, 1);
    for frame in 0..12 {
        if frame == 8 {
            rig.put(0x800E, &[HALT]);
        }
        let mut from_scratch = rig.checkpoint();
        from_scratch.run_frame();
        let before = rig.picture().pixels.clone();
        rig.frame();
        assert!(rig.picture().pixels == from_scratch.picture().pixels, "frame {frame}");
        assert!(rig.picture().changed || rig.picture().pixels == before);
    }
    assert!(!rig.picture().changed);
}

#[test]
fn flashing_cells_swap_every_16_frames() {
    let mut rig = Rig::new();
    rig.put(0x5800, &[0x80 | 0x40 | 2 << 3 | 1]);
    let corner = |rig: &Rig| rig.picture().pixel(LEFT, TOP);
    rig.until(|rig| corner(rig) == 0xFF0000);
    rig.until(|rig| corner(rig) == 0x0000FF);
    assert_eq!(rig.until(|rig| corner(rig) == 0xFF0000), 16);
    assert_eq!(rig.until(|rig| corner(rig) == 0x0000FF), 16);
}

/// Which guns are on, and whether they are bright, whatever the exact palette.
fn hue(guns: [u8; 3]) -> [u8; 3] {
    guns.map(|gun| u8::from(gun > 0x80) + u8::from(gun > 0xF0))
}

/// A frame from before Fuse takes up the rig's state, and the first ones after.
fn filmed_by_fuse(rig: &Rig, frames: usize) -> Vec<Vec<[u8; 3]>> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let model = rig.model_id();
    let name = model.name().trim_end_matches('k');
    let mut machine = vec![format!("--machine={name}")];
    for (number, rom) in roms(model).iter().enumerate() {
        std::fs::write(path(&format!("{number}.rom")), rom).unwrap();
        let suffix = if model.has_128k() { format!("-{number}") } else { String::new() };
        machine.push(format!("--rom-{name}{suffix}={number}.rom"));
    }
    std::fs::write(path("in.szx"), (**rig).state().to_bytes(SnapshotFormat::Szx).unwrap()).unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let mut command = Command::new("timeout");
        // Fuse meets any error with a dialog, and would wait there for good.
        command.args(["--signal=KILL", "120", program]);
        command.args(arguments).current_dir(folder.path()).env("HOME", folder.path());
        let output = command.env("SDL_VIDEODRIVER", "dummy").output().expect(program);
        assert!(output.status.success(), "{output:?}");
    };
    let quit = format!("break time 100 if spectrum:frames > {frames}\ncommands 1\nexit 0\nend");
    let mut machine = Vec::from_iter(machine.iter().map(String::as_str));
    machine.extend(["--no-sound", "--snapshot", "in.szx"]);
    run(
        "fuse-sdl",
        &[&machine[..], &["--movie-start", "film.fmf", "--debugger-command", &quit]].concat(),
    );
    run("fmfconv", &["--ppm", "film.fmf", "frame-%02d.ppm"]);
    let read = |frame| {
        let file = std::fs::read(path(&format!("frame-{frame:02}.ppm"))).unwrap();
        file[file.len() - 3 * 320 * 240..].as_chunks().0.iter().copied().map(hue).collect()
    };
    (0..frames).map(read).collect()
}

#[test]
#[ignore = "needs fuse-emulator-sdl and fuse-emulator-utils"]
fn every_pixel_is_where_fuse_puts_it() {
    let borders = [0, 3, 4].map(border_change).into_iter();
    let rigs = borders
        .chain([0, 1].map(attribute_change))
        .chain([1, 2].map(|seed| havoc(ModelId::Spectrum48K, seed)))
        .chain(MODELS_128K.map(|model| havoc(model, model as u32)));
    for (case, mut rig) in rigs.enumerate() {
        let film = filmed_by_fuse(&rig, 8);
        rig.frame();
        for (frame, theirs) in film.iter().enumerate().skip(2) {
            rig.frame();
            let ours = rig.picture().pixels.iter().map(|pixel| {
                let [_, guns @ ..] = pixel.to_be_bytes();
                hue(guns)
            });
            // Fuse paints the bottom line plain, in the colour that the frame ends with.
            let first_difference =
                ours.zip(&theirs[..239 * 320]).position(|(ours, theirs)| ours != *theirs);
            let place = first_difference.map(|at| (at % 320, at / 320));
            assert_eq!(place, None, "case {case}, frame {frame}");
        }
    }
}
