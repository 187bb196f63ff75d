//! Odd tapes end the same at every speed.

use crate::rig::{Dice, Rig, SPEEDS};
use typein_machine::{ModelId, TapeSpeed};
use typein_media::{Block, Timing};

const LOG: u16 = 0x8800;
const TARGET: u16 = 0x9000;
/// Room for a block that is read on into the next one's pilot tone.
const SLOT: u16 = 0x40;

/// Blocks of odd lengths, flags, checksums, pilots and pauses, and calls of the ROM to read them.
struct Case {
    tape: Vec<Block>,
    /// The flag and length that each call asks for, and for how many frames it dawdles first.
    calls: Vec<(u8, u8, u8)>,
}

impl Case {
    fn new(dice: &mut Dice) -> Self {
        let (mut tape, mut calls) = (Vec::new(), Vec::new());
        for _ in 0..2 + dice.below(3) {
            let (flag, length) = (dice.pick(&[0xFF, 0xFF, 0x80, 0x00]), dice.below(20));
            let mut data = Block::spectrum(flag, &dice.bytes(length)).data().unwrap().to_vec();
            match dice.below(6) {
                0 => data.extend(dice.bytes(3)),
                1 => data.truncate(1 + dice.below(data.len())),
                2 => data[length / 2 + 1] ^= 1,
                _ => {}
            }
            // Not 1 ms, which a ROM that reads too far takes for a bit or not as contention falls.
            let pause_ms = dice.pick(&[0, 2, 30, 500, 1000, 1000, 1500]);
            tape.push(match dice.below(3) {
                0 => Block::Standard { data, pause_ms },
                _ => {
                    let pilot_count = dice.pick(&[2400, 2401, 3223, 3224]);
                    let timing = Timing { pilot_count, ..Timing::spectrum(flag) };
                    Block::Turbo { timing, data: data.into(), pause_ms }
                }
            });
            match dice.below(12) {
                0 => tape.push(Block::Pause(0)),
                1 => tape.push(Block::Pause(200)),
                2 => tape.push(Block::Text(b"side B".to_vec())),
                _ => {}
            }
            let asked = length.saturating_add_signed(dice.pick(&[0, 0, 0, 0, -2, -1, 1, 5]));
            calls.push((
                dice.pick(&[flag, flag, flag, 0x42]),
                asked as u8,
                dice.pick(&[0, 0, 1, 9]),
            ));
        }
        Self { tape, calls }
    }

    /// Each call pushes the AF, DE and IX that it ends with.
    fn program(&self) -> Vec<u8> {
        let mut code = Vec::new();
        for (&(flag, length, frames), at) in self.calls.iter().zip((TARGET..).step_by(SLOT.into()))
        {
            let [low, high] = at.to_le_bytes();
            code.extend([0xFB, 0x76].repeat(frames.into())); // EI; HALT
            code.extend([0xDD, 0x21, low, high, 0x11, length, 0, 0x3E, flag]); // IX, DE and A
            code.extend([0x37, 0xCD, 0x56, 0x05]); // SCF; CALL LD-BYTES
            code.extend([0x9F, 0xF5, 0xD5, 0xDD, 0xE5]); // SBC A,A; push them
        }
        [code, vec![0xF3, 0x18, 0xFE]].concat()
    }

    fn outcome(&self, model: ModelId, speed: TapeSpeed) -> (Vec<u8>, Vec<u8>) {
        let mut rig = Rig::of(model);
        rig.set_tape_speed(speed);
        rig.insert(self.tape.clone());
        let program = self.program();
        rig.start(0x8000, &program, 100, |cpu| cpu.sp = LOG);
        let pc = |rig: &mut Rig| rig.debuggee().unwrap().cpu().pc;
        while usize::from(pc(&mut rig)) != 0x8000 + program.len() - 2 && !rig.deck().at_end() {
            rig.frame();
        }
        rig.wait(30);
        // A call that is still waiting has its own return addresses on the stack.
        let sp = rig.state().registers.sp;
        let logged = usize::from(LOG - sp - if pc(&mut rig) < 0x4000 { 4 } else { 0 }) / 6 * 6;
        (rig.bytes(LOG - logged as u16, logged), rig.bytes(TARGET, 4 * usize::from(SLOT)))
    }
}

fn end_the_same(seeds: std::ops::Range<u32>) {
    let mut differing = Vec::new();
    for seed in seeds {
        let mut dice = Dice(seed.wrapping_mul(0x9E37_79B9));
        let (case, model) =
            (Case::new(&mut dice), dice.pick(&[ModelId::Spectrum48K, ModelId::Spectrum128K]));
        let [instant, fast, real] = SPEEDS.map(|speed| case.outcome(model, speed));
        if instant != fast || fast != real {
            differing.push(format!(
                "seed {seed}: {:?}\n{:?}\n{:?}\n{:?}",
                case.tape, case.calls, instant.0, fast.0
            ));
        }
    }
    assert!(differing.is_empty(), "{}", differing.join("\n\n"));
}

#[test]
fn generated_tapes_end_the_same_at_all_three_speeds() {
    end_the_same(0..30);
}

#[test]
#[ignore = "slow"]
fn many_more_generated_tapes_do() {
    end_the_same(30..300);
}
