//! Random programs, run both ways.

use crate::generate::listing;
use crate::rig::{Run, compiled, difference, moved, program};
use rand::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;
use typein_compiler::Options;

const MAX_FRAMES: u32 = 200;
const ANSWERS: [&str; 3] = ["7", "t*1.5", "3"];

/// Gives how many runs ended with each report. `-` counts those that ran too long, and `@` those
/// whose result in the interpreter itself depends on where they lie.
fn compare(seeds: Range<u64>) -> BTreeMap<char, u64> {
    let (mut reports, mut failures) = (BTreeMap::new(), Vec::new());
    for seed in seeds {
        let listing = listing(seed);
        let program = program(&listing);
        let expected = Run::new(&program).finish(MAX_FRAMES, &ANSWERS);
        let report = expected.report().chars().next().filter(|_| expected.has_stopped);
        *reports.entry(report.unwrap_or('-')).or_default() += 1;
        if report.is_none() {
            continue;
        }
        // One program in four has some of its lines interpreted, as one that does not fit would.
        let (mut options, mut random) = (Options::default(), StdRng::seed_from_u64(seed));
        if seed % 4 == 3 {
            options.interpreted = (0..1000).filter(|_| random.random()).map(|it| it..=it).collect();
        }
        let compiled = compiled(&program, &options);
        let found = Run::new(&compiled.program).finish(2 * MAX_FRAMES, &ANSWERS);
        let Some(differs) = difference(&expected, &found) else { continue };
        let expected = Run::new(&moved(&compiled)).finish(2 * MAX_FRAMES, &ANSWERS);
        match difference(&expected, &found) {
            None => *reports.entry('@').or_default() += 1,
            Some(_) => failures.push(format!("seed {seed}: {differs}\n{listing}")),
        }
    }
    let shown = failures[..failures.len().min(3)].join("\n");
    assert!(failures.is_empty(), "{} programs differ:\n{shown}", failures.len());
    reports
}

#[test]
fn random_programs_end_just_as_they_do_when_interpreted() {
    let reports = compare(0..150);
    assert!(reports[&'0'] + reports[&'9'] > 60 && reports.len() > 5, "{reports:?}");
    assert_eq!(reports.get(&'@'), None);
}

#[test]
fn where_the_rom_takes_an_address_for_a_number_so_does_the_code() {
    assert_eq!(compare(56829..56830).get(&'@'), Some(&1));
}

/// `TYPEIN_SEEDS=0..100000` runs others.
#[test]
#[ignore = "slow"]
fn many_more_random_programs_do_too() {
    let seeds = std::env::var("TYPEIN_SEEDS").unwrap_or("150..900".into());
    let (first, end) = seeds.split_once("..").unwrap();
    println!("{:?}", compare(first.parse().unwrap()..end.parse().unwrap()));
}
