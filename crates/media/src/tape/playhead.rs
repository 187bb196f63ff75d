use super::flow::Flow;
use super::steps::{Cursor, Step};
use super::timeline::MAX_IDLE_STEPS;
use super::{Block, MILLISECOND, Polarity, Tape};

/// A stretch of time at one level. The next may be at the same level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse {
    pub high: bool,
    /// In T-states at [`TAPE_HZ`](super::TAPE_HZ). It may be zero.
    pub length: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Pulse(Pulse),
    /// The tape asks to be stopped here.
    Stop,
    End,
}

/// A place on a tape, from which its pulses are made as they are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    flow: Flow,
    cursor: Cursor,
    stage: Stage,
    /// What TZX calls the current pulse level: that of the next ordinary pulse.
    next_high: bool,
    /// The level of the last pulse, until something has given it the edge that ends it.
    unfinished: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Signal,
    /// The T-states of pause that are still to come.
    Pause(u32),
    Done,
}

impl Playhead {
    /// At the start of a block, counted from 0.
    pub fn at(block: usize) -> Self {
        Self { flow: Flow::at(block), ..Self::default() }
    }

    /// The block that the last pulse came from; at the end, the number of blocks.
    pub fn block(&self) -> usize {
        self.flow.block
    }

    pub fn next(&mut self, tape: &Tape) -> Signal {
        for _ in 0..MAX_IDLE_STEPS {
            let Some(block) = tape.blocks.get(self.flow.block) else { break };
            if let Some(signal) = self.next_in(block) {
                return signal;
            }
            self.leave_block(tape);
        }
        self.flow = Flow::at(tape.blocks.len());
        self.finish_pulse().map_or(Signal::End, Signal::Pulse)
    }

    /// The block that a loader would hear next, were the tape played on through any stops.
    pub fn next_audible<'a>(&self, tape: &'a Tape) -> Option<&'a Block> {
        let mut flow = self.flow;
        let present = tape.blocks.get(flow.block)?;
        if self.can_still_load(present) {
            return Some(present);
        }
        let ahead = (0..MAX_IDLE_STEPS).map_while(|_| {
            flow.advance(&tape.blocks);
            tape.blocks.get(flow.block)
        });
        { ahead }.find(|block| block.is_audible())
    }

    /// Winds to the end of [`next_audible`](Self::next_audible)'s signal, where its pause starts.
    /// Returns the T-states passed over.
    pub fn skip_audible(&mut self, tape: &Tape) -> u64 {
        let mut passed = 0;
        if self.next_audible(tape).is_none() {
            return passed;
        }
        while let Some(block) = tape.blocks.get(self.flow.block) {
            if self.can_still_load(block) {
                while let Some(step) = self.cursor.next(block) {
                    passed += u64::from(self.play(step).length);
                }
                self.end_signal(block);
                break;
            }
            match self.next_in(block) {
                Some(Signal::Pulse(pulse)) => passed += u64::from(pulse.length),
                Some(_) => {}
                None => self.leave_block(tape),
            }
        }
        passed
    }

    fn can_still_load(&self, block: &Block) -> bool {
        block.is_audible() && self.stage == Stage::Signal && !self.cursor.is_past_pilot(block)
    }

    fn next_in(&mut self, block: &Block) -> Option<Signal> {
        if self.stage == Stage::Signal {
            match self.cursor.next(block) {
                Some(step) => return Some(Signal::Pulse(self.play(step))),
                None => self.end_signal(block),
            }
        }
        let Stage::Pause(left) = self.stage else { return None };
        if let Some(pulse) = self.finish_pulse() {
            self.stage = Stage::Pause(left.saturating_sub(pulse.length));
            return Some(Signal::Pulse(pulse));
        }
        self.stage = Stage::Done;
        if block.stops_the_tape() {
            return Some(Signal::Stop);
        }
        self.next_high = false;
        (left > 0).then_some(Signal::Pulse(Pulse { high: false, length: left }))
    }

    fn play(&mut self, step: Step) -> Pulse {
        let high = match step.polarity {
            Polarity::Edge => self.next_high,
            Polarity::NoEdge => self.unfinished.unwrap_or(self.next_high),
            Polarity::Low => false,
            Polarity::High => true,
        };
        self.next_high = !high;
        self.unfinished = Some(high);
        Pulse { high, length: step.length }
    }

    fn end_signal(&mut self, block: &Block) {
        match block {
            Block::Level(high) => self.next_high = *high,
            // A recording may stop in the middle of a pulse, so it ends with no edge.
            Block::Direct { .. } | Block::Csw { .. } => {
                self.next_high = self.unfinished.unwrap_or(self.next_high);
            }
            _ => {}
        }
        self.stage = match block.pause_ms() {
            0 if !block.stops_the_tape() => Stage::Done,
            pause => Stage::Pause(u32::from(pause) * MILLISECOND),
        };
    }

    /// A loader times a pulse by the edge after it, so there is one before any silence.
    fn finish_pulse(&mut self) -> Option<Pulse> {
        self.unfinished.take().map(|high| Pulse { high: !high, length: MILLISECOND })
    }

    fn leave_block(&mut self, tape: &Tape) {
        self.flow.advance(&tape.blocks);
        self.cursor = Cursor::default();
        self.stage = Stage::Signal;
    }
}
