//! Discs through AMSDOS. The controller has tests of its own.

use crate::rig::{Rig, Setup};
use crate::tape::pattern;
use typein_machine::Drive;
use typein_media::{CpcFile, CpcFileKind, Disc, DiscFormat};

pub fn disc_with_code(format: DiscFormat) -> Disc {
    let mut disc = Disc::blank(format);
    let file = CpcFile::new(b"code.bin", CpcFileKind::Binary, pattern(20_000));
    disc.write_file(&CpcFile { address: 0x4000, ..file }).unwrap();
    disc
}

#[test]
fn every_model_loads_from_each_of_amstrads_formats() {
    for (setup, format) in
        Setup::WITH_DRIVES.into_iter().zip([DiscFormat::Data, DiscFormat::System, DiscFormat::Ibm])
    {
        let mut rig = Rig::with_disc(setup, disc_with_code(format));
        rig.run("MEMORY &3FFF:LOAD\"code\"");
        assert!(rig.peek(0x4000, 20_000) == pattern(20_000), "{setup:?}: {}", rig.text());
        assert_eq!(rig.drives().unwrap().writes(Drive::A), 0);
    }
}

#[test]
fn what_is_saved_goes_to_the_chosen_drive_and_not_to_a_checkpoint() {
    let blank = Disc::blank(DiscFormat::Data);
    let mut rig = Rig::with_disc(Setup::Cpc6128, blank.clone());
    rig.drives_mut().unwrap().insert(Drive::B, blank.clone());
    let before = rig.checkpoint();
    rig.put(0x5000, &pattern(5000));
    rig.run("SAVE\"b:part\",B,&5000,5000");
    assert_eq!(before.drives().unwrap().disc(Drive::B), Some(&blank));
    let drives = rig.drives_mut().unwrap();
    assert!(drives.disc(Drive::A) == Some(&blank) && drives.writes(Drive::B) >= 11);
    let written = drives.eject(Drive::B).unwrap();
    let mut other = Rig::with_disc(Setup::Cpc664, written);
    other.run("MEMORY &3FFF:LOAD\"part\",&6000");
    assert!(other.peek(0x6000, 5000) == pattern(5000));
}

#[test]
fn an_empty_drive_and_a_missing_file_get_amsdoss_messages() {
    let mut rig = Rig::of(Setup::Cpc6128);
    rig.enter("10 LOAD\"absent\"\nRUN").expect("Drive A: disc missing");
    rig.drives_mut().unwrap().insert(Drive::A, Disc::blank(DiscFormat::Data));
    rig.type_text("r");
    rig.expect("ABSENT  .    not found");
    rig.ready();
    assert_eq!(rig.errors().into_iter().map(|error| error.1).collect::<Vec<_>>(), [10]);
}

#[test]
fn the_drive_is_busy_for_a_whole_load_unless_music_plays() {
    let busy_frames = |command: &str| {
        let mut rig = Rig::with_disc(Setup::Cpc6128, disc_with_code(DiscFormat::Data));
        rig.run("MEMORY &3FFF").enter(command);
        let mut busy = 0;
        let frames = rig.until("the prompt", |machine, frame| {
            busy += u32::from(machine.drives().unwrap().is_busy());
            frame.at_prompt
        });
        rig.frames(10);
        assert!(!rig.drives().unwrap().is_busy());
        (busy, frames)
    };
    // A second for the motor, and 40 sectors at one or two turns of the disc for every nine.
    let (busy, frames) = busy_frames("LOAD\"code\"");
    assert!((120..350).contains(&frames) && busy + 10 > frames, "{busy} of {frames}");
    assert_eq!(busy_frames("SOUND 1,99,9000:LOAD\"code\"").0, 0);
}

#[test]
fn a_state_made_at_any_frame_of_a_save_goes_on_with_it() {
    let mut rig = Rig::with_disc(Setup::Cpc6128, Disc::blank(DiscFormat::Data));
    rig.put(0x5000, &pattern(3000));
    rig.enter("SAVE\"part\",B,&5000,3000").frames(45);
    let mut copy = Rig(rig.checkpoint());
    while !rig.run_frame().at_prompt {
        let disc = copy.drives().unwrap().disc(Drive::A).unwrap().clone();
        let mut next = Rig::with_disc(Setup::Cpc6128, disc);
        copy.pass_state_to(&mut next);
        copy = next;
        copy.frames(1);
    }
    copy.ready();
    let [ours, theirs] = [&rig, &copy].map(|it| it.drives().unwrap().disc(Drive::A).unwrap());
    assert!(ours == theirs && ours.files().len() == 1, "{}", copy.text());
}
