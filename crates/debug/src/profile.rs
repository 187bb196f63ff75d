//! Where BASIC's time goes: by line, by statement, and under each subroutine.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use typein_inspect::{Inspector, Listing, Place, Position};

/// A statement that takes less of the time is left out from under its line.
const MIN_SHARE: f64 = 0.05;

#[derive(Default)]
pub(crate) struct Profiler {
    statements: HashMap<Position, Cost>,
    /// By the line that was called.
    subroutines: HashMap<u16, Subroutine>,
    /// The line that each `GO SUB` went to, where that was seen.
    calls: Vec<Option<u16>>,
    /// The statement that is running, and when it was last charged.
    running: Option<(Position, u64)>,
    total: u64,
    program_end: u16,
}

#[derive(Clone, Copy, Default)]
struct Cost {
    runs: u64,
    t_states: u64,
}

#[derive(Default)]
struct Subroutine {
    cost: Cost,
    /// How many calls of it are under way, and the total when the first of them was made.
    open: usize,
    since: u64,
}

impl Profiler {
    pub fn begin_statement(&mut self, position: Position, inspector: &mut Inspector) {
        // A loader's lines are not to be taken for the game's.
        let program_end = inspector.program_end();
        if program_end != self.program_end {
            *self = Self { program_end, ..Self::default() };
        }
        let (now, depth) = (inspector.machine().time(), inspector.depth());
        self.charge(now);
        self.return_to(depth);
        if self.calls.len() + 1 == depth && self.running.is_some() {
            let subroutine = self.subroutines.entry(position.line).or_default();
            if subroutine.open == 0 {
                subroutine.since = self.total;
            }
            subroutine.open += 1;
            subroutine.cost.runs += 1;
            self.calls.push(Some(position.line));
        }
        self.calls.resize(depth, None);
        self.statements.entry(position).or_default().runs += 1;
        self.running = Some((position, now));
    }

    pub fn end_frame(&mut self, now: u64, is_at_prompt: bool) {
        if is_at_prompt { self.interrupt() } else { self.charge(now) }
    }

    /// The run goes on another way from an earlier moment, when this statement was running.
    pub fn resume(&mut self, position: Option<Position>, inspector: &mut Inspector) {
        let depth = inspector.depth();
        self.return_to(depth);
        self.calls.resize(depth, None);
        self.running = position.map(|position| (position, inspector.machine().time()));
    }

    /// The statement that was running is so no longer.
    pub fn interrupt(&mut self) {
        self.running = None;
    }

    /// The `count` hottest lines and subroutines.
    pub fn report(&self, listing: &Listing, cpu_hz: u32, count: usize) -> String {
        if self.total == 0 {
            return "No BASIC has run.\n".to_owned();
        }
        let mut lines: BTreeMap<u16, BTreeMap<Place, Cost>> = BTreeMap::new();
        for (&position, cost) in &self.statements {
            let sum =
                lines.entry(position.line).or_default().entry(listing.place(position)).or_default();
            *sum = Cost { runs: sum.runs + cost.runs, t_states: sum.t_states + cost.t_states };
        }
        let time = |line: &BTreeMap<_, Cost>| line.values().map(|cost| cost.t_states).sum::<u64>();
        let mut lines = Vec::from_iter(lines);
        lines.sort_by_key(|(_, line)| Reverse(time(line)));
        let seconds = self.total as f64 / f64::from(cpu_hz);
        let mut text = format!("{seconds:.2} s of BASIC\n\n  time      runs  line\n");
        for (number, line) in lines.iter().take(count) {
            let first = Place { line: *number, statement: 1 };
            let runs = line.get(&first).map_or(0, |cost| cost.runs);
            self.row(&mut text, Cost { runs, t_states: time(line) }, &listing.line_text(*number));
            let mut statements = Vec::from_iter(line);
            statements.sort_by_key(|(_, cost)| Reverse(cost.t_states));
            let has_several = line.len() > 1 || runs == 0;
            for (place, &cost) in statements.into_iter().filter(|_| has_several) {
                if self.share(cost) >= MIN_SHARE {
                    self.row(&mut text, cost, &format!("    {place}  {}", listing.summary(*place)));
                }
            }
        }
        let cost = |it: &Subroutine| {
            let open = if it.open > 0 { self.total - it.since } else { 0 };
            Cost { t_states: it.cost.t_states + open, ..it.cost }
        };
        let mut subroutines =
            Vec::from_iter(self.subroutines.iter().map(|(&at, it)| (at, cost(it))));
        subroutines.sort_by_key(|&(line, cost)| (Reverse(cost.t_states), line));
        if !subroutines.is_empty() {
            text += "\n  time     calls  subroutine, with all that it calls\n";
        }
        for &(line, cost) in subroutines.iter().take(count) {
            self.row(&mut text, cost, &listing.line_text(line));
        }
        text
    }

    fn share(&self, cost: Cost) -> f64 {
        100.0 * cost.t_states as f64 / self.total as f64
    }

    fn row(&self, text: &mut String, cost: Cost, what: &str) {
        let _ = writeln!(text, "{:5.1}% {:9}  {what}", self.share(cost), cost.runs);
    }

    fn charge(&mut self, now: u64) {
        if let Some((position, since)) = &mut self.running {
            let spent = now.saturating_sub(std::mem::replace(since, now));
            self.statements.entry(*position).or_default().t_states += spent;
            self.total += spent;
        }
    }

    fn return_to(&mut self, depth: usize) {
        for line in self.calls.drain(depth.min(self.calls.len())..).flatten() {
            let subroutine = self.subroutines.entry(line).or_default();
            subroutine.open -= 1;
            if subroutine.open == 0 {
                subroutine.cost.t_states += self.total - subroutine.since;
            }
        }
    }
}
