//! TAP, TZX, PZX, AMSDOS and PLUS3DOS.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    typein_fuzz::exercise(
        input,
        &[("a.tap", b""), ("", b"ZXTape!\x1a\x01\x14"), ("", b"PZXT"), ("", b"PLUS3DOS\x1a")],
    );
    typein_fuzz::exercise_file(&typein_fuzz::wrap::amsdos(input), "");
});
