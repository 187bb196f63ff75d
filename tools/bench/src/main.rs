//! Races Typein against other emulators. `docs/performance.md` gives the method.

mod compiler;
mod cores;
mod cpc;
mod frames;
#[path = "../../../crates/z80/tests/cpu/iz80_files.rs"]
mod iz80_files;
mod peer_spectrum;
mod race;
mod spectrum;

use clap::{Parser, ValueEnum};
use race::Race;

/// Runs Typein and its peers in turns, on the same work, and compares their best CPU times.
#[derive(Parser)]
struct Options {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// How often each one runs
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only the entrants whose name or work contains this, as when profiling
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Core,
    Spectrum,
    Cpc,
    Compiler,
}

fn main() -> anyhow::Result<()> {
    let Options { parts, rounds, only } = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: without --release, the figures mean nothing");
    }
    let race = Race { rounds, only };
    let mut ratios = Vec::new();
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        ratios.extend(match part {
            Part::Core => cores::measure(&race)?,
            Part::Spectrum => spectrum::measure(&race)?,
            Part::Cpc => cpc::measure(&race)?,
            Part::Compiler => compiler::measure(&race)?,
        });
    }
    for (name, ratio) in ratios {
        if let Some(ratio) = ratio {
            println!("ratio {name} {ratio:.2}");
        }
    }
    Ok(())
}
