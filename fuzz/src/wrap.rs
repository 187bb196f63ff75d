//! Sound containers around any bytes, as a fuzzer seldom gets past a checksum or a deflate.

use flate2::read::{GzEncoder, ZlibEncoder};
use flate2::{Compression, Crc};
use std::io::{Cursor, Read, Write};
use std::iter::repeat_n;

fn all_of(mut packer: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    packer.read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    all_of(ZlibEncoder::new(bytes, Compression::none()))
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    all_of(GzEncoder::new(bytes, Compression::none()))
}

/// With the checksum that makes its first 67 bytes an AMSDOS header.
pub fn amsdos(bytes: &[u8]) -> Vec<u8> {
    let (header, rest) = bytes.split_at(bytes.len().min(67));
    let sum: u16 = header.iter().copied().map(u16::from).sum();
    [header, &sum.to_le_bytes(), rest].concat()
}

/// Five bytes choose the size, the depth, the kind of colour and the interlacing. Chunks follow,
/// each a byte for its kind, a byte for its length and its body. All the bytes are the pixels too.
pub fn png(input: &[u8]) -> Option<Vec<u8>> {
    const SIZES: [(u32, u32); 4] = [(256, 192), (160, 200), (3, 2), (9, 9)];
    const TAGS: [&[u8]; 8] =
        [b"PLTE", b"tRNS", b"sBIT", b"gAMA", b"acTL", b"fcTL", b"iCCP", b"zTXt"];
    let (&[size, depth, colour, interlace, filter], mut rest) = input.split_first_chunk()?;
    let mut bytes = b"\x89PNG\r\n\x1a\n".to_vec();
    let mut chunk = |tag: &[u8], body: &[u8]| {
        let (tagged, mut crc) = ([tag, body].concat(), Crc::new());
        crc.update(&tagged);
        bytes.extend(
            [&(body.len() as u32).to_be_bytes(), &tagged[..], &crc.sum().to_be_bytes()].concat(),
        );
    };
    let (width, height) = SIZES[usize::from(size) % SIZES.len()];
    let fields = [1 << (depth % 5), colour % 7, 0, 0, interlace % 2];
    chunk(b"IHDR", &[&width.to_be_bytes()[..], &height.to_be_bytes(), &fields].concat());
    while let [kind, length, tail @ ..] = rest
        && let Some((body, after)) = tail.split_at_checked((*length).into())
    {
        chunk(TAGS[usize::from(*kind) % TAGS.len()], body);
        rest = after;
    }
    // Any byte may start a row, and must then name one of the five filters.
    let pixels = input.iter().cycle().take((8 * width as usize + 8) * height as usize);
    chunk(b"IDAT", &zlib(&pixels.map(|byte| byte % (filter % 5 + 1)).collect::<Vec<u8>>()));
    chunk(b"IEND", &[]);
    Some(bytes)
}

/// Each file is deflated, and has its right checksum.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A pilot tone and a sync pulse, so that the decoder looks for a block. Two bytes choose the rate
/// and the speed. Then most bytes are a bit, a little out of time, and the rest are a stray pulse.
pub fn wav(input: &[u8]) -> Option<Vec<u8>> {
    let (&[rate, speed], rest) = input.split_first_chunk()?;
    let (rate, zero) = (11_025_u32 << (rate % 3), 2 + usize::from(speed % 8));
    // The CPC's pilot tone is made of ones, and the Spectrum's is slower.
    let pilot = if speed < 128 { 2 * zero } else { 5 * zero / 2 };
    let mut pulses = [vec![pilot; 600], vec![zero; 2]].concat();
    for byte in rest.iter().copied().map(usize::from) {
        match byte {
            0..0xE0 => pulses.extend([zero << (byte & 1), (zero << (byte & 1)) + (byte >> 6)]),
            _ => pulses.push((byte - 0xDF).pow(2)),
        }
    }
    let levels = pulses.into_iter().zip([0x20, 0xE0].into_iter().cycle());
    let samples: Vec<u8> = levels.flat_map(|(count, level)| repeat_n(level, count)).collect();
    let (rate, length) = (rate.to_le_bytes(), (samples.len() as u32).to_le_bytes());
    let head = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0";
    Some([&head[..], &rate, &rate, b"\x01\0\x08\0data", &length, &samples].concat())
}
