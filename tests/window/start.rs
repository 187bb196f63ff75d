//! Starting, leaving and coming back: `typein`, recent files, resuming and BREAK.

use crate::desktop::{Desktop, eventually};
use crate::emulator::{CPCEMU, Emulator, TYPEIN, ZXEMU, has_border};
use crate::time::{has_heading, painter};
use typein_machine::Picture;

fn has_error(picture: &Picture) -> bool {
    picture.pixels.contains(&0xA8222B)
}

#[test]
#[ignore = "needs Xvfb"]
fn each_emulator_starts_the_games_of_both_machines() {
    for (program, first_keys) in [(TYPEIN, ""), (ZXEMU, "F1 g Return"), (CPCEMU, "F1 g Return")] {
        let desktop = Desktop::new();
        let emulator = Emulator::start(&desktop, program, &[]);
        desktop.keys(&format!("{first_keys} d Return"));
        emulator.await_title("dealer.cdt - Amstrad CPC 464");
        desktop.keys("F1 g Return w Return");
        emulator.await_title("warlock.tap - ZX Spectrum 48K");
        desktop.keys("F1 g Return c Return w Return");
        emulator.await_title("warlock-compiled.tap - ZX Spectrum 48K");
        desktop.keys("F1 g Return b Return End Return");
        emulator.await_title("Amstrad CPC 6128");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_file_and_its_folder_are_remembered() {
    let desktop = Desktop::new();
    for name in ["one", "two"] {
        desktop.sandbox.write(format!("far/away/{name}.bas"), "#! dialect locomotive\n10 END");
    }
    Emulator::start(&desktop, CPCEMU, &["far/away/one.bas"]).quit();
    let emulator = Emulator::start(&desktop, TYPEIN, &[]);
    desktop.keys("End Return");
    emulator.await_title("one.bas - Amstrad CPC 464");
    desktop.keys("F1 o Return t Return");
    emulator.await_title("two.bas - Amstrad CPC 464");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_starts_afresh_and_one_key_or_the_menu_resumes_it() {
    let desktop = Desktop::new();
    for (key, colour) in [("2", 2), ("4", 4)] {
        let emulator = painter(&desktop, &[]);
        emulator.await_picture(has_border(1));
        desktop.keys(key);
        emulator.await_picture(has_border(colour));
        emulator.quit();
    }
    let emulator = painter(&desktop, &[]);
    emulator.await_picture(has_border(1));
    desktop.keys("shift+F3");
    emulator.await_picture(has_border(4));
    desktop.keys("F1 l Return End Return Right Return");
    emulator.await_picture(has_border(2));
    desktop.keys("F1 r Return");
    emulator.await_picture(has_border(1));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_and_its_recording_outlast_a_killed_window() {
    let desktop = Desktop::new();
    let emulator = painter(&desktop, &[]);
    emulator.await_picture(has_border(1));
    desktop.keys("shift+F12 2");
    emulator.await_picture(has_border(2));
    let resumed_border = || {
        let script = ["painter.bas", "--headless", "--resume", "--do", "peek 23624"];
        let copy = typein_testkit::Sandbox::default();
        copy.write("painter.bas", desktop.sandbox.read("painter.bas"));
        std::fs::create_dir_all(copy.data()).unwrap();
        let [from, to] = [desktop.sandbox.data().join("states"), copy.data()];
        desktop.try_run("cp", &["-R", from.to_str().unwrap(), to.to_str().unwrap()]);
        copy.run(ZXEMU, &script).stdout
    };
    eventually(|| Some(resumed_border()).filter(|it| it == "17\n").ok_or("not kept".to_owned()));
    desktop.act(&format!("windowkill {}", emulator.window));
    drop(emulator);
    assert_eq!(resumed_border(), "17\n");
    let gif = desktop.sandbox.read(desktop.sandbox.data().join("pictures/painter.gif"));
    let mut gif = gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
    assert!(std::iter::from_fn(|| gif.read_next_frame().unwrap().map(drop)).count() >= 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn one_key_undoes_a_break_and_leaves_no_report() {
    let cases = [
        (ZXEMU, "48k", "Escape", "BREAK"),
        (ZXEMU, "128k", "Escape", "BREAK"),
        (CPCEMU, "464", "Escape Escape", "Break"),
        (CPCEMU, "6128", "Escape", ""),
    ];
    for (program, model, keys, report) in cases {
        let desktop = Desktop::new();
        desktop.sandbox.write("count.bas", "10 PRINT 6*7: LET n=0\n20 LET n=n+1: GOTO 20");
        let mut emulator =
            Emulator::scripted(&desktop, program, &["count.bas", "--model", model], &[]);
        emulator.expect("n = ");
        desktop.keys(&format!("F1 Escape {keys}"));
        emulator.expect(report);
        eventually(|| {
            emulator.ask("wait 10");
            let picture = desktop.picture(&emulator.window);
            picture.filter(has_heading).ok_or(format!("no offer on the {model}"))
        });
        let count = emulator.value("n");
        desktop.keys("F5");
        emulator.await_picture(|picture| !has_heading(picture));
        let screen = emulator.ask("wait 60");
        assert!(screen.contains("42") && !screen.to_lowercase().contains("break"), "{screen}");
        assert_ne!(emulator.value("n"), count);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn an_old_error_is_not_shown_over_the_next_game() {
    let desktop = Desktop::new();
    // A long message stays for many seconds.
    desktop.sandbox.write(format!("a{}.tap", "-bad".repeat(50)), "no tape");
    desktop.sandbox.write("good.bas", "10 BORDER 4: PAUSE 0");
    let emulator = Emulator::start(&desktop, ZXEMU, &[]);
    desktop.keys("F1 o Return a Return");
    emulator.await_picture(has_error);
    desktop.keys("g Return");
    assert!(!has_error(&emulator.await_picture(has_border(4))));
}
