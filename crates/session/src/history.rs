//! The last minute of a run, as checkpoints and the input between them.

use crate::input::Held;
use std::collections::VecDeque;
use typein_machine::Machine;

const FRAMES_APART: usize = 8;
/// In a run that cannot go back, the history is only there to explain an error or a reset.
const SPARSE_FRAMES_APART: usize = 1000;
/// 64 seconds.
const KEPT_FRAMES: u64 = 3200;
/// Bounds the memory when edits force many checkpoints.
const MAX_CHECKPOINTS: usize = 600;
const MAX_SPARSE_CHECKPOINTS: usize = 8;

/// A copy of the machine. Running it with each of `inputs` in turn, up to `end`, repeats the run
/// exactly: anything else that changed the machine has started a new checkpoint.
pub struct Checkpoint {
    /// How many frames the session had run.
    pub frame: u64,
    pub machine: Box<dyn Machine>,
    pub inputs: Vec<Held>,
    /// It was changed at a debugger's stop, and has had the first of its inputs.
    pub is_mid_frame: bool,
    /// The time that the machine ran to.
    pub end: u64,
    /// Running the one before does not lead to it.
    is_edited: bool,
}

#[derive(Default)]
pub(crate) struct History {
    checkpoints: VecDeque<Checkpoint>,
    /// Where the machine is, if it has been taken back and what followed is still kept.
    cursor: Option<Cursor>,
    is_sparse: bool,
}

#[derive(Clone, Copy)]
struct Cursor {
    checkpoint: usize,
    /// How many of its inputs have been given.
    inputs: usize,
    time: u64,
}

impl History {
    /// Starts it anew if that is a change.
    pub fn set_sparse(&mut self, is_sparse: bool) {
        if is_sparse != self.is_sparse {
            *self = Self { is_sparse, ..Self::default() };
        }
    }

    /// Records a frame that is about to run. `is_edited` says that the machine has been changed
    /// since the last one.
    pub fn record(&mut self, frame: u64, machine: &dyn Machine, held: Held, is_edited: bool) {
        let apart = if self.is_sparse { SPARSE_FRAMES_APART } else { FRAMES_APART };
        let has_room = |last: &&mut Checkpoint| !is_edited && last.inputs.len() < apart;
        match self.checkpoints.back_mut().filter(has_room) {
            Some(last) => last.inputs.push(held),
            None => self.push(Checkpoint { is_edited, ..Checkpoint::new(frame, machine, held) }),
        }
    }

    /// Records a machine that has been changed in the middle of a frame.
    pub fn record_edit(&mut self, frame: u64, machine: &dyn Machine) {
        self.push(Checkpoint {
            is_mid_frame: true,
            ..Checkpoint::new(frame, machine, Held::default())
        });
    }

    /// The machine has run up to this time.
    pub fn note_time(&mut self, time: u64) {
        let Some((index, _)) = self.place() else { return };
        self.checkpoints[index].end = self.checkpoints[index].end.max(time);
        self.cursor.iter_mut().for_each(|cursor| cursor.time = time);
    }

    /// The checkpoint that the machine has run from, and the time that it has run to.
    pub fn place(&self) -> Option<(usize, u64)> {
        let last = || Some((self.checkpoints.len().checked_sub(1)?, self.checkpoints.back()?.end));
        self.cursor.map(|cursor| (cursor.checkpoint, cursor.time)).or_else(last)
    }

    /// Puts the cursor after that many of a checkpoint's inputs. What follows is kept up to any
    /// change in the middle of a frame, which cannot be repeated.
    pub fn seek(&mut self, checkpoint: usize, inputs: usize, time: u64) {
        let is_cut = |&index: &usize| {
            let (before, next) = (&self.checkpoints[index - 1], &self.checkpoints[index]);
            next.frame != before.frame + before.inputs.len() as u64
        };
        if let Some(index) = (checkpoint + 1..self.checkpoints.len()).find(is_cut) {
            self.checkpoints.truncate(index);
        }
        self.cursor = Some(Cursor { checkpoint, inputs, time });
    }

    /// Moves the cursor on by a frame. Gives its input, and its machine if that had been changed.
    pub fn advance(&mut self) -> Option<(Held, Option<Box<dyn Machine>>)> {
        let (cursor, mut edited) = (self.cursor.as_mut()?, None);
        if cursor.inputs == self.checkpoints[cursor.checkpoint].inputs.len() {
            let next = self.checkpoints.get(cursor.checkpoint + 1)?;
            *cursor =
                Cursor { checkpoint: cursor.checkpoint + 1, inputs: 0, time: next.machine.time() };
            edited = next.is_edited.then(|| next.machine.checkpoint());
        }
        cursor.inputs += 1;
        Some((self.checkpoints[cursor.checkpoint].inputs[cursor.inputs - 1], edited))
    }

    /// Forgets all that is past the cursor.
    pub fn forget_future(&mut self) {
        let Some(Cursor { checkpoint, inputs, time }) = self.cursor.take() else { return };
        self.checkpoints.truncate(checkpoint + 1);
        self.checkpoints[checkpoint].inputs.truncate(inputs);
        self.checkpoints[checkpoint].end = time;
    }

    pub fn clear(&mut self) {
        *self = Self { is_sparse: self.is_sparse, ..Self::default() };
    }

    /// Takes out the latest checkpoint.
    pub fn pop(&mut self) -> Option<Checkpoint> {
        self.forget_future();
        self.checkpoints.pop_back_if(|_| !self.is_sparse)
    }

    /// Forgets all from `frame` on.
    pub fn truncate(&mut self, frame: u64) {
        self.forget_future();
        self.checkpoints.retain(|checkpoint| checkpoint.frame < frame);
        if let Some(last) = self.checkpoints.back_mut() {
            last.inputs.truncate((frame - last.frame) as usize);
        }
    }

    /// The oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.checkpoints.iter()
    }

    fn push(&mut self, checkpoint: Checkpoint) {
        let is_old = |first: &Checkpoint| first.frame + KEPT_FRAMES < checkpoint.frame;
        let most = if self.is_sparse { MAX_SPARSE_CHECKPOINTS } else { MAX_CHECKPOINTS };
        while self.checkpoints.len() >= most || self.checkpoints.front().is_some_and(is_old) {
            self.checkpoints.pop_front();
        }
        self.checkpoints.push_back(checkpoint);
    }
}

impl Checkpoint {
    fn new(frame: u64, machine: &dyn Machine, held: Held) -> Self {
        let (end, machine) = (machine.time(), machine.checkpoint());
        Self { frame, machine, inputs: vec![held], is_mid_frame: false, end, is_edited: true }
    }
}
