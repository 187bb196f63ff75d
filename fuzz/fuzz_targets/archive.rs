//! Zip and gzip, and what is inside them.

#![no_main]

use typein_fuzz::wrap::gzip;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    typein_fuzz::exercise(input, &[("", b"PK"), ("a.tap.gz", b"\x1f\x8b\x08")]);
    let (first, second) = input.split_at(input.len() / 2);
    typein_fuzz::exercise_file(&[gzip(first), gzip(second)].concat(), "a.tap.gz");
});
