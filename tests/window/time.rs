use crate::desktop::Desktop;
use crate::emulator::{CPCEMU, Emulator, ZXEMU, has_border};
use typein_machine::Picture;

/// The border is blue, and each digit that is pressed is its new colour.
const PAINTER: &str =
    "#! dialect sinclair\n10 BORDER 1\n20 PAUSE 0: BORDER PEEK 23560-48: GO TO 20";

pub fn painter<'a>(desktop: &'a Desktop, options: &[&str]) -> Emulator<'a> {
    desktop.sandbox.write("painter.bas", PAINTER);
    Emulator::start(desktop, ZXEMU, &[&["painter.bas"], options].concat())
}

pub fn has_heading(picture: &Picture) -> bool {
    picture.pixel(picture.width / 2, 7) != picture.pixel(0, 7)
}

#[test]
#[ignore = "needs Xvfb"]
fn holding_rewind_undoes_a_key_and_play_goes_on() {
    let desktop = Desktop::new();
    desktop.sandbox.write("painter.bas", PAINTER);
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &["painter.bas"], &[]);
    emulator.ask("wait 60");
    desktop.keys("2");
    emulator.tell("wait 100000");
    emulator.await_picture(has_border(2));
    desktop.act("keydown F6");
    // On a slow host it may be seen only once it has gone back to before the program started.
    emulator.await_picture(|picture| !has_border(2)(picture));
    desktop.act("keyup F6");
    emulator.await_picture(|picture| has_border(1)(picture) && !has_heading(picture));
    desktop.keys("4");
    emulator.await_picture(has_border(4));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_paused_machine_stands_still_and_takes_no_taps() {
    let desktop = Desktop::new();
    let emulator = painter(&desktop, &[]);
    emulator.await_picture(has_border(1));
    desktop.keys("F1 Escape");
    emulator.await_picture(|picture| has_border(1)(picture) && !has_heading(picture));
    desktop.keys("F5");
    emulator.await_picture(has_heading);
    // A 9 would stop the program, being no colour.
    desktop.act("key 9 keydown 6 key F12");
    emulator.await_log("painter.png");
    emulator.await_picture(has_border(1));
    desktop.keys("F5");
    emulator.await_picture(has_border(6));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_quick_save_and_the_last_moment_both_outlast_the_run() {
    let desktop = Desktop::new();
    let emulator = painter(&desktop, &[]);
    emulator.await_picture(has_border(1));
    desktop.keys("2");
    emulator.await_picture(has_border(2));
    desktop.keys("F2 4");
    emulator.await_picture(has_border(4));
    emulator.quit();

    let emulator = painter(&desktop, &["--resume"]);
    emulator.await_picture(has_border(4));
    desktop.keys("F3");
    emulator.await_picture(has_border(2));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_cpc_resumes_too() {
    let desktop = Desktop::new();
    Emulator::scripted(&desktop, CPCEMU, &[], &["a=1984"]).quit();
    let mut emulator = Emulator::scripted(&desktop, CPCEMU, &["--resume"], &[]);
    desktop.type_text("?a+1\n");
    emulator.expect(" 1985\n");
}

/// Only a lower bound, which a busy host cannot break.
#[test]
#[ignore = "needs Xvfb"]
fn the_machine_runs_no_faster_than_the_real_one_once_fast_forward_is_let_go() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[], &[]);
    desktop.keys("F1 Escape");
    emulator.await_picture(|picture| has_border(7)(picture) && !has_heading(picture));
    desktop.act("keydown F7");
    emulator.await_picture(has_heading);
    desktop.act("keyup F7");
    emulator.await_picture(|picture| !has_heading(picture));
    let start = std::time::Instant::now();
    emulator.ask("wait 60");
    assert!(start.elapsed().as_secs_f64() > 1.0);
}
