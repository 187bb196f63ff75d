//! Skipped laps of delay, idle and sampling loops change nothing, and nor do block moves in one go.
//!
//! A debugged run with a breakpoint in code executes every instruction, so it is the reference.

use crate::rig::{Dice, Rig, key};
use typein_machine::{Breakpoint, Frame, Keys, ModelId, Playback, Stop, TapeSpeed};
use typein_media::{Block, Rzx, RzxFrame, RzxPart};

/// The interrupt routine counts here, in contended memory.
const TICKS: [u8; 2] = 0x6000_u16.to_le_bytes();
/// And here, where the ULA holds nothing up.
const FREE_TICKS: [u8; 2] = 0x9900_u16.to_le_bytes();

/// Closes `body` with a relative jump to its start.
fn looped(body: &[u8], jump: u8) -> Vec<u8> {
    [body, &[jump, (-2 - body.len() as i8) as u8]].concat()
}

fn delay(dice: &mut Dice, at: u16) -> Vec<u8> {
    let (count, r, rr) = (dice.below(256) as u8, dice.pick(&[0, 1, 2, 5, 7]), dice.below(3) as u8);
    let [high, low] = [2 * rr, 2 * rr + 1];
    let [own_low, own_high] = (at + 7).to_le_bytes();
    let load_pair = vec![0x01 | rr << 4, count, dice.below(4) as u8 + 1];
    let jp_nz = |offset: u16| [&[0xC2][..], &(at + offset).to_le_bytes()].concat();
    match dice.below(8) {
        6 => [vec![0x06 | r << 3, count, 0x05 | r << 3], jp_nz(2)],
        7 => [[load_pair, vec![0x0B | rr << 4, 0x78 | low, 0xB0 | high]].concat(), jp_nz(3)],
        0 => [vec![0x06, count], looped(&[], 0x10)],
        1 => [vec![0x06 | r << 3, count], looped(&[0x05 | r << 3], 0x20)],
        2 => [load_pair, looped(&[0x0B | rr << 4, 0x78 | high, 0xB0 | low], 0x20)],
        // Near misses: it tests one half alone, or counts up.
        3 => [load_pair, looped(&[0x0B | rr << 4, 0x78 | low, 0xB0 | low], 0x20)],
        4 => [vec![0x06 | r << 3, count], looped(&[0x04 | r << 3], 0x20)],
        // Each pass turns its own DEC C into INC C, or back.
        _ => [vec![0x21, own_low, own_high, 0x7E, 0xEE, 0x01, 0x77], looped(&[0x0D], 0x20)],
    }
    .concat()
}

/// `LDIR` or `LDDR`: in the screen, the ROM and the top bank, or over the instruction itself.
fn block_move(dice: &mut Dice, at: u16) -> Vec<u8> {
    let count = 1 + dice.below(700) as u16;
    let source = dice.pick(&[0x0400, 0x4400, 0x9400, 0xE000]);
    let words = match dice.below(4) {
        // The sixth byte changes it: to NOP, or by chance to something else.
        0 => [source, at + 10 - 5, count.min(8)],
        _ => [source, dice.pick(&[0x0100, 0x4400, 0x5800, 0x9400, 0xE001]), count],
    };
    let loads = [0x21, 0x11, 0x01].into_iter().zip(words);
    let loads = loads.flat_map(|(opcode, word)| [opcode, word as u8, (word >> 8) as u8]);
    // SCF shows Q.
    loads.chain([0xED, dice.pick(&[0xB0, 0xB8]), 0x37]).collect()
}

/// Waits for the next interrupt, doing a few things that may or may not leave a trace.
fn idle(dice: &mut Dice) -> Vec<u8> {
    let work: [&[u8]; 14] = [
        &[0x00],
        &[0xAF, 0xDB, 0xFE],                      // the keyboard
        &[0x3E, 0x7F, 0xDB, 0xFE],                // the same, contended
        &[0xAF, 0xDB, 0x1F],                      // the joystick
        &[0xAF, 0xDB, 0xFF, 0xAA, 0x57],          // the floating bus, into D
        &[0xE5, 0xD1, 0xC5, 0xD1],                // the stack
        &[0x03, 0x0B],                            // internal cycles
        &[0xCB, 0x06],                            // RLC (HL)
        &[0x34, 0x35],                            // INC (HL); DEC (HL)
        &[0xED, 0x5F, 0xE6, 0x40, 0x77],          // R, into (HL)
        &[0x1C],                                  // INC E
        &[0x3E, 1, 0xD3, 0xFE, 0xAF, 0xD3, 0xFE], // stripes
        &[0x3A, 0x00, 0xE0],                      // the top bank
        &[0x06, 9, 0x10, 0xFE],                   // a delay
    ];
    let mut body = Vec::from_iter((0..dice.below(4)).flat_map(|_| dice.pick(&work).to_vec()));
    let [low, high] = dice.pick(&[TICKS, FREE_TICKS]);
    body.extend([0x3A, low, high, 0xB9]); // LD A,(ticks); CP C
    let hl = dice.pick(&[0x48, 0x58, 0x61, 0x91]);
    [vec![0x21, 0x08, hl, 0x3A, low, high, 0x4F], looped(&body, 0x28)].concat()
}

/// Times a few of the tape's pulses, and stores each count.
fn sampler(dice: &mut Dice) -> Vec<u8> {
    let lap: [(&[u8], u8); 8] = [
        (&[0x04, 0x28, 10, 0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0xA9, 0xE6, 0x10], 0x28),
        (&[0x04, 0x28, 10, 0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0xA9, 0xE6, 0x20], 0x28),
        (&[0x15, 0x28, 9, 0x3E, 0x00, 0xDB, 0xFE, 0xA9, 0xE6, 0x40], 0x28),
        (&[0x04, 0x28, 7, 0xDB, 0xFE, 0xA9, 0x87, 0x87], 0x30),
        (&[0xAF, 0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0x20, 2], 0x10),
        // IN A,(C), from a port that B and the level in C make up.
        (&[0x14, 0x28, 7, 0xED, 0x78, 0xA9, 0xE6, 0x40], 0x28),
        // Near misses: the counter is part of the test, or there are two.
        (&[0x04, 0x28, 8, 0xAF, 0xDB, 0xFE, 0xA8, 0xE6, 0x40], 0x28),
        (&[0x14, 0x04, 0x28, 8, 0xAF, 0xDB, 0xFE, 0xA9, 0xE6, 0x40], 0x28),
    ];
    let (body, jump) = dice.pick(&lap);
    let count = dice.pick(&[0, 1, 2, 100, 240, 254]);
    // LD B,count; the loop; then flip C, and add B and D to L.
    let edge = [
        &[0x06, count][..],
        &looped(body, jump),
        &[0x79, 0x2F, 0x4F, 0x7D, 0x80, 0x82, 0x6F, 0x1D],
    ];
    [vec![0x1E, 40], looped(&edge.concat(), 0x20), vec![0x22, 0x10, 0x90]].concat()
}

fn generated(dice: &mut Dice) -> Rig {
    let mut rig = Rig::of(dice.pick(&[ModelId::Spectrum48K, ModelId::Spectrum128K]));
    let start = dice.pick(&[0x7000, 0x7FF0, 0x8000, 0x8000, 0xA000, 0xBFF0, 0xC000]);
    let (mut code, has_tape) = (Vec::new(), dice.below(3) == 0);
    for _ in 0..1 + dice.below(4) {
        let at = start + code.len() as u16;
        code.extend(match dice.below(9) {
            8 => vec![0x76], // HALT
            7 => block_move(dice, at),
            0 => vec![0x3E, dice.pick(&[0x10, 0x11, 0x14, 0x1F]), 0xD3, 0xFD], // page
            1 | 2 => delay(dice, at),
            _ if has_tape && dice.below(4) > 0 => sampler(dice),
            _ => idle(dice),
        });
    }
    code.push(0xC3);
    code.extend(start.to_le_bytes());
    let (i, sp) = (dice.pick(&[0x9E, 0x9E, 0x6E]), dice.pick(&[0x6800, 0x9800]));
    rig.start(start, &code, 100, |cpu| (cpu.i, cpu.im, cpu.iff1, cpu.sp) = (i, 2, true, sp));
    for (address, &byte) in (start..).zip(&code).filter(|(address, _)| *address >= 0xC000) {
        [1, 4, 7].into_iter().for_each(|bank| _ = rig.poke_bank(bank, address, byte));
    }
    rig.put(u16::from_be_bytes([i, 0xFF]), &[0x00, 0x9A]);
    // PUSH AF; PUSH HL; count; POP HL; POP AF; EI; RET
    rig.put(0x9A00, &[0xF5, 0xE5, 0x21, TICKS[0], TICKS[1], 0x34, 0x26, FREE_TICKS[1], 0x34]);
    rig.put(0x9A09, &[0xE1, 0xF1, 0xFB, 0xC9]);
    rig.set_cpu_speed(dice.pick(&[1, 1, 1, 2]));
    if has_tape {
        rig.set_tape_speed(TapeSpeed::Real);
        rig.insert([Block::Pulses((0..2000).map(|_| 100 + dice.below(3000) as u16).collect())]);
        rig.deck_mut().play();
    }
    rig
}

fn step_until(rig: &mut Rig, time: u64) -> Option<Frame> {
    let breakpoints = [Breakpoint::Code { address: 0x9A00, bank: None }];
    loop {
        match rig.debuggee().unwrap().run_to_breakpoint(&breakpoints, time) {
            Stop::Frame(frame) => return Some(frame),
            Stop::Time => return None,
            _ => {}
        }
    }
}

#[track_caller]
fn keep_in_step(mut quick: Rig, frames: u32, dice: &mut Dice, case: u32) {
    let mut plain = quick.copy();
    for frame in 0..frames {
        let keys = if dice.below(8) == 0 { key("space") } else { Keys::NONE };
        quick.set_keys(keys);
        plain.set_keys(keys);
        // A stop in mid-frame has to find the same registers too.
        let time = quick.time() + dice.below(60_000) as u64;
        if quick.playback().is_none() && dice.below(3) == 0 {
            quick.run_until(time);
            step_until(&mut plain, time);
            assert_eq!(
                quick.state().registers,
                plain.state().registers,
                "case {case}, frame {frame}"
            );
        }
        let [quick, plain] =
            [(quick.frame(), &quick), (step_until(&mut plain, u64::MAX).unwrap(), &plain)].map(
                |(frame, rig)| ((frame, rig.time(), rig.deck().position(), rig.playback()), rig),
            );
        assert_eq!(quick.0, plain.0, "case {case}, frame {frame}");
        let (quick, plain) = (quick.1, plain.1);
        assert!(quick.state() == plain.state(), "case {case}, frame {frame}");
        assert!(quick.picture().pixels == plain.picture().pixels, "case {case}, frame {frame}");
        assert!(quick.sound() == plain.sound(), "case {case}, frame {frame}");
    }
}

fn generated_loops(seeds: std::ops::Range<u32>) {
    for seed in seeds {
        let mut dice = Dice(seed.wrapping_mul(0x9E37_79B9));
        keep_in_step(generated(&mut dice), 6, &mut dice, seed);
    }
}

#[test]
fn generated_loops_keep_in_step_with_plain_execution() {
    generated_loops(0..120);
}

#[test]
#[ignore = "slow"]
fn many_more_generated_loops_do() {
    generated_loops(120..1200);
}

#[test]
fn the_roms_own_loops_do() {
    let mut loading = Rig::new();
    loading.set_tape_speed(TapeSpeed::Real);
    loading.insert([Block::spectrum(0xFF, &[0x5A; 30])]);
    loading.start_loading();
    let polling = Rig::running("10 IF INKEY$<>\"x\" THEN GO TO 10");
    let rigs =
        [(Rig::new(), 20), (Rig::of(ModelId::Spectrum128K), 20), (polling, 120), (loading, 130)];
    for (case, (rig, frames)) in (0..).zip(rigs) {
        keep_in_step(rig, frames, &mut Dice(case), case);
    }
}

#[test]
fn a_picture_is_the_same_however_seldom_it_is_looked_at() {
    for seed in 0..40_u32 {
        let mut dice = Dice(seed.wrapping_mul(0x9E37_79B9));
        let mut seldom = generated(&mut dice);
        let mut often = seldom.copy();
        for frame in 0..12 {
            let time = often.time() + dice.below(30_000) as u64;
            often.run_until(time);
            often.picture();
            assert_eq!(often.frame(), seldom.frame());
            if dice.below(4) == 0 {
                assert!(often.picture().pixels == seldom.picture().pixels, "{seed}, frame {frame}");
            }
        }
    }
}

#[test]
fn a_recording_counts_the_fetches_of_skipped_laps() {
    let (mut dice, mut rig) = (Dice(1), Rig::new());
    let mut code = Vec::new();
    while code.len() < 200 {
        code.extend(delay(&mut dice, 0x8000 + code.len() as u16));
    }
    rig.start(0x8000, &[code, vec![0xC3, 0x00, 0x80]].concat(), 0, |_| {});
    let mut part = RzxPart::new(Some((*rig).state()), 0);
    (0..20).for_each(|_| part.push(RzxFrame { fetches: 1 + dice.below(9000) as u16, inputs: &[] }));
    assert!(rig.play_recording(&Rzx::new(vec![part]).unwrap()));
    keep_in_step(rig.copy(), 20, &mut dice, 0);
    rig.wait(20);
    assert_eq!(rig.playback(), Some(Playback::Finished { frames: 20 }));
}
