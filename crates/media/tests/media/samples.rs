//! Tapes, snapshots and helpers that the tests share.

use std::io::{Cursor, Write};
use typein_media::*;
use zip::write::SimpleFileOptions;

/// Bytes with no pattern, the same for the same seed.
pub fn noise(seed: u32, count: usize) -> Vec<u8> {
    let mut state = seed.wrapping_mul(2_654_435_761) | 1;
    let next = |_| {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        (state >> 11) as u8
    };
    (0..count).map(next).collect()
}

pub fn tape(blocks: impl IntoIterator<Item = Block>) -> Tape {
    Tape { blocks: blocks.into_iter().collect() }
}

pub fn code(name: &[u8], data: Vec<u8>) -> SpectrumFile {
    SpectrumFile::new(name, SpectrumFileKind::Code { address: 0x8000 }, data)
}

/// A header, 300 bytes of data, and 100 more with no header.
pub fn spectrum_tape() -> Tape {
    let data = [noise(1, 200), vec![0; 50], vec![0xFF; 50]].concat();
    code(b"first", data)
        .to_blocks()
        .into_iter()
        .chain([Block::spectrum(0xFF, &noise(2, 100))])
        .collect()
}

pub fn cpc_tape(size: usize, baud: u32) -> Tape {
    let file = CpcFile::new(b"SECOND", CpcFileKind::Binary, noise(3, size));
    file.to_blocks(Timing::cpc(baud)).into_iter().collect()
}

pub const TURBO: Timing =
    Timing { pilot: 1900, pilot_count: 1500, sync: [500, 550], zero: 480, one: 960 };

pub fn symbol(polarity: Polarity, pulses: &[u16]) -> Symbol {
    Symbol { polarity, pulses: pulses.to_vec() }
}

pub fn tape_of_every_block() -> Tape {
    let bits = Bits { bytes: vec![0xA5, 0xC0], last_bits: 3 };
    tape([
        Block::ArchiveInfo(vec![(0, b"Title".to_vec()), (0xFF, b"two\rlines".to_vec())]),
        Block::Hardware(vec![[0, 1, 0]]),
        Block::Select(vec![(2, b"here".to_vec())]),
        Block::GroupStart(b"group".to_vec()),
        Block::spectrum(0xFF, b"abc"),
        Block::Turbo { timing: TURBO, data: bits.clone(), pause_ms: 5 },
        Block::GroupEnd,
        Block::LoopStart(2),
        Block::Tone { length: 1000, count: 3 },
        Block::LoopEnd,
        Block::Call(vec![2, 2]),
        Block::Jump(3),
        Block::Pulses(vec![300, 400]),
        Block::Return,
        Block::PureData { zero: 500, one: 1000, data: bits.clone(), pause_ms: 0 },
        Block::Level(true),
        Block::Direct { sample_length: 79, samples: bits, pause_ms: 2 },
        Block::Csw { sample_rate: 44_100, runs: vec![10, 0, 0, 1, 0, 0, 20], pause_ms: 3 },
        Block::Generalized(Box::new(Generalized {
            pilot_symbols: vec![
                symbol(Polarity::Edge, &[2000]),
                symbol(Polarity::Edge, &[600, 700]),
            ],
            pilot: vec![(0, 5), (1, 1)],
            data_symbols: [[100], [200], [300]]
                .map(|pulses| symbol(Polarity::Edge, &pulses))
                .into(),
            data_count: 3,
            data: vec![0b1001_0000],
            pause_ms: 4,
        })),
        Block::Pause(7),
        Block::Pause(0),
        Block::StopIf48K,
        Block::Text(b"text".to_vec()),
        Block::Message { seconds: 2, text: b"message".to_vec() },
        Block::Custom { name: *b"POKEs           ", data: vec![1, 2] },
        Block::Other { id: 0x5A, body: b"XTape!\x1a\x01\x14".to_vec() },
        Block::Other { id: 0x60, body: vec![2, 0, 0, 0, 9, 9] },
    ])
}

/// No two bytes are alike, so that a swap cannot hide.
pub fn registers() -> Registers {
    Registers {
        af: 0x0102,
        bc: 0x0304,
        de: 0x0506,
        hl: 0x0708,
        af_alt: 0x090A,
        bc_alt: 0x0B0C,
        de_alt: 0x0D0E,
        hl_alt: 0x0F10,
        ix: 0x1112,
        iy: 0x1314,
        sp: 0x9516,
        pc: 0x8718,
        i: 0x19,
        r: 0x9A,
        iff1: false,
        iff2: true,
        im: 2,
        ..Registers::default()
    }
}

pub fn spectrum_state() -> SpectrumSnapshot {
    let mut state = SpectrumSnapshot {
        registers: registers(),
        port_fe: 5,
        t_states: 40_000,
        issue_2: true,
        joystick: Some(SpectrumJoystick::Kempston),
        ..SpectrumSnapshot::default()
    };
    state.ram[0x3F00..0x4100].copy_from_slice(&noise(4, 0x200));
    state.ram[0xBFF0..].copy_from_slice(b"\xED\0\0\0\0\0\0\0\xED\xED\x01\xED\xED\xED\x02\xED");
    state
}

pub fn cpc_state() -> CpcSnapshot {
    let mut state = CpcSnapshot {
        registers: registers(),
        pen: 16,
        palette: std::array::from_fn(|pen| 31 - pen as u8),
        mode_and_roms: 0x0D,
        upper_rom: 7,
        crtc_selected: 12,
        crtc: std::array::from_fn(|register| 40 + register as u8),
        ppi_ports: [1, 2, 3],
        ppi_control: 0x82,
        ay_selected: 14,
        ay: std::array::from_fn(|register| 70 + register as u8),
        counters: Some(CpcCounters {
            crtc_type: 1,
            monitor_line: 300,
            column: 2,
            row: 3,
            raster: 4,
            adjust_count: 5,
            hsync_count: 6,
            vsync_count: 7,
            in_hsync: false,
            in_vsync: true,
            in_adjust: true,
            vsync_delay: 2,
            interrupt_count: 51,
            interrupt_pending: true,
        }),
        ..CpcSnapshot::default()
    };
    state.ram[0xFF00..].copy_from_slice(&noise(5, 0x100));
    state
}

pub fn bytes_of(tape: &Tape, format: TapeFormat) -> Vec<u8> {
    tape.to_bytes(format).unwrap()
}

pub fn spectrum_file(format: SnapshotFormat) -> Vec<u8> {
    Snapshot::Spectrum(spectrum_state()).to_bytes(format).unwrap()
}

pub fn cpc_file() -> Vec<u8> {
    Snapshot::Cpc(cpc_state()).to_bytes(SnapshotFormat::Sna).unwrap()
}

pub fn chunk(tag: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [tag, &(body.len() as u32).to_le_bytes(), body].concat()
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn tzx(blocks: &[u8]) -> Vec<u8> {
    [b"ZXTape!\x1a\x01\x14", blocks].concat()
}

pub fn pzx(chunks: &[Vec<u8>]) -> Vec<u8> {
    [chunk(b"PZXT", &[1, 0]), chunks.concat()].concat()
}

/// Version 1, at 43,750 samples a second, which is 80 T-states each.
pub fn csw(tape: &Tape) -> Vec<u8> {
    let mut bytes = b"Compressed Square Wave\x1a\x01\x01\xE6\xAA\x01\0\0\0\0".to_vec();
    for (_, length) in levels(tape) {
        match (length + 40) / 80 {
            short @ 1..256 => bytes.push(short as u8),
            long => bytes.extend([0].into_iter().chain(long.to_le_bytes())),
        }
    }
    bytes
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each stretch at one level, and how long it lasts.
pub fn levels(tape: &Tape) -> Vec<(bool, u32)> {
    let mut levels: Vec<(bool, u32)> = Vec::new();
    for pulse in tape.pulses().filter(|pulse| pulse.length > 0) {
        match levels.last_mut() {
            Some((high, length)) if *high == pulse.high => *length += pulse.length,
            _ => levels.push((pulse.high, pulse.length)),
        }
    }
    levels
}

pub fn read_damaged(bytes: &[u8]) -> (Tape, Option<Damage>) {
    match open(bytes, "").unwrap() {
        Opened { content: Content::Tape(tape), damage, .. } => (tape, damage),
        other => panic!("no tape, but {:?}", other.format),
    }
}

pub fn read_tape(bytes: &[u8]) -> Tape {
    let (tape, damage) = read_damaged(bytes);
    assert_eq!(damage, None);
    tape
}

pub fn read_snapshot(bytes: &[u8]) -> Snapshot {
    match open(bytes, "").unwrap() {
        Opened { content: Content::Snapshot(snapshot), .. } => snapshot,
        other => panic!("no snapshot, but {:?}", other.format),
    }
}

pub fn read_spectrum(bytes: &[u8]) -> SpectrumSnapshot {
    let Snapshot::Spectrum(state) = read_snapshot(bytes) else { panic!("a CPC's snapshot") };
    state
}

pub fn refusal(bytes: &[u8], name: &str) -> String {
    open(bytes, name).map(|opened| opened.format).unwrap_err().to_string()
}

pub fn read_error(bytes: &[u8], name: &str) -> String {
    read(bytes, name, None).map(|media| media.format).unwrap_err().to_string()
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1984);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
