//! WAV and CSW, through a model of a worn cassette.

use crate::samples::*;
use std::f64::consts::TAU;
use typein_media::*;

#[derive(Clone, Copy, Debug)]
struct Cassette {
    rate: u32,
    speed: f64,
    /// How far the speed wanders either way.
    wow: f64,
    /// These three are beside a signal of 1.
    hiss: f64,
    hum: f64,
    offset: f64,
    /// How much of the loudness comes and goes.
    fading: f64,
    /// What the deck passes, in Hz.
    band: (f64, f64),
    volume: f64,
}

const GOOD: Cassette = Cassette {
    rate: 44_100,
    speed: 1.0,
    wow: 0.0,
    hiss: 0.01,
    hum: 0.0,
    offset: 0.0,
    fading: 0.0,
    band: (20.0, 12_000.0),
    volume: 0.5,
};

const WORN: Cassette = Cassette {
    speed: 0.95,
    wow: 0.04,
    hiss: 0.12,
    hum: 0.3,
    offset: 0.4,
    fading: 0.4,
    band: (150.0, 4000.0),
    volume: 0.2,
    ..GOOD
};

impl Cassette {
    fn play(self, tape: &Tape) -> Vec<f64> {
        let step = 1.0 / f64::from(self.rate);
        let [low_cut, high_cut] =
            [self.band.0, self.band.1].map(|hz| 1.0 - (-TAU * hz * step).exp());
        let (mut left, mut slow, mut smooth, mut samples) = (0.0, 0.0, 0.0, Vec::new());
        for (high, length) in [(false, TAPE_HZ / 4)].into_iter().chain(levels(tape)) {
            left += f64::from(length) / f64::from(TAPE_HZ);
            while left > 0.0 {
                let wave = |hz: f64| (TAU * hz * step * samples.len() as f64).sin();
                left -= step * self.speed * (1.0 + self.wow * (0.8 * wave(0.7) + 0.2 * wave(11.0)));
                smooth += (if high { 1.0 } else { -1.0 } - smooth) * high_cut;
                slow += (smooth - slow) * low_cut;
                let signal = (smooth - slow) * (1.0 - self.fading * wave(0.45).abs());
                samples.push(signal + self.hum * wave(50.0) + self.offset);
            }
        }
        // The sum of four random bytes has a deviation of 148.
        let hiss = noise(self.rate, 4 * samples.len());
        let hiss = hiss
            .chunks(4)
            .map(|four| four.iter().map(|&byte| f64::from(byte) - 127.5).sum::<f64>());
        samples
            .iter()
            .zip(hiss)
            .map(|(sample, hiss)| (sample + self.hiss * hiss / 148.0) * self.volume)
            .collect()
    }

    fn wav(self, tape: &Tape) -> Vec<u8> {
        wav(1, 1, 16, self.rate, self.play(tape).into_iter().flat_map(sixteen_bits).collect())
    }
}

fn sixteen_bits(sample: f64) -> [u8; 2] {
    ((sample * 32_767.0) as i16).to_le_bytes()
}

fn wav(kind: u16, channels: u16, bits: u16, rate: u32, data: Vec<u8>) -> Vec<u8> {
    let frame = channels * bits / 8;
    let rates = [rate, rate * u32::from(frame)].map(u32::to_le_bytes).concat();
    let format = [words(&[kind, channels]), rates, words(&[frame, bits])].concat();
    let chunks = [chunk(b"fmt ", &format), chunk(b"LIST", b"odd"), vec![0], chunk(b"data", &data)];
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn files(tape: &Tape) -> Vec<(FileContent, bool)> {
    tape.files().into_iter().map(|file| (file.content, file.intact)).collect()
}

fn as_tap(bytes: &[u8]) -> Option<Vec<u8>> {
    read_damaged(bytes).0.to_bytes(TapeFormat::Tap).ok()
}

fn short_tape() -> Tape {
    tape([Block::spectrum(0xFF, &noise(7, 60))])
}

#[test]
fn our_own_wav_gives_the_tape_back() {
    let found = read_tape(&bytes_of(&spectrum_tape(), TapeFormat::Wav));
    assert_eq!(bytes_of(&found, TapeFormat::Tap), bytes_of(&spectrum_tape(), TapeFormat::Tap));
    assert!(found.blocks.iter().all(|block| block.pause_ms().abs_diff(1000) < 5));
    for baud in [1000, 2000] {
        let tape = cpc_tape(300, baud);
        assert_eq!(files(&read_tape(&bytes_of(&tape, TapeFormat::Wav))), files(&tape));
    }
}

#[test]
fn our_own_wav_is_loud_unclipped_and_silent_in_its_pauses() {
    let bytes = bytes_of(&short_tape(), TapeFormat::Wav);
    let samples: Vec<i16> =
        bytes[44..].as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    assert_eq!(
        samples.len() as u64,
        22_050 + short_tape().timeline().unwrap().total * 44_100 / 3_500_000
    );
    assert!((20_000..30_000).contains(&samples.iter().map(|sample| sample.abs()).max().unwrap()));
    assert!(samples[samples.len() - 40_000..].iter().all(|&sample| sample == 0));
}

#[test]
fn a_worn_spectrum_cassette_is_read() {
    let wanted = bytes_of(&spectrum_tape(), TapeFormat::Tap);
    for cassette in [
        WORN,
        Cassette { speed: 1.1, rate: 22_050, volume: -0.02, hiss: 0.08, ..WORN },
        Cassette { hiss: 0.4, volume: 0.3, ..GOOD },
        Cassette { band: (1200.0, 6000.0), rate: 48_000, volume: 4.0, ..GOOD },
    ] {
        assert!(as_tap(&cassette.wav(&spectrum_tape())).as_ref() == Some(&wanted), "{cassette:?}");
    }
}

#[test]
fn a_worn_cpc_cassette_is_read() {
    for baud in [1000, 2000] {
        let tape = cpc_tape(300, baud);
        let found = read_tape(&WORN.wav(&tape));
        assert_eq!(files(&found), files(&tape), "{baud}");
        assert_eq!(found.family(), Some(Family::Cpc));
    }
}

#[test]
fn every_plain_encoding_is_read() {
    let samples = Cassette { rate: 22_050, ..GOOD }.play(&short_tape());
    type Encode = fn(f64) -> Vec<u8>;
    let encodings: [(u16, u16, u16, Encode); 7] = [
        (1, 1, 8, |sample| vec![(128.0 + sample * 127.0) as u8]),
        (1, 1, 24, |sample| [&[0][..], &sixteen_bits(sample)].concat()),
        (1, 1, 32, |sample| [[0; 2], sixteen_bits(sample)].concat()),
        (3, 1, 32, |sample| (sample as f32).to_le_bytes().into()),
        (3, 1, 64, |sample| sample.to_le_bytes().into()),
        (1, 2, 16, |sample| [sixteen_bits(sample), sixteen_bits(-sample)].concat()),
        (1, 2, 16, |sample| [[0; 2], sixteen_bits(sample)].concat()),
    ];
    for (kind, channels, bits, encode) in encodings {
        let bytes =
            wav(kind, channels, bits, 22_050, samples.iter().copied().flat_map(encode).collect());
        assert_eq!(as_tap(&bytes).unwrap(), bytes_of(&short_tape(), TapeFormat::Tap));
    }
}

#[test]
fn a_recording_that_ends_on_its_last_pulse_is_whole() {
    for last in [0, 1] {
        let tape = tape([Block::Standard { data: vec![0xFF, 0xFF ^ last, last], pause_ms: 0 }]);
        let bytes = bytes_of(&tape, TapeFormat::Wav);
        // Without the millisecond that gives that pulse its edge.
        assert_eq!(as_tap(&bytes[..bytes.len() - 88]).unwrap(), bytes_of(&tape, TapeFormat::Tap));
    }
}

#[test]
fn a_turbo_block_that_checks_is_decoded_at_its_own_speed() {
    let data = short_tape().blocks[0].data().unwrap().to_vec();
    let turbo = Block::Turbo { timing: TURBO, data: data.clone().into(), pause_ms: 50 };
    let found = read_tape(&GOOD.wav(&tape([turbo])));
    let timing = found.blocks[0].timing().unwrap();
    assert_eq!(found.blocks[0].data().unwrap(), data);
    assert!(timing.zero.abs_diff(480) < 15 && timing.one.abs_diff(960) < 15, "{timing:?}");
}

#[test]
fn an_unknown_loaders_signal_is_kept_pulse_for_pulse() {
    let custom = Block::PureData { zero: 400, one: 1100, data: noise(8, 200).into(), pause_ms: 0 };
    let original = tape([short_tape().blocks, vec![Block::Pulses(vec![3000; 9]), custom]].concat());
    for bytes in [csw(&original), bytes_of(&original, TapeFormat::Wav)] {
        let found = read_tape(&bytes);
        assert_eq!(files(&found)[0], files(&original)[0]);
        let [found, wanted] = [&found, &original].map(levels);
        let start = |levels: &[(bool, u32)]| {
            levels.iter().rposition(|pulse| pulse.1.abs_diff(3000) < 99).unwrap()
        };
        let pairs = found[start(&found)..].iter().zip(&wanted[start(&wanted)..wanted.len() - 1]);
        assert!(pairs.clone().count() > 3200);
        assert_eq!(
            pairs.enumerate().find(|(_, (a, b))| a.0 != b.0 || a.1.abs_diff(b.1) > 80),
            None
        );
    }
}

#[test]
fn a_dropout_is_placed_and_the_other_blocks_are_read() {
    let mut bytes = bytes_of(&spectrum_tape(), TapeFormat::Wav);
    let second_starts =
        44_100 + spectrum_tape().timeline().unwrap().starts[1].unwrap() as usize * 441 / 35_000 * 2;
    bytes[second_starts + 220_000..][..2000].fill(0);
    let (tape, damage) = read_damaged(&bytes);
    assert!(damage.unwrap().offset.abs_diff(second_starts) < 2000);
    assert_eq!(tape.files().iter().map(|file| file.intact).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn hiss_and_hum_are_no_tape() {
    assert!(refusal(&WORN.wav(&tape([Block::Pause(3000)])), "").contains("no tape signal"));
    assert!(refusal(&wav(2, 1, 4, 8000, vec![1; 99]), "").contains("compressed WAV"));
}

#[test]
fn both_versions_of_csw_are_read() {
    let first = csw(&spectrum_tape());
    let header =
        b"Compressed Square Wave\x1a\x02\0\xE6\xAA\0\0\0\0\0\0\x02\0\x03sixteen letters\0ext";
    for bytes in [[header, &zlib(&first[32..])[..]].concat(), first] {
        assert_eq!(as_tap(&bytes).unwrap(), bytes_of(&spectrum_tape(), TapeFormat::Tap));
    }
}

#[test]
fn a_block_that_cannot_be_decoded_is_not_dropped_in_silence() {
    let garbled =
        [Block::Tone { length: 2168, count: 3000 }, Block::Tone { length: 300, count: 900 }];
    let original = tape(short_tape().blocks.into_iter().chain(garbled));
    let opened = open(&csw(&original), "").unwrap();
    assert!(opened.notes[0].contains("could not be decoded"));
}

/// As tools make it that round each pulse to whole samples, on a scale of -1 to 1.
fn square_wave(pulses: impl IntoIterator<Item = (bool, u32)>, rate: u32) -> Vec<f64> {
    let (mut time, mut samples) = (0, Vec::new());
    for (high, length) in pulses {
        time += u64::from(length);
        let end = time * u64::from(rate) / u64::from(TAPE_HZ);
        samples.resize(end as usize, if high { 1.0 } else { -1.0 });
    }
    samples
}

fn eight_bit_wav(samples: Vec<f64>, rate: u32) -> Vec<u8> {
    wav(1, 1, 8, rate, samples.iter().map(|sample| (128.0 + 127.0 * sample) as u8).collect())
}

#[test]
fn a_cpc_record_is_read_from_few_samples_and_uneven_bits() {
    let tape = cpc_tape(600, 2000);
    let even = levels(&tape);
    // The firmware shortens a zero beside a one, and lengthens the one.
    let uneven = (0..even.len()).map(|at| {
        let ((high, length), before) = (even[at], even[at.saturating_sub(2)].1);
        match (length, before) {
            (583, 1166) => (high, length - 150),
            (1166, 583) => (high, length + 150),
            _ => (high, length),
        }
    });
    for rate in [16_000, 22_050] {
        let found = read_tape(&eight_bit_wav(square_wave(uneven.clone(), rate), rate));
        assert_eq!(files(&found), files(&tape), "{rate}");
    }
}

#[test]
fn coarse_bits_with_no_tone_are_kept_as_pulses() {
    let bits = Block::PureData { zero: 530, one: 1060, data: noise(8, 99).into(), pause_ms: 9 };
    let original = tape(short_tape().blocks.into_iter().chain([bits]));
    let opened = open(&eight_bit_wav(square_wave(levels(&original), 22_050), 22_050), "").unwrap();
    assert!(opened.notes[0].contains("could not be decoded"));
}

#[test]
fn a_recording_at_minus_70_or_90_db_is_read() {
    type Encode = fn(f64) -> Vec<u8>;
    let twenty_four_bits: Encode =
        |sample| ((sample * 8_388_607.0) as i32).to_le_bytes()[..3].into();
    let encodings: [(f64, u16, u16, Encode); 3] = [
        (-70.0, 1, 16, |sample| sixteen_bits(sample).into()),
        (-90.0, 1, 24, twenty_four_bits),
        (-90.0, 3, 32, |sample| (sample as f32).to_le_bytes().into()),
    ];
    for (level, kind, bits, encode) in encodings {
        let cassette = Cassette { rate: 22_050, volume: 10_f64.powf(level / 20.0), ..GOOD };
        let data = cassette.play(&short_tape()).into_iter().flat_map(encode).collect();
        let found = as_tap(&wav(kind, 1, bits, 22_050, data));
        assert_eq!(found, Some(bytes_of(&short_tape(), TapeFormat::Tap)), "{bits}");
    }
}

#[test]
fn a_jump_in_level_straight_after_a_block_does_not_swamp_its_end() {
    let mut pulses = levels(&short_tape());
    pulses.pop();
    let mut samples: Vec<f64> =
        square_wave(pulses, 15_600).iter().map(|level| level / 30.0).collect();
    samples.truncate(samples.len() - 15);
    samples.extend([-0.4; 9000]);
    assert_eq!(
        as_tap(&eight_bit_wav(samples, 15_600)),
        Some(bytes_of(&short_tape(), TapeFormat::Tap))
    );
}
