//! Replays the last frames on copies, to see what the ROM has not recorded.

use super::Session;
use typein_inspect::{Position, Sources, Trail};

/// How many frames back each try starts.
const SPANS: [u64; 5] = [2, 16, 128, 1024, u64::MAX];
/// Following the CPU is slow, so it has only the first tries.
const CPU_TRIES: usize = 3;

impl Session {
    /// The BASIC statement that started last, if the history goes back so far.
    #[doc(hidden)]
    pub fn last_statement(&self) -> Option<Position> {
        self.trail(&SPANS, Trail::default).started
    }

    pub(super) fn trail_to_reset(&self, sources: Option<&Sources>) -> Trail {
        let resets = self.machine().usage().resets;
        self.trail(&SPANS[..CPU_TRIES], || Trail::to_reset(resets, sources))
    }

    fn trail(&self, spans: &[u64], new: impl Fn() -> Trail) -> Trail {
        let (mut trail, earliest) = (new(), self.activity.first_frame);
        for &span in spans {
            let first = self.frame_count().saturating_sub(span).max(earliest);
            trail = new();
            self.replay(first, &mut trail);
            if trail.is_complete() || first == earliest {
                break;
            }
        }
        trail
    }

    /// The trail follows the run from the frame `first` up to now.
    fn replay(&self, first: u64, trail: &mut Trail) {
        let Some((last, now)) = self.history.place() else { return };
        for (index, checkpoint) in self.history.iter().enumerate().take(last + 1) {
            if checkpoint.frame + checkpoint.inputs.len() as u64 <= first {
                continue;
            }
            let end = if index == last { now } else { checkpoint.end };
            let mut machine = checkpoint.machine.checkpoint();
            for (frame, held) in (checkpoint.frame..).zip(&checkpoint.inputs) {
                if frame > checkpoint.frame || !checkpoint.is_mid_frame {
                    held.apply(machine.as_mut());
                }
                if frame < first {
                    machine.run_frame();
                } else if trail.follow(machine.as_mut(), end).is_none() {
                    break;
                }
            }
        }
    }
}
