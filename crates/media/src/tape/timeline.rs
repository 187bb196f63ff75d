//! How long a tape plays, worked out without playing it.

use super::block::bit;
use super::csw_runs;
use super::flow::Flow;
use super::{Block, Generalized, MILLISECOND, Symbol, TAPE_HZ, Tape};

pub(crate) const MAX_LENGTH: u64 = 6 * 3600 * TAPE_HZ as u64;

/// Jumps and pulses of next to no length take work to play but no time, so they have a limit of
/// their own.
pub(super) const MAX_IDLE_STEPS: u64 = 1 << 21;

/// No loader can tell anything from a pulse shorter than this.
const SHORTEST_USEFUL_PULSE: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tape never ends, or plays past the limit of six hours once its loops are unrolled")]
pub struct TooLong;

/// Times in T-states at [`TAPE_HZ`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    /// When each block is first played, if it ever is.
    pub starts: Vec<Option<u64>>,
    /// How long each block plays, with its pause.
    pub lengths: Vec<u64>,
    /// The whole tape, with its loops unrolled.
    pub total: u64,
}

impl Block {
    /// How long it plays, with its pause.
    pub(crate) fn length(&self) -> u64 {
        Size::of_block(self).length.saturating_add(pause_length(self))
    }
}

impl Tape {
    /// How long it would play if each block were played once.
    pub(crate) fn length_without_loops(&self) -> u64 {
        self.blocks.iter().map(Block::length).fold(0, u64::saturating_add)
    }

    pub fn timeline(&self) -> Result<Timeline, TooLong> {
        let sizes: Vec<Size> = self.blocks.iter().map(Size::of_block).collect();
        let lengths = sizes.iter().zip(&self.blocks);
        let lengths = lengths.map(|(size, block)| size.length.saturating_add(pause_length(block)));
        let mut timeline =
            Timeline { starts: vec![None; sizes.len()], lengths: lengths.collect(), total: 0 };
        let mut idle_steps = 0_u64;
        for block in self.playing_order() {
            let block = block?;
            let (size, length) = (sizes[block], timeline.lengths[block]);
            timeline.starts[block].get_or_insert(timeline.total);
            timeline.total = timeline.total.saturating_add(length);
            let idle_pulses = size.idle_pulses();
            idle_steps =
                idle_steps.saturating_add(idle_pulses.max((length < MILLISECOND.into()).into()));
            if timeline.total > MAX_LENGTH || idle_steps >= MAX_IDLE_STEPS {
                return Err(TooLong);
            }
        }
        Ok(timeline)
    }

    /// The numbers of the blocks in the order in which they are played, and an error once that
    /// order is seen to go round for ever.
    pub(crate) fn playing_order(&self) -> impl Iterator<Item = Result<usize, TooLong>> {
        let (mut flow, mut landmark) = (Flow::default(), Flow::default());
        (1_u64..).map_while(move |step| {
            let block = Some(flow.block).filter(|&block| block < self.blocks.len())?;
            // Brent's way: a cycle comes back to a landmark that is moved ever less often.
            if step.is_power_of_two() {
                landmark = flow;
            }
            flow.advance(&self.blocks);
            Some(if flow == landmark { Err(TooLong) } else { Ok(block) })
        })
    }
}

fn pause_length(block: &Block) -> u64 {
    u64::from(block.pause_ms()) * u64::from(MILLISECOND)
}

/// Of a signal, without the pause after it.
#[derive(Clone, Copy, Default)]
struct Size {
    pulses: u64,
    length: u64,
}

impl Size {
    fn of_block(block: &Block) -> Self {
        let piloted = |bytes: &[u8], bits| {
            block.timing().map_or_else(Self::default, |timing| {
                let pilot = Self::of_pulses(&[timing.pilot]).times(timing.pilot_count.into());
                let data = Self::of_bits(bytes, bits, timing.zero, timing.one);
                pilot.plus(Self::of_pulses(&timing.sync)).plus(data)
            })
        };
        match block {
            Block::Standard { data, .. } => piloted(data, data.len() * 8),
            Block::Turbo { data, .. } => piloted(&data.bytes, data.count()),
            Block::Tone { length, count } => Self::of_pulses(&[*length]).times((*count).into()),
            Block::Pulses(lengths) => Self::of_pulses(lengths),
            Block::PureData { zero, one, data, .. } => {
                Self::of_bits(&data.bytes, data.count(), *zero, *one)
            }
            Block::Direct { sample_length, samples, .. } => {
                let length = samples.count() as u64 * u64::from(*sample_length);
                Self { pulses: samples.bytes.len() as u64, length }
            }
            Block::Csw { sample_rate, runs, .. } => Self::of_csw(runs, *sample_rate),
            Block::Generalized(block) => Self::of_generalized(block),
            _ => Self::default(),
        }
    }

    fn of_pulses(lengths: &[u16]) -> Self {
        let length = lengths.iter().copied().map(u64::from).sum();
        Self { pulses: lengths.len() as u64, length }
    }

    fn of_bits(bytes: &[u8], bits: usize, zero: u16, one: u16) -> Self {
        let ones = count_ones(bytes, bits);
        let zeros = Self::of_pulses(&[zero; 2]).times(bits as u64 - ones);
        zeros.plus(Self::of_pulses(&[one; 2]).times(ones))
    }

    fn of_csw(runs: &[u8], sample_rate: u32) -> Self {
        let (mut pulses, mut samples) = (0, 0_u64);
        for run in csw_runs(runs) {
            pulses += 1;
            samples += u64::from(run);
        }
        let length = u128::from(samples) * u128::from(TAPE_HZ) / u128::from(sample_rate.max(1));
        Self { pulses, length: length.try_into().unwrap_or(u64::MAX) }
    }

    fn of_generalized(block: &Generalized) -> Self {
        let sizes = |symbols: &[Symbol]| -> Vec<Self> {
            symbols.iter().map(|symbol| Self::of_pulses(&symbol.pulses)).collect()
        };
        // A symbol with no pulses is a step all the same.
        let pick = |sizes: &[Self], number: usize| {
            let size = sizes.get(number).copied().unwrap_or_default();
            Self { pulses: size.pulses.max(1), ..size }
        };
        let (pilot_sizes, sizes) = (sizes(&block.pilot_symbols), sizes(&block.data_symbols));
        let pilot = block.pilot.iter().fold(Self::default(), |sum, &(number, times)| {
            sum.plus(pick(&pilot_sizes, number.into()).times(times.into()))
        });
        let count = u64::from(block.data_count);
        let data = match sizes.len() {
            0 | 1 => pick(&sizes, 0).times(count),
            2 => {
                let ones = count_ones(&block.data, count as usize);
                pick(&sizes, 0).times(count - ones).plus(pick(&sizes, 1).times(ones))
            }
            // Counting stops once it is plain that the tape is too long.
            _ => (0..count as usize)
                .scan(Self::default(), |sum, at| {
                    let is_within = sum.length <= MAX_LENGTH && sum.idle_pulses() < MAX_IDLE_STEPS;
                    *sum = sum.plus(pick(&sizes, block.data_symbol(at)));
                    is_within.then_some(*sum)
                })
                .last()
                .unwrap_or_default(),
        };
        pilot.plus(data)
    }

    fn idle_pulses(self) -> u64 {
        self.pulses.saturating_sub(self.length / SHORTEST_USEFUL_PULSE)
    }

    fn plus(self, other: Self) -> Self {
        let pulses = self.pulses.saturating_add(other.pulses);
        Self { pulses, length: self.length.saturating_add(other.length) }
    }

    fn times(self, count: u64) -> Self {
        let pulses = self.pulses.saturating_mul(count);
        Self { pulses, length: self.length.saturating_mul(count) }
    }
}

fn count_ones(bytes: &[u8], bits: usize) -> u64 {
    let whole: u64 = bytes.iter().take(bits / 8).map(|byte| u64::from(byte.count_ones())).sum();
    whole + (bits / 8 * 8..bits).filter(|&at| bit(bytes, at)).count() as u64
}
