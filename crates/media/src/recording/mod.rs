//! Recordings of a tape, turned back into blocks.
//!
//! What the firmware wrote is decoded, so that it can be listed, converted and loaded at once.
//! Anything else is kept as the pulses that were heard.

pub(crate) mod csw;
mod decode;
mod edges;
mod pilot;
mod texture;
mod tidy;
pub(crate) mod wav;

use crate::formats::Reading;
use crate::reader::Fault;
use crate::tape::{MILLISECOND, push_csw_run};
use crate::{Block, TAPE_HZ};
use decode::Heard;
use texture::Texture;

/// Pulses that are kept as they are, are kept in steps of this many T-states.
const GRAIN: u32 = 10;

impl Block {
    /// The blocks whose checksums hold among pulses of these lengths, each with a second's pause.
    pub fn all_in(pulses: &[u32]) -> Vec<Self> {
        let sound = decode::find_blocks(pulses).into_iter().filter(|heard| heard.is_sound);
        sound.map(|heard| heard.with_pause(1000)).collect()
    }
}

/// Pulse lengths in T-states, of alternate levels.
struct Recording {
    starts_high: bool,
    pulses: Vec<u32>,
}

struct Analysis {
    recording: Recording,
    blocks: Vec<Heard>,
    /// Of all that lies between the blocks.
    rest: Texture,
}

impl Analysis {
    fn of(recording: Recording) -> Self {
        let blocks = decode::find_blocks(&recording.pulses);
        let mut analysis = Self { recording, blocks, rest: Texture::default() };
        for number in 0..=analysis.blocks.len() {
            let gap = analysis.gap_before(number);
            let pulses = &analysis.recording.pulses[gap];
            analysis.rest.add(pulses);
            analysis.rest.has_data = analysis.rest.has_data || decode::has_bits(pulses);
        }
        analysis
    }

    /// Higher for a better reading of the same sound.
    fn score(&self) -> (usize, usize) {
        let sound = self.blocks.iter().filter(|heard| heard.is_sound);
        (sound.filter_map(|heard| heard.block.data()).map(<[u8]>::len).sum(), self.rest.steady)
    }

    /// Every block checks, and there is not even noise between them.
    fn is_flawless(&self) -> bool {
        let decoded: usize = self.blocks.iter().map(|heard| heard.pulses.len()).sum();
        self.blocks.iter().all(|heard| heard.is_sound)
            && self.recording.pulses.len() - decoded < 32 * self.blocks.len()
    }

    fn gap_before(&self, number: usize) -> std::ops::Range<usize> {
        let start = number.checked_sub(1).map_or(0, |last| self.blocks[last].pulses.end);
        start..self.blocks.get(number).map_or(self.recording.pulses.len(), |next| next.pulses.start)
    }

    /// `offset` says where in the file a pulse is, given its number and its time.
    fn push_to(
        &self,
        reading: &mut Reading,
        offset: impl Fn(usize, u64) -> usize,
    ) -> Result<(), Fault> {
        // A loader of the program's own may depend on any click, so then nothing is tidied.
        let keeps_gaps = self.rest.has_data || self.blocks.is_empty();
        let pulses = &self.recording.pulses;
        let length = |pulses: &[u32]| pulses.iter().copied().map(u64::from).sum::<u64>();
        let mut time = 0;
        for number in 0..=self.blocks.len() {
            let gap = self.gap_before(number);
            time += length(&pulses[gap.clone()]);
            if keeps_gaps && !gap.is_empty() {
                reading.set_level(self.level(gap.start))?;
                reading.push(as_pulses(&pulses[gap], reading.room())?)?;
            } else if number == 0 && self.blocks.first().is_some_and(Heard::is_cpc_record) {
                reading.push(Block::Pause(crate::tape::CPC_LEAD_IN_MS))?;
            }
            let Some(heard) = self.blocks.get(number) else { break };
            reading.offset = offset(heard.pulses.start, time);
            time += length(&pulses[heard.pulses.clone()]);
            if keeps_gaps {
                let pilot_count = heard.block.timing().map_or(0, |timing| timing.pilot_count);
                reading.set_level(self.level(heard.sync + usize::from(pilot_count)))?;
                reading.push(heard.block.clone())?;
            } else {
                let pause = length(&pulses[self.gap_before(number + 1)]) / u64::from(MILLISECOND);
                reading.push(heard.with_pause(pause.clamp(1, u16::MAX.into()) as u16))?;
            }
        }
        Ok(())
    }

    fn level(&self, pulse: usize) -> bool {
        self.recording.starts_high ^ (pulse % 2 == 1)
    }
}

fn as_pulses(pulses: &[u32], room: usize) -> Result<Block, Fault> {
    let mut runs = Vec::new();
    for length in pulses {
        push_csw_run(&mut runs, length.saturating_add(GRAIN / 2) / GRAIN);
        if runs.len() > room {
            return Err(Fault::TooBig);
        }
    }
    Ok(Block::Csw { sample_rate: TAPE_HZ / GRAIN, runs, pause_ms: 0 })
}
