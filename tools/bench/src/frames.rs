//! Our machines, frame by frame, through the interface that the window uses.

use std::hint::black_box;

use anyhow::{Context, ensure};
use typein_machine::{Keys, Machine, ModelId, ModelSpec};

use crate::race::{Entrant, Race, Ratio, ratio, speed};

pub const FRAMES: u32 = 10_000;

pub fn rom(name: &str) -> anyhow::Result<Vec<u8>> {
    Ok(typein_firmware::obtain_named(name, |notice| eprintln!("{notice}"))?)
}

pub fn models() -> impl Iterator<Item = &'static ModelSpec> {
    typein_spectrum::MODELS.iter().chain(typein_cpc::MODELS)
}

pub fn boot(id: ModelId) -> anyhow::Result<Box<dyn Machine>> {
    let spec = models().find(|spec| spec.id == id).context("no such model")?;
    let roms = spec.roms.iter().map(|name| rom(name)).collect::<anyhow::Result<Vec<_>>>()?;
    let mut machine = spec.switch_on(&roms).context("a ROM has the wrong size")?;
    ensure!(machine.boot(0), "the benchmark needs the {id}'s original ROMs");
    Ok(machine)
}

/// Enters lines, in the machine's own codes, the last of which must start a program for good.
pub fn start(machine: &mut dyn Machine, lines: &[&[u8]]) -> anyhow::Result<()> {
    let enter = machine.model().keyboard.named("enter").context("no ENTER key")?;
    for line in lines {
        ensure!(machine.fill_editor(line), "the editor did not take {}", line.escape_ascii());
        for (keys, frames) in [(enter, 4), (Keys::NONE, 50)] {
            machine.set_keys(keys);
            (0..frames).for_each(|_| _ = machine.run_frame());
        }
    }
    let mut trial = machine.checkpoint();
    let stopped = (0..FRAMES).any(|_| trial.run_frame().at_prompt);
    ensure!(
        !stopped,
        "the program stopped:\n{}",
        trial.text().lines().collect::<Vec<_>>().join("\n")
    );
    Ok(())
}

/// Of a copy of the machine.
pub fn frame_rate(machine: &dyn Machine) -> anyhow::Result<f64> {
    Ok(rate_over(FRAMES, &mut *machine.checkpoint()))
}

/// Frames a second, each with its picture and sound.
pub fn rate_over(frames: u32, machine: &mut dyn Machine) -> f64 {
    speed(frames.into(), || {
        for _ in 0..frames {
            machine.run_frame();
            black_box((machine.picture(), machine.sound()));
        }
    })
}

/// The same BASIC lines on a big model and then a small one, and the ratio of their speeds.
pub fn race_models(
    race: &Race,
    name: &'static str,
    lines: &[&[u8]],
    models: [(ModelId, &'static str); 2],
) -> anyhow::Result<Ratio> {
    let [(big, big_work), (small, small_work)] = models;
    if !race.wants(big_work) && !race.wants(small_work) {
        return Ok((name, None));
    }
    let (mut big, mut small) = (boot(big)?, boot(small)?);
    start(&mut *big, lines)?;
    start(&mut *small, lines)?;
    let [big, small] = race.run(
        "frames/s",
        [
            Entrant { name: "typein", work: big_work, run: &mut || frame_rate(&*big) },
            Entrant { name: "typein", work: small_work, run: &mut || frame_rate(&*small) },
        ],
    )?;
    Ok(ratio(name, big, small))
}
