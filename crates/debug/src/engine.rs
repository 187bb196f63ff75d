//! The debugger itself: its breakpoints, and running a session until something stops it.

use crate::breakpoints::{Point, Request, Target};
use crate::code;
use crate::goal::{Goal, Motion};
use crate::log::Log;
use crate::matcher::Matcher;
use crate::profile::Profiler;
use crate::program::Program;
use crate::reverse::{self, Wanted};
use crate::stop::{Reason, Stop};
use anyhow::Result;
use std::collections::{BTreeSet, VecDeque};
use typein_asm::Symbol;
use typein_inspect::{Inspector, Position};
use typein_machine::{Breakpoint, Event, Frame, Machine};
use typein_session::Session;
use typein_z80::Z80;

/// A report comes within this many frames of its error.
const REPORT_FRAMES: u32 = 4;
/// More than the history holds.
const MAX_QUIET_FRAMES: usize = 8000;
const MAX_STARTS: usize = 250_000;

#[derive(Default)]
pub(crate) struct Engine {
    pub program: Program,
    pub profiler: Profiler,
    /// Until it is, the session runs as if there were no debugger.
    pub is_attached: bool,
    pub ignores_errors: bool,
    /// Why the machine stands where it does, if that is the debugger's doing.
    pub stop: Option<Stop>,
    points: Vec<Point>,
    last_id: u32,
    matcher: Matcher,
    goal: Option<Goal>,
    /// The machine's time when the debugger last saw it.
    time: u64,
    /// BASIC has started a statement since it was last at its prompt.
    has_run: bool,
    /// The frames in which no statement started, which a search for one can pass over.
    quiet_frames: BTreeSet<u64>,
    frame_is_quiet: bool,
    /// It has asked the session for one.
    has_history: bool,
    /// When each of the latest statements started.
    starts: VecDeque<(u64, Position)>,
    /// How far the run had got before it was taken back.
    furthest: u64,
    /// The points that it has taken over from another.
    inherited: Vec<u32>,
}

impl Engine {
    /// Due before anything else is done with a session.
    pub fn follow(&mut self, session: &mut Session) {
        if self.program.follow(session) {
            self.arm_again(session);
        }
        // The machine has been reset, rewound or replaced.
        if std::mem::replace(&mut self.time, session.machine().time()) != self.time {
            (self.stop, self.has_run, self.furthest) = (None, false, self.time);
            self.starts.clear();
            self.profiler.interrupt();
            self.start_afresh(session);
        }
        if self.is_attached {
            // The history starts anew, so this is the last chance to ask it.
            if !std::mem::replace(&mut self.has_history, true) {
                self.starts.extend(session.last_statement().map(|position| (self.time, position)));
            }
            session.keep_history();
        }
    }

    /// They take the place of any with the same names, and breakpoints follow them.
    pub fn load_symbols(&mut self, symbols: Vec<Symbol>, session: &mut Session) {
        let names = BTreeSet::from_iter(symbols.iter().map(|it| &it.name));
        self.program.loaded_symbols.retain(|it| !names.contains(&it.name));
        self.program.loaded_symbols.extend(symbols);
        self.arm_again(session);
    }

    fn arm_again(&mut self, session: &mut Session) {
        for point in &mut self.points {
            if let Err(error) = point.arm(&mut self.program, session) {
                session.note(format!("{point}: {error:#}, so it is off for now"));
            }
        }
        self.matcher.set_points(&self.points);
    }

    /// Goes on from where another has brought the session. That one's points take the place of
    /// those that were last taken over.
    pub fn take_over(&mut self, other: Self, session: &mut Session) {
        let old = std::mem::take(&mut self.inherited);
        self.remove(|point| old.contains(&point.id));
        if !other.is_attached {
            return;
        }
        self.is_attached = true;
        self.ignores_errors |= other.ignores_errors;
        self.follow(session);
        if !other.program.loaded_symbols.is_empty() {
            self.load_symbols(other.program.loaded_symbols, session);
        }
        for point in other.points {
            let text = point.to_string();
            match self.add(session, point.request, point.condition, None).map(|it| it.id) {
                Ok(id) => self.inherited.push(id),
                Err(error) => session.note(format!("{text}: {error:#}, so it is left out")),
            }
        }
        if other.time == self.time {
            (self.stop, self.starts, self.has_run) = (other.stop, other.starts, other.has_run);
        }
    }

    /// The statement that started last, if it saw that.
    pub fn started(&self) -> Option<Position> {
        self.starts.back().map(|&(_, position)| position)
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn add(
        &mut self,
        session: &mut Session,
        request: Request,
        condition: Option<String>,
        log: Option<Log>,
    ) -> Result<&Point> {
        let mut point = Point { id: self.last_id + 1, request, condition, log, armed: None };
        point.arm(&mut self.program, session)?;
        let is_basic = matches!(point.target(), Some(Target::Statement(_) | Target::Variable(_)));
        if is_basic && self.program.sources.as_ref().is_some_and(|it| it.is_compiled) {
            session.note("compiled statements meet no breakpoints: take out `#! compile` for now");
        }
        self.last_id = point.id;
        self.points.push(point);
        self.matcher.set_points(&self.points);
        self.look_at_variables(session, false);
        Ok(&self.points[self.points.len() - 1])
    }

    pub fn remove(&mut self, is_unwanted: impl Fn(&Point) -> bool) {
        self.points.retain(|point| !is_unwanted(point));
        self.matcher.set_points(&self.points);
    }

    /// Whether it is on its way to a stop.
    pub fn is_running(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.goal, Some(Goal::Breakpoint))
    }

    pub fn is_at_statement(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.is_at_statement)
    }

    /// The ticks that follow go on to that place.
    pub fn resume(&mut self, session: &Session, motion: Motion) -> Result<()> {
        let mut copy = session.machine().checkpoint();
        let mut inspector = Inspector::new(copy.as_mut())?;
        let is_busy = session.frame_count() > 0 && !session.last_frame().at_prompt;
        self.has_run |= is_busy && inspector.position().is_some_and(|it| it.line > 0);
        (self.goal, self.stop) = (Some(Goal::of(motion, &mut inspector)), None);
        Ok(())
    }

    pub fn pause(&mut self) {
        if self.goal.take().is_some() {
            self.stop = Some(Stop::inside(Reason::Pause));
        }
    }

    pub fn go_back(&mut self, session: &mut Session, wanted: Wanted) -> Result<()> {
        self.goal = None;
        let stop =
            reverse::go_back(session, wanted, &self.points, &mut self.program, &self.quiet_frames)?;
        (self.time, self.has_run) = (session.machine().time(), stop.is_at_statement);
        self.stop = Some(stop);
        self.starts.truncate(self.starts.partition_point(|&(time, _)| time <= self.time));
        self.start_afresh(session);
        Ok(())
    }

    /// Carries out `NAME=VALUE`, in no time.
    pub fn assign(&mut self, session: &mut Session, text: &str) -> Result<()> {
        let mut copy = session.machine().checkpoint();
        let symbols = self.program.basic_symbols();
        let patch =
            Inspector::new(copy.as_mut())?.assign(text, &symbols, self.is_at_statement())?;
        let machine = session.machine_mut();
        for (start, bytes) in patch {
            for (address, byte) in (start..=u16::MAX).zip(bytes) {
                machine.poke(address, byte);
            }
        }
        self.look_at_variables(session, true);
        Ok(())
    }

    pub fn set_register(&mut self, session: &mut Session, name: &str, value: u16) -> Result<()> {
        // A wrong name must not count as an edit, which would end the recorded future.
        code::set_register(&mut Z80::default(), name, value)?;
        code::set_register(Inspector::new(session.machine_mut())?.debuggee().cpu_mut(), name, value)
    }

    /// Runs the session for a frame. `None` is a stop in the middle of it.
    pub fn tick(&mut self, session: &mut Session) -> Result<Option<Frame>> {
        if !self.is_attached {
            return session.tick().map(Some);
        }
        self.follow(session);
        let (number, resets) = (session.frame_count(), session.machine().usage().resets);
        self.frame_is_quiet |= !session.is_mid_frame();
        self.quiet_frames.remove(&number);
        self.stop = None;
        if self.time < self.furthest && !session.is_repeating() {
            self.start_new_future(session);
        }
        let frame = session.tick_with(|machine| self.run(machine));
        self.time = session.machine().time();
        self.matcher.logged.drain(..).for_each(|text| session.print(text));
        self.matcher.complaints.drain(..).for_each(|text| session.note(text));
        if let Ok(Some(frame)) = frame {
            self.end_frame(session, frame, number);
            if self.is_running() && session.machine().usage().resets > resets {
                self.stop = Some(Stop::inside(Reason::Reset));
            }
        }
        if self.stop.is_some() {
            self.goal = None;
        }
        self.furthest = self.furthest.max(self.time);
        frame
    }

    /// What follows is no repeat, so the profile goes on from here.
    fn start_new_future(&mut self, session: &Session) {
        self.furthest = self.time;
        if let Ok(mut inspector) = Inspector::new(session.machine().checkpoint().as_mut()) {
            self.profiler.resume(self.started(), &mut inspector);
        }
    }

    fn run(&mut self, machine: &mut dyn Machine) -> Option<Frame> {
        let Ok(mut inspector) = Inspector::new(machine) else { return Some(machine.run_frame()) };
        let inspector = &mut inspector;
        self.matcher.prepare(inspector, self.goal.is_some_and(Goal::enters_calls));
        loop {
            let start = inspector.machine().time();
            let is_stepping = self.goal.is_some_and(Goal::goes_by_instructions);
            let until = if is_stepping { start + 1 } else { u64::MAX };
            let mut seen = self.matcher.run(inspector, &mut self.program, until);
            if let Some(position) = seen.statement {
                (self.has_run, self.frame_is_quiet) = (true, false);
                let now = inspector.machine().time();
                if self.starts.len() == MAX_STARTS {
                    self.starts.pop_front();
                }
                self.starts.push_back((now, position));
                // What is run again after going back has been counted already.
                if now > self.furthest {
                    self.profiler.begin_statement(position, inspector);
                }
            }
            let mut reason = seen.reason.take();
            if seen.error && self.is_running() && !self.ignores_errors {
                reason = reason.or_else(|| coming_report(inspector.machine()).map(Reason::Error));
            }
            if let Some(goal) = self.goal.as_mut().filter(|_| inspector.machine().time() > start)
                && goal.is_reached(&seen, inspector, &mut self.program)
            {
                reason = reason.or(Some(Reason::Step));
            }
            self.stop =
                reason.map(|reason| Stop { reason, is_at_statement: seen.statement.is_some() });
            if self.stop.is_some() || seen.frame.is_some() {
                return seen.frame;
            }
        }
    }

    fn end_frame(&mut self, session: &Session, frame: Frame, number: u64) {
        if std::mem::take(&mut self.frame_is_quiet) {
            self.quiet_frames.insert(number);
        }
        if self.quiet_frames.len() > MAX_QUIET_FRAMES {
            self.quiet_frames.pop_first();
        }
        if self.time > self.furthest {
            self.profiler.end_frame(self.time, frame.at_prompt);
        }
        if frame.at_prompt {
            self.program.forget_listing();
        }
        if frame.at_prompt && std::mem::take(&mut self.has_run) {
            // No statement follows the last one, to notice what that changed.
            let mut copy = session.machine().checkpoint();
            let inspector = Inspector::new(copy.as_mut()).ok();
            let change = inspector.and_then(|mut it| self.matcher.changed_variable(&mut it));
            if self.is_running() && self.stop.is_none() {
                self.has_run = change.is_some();
                self.stop = Some(Stop::inside(change.unwrap_or(Reason::End)));
            }
        }
    }

    fn start_afresh(&mut self, session: &Session) {
        self.frame_is_quiet = false;
        self.look_at_variables(session, true);
    }

    fn look_at_variables(&mut self, session: &Session, all: bool) {
        if self.matcher.watches_variables()
            && let Ok(mut inspector) = Inspector::new(session.machine().checkpoint().as_mut())
        {
            self.matcher.look_at_variables(&mut inspector, all);
        }
    }
}

/// What the error that has just been raised leads to: nothing, if it is `STOP` or BREAK, or if
/// the program handles it.
fn coming_report(machine: &dyn Machine) -> Option<String> {
    let mut copy = machine.checkpoint();
    copy.take_events();
    for _ in 0..REPORT_FRAMES {
        let stop = copy.debuggee()?.run_to_breakpoint(&[Breakpoint::Statement], u64::MAX);
        for event in copy.take_events() {
            if let Event::BasicError { report, .. } = event {
                return Some(report);
            }
        }
        matches!(stop, typein_machine::Stop::Frame(_)).then_some(())?;
    }
    None
}
