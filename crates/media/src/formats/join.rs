//! Puts the firmware's blocks together again where a file has them in parts, so that they can be
//! listed, converted and loaded at once. Any other loader's signal is left as it is.

use crate::tape::{MILLISECOND, csw_runs};
use crate::{Bits, Block, Generalized, Polarity, Symbol, TAPE_HZ, Timing};

/// More than any writer cuts a pilot tone and its sync into, at 255 pulses each.
const MAX_LEADER_PARTS: usize = 40;

/// Returns the number that each block had before, or that its first part had.
pub(super) fn join(blocks: &mut Vec<Block>) -> Vec<usize> {
    let mut is_target = vec![false; blocks.len()];
    for (at, block) in blocks.iter_mut().enumerate() {
        let targets =
            offsets(block).into_iter().filter_map(|by| at.checked_add_signed((*by).into()));
        targets.for_each(|at| is_target.get_mut(at).into_iter().for_each(|is| *is = true));
    }
    let (mut origins, mut at) = (Vec::new(), 0);
    while at < blocks.len() {
        let whole = whole_block(&blocks[at..]);
        let whole = whole.filter(|(_, parts)| !is_target[at + 1..at + parts].contains(&true));
        let parts = whole.as_ref().map_or(1, |(_, parts)| *parts);
        match whole {
            Some((block, _)) => blocks[origins.len()] = block,
            None => blocks.swap(origins.len(), at),
        }
        origins.push(at);
        at += parts;
    }
    blocks.truncate(origins.len());
    for (at, block) in blocks.iter_mut().enumerate() {
        for offset in offsets(block) {
            if let Some(target) = origins[at].checked_add_signed((*offset).into()) {
                let target = origins.partition_point(|&origin| origin < target);
                *offset = (target as isize - at as isize) as i16;
            }
        }
    }
    make_pauses(blocks);
    origins
}

fn offsets(block: &mut Block) -> Vec<&mut i16> {
    match block {
        Block::Jump(offset) => vec![offset],
        Block::Call(offsets) => offsets.iter_mut().collect(),
        Block::Select(places) => places.iter_mut().map(|(offset, _)| offset).collect(),
        _ => Vec::new(),
    }
}

/// The firmware's block that `parts` start with, and how many of them it takes.
fn whole_block(parts: &[Block]) -> Option<(Block, usize)> {
    let mut leader = Leader::default();
    for (at, part) in parts.iter().enumerate().take(MAX_LEADER_PARTS) {
        let (lengths, data, pause_ms) = match part {
            Block::Tone { length, count } => {
                leader.add(*length, *count)?;
                continue;
            }
            Block::Pulses(lengths) => {
                lengths.iter().try_for_each(|&length| leader.add(length, 1))?;
                continue;
            }
            Block::PureData { zero, one, data, pause_ms } => {
                leader.timing([*zero, *one])?;
                ([*zero, *one], data.clone(), *pause_ms)
            }
            Block::Generalized(block) => plain_data(block, &mut leader)?,
            _ => return None,
        };
        let (mut data, mut pause_ms, mut used) = (data, pause_ms, at + 1);
        let timing = leader.timing(lengths)?;
        // The flag, the data and the checksum may each have a block.
        while let Some(Block::PureData { zero, one, data: more, pause_ms: pause }) = parts.get(used)
            && [*zero, *one] == lengths
            && (pause_ms, data.last_bits) == (0, 8)
            && data.bytes.len() + more.bytes.len() <= u16::MAX.into()
            && !more.bytes.is_empty()
        {
            data.bytes.extend(&more.bytes);
            (data.last_bits, pause_ms, used) = (more.last_bits, *pause, used + 1);
        }
        return Some((Block::piloted(timing, data, pause_ms), used))
            .filter(|(b, _)| b.is_firmwares());
    }
    None
}

/// A pilot tone and its sync, as runs of equal pulses.
#[derive(Default)]
struct Leader(Vec<(u16, u16)>);

impl Leader {
    /// `None` once there are too many runs.
    fn add(&mut self, length: u16, count: u16) -> Option<()> {
        match self.0.last_mut() {
            _ if count == 0 => {}
            Some((last, so_far)) if *last == length => *so_far = so_far.checked_add(count)?,
            _ => self.0.push((length, count)),
        }
        (self.0.len() <= 3).then_some(())
    }

    fn timing(&self, [zero, one]: [u16; 2]) -> Option<Timing> {
        let ((pilot, pilot_count), sync) = match self.0[..] {
            [tone, (first, 1), (second, 1)] => (tone, [first, second]),
            [tone, (both, 2)] => (tone, [both; 2]),
            _ => return None,
        };
        let timing = Timing { pilot, pilot_count, sync, zero, one };
        (timing.suits_spectrum_rom() || timing.suits_cpc_firmware()).then_some(timing)
    }
}

/// If each bit is two equal pulses: their lengths, the bits and the pause. The block's own pilot
/// goes into `leader`.
fn plain_data(block: &Generalized, leader: &mut Leader) -> Option<([u16; 2], Bits, u16)> {
    fn pulses(symbol: Option<&Symbol>) -> Option<&[u16]> {
        symbol.filter(|symbol| symbol.polarity == Polarity::Edge).map(|symbol| &symbol.pulses[..])
    }
    for &(symbol, times) in &block.pilot {
        match pulses(block.pilot_symbols.get(usize::from(symbol)))? {
            &[length] => leader.add(length, times)?,
            &[first, second] if first == second => leader.add(first, times.checked_mul(2)?)?,
            lengths if times == 1 => {
                lengths.iter().try_for_each(|&length| leader.add(length, 1))?
            }
            _ => return None,
        }
    }
    let length = |bit: usize| match pulses(block.data_symbols.get(bit))? {
        &[first, second] if first == second && block.data_symbols.len() == 2 => Some(first),
        _ => None,
    };
    let lengths = [length(0)?, length(1)?];
    let last_bits = (block.data_count.wrapping_sub(1) % 8 + 1) as u8;
    // The most that a turbo block holds.
    (block.data.len() < 1 << 24).then_some(())?;
    Some((lengths, Bits { bytes: block.data.clone(), last_bits }, block.pause_ms))
}

/// A lone pulse with only the firmware's blocks on either side is the tail of one, or a silence.
fn make_pauses(blocks: &mut [Block]) {
    let is_signal = |block: &Block| block.is_audible() && lone_pulse(block).is_none();
    let signals: Vec<usize> = (0..blocks.len()).filter(|&at| is_signal(&blocks[at])).collect();
    for gap in 0..signals.len() + usize::from(!signals.is_empty()) {
        let (before, after) = (gap.checked_sub(1).map(|gap| signals[gap]), signals.get(gap));
        let range = before.map_or(0, |at| at + 1)..after.copied().unwrap_or(blocks.len());
        let is_plain = before.iter().chain(after).all(|&at| blocks[at].is_firmwares());
        let has_loop = blocks[range.clone()].iter().any(|at| matches!(at, Block::LoopStart(_)));
        let short = |block: &&Block| lone_pulse(block).is_some_and(|ms| ms < 20);
        if is_plain && !has_loop && blocks[range.clone()].iter().filter(short).count() <= 2 {
            for block in &mut blocks[range] {
                if let Some(ms) = lone_pulse(block) {
                    *block = Block::Pause(ms.max(1));
                }
            }
        }
    }
}

/// Its length in milliseconds, with its pause, if it is just one pulse.
fn lone_pulse(block: &Block) -> Option<u16> {
    let is_lone = match block {
        Block::Pulses(lengths) => lengths.len() == 1,
        Block::Tone { count, .. } => *count == 1,
        Block::Csw { sample_rate: TAPE_HZ, runs, .. } => csw_runs(runs).take(2).count() == 1,
        _ => false,
    };
    is_lone.then(|| (block.length() / u64::from(MILLISECOND)).min(u16::MAX.into()) as u16)
}
