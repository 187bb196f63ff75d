//! Reading the screen as text.

use crate::bare::{BLUE, Bare, LINE, YELLOW};
use crate::rig::{ROM, Rig, Setup};

#[test]
fn every_mode_is_read_after_scrolling_in_any_pens() {
    for (mode, columns, paper, pen) in [(0, 20, 9, 6), (1, 40, 3, 2), (2, 80, 1, 0)] {
        let mut rig = Rig::new();
        rig.run(&format!(
            "MODE {mode}:PAPER {paper}:PEN {pen}:CLS:FOR i=1 TO 61:PRINT i;\"Qy_|\":NEXT"
        ));
        let expected =
            (39..=61).map(|number| format!(" {number} Qy_|")).chain(["Ready".into(), "".into()]);
        assert_eq!(rig.lines(), expected.collect::<Vec<_>>());
        assert_eq!(rig.text().columns, columns);
    }
}

#[test]
fn the_roms_graphics_are_unicode() {
    let mut rig = Rig::new();
    rig.run("1 DATA 163,164,240,241,242,243,129,142,131,140,150,154,228,184");
    rig.run("CLS:FOR i=1 TO 14:READ c:PRINT CHR$(c);:NEXT");
    assert_eq!(rig.lines()[0], "£©↑↓←→▘▟▀▄┌─♥π");
}

#[test]
fn cells_have_their_colours_after_inverse_video() {
    let mut rig = Rig::new();
    rig.run("CLS:PRINT \"a\";CHR$(24);\"b\";CHR$(24)");
    let cells = rig.text().cells;
    let seen = [0, 1].map(|index| (cells[index].character, cells[index].ink, cells[index].paper));
    assert_eq!(seen, [(Some('a'), YELLOW.1, BLUE.1), (Some('b'), BLUE.1, YELLOW.1)]);
}

#[test]
fn a_redefined_letter_is_still_the_letter_and_a_graphic_is_none() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.run("SYMBOL AFTER 64:SYMBOL 65,24,36,66,126,66,66,66:SYMBOL 250,1,2,3,4,5,6,7,9");
        assert_eq!(rig.run("CLS:PRINT \"BAD\";CHR$(250)").lines()[0], "BAD▒");
    }
}

#[test]
fn transparent_text_over_a_picture_is_read() {
    let mut rig = Rig::new();
    rig.run("CLS:PEN 2:PRINT CHR$(207);CHR$(8);CHR$(22);CHR$(1);:PEN 1:PRINT \"W\"");
    assert_eq!(rig.lines()[0], "W");
}

#[test]
fn rows_are_read_in_their_own_modes() {
    let mut bare = Bare::new();
    let letter = &ROM[0x3800 + 8 * usize::from(b'Z')..][..8];
    for (line, &bits) in letter.iter().enumerate() {
        let start = 0xC000 + 0x800 * line;
        bare =
            bare.memory(start + 2, &[bits & 0xF0, bits << 4]).memory(start + 20 * 80 + 79, &[bits]);
    }
    let rig = bare.wait(100 * LINE).out(0x7F, 0x8E).run(1);
    assert_eq!([0, 20].map(|row| rig.lines()[row].len()), [2, 80]);
    assert_eq!(rig.text().to_string().split_whitespace().collect::<String>(), "ZZ");
}
