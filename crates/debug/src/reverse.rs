//! Going back: the history is replayed on copies, to find the last place of a kind.

use crate::breakpoints::Point;
use crate::goal::is_between_instructions;
use crate::matcher::{Matcher, Seen};
use crate::program::Program;
use crate::stop::{Reason, Stop};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use typein_inspect::Inspector;
use typein_machine::Machine;
use typein_session::{Checkpoint, Session};

/// Each search that finds nothing is followed by one that starts this many times as far back.
const WIDENING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Statement,
    Instruction,
    /// An instruction of the program's own, or a statement.
    OwnInstruction,
    Breakpoint,
}

/// A checkpoint's place in the history, and the machine's time.
type Moment = (usize, u64);

struct Search<'a> {
    history: Vec<&'a Checkpoint>,
    now: Moment,
    wanted: Wanted,
    matcher: Matcher,
    program: &'a mut Program,
    quiet_frames: &'a BTreeSet<u64>,
}

/// A copy that has been run from a checkpoint.
struct Replay {
    machine: Box<dyn Machine>,
    /// How many it has finished.
    frames: usize,
    is_mid_frame: bool,
}

/// If there is no such place, it goes to the start of the history.
pub(crate) fn go_back(
    session: &mut Session,
    wanted: Wanted,
    points: &[Point],
    program: &mut Program,
    quiet_frames: &BTreeSet<u64>,
) -> Result<Stop> {
    let now = session.place_in_history().context("nothing has run yet")?;
    let history = session.history().collect();
    let mut search =
        Search { history, now, wanted, matcher: Matcher::default(), program, quiet_frames };
    if wanted == Wanted::Breakpoint {
        let stopping = points.iter().filter(|point| point.log.is_none());
        search.matcher.set_points(&Vec::from_iter(stopping.cloned()));
    }
    let start = ((0, search.history[0].machine.time()), Stop::inside(Reason::StartOfHistory));
    let ((index, time), stop) = search.find()?.unwrap_or(start);
    let replay = search.replay(index, time, false, |_, _| {})?;
    session.travel_to(index, replay.machine, replay.frames, replay.is_mid_frame);
    Ok(stop)
}

impl Search<'_> {
    fn find(&mut self) -> Result<Option<(Moment, Stop)>> {
        let mut count = 1;
        loop {
            let first = (self.now.0 + 1).saturating_sub(count);
            let found = self.last_from(first)?;
            if found.is_some() || first == 0 {
                return Ok(found);
            }
            count *= WIDENING;
        }
    }

    fn last_from(&mut self, first: usize) -> Result<Option<(Moment, Stop)>> {
        let (wanted, now) = (self.wanted, self.now);
        let is_stepping = matches!(wanted, Wanted::Instruction | Wanted::OwnInstruction);
        // A statement that is under way may have changed a variable already, so nothing is sure to
        // be the last stop until the next one has started.
        let mut is_sure =
            first == 0 || wanted != Wanted::Breakpoint || !self.matcher.watches_variables();
        let mut copy = self.history[first].machine.checkpoint();
        let mut inspector = Inspector::new(copy.as_mut())?;
        self.matcher.prepare(&mut inspector, false);
        self.matcher.look_at_variables(&mut inspector, true);
        let needs_statements = wanted == Wanted::Statement
            || wanted == Wanted::Breakpoint && !self.matcher.watches_cpu();
        let mut last = None;
        for index in first..=now.0 {
            let checkpoint = self.history[index];
            let mut frames = (checkpoint.frame..).take(checkpoint.inputs.len());
            if needs_statements && frames.all(|frame| self.quiet_frames.contains(&frame)) {
                continue;
            }
            let end = if index == now.0 { now.1 } else { checkpoint.end };
            self.replay(index, end, is_stepping, |seen, inspector| {
                let (time, is_at_statement) =
                    (inspector.machine().time(), seen.statement.is_some());
                is_sure |= is_at_statement;
                let is_wanted = match wanted {
                    Wanted::Breakpoint => false,
                    Wanted::Instruction => is_between_instructions(inspector),
                    _ if is_at_statement => true,
                    Wanted::Statement => false,
                    _ => is_between_instructions(inspector) && inspector.is_in_user_code(),
                };
                let reason = match wanted {
                    Wanted::Breakpoint => seen.reason.filter(|_| is_sure),
                    _ => is_wanted.then_some(Reason::Step),
                };
                if let Some(reason) = reason.filter(|_| time != now.1) {
                    last = Some(((index, time), Stop { reason, is_at_statement }));
                }
            })?;
        }
        Ok(last)
    }

    /// Runs from a checkpoint until `end`, and tells `note` of all that is met on the way.
    fn replay(
        &mut self,
        index: usize,
        end: u64,
        is_stepping: bool,
        mut note: impl FnMut(Seen, &mut Inspector),
    ) -> Result<Replay> {
        let checkpoint = self.history[index];
        let mut machine = checkpoint.machine.checkpoint();
        let (mut frames, mut is_mid_frame) = (0, checkpoint.is_mid_frame);
        self.matcher.prepare(&mut Inspector::new(machine.as_mut())?, false);
        while let Some(held) = checkpoint.inputs.get(frames).filter(|_| machine.time() < end) {
            if !std::mem::replace(&mut is_mid_frame, true) {
                held.apply(machine.as_mut());
            }
            let (start, inspector) = (machine.time(), &mut Inspector::new(machine.as_mut())?);
            let until = if is_stepping { start + 1 } else { end };
            let seen = self.matcher.run(inspector, self.program, until);
            if seen.frame.is_some() {
                (frames, is_mid_frame) = (frames + 1, false);
            }
            if inspector.machine().time() > start {
                note(seen, inspector);
            }
        }
        Ok(Replay { machine, frames, is_mid_frame })
    }
}
