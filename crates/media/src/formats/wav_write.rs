//! Writing sound, and a tape as sound that a real machine can load.

use crate::tape::MILLISECOND;
use crate::{TAPE_HZ, Tape, WriteError};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

const RATE: u32 = 44_100;
const LIMIT: u64 = 1 << 30;
const HEADER_SIZE: u64 = 44;

/// Loud, but with room for the overshoot that a player's filter adds to a square wave.
const AMPLITUDE: i64 = 26_000;

/// A level that lasts longer than this fades to nothing over as long again, so that a pause is
/// silence and not a steady voltage.
const HOLD: u64 = 20 * MILLISECOND as u64 * RATE as u64;

/// Samples of silence at the start, which players and loaders may miss.
const LEAD_IN: u64 = RATE as u64 / 2;

/// Time is counted in units that divide both a T-state and a sample.
const SAMPLE: u64 = TAPE_HZ as u64;

pub(super) fn write(tape: &Tape, out: &mut dyn Write) -> Result<(), WriteError> {
    tape.timeline()?;
    let length: u64 = tape.pulses().map(|pulse| u64::from(pulse.length)).sum();
    let samples = LEAD_IN + length * u64::from(RATE) / SAMPLE;
    if HEADER_SIZE + 2 * samples > LIMIT {
        return Err(WriteError::WavTooBig);
    }
    let mut wav = WavWriter::new(BufWriter::with_capacity(1 << 16, out), RATE, 1, Some(samples))?;
    wav.write(&vec![0; LEAD_IN as usize])?;
    // Each sample is the mean over its time, which keeps the place of an edge within it.
    let (mut filled, mut sum) = (0, 0);
    let (mut was_high, mut held) = (false, 0);
    for pulse in tape.pulses().filter(|pulse| pulse.length > 0) {
        if pulse.high != was_high {
            (was_high, held) = (pulse.high, 0);
        }
        let level = if pulse.high { AMPLITUDE } else { -AMPLITUDE };
        let mut left = u64::from(pulse.length) * u64::from(RATE);
        while left > 0 {
            let part = left.min(SAMPLE - filled);
            let strength = (2 * HOLD).saturating_sub(held).min(HOLD);
            sum += level * strength as i64 / HOLD as i64 * part as i64;
            (left, filled, held) = (left - part, filled + part, held + part);
            if filled == SAMPLE {
                wav.write(&[(sum / SAMPLE as i64) as i16])?;
                (filled, sum) = (0, 0);
            }
        }
    }
    Ok(wav.into_inner().flush()?)
}

/// Writes a WAV of 16-bit samples as they come. Give it a buffered `out`.
#[derive(Debug)]
pub struct WavWriter<W> {
    out: W,
    rate: u32,
    channels: u16,
    data_size: u32,
}

impl<W: Write> WavWriter<W> {
    /// A WAV's lengths have 32 bits.
    const MAX_DATA_SIZE: u32 = u32::MAX - 0x10_0000 + 1;

    /// Writes the header. `frames` is how many samples each channel will have. With `None` the
    /// header is open-ended, so a file that is never finished still plays as far as it goes.
    pub fn new(out: W, rate: u32, channels: u16, frames: Option<u64>) -> io::Result<Self> {
        let size = frames.and_then(|frames| frames.checked_mul(2 * u64::from(channels)));
        let size = size.unwrap_or(u64::MAX).min(Self::MAX_DATA_SIZE.into());
        let mut writer = Self { out, rate, channels, data_size: 0 };
        writer.write_header(size as u32).map(|()| writer)
    }

    /// The channels' samples take turns.
    pub fn write(&mut self, samples: &[i16]) -> io::Result<()> {
        let size = u64::from(self.data_size) + 2 * samples.len() as u64;
        if size > Self::MAX_DATA_SIZE.into() {
            return Err(io::Error::other("a WAV holds no more than 4 GiB"));
        }
        self.data_size = size as u32;
        samples.iter().try_for_each(|sample| self.out.write_all(&sample.to_le_bytes()))
    }

    /// Makes the header give the length so far, and flushes. Writing can go on afterwards. A pipe
    /// cannot be wound back, and keeps the header that it has.
    pub fn update_header(&mut self) -> io::Result<()>
    where
        W: Seek,
    {
        self.out.flush()?;
        if self.out.rewind().is_ok() {
            self.write_header(self.data_size)?;
            self.out.seek(SeekFrom::Start(HEADER_SIZE + u64::from(self.data_size)))?;
        }
        self.out.flush()
    }

    pub fn into_inner(self) -> W {
        self.out
    }

    fn write_header(&mut self, data_size: u32) -> io::Result<()> {
        let frame_size = 2 * self.channels;
        let parts: [&[u8]; 10] = [
            b"RIFF",
            &(data_size + HEADER_SIZE as u32 - 8).to_le_bytes(),
            b"WAVEfmt \x10\0\0\0\x01\0",
            &self.channels.to_le_bytes(),
            &self.rate.to_le_bytes(),
            &(self.rate * u32::from(frame_size)).to_le_bytes(),
            &frame_size.to_le_bytes(),
            &16_u16.to_le_bytes(),
            b"data",
            &data_size.to_le_bytes(),
        ];
        self.out.write_all(&parts.concat())
    }
}
