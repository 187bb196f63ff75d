//! Timing in turns, so that a change in the host's speed falls on all alike.

use std::cell::Cell;

use anyhow::Result;
use cpu_time::ThreadTime;

/// Those that run frames.
const NAMES: [&str; 4] =
    ["typein", crate::peer_spectrum::NAME, crate::released::NAME, crate::web::NAME];

/// A named ratio of speeds, if both sides ran.
pub type Ratio = (&'static str, Option<f64>);

pub struct Race {
    pub rounds: u32,
    pub only: String,
    pub has_run: Cell<bool>,
}

pub struct Entrant<'a> {
    pub name: &'a str,
    pub work: &'a str,
    /// Does the work afresh, and returns the [`speed`] of the part that counts.
    pub run: &'a mut dyn FnMut() -> Result<f64>,
}

impl Race {
    /// Whether `--only` leaves a line of this work, so that it is worth setting up.
    pub fn wants(&self, work: &str) -> bool {
        NAMES.iter().any(|name| format!("{name} {work}").contains(&self.only))
    }

    /// Prints a table, and returns each entrant's best speed.
    pub fn run<const N: usize>(
        &self,
        unit: &str,
        entrants: [Entrant; N],
    ) -> Result<[Option<f64>; N]> {
        print_heading();
        let speeds = self.rows(unit, entrants);
        println!();
        speeds
    }

    /// As [`run`](Self::run), for a part of a longer table.
    pub fn rows<const N: usize>(
        &self,
        unit: &str,
        mut entrants: [Entrant; N],
    ) -> Result<[Option<f64>; N]> {
        let mut speeds = [const { Vec::new() }; N];
        for _ in 0..self.rounds {
            for (Entrant { name, work, run }, speeds) in entrants.iter_mut().zip(&mut speeds) {
                if format!("{name} {work}").contains(&self.only) {
                    self.has_run.set(true);
                    speeds.push(run()?);
                    speeds.sort_by(f64::total_cmp);
                }
            }
        }
        for (Entrant { name, work, .. }, speeds) in entrants.iter().zip(&speeds) {
            if let (Some(worst), Some(best)) = (speeds.first(), speeds.last()) {
                println!("{name:<16}{work:<32}{best:>10.0}{worst:>10.0} {unit}");
            }
        }
        Ok(speeds.map(|speeds| speeds.last().copied()))
    }
}

pub fn print_heading() {
    println!("{:<16}{:<32}{:>10}{:>10}", "emulator", "work", "best", "worst");
}

/// Units of work for each second of this thread's CPU time.
pub fn speed(units: f64, work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    units / start.elapsed().as_secs_f64()
}

pub fn ratio(name: &'static str, ours: Option<f64>, theirs: Option<f64>) -> Ratio {
    (name, ours.zip(theirs).map(|(ours, theirs)| ours / theirs))
}

pub fn geometric_mean(ratios: &[f64]) -> Option<f64> {
    (!ratios.is_empty()).then(|| ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64))
}
