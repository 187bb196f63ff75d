//! What the release's window wrote, today's opens.

use crate::desktop::{Desktop, eventually};
use crate::emulator::{CPCEMU, Emulator, ZXEMU, border};
use typein_testkit::released;

#[test]
#[ignore = "needs Xvfb, and builds the release"]
fn a_bundled_games_slot_loads() {
    for (program, game, spot) in [(ZXEMU, "warlock", 22527), (CPCEMU, "dealer", 65535)] {
        let desktop = Desktop::new();
        let mut then = Emulator::scripted(&desktop, released(program), &[game], &[]);
        then.expect("reconstruction");
        then.ask(&format!("poke {spot} 0x42"));
        desktop.keys("F2");
        // The place of the tape is written last.
        eventually(|| {
            then.ask("wait 1");
            let states = desktop.sandbox.data().join("states");
            let found =
                desktop.try_run("find", &[&states.to_string_lossy(), "-name", "slot-1.tape"]);
            if found.stdout.is_empty() { Err("no slot yet".to_owned()) } else { Ok(()) }
        });
        // So that only the slot has the mark.
        then.ask(&format!("poke {spot} 0"));
        then.quit();

        let mut now = Emulator::scripted(&desktop, program, &[game], &[]);
        now.expect("reconstruction");
        desktop.keys("F3");
        eventually(|| {
            let answer = now.ask(&format!("wait 1\npeek {spot}"));
            if answer.starts_with("42\n") { Ok(()) } else { Err(answer) }
        });
    }
}

#[test]
#[ignore = "needs Xvfb, and builds the release"]
fn a_setting_from_its_menu_holds() {
    let desktop = Desktop::new();
    let is_green = |picture: &_| border(picture) >> 8 & 0xFF > border(picture) & 0xFF;
    let then = Emulator::start(&desktop, released(CPCEMU), &[]);
    then.await_picture(|picture| border(picture) & 0xFF > 0x60);
    desktop.keys("F1 s s Return End Right F1");
    then.await_picture(is_green);
    then.quit();
    Emulator::start(&desktop, CPCEMU, &[]).await_picture(is_green);
}
