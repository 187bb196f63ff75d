//! Which lines of a listing a set of runs has executed, by the counts behind `--profile`.

use crate::Game;
use std::collections::BTreeMap;
use typein_basic::{MemoryView, Version};
use typein_machine::Machine;

/// For each executable line, whether any run has executed it.
#[derive(Clone, Debug, Default)]
pub struct Coverage(BTreeMap<u16, bool>);

impl Coverage {
    pub fn of(game: &Game) -> Self {
        let profile = game.machine().profile().expect("a game's lines are counted");
        let lines = executable_lines(game.machine());
        Self(lines.into_iter().map(|line| (line, profile.cost(line).runs > 0)).collect())
    }

    pub fn add(&mut self, other: &Self) {
        for (&line, &ran) in &other.0 {
            *self.0.entry(line).or_default() |= ran;
        }
    }

    pub fn percent(&self) -> f64 {
        100.0 - 100.0 * self.missed().len() as f64 / self.0.len() as f64
    }

    pub fn missed(&self) -> Vec<u16> {
        self.0.iter().filter(|&(_, ran)| !ran).map(|(&line, _)| line).collect()
    }

    #[track_caller]
    pub fn assert_at_least(&self, percent: f64) {
        println!(
            "{:.1}% of {} executable lines ran; not: {:?}",
            self.percent(),
            self.0.len(),
            self.missed()
        );
        assert!(self.percent() >= percent, "only {:.1}% of the lines ran", self.percent());
    }
}

/// The lines of the program in memory that start with neither `DATA`, a remark nor `DEF FN`, which
/// the Spectrum finds without running it.
fn executable_lines(machine: &dyn Machine) -> Vec<u16> {
    let version = Version::of_model(machine.model_id().name()).expect("every model has a BASIC");
    let listing = MemoryView::new(version, &machine.memory()).program().listing();
    let executable = |line: &str| {
        let (number, statements) = line.trim_start().split_once(' ')?;
        let is_inert = ["DATA", "REM", "DEF FN"].iter().any(|it| statements.starts_with(it));
        number.parse().ok().filter(|_| !is_inert)
    };
    listing.lines().filter_map(executable).collect()
}
