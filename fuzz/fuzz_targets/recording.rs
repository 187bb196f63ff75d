//! WAV and CSW.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    typein_fuzz::exercise(input, &[("", b"RIFF\0\0\0\0WAVE"), ("", b"Compressed Square Wave\x1a")]);
    if let Some(wav) = typein_fuzz::wrap::wav(input) {
        typein_fuzz::exercise_file(&wav, "");
    }
});
