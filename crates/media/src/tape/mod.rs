//! A tape as a list of blocks, and the signal that they make.

mod block;
mod csw_runs;
mod flow;
mod generalized;
mod playhead;
mod steps;
mod timeline;

pub(crate) use block::bit;
pub use block::{Bits, Block, Timing};
pub(crate) use csw_runs::{csw_runs, push_csw_run};
pub use generalized::{Generalized, Polarity, Symbol};
pub use playhead::{Playhead, Pulse, Signal};
pub(crate) use timeline::MAX_LENGTH;
pub use timeline::{Timeline, TooLong};

/// Every length on a tape is in T-states of this clock, on a CPC's tape too.
pub const TAPE_HZ: u32 = 3_500_000;

pub(crate) const MILLISECOND: u32 = TAPE_HZ / 1000;

/// The CPC's firmware does not listen until its motor has run for two seconds.
pub(crate) const CPC_LEAD_IN_MS: u16 = 3000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    pub blocks: Vec<Block>,
}

impl Tape {
    /// Adds a block at the end. A CPC's tape gets the silence that it has to start with.
    pub fn record(&mut self, block: Block) {
        if self.blocks.is_empty() && block.cpc_record().is_some() {
            self.blocks.push(Block::Pause(CPC_LEAD_IN_MS));
        }
        self.blocks.push(block);
    }

    /// The whole signal, played through any stops.
    pub fn pulses(&self) -> impl Iterator<Item = Pulse> {
        let mut head = Playhead::default();
        std::iter::from_fn(move || {
            loop {
                match head.next(self) {
                    Signal::Pulse(pulse) => return Some(pulse),
                    Signal::Stop => {}
                    Signal::End => return None,
                }
            }
        })
    }
}

/// Records each block in turn: see [`Tape::record`].
impl FromIterator<Block> for Tape {
    fn from_iter<I: IntoIterator<Item = Block>>(blocks: I) -> Self {
        let mut tape = Self::default();
        blocks.into_iter().for_each(|block| tape.record(block));
        tape
    }
}
