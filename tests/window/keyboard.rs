use crate::desktop::{Desktop, SCREEN};
use crate::emulator::{CPCEMU, Emulator, ZXEMU};

/// Shows the half-rows from 1 to 5 and from Q to T, and the Kempston joystick.
const WATCH_PORTS: [&str; 2] =
    ["10 PRINT AT 0,0;255-IN 63486;\",\";255-IN 64510;\",\";IN 31;\".  \": GO TO 10", "RUN"];

#[test]
#[ignore = "needs Xvfb"]
fn keys_stay_held_until_they_are_let_go_or_focus_is_lost() {
    let desktop = Desktop::new();
    desktop.run("setxkbmap", &["fr"]);
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[], &WATCH_PORTS);
    // Bit 6 is the silent tape input. Shift and the first key are a French 1.
    desktop.act("keydown 50 keydown 10 keyup 50 keydown e keydown Up");
    emulator.expect("65,68,8.");
    assert!(emulator.ask("wait 60").contains("65,68,8."));
    desktop.act("keyup 10");
    emulator.expect("64,68,8.");
    let root = desktop.act("search --maxdepth 0 --name .*");
    desktop.act(&format!("mousemove 0 0 windowfocus {root}"));
    emulator.expect("64,64,0.");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_arrows_and_space_are_a_joystick_for_a_program_that_reads_one() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[], &WATCH_PORTS);
    desktop.act("keydown Left keydown space");
    emulator.expect("64,64,18.");
    desktop.act("keyup Left keyup space key F8 keydown Left");
    emulator.expect("80,64,0.");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_adventure_needs_no_set_up() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &["adventure", "--seed", "1"], &[]);
    desktop.act("keydown F7");
    let steps: [(&[&str], _); 4] = [
        (&["Press fire"], "space"),
        (&["Go to the lost city", "\nPress fire"], "Alt_L"),
        (&["Move with the stick"], "Up"),
        (&["Borrow it?"], "Right"),
    ];
    for (texts, key) in steps {
        texts.iter().for_each(|text| emulator.expect(text));
        emulator.ask("wait 150");
        desktop.keys(key);
    }
    emulator.expect("Abdul counts out");
}

#[test]
#[ignore = "needs Xvfb"]
fn ctrl_and_the_editing_keys_reach_the_cpc() {
    let desktop = Desktop::new();
    let program = ["10 k$=INKEY$:IF k$<>\"\" THEN a$=a$+STR$(ASC(k$))", "20 GOTO 10", "RUN"];
    let mut emulator = Emulator::scripted(&desktop, CPCEMU, &[], &program);
    desktop.keys("ctrl+a ctrl+v ctrl+z Tab BackSpace Delete Up shift+Left ctrl+Down End");
    emulator.expect(" 1 22 26 9 127 16 240 246 249 224");
    desktop.keys("Escape Escape");
    emulator.expect("Break in");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pasted_listing_runs_and_its_screen_can_be_copied() {
    let desktop = Desktop::new();
    for (program, key) in [(ZXEMU, "ctrl+v"), (CPCEMU, "shift+Insert")] {
        desktop.set_clipboard("10 for i=1 to 3\r\n20 print \"£\";i*111;\r\n30 next i\r\nrun\r\n");
        let mut emulator = Emulator::scripted(&desktop, program, &[], &[]);
        desktop.keys(key);
        emulator.expect("333");
        desktop.keys("ctrl+Insert");
        desktop.await_clipboard(if program == ZXEMU {
            "£111£222£333"
        } else {
            "£ 111 £ 222 £ 333"
        });
        emulator.quit();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_of_the_keyboard_can_be_clicked() {
    let desktop = Desktop::new();
    let mut emulator = Emulator::scripted(&desktop, ZXEMU, &[], &[]);
    desktop.keys("F4");
    let picture = emulator
        .await_picture(|picture| picture.height > 480 && picture.pixel(1, picture.height - 1) != 0);
    assert!(picture.height <= SCREEN[1]);
    let [p, six, seven, b, symbol_shift, enter] =
        [[578, 570], [326, 515], [382, 515], [340, 683], [508, 683], [592, 627]];
    [p, six, symbol_shift, b, seven, enter].into_iter().for_each(|[x, y]| emulator.click(x, y));
    emulator.expect("42\n");
    desktop.keys("F4");
    emulator.await_picture(|picture| picture.height == 480);
}
