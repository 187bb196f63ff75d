//! The tape in another emulator: Fuse loads its pulses, and must show what we show.

use crate::mansion::{Mansion, title};
use std::ops::Range;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use typein_firmware::Rom;
use typein_testkit::{Game, Sandbox, Seat, Xvfb};

/// Fuse's window fills a display of its own size, with this border around the paper.
const DISPLAY: [usize; 2] = [320, 240];
const BORDER: (usize, usize) = (32, 24);
const PATIENCE: Duration = Duration::from_secs(90);

struct Fuse {
    process: Child,
    server: Xvfb,
    sandbox: Sandbox,
}

impl Drop for Fuse {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Fuse {
    fn load(tape: &[u8]) -> Self {
        let sandbox = Sandbox::default();
        sandbox.write("game.tap", tape);
        sandbox.write("48.rom", typein_firmware::obtain(Rom::Spectrum48, |_| ()).expect("the ROM"));
        // Given a ROM file, Fuse does not type the command itself.
        let script = ["--do", "basic LOAD \"\"", "--do", "wait 20", "--do", "save-state load.z80"];
        sandbox
            .run(env!("CARGO_BIN_EXE_zxemu"), &[&["--headless"], &script[..]].concat())
            .success();

        let server = Xvfb::start(DISPLAY);
        let mut fuse = server.command(&sandbox, "fuse-sdl");
        fuse.args(["--machine", "48", "--rom-48"]).arg(sandbox.path("48.rom"));
        fuse.args(["--no-traps", "--no-accelerate-loader", "--no-auto-load", "--no-sound"]);
        fuse.args(["--detect-loader", "--fastload", "--snapshot", "load.z80"]);
        fuse.args(["--no-statusbar", "--graphics-filter", "normal", "--tape", "game.tap"]);
        Self { process: fuse.stdout(Stdio::null()).spawn().expect("fuse-sdl"), server, sandbox }
    }

    /// The colour, 0 to 7, of each pixel in these rows of text.
    fn colours(&self, rows: Range<usize>) -> Vec<u8> {
        let picture = self.server.picture(None).expect("a screen");
        let colour = |(x, y): (usize, usize)| {
            let pixel = picture.pixels[(y + BORDER.1) * picture.width + x + BORDER.0];
            let [blue, green, red, _] = pixel.to_le_bytes().map(|level| u8::from(level > 100));
            blue | red << 1 | green << 2
        };
        pixels(rows).map(colour).collect()
    }

    /// Waits until Fuse shows the same as `seat` in these rows, pressing `key` until it has left
    /// the screen that it was on.
    fn reach(&self, seat: &Seat, rows: Range<usize>, key: Option<&str>) {
        let (wanted, before) = (our_colours(seat, rows.clone()), self.colours(0..24));
        let deadline = Instant::now() + PATIENCE;
        while self.colours(rows.clone()) != wanted {
            assert!(Instant::now() < deadline, "Fuse does not show:\n{}", seat.game.screen());
            if let Some(key) = key.filter(|_| self.colours(0..24) == before) {
                let mut xdotool = self.server.command(&self.sandbox, "xdotool");
                xdotool.args(["keydown", key, "sleep", "0.2", "keyup", key]);
                assert!(xdotool.status().expect("xdotool runs").success());
            }
            std::thread::sleep(Duration::from_millis(250));
        }
    }
}

fn pixels(rows: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    (rows.start * 8..rows.end * 8).flat_map(|y| (0..256).map(move |x| (x, y)))
}

fn our_colours(seat: &Seat, rows: Range<usize>) -> Vec<u8> {
    let memory = seat.game.machine().memory();
    let colour = |(x, y): (usize, usize)| {
        let byte = memory[0x4000 + y / 64 * 2048 + y % 8 * 256 + y / 8 % 8 * 32 + x / 8];
        let attribute = memory[0x5800 + y / 8 * 32 + x / 8];
        if byte << (x % 8) & 0x80 == 0 { attribute >> 3 & 7 } else { attribute & 7 }
    };
    pixels(rows).map(colour).collect()
}

#[test]
#[ignore = "needs fuse-emulator-sdl, xvfb, x11-apps and xdotool"]
fn the_tape_loads_and_runs_in_fuse() {
    loads_and_runs(typein_games::find("warlock").expect("it is bundled").tape.bytes);
}

#[test]
#[ignore = "needs fuse-emulator-sdl, xvfb, x11-apps and xdotool"]
fn the_compiled_tape_does_too() {
    let sandbox = Sandbox::default();
    sandbox
        .write("warlock.bas", typein_games::find("warlock").expect("it is bundled").listing.bytes);
    sandbox.run(env!("CARGO_BIN_EXE_bastape"), &["build", "--compile", "warlock.bas"]).success();
    loads_and_runs(&sandbox.read("warlock.tap"));
}

fn loads_and_runs(tape: &[u8]) {
    let fuse = Fuse::load(tape);
    let mut seat = title(Game::start("warlock", 0));
    fuse.reach(&seat, 0..24, None);
    seat.key('1');
    fuse.reach(&seat, 0..24, Some("1"));
    // Chance picks the first place, so only the rows around its picture are the same.
    seat.key('x');
    fuse.reach(&seat, 16..18, Some("x"));
    fuse.reach(&seat, 0..2, None);
}
