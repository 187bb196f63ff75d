//! `CIRCLE` and arcs against the ROM's, pixel for pixel.

use crate::rig::{GO_TO_0, Run, SCRATCH, compiled, difference, program};
use rand::prelude::*;
use typein_compiler::Options;

fn number(random: &mut StdRng, least: f64, most: f64) -> String {
    const EDGES: &str = "0 1 -1 .5 .99 1.01 2 1e-9 PI -PI 2*PI PI/2 6.28 87 255 256 1e4 1e9 1e38";
    let value = random.random_range(least..most);
    match random.random_range(0..12) {
        0 => EDGES.split(' ').choose(random).unwrap().into(),
        1 => format!("{:.2}", value / 16.0),
        2..7 => format!("{value:.0}"),
        _ => format!("{value:.6}"),
    }
}

/// Draws some curves, each on a line of its own. After an error it goes on to the next, by `GO TO`.
fn compare(seed: u64) {
    const CURVES: usize = 6;
    let random = &mut StdRng::seed_from_u64(seed);
    let mut listing = format!("1 POKE {SCRATCH},PEEK {SCRATCH}+1: GO TO 10*PEEK {SCRATCH}\n");
    for line in 1..=CURVES {
        let colour = ["", "", "OVER 1;", "INK 2;PAPER 5;", "INVERSE 1;"].choose(random).unwrap();
        let place = format!("{},{}", number(random, 50.0, 200.0), number(random, 40.0, 130.0));
        let curve = if random.random() {
            format!("CIRCLE {colour}{place},{}", number(random, -9.0, 60.0))
        } else {
            let [x, y, angle] = [50.0, 40.0, 7.0].map(|most| number(random, -most, most));
            let turns = [1, 1, 1, 1, 1, 1, 1, 41].choose(random).unwrap();
            format!("PLOT {place}: DRAW {colour}{x},{y},{angle}*{turns}")
        };
        listing += &format!("{line}0 {curve}: STOP\n");
    }
    let program = program(&listing);
    let mut runs = [Run::new(&program), Run::new(&compiled(&program, &Options::default()).program)];
    for _ in 0..CURVES {
        runs = runs.map(|run| run.finish(2000, &[]));
        assert!(runs[0].has_stopped);
        assert_eq!(difference(&runs[0], &runs[1]), None, "seed {seed}\n{listing}");
        runs.iter_mut().for_each(|run| run.enter(GO_TO_0));
    }
}

#[test]
fn curves_light_the_roms_pixels() {
    (0..6).for_each(compare);
}

#[test]
#[ignore = "slow"]
fn many_more_curves_do() {
    let rounds: u64 = std::env::var("TYPEIN_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (6..6 + 30 * rounds).for_each(compare);
}
