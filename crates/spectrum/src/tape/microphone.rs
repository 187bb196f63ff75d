//! Hears what a program saves by a routine of its own, as a recorder on the MIC socket would.

use std::sync::Arc;
use typein_media::Block;

/// Twice what saving all the memory takes. Anything longer is music.
const MAX_CHUNKS: usize = 512;
const CHUNK: usize = 4096;
/// What stands for the silence after the last edge.
const SILENCE: u32 = 70_000;

#[derive(Clone, Debug, Default)]
pub struct Microphone {
    /// Pulse lengths since the last silence. Full chunks are shared, so that copies stay small.
    earlier: Vec<Arc<[u32]>>,
    latest: Vec<u32>,
    last_edge: u32,
    /// In this frame.
    heard: bool,
}

impl Microphone {
    pub fn edge(&mut self, now: u32) {
        self.latest.push(now.wrapping_sub(self.last_edge).min(SILENCE));
        (self.last_edge, self.heard) = (now, true);
    }

    /// After a frame of silence, returns the blocks that came before it and whose checksums hold.
    pub fn end_frame(&mut self, length: u32) -> Vec<Block> {
        self.last_edge = self.last_edge.wrapping_sub(length);
        if self.earlier.len() == MAX_CHUNKS {
            *self = Self::default();
        } else if self.latest.len() >= CHUNK {
            self.earlier.push(std::mem::take(&mut self.latest).into());
        }
        if std::mem::take(&mut self.heard) || (self.earlier.is_empty() && self.latest.is_empty()) {
            return Vec::new();
        }
        let Self { earlier, latest, .. } = std::mem::take(self);
        let earlier = earlier.iter().flat_map(|chunk| chunk.iter().copied());
        Block::all_in(&Vec::from_iter(earlier.chain(latest).chain([SILENCE])))
    }
}
