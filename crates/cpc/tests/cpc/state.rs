//! Checkpoints and snapshots, and short cuts that must change nothing.

use crate::bare::Bare;
use crate::rig::{ROM, Rig, seeded};
use proptest::prelude::*;
use typein_cpc::MODEL;
use typein_media::{CpcCounters, MachineState, Snapshot, SpectrumSnapshot};

pub const BUSY: &str =
    "WHILE 1:DRAW RND*640,RND*400,RND*3:PRINT TIME:SOUND 2,RND*300,2,7,0,0,9:WEND";

#[test]
fn a_checkpoint_continues_exactly() {
    let mut rig = Rig::new();
    rig.enter(BUSY).frames(100);
    let mut copy = Rig(rig.checkpoint());
    assert!(size_of_val(&*copy) < 110_000 && copy.picture().pixels.is_empty());
    for _ in 0..100 {
        assert_eq!(rig.run_frame(), copy.run_frame());
        assert!(rig.picture().pixels == copy.picture().pixels && rig.sound() == copy.sound());
    }
    assert!(rig.state() == copy.state());
}

#[test]
fn a_snapshot_file_continues_exactly() {
    for (program, crtc_type) in [(BUSY, "0"), (BUSY, "1"), ("MODE 0", "0")] {
        let mut rig = Rig::new();
        rig.set_option("crtc", crtc_type);
        rig.enter(program).frames(50);
        for _ in 0..10 {
            let mut copy = Rig::new();
            rig.pass_state_to(&mut copy);
            rig.frames(7);
            copy.frames(7);
            assert!(rig.state() == copy.state() && rig.picture().pixels == copy.picture().pixels);
        }
    }
}

#[test]
fn an_old_snapshot_without_counters_runs_on_with_a_steady_picture() {
    let mut rig = Rig::new();
    let mut copy = Rig::new();
    let mut state = rig.state();
    state.counters = None;
    assert!(copy.set_state(&MachineState::Cpc(state)));
    rig.frames(2);
    assert!(copy.frames(2)[1].at_prompt && rig.picture().pixels == copy.picture().pixels);
}

#[test]
fn a_spectrums_snapshot_is_refused() {
    let mut rig = Rig::new();
    assert!(!rig.restore(&Snapshot::Spectrum(SpectrumSnapshot::default())));
    assert!(rig.state() == Rig::new().state());
}

#[test]
fn skipping_the_wait_for_a_key_changes_nothing() {
    for command in ["PRINT", "CALL &BB18", "EVERY 1 GOSUB 10:SOUND 1,99:INPUT a"] {
        let mut known = Rig::new();
        known.enter(command);
        // A letter of the editor's "*Break*" makes this ROM a stranger, which gets no short cuts.
        let mut rom = ROM.clone();
        rom[0x2B62] ^= 0x20;
        let mut plain = Rig((MODEL.power_on)(&rom).unwrap());
        plain.restore(&known.snapshot());
        assert!(plain.frames(20).iter().all(|frame| !frame.at_prompt));
        known.frames(20);
        assert!(known.state() == plain.state(), "{command}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Reading the CRTC makes the video catch up; reading nothing takes as long and does not.
    #[test]
    fn how_often_the_video_catches_up_changes_nothing(
        crtc_type in 0..2u8,
        writes in prop::collection::vec((0..14u8, prop_oneof![0..8u8, 0..70u8, any::<u8>()], 0..3000u32), 0..12),
    ) {
        let run = |port: u8| {
            // The handler sums R, and so the times of all interrupts, into screen memory:
            // LD A,R; ADD A,(HL); INC HL; LD (HL),A; EI; RET
            let handler = [0xED, 0x5F, 0x86, 0x23, 0x77, 0xFB, 0xC9];
            let mut bare = Bare::new().crtc_type(crtc_type).memory(0x38, &handler);
            bare.state.registers.iy = u16::from(port) << 8;
            bare = bare.op(0x21, 0xC000).code(&[0xFB]);
            for &(register, value, wait) in &writes {
                bare = bare.wait(wait).crtc(register, value).out(0x7F, 0x8C | value & 3);
            }
            // LD B,IYH, then round and round: IN D,(C); LD D,C8; INC E; LD A,E; LD (DE),A
            let bare = bare.code(&[0xFD, 0x44]).code(&[0xED, 0x50, 0x16, 0xC8, 0x1C, 0x7B, 0x12, 0x18, 0xF7]);
            let mut rig = bare.run(0);
            (rig.frames(4), rig.peek(0xC000, 0x4000), rig.picture().pixels.clone())
        };
        prop_assert!(run(0xBF) == run(0xFF));
    }

    #[test]
    fn any_state_runs_in_bounded_frames(
        crtc in any::<[u8; 18]>(),
        code in prop::collection::vec(prop_oneof![any::<u8>(), Just(0xED), Just(0x79), Just(0xD3)], 500),
        [column, row, raster, count, flags] in any::<[u8; 5]>(),
    ) {
        let mut bare = Bare::new().code(&code).again();
        bare.state.crtc = crtc;
        *bare.counters() = CpcCounters {
            column, row, raster,
            crtc_type: flags >> 6,
            monitor_line: u16::from(count) * 3,
            adjust_count: count, hsync_count: count, vsync_count: count, vsync_delay: count, interrupt_count: count,
            in_hsync: flags & 1 != 0, in_vsync: flags & 2 != 0, in_adjust: flags & 4 != 0, interrupt_pending: flags & 8 != 0,
        };
        let mut rig = bare.run(0);
        prop_assert!(rig.frames(3).iter().all(|frame| frame.t_states < 95_000));
        let text = rig.text();
        prop_assert!(text.columns > 0 && text.cells.len().is_multiple_of(text.columns));
    }
}
