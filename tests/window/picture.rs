use crate::desktop::{Desktop, SCREEN, eventually};
use crate::emulator::{CPCEMU, Emulator, ZXEMU, has_border};
use std::path::Path;
use typein_machine::Picture;

fn read_png(path: &Path) -> Picture {
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
    Picture {
        pixels: pixels.collect(),
        ..Picture::black(frame.width as usize, frame.height as usize, 1)
    }
}

/// Whether the window is black, but for `screen` at its middle, magnified `scale` times.
fn shows(window: &Picture, screen: &Picture, scale: usize) -> bool {
    let expected = |x: usize, y: usize| {
        let x = x.checked_sub(window.width.checked_sub(screen.width * scale)? / 2)? / scale;
        let y = y.checked_sub(window.height.checked_sub(screen.height * scale)? / 2)? / scale;
        (x < screen.width && y < screen.height).then(|| screen.pixel(x, y))
    };
    let is_right = |(index, &pixel)| {
        pixel == expected(index % window.width, index / window.width).unwrap_or(0)
    };
    expected(window.width / 2, window.height / 2).is_some()
        && window.pixels.iter().enumerate().all(is_right)
}

#[test]
#[ignore = "needs Xvfb"]
fn each_window_shows_its_game_pixel_for_pixel() {
    let desktop = Desktop::new();
    let games = [
        (ZXEMU, "warlock.tap", "WARLOCK", "ZX Spectrum 48K", 2),
        (CPCEMU, "dealer.cdt", "DEALER", "Amstrad CPC 464", 1),
    ];
    for (program, tape, name, machine, scale) in games {
        let mut emulator = Emulator::scripted(&desktop, program, &[tape], &[]);
        emulator.expect(name);
        emulator.await_title(&format!("{tape} - {machine}"));
        emulator.ask("screenshot title.png");
        let screen = read_png(&desktop.sandbox.path("title.png"));
        // The hint is over the picture at first.
        desktop.keys("F1 Escape");
        let window = emulator.await_picture(|window| shows(window, &screen, scale));
        assert_eq!([window.width, window.height], [screen.width * scale, screen.height * scale]);
        emulator.quit();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_keeps_up_with_small_changes() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &["--scale", "3"], &[]);
    desktop.keys("F1 Escape");
    for line in ["CLS", "CIRCLE 128,88,80", "PRINT AT 20,0;PI: BORDER 1"] {
        emulator.ask(&format!("basic {line}\nwait 60\nscreenshot screen.png"));
        let screen = read_png(&desktop.sandbox.path("screen.png"));
        emulator.await_picture(|window| shows(window, &screen, 3));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_is_scaled_by_whole_numbers_in_any_window() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[], &["PRINT PI"]);
    emulator.ask("screenshot screen.png");
    let screen = read_png(&desktop.sandbox.path("screen.png"));
    desktop.keys("F1 Escape");
    for (size, scale) in [([9, 5], 0), ([1100, 777], 3), ([401, 900], 1)] {
        desktop.act(&format!(
            "windowmove {0} 0 0 windowsize {0} {1} {2}",
            emulator.window, size[0], size[1]
        ));
        emulator.await_picture(|window| {
            [window.width, window.height] == size && (scale == 0 || shows(window, &screen, scale))
        });
    }
    desktop.keys("F11");
    emulator.await_picture(|window| {
        [window.width, window.height] == SCREEN && shows(window, &screen, 4)
    });
    desktop.keys("shift+F11");
    emulator.await_picture(|window| window.pixel(0, 515) < window.pixel(0, 514));
    desktop.keys("F11");
    emulator.await_picture(|window| window.width == 401);
}

#[test]
#[ignore = "needs Xvfb"]
fn screenshots_and_recordings_go_to_new_files() {
    let desktop = Desktop::new();
    let folder = desktop.sandbox.data().join("pictures");
    desktop.sandbox.write(folder.join("flag.png"), "mine");
    desktop
        .sandbox
        .write("flag.bas", "#! dialect sinclair\n10 BORDER 3: PAUSE 0: BORDER 5: PAUSE 0");
    let emulator = Emulator::start(&desktop, ZXEMU, &["flag.bas"]);
    emulator.await_picture(has_border(3));
    desktop.keys("F12 shift+F12 a");
    emulator.await_picture(has_border(5));
    desktop.keys("shift+F12 shift+F12");
    eventually(|| folder.join("flag.gif").exists().then_some(()).ok_or("no recording".to_owned()));
    let log = emulator.quit();
    assert!(
        ["flag-2.png", "flag.gif", "flag-2.gif"].iter().all(|name| log.contains(name)),
        "{log}"
    );
    assert_eq!(desktop.sandbox.read(folder.join("flag.png")), b"mine");
    assert!(has_border(3)(&read_png(&folder.join("flag-2.png"))));
    let film = desktop.sandbox.read(folder.join("flag.gif"));
    let mut film = gif::DecodeOptions::new().read_info(&film[..]).unwrap();
    assert!(std::iter::from_fn(|| film.read_next_frame().unwrap().map(drop)).count() >= 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_long_load_shows_its_progress() {
    let desktop = Desktop::new();
    let emulator = Emulator::start(&desktop, ZXEMU, &["warlock", "--tape-speed", "real"]);
    desktop.act("keydown F7");
    let bar_length = |picture: &Picture| {
        picture.pixels[33 * picture.width..][..picture.width]
            .iter()
            .filter(|&&pixel| pixel == 0xFFCF40)
            .count()
    };
    let first = bar_length(&emulator.await_picture(|picture| bar_length(picture) > 0));
    emulator.await_picture(|picture| bar_length(picture) > first);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_can_fit_the_window_and_no_window_is_too_big() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &["--fit"], &["BORDER 2"]);
    let window = emulator.window.clone();
    desktop.act(&format!("windowmove {window} 0 0 windowsize {window} 32767 32767"));
    eventually(|| {
        let geometry = desktop.act(&format!("getwindowgeometry {window}"));
        if geometry.contains("4096x4096") { Ok(()) } else { Err(geometry) }
    });
    desktop.act(&format!("windowsize {window} 900 675"));
    emulator.await_picture(|window| window.width == 900 && has_border(2)(window));
    emulator.ask("basic BORDER 4\nwait 10");
    emulator.await_picture(|window| {
        let is_green = |(x, y)| crate::emulator::colour_number(window.pixel(x, y)) == 4;
        [(0, 0), (899, 0), (0, 674), (899, 674)].into_iter().all(is_green)
    });
}
