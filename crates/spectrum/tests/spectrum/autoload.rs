//! A tape starts at least as well as if a person typed the command.

use crate::rig::{Rig, SPEEDS, noise};
use crate::tape::{code, loading, loading_on, program};
use typein_machine::{ModelId, TapeSpeed};
use typein_media::Block;

/// With more bytes after the checksum, which the ROM never reads.
pub fn lengthened(block: &Block, extra: &[u8]) -> Block {
    Block::Standard { data: [block.data().unwrap(), extra].concat(), pause_ms: 1000 }
}

fn reporter() -> Vec<Block> {
    program("10 PRINT \"got \";PEEK 40000")
}

#[track_caller]
fn prints(tape: &[Block], wanted: &str) {
    let cases = SPEEDS[..2].iter().map(|&speed| (ModelId::Spectrum48K, speed));
    for (model, speed) in cases.chain([(ModelId::Spectrum128K, TapeSpeed::Instant)]) {
        let mut rig = loading_on(model, speed, tape);
        rig.until(|rig| rig.last.at_prompt || rig.deck().at_end() && rig.last.looked_for_key);
        assert!(rig.text().contains(wanted), "{model} at {speed:?}:\n{}", rig.text());
    }
}

#[test]
fn blocks_may_be_longer_than_the_rom_reads() {
    for long in 0..4 {
        let mut tape = [code(40_000, &[77]), reporter()].concat();
        tape[long] = lengthened(&tape[long], &[0x55, 0x55]);
        prints(&tape, "got 77");
    }
}

#[test]
fn a_header_with_no_data_is_passed_over() {
    for alone in [&code(50_000, &[1, 2])[..1], &reporter()[..1]] {
        prints(&[alone, &reporter()].concat(), "got 0");
        prints(&[&code(30_000, &[1]), alone, &code(40_000, &[77]), &reporter()].concat(), "got 77");
    }
}

#[test]
fn code_that_would_end_the_command_does_not_keep_the_program_from_loading() {
    let mut damaged = code(50_000, &[1, 2]);
    damaged[1] = Block::spectrum(0xFF, &[1]);
    prints(&[damaged, reporter()].concat(), "got 0");
    prints(&[code(23_500, &[0; 400]), reporter()].concat(), "got 0");
}

#[test]
fn files_are_taken_in_the_order_of_jumps_and_calls() {
    let (bytes, loader) =
        (code(40_000, &[77]), program("10 LOAD \"\" CODE: PRINT \"got \";PEEK 40000"));
    let jumps = [&[Block::Jump(4)], &bytes[..], &[Block::Jump(4)], &loader, &[Block::Jump(-5)]];
    prints(&jumps.concat(), "got 77");
    let calls =
        [&[Block::Call(vec![4])], &reporter()[..], &[Block::Jump(4)], &bytes, &[Block::Return]];
    prints(&calls.concat(), "got 77");
}

#[test]
fn code_may_start_itself_by_covering_the_stack() {
    // LD A,77; LD (40000),A; JR $, and then its address over and over.
    let start = [0x3E, 77, 0x32, 0x40, 0x9C, 0x18, 0xFE];
    let mut bytes = [start.to_vec(), vec![0xFE; 0x100]].concat();
    bytes.truncate(0xFF58 - 0xFEFE);
    for model in [ModelId::Spectrum48K, ModelId::Spectrum128K] {
        for speed in &SPEEDS[..2] {
            loading_on(model, *speed, &code(0xFEFE, &bytes))
                .until(|rig| rig.bytes(40_000, 1) == [77]);
        }
    }
}

#[test]
fn data_that_covers_the_stack_gets_a_clear() {
    for bytes in [vec![0; 2000], vec![0xFF; 2000], noise(7, 2000)] {
        let mut rig: Rig =
            loading(TapeSpeed::Instant, &[code(63_536, &bytes), reporter()].concat());
        rig.expect("got 0");
        assert_eq!(rig.bytes(63_536, 2000), bytes);
    }
}
