use crate::desktop::{Desktop, eventually};
use crate::emulator::{CPCEMU, Emulator, ZXEMU, border, has_border};

/// Where the rows of a page are, in a Spectrum's window.
fn row(index: usize) -> usize {
    74 + 24 * index
}

fn build(desktop: &Desktop, tape: &str, listing: &str) {
    desktop.sandbox.write("listing.bas", listing);
    desktop.run(env!("CARGO_BIN_EXE_bastape"), &["build", "listing.bas", "-o", tape]);
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_start_a_bundled_game_reset_and_quit() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, CPCEMU, &[], &[]);
    desktop.keys("F1 Down Return d Return");
    emulator.await_title("dealer.cdt - Amstrad CPC 464");
    emulator.expect("DEALER");
    desktop.keys("F1 Up Up Return");
    emulator.expect("BASIC 1.0");
    desktop.keys("F1 End Return");
    emulator.await_end();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_browses_to_a_file_and_a_bad_one_does_not_end_the_run() {
    let desktop = Desktop::new();
    desktop.sandbox.write("Games/bad.tap", "no tape");
    build(&desktop, "Games/good.tap", "10 BORDER 4: PAUSE 0");
    let emulator = Emulator::start(&desktop, ZXEMU, &[]);
    let plain = emulator.await_picture(has_border(7));
    desktop.keys("F1");
    emulator.await_picture(|picture| border(picture) < border(&plain));
    // "Open a file", then the folder, then its first file.
    [2, 1, 1].into_iter().for_each(|index| emulator.click(200, row(index)));
    emulator.await_log("bad.tap");
    let is_red = |colour: u32| colour >> 16 > 0x80 && colour & 0xC0C0 == 0;
    emulator.await_picture(|picture| is_red(picture.pixel(320, 472)));
    emulator.click(200, row(2));
    emulator.await_picture(has_border(4));
    emulator.await_title("good.tap - ZX Spectrum 48K");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_tape_is_wound_to_its_second_program() {
    let desktop = Desktop::new();
    build(&desktop, "first.tap", "10 PRINT 1111*1");
    build(&desktop, "second.tap", "10 PRINT 1111*2");
    desktop.sandbox.write(
        "both.tap",
        ["first.tap", "second.tap"].map(|tape| desktop.sandbox.read(tape)).concat(),
    );
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &["both.tap", "--no-autoload"], &[]);
    desktop.keys("F1 t Return 3 Return Escape Escape");
    desktop.type_text("j\"\"\n");
    emulator.expect("2222");
}

#[test]
#[ignore = "needs Xvfb"]
fn pokes_beside_a_file_are_on_offer() {
    let desktop = Desktop::new();
    build(&desktop, "game.tap", "10 PRINT AT 0,0;PEEK 40000;\",\";PEEK 40001: GO TO 10");
    desktop.sandbox.write(
        "game.pok",
        "NInfinite lives\nZ 8 40000 201 0\nNStart at level\nZ 8 40001 256 0\nY\n",
    );
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &["game.tap"], &[]);
    emulator.expect("0,0");
    desktop.keys("F1 p Return Return Down Return Next Return F1");
    emulator.expect("201,13");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_slot_shows_its_picture_and_loads() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[], &["BORDER 2: LET a=1"]);
    desktop.keys("F1 s Return Down Right Return");
    desktop.type_text("b1:la=2\n");
    emulator.expect("a = 2");
    desktop.keys("F1 l Return");
    // The left edge of the sixth thumbnail.
    emulator.await_picture(|picture| crate::emulator::colour_number(picture.pixel(190, 270)) == 2);
    emulator.click(240, 270);
    emulator.expect("a = 1");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_setting_takes_effect_and_is_kept() {
    let desktop = Desktop::new();
    let emulator = Emulator::start(&desktop, CPCEMU, &[]);
    emulator.await_picture(|picture| border(picture) & 0xFF > 0x60);
    desktop.keys("F1 s s Return End Right F1");
    emulator.await_picture(|picture| border(picture) >> 8 & 0xFF > border(picture) & 0xFF);
    eventually(|| {
        let settings = std::fs::read_to_string(desktop.sandbox.config().join("settings.toml"))
            .unwrap_or_default();
        if settings.contains("monitor = \"green\"") { Ok(()) } else { Err(settings) }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_poke_is_typed_and_a_snapshot_is_saved_under_a_name() {
    let desktop = Desktop::new();
    let program = ["10 PRINT AT 0,0;PEEK 40000;\",\";PEEK 40001: GO TO 10", "RUN"];
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[], &program);
    desktop.keys("F1 p Return Return");
    // Enter does nothing while the value is too big.
    desktop.type_text("poke 40000,7: 40001,999\n");
    desktop.keys("BackSpace Return");
    emulator.expect("7,99");
    desktop.sandbox.write("notes.sna", "my notes");
    for name in ["notes.sna", "level 2.z80"] {
        desktop.keys("F1 s Return End Return");
        desktop.type_text(&format!("{name}\n"));
        emulator.await_log(name);
        desktop.keys(if name == "notes.sna" { "F1" } else { "a" });
    }
    assert_eq!(desktop.sandbox.read("notes.sna"), b"my notes");
    assert!(desktop.run(ZXEMU, &["level 2.z80", "--headless"]).contains("7,99"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_joysticks_keys_and_the_model_are_kept_for_each_file() {
    let desktop = Desktop::new();
    for tape in ["one", "two"] {
        let listing = format!("10 PAUSE 0: PRINT \"{tape}:\";PEEK 23560: GO TO 10");
        build(&desktop, &format!("{tape}.tap"), &listing);
    }
    let emulator = Emulator::start(&desktop, ZXEMU, &["one.tap"]);
    // The first set of keys, and then X for fire.
    desktop.keys("F1 k Return j Return q Return f Return x F1");
    desktop.keys("F1 s s Return Return End Return");
    emulator.await_title("one.tap - ZX Spectrum +2");
    emulator.quit();
    for (tape, model, up) in [("one", "+2", 113), ("two", "48K", 11)] {
        let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[&format!("{tape}.tap")], &[]);
        emulator.await_title(&format!("{tape}.tap - ZX Spectrum {model}"));
        emulator.ask("wait 100");
        desktop.keys("Up");
        emulator.expect(&format!("{tape}:{up}"));
        if tape == "one" {
            desktop.keys("Alt_L");
            emulator.expect("one:120");
        }
        emulator.quit();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_cpu_is_sped_up() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[], &["10 LET n=n+1: GO TO 10"]);
    emulator.ask("basic LET n=0: GO TO 10\nwait 20");
    let rate = |emulator: &mut Emulator| {
        let before: f64 = emulator.value("n").parse().unwrap();
        emulator.ask("wait 25");
        emulator.value("n").parse::<f64>().unwrap() - before
    };
    let plain = rate(&mut emulator);
    desktop.keys("F1 s s Return c Right Right F1");
    emulator.await_title("ZX Spectrum 48K at 3x");
    assert!(rate(&mut emulator) > 2.5 * plain);
}
