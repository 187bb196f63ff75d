//! However a tape is made, the three tape speeds end the same.

use crate::rig::{Rig, Setup, seeded};
use crate::tape::{binary, pattern, tape};
use proptest::prelude::*;
use typein_machine::TapeSpeed::{self, Fast, Instant, Real};
use typein_media::{Block, Tape, Timing};

const SYNCS: [u8; 3] = [0x16, 0x2C, 0x99];

#[derive(Clone, Debug)]
struct Record {
    sync: u8,
    length: u16,
    baud: u32,
    leader: u16,
    pause_ms: u16,
    /// A byte to spoil, and how many to add to the trailer or take from the end.
    damage: Option<usize>,
    resize: isize,
}

impl Record {
    fn block(&self, seed: u8) -> Block {
        let bytes: Vec<_> = pattern(self.length.into()).iter().map(|byte| byte ^ seed).collect();
        let timing = Timing { pilot_count: self.leader, ..Timing::cpc(self.baud) };
        let mut block = Block::cpc(self.sync, &bytes, timing);
        let Block::Turbo { data, pause_ms, .. } = &mut block else { unreachable!() };
        *pause_ms = self.pause_ms;
        data.bytes.resize(data.bytes.len().saturating_add_signed(self.resize), 0x55);
        self.damage.into_iter().for_each(|at| data.bytes[at] ^= 4);
        block
    }
}

fn length() -> impl Strategy<Value = u16> {
    prop_oneof![3 => 1..=256u16, 1 => Just(256), 1 => 257..600u16]
}

fn record() -> impl Strategy<Value = Record> {
    (
        (prop::sample::select(&SYNCS[..]), length()),
        // Any faster, and the ROM makes errors by chance, even from one true load to the next.
        prop_oneof![6 => 1500..3200u32, 1 => 550..1500u32],
        prop_oneof![3 => Just(4096), 1 => 100..3000u16],
        prop_oneof![Just(0), 1..100u16, 100..3000u16],
        prop::option::weighted(0.1, 0..200usize),
        prop_oneof![6 => Just(0), 1 => -20..40isize],
    )
        .prop_map(|((sync, length), baud, leader, pause_ms, damage, resize)| Record {
            sync,
            length,
            baud,
            leader,
            pause_ms,
            damage,
            resize,
        })
}

/// Reads a record for each sync byte and length. Gives how each ended, and all that was stored.
fn read(
    setup: Setup,
    tape: &Tape,
    reads: &[(u8, u16)],
    keeps_motor_on: bool,
    speed: TapeSpeed,
) -> Vec<u8> {
    // CALL CAS START MOTOR
    let mut code = if keeps_motor_on { vec![0xCD, 0x6E, 0xBC] } else { vec![] };
    for (index, &(sync, length)) in (0..).zip(reads) {
        let [low, high] = length.to_le_bytes();
        // LD HL,buffer; LD DE,length; LD A,sync; CALL CAS READ; RLA; OR 80; LD (result),A
        code.extend([0x21, 0, 0x51 + 3 * index, 0x11, low, high, 0x3E, sync, 0xCD, 0xA1, 0xBC]);
        code.extend([0x17, 0xF6, 0x80, 0x32, index, 0x50]);
    }
    let mut rig = Rig::using_tape(setup, tape, speed);
    rig.put(0x4000, &[code, vec![0xC9]].concat());
    rig.enter("CALL &4000");
    let mut idle_frames = 0;
    rig.until("the end", |_, frame| {
        idle_frames = if frame.used_tape { 0 } else { idle_frames + 1 };
        frame.at_prompt || idle_frames > 5
    });
    rig.peek(0x5000, 0xA00)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn generated_tapes_give_the_same_at_every_speed(
        records in prop::collection::vec(record(), 1..4),
        choices in prop::collection::vec((any::<prop::sample::Index>(), prop::option::weighted(0.2, length())), 1..4),
        keeps_motor_on: bool,
        setup in prop::sample::select(&Setup::MODELS[..]),
    ) {
        let blocks = (0..).zip(&records).map(|(seed, record)| record.block(seed));
        let tape = [Block::Pause(1500)].into_iter().chain(blocks).collect();
        let reads: Vec<_> = choices.iter().map(|(index, length)| {
            let record = index.get(&records);
            (record.sync, length.unwrap_or(record.length))
        }).collect();
        let [instant, fast, real] = [Instant, Fast, Real].map(|speed| read(setup, &tape, &reads, keeps_motor_on, speed));
        prop_assert!(instant == fast && fast == real, "{:X?} {:X?}", &instant[..3], &fast[..3]);
    }
}

#[test]
fn a_record_that_is_too_fast_for_the_rom_is_not_loaded_by_a_trap() {
    let record = Block::cpc(0x99, &pattern(99), Timing::cpc(9000));
    let tape = [Block::Pause(3000), record].into_iter().collect();
    for speed in [Instant, Fast] {
        assert_ne!(
            read(Setup::Cpc464, &tape, &[(0x99, 99)], false, speed)[0x100..][..99],
            pattern(99)
        );
    }
}

#[test]
fn a_tape_with_little_or_no_silence_at_its_start_loads_at_every_speed() {
    for (lead_in, baud) in [(vec![], 2000), (vec![], 3000), (vec![Block::Pause(100)], 2500)] {
        let files = [1, 2].map(|value| binary("code", 0x5000, vec![value], baud));
        let tape = tape(&[lead_in, files.concat()]);
        for speed in [Instant, Fast, Real] {
            let mut rig = Rig::with_tape(&tape, speed);
            assert_eq!(rig.run("MEMORY &3FFF:LOAD\"!\"").peek(0x5000, 1), [1], "{baud} {speed:?}");
        }
    }
}

#[test]
fn a_block_that_passes_while_the_motor_starts_is_missed_at_every_speed() {
    let mut blocks = [binary("one", 0x5000, vec![1], 2000), binary("two", 0x5000, vec![2], 2000)];
    let Block::Turbo { pause_ms, .. } = &mut blocks[0][1] else { unreachable!() };
    *pause_ms = 0;
    let lead_in = vec![Block::Pause(2000)];
    let tape = tape(&[lead_in, blocks.concat(), binary("three", 0x5000, vec![3], 2000)]);
    for speed in [Instant, Fast] {
        let mut rig = Rig::with_tape(&tape, speed);
        assert_eq!(rig.run("MEMORY &3FFF:LOAD\"!\":LOAD\"!\"").peek(0x5000, 1), [3], "{speed:?}");
    }
}

/// Waits for a pulse of less than 40 laps, after one of more, and stores its laps.
#[rustfmt::skip]
const SYNC_METER: &[u8] = &[
    0xF3, 0x01, 0x10, 0xF6, 0xED, 0x49, // DI; LD BC,F610; OUT (C),C
    0x05, 0x1E, 0x00, 0x0E, 0x00,       // DEC B; LD E,0; LD C,0
    0x53, 0x1E, 0x00,                   // pulse: LD D,E; LD E,0
    0x1C, 0xED, 0x78, 0xA9, 0xF2, 0x0E, 0x40, // lap: INC E; IN A,(C); XOR C; JP P,lap
    0x79, 0x2F, 0x4F,                   // LD A,C; CPL; LD C,A
    0x7A, 0xFE, 40, 0x38, 0xEE,         // LD A,D; CP 40; JR C,pulse
    0x7B, 0xFE, 40, 0x30, 0xE9,         // LD A,E; CP 40; JR NC,pulse
    0x32, 0x00, 0x50, 0xFB, 0xC9,       // LD (5000),A; EI; RET
];

#[test]
fn a_loader_measures_a_sync_pulse_alike_whenever_it_starts() {
    // At 9 µs a lap, after 23 µs between pulses, 205 µs is 20.2 laps: 20 mostly, and at times 21.
    let timing = Timing { pilot: 2168, pilot_count: 301, sync: [718; 2], zero: 718, one: 718 };
    let block = Block::Turbo { timing, data: vec![0].into(), pause_ms: 0 };
    let laps = |lead_in: u16| {
        let blocks = [Block::Tone { length: 2168 + lead_in, count: 1 }, block.clone()];
        let mut rig = Rig::with_tape(&blocks.into_iter().collect(), Fast);
        rig.put(0x4000, SYNC_METER);
        rig.run("CALL &4000").peek(0x5000, 1)[0]
    };
    let all: Vec<_> = (0..32).step_by(3).map(laps).collect();
    assert!((19..23).contains(&all[0]) && all.iter().all(|&it| it == all[0]), "{all:?}");
}
