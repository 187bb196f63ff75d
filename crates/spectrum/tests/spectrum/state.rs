//! Snapshots and checkpoints carry on as the machine would have.

use crate::rig::{Dice, Rig, all_models, noise};
use typein_machine::{ModelId, Stop, TapeSpeed};
use typein_media::{Block, CpcSnapshot, Medium, Snapshot, SnapshotFormat};

const BUSY: &str = "10 PLOT RND*255,RND*175: BORDER RND*7: BEEP .002,20: PAUSE 1: GO TO 10";

#[test]
fn a_state_continues_identically_on_every_model() {
    for model in all_models() {
        let mut rig = Rig::of(model);
        rig.run_listing(BUSY);
        for _ in 0..10 {
            rig.wait(3);
            let file = (*rig).state().to_bytes(SnapshotFormat::Szx).unwrap();
            let Medium::Snapshot(state) = typein_media::read(&file, "state", None).unwrap().content
            else {
                panic!("not a snapshot");
            };
            let mut copy = Rig::of(model);
            assert!(copy.set_state(&state));
            rig.wait(4);
            copy.wait(4);
            assert!(copy.state() == rig.state() && copy.picture().pixels == rig.picture().pixels);
        }
    }
}

#[test]
fn a_model_takes_the_states_of_those_with_no_more_memory() {
    let holds = |own, other| Rig::of(own).set_state(&(*Rig::of(other)).state());
    assert!(holds(ModelId::Spectrum48K, ModelId::Spectrum16K));
    assert!(holds(ModelId::SpectrumPlus2, ModelId::Spectrum128K));
    assert!(!holds(ModelId::Spectrum48K, ModelId::Spectrum128K));
    assert!(!holds(ModelId::Spectrum16K, ModelId::Spectrum48K));

    let mut rig = Rig::of(ModelId::Spectrum128K);
    assert!(rig.restore(&Rig::new().snapshot()));
    rig.enter("OUT 32765,7: PRINT 6*7");
    rig.expect("42");
    assert_eq!(rig.state().port_7ffd, 0x30, "48 BASIC, with the paging locked");
}

/// Programs that keep the picture, the speaker, the AY, the paging and the tape busy.
pub fn busy_rigs() -> Vec<Rig> {
    let mut playing = Rig::of(ModelId::Spectrum128K);
    playing.run_listing(
        "10 OUT 65533,RND*13: OUT 49149,RND*255: PLOT RND*255,9: BORDER RND*7: GO TO 10",
    );
    let mut loading = Rig::new();
    loading.set_tape_speed(TapeSpeed::Real);
    loading.insert([Block::spectrum(0xFF, &noise(1, 500))]);
    loading.start_loading();
    loading.wait(95);
    let mut fast = Rig::running(BUSY);
    fast.set_cpu_speed(3);
    vec![Rig::running(BUSY), playing, loading, fast, crate::beam::havoc(ModelId::Spectrum128K, 3)]
}

#[test]
fn a_frame_that_stops_midway_goes_on_the_same() {
    let mut dice = Dice(1);
    for (case, mut whole) in busy_rigs().into_iter().enumerate() {
        let mut cut = whole.copy();
        for _ in 0..25 {
            let frame = loop {
                let longest = dice.pick(&[4, 300, 30_000]);
                let time = cut.time() + 1 + dice.below(longest) as u64;
                match cut.run_until(time) {
                    Stop::Frame(frame) => break frame,
                    _ => assert!((time..time + 100).contains(&cut.time())),
                }
                if dice.below(20) == 0 {
                    cut = cut.copy();
                }
            };
            assert_eq!((frame, cut.time()), (whole.frame(), whole.time()), "case {case}");
            assert!(cut.picture().pixels == whole.picture().pixels, "case {case}");
            assert!(cut.sound() == whole.sound() && cut.state() == whole.state(), "case {case}");
        }
    }
}

#[test]
fn time_runs_on_through_a_reset_and_a_state() {
    let mut rig = Rig::new();
    let (state, before) = ((*rig).state(), rig.time());
    rig.run_until(before + 30_000);
    let time = rig.time();
    rig.reset();
    rig.set_state(&state);
    assert_eq!(rig.time(), time);
}

#[test]
fn a_checkpoint_continues_identically_in_mid_load() {
    let mut rig = Rig::new();
    rig.set_tape_speed(TapeSpeed::Real);
    rig.insert([Block::spectrum(0xFF, &noise(1, 500))]);
    rig.start_loading();
    rig.wait(120);
    let mut copy = Rig::from(rig.checkpoint());
    assert!(copy.picture().pixels.is_empty());
    for _ in 0..20 {
        assert_eq!(copy.frame(), rig.frame());
        assert!(copy.sound() == rig.sound() && copy.picture().pixels == rig.picture().pixels);
    }
    assert!(copy.state() == rig.state());
    assert!(size_of_val(&*copy) < 70_000);
}

#[test]
fn the_other_machines_snapshot_is_refused() {
    let mut rig = Rig::new();
    let before = rig.state();
    assert!(!rig.restore(&Snapshot::Cpc(CpcSnapshot::default())));
    assert!(rig.state() == before);
}

#[test]
fn random_memory_and_registers_bring_no_panic() {
    all_models().for_each(run_at_random);
}

fn run_at_random(model: ModelId) {
    let mut rig = Rig::of(model);
    rig.insert([Block::spectrum(0xFF, &noise(0, 300))]);
    rig.start_profile();
    let traps =
        [0x04D8, 0x052F, 0x0556, 0x05EF, 0x0296, 0x1303, 0x15DE, 0x1F3D, 0x1B29, 0x032C, 0xFFFF];
    for seed in 0..200 {
        let words: Vec<u16> =
            noise(!seed, 12).as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        rig.change(|state| {
            state.banks.as_flattened_mut().copy_from_slice(&noise(seed, 0x2_0000));
            state.port_7ffd = seed as u8;
            state.t_states = words[0].into();
            let cpu = &mut state.registers;
            [cpu.sp, cpu.ix, cpu.de, cpu.af_alt, cpu.hl] = words[1..].try_into().unwrap();
            (cpu.pc, cpu.halted, cpu.iff1) = (traps[seed as usize % traps.len()], false, true);
        });
        rig.deck_mut().rewind();
        rig.fill_editor(b"abc");
        rig.start_loading();
        rig.wait(3);
        assert_eq!(rig.text().cells.len(), 768);
    }
}
