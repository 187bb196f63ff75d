//! The last minute of a run, as checkpoints and the input between them.

use crate::input::Held;
use std::collections::VecDeque;
use typein_machine::Machine;

const FRAMES_APART: usize = 8;
/// 64 seconds.
const KEPT_FRAMES: u64 = 3200;
/// Bounds the memory when edits force many checkpoints.
const MAX_CHECKPOINTS: usize = 600;

/// A copy of the machine at the start of a frame. Running it with each of `inputs` in turn repeats
/// the run exactly: anything else that changed the machine has started a new checkpoint.
pub struct Checkpoint {
    /// How many frames the session had run.
    pub frame: u64,
    pub machine: Box<dyn Machine>,
    pub inputs: Vec<Held>,
}

#[derive(Default)]
pub(crate) struct History {
    checkpoints: VecDeque<Checkpoint>,
}

impl History {
    /// Records a frame that is about to run. `is_edited` says that the machine has been changed
    /// since the last one.
    pub fn record(&mut self, frame: u64, machine: &dyn Machine, held: Held, is_edited: bool) {
        let has_room = |last: &&mut Checkpoint| !is_edited && last.inputs.len() < FRAMES_APART;
        if let Some(last) = self.checkpoints.back_mut().filter(has_room) {
            return last.inputs.push(held);
        }
        let is_old = |first: &Checkpoint| first.frame + KEPT_FRAMES < frame;
        while self.checkpoints.len() >= MAX_CHECKPOINTS
            || self.checkpoints.front().is_some_and(is_old)
        {
            self.checkpoints.pop_front();
        }
        let machine = machine.checkpoint();
        self.checkpoints.push_back(Checkpoint { frame, machine, inputs: vec![held] });
    }

    pub fn clear(&mut self) {
        self.checkpoints.clear();
    }

    /// Takes out the latest checkpoint.
    pub fn pop(&mut self) -> Option<Checkpoint> {
        self.checkpoints.pop_back()
    }

    /// Forgets all from `frame` on.
    pub fn truncate(&mut self, frame: u64) {
        self.checkpoints.retain(|checkpoint| checkpoint.frame < frame);
        if let Some(last) = self.checkpoints.back_mut() {
            last.inputs.truncate((frame - last.frame) as usize);
        }
    }

    /// The oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.checkpoints.iter()
    }
}
