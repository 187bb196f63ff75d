//! Which lines of a listing a set of runs has executed, by the counts behind `--profile`.

use crate::Game;
use std::collections::BTreeMap;
use typein_basic::{Options, compile, declared_dialect};

/// For each executable line, whether any run has executed it.
#[derive(Clone, Debug, Default)]
pub struct Coverage(BTreeMap<u16, bool>);

impl Coverage {
    pub fn of(game: &Game) -> Self {
        let profile = game.machine().profile().expect("a game's lines are counted");
        let lines = executable_lines(game.name());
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

/// The lines of a bundled game that start with neither `DATA`, a remark nor `DEF FN`, which the
/// Spectrum finds without running it.
fn executable_lines(name: &str) -> Vec<u16> {
    let game = typein_games::find(name).unwrap_or_else(|| panic!("{name} is not bundled"));
    let text = str::from_utf8(game.listing.bytes).expect("a listing is text");
    let dialect = declared_dialect(text).ok().flatten().expect("a game names its dialect");
    let listing = compile(text, dialect, &Options::default()).program.listing();
    let executable = |line: &str| {
        let (number, statements) = line.trim_start().split_once(' ')?;
        let is_inert = ["DATA", "REM", "DEF FN"].iter().any(|it| statements.starts_with(it));
        number.parse().ok().filter(|_| !is_inert)
    };
    listing.lines().filter_map(executable).collect()
}
