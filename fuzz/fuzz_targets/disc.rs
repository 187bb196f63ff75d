//! DSK and extended DSK, and the AMSDOS file system.

#![no_main]

use typein_media::{Disc, DiscFormat};

/// A header for one track of `size` pages, as far as that track's own fields.
fn first_track(signature: &[u8], size: u8) -> Vec<u8> {
    let mut bytes = signature.to_vec();
    bytes.resize(0x30, 0);
    bytes.extend([1, 1, 0, size, size]);
    bytes.resize(0x100, 0);
    [&bytes[..], b"Track-Info\r\n"].concat()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (plain, extended) = (&b"MV - CPC"[..], &b"EXTENDED CPC"[..]);
    let tracks = [first_track(plain, 9), first_track(extended, 3)];
    typein_fuzz::exercise(
        input,
        &[("", plain), ("", extended), ("", &tracks[0]), ("", &tracks[1])],
    );

    // The same bytes as a sound disc's directory, and as a file in its first block.
    let mut disc = Disc::blank(DiscFormat::Data);
    for sector in &mut disc.track_mut(0, 0).unwrap().sectors {
        let mut data = match sector.id.record {
            0xC1 => input.to_vec(),
            0xC5 => typein_fuzz::wrap::amsdos(input.get(64..).unwrap_or_default()),
            _ => continue,
        };
        data.resize(512, 0xE5);
        sector.write(&data, false);
    }
    typein_fuzz::exercise_disc(disc);
});
