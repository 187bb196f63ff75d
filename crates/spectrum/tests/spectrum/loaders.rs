//! Loaders that are not the ROM's start and stop the deck by themselves.

use crate::rig::{Rig, SPEEDS, noise};
use crate::tape::{code, loading, program};
use typein_machine::TapeSpeed;
use typein_media::{Block, Timing};

const LENGTH: u8 = 200;

/// Ways to read the port and jump back unless the level differs from C's, with the bit that they use.
#[rustfmt::skip]
const SAMPLERS: [(&[u8], u8); 5] = [
    (&[0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0x28], 0x40),             // IN; XOR C; AND 0x40; JR Z
    (&[0xDB, 0xFE, 0x1F, 0x00, 0xA9, 0xE6, 0x20, 0x28], 0x20), // IN; RRA; NOP; XOR C; AND 0x20; JR Z
    (&[0xDB, 0xFE, 0xA9, 0x87, 0x87, 0x30], 0x40),             // IN; XOR C; ADD A,A twice; JR NC
    (&[0xDB, 0xFE, 0xA9, 0xCB, 0x77, 0x28], 0x40),             // IN; XOR C; BIT 6,A; JR Z
    // IN; PUSH AF; POP AF; XOR C; AND 0x40; JR Z: only its counting gives this one away.
    (&[0xDB, 0xFE, 0xF5, 0xF1, 0xA9, 0xE6, 0x40, 0x28], 0x40),
];

/// A loader at 32768 for [`turbo`] blocks, which loads at the address in the word at 23728.
#[rustfmt::skip]
fn loader((sampler, level_bit): (&[u8], u8)) -> Vec<u8> {
    const EDGE: [u8; 3] = [0xCD, 0x40, 0x80];
    let [call, low, high] = EDGE;
    let mut bytes = vec![
        0xF3, 0x2A, 0xB0, 0x5C,             // DI; LD HL,(23728)
        0x16, 0x20,                         // pilot: LD D,32
        0x06, 0x00, call, low, high,        // pulse: LD B,0; time one
        0x78, 0xFE, 0x14, 0x38, 0xF4,       // a short one starts the count again
        0x15, 0x20, 0xF3,                   // DEC D; JR NZ,pulse
        0x06, 0x00, call, low, high,        // sync: time one
        0x78, 0xFE, 0x14, 0x30, 0xF6,       // until it is short
        call, low, high,                    // the second sync pulse
        0x16, LENGTH,
        0x1E, 0x01,                         // byte: LD E,1
        0x06, 0x00, call, low, high, call, low, high, // bit: time two
        0x3E, 0x14, 0xB8, 0xCB, 0x13,       // LD A,20; CP B; RL E
        0x30, 0xF1,                         // JR NC,bit
        0x73, 0x23, 0x15, 0x20, 0xEA,       // store it; JR NZ,byte
        0xFB, 0xC9,                         // EI; RET
    ];
    bytes.resize(0x40, 0);
    bytes.push(0x04);                       // edge: INC B
    bytes.extend(sampler);
    bytes.push(-(sampler.len() as i8 + 2) as u8);
    bytes.extend([0x79, 0xEE, level_bit, 0x4F, 0xC9]); // flip C's bit; RET
    bytes
}

fn turbo(data: &[u8], pause_ms: u16) -> Block {
    let timing = Timing { pilot: 2000, pilot_count: 300, sync: [400; 2], zero: 350, one: 900 };
    Block::Turbo { timing, data: data.to_vec().into(), pause_ms }
}

const TWO_PARTS: &str = "10 LOAD \"\" CODE: POKE 23729,160: RANDOMIZE USR 32768
    20 PRINT \"part one\": PAUSE 0: POKE 23729,161: RANDOMIZE USR 32768";

#[test]
fn turbo_parts_load_the_same_at_every_speed() {
    let [first, second] = [1, 2].map(|seed| noise(seed, LENGTH.into()));
    let basic = program(TWO_PARTS);
    for (sampler, between) in SAMPLERS.into_iter().zip([500, 0, 10, 0, 500]) {
        let parts = vec![turbo(&first, between), turbo(&second, 0)];
        let tape = [basic.clone(), code(0x8000, &loader(sampler)), parts].concat();
        for speed in SPEEDS {
            let mut rig = loading(speed, &tape);
            rig.until(|rig| rig.deck().block() == 4);
            assert!((0..20).all(|_| rig.frame().used_tape && !rig.last.looked_for_key));
            rig.expect("part one");
            rig.wait(200);
            assert!(!rig.deck().is_playing() && !rig.last.used_tape);
            rig.type_text("a");
            rig.expect("0 OK");
            assert_eq!([rig.bytes(0xA000, 200), rig.bytes(0xA100, 200)], [&first[..], &second]);
        }
    }
}

#[test]
fn a_block_that_stops_the_tape_does_not_stop_a_loader() {
    let bytes = noise(1, 10);
    let mut blocks = code(40_000, &bytes);
    blocks.splice(1..1, [Block::Pause(0), Block::StopIf48K]);
    for speed in SPEEDS {
        let mut rig = loading(speed, &blocks);
        rig.expect("0 OK");
        assert_eq!(rig.bytes(40_000, 10), bytes);
    }
}

#[test]
fn a_loader_is_known_past_a_write_to_r() {
    let mut rig = Rig::new();
    rig.insert(code(40_000, &[0]));
    // IN A,(0xFE); LD R,A; XOR C; AND 0x40; JR back
    rig.start(0x8000, &[0xDB, 0xFE, 0xED, 0x4F, 0xA9, 0xE6, 0x40, 0x18, 0xF7], 0, |_| {});
    assert!(rig.frame().used_tape);
}

#[test]
fn waiting_for_a_key_does_not_start_the_tape() {
    let loops: [&[u8]; 5] = [
        &[0x01, 0xFE, 0x00, 0x60, 0xED, 0xB2],       // INIR
        &[0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F],       // any key
        &[0x04, 0xDB, 0xFE, 0xF6, 0xE0, 0x3C],       // the same, counting in B
        &[0xDB, 0xFE, 0xFE, 0xBF],                   // the whole byte
        &[0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0x3F, 0x9F], // SPACE
    ];
    for test in loops {
        let mut rig = Rig::new();
        rig.set_tape_speed(TapeSpeed::Fast);
        rig.insert(code(40_000, &[0]));
        rig.start(0x8000, &[test, &[0xC3, 0x00, 0x80]].concat(), 0, |_| {});
        assert!((0..10).all(|_| rig.frame().looked_for_key && !rig.deck().is_playing()));
    }
}
