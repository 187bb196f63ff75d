//! The traps leave what the ROM's routines leave after true pulses.

use crate::rig::{Rig, SPEEDS, key, noise};
use typein_machine::{Event, Keys, TapeSpeed};
use typein_media::{Block, Registers};

const SA_BYTES: u16 = 0x04C2;
const LD_BYTES: u16 = 0x0556;
const LOAD: u16 = 1;
const VERIFY: u16 = 0;

/// Calls a routine, and returns all that it leaves but the time that it took.
fn call(rig: &mut Rig, routine: u16, af: u16, ix: u16, de: u16) -> (Registers, Vec<u8>, u8) {
    let [low, high] = routine.to_le_bytes();
    // The routines end with EI, and an interrupt might or might not slip in; this one leaves no mark.
    rig.put(0x81FF, &[0x04, 0x80]);
    // CALL routine; DI; HALT
    rig.start(0x8000, &[0xCD, low, high, 0xF3, 0xF3, 0x76], 100, |cpu| {
        (cpu.af, cpu.ix, cpu.de, cpu.i, cpu.im) = (af, ix, de, 0x81, 2);
    });
    rig.until(|rig| rig.state().registers.halted);
    let state = rig.state();
    (Registers { r: 0, ..state.registers }, rig.memory().to_vec(), state.port_fe)
}

/// Returns the carry flag.
#[track_caller]
fn same_with_pulses(bytes: &[u8], af: u16, ix: u16, de: u16) -> bool {
    let [trapped, pulsed] = [TapeSpeed::Instant, TapeSpeed::Fast].map(|speed| {
        let mut rig = Rig::new();
        rig.set_tape_speed(speed);
        rig.put(0x9000, b"abcd");
        rig.insert([Block::Standard { data: bytes.to_vec(), pause_ms: 1000 }]);
        call(&mut rig, LD_BYTES, af, ix, de)
    });
    assert_eq!(trapped.0, pulsed.0);
    assert!(trapped == pulsed);
    trapped.0.af & 1 == 1
}

fn framed(flag: u8, payload: &[u8]) -> Vec<u8> {
    Block::spectrum(flag, payload).data().unwrap().to_vec()
}

#[test]
fn loading() {
    assert!(same_with_pulses(&framed(0xFF, b"wxyz"), 0xFF00 | LOAD, 0x9000, 4));
    assert!(same_with_pulses(&framed(0x00, b"w"), LOAD, 0x4000, 1));
    assert!(same_with_pulses(&framed(0x42, &noise(1, 300)), 0x4200 | LOAD, 0xFFF0, 300));
}

#[test]
fn verifying() {
    assert!(same_with_pulses(&framed(0xFF, b"abcd"), 0xFF00 | VERIFY, 0x9000, 4));
    assert!(!same_with_pulses(&framed(0xFF, b"abXd"), 0xFF00 | VERIFY, 0x9000, 4));
}

#[test]
fn a_wrong_flag_checksum_or_length() {
    let block = framed(0xFF, b"wxyz");
    assert!(!same_with_pulses(&block, LOAD, 0x9000, 4));
    assert!(!same_with_pulses(b"\xFFwxyz?", 0xFF00 | LOAD, 0x9000, 4));
    for length in [0, 2, 5, 100, 0xFF00] {
        assert!(!same_with_pulses(&block, 0xFF00 | LOAD, 0x9000, length));
    }
}

#[test]
fn loading_over_the_stack() {
    // The last four bytes become the routine's return addresses, and the calls spoil those below.
    let block = framed(0xFF, b"........\x3F\x05\x03\x80");
    assert!(same_with_pulses(&block, 0xFF00 | LOAD, 0xFF00 - 12, 12));
}

#[test]
fn saving() {
    for (flag, length) in [(0x00, 4), (0xFF, 3), (0x55, 0)] {
        let [trapped, fast, real] = SPEEDS.map(|speed| {
            let mut rig = Rig::new();
            rig.set_tape_speed(speed);
            rig.put(0x9000, b"abcd");
            let left = call(&mut rig, SA_BYTES, u16::from(flag) << 8, 0x9000, length);
            let events = rig.take_events();
            let wanted = Block::spectrum(flag, &b"abcd"[..length.into()]);
            assert!(matches!(&events[..], [Event::Saved(block)] if *block == wanted), "{events:?}");
            left
        });
        assert_eq!(trapped.0, fast.0);
        assert!(trapped == fast && fast == real);
    }
}

#[test]
fn a_programs_own_save_routine_is_heard() {
    let mut rig = Rig::new();
    // A copy of SA-BYTES, moved up by 0xA000 with its jumps.
    let mut saver = rig.bytes(SA_BYTES, 0x7D);
    for jump in [0x04E5, 0x04FB, 0x050B, 0x0527, 0x0537] {
        saver[jump + 2 - usize::from(SA_BYTES)] += 0xA0;
    }
    let bytes = noise(5, 400);
    rig.put(SA_BYTES + 0xA000, &saver);
    rig.put(0x9000, &bytes);
    call(&mut rig, SA_BYTES + 0xA000, 0xFF00, 0x9000, 400);
    rig.wait(3);
    let events = rig.take_events();
    let wanted = Block::spectrum(0xFF, &bytes);
    assert!(matches!(&events[..], [Event::Saved(block)] if *block == wanted), "{events:?}");
}

#[test]
fn a_save_that_is_broken_off_gives_no_block() {
    let mut rig = Rig::new();
    rig.set_tape_speed(TapeSpeed::Fast);
    rig.enter("SAVE \"x\" SCREEN$");
    rig.type_text("a");
    rig.wait(600);
    assert!(rig.last.used_tape);
    rig.set_keys(key("space"));
    rig.wait(2);
    rig.set_keys(Keys::NONE);
    rig.expect("D BREAK");
    assert!(!rig.last.used_tape);
    assert_eq!(rig.take_events().len(), 1, "the header alone");
}

#[test]
fn the_deck_plays_on_wherever_in_a_frame_the_roms_wait_ends() {
    // From these times the ROM's second of waiting for the tone to settle ends near a frame's end.
    for start in (58_000..64_000).step_by(250) {
        let mut rig = Rig::new();
        rig.set_tape_speed(TapeSpeed::Fast);
        rig.insert([Block::spectrum(0xFF, b"a")]);
        // CALL LD-BYTES; DI; HALT
        rig.start(0x8000, &[0xCD, 0x56, 0x05, 0xF3, 0x76], start, |cpu| {
            (cpu.af, cpu.ix, cpu.de) = (0xFF00 | LOAD, 0x9000, 1);
        });
        rig.wait(2);
        for _ in 0..90 {
            rig.frame();
            assert!(rig.deck().is_playing(), "from {start}");
        }
        rig.wait(20);
        assert_eq!(rig.bytes(0x9000, 1), b"a", "from {start}");
    }
}
