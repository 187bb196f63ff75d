//! RZX recordings, whose frames are counts of opcode fetches.

use crate::rig::Rig;
use typein_machine::{ModelId, Playback};
use typein_media::{Rzx, RzxFrame, RzxPart};

/// Stores each byte that it reads at 0x9000 on, in laps of four fetches. Its interrupt routine counts
/// in E, in three.
fn recording(frames: &[(u16, &[u8])]) -> Rzx {
    let mut rig = Rig::new();
    rig.put(0x84FF, &[0x00, 0x86]);
    rig.put(0x8600, &[0x1C, 0xFB, 0xC9]); // INC E; EI; RET
    // IN A,(0xFE); LD (HL),A; INC HL; JR back
    rig.start(0x8000, &[0xDB, 0xFE, 0x77, 0x23, 0x18, 0xFA], 0, |cpu| {
        (cpu.hl, cpu.i, cpu.im, cpu.iff1) = (0x9000, 0x84, 2, true);
    });
    let mut part = RzxPart::new(Some((*rig).state()), 0);
    frames.iter().for_each(|&(fetches, inputs)| part.push(RzxFrame { fetches, inputs }));
    Rzx::new(vec![part]).unwrap()
}

fn played(frames: &[(u16, &[u8])]) -> Rig {
    let mut rig = Rig::new();
    assert!(rig.playback().is_none() && rig.play_recording(&recording(frames)));
    assert_eq!(rig.playback(), Some(Playback::Playing { frame: 0, frames: frames.len() }));
    rig.until(|rig| !matches!(rig.playback(), Some(Playback::Playing { .. })));
    rig
}

#[test]
fn each_frame_lasts_its_fetches_and_starts_with_an_interrupt() {
    let long = [9; 5000];
    let mut rig = played(&[(8, &[1, 2]), (3 + 4, &[3]), (3 + 20_000, &long)]);
    assert_eq!(rig.playback(), Some(Playback::Finished { frames: 3 }));
    assert_eq!(rig.bytes(0x9000, 4), [1, 2, 3, 9]);
    let registers = rig.state().registers;
    assert_eq!((registers.de, registers.hl, registers.pc), (2, 0x9000 + 5003, 0x8000));
    rig.frame();
    assert_eq!(rig.bytes(0x9000 + 5003, 1), [0xBF], "its own keyboard");
    rig.reset();
    assert_eq!(rig.playback(), None);
}

#[test]
fn a_short_frame_after_ei_holds_the_interrupt_back() {
    let rig = played(&[(4, &[1]), (2, &[]), (1, &[]), (3, &[])]);
    assert_eq!((rig.state().registers.de, rig.state().registers.pc), (2, 0x8000));
}

#[test]
fn too_many_or_too_few_reads_name_the_frame() {
    for inputs in [&[][..], &[1, 2]] {
        let rig = played(&[(4, &[1]), (7, inputs), (7, &[1])]);
        assert_eq!(rig.playback(), Some(Playback::OutOfStep { frame: 1 }));
    }
}

#[test]
fn a_smaller_model_refuses_it() {
    assert!(!Rig::of(ModelId::Spectrum16K).play_recording(&recording(&[(4, &[1])])));
}
