use crate::desktop::Desktop;
use crate::emulator::{CPCEMU, Emulator};

/// A disc with two programs, which make the border red and green.
fn make_disc(desktop: &Desktop, disc: &str, names: [&str; 2]) {
    desktop.sandbox.write("blank.bas", "#! dialect locomotive\n10 END");
    desktop.run(env!("CARGO_BIN_EXE_bastape"), &["build", "blank.bas", "-o", "blank.dsk"]);
    let mut script = "basic |ERA,\"*.*\"\n".to_owned();
    for (name, colour) in names.into_iter().zip([6, 18]) {
        script += &format!("basic 10 BORDER {colour}\nbasic SAVE\"{name}\"\nwait 300\n");
    }
    desktop.sandbox.write("script", script + &format!("disc save {disc}"));
    let options = ["--model", "6128", "--no-autoload", "--headless", "--script", "script"];
    desktop.run(CPCEMU, &[&["blank.dsk"], &options[..]].concat());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_disc_with_no_clear_program_lists_them_and_the_choice_is_kept() {
    let desktop = Desktop::new();
    make_disc(&desktop, "mixed.dsk", ["alpha", "omega"]);
    let is_green =
        |picture: &_| crate::emulator::colour_number(crate::emulator::border(picture)) == 4;
    let emulator = Emulator::start(&desktop, CPCEMU, &["mixed.dsk"]);
    emulator.await_picture(|picture| picture.pixels.contains(&0x2D56C9));
    desktop.keys("o Return");
    emulator.await_picture(is_green);
    emulator.quit();
    Emulator::start(&desktop, CPCEMU, &["mixed.dsk"]).await_picture(is_green);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_disc_is_inserted_written_to_saved_under_a_name_and_ejected() {
    let desktop = Desktop::new();
    make_disc(&desktop, "mixed.dsk", ["alpha", "omega"]);
    let original = desktop.sandbox.read("mixed.dsk");
    let mut emulator = Emulator::scripted(&desktop, CPCEMU, &["--model", "6128"], &[]);
    desktop.keys("F1 t Return Down Return Return m Return");
    desktop.type_text("save\"b:extra\":?6*7\n");
    emulator.expect(" 42");
    desktop.keys("F1 t Return Down Return s Return");
    desktop.type_text("my disc\n");
    desktop.keys("F1 t Return Down Return e Return F1");
    desktop.type_text("|b\n");
    emulator.expect("disc missing");
    let files = desktop.run(env!("CARGO_BIN_EXE_bastape"), &["info", "my disc.dsk"]);
    assert!(files.contains("EXTRA") && files.contains("OMEGA"), "{files}");
    assert!(desktop.sandbox.read("mixed.dsk") == original);
}
