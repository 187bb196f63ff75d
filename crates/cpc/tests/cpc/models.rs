//! What tells the models apart, and the signs by which a program shows which it needs.

use crate::rig::{ROM, Rig, Setup};
use typein_cpc::MODELS;
use typein_machine::{ModelId, Usage};

#[test]
fn each_model_boots_to_its_own_greeting() {
    let greetings = [
        (ModelId::Cpc464, " Amstrad 64K Microcomputer  (v1)", " BASIC 1.0", "43903"),
        (ModelId::Cpc664, " Amstrad 64K Microcomputer  (v2)", " BASIC 1.1", "42619"),
        (ModelId::Cpc6128, " Amstrad 128K Microcomputer  (v3)", " BASIC 1.1", "42619"),
        (ModelId::Cpc464, " Amstrad 64K Microcomputer  (v1)", " BASIC 1.0", "42619"),
    ];
    for (setup, (id, greeting, basic, himem)) in Setup::ALL.into_iter().zip(greetings) {
        let mut rig = Rig::of(setup);
        assert_eq!((rig.model_id(), rig.model().name), (id, id.title()));
        assert_eq!([&rig.lines()[1], &rig.lines()[6]], [greeting, basic]);
        assert_eq!(rig.output("PRINT HIMEM"), himem);
        assert_eq!(rig.drives().is_some(), setup != Setup::Cpc464);
        let picture = rig.picture();
        assert_eq!((picture.width, picture.shown_height()), MODELS[0].picture_size);
    }
}

#[test]
fn roms_of_the_wrong_size_are_refused() {
    assert!(MODELS[2].switch_on(&[&*ROM]).is_none());
    assert!(
        !Rig::new().attach_drives(&ROM) && !Rig::of(Setup::Cpc664).attach_drives(&ROM[..0x4000])
    );
}

#[test]
fn a_464_with_the_6128s_rom_has_its_short_cuts() {
    let rom = typein_firmware::obtain_named("cpc6128.rom", |_| {}).unwrap();
    let mut rig = Rig(MODELS[0].switch_on(&[rom]).unwrap());
    assert!(rig.boot(0));
    assert_eq!(rig.output("PRINT DEC$(2,\"#.#\")"), "2.0");
}

#[test]
fn a_state_needs_the_memory_and_the_drives_that_it_had() {
    let takes = |machine, state| Rig::of(machine).set_state(&Rig::of(state).0.state());
    assert!(!takes(Setup::Cpc664, Setup::Cpc6128) && !takes(Setup::Cpc464, Setup::Cpc464WithDrive));
    assert!(takes(Setup::Cpc6128, Setup::Cpc664) && takes(Setup::Cpc464WithDrive, Setup::Cpc464));
}

#[test]
fn a_program_that_looks_for_more_than_the_464_has_is_seen_to() {
    let mut rig = Rig::new();
    assert_eq!(rig.run("MODE 0:SOUND 1,99").usage(), Usage::default());
    let usage = rig.run("OUT &7F00,&C4:OUT &7F00,&C0").usage();
    assert_eq!((usage.paging_writes, usage.banks, usage.disc), (2, 0b1_0001, false));
    assert!(rig.run("a=INP(&FB7E)").usage().disc);
}

#[test]
fn a_crash_is_counted_and_power_on_is_not() {
    for setup in Setup::MODELS {
        let mut rig = Rig::of(setup);
        rig.reset();
        assert_eq!((rig.ready() > 0, rig.usage().resets), (true, 0));
        // LD BC,0; loop: DEC BC; LD A,B; OR C; JR NZ,loop; RST 0
        rig.put(0x5000, &[0x01, 0, 0, 0x0B, 0x78, 0xB1, 0x20, 0xFB, 0xC7]);
        rig.enter("CALL &5000").until("the reset", |machine, _| machine.usage().resets == 1);
    }
}
