//! Skipped laps, block moves in one go and whole lines with stripes change nothing.
//!
//! A debugged run with a breakpoint in code executes every instruction, so it is the reference.

use crate::bare::{Bare, ORIGIN};
use crate::rig::{Rig, Setup, key, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use typein_machine::{Breakpoint, Keys, Stop, TapeSpeed};
use typein_media::{Block, Tape};

/// Each piece of a program has this much room, and the interrupt routine goes from one to the next.
const PIECE: u16 = 0x100;
const PIECES: usize = 8;
/// The interrupt routine counts here.
const TICKS: u16 = 0x3000;

/// What a lap may have in it. The last few leave a trace, so that it must not be skipped.
const WORK: [&[u8]; 38] = [
    &[0x00],
    &[0x07],                // RLCA
    &[0x17],                // RLA
    &[0x1F],                // RRA
    &[0x87],                // ADD A,A
    &[0xA9],                // XOR C
    &[0xAD],                // XOR L
    &[0xA2],                // AND D
    &[0xB6],                // OR (HL)
    &[0xBB],                // CP E
    &[0x93],                // SUB E
    &[0xE6, 0x80],          // AND
    &[0xE6, 0x01],          // AND
    &[0xFE, 0x5F],          // CP
    &[0xCB, 0x7F],          // BIT 7,A
    &[0xCB, 0x46],          // BIT 0,(HL)
    &[0x7B],                // LD A,E
    &[0x57],                // LD D,A
    &[0x7E],                // LD A,(HL)
    &[0x3A, 0x00, 0x30],    // LD A,(TICKS)
    &[0x06, 0xF5],          // LD B
    &[0x1E, 0x03],          // LD E
    &[0x0C],                // INC C
    &[0x1C],                // INC E
    &[0x15],                // DEC D
    &[0x04],                // INC B
    &[0x1C, 0xC8],          // INC E; RET Z
    &[0x15, 0xF8],          // DEC D; RET M
    &[0x79, 0xC6, 2, 0x4F], // C, by twos
    &[0x7B, 0xC6, 7, 0x5F, 0xD8],
    &[0xD8],                   // RET C
    &[0x28, 0x01, 0x00],       // JR Z over a NOP
    &[0x3E, 0xF4, 0xDB, 0x00], // the keyboard
    &[0x3F],                   // CCF
    &[0x8F],                   // ADC A,A
    &[0x23],                   // INC HL
    &[0x34],                   // INC (HL)
    &[0xED, 0x5F],             // LD A,R
];

const READS: [&[u8]; 4] = [&[], &[0xED, 0x78], &[0xED, 0x78], &[0x3E, 0xF5, 0xDB, 0x00]];

/// Loops that only count, and block moves. Each finds BC, DE and HL loaded.
const SET_PIECES: [&[u8]; 7] = [
    &[0x10, 0xFE],
    &[0x1D, 0x20, 0xFD],
    &[0x16, 1, 0x1B, 0x7A, 0xB3, 0x20, 0xFB],
    &[0x06, 1, 0x16, 0xC1, 0xED, 0xB0, 0x37],
    &[0x06, 1, 0x16, 0x61, 0xED, 0xB8, 0x3F],
    // From the second bank of the 6128, and then from the ROM.
    &[0x01, 0xC4, 0x7F, 0xED, 0x49, 0x06, 1, 0x11, 0x00, 0xC0, 0x26, 0x40, 0xED, 0xB0],
    &[0x01, 0x85, 0x7F, 0xED, 0x49, 0x06, 1, 0x11, 0x00, 0x40, 0x26, 0xC0, 0xED, 0xB0],
];

#[derive(Clone, Debug)]
struct Piece {
    registers: [u8; 4],
    body: Vec<u8>,
    /// The opcode of the jump that closes it.
    jump: u8,
}

fn piece() -> impl Strategy<Value = Piece> {
    let work = || vec(select(&WORK[..]), 0..3).prop_map(|parts| parts.concat());
    let lap = (work(), select(&READS[..]), work());
    let body = prop_oneof![
        8 => lap.prop_map(|(before, read, after)| [&before, read, &after].concat()),
        1 => select(&SET_PIECES[..]).prop_map(<[u8]>::to_vec),
        1 => select(vec![vec![0x1D], vec![0x1B, 0x7A, 0xB3]]),
    ];
    let jumps = &[0x10, 0x18, 0x20, 0x28, 0x30, 0x38, 0xC2, 0xC2, 0xC3, 0xD2, 0xE2, 0xF2, 0xFA][..];
    (any::<[u8; 4]>(), body, select(jumps)).prop_map(|(registers, body, jump)| Piece {
        registers,
        body,
        jump,
    })
}

fn program(pieces: &[Piece]) -> Bare {
    // It logs the registers, R and where the CPU was, and at every second time goes to the next piece.
    let mut bare = Bare { here: 0x38, ..Bare::new() }
        .op(0x22, TICKS + 2)
        .code(&[0xF5, 0xED, 0x5F, 0x21, 0x00, 0x30, 0x34, 0x6E, 0x26, 0x31, 0x77, 0xF1, 0xF5])
        .code(&[0x24, 0x70, 0x24, 0x71, 0x24, 0x72, 0x24, 0x73, 0x24, 0x77])
        .code(&[0x7D, 0x0F, 0x38, 9, 0xE6, PIECES as u8 - 1, 0xC6, 2, 0x67, 0x2E, 0, 0xE9, 0])
        .code(&[0xF1])
        .op(0x2A, TICKS + 2)
        .code(&[0xFB, 0xC9]);
    bare.here = ORIGIN;
    // The motor is on, and the keyboard's row with ESC can be read.
    bare = bare.out(0xF4, 14).out(0xF6, 0xC0).out(0xF7, 0x92).out(0xF6, 0x58).op(0xC3, 2 * PIECE);
    for (number, Piece { registers: [a, c, d, e], body, jump }) in (2..).zip(pieces) {
        let start = number * PIECE;
        bare.here = start;
        // However the loop ends, it is called again with the other level in C.
        bare = bare.op(0x31, 0xB000).code(&[0x3E, *a, 0x0E, *c, 0x16, *d, 0x1E, *e, 0xFB]);
        let again = bare.here;
        bare = bare.op(0x21, TICKS).code(&[0x06, 0xF5]).op(0xCD, start + 0x40);
        bare = bare.code(&[0x79, 0xEE, 0x80, 0x4F]).op(0xC3, again);
        bare.here = start + 0x40;
        bare = bare.code(body);
        bare = match jump {
            0xC0.. => bare.op(*jump, start + 0x40),
            _ => bare.code(&[*jump, (-2 - body.len() as i8) as u8]),
        }
        .code(&[0xC9]);
    }
    bare
}

fn stepped(rig: &mut Rig, time: u64) -> Stop {
    let breakpoints = [Breakpoint::Code { address: 0x2FFF, bank: None }];
    rig.debuggee().unwrap().run_to_breakpoint(&breakpoints, time)
}

type Case = (Vec<Piece>, Vec<u16>, Vec<u64>, u8);

fn case() -> impl Strategy<Value = Case> {
    (vec(piece(), PIECES), vec(200..4000_u16, 100), vec(1..60_000_u64, 8), any::<u8>())
}

fn keep_in_step((pieces, pulses, stops, options): Case) {
    let has = |bit: u8| options >> bit & 1 == 1;
    let mut quick = program(&pieces).run_on(if has(0) { Setup::Cpc6128 } else { Setup::Cpc464 }, 0);
    quick.set_cpu_speed(if has(1) && has(2) { 2 } else { 1 });
    quick.set_tape_speed(if has(3) { TapeSpeed::Real } else { TapeSpeed::Instant });
    if has(4) || has(5) {
        // The end of a pilot tone is moved to suit the loader.
        let blocks = [vec![300; 140], pulses].map(Block::Pulses);
        quick.deck_mut().insert(Tape { blocks: blocks.into() });
    }
    let mut plain = Rig(quick.checkpoint());
    for (number, after) in stops.into_iter().enumerate() {
        let keys = if after % 4 == 0 { key("esc") } else { Keys::NONE };
        [&mut quick, &mut plain].into_iter().for_each(|rig| rig.set_keys(keys));
        let time = if has(6) && number % 2 == 0 { quick.time() + after } else { u64::MAX };
        let stop = quick.run_until(time);
        assert_eq!(stop, stepped(&mut plain, time), "stop {number}");
        let cpu = |rig: &mut Rig| {
            (rig.time(), rig.deck().position(), rig.debuggee().unwrap().cpu().clone())
        };
        assert_eq!(cpu(&mut quick), cpu(&mut plain), "stop {number}");
        assert!(quick.state() == plain.state(), "stop {number}");
        assert!(quick.sound() == plain.sound(), "stop {number}");
        // This one is looked at only now and then.
        let shown = &quick.picture().pixels;
        assert!(number % 4 != 3 || *shown == plain.picture().pixels, "stop {number}");
    }
}

/// `JP` and `JR` end at different points of a microsecond, which must not count in a lap's length.
#[test]
fn a_first_lap_may_end_in_another_jump_than_the_rest() {
    for delay in 0..4 {
        // SCF; LD A,I; then JR C,+2; JR back; OR A; JP back
        let start = Bare::new().wait(10 + delay).code(&[0x37, 0xED, 0x57]);
        let back = start.here;
        let mut quick = start.code(&[0x38, 2, 0x18, 0xFC, 0xB7]).op(0xC3, back).run(0);
        let mut plain = Rig(quick.checkpoint());
        assert_eq!(quick.run_until(u64::MAX), stepped(&mut plain, u64::MAX));
        assert_eq!(quick.state().registers, plain.state().registers);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn generated_loops_keep_in_step_with_plain_execution(case in case()) {
        keep_in_step(case);
    }

    /// A write to the CRTC makes the beam catch up, and so go through that line in spans.
    #[test]
    fn stripes_are_the_same_in_whole_lines_as_in_spans(
        stripes in vec((0..17_u8, 0..32_u8, 0..150_u32), 1..20),
        sync in 44..51_u8,
    ) {
        let [whole, in_spans] = [0xBE, 0xBD].map(|port| {
            let screen = Vec::from_iter((0..0x4000).map(|at: u32| (at * at / 7) as u8));
            let mut bare = Bare::new().registers(&[(2, sync)]).memory(0xC000, &screen);
            for &(pen, ink, wait) in &stripes {
                bare = bare.out(0x7F, pen).out(0x7F, 0x40 | ink).out(0xBC, 15).out(port, 0).wait(wait);
            }
            bare.again().run(2)
        });
        prop_assert!(whole.picture().pixels == in_spans.picture().pixels);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    #[ignore = "slow"]
    fn many_more_generated_loops_do(case in case()) {
        keep_in_step(case);
    }
}
