//! Loading and saving, at each speed. True pulses through the real ROM are the reference.

use crate::rig::{ROM, Rig, Setup};
use typein_cpc::MODEL;
use typein_machine::TapeSpeed::{self, Fast, Instant, Real};
use typein_media::{Block, CpcFile, CpcFileKind, FileContent, Registers, Tape, Timing};

const CAS_WRITE: u16 = 0xBC9E;
const CAS_READ: u16 = 0xBCA1;
const CAS_CHECK: u16 = 0xBCA4;

pub fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|index| (index * 7 + index / 251) as u8).collect()
}

pub fn binary(name: &str, address: u16, data: Vec<u8>, baud: u32) -> Vec<Block> {
    let file = CpcFile { address, ..CpcFile::new(name.as_bytes(), CpcFileKind::Binary, data) };
    file.to_blocks(Timing::cpc(baud))
}

/// The program as the ROM itself saves it.
pub fn program(lines: &str) -> Vec<Block> {
    Rig::new().run(lines).run("SAVE\"main\"").saved()
}

pub fn tape(parts: &[Vec<Block>]) -> Tape {
    parts.concat().into_iter().collect()
}

fn launched(tape: &Tape, speed: TapeSpeed) -> Rig {
    let mut rig = Rig::with_tape(tape, speed);
    rig.start_loading();
    rig
}

#[test]
fn every_speed_follows_jumps_and_calls() {
    let main = program("10 MEMORY &3FFF:LOAD\"!\"");
    let code = |value| binary("code", 0x5000, vec![value], 2000);
    let (main_length, code_length) = (main.len() as i16, code(0).len() as i16);
    // Each plays the program and then the 77, which comes before it in the file.
    let jumps = tape(&[
        vec![Block::Jump(code_length + 2)],
        code(77),
        vec![Block::Jump(main_length + 2)],
        main.clone(),
        vec![Block::Jump(-main_length - code_length - 1)],
        code(1),
    ]);
    let calls = tape(&[
        vec![Block::Call(vec![code_length + 3, 2]), Block::Jump(code_length + main_length + 3)],
        code(77),
        vec![Block::Return],
        main,
        vec![Block::Return],
        code(1),
    ]);
    for (name, tape) in [("jumps", jumps), ("calls", calls)] {
        for speed in [Instant, Fast, Real] {
            let mut rig = launched(&tape, speed);
            rig.ready();
            assert_eq!(rig.peek(0x5000, 1), [77], "{name} {speed:?}\n{}", rig.text());
        }
    }
}

#[test]
fn every_speed_loads_a_tape_in_parts_at_several_bauds() {
    let main = "10 MEMORY &3FFF:LOAD\"one\":FOR i=1 TO 9000:NEXT\n20 LOAD\"!two\":PRINT\"all in\"";
    let parts = [
        program(main),
        binary("one", 0x4000, pattern(2500), 2000),
        binary("other", 0x6000, pattern(10), 1000),
        binary("two", 0x5000, pattern(256), 3000),
    ];
    let screens = [Instant, Fast, Real].map(|speed| {
        let mut rig = launched(&tape(&parts), speed);
        rig.ready();
        assert_eq!(rig.peek(0x4000, 2501), [pattern(2500), vec![0]].concat(), "{speed:?}");
        assert_eq!(rig.peek(0x5000, 256), pattern(256), "{speed:?}");
        assert_eq!(rig.peek(0x6000, 10), [0; 10], "{speed:?}");
        rig.text().to_string()
    });
    assert!(screens[0].contains("all in"), "{}", screens[0]);
    assert!(screens.iter().all(|screen| *screen == screens[0]), "{screens:#?}");
}

#[test]
fn a_screen_and_a_big_file_load_at_once() {
    let main = program("10 MEMORY &3FFF:LOAD\"!art\":LOAD\"!code\"");
    let art = binary("art", 0xC000, pattern(0x4000), 1000);
    let tape = tape(&[main, art, binary("code", 0x4000, pattern(0x5000), 1000)]);
    for setup in Setup::ALL {
        let mut rig = Rig::of(setup);
        rig.deck_mut().insert(tape.clone());
        rig.start_loading();
        let frames = rig.ready();
        assert!(frames < 100, "{frames} frames on the {setup:?}");
        assert_eq!(rig.peek(0x4000, 0x5000), pattern(0x5000));
    }
}

/// Reads 200 bytes to 0x5000 by the length of each low pulse, which must be the second of a bit, then
/// stops the motor.
#[rustfmt::skip]
const TURBO_LOADER: &[u8] = &[
    0xF3, 0x01, 0x10, 0xF6, 0xED, 0x49, // DI; LD BC,F610; OUT (C),C
    0x05, 0x21, 0x00, 0x50,             // DEC B; LD HL,5000
    0x36, 0x01,                         // byte: LD (HL),1
    0xED, 0x78, 0xFA, 0x0C, 0x40,       // bit: IN A,(C); JP M,bit
    0x1E, 0x00,                         // LD E,0
    0x1C, 0xED, 0x78, 0xF2, 0x13, 0x40, // low: INC E; IN A,(C); JP P,low
    0x3E, 0x10, 0xBB, 0xCB, 0x16,       // LD A,16; CP E; RL (HL)
    0x30, 0xEC,                         // JR NC,bit
    0x2C, 0x7D, 0xFE, 200, 0x20, 0xE4,  // INC L; LD A,L; CP 200; JR NZ,byte
    0x01, 0x00, 0xF6, 0xED, 0x49,       // LD BC,F600; OUT (C),C
    0xFB, 0xC9,                         // EI; RET
];

#[test]
fn every_speed_feeds_a_turbo_loader_part_by_part() {
    let main = "10 MEMORY &3FFF:LOAD\"!\"
                20 FOR part=1 TO 2:a=PEEK(&5001):FOR i=1 TO 5000:NEXT:CALL &4000:NEXT";
    let part =
        |data: Vec<u8>| Block::PureData { zero: 300, one: 600, data: data.into(), pause_ms: 500 };
    let loader = binary("turbo", 0x4000, TURBO_LOADER.to_vec(), 2000);
    let tape = tape(&[program(main), loader, vec![part(vec![77; 200]), part(pattern(200))]]);
    for speed in [Instant, Fast, Real] {
        let mut rig = launched(&tape, speed);
        rig.ready();
        assert_eq!(rig.peek(0x5000, 200), pattern(200), "{speed:?}");
        assert_eq!(rig.run("CLS:PRINT a").lines()[0], " 77", "{speed:?}");
    }
}

/// Calls a firmware routine for a record at 0x5000, and stops dead with what it left.
fn call(
    setup: Setup,
    routine: u16,
    length: u16,
    blocks: &[Block],
    speed: TapeSpeed,
) -> (Registers, Vec<u8>) {
    let mut rig = Rig::using_tape(setup, &tape(&[blocks.to_vec()]), speed);
    let ([length_low, length_high], [low, high]) = (length.to_le_bytes(), routine.to_le_bytes());
    // LD HL,5000; LD DE,length; LD A,99; CALL routine; DI; HALT
    rig.put(
        0x4000,
        &[0x21, 0, 0x50, 0x11, length_low, length_high, 0x3E, 0x99, 0xCD, low, high, 0xF3, 0x76],
    );
    if routine != CAS_READ {
        rig.put(0x5000, &pattern(length.into()));
    }
    rig.enter("CALL &4000");
    while !rig.state().registers.halted {
        rig.frames(20);
    }
    // The firmware's interrupt keeps DE' and HL' for its own use.
    (Registers { r: 0, de_alt: 0, hl_alt: 0, ..rig.state().registers }, rig.peek(0x5000, 0x400))
}

#[test]
fn a_trap_leaves_the_registers_that_the_rom_does() {
    let record = |sync, bytes: &[u8]| Block::cpc(sync, bytes, Timing::cpc(2000));
    let good = record(0x99, &pattern(600));
    let altered = |change: fn(&mut Vec<u8>)| {
        let mut block = good.clone();
        let Block::Turbo { data, .. } = &mut block else { unreachable!() };
        change(&mut data.bytes);
        block
    };
    // The firmware guide gives carry for success, and otherwise A as the error's letter.
    let cases = [
        (CAS_READ, 600, vec![good.clone()], None),
        (CAS_READ, 256, vec![good.clone()], None),
        (CAS_READ, 600, vec![record(0x16, &[1]), good.clone()], None),
        (CAS_READ, 600, vec![altered(|bytes| bytes[300] ^= 1)], Some(2)),
        (CAS_READ, 600, vec![altered(|bytes| bytes.truncate(400))], Some(1)),
        (CAS_CHECK, 600, vec![good.clone()], None),
        (CAS_CHECK, 600, vec![record(0x99, &[0; 600])], Some(3)),
        (CAS_WRITE, 600, vec![], None),
    ];
    let runs = [Setup::Cpc464, Setup::Cpc6128].map(|setup| cases.clone().map(|case| (setup, case)));
    for (case, (setup, (routine, length, blocks, error))) in runs.concat().into_iter().enumerate() {
        let by_pulses = call(setup, routine, length, &blocks, Fast);
        let [a, f] = by_pulses.0.af.to_be_bytes();
        assert_eq!((f & 1 == 0).then_some(a), error, "case {case}");
        assert_eq!(call(setup, routine, length, &blocks, Instant), by_pulses, "case {case}");
    }
}

#[test]
fn every_speed_saves_the_same_files() {
    for setup in Setup::MODELS {
        let saves = [Instant, Fast, Real].map(|speed| {
            let mut rig = Rig::using_tape(setup, &tape(&[program("10 REM")]), speed);
            rig.put(0x5000, &pattern(2100));
            rig.run("SPEED WRITE 1:SAVE\"code\",B,&5000,2100");
            rig.run("OPENOUT\"scores\":PRINT#9,\"ada\":CLOSEOUT");
            assert!(rig.deck().progress() < 0.001, "the inserted tape moved");
            rig.saved()
        });
        assert!(saves.iter().all(|blocks| *blocks == saves[0]));
        let tape = tape(&saves[..1]);
        let data = |content| if let FileContent::Cpc(file) = content { file.data } else { vec![] };
        let files: Vec<_> = tape.files().into_iter().map(|file| data(file.content)).collect();
        assert_eq!(files, [pattern(2100), b"ada\r\n".to_vec()]);
        let baud = 3_500_000 / 3 / u32::from(saves[0][0].timing().unwrap().zero);
        assert!((1950..2050).contains(&baud), "{baud}");
        let mut rig = Rig::using_tape(setup, &tape, Fast);
        rig.run("OPENIN\"scores\":INPUT#9,a$:CLOSEIN:PRINT UPPER$(a$)").expect("ADA");
    }
}

#[test]
fn a_search_rewinds_the_tape_once() {
    let parts = [binary("first", 0x5000, vec![42], 2000), program("10 REM")];
    for speed in [Instant, Fast] {
        let mut rig = Rig::with_tape(&tape(&parts), speed);
        rig.run("MEMORY &3FFF\nLOAD\"main\"\nLOAD\"first\"\nLOAD\"main\"\nLOAD\"first\"");
        assert_eq!(rig.peek(0x5000, 1), [42]);
        rig.enter("CLS:LOAD\"absent\"");
        rig.frames(50);
        rig.until("the search to stop", |_, frame| !frame.used_tape);
        assert!(rig.frames(500).iter().all(|frame| !frame.used_tape) && rig.deck().at_end());
        assert_eq!(rig.text().to_string().matches("FIRST").count(), 1, "{}", rig.text());
    }
}

#[test]
fn cat_lists_the_tape_once() {
    for setup in Setup::MODELS {
        let mut rig = Rig::using_tape(setup, &tape(&[program("10 REM")]), Instant);
        rig.enter("CAT").frames(1000);
        assert_eq!(rig.text().to_string().matches("MAIN").count(), 1, "{}", rig.text());
    }
}

#[test]
fn the_prompt_waits_for_a_tape() {
    let mut rig = Rig::new();
    rig.enter("RUN\"\"").frames(100);
    assert!(rig.text().contains("any key:\n\n") && !rig.run_frame().used_tape);
    rig.deck_mut().insert(tape(&[program("10 PRINT 6*7")]));
    rig.expect(" 42");
}

#[test]
fn the_tape_is_in_use_only_while_it_is_read() {
    let main = program("10 OUT &F600,&10:WHILE 1:CALL &BD19:WEND");
    let mut rig = launched(&tape(&[main, binary("more", 0, pattern(9000), 1000)]), Fast);
    let frames = rig.frames(1000);
    let used: Vec<_> = frames.chunk_by(|a, b| a.used_tape == b.used_tape).map(<[_]>::len).collect();
    assert!(matches!(used[..], [0..10, 400..900, 100..800]), "{used:?}");
    assert!(frames.iter().all(|frame| !(frame.used_tape && frame.looked_for_key)));
}

#[test]
fn only_real_speed_is_heard() {
    for (speed, heard) in [(Fast, false), (Real, true)] {
        let mut rig = launched(&tape(&[program("10 REM")]), speed);
        rig.frames(200);
        assert_eq!(rig.sound().iter().any(|[left, _]| left.abs() > 1000), heard);
    }
}

#[test]
fn a_rom_with_another_cassette_manager_gets_true_pulses() {
    let mut rom = ROM.clone();
    // A shorter wait for the motor.
    rom[0x2A68] = 100;
    let mut rig = Rig((MODEL.power_on)(&rom).unwrap());
    assert!(rig.boot(0));
    rig.deck_mut().insert(tape(&[program("10 PRINT 6*7")]));
    rig.enter("RUN\"!\"");
    assert!(rig.expect(" 42") > 300);
}
