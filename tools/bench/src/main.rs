//! Races Typein against other emulators. `docs/performance.md` gives the method.

mod compiler;
mod cores;
mod cpc;
mod files;
mod frames;
#[path = "../../../crates/z80/tests/cpu/iz80_files.rs"]
mod iz80_files;
mod peer_spectrum;
mod programs;
mod race;
mod released;
mod scene;
mod shell;
mod spectrum;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use race::Race;

/// Runs Typein and its peers in turns, on the same work, and compares their best CPU times.
#[derive(Parser)]
struct Options {
    /// Parts to measure [default: all], or files to time
    ///
    /// The parts are core, spectrum, cpc, programs, web, released and compiler. A file is a tape, a
    /// disc, a snapshot, a recording or a listing; with `released`, it is run on the release too.
    #[arg(value_name = "PART|FILE")]
    subjects: Vec<PathBuf>,
    /// How often each one runs
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only the entrants whose name or work contains this, as when profiling
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// For `released`: two folders with a zxemu and a cpcemu, in place of building them
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"])]
    commands: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Core,
    Spectrum,
    Cpc,
    Programs,
    Web,
    Released,
    Compiler,
}

fn main() -> ExitCode {
    let Options { subjects, rounds, only, commands } = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: without --release, the figures mean nothing");
    }
    let (mut parts, mut files) = (Vec::new(), Vec::new());
    if subjects.is_empty() {
        parts.extend(Part::value_variants());
    }
    for subject in subjects {
        match Part::from_str(&subject.to_string_lossy(), false) {
            Ok(part) => parts.push(part),
            Err(_) if subject.is_file() => files.push(subject),
            Err(_) => {
                eprintln!("error: {} is neither a part nor a file; see --help", subject.display());
                return ExitCode::from(2);
            }
        }
    }
    let race = Race { rounds, only, has_run: false.into() };
    let measured = parts.iter().map(|part| match part {
        Part::Core => cores::measure(&race),
        Part::Spectrum => spectrum::measure(&race),
        Part::Cpc => cpc::measure(&race),
        Part::Programs => programs::measure(&race),
        Part::Web => web::measure(&race),
        Part::Released => released::measure(&race, &commands, &files),
        Part::Compiler => compiler::measure(&race),
    });
    // One that fails, as for want of Node, does not cost the others their figures.
    let mut outcomes = Vec::from_iter(measured);
    if !files.is_empty() && !parts.contains(&Part::Released) {
        race::print_heading();
        outcomes.extend(files.iter().map(|file| files::measure(&race, file).map(|()| Vec::new())));
    }
    if !race.has_run.get() && outcomes.iter().all(Result::is_ok) && parts != [Part::Compiler] {
        outcomes.push(Err(anyhow::anyhow!("no line of the table contains `{}`", race.only)));
    }
    for (name, ratio) in outcomes.iter().flatten().flatten() {
        if let Some(ratio) = ratio {
            println!("ratio {name} {ratio:.2}");
        }
    }
    for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
        // A listing's diagnostics come with that word.
        eprintln!("error: {}", format!("{error:#}").trim_start_matches("error: "));
    }
    ExitCode::from(u8::from(outcomes.iter().any(Result::is_err)))
}
