//! Zip and gzip, and what is inside them.

#![no_main]

use typein_fuzz::wrap::{gzip, zip};

/// No two are alike, and each leads to another reader.
const MEMBERS: [(&str, &[u8]); 6] = [
    ("a.tap", b""),
    ("a/b.cdt", b"ZXTape!\x1a\x01\x14"),
    ("../\x1b.bas", b"10 "),
    ("c\\128.z80", b""),
    ("d.dsk", b"EXTENDED CPC"),
    ("read me", b""),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    typein_fuzz::exercise(input, &[("", b"PK"), ("a.tap.gz", b"\x1f\x8b\x08")]);
    let (first, second) = input.split_at(input.len() / 2);
    typein_fuzz::exercise_file(&[gzip(first), gzip(second)].concat(), "a.tap.gz");

    let member = |offset: usize, bytes: &[u8]| {
        let (name, signature) = MEMBERS[(input.len() + offset) % MEMBERS.len()];
        (name, [signature, bytes].concat())
    };
    let (one, other) = (member(0, first), member(1, second));
    let mut packed = zip(&[(one.0, &one.1), (other.0, &other.1)]);
    typein_fuzz::exercise_file(&packed, "a.zip");
    if let [low, high, value, ..] = *input {
        let at = usize::from(u16::from_le_bytes([low, high])) % packed.len();
        packed[at] = value;
        typein_fuzz::exercise_file(&packed, "a.zip");
    }
});
