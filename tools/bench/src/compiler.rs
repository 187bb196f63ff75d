//! Compiled BASIC beside the ROM's interpreter, in the 48K's own frames.

use anyhow::{Context, bail, ensure};
use typein_builder::{BuildOptions, InMemory, Style, build_listing};

use crate::frames;
use crate::race::{Race, Ratio, geometric_mean};

macro_rules! listings {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../listings/", $name, ".bas")))),*]
    };
}

const LISTINGS: [(&str, &str); 7] =
    listings!["collatz", "hanoi", "life", "orbit", "rain", "waves", "words"];
/// A spare system variable, which lines around each listing set to 1 and then to 2.
const MARK: usize = 23728;
const MAX_FRAMES: u32 = 100_000;

/// The frames between the marks, and the screen at the second.
fn run(rom: &[u8], listing: &str, compile: bool) -> anyhow::Result<(u32, Vec<u8>)> {
    let text =
        format!("#! dialect sinclair\n1 CLS: POKE {MARK},1\n{listing}999 POKE {MARK},2: PAUSE 0");
    let mut options = BuildOptions::default();
    options.compile = compile;
    let outcome =
        build_listing("bench.bas".as_ref(), text.as_bytes(), &InMemory::default(), &options);
    let product = outcome.product.with_context(|| outcome.report.render(Style::Short, false))?;
    let mut machine =
        (typein_spectrum::MODEL.power_on)(rom).context("the ROM is the wrong size")?;
    ensure!(machine.boot(0), "the ROM is not the 48K's");
    machine.deck_mut().insert(product.tape);
    machine.start_loading();
    let mut frames = 0;
    for _ in 0..MAX_FRAMES {
        machine.run_frame();
        let memory = machine.memory();
        match memory[MARK] {
            1 => frames += 1,
            2 => return Ok((frames, memory[0x4000..0x5b00].to_vec())),
            _ => {}
        }
    }
    bail!("a listing did not reach its end:\n{}", machine.text())
}

pub fn measure(race: &Race) -> anyhow::Result<Vec<Ratio>> {
    let rom = frames::rom("48.rom")?;
    let mut ratios = Vec::new();
    println!("{:<10}{:>12}{:>10}{:>8}", "frames", "interpreted", "compiled", "ratio");
    for (name, listing) in LISTINGS.iter().filter(|(name, _)| name.contains(&race.only)) {
        let (slow, expected) = run(&rom, listing, false)?;
        let (fast, screen) = run(&rom, listing, true)?;
        ensure!(screen == expected, "{name} ends with another screen when it is compiled");
        let ratio = f64::from(slow) / f64::from(fast);
        println!("{name:<10}{slow:>12}{fast:>10}{ratio:>8.1}");
        ratios.push(ratio);
    }
    Ok(vec![
        ("compiler", geometric_mean(&ratios)),
        ("compiler-worst", ratios.into_iter().reduce(f64::min)),
    ])
}
