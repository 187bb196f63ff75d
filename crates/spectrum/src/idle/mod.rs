//! Skips the laps of a loop that waits for a key or an interrupt.
//!
//! Now and then the CPU runs for a while on a bus that records. If it comes back to the same
//! registers and memory, having changed nothing else, it will go round in just that way until the
//! frame ends, since input holds for a run. Only the time and R then have to be worked out. When the
//! machine looks changes no result.

mod lap;

pub use lap::Lap;

use crate::spectrum::Spectrum;
use lap::Recorder;
use typein_z80::Z80;

/// For how many T-states to record where no loop is known: two laps of BASIC's wait on `INKEY$`.
const FULL_SEARCH: u32 = 14_000;
/// The waits between searches that find nothing. The longest is no whole number of frames.
const MIN_WAIT: u32 = 400;
const MAX_WAIT: u32 = 3_333_333;

#[derive(Clone, Debug)]
pub struct IdleSearch {
    /// When to search next, by the machine's clock.
    pub due: u64,
    wait: u32,
    length: u32,
}

impl Default for IdleSearch {
    fn default() -> Self {
        Self { due: 0, wait: MIN_WAIT, length: FULL_SEARCH }
    }
}

impl Spectrum {
    /// Runs for no more than `left` T-states, as any run does, and may not run at all.
    pub fn search_for_idle_loop(&mut self, left: u32) {
        let (start, end, frame) = (self.now, self.now + left, self.board.frame_length());
        let lap = self.record_lap(end.min(start + self.idle_search.length));
        let (time, now) = (self.clock(), self.now);
        let search = &mut self.idle_search;
        if let Some(lap) = lap {
            // The next frame will probably wait from about the same time, so try a little sooner.
            search.due = time + u64::from(frame + start - start / 8).saturating_sub(now.into());
            (search.wait, search.length) = (MIN_WAIT, FULL_SEARCH.min(4 * lap.t_states + MIN_WAIT));
            self.skip_laps(&lap, end);
        } else {
            search.due = time + u64::from(search.wait);
            search.wait = MAX_WAIT.min(2 * search.wait);
            if search.wait > frame {
                search.length = FULL_SEARCH;
            }
        }
    }

    fn record_lap(&mut self, end: u32) -> Option<Lap> {
        // The typist's cue depends on which reads see a key, and the profile on each statement.
        let is_watched = !self.board.controls.is_idle() || self.profiler.is_some();
        if is_watched || self.cpu.halted || self.now < self.board.interrupt_until {
            return None;
        }
        let mut lap = Lap::from(self.cpu.pc);
        let mut first: Option<Z80> = None;
        while self.now < end {
            let recorder = &mut Recorder { board: &mut self.board, lap: &mut lap };
            self.now = self.cpu.run_dyn(recorder, self.now.into(), end.into()) as u32;
            self.end_run(None);
            if lap.has_effect || self.cpu.halted || self.tape_control.is_listening() {
                break;
            }
            let is_back =
                first.as_ref().is_some_and(|first| *first == Z80 { r: first.r, ..self.cpu });
            if is_back && lap.left_memory_as_it_was(&self.board.memory) {
                return Some(lap);
            }
            // The first lap may have had to tidy up after the interrupt.
            if is_back || first.is_none() {
                first = Some(self.cpu.clone());
                lap.start_again(self.board.traps.streak);
            }
        }
        None
    }

    fn skip_laps(&mut self, lap: &Lap, end: u32) {
        let (laps, now) = lap.fit(self.now, end, self.board.contention());
        let traps = &mut self.board.traps;
        if lap.ula_reads > 0 {
            let is_one_streak = traps.streak == lap.first_streak + lap.ula_reads;
            traps.skip_reads(if is_one_streak { laps * lap.ula_reads } else { 0 }, now - self.now);
        }
        self.cpu.r = self.cpu.r & 0x80 | self.cpu.r.wrapping_add((laps * lap.fetches) as u8) & 0x7F;
        self.now = now;
    }
}
