//! The 16K, the 128K and the +2, against the published figures, and the CPU's speed.

use crate::rig::{MODELS_128K, Rig, SPEEDS, all_models, noise};
use crate::tape::{code, loading_on, program};
use typein_machine::{ModelId, SAMPLE_RATE};
use typein_media::{Block, Relative};

const HALT: u8 = 0x76;
const FRAME_128K: u32 = 70_908;

/// LD BC,port; LD A,value; OUT (C),A
fn out(port: u16, value: u8) -> Vec<u8> {
    let [low, high] = port.to_le_bytes();
    vec![0x01, low, high, 0x3E, value, 0xED, 0x79]
}

/// LD A,value; LD (address),A
fn store(address: u16, value: u8) -> Vec<u8> {
    let [low, high] = address.to_le_bytes();
    vec![0x3E, value, 0x32, low, high]
}

fn run(rig: &mut Rig, parts: &[Vec<u8>]) {
    rig.start(0x7000, &[parts.concat(), vec![HALT]].concat(), 100, |_| {});
    rig.frame();
}

#[test]
fn the_16k_has_no_memory_above_32767() {
    let mut rig = Rig::of(ModelId::Spectrum16K);
    assert_eq!(rig.bytes(0x5CB4, 2), [0xFF, 0x7F], "P-RAMT");
    assert!(!rig.poke(0x8000, 1));
    rig.enter("POKE 40000,1: PRINT PEEK 40000");
    rig.expect("255");
}

#[test]
fn each_bank_pages_in_at_the_top_until_the_lock() {
    for model in MODELS_128K {
        let mut rig = Rig::of(model);
        let marks = (0..8).map(|bank| [out(0x7FFD, bank), store(0xFFF0, 100 + bank)].concat());
        // Only A15 and A1 are decoded.
        let lock = [out(0x1235, 0x23), out(0x7FFD, 4), store(0xFFF1, 9), store(0x0000, 0)];
        run(&mut rig, &Vec::from_iter(marks.chain(lock)));
        let state = rig.state();
        assert_eq!(state.banks.map(|bank| bank[0x3FF0]), [100, 101, 102, 103, 104, 105, 106, 107]);
        assert_eq!((state.port_7ffd, state.banks[3][0x3FF1]), (0x23, 9));
        assert_eq!([0x7FF0, 0xBFF0].map(|at| rig.bytes(at, 1)[0]), [105, 102]);
        assert_eq!(rig.bytes(0, 2), [0xF3, 0x01], "the first ROM, unharmed");
        assert_eq!(rig.poke_bank(6, 0xFFF0, 1), Some(106));
        rig.reset();
        assert_eq!(rig.state().port_7ffd, 0);
    }
    assert_eq!(Rig::new().poke_bank(6, 0xFFF0, 1), None);
}

#[test]
fn the_shadow_screen_is_bank_7() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    let corner = |rig: &Rig| rig.picture().pixel(32, 24);
    let red_paper = [out(0x7FFD, 7), store(0xD800, 2 << 3), store(0xC000, 0)].concat();
    run(&mut rig, &[red_paper, store(0x5800, 1 << 3), store(0x4000, 0)]);
    assert_eq!(corner(&rig), 0x0000D7);
    run(&mut rig, &[out(0x7FFD, 8)]);
    assert_eq!((corner(&rig), rig.text().cells[0].paper), (0xD70000, 0xD70000));
}

/// How long `code` takes from `start`, with this bank at the top and HL and BC pointing into it.
fn duration(rig: &mut Rig, bank: u8, code: &[u8], start: u32) -> u64 {
    rig.start(0x8000, code, start, |cpu| (cpu.hl, cpu.bc) = (0xE000, 0xE0FF));
    rig.change(|state| state.port_7ffd = bank);
    let before = rig.time();
    rig.step();
    rig.time() - before
}

#[test]
fn the_odd_banks_are_contended_from_14361_in_lines_of_228() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    let delays = [0, 6, 5, 4, 3, 2, 1, 0, 0, 6];
    for (bank, line) in (0..8).zip([0, 0, 1, 1, 100, 100, 191, 191]) {
        for (time, delay) in (14_360 + 228 * line..).zip(delays) {
            let wanted = 7 + delay * u64::from(bank % 2);
            // LD A,(HL) and LD (HL),A
            assert_eq!(
                [0x7E, 0x77].map(|it| duration(&mut rig, bank, &[it], time - 4)),
                [wanted; 2]
            );
        }
    }
    assert_eq!(duration(&mut rig, 1, &[0x7E], 14_361 + 228 * 192 - 4), 7);
    // IN A,(C) from a port that looks like contended memory: C:1 four times.
    let by_bank = [0, 1].map(|bank| duration(&mut rig, bank, &[0xED, 0x78], 14_361 - 8));
    assert_eq!(by_bank, [12, 12 + 6 + 6]);
}

#[test]
fn the_128k_has_a_longer_frame_and_interrupt() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    for (start, taken) in [(27, true), (28, false)] {
        rig.put(0x5C78, &[0]);
        // EI and the NOP after it take 8 T-states.
        rig.start(0x8000, &[0xFB, 0x00, HALT], start, |_| {});
        assert_eq!(rig.frame().t_states, FRAME_128K);
        assert_eq!(rig.bytes(0x5C78, 1), [u8::from(taken)], "from {start}");
    }
}

#[test]
fn reading_the_paging_port_writes_the_floating_bus_to_it() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    rig.put(0x4000, &[0x13]);
    // IN A,(0xFD) takes the byte in the last of its 11 T-states.
    rig.start(0x8000, &[0xDB, 0xFD, HALT], 14_364 - 10, |_| {});
    rig.frame();
    assert_eq!(rig.state().port_7ffd, 0x13);
}

/// The pitch of channel A with a period of 252, from a second's rising zero crossings.
fn ay_pitch(rig: &mut Rig) -> f64 {
    let writes = [(0, 252), (1, 0), (7, 0x3E), (8, 15)];
    run(rig, &writes.map(|(at, value)| [out(0xFFFD, at), out(0xBFFD, value)].concat()));
    rig.wait(10);
    let mut sound = Vec::new();
    for _ in 0..50 {
        rig.frame();
        sound.extend(rig.sound().iter().map(|[left, _]| *left));
    }
    let crossings = sound.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    crossings as f64 * f64::from(SAMPLE_RATE) / sound.len() as f64
}

#[test]
fn the_ay_runs_at_half_the_ulas_clock_at_any_cpu_speed() {
    for speed in [1, 4] {
        let mut rig = Rig::of(ModelId::Spectrum128K);
        assert!(rig.set_cpu_speed(speed));
        assert!((ay_pitch(&mut rig) - 1_773_450.0 / 16.0 / 252.0).abs() < 1.5);
    }
    let mut rig = Rig::new();
    assert_eq!(ay_pitch(&mut rig), 0.0);
    assert!(rig.usage().ay && rig.state().ay.is_none());
    rig.set_option("ay", "on");
    assert!((ay_pitch(&mut rig) - 1_750_000.0 / 16.0 / 252.0).abs() < 1.5);
    assert_eq!(rig.state().ay.unwrap().registers[0], 252);
}

#[test]
fn the_ays_registers_read_back() {
    let mut rig = Rig::of(ModelId::SpectrumPlus2);
    rig.enter("OUT 65533,1: OUT 49149,255: PRINT IN 65533");
    rig.expect("15");
}

#[test]
fn a_48k_tells_when_a_program_wants_more_or_crashes() {
    let mut rig = Rig::new();
    rig.enter("OUT 254,7: OUT 32764,1: NEW");
    rig.wait(100);
    assert_eq!(rig.usage(), Default::default());
    // RST 0
    run(&mut rig, &[out(0x7FFD, 0x11), out(0x7FFD, 0x1C), vec![0xC7]]);
    let usage = rig.usage();
    assert_eq!((usage.paging_writes, usage.banks, usage.shadow_screen), (2, 0b1_0010, true));
    assert_eq!(usage.resets, 1);
}

#[test]
fn a_128k_counts_a_programs_paging_but_not_its_roms() {
    let mut rig = Rig::of(ModelId::Spectrum128K);
    rig.enter("PRINT 1");
    rig.expect("0 OK");
    assert_eq!(rig.usage().paging_writes, 0);
    run(&mut rig, &[out(0x7FFD, 0x13)]);
    assert_eq!((rig.usage().paging_writes, rig.usage().banks), (1, 0b1000));
}

#[test]
fn a_plus_3s_program_may_write_its_second_paging_port() {
    for (relative, paging) in [(None, 0x04), (Some(Relative::Plus3), 0x13)] {
        let mut rig = Rig::of(ModelId::Spectrum128K);
        rig.change(|state| state.relative = relative);
        run(&mut rig, &[out(0x7FFD, 0x13), out(0x1FFD, 0x04)]);
        assert_eq!(rig.state().port_7ffd, paging);
    }
}

#[test]
fn only_a_programs_reset_is_counted() {
    for model in all_models() {
        let mut rig = Rig::of(model);
        assert_eq!(rig.usage().resets, 0);
        // With the first ROM paged in, where there are two; then JP 0.
        run(&mut rig, &[out(0x7FFD, 0), vec![0xC3, 0, 0]]);
        rig.wait(100);
        assert_eq!(rig.usage().resets, 1, "{model}");
    }
}

#[test]
fn only_a_48k_stops_the_tape_where_it_asks_a_48k_to() {
    for (model, stops) in [(ModelId::Spectrum48K, true), (ModelId::Spectrum128K, false)] {
        let mut rig = Rig::of(model);
        rig.insert([Block::StopIf48K, Block::spectrum(0xFF, &[1])]);
        rig.deck_mut().play();
        rig.wait(2);
        assert_eq!(rig.deck().is_playing(), !stops);
    }
}

#[test]
fn a_faster_cpu_does_more_in_frames_that_keep_their_time() {
    let laps = |speed| {
        let mut rig = Rig::new();
        assert!(rig.set_cpu_speed(speed));
        rig.put(0x5C78, &[0]);
        // EI; then INC HL and JP, 16 T-states a lap.
        rig.start(0x8000, &[0xFB, 0x23, 0xC3, 0x01, 0x80], 100, |_| {});
        let frames = Vec::from_iter((0..3).map(|_| (rig.frame().t_states, rig.sound().len() / 10)));
        assert_eq!((frames, rig.bytes(0x5C78, 1)), (vec![(69_888, 88); 3], vec![2]));
        u32::from(rig.state().registers.hl)
    };
    assert!((laps(4) - laps(1)).abs_diff(3 * (3 * 69_888 - 100) / 16) < 3);
    assert!(!Rig::new().set_cpu_speed(0));
}

#[test]
fn tapes_load_on_every_model_at_any_speed_of_tape_or_cpu() {
    let bytes = noise(1, 40);
    let tape = [program("10 LOAD \"\" CODE: PRINT \"done\""), code(30_000, &bytes)].concat();
    for (model, cpu_speed) in all_models().zip([1, 8, 1, 3]) {
        for speed in &SPEEDS[..2] {
            let mut rig = loading_on(model, *speed, &tape);
            rig.set_cpu_speed(cpu_speed);
            rig.expect("done");
            assert_eq!(rig.bytes(30_000, 40), bytes, "{model}");
        }
    }
}
