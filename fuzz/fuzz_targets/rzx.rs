//! RZX: any blocks, and any packed frames after a sound snapshot.

#![no_main]

use std::sync::LazyLock;
use typein_media::{MachineState, ModelId, SnapshotFormat, SpectrumState};

const HEADER: &[u8] = b"RZX!\0\x0D\0\0\0\0";

fn block(id: u8, fields: &[u8], data: &[u8]) -> Vec<u8> {
    let length = (5 + fields.len() + data.len()) as u32;
    [&[id][..], &length.to_le_bytes(), fields, data].concat()
}

static START: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let state = MachineState::Spectrum(SpectrumState::new(ModelId::Spectrum16K));
    let snapshot = state.to_bytes(SnapshotFormat::Z80).unwrap();
    [HEADER, &block(0x30, b"\0\0\0\0z80\0\0\0\0\0", &snapshot)].concat()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    typein_fuzz::exercise(input, &[("", HEADER), ("", &START)]);
    if let Some((&count, frames)) = input.split_first() {
        let fields = [count, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0];
        let frames = block(0x80, &fields, &typein_fuzz::wrap::zlib(frames));
        typein_fuzz::exercise_file(&[&START[..], &frames].concat(), "");
    }
});
