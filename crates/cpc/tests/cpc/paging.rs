//! The 6128's second 64K, and the upper ROMs.

use crate::bare::{Bare, LEFT, LINE, TOP, WHITE, YELLOW, find};
use crate::rig::{Rig, Setup};
use typein_machine::Bank;
use typein_media::MachineState;

/// From the firmware guide's table for `KL RAM SELECT`.
const CONFIGURATIONS: [[u8; 4]; 8] = [
    [0, 1, 2, 3],
    [0, 1, 2, 7],
    [4, 5, 6, 7],
    [0, 3, 2, 7],
    [0, 4, 2, 3],
    [0, 5, 2, 3],
    [0, 6, 2, 3],
    [0, 7, 2, 3],
];

/// Adds one to the last byte of each 16K, having chosen a configuration. The code is in both halves.
fn count_up(setup: Setup, configuration: u8) -> Rig {
    let count = |bare: Bare, page: u16| bare.op(0x21, page << 14 | 0x3FFF).code(&[0x34]);
    let mut rig = (0..4).fold(Bare::new().out(0x7F, configuration), count).run_on(setup, 0);
    for (address, byte) in (0..).zip(rig.peek(0, 0x200)) {
        rig.poke_bank(4, address, byte);
    }
    (0..8).for_each(|bank| _ = rig.poke_bank(bank, 0x3FFF, 16 * bank));
    rig.frames(1);
    rig
}

#[test]
fn every_configuration_reads_and_writes_its_own_banks() {
    for (number, banks) in (0..).zip(CONFIGURATIONS) {
        // The bits that choose among further sets of 64K do nothing.
        let mut rig = count_up(Setup::Cpc6128, 0xC0 | number << 3 | number);
        let seen = [0x3FFF, 0x7FFF, 0xBFFF, 0xFFFF].map(|address| rig.memory()[address]);
        assert_eq!(seen, banks.map(|bank| 16 * bank + 1));
        for bank in 0..8 {
            let expected = 16 * bank + u8::from(banks.contains(&bank));
            assert_eq!(rig.poke_bank(bank, 0xFFFF, 0), Some(expected));
        }
        assert_eq!(rig.poke_bank(8, 0, 0), None);
    }
}

#[test]
fn a_64k_model_ignores_them() {
    let mut rig = count_up(Setup::Cpc664, 0xC2);
    let last_bytes = [0, 1, 2, 3, 4].map(|bank| rig.poke_bank(bank, 0x3FFF, 0));
    assert_eq!(last_bytes, [Some(1), Some(17), Some(33), Some(49), None]);
}

#[test]
fn the_beam_reads_the_first_64k_and_races_writes_through_any_address() {
    // In configuration 3 the screen is at 4000, and C000 is not shown. At line 84, rows 10 and 11
    // get a byte each, which the beam has passed in the first and not in the second.
    let poke = |bare: Bare, address, byte| bare.code(&[0x3E, byte]).op(0x32, address);
    let bare = poke(Bare::new().out(0x7F, 0xC3).wait(84 * LINE), 0xC000 + 12 * 80, 0x08);
    let bare = poke(poke(bare, 0x4000 + 10 * 80, 0x80), 0x4000 + 11 * 80, 0x80);
    let mut rig = bare.run_on(Setup::Cpc6128, 1);
    assert_eq!(find(rig.picture(), YELLOW), Some((LEFT, TOP + 88)));
    rig.frames(1);
    assert_eq!(find(rig.picture(), YELLOW), Some((LEFT, TOP + 80)));
    assert_eq!(find(rig.picture(), WHITE), None);
}

#[test]
fn upper_rom_7_is_the_disc_rom_where_there_is_one_and_any_other_is_basic() {
    // A ROM's first byte is its class: 0x80 for the built-in foreground, and 1 for a background ROM.
    let class = |setup, number| {
        let bare = Bare::new().out(0x7F, 0x85).out(0xDF, number).op(0x3A, 0xC000).op(0x32, 0xC000);
        bare.run_on(setup, 1).peek(0xC000, 1)[0]
    };
    assert_eq!(Setup::ALL.map(|setup| class(setup, 7)), [0x80, 1, 1, 1]);
    assert_eq!([0, 6, 15, 255].map(|number| class(Setup::Cpc6128, number)), [0x80; 4]);
}

#[test]
fn a_state_and_a_checkpoint_keep_both_halves_and_the_paging() {
    let mut rig = Rig::of(Setup::Cpc6128);
    rig.run("MEMORY &3FFF:FOR b=4 TO 7:OUT &7F00,&C0+b:POKE &4000,b:NEXT:OUT &7F00,&C5");
    let mut restored = Rig::of(Setup::Cpc6128);
    rig.pass_state_to(&mut restored);
    for mut copy in [restored, Rig(rig.checkpoint())] {
        assert_eq!(copy.debuggee().unwrap().bank_at(0x4000), Bank::Ram(5));
        assert_eq!(copy.output("PRINT PEEK(&4000);:OUT &7F00,&C7:PRINT PEEK(&4000)"), "5  7");
    }
}

#[test]
fn a_464s_state_can_bring_a_memory_expansion() {
    let mut rig = Rig::new();
    let mut state = rig.state();
    state.extra_ram = Some(Box::new([9; _]));
    assert!(rig.set_state(&MachineState::Cpc(state)));
    assert_eq!(rig.output("OUT &7F00,&C4:PRINT PEEK(&4000)"), "9");
}
