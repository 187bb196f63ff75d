use crate::detection::one_of_each;
use crate::samples::*;
use proptest::prelude::*;
use proptest::sample::Index;
use std::sync::LazyLock;
use typein_media::*;

#[test]
fn a_tape_that_is_cut_short_keeps_what_came_before() {
    for (format, offset, overhead) in [(TapeFormat::Tap, 21, 2), (TapeFormat::Tzx, 34, 5)] {
        let (tape, damage) =
            read_damaged(&bytes_of(&spectrum_tape(), format)[..offset + overhead + 100]);
        assert_eq!(tape.blocks[0], spectrum_tape().blocks[0]);
        assert_eq!(
            tape.blocks[1].data().unwrap(),
            &spectrum_tape().blocks[1].data().unwrap()[..100]
        );
        let cause = "it is cut short, with 100 of its 302 bytes";
        assert_eq!(
            damage.unwrap().to_string(),
            format!("block 2, at offset {offset}, is damaged: {cause}")
        );
    }
}

#[test]
fn a_wrong_checksum_is_placed_and_the_tape_goes_on() {
    let cases =
        [(spectrum_tape(), TapeFormat::Tap, 1, 21), (cpc_tape(9, 1000), TapeFormat::Tzx, 1, 13)];
    for (whole, format, block, offset) in cases {
        let mut bytes = bytes_of(&whole, format);
        bytes[offset + 50] ^= 4;
        let (tape, damage) = read_damaged(&bytes);
        let cause = "its checksum is wrong".into();
        assert_eq!(damage, Some(Damage { block, offset, cause, ends_the_tape: false }));
        assert_eq!(tape.blocks.len(), whole.blocks.len());
    }
}

#[test]
fn no_cut_inside_a_block_goes_unreported() {
    for format in [TapeFormat::Tap, TapeFormat::Tzx] {
        let whole = spectrum_tape();
        let bytes = bytes_of(&whole, format);
        let size = |count: usize| bytes_of(&tape(whole.blocks[..count].to_vec()), format).len();
        for cut in (size(0) + 1..bytes.len()).filter(|&cut| cut != size(1) && cut != size(2)) {
            let reported =
                open(&bytes[..cut], "a.tap").map_or(true, |opened| opened.damage.is_some());
            assert!(reported, "{format:?} cut at {cut}");
        }
    }
}

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let mut files: Vec<_> = one_of_each().into_iter().map(|(_, bytes)| bytes).collect();
    files.push(zip(&[("a.tap", &files[0])]));
    files
});

/// Whatever was read can be described, played and written again.
fn use_fully(opened: Opened) {
    match opened.content {
        Content::Tape(tape) => {
            let described = tape.blocks.iter().map(Block::summary);
            let names = tape.files().into_iter().filter_map(|file| file.content.name());
            assert!(!described.chain(names).any(|text| text.contains(char::is_control)));
            let played: u64 = tape.pulses().take(20_000).map(|pulse| u64::from(pulse.length)).sum();
            assert!(played <= tape.timeline().unwrap().total + 3500 * 20_000);
            assert_eq!(read_damaged(&bytes_of(&tape, TapeFormat::Tzx)).0, tape);
        }
        Content::Snapshot(snapshot) => drop(snapshot.to_bytes(SnapshotFormat::Sna)),
        Content::Listing(_) => {}
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_damage_brings_a_panic(
        file: Index,
        changes in proptest::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0), Just(0xFF)]), 0..4),
        cut: Option<Index>,
    ) {
        let mut bytes = file.get(&FILES).clone();
        // The structure of every format is at its start.
        let start = bytes.len().min(400);
        changes.into_iter().for_each(|(at, byte)| bytes[at.index(start)] = byte);
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        open(&bytes, "").into_iter().for_each(use_fully);
    }
}

static NEWER_FILES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let state = MachineState::Spectrum(crate::models::spectrum(ModelId::Spectrum128K, 1));
    [
        crate::discs::protected_dsk(),
        crate::models::rzx(),
        state.to_bytes(SnapshotFormat::Z80).unwrap(),
    ]
});

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_spoilt_disc_or_recording_is_refused_or_can_be_written_again(
        file in 0..3_usize,
        changes in proptest::collection::vec((0..0x130_usize, any::<u8>()), 1..6),
    ) {
        let mut bytes = NEWER_FILES[file].clone();
        let length = bytes.len();
        changes.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        match read(&bytes, "", None).map(|media| media.content) {
            Ok(Medium::Disc(disc)) => prop_assert!(crate::discs::read_disc(&disc.to_dsk()).0 == disc),
            Ok(Medium::Rzx(rzx)) => prop_assert!(rzx.frame_count() > 0),
            Ok(_) => {}
            Err(cause) => prop_assert!(!cause.to_string().contains(char::is_control)),
        }
    }
}
