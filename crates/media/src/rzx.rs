//! RZX: a snapshot, and then all that the CPU read from its ports, frame by frame.

use crate::MachineState;
use std::ops::Range;
use std::sync::Arc;

/// A recording of a Spectrum being played. A clone is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rzx {
    parts: Arc<[RzxPart]>,
}

impl Rzx {
    /// `None` unless the first part starts from a snapshot.
    pub fn new(parts: Vec<RzxPart>) -> Option<Self> {
        parts.first()?.state.as_ref()?;
        Some(Self { parts: parts.into() })
    }

    /// The snapshot that the first part starts from.
    pub fn start(&self) -> &MachineState {
        self.parts[0].state.as_ref().expect("checked when it was made")
    }

    /// To be played in order.
    pub fn parts(&self) -> &[RzxPart] {
        &self.parts
    }

    /// In all its parts.
    pub fn frame_count(&self) -> usize {
        self.parts.iter().map(RzxPart::frame_count).sum()
    }
}

/// A run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RzxPart {
    /// To be loaded first. With `None`, the machine goes on from where the last part ended.
    pub state: Option<MachineState>,
    /// The T-state counter at the start of the first frame.
    pub t_states: u32,
    frames: Vec<(u16, Range<u32>)>,
    inputs: Vec<u8>,
}

/// From one interrupt to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RzxFrame<'a> {
    /// How often R counts before the frame ends, leaving out the interrupt's own count.
    pub fetches: u16,
    /// What each `IN` read, in order.
    pub inputs: &'a [u8],
}

impl RzxPart {
    /// With no frames yet.
    pub fn new(state: Option<MachineState>, t_states: u32) -> Self {
        Self { state, t_states, frames: Vec::new(), inputs: Vec::new() }
    }

    pub fn push(&mut self, frame: RzxFrame) {
        let start = self.inputs.len() as u32;
        self.inputs.extend(frame.inputs);
        self.frames.push((frame.fetches, start..self.inputs.len() as u32));
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub fn frame(&self, index: usize) -> Option<RzxFrame<'_>> {
        let (fetches, range) = self.frames.get(index)?;
        let inputs = &self.inputs[range.start as usize..range.end as usize];
        Some(RzxFrame { fetches: *fetches, inputs })
    }
}
