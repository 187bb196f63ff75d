//! Finds blocks of pilot tone, sync and bits among pulses.
//!
//! Both machines write a bit as one cycle, twice as long for a one. Whole cycles are measured,
//! since a cassette lengthens one half at the cost of the other, and the speed is followed as it
//! drifts.

use super::pilot::{Pilot, TRACKING, cycle};
use super::tidy::to_block;
use crate::tape::MILLISECOND;
use crate::{Block, CpcRecord, Timing};
use std::ops::Range;

/// A zero's cycle over the pilot's, between the Spectrum's 0.39 and the CPC's 0.5.
const USUAL_ZERO: f32 = 0.44;

/// Past this mean error in its cycles, a reading is of the wrong speed or of another encoding,
/// unless its checks say otherwise.
const MAX_MISFIT: f64 = 0.1;

/// The same for a block at the ROM's speed whose checksum holds. At 11 kHz, a zero's cycle has
/// only five or six samples.
const MAX_MISFIT_IF_CHECKED: f64 = 0.16;

pub(super) struct Heard {
    /// With no pause.
    pub block: Block,
    /// Its checksums are right.
    pub is_sound: bool,
    pub pulses: Range<usize>,
    /// The first pulse after the pilot tone.
    pub sync: usize,
}

impl Heard {
    pub fn is_cpc_record(&self) -> bool {
        self.block.cpc_record().is_some()
    }

    pub fn with_pause(&self, pause: u16) -> Block {
        let mut block = self.block.clone();
        if let Block::Standard { pause_ms, .. } | Block::Turbo { pause_ms, .. } = &mut block {
            *pause_ms = pause;
        }
        block
    }
}

pub(super) fn find_blocks(pulses: &[u32]) -> Vec<Heard> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(pilot) = Pilot::find(pulses, at) {
        let data = &pulses[pilot.pulses.end + 2..];
        let usual = Bytes::read(data, USUAL_ZERO * pilot.cycle);
        at = pilot.pulses.end + 2 + usual.pulse_count();
        let mut heard = usual.into_block(&pilot, pulses);
        if !heard.as_ref().is_some_and(|heard| heard.is_sound) {
            let turbo = Bytes::read(data, shortest_cycle(data));
            at = at.max(pilot.pulses.end + 2 + turbo.pulse_count());
            // With no longer cycles to compare, these may as well be ones.
            let has_ones = turbo.totals[1].1 > 0;
            heard = turbo
                .into_block(&pilot, pulses)
                .filter(|turbo| turbo.is_sound && has_ones)
                .or(heard);
        }
        found.extend(heard);
    }
    found
}

/// Whether there is a run of bits anywhere among them that is too long for noise to have made.
/// This holds where few samples to a pulse make its lengths too uneven to be called steady.
pub(super) fn has_bits(pulses: &[u32]) -> bool {
    const BYTES: usize = 24;
    // An odd step, so that every other try starts on the first half of a bit.
    pulses.windows(16 * BYTES + 8).step_by(127).any(|window| {
        let zero = shortest_cycle(window);
        // The shortest are on the short side.
        let read = Bytes::read(window, 1.15 * zero);
        let has_both = read.totals.iter().all(|&(_, count)| count >= 8);
        let is_clear = read.mean_misfit() < MAX_MISFIT_IF_CHECKED;
        read.bytes.len() >= BYTES && has_both && is_clear && zero < 2.0 * MILLISECOND as f32
    })
}

/// Nearly the shortest among the first bits, which is a zero at whatever speed.
fn shortest_cycle(data: &[u32]) -> f32 {
    let mut cycles: Vec<f32> =
        (0..data.len().min(256) / 2).map(|bit| cycle(data, 2 * bit)).collect();
    cycles.sort_by(f32::total_cmp);
    cycles.get(cycles.len() / 16).copied().unwrap_or_default()
}

/// One decoded byte, with what is needed to doubt it should it prove to be the last.
#[derive(Clone, Copy)]
struct Byte {
    value: u8,
    /// How many pulses are used up with it.
    end: usize,
    /// How far its pulses were from what they should be.
    roughness: f32,
    /// Its last bit, going by the first half alone.
    last_half_is_long: bool,
}

#[derive(Default)]
struct Bytes {
    bytes: Vec<Byte>,
    /// Of the zeros and of the ones: the sum of their cycles, and how many there were.
    totals: [(f64, u32); 2],
    /// The sum of how far each cycle was from its right length, as a part of that.
    misfit: f64,
}

impl Bytes {
    /// Up to the first cycle that is no bit. `zero` is a first guess at a zero's cycle.
    fn read(pulses: &[u32], mut zero: f32) -> Self {
        let mut read = Self::default();
        let (mut at, mut value, mut roughness) = (0, 0_u8, 0.0);
        for bit in (0..8).cycle() {
            let first = next_pulse(pulses, &mut at, zero);
            let before_second = at;
            let second = next_pulse(pulses, &mut at, zero);
            let is_whole = (0.55 * zero..2.8 * zero).contains(&(first + second)) && second > 0.0;
            // The last pulse of all may run into the silence.
            let is_last = !is_whole && bit == 7 && (0.25 * zero..1.4 * zero).contains(&first);
            let length = if is_last { 2.0 * first } else { first + second };
            if !is_whole && !is_last {
                break;
            }
            let is_one = length > 1.5 * zero;
            let half = if is_one { zero } else { zero / 2.0 };
            value = value << 1 | u8::from(is_one);
            roughness += ((first - half).abs() + (length - first - half).abs()) / zero;
            read.misfit += f64::from((length / (2.0 * half) - 1.0).abs());
            let (sum, count) = &mut read.totals[usize::from(is_one)];
            (*sum, *count) = (*sum + f64::from(length), *count + 1);
            if bit == 7 {
                let end = if is_last { before_second } else { at };
                let last_half_is_long = first > 0.75 * zero;
                read.bytes.push(Byte { value, end, roughness, last_half_is_long });
                roughness = 0.0;
            }
            if is_last {
                break;
            }
            zero += (if is_one { length / 2.0 } else { length } - zero) * TRACKING;
        }
        read
    }

    fn pulse_count(&self) -> usize {
        self.bytes.last().map_or(0, |byte| byte.end)
    }

    fn mean_misfit(&self) -> f64 {
        self.misfit / f64::from(self.totals[0].1 + self.totals[1].1)
    }

    /// `None` if this is neither a block that checks nor a damaged one of the firmware's.
    fn into_block(self, pilot: &Pilot, pulses: &[u32]) -> Option<Heard> {
        let timing = self.timing(pilot, pulses)?;
        let fits = self.mean_misfit() < MAX_MISFIT;
        let heard = |values: Vec<u8>| {
            let end = pilot.pulses.end + 2 + self.bytes[values.len() - 1].end;
            let block = to_block(timing, values);
            let is_sound = block.checksum_holds() == Some(true);
            Heard { block, is_sound, pulses: pilot.pulses.start..end, sync: pilot.pulses.end }
        };
        if let Some(sound) = self.readings().map(heard).find(|heard| heard.is_sound) {
            // One checksum byte is often right by chance, such as on a scrap of a CPC's record.
            // Its CRCs never are.
            let is_turbo = fits && self.bytes.len() > 8 && !timing.suits_cpc_firmware();
            let is_roms = sound.block.spectrum_bytes().is_some()
                && self.mean_misfit() < MAX_MISFIT_IF_CHECKED;
            return (sound.is_cpc_record() || is_roms || is_turbo).then_some(sound);
        }
        let damaged = heard(self.bytes.iter().map(|byte| byte.value).collect());
        let is_firmware = match damaged.block.cpc_record() {
            Some(record) => matches!(record.sync, CpcRecord::HEADER | CpcRecord::DATA),
            None => damaged.block.spectrum_bytes().is_some(),
        };
        (fits && is_firmware).then_some(damaged)
    }

    /// What the bytes may be, the likeliest first. Noise after the end can lengthen the last pulse,
    /// and can pass for a few more bytes.
    fn readings(&self) -> impl Iterator<Item = Vec<u8>> {
        let usual =
            self.bytes.iter().map(|byte| byte.roughness).sum::<f32>() / self.bytes.len() as f32;
        let is_noise = |byte: &&Byte| byte.roughness > 1.5 * usual + 0.4;
        let doubtful = self.bytes[2..].iter().rev().take(8).take_while(is_noise).count();
        (self.bytes.len() - doubtful..=self.bytes.len()).flat_map(|count| {
            let values: Vec<u8> = self.bytes[..count].iter().map(|byte| byte.value).collect();
            let mut by_half = values.clone();
            by_half[count - 1] =
                by_half[count - 1] & !1 | u8::from(self.bytes[count - 1].last_half_is_long);
            [values, by_half]
        })
    }

    /// As measured. `None` if there is too little to go by.
    fn timing(&self, pilot: &Pilot, pulses: &[u32]) -> Option<Timing> {
        let mean = |(sum, count): (f64, u32)| (count > 0).then(|| sum / f64::from(count) / 2.0);
        let (zero, one) = match self.totals.map(mean) {
            _ if self.bytes.len() < 2 => return None,
            [Some(zero), one] => (zero, one.unwrap_or(2.0 * zero)),
            [None, one] => (one? / 2.0, one?),
        };
        let tone = &pulses[pilot.pulses.clone()];
        let tone_length = tone.iter().copied().map(f64::from).sum::<f64>() / tone.len() as f64;
        let sync =
            [0, 1].map(|half| pulses[pilot.pulses.end + half].try_into().unwrap_or(u16::MAX));
        (tone_length < f64::from(u16::MAX)).then(|| Timing {
            pilot: tone_length.round() as u16,
            pilot_count: tone.len().try_into().unwrap_or(u16::MAX),
            sync,
            zero: zero.round() as u16,
            one: one.round() as u16,
        })
    }
}

/// The pulse at `at`, with any spikes in it. Zero at the end of the recording.
fn next_pulse(pulses: &[u32], at: &mut usize, zero: f32) -> f32 {
    let Some(&first) = pulses.get(*at) else { return 0.0 };
    let mut length = first as f32;
    *at += 1;
    while let [spike, rest, ..] = pulses[*at..]
        && (spike as f32) < 0.15 * zero
        && length < 2.0 * zero
    {
        length += spike as f32 + rest as f32;
        *at += 2;
    }
    length
}
