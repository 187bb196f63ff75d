//! Plays an RZX recording: each frame lasts a count of opcode fetches, and gives each `IN` its byte.

use crate::spectrum::Spectrum;
use typein_machine::Playback;
use typein_media::{MachineState, Rzx, RzxFrame};

const FETCH_T_STATES: u32 = 4;
/// A recorder that held an interrupt back after `EI` shows that by a frame this short.
const MAX_DELAY_FETCHES: u16 = 2;

#[derive(Clone)]
pub struct Replay {
    recording: Rzx,
    part: usize,
    frame_in_part: usize,
    /// Counted through all the parts.
    frame: usize,
    fetches_left: u32,
    inputs_read: usize,
}

impl Replay {
    fn current(&self) -> Option<RzxFrame<'_>> {
        self.recording.parts().get(self.part)?.frame(self.frame_in_part)
    }

    pub fn progress(&self) -> Playback {
        Playback::Playing { frame: self.frame, frames: self.recording.frame_count() }
    }

    /// A run this long cannot start an instruction past the frame's last. It is 0 at the end.
    pub fn safe_t_states(&self) -> u32 {
        (self.fetches_left * FETCH_T_STATES).saturating_sub(FETCH_T_STATES - 1)
    }

    pub fn note_fetches(&mut self, fetches: u64) {
        self.fetches_left = self.fetches_left.saturating_sub(fetches as u32);
    }

    /// The CPU counts an interrupt as a fetch, and a recording does not.
    pub fn note_acknowledge(&mut self) {
        self.fetches_left += 1;
    }

    pub fn next_input(&mut self) -> Option<u8> {
        self.inputs_read += 1;
        self.current()?.inputs.get(self.inputs_read - 1).copied()
    }
}

impl Spectrum {
    pub fn start_replay(&mut self, recording: &Rzx) -> bool {
        let mut states = recording.parts().iter().filter_map(|part| part.state.as_ref());
        if !states.all(|state| self.can_hold(state).is_some()) {
            return false;
        }
        let recording = recording.clone();
        let replay = Replay {
            recording,
            part: 0,
            frame_in_part: 0,
            frame: 0,
            fetches_left: 0,
            inputs_read: 0,
        };
        self.begin_recorded_frame(replay, false);
        true
    }

    /// Between frames.
    pub fn next_recorded_frame(&mut self) {
        let Some(mut replay) = self.board.replay.take() else { return };
        if replay.current().is_some_and(|frame| frame.inputs.len() != replay.inputs_read) {
            return self.end_replay(Some(Playback::OutOfStep { frame: replay.frame }));
        }
        replay.frame += 1;
        replay.frame_in_part += 1;
        self.begin_recorded_frame(replay, true);
    }

    pub fn end_replay(&mut self, outcome: Option<Playback>) {
        (self.board.replay, self.playback) = (None, outcome);
        self.board.interrupt_until = self.board.timing.interrupt_length;
    }

    fn begin_recorded_frame(&mut self, mut replay: Replay, mut interrupts: bool) {
        let recording = replay.recording.clone();
        let fetches = loop {
            let Some(part) = recording.parts().get(replay.part) else {
                return self.end_replay(Some(Playback::Finished { frames: replay.frame }));
            };
            if let (0, Some(state)) = (replay.frame_in_part, &part.state) {
                // Recorders that save as they go do so just before the interrupt.
                let (was, is) = (&self.cpu, state.registers());
                interrupts &= (was.pc, was.sp) == (is.pc, is.sp);
                self.load_recorded_state(state, if interrupts { 0 } else { part.t_states });
            }
            match part.frame(replay.frame_in_part) {
                None => (replay.part, replay.frame_in_part) = (replay.part + 1, 0),
                Some(RzxFrame { fetches: 0, .. }) => {
                    replay.frame += 1;
                    replay.frame_in_part += 1;
                }
                Some(frame) => break frame.fetches,
            }
        };
        // A frame starts with an interrupt, even where the last instruction would hold it back.
        interrupts &= !(self.cpu.after_ei && fetches <= MAX_DELAY_FETCHES);
        if interrupts {
            (self.cpu.after_ei, self.cpu.after_ld_a_ir) = (false, false);
        }
        self.board.interrupt_until = if interrupts { self.now + 1 } else { 0 };
        self.board.replay = Some(Replay { fetches_left: fetches.into(), inputs_read: 0, ..replay });
    }

    fn load_recorded_state(&mut self, state: &MachineState, t_states: u32) {
        if let Some(state) = self.can_hold(state) {
            self.load_state(state, t_states);
        }
    }
}
