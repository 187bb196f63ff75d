//! WAV, in any of the plain encodings.

use super::Analysis;
use super::edges::{self, Filter};
use crate::formats::Reading;
use crate::reader::{Fault, Reader};
use crate::{Damage, ReadError, TAPE_HZ, Tape};

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;

/// The smoothings that are tried, in T-states: none for the fastest loaders, and up to the length
/// of the ROM's shortest pulse for the worst hiss.
const SMOOTHINGS: [u32; 4] = [0, 240, 480, 720];

/// Samples are on a scale that leaves room for the finest of 24 bits, and for floats that clip.
const FULL_SCALE: f64 = (1 << 29) as f64;

/// Below this is silence, unless the whole recording is hardly louder.
const MIN_SWING: f64 = FULL_SCALE / 4096.0;

pub(crate) fn read(bytes: &[u8]) -> Result<(Tape, Option<Damage>), ReadError> {
    let sound = Sound::read(bytes)?;
    let channels = sound.best_channels();
    let min_swing = MIN_SWING.min(sound.energy(channels).sqrt() / 16.0).max(1.0) as f32;
    // Enough for any tape that fits in the file, without a small zip's worth of hiss filling memory.
    let max_pulses = (bytes.len() / 16).max(12 << 20);
    let mut best: Option<Analysis> = None;
    let usual = SMOOTHINGS.map(|smoothing| Filter { smoothing, looks_back: false });
    for filter in usual.into_iter().chain([Filter { smoothing: 0, looks_back: true }]) {
        let is_sound = |best: &Analysis| best.blocks.iter().all(|heard| heard.is_sound);
        if filter.looks_back && best.as_ref().is_none_or(is_sound) {
            break;
        }
        let samples = sound.frames().map(|frame| sound.mix(frame, channels));
        let Some(recording) = edges::find(samples, sound.rate, filter, min_swing, max_pulses)
        else {
            continue;
        };
        let analysis = Analysis::of(recording);
        if best.as_ref().is_none_or(|best| analysis.score() > best.score()) {
            best = Some(analysis);
        }
        if best.as_ref().is_some_and(Analysis::is_flawless) {
            break;
        }
    }
    let best = best.ok_or(ReadError::TooBig)?;
    if best.blocks.is_empty() && best.rest.steady < 256 && !best.rest.has_data {
        return Err(ReadError::NoSignal);
    }
    let mut reading = Reading::default();
    let outcome = best.push_to(&mut reading, |_, time| {
        let frame = time / 100 * u64::from(sound.rate) / u64::from(TAPE_HZ / 100);
        sound.offset + (frame as usize).saturating_mul(sound.frame_size).min(sound.data.len())
    });
    reading.finish(outcome)
}

#[derive(Clone, Copy)]
enum Encoding {
    Unsigned8,
    Signed,
    Float32,
    Float64,
}

struct Sound<'a> {
    encoding: Encoding,
    rate: u32,
    sample_size: usize,
    frame_size: usize,
    data: &'a [u8],
    /// Where the data starts in the file.
    offset: usize,
}

impl<'a> Sound<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let mut reader = Reader::new(bytes);
        let chunks = Self::find_chunks(&mut reader);
        let (format, data) = chunks.map_err(|fault| fault.at(reader.offset(), "WAV"))?;
        let fields = Self::read_format(&mut Reader::new(format));
        let (kind, channels, rate, frame_size) = fields.map_err(|fault| fault.at(12, "WAV"))?;
        let sample_size = frame_size / channels;
        let encoding = match (kind, sample_size) {
            (INTEGER, 1) => Encoding::Unsigned8,
            (INTEGER, 2..=4) => Encoding::Signed,
            (FLOAT, 4) => Encoding::Float32,
            (FLOAT, 8) => Encoding::Float64,
            _ => {
                let advice = "save it again as plain PCM";
                return Err(ReadError::Unsupported { what: "a compressed WAV", advice });
            }
        };
        Ok(Self { encoding, rate, sample_size, frame_size, data, offset: reader.offset() })
    }

    /// The format and the data, at which `reader` is left.
    fn find_chunks(reader: &mut Reader<'a>) -> Result<(&'a [u8], &'a [u8]), Fault> {
        let mut format = Err(Fault::Wrong("its sound comes before its format"));
        reader.take(12)?;
        loop {
            let (tag, size) = (reader.array()?, reader.number(4)?);
            match &tag {
                // A recorder that was stopped, or wrote to a pipe, leaves the size unset.
                b"data" if size == 0 => return Ok((format?, reader.rest())),
                b"data" => return Ok((format?, reader.clone().take_up_to(size))),
                b"fmt " => format = Ok(reader.take(size)?),
                _ => drop(reader.take(size)?),
            }
            reader.take(size % 2)?;
        }
    }

    /// The kind of samples, the channels, the rate and the bytes in a frame.
    fn read_format(body: &mut Reader) -> Result<(u16, usize, u32, usize), Fault> {
        let (mut kind, channels, rate) = (body.u16()?, body.number(2)?, body.u32()?);
        let (_bytes_a_second, frame_size) = (body.u32()?, body.number(2)?);
        if kind == EXTENSIBLE {
            kind = body.take(10).and_then(|_| body.u16())?;
        }
        if channels == 0 || !(4000..=768_000).contains(&rate) {
            return Err(Fault::Wrong("its channels or its sample rate make no sense"));
        }
        Ok((kind, channels, rate, frame_size))
    }

    fn frames(&self) -> impl Iterator<Item = &'a [u8]> {
        self.data.chunks_exact(self.frame_size)
    }

    fn sample(&self, frame: &[u8], channel: usize) -> i32 {
        let bytes = &frame[channel * self.sample_size..][..self.sample_size];
        let scaled = |value: f64| (value.clamp(-1.9, 1.9) * FULL_SCALE) as i32;
        match (self.encoding, bytes) {
            (Encoding::Unsigned8, &[byte]) => (i32::from(byte) - 128) << 22,
            (Encoding::Signed, &[low, high]) => i32::from(i16::from_le_bytes([low, high])) << 14,
            (Encoding::Signed, &[a, b, c]) => i32::from_le_bytes([0, a, b, c]) >> 2,
            (Encoding::Signed, &[a, b, c, d]) => i32::from_le_bytes([a, b, c, d]) >> 2,
            (Encoding::Float32, &[a, b, c, d]) => scaled(f32::from_le_bytes([a, b, c, d]).into()),
            _ => bytes.try_into().map_or(0, |bytes| scaled(f64::from_le_bytes(bytes))),
        }
    }

    fn mix(&self, frame: &[u8], [first, second]: [usize; 2]) -> i32 {
        let sample = self.sample(frame, first);
        if first == second { sample } else { (sample + self.sample(frame, second)) / 2 }
    }

    /// The mean square of differences over a short pulse's time, which hum and an offset add
    /// little to.
    fn energy(&self, channels: [usize; 2]) -> f64 {
        let apart = (self.rate / 4000) as usize;
        let pairs = self.frames().zip(self.frames().skip(apart)).step_by(61);
        let squares =
            pairs.map(|(a, b)| f64::from(self.mix(a, channels) - self.mix(b, channels)).powi(2));
        squares.sum::<f64>() / (self.data.len() / self.frame_size / 61 + 1) as f64
    }

    /// Both channels if they agree. If one is dead or upside down, the louder alone.
    fn best_channels(&self) -> [usize; 2] {
        if self.frame_size < 2 * self.sample_size {
            return [0, 0];
        }
        let [left, right, both] = [[0, 0], [1, 1], [0, 1]].map(|channels| self.energy(channels));
        match (both >= 0.55 * left.max(right), left >= right) {
            (true, _) => [0, 1],
            (false, true) => [0, 0],
            (false, false) => [1, 1],
        }
    }
}
