//! What the targets for tapes, discs and snapshots share.

pub mod listing;
pub mod wrap;

use typein_media::{
    Block, CpcFile, CpcFileKind, Disc, MachineState, Medium, SnapshotFormat, Tape, TapeFormat, read,
};

/// The first byte of `input` picks one of `kinds`, a name and a signature to put before the rest.
pub fn exercise(input: &[u8], kinds: &[(&str, &[u8])]) {
    let Some((&choice, rest)) = input.split_first() else { return };
    let (name, signature) = kinds[usize::from(choice) % kinds.len()];
    exercise_file(&[signature, rest].concat(), name);
}

/// Whatever opens must also be described, played, written and read again.
pub fn exercise_file(bytes: &[u8], name: &str) {
    let media = match read(bytes, name, None) {
        Ok(media) => media,
        Err(cause) => return assert_printable(&cause.to_string()),
    };
    media.notes.iter().for_each(|note| assert_printable(note));
    if let Some((zip, from)) = media.zip.as_ref().zip(media.path_in_zip.as_ref()) {
        for path in zip.paths() {
            let _ = (zip.read(path), zip.find(from, path));
        }
    }
    match media.content {
        Medium::Tape(tape) => exercise_tape(&tape),
        Medium::Disc(disc) => exercise_disc(disc),
        Medium::Snapshot(state) => exercise_snapshot(&state),
        Medium::Rzx(rzx) => {
            exercise_snapshot(rzx.start());
            for part in rzx.parts() {
                assert!((0..part.frame_count()).all(|index| part.frame(index).is_some()));
            }
        }
        _ => {}
    }
}

fn read_again(bytes: &[u8]) -> Option<Medium> {
    read(bytes, "", None).ok().map(|media| media.content)
}

pub fn exercise_disc(mut disc: Disc) {
    disc.files().iter().for_each(|file| assert_printable(&file.name.to_string()));
    disc.start("").command().iter().for_each(|command| assert_printable(command));
    let _ = Disc::from_tape(&disc.to_tape(""));
    let _ = disc.write_file(&CpcFile::new(b"NEW", CpcFileKind::Binary, vec![1; 2000]));
    if let Some(Medium::Disc(again)) = read_again(&disc.to_dsk()) {
        assert!(again.files() == disc.files());
    }
}

fn exercise_tape(tape: &Tape) {
    tape.blocks.iter().map(Block::summary).for_each(|text| assert_printable(&text));
    tape.files()
        .iter()
        .filter_map(|file| file.content.name())
        .for_each(|name| assert_printable(&name));
    let pulses = |tape: &Tape| tape.pulses().take(5000).collect::<Vec<_>>();
    if let Ok(bytes) = tape.to_bytes(TapeFormat::Tzx)
        && tape.blocks.iter().any(Block::is_audible)
    {
        let Some(Medium::Tape(again)) = read_again(&bytes) else { panic!("no tape") };
        assert_eq!(pulses(&again), pulses(tape));
    }
}

fn exercise_snapshot(snapshot: &MachineState) {
    for format in [SnapshotFormat::Sna, SnapshotFormat::Z80, SnapshotFormat::Szx] {
        let Ok(bytes) = snapshot.to_bytes(format) else { continue };
        let again = read_again(&bytes);
        // A Spectrum's SNA is known by its size alone, and its registers may spell any signature.
        if format != SnapshotFormat::Sna {
            assert!(matches!(again, Some(Medium::Snapshot(_))), "{format:?}");
        }
    }
}

fn assert_printable(text: &str) {
    assert!(!text.contains(char::is_control), "{text:?}");
}
