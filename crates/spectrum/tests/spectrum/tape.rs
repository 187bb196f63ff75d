//! Whole tapes, by the ROM's loader.

use crate::rig::{Rig, SPEEDS, noise};
use typein_machine::{Event, ModelId, TapeSpeed};
use typein_media::{Block, SpectrumFile, SpectrumFileKind};

pub fn code(address: u16, data: &[u8]) -> Vec<Block> {
    SpectrumFile::new(b"code", SpectrumFileKind::Code { address }, data.to_vec()).to_blocks().into()
}

/// As the machine itself saves it, answering "Start tape" with SPACE.
pub fn program_saved_at(speed: TapeSpeed, listing: &str) -> Vec<Block> {
    let mut rig = Rig::new();
    rig.set_tape_speed(speed);
    listing.lines().for_each(|line| rig.enter(line.trim()));
    rig.enter("SAVE \"program\" LINE 0");
    rig.type_text(" ");
    rig.until_prompt();
    let block = |event| match event {
        Event::Saved(block) => block,
        other => panic!("{other:?}"),
    };
    rig.take_events().into_iter().map(block).collect()
}

pub fn program(listing: &str) -> Vec<Block> {
    program_saved_at(TapeSpeed::Instant, listing)
}

pub fn loading(speed: TapeSpeed, blocks: &[Block]) -> Rig {
    loading_on(ModelId::Spectrum48K, speed, blocks)
}

pub fn loading_on(model: ModelId, speed: TapeSpeed, blocks: &[Block]) -> Rig {
    let mut rig = Rig::of(model);
    rig.set_tape_speed(speed);
    rig.insert(blocks.to_vec());
    rig.start_loading();
    rig
}

#[test]
fn a_saved_program_loads_at_every_speed() {
    for speed in SPEEDS {
        let mut rig = loading(speed, &program_saved_at(speed, "10 PRINT \"hello \";6*7"));
        let frames = rig.until_prompt();
        assert!(rig.text().contains("hello 42"), "{}", rig.text());
        assert_eq!(frames < 25, speed == TapeSpeed::Instant, "{frames}");
    }
}

#[test]
#[ignore = "needs opense-basic"]
fn the_free_rom_loads_types_and_saves_too() {
    let rom = std::fs::read("/usr/share/spectrum-roms/opense.rom").unwrap();
    let mut rig = Rig::from((typein_spectrum::MODEL.power_on)(&rom).unwrap());
    assert!(rig.boot(0));
    rig.insert(program("10 INPUT a$: PRINT a$;a$: SAVE a$ CODE 0,4"));
    rig.start_loading();
    rig.type_text("abb\n");
    rig.expect("abbabb");
    rig.type_text("a");
    rig.until_prompt();
    rig.wait(3);
    let events = rig.take_events();
    let wanted = Block::spectrum(0xFF, &rom[..4]);
    assert!(matches!(&events[..], [_, Event::Saved(block)] if *block == wanted), "{events:?}");
}

#[test]
fn code_or_a_screen_may_come_first() {
    let (screen, bytes) = (noise(1, 6912), noise(2, 2000));
    let mut rig =
        loading(TapeSpeed::Instant, &[code(0x4000, &screen), program("10 GO TO 10")].concat());
    rig.wait(30);
    assert_eq!(rig.bytes(0x4800, 2048), screen[2048..4096]);
    assert_eq!(rig.bytes(0x5C45, 2), [10, 0], "line 10 runs");

    for address in [30_000, 63_536] {
        let mut rig = loading(TapeSpeed::Instant, &code(address, &bytes));
        rig.expect("0 OK");
        assert_eq!(rig.bytes(address, 2000), bytes);
    }
}

#[test]
fn the_tape_waits_between_two_parts() {
    let bytes = noise(3, 50);
    let parts = program("10 PRINT \"ready\": PAUSE 0: LOAD \"\" CODE");
    for speed in SPEEDS {
        let mut rig = loading(speed, &[parts.clone(), code(40_000, &bytes)].concat());
        rig.expect("ready");
        rig.wait(3);
        assert!((0..1000).all(|_| !rig.frame().used_tape && !rig.deck().is_playing()));
        assert_eq!(rig.deck().block(), 1);
        rig.type_text("a");
        rig.expect("0 OK");
        assert_eq!(rig.bytes(40_000, 50), bytes);
    }
}

#[test]
fn blocks_with_no_pause_load_in_the_middle_and_at_the_end() {
    let bytes = noise(4, 20);
    let blocks = code(40_000, &bytes)
        .into_iter()
        .map(|block| Block::Standard { data: block.data().unwrap().to_vec(), pause_ms: 0 });
    let blocks: Vec<Block> = blocks.collect();
    for speed in SPEEDS {
        let mut rig = loading(speed, &blocks);
        rig.expect("0 OK");
        assert_eq!(rig.bytes(40_000, 20), bytes);
    }
}

#[test]
fn the_tape_is_in_use_all_through_a_block() {
    let mut rig = loading(TapeSpeed::Real, &code(40_000, &[0]));
    rig.until(|rig| rig.last.used_tape);
    assert!((0..250).all(|_| rig.frame().used_tape && !rig.last.looked_for_key));
}

#[test]
fn a_deck_that_the_user_works_is_left_alone() {
    let mut rig = loading(TapeSpeed::Fast, &code(40_000, &[7]));
    rig.wait(100);
    rig.deck_mut().stop();
    assert!((0..200).all(|_| !rig.frame().used_tape));
    rig.deck_mut().play();
    rig.expect("0 OK");

    rig.deck_mut().rewind();
    rig.deck_mut().play();
    rig.wait(100);
    assert!(rig.deck().is_playing() && !rig.last.used_tape);
}

#[test]
fn a_tape_that_is_put_in_late_loads() {
    let mut rig = Rig::new();
    rig.enter("LOAD \"\" CODE");
    rig.wait(50);
    rig.insert(code(40_000, &[7]));
    assert!(rig.until_prompt() < 10);
    assert_eq!(rig.bytes(40_000, 1), [7]);
}

#[test]
fn the_user_hears_of_a_bad_or_missing_block() {
    let header = code(40_000, &[7]).remove(0);
    let spoilt = Block::Standard { data: vec![0xFF, 7, 0], pause_ms: 0 };
    for (blocks, words) in
        [(vec![header.clone(), spoilt], "loading error"), (vec![header], "ended")]
    {
        let mut rig = loading(TapeSpeed::Instant, &blocks);
        rig.wait(500);
        let events = rig.take_events();
        assert!(matches!(&events[..], [Event::Notice(text)] if text.contains(words)), "{events:?}");
    }
}
