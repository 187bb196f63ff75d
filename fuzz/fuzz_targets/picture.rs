//! PNG, for either machine.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for png in [Some(input), typein_fuzz::wrap::png(input).as_deref()].into_iter().flatten() {
        let _ = typein_media::SpectrumScreen::from_png(png);
        let _ = typein_media::CpcScreen::from_png(png, None, None);
    }
});
