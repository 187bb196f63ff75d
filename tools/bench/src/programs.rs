//! Machine code that works as games, demos and their loaders do. The sources are in `programs/`.

use anyhow::{Context, ensure};
use typein_builder::{BuildOptions, InMemory, Product, Style, build_listing};
use typein_machine::{Family, ModelId};
use typein_media::{Block, TAPE_HZ, Tape, Timing};

use crate::frames::{self, FRAMES};
use crate::race::{Race, Ratio, ratio};
use crate::scene::Scene;
use crate::spectrum;

macro_rules! sources {
    ($($name:literal),*) => {
        [$((concat!($name, ".asm"), include_str!(concat!("../programs/", $name, ".asm")))),*]
    };
}

const SOURCES: [(&str, &str); 8] =
    sources!["actors", "border", "im2", "lap", "paging", "split", "sprites", "turbo"];

pub struct Program {
    pub ratio: &'static str,
    pub work: &'static str,
    pub model: ModelId,
    source: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It moves and sounds, and the colour changes at least `stripes` times down the left edge.
    Show {
        frames_per_lap: u32,
        stripes: usize,
    },
    Loader,
}

#[rustfmt::skip]
pub const PROGRAMS: [Program; 6] = {
    use {Kind::*, ModelId::*};
    [
        Program { ratio: "spectrum-sprites", work: "48K, sprites", model: Spectrum48K, source: "sprites", kind: Show { frames_per_lap: 9, stripes: 0 } },
        Program { ratio: "spectrum-border", work: "48K, border", model: Spectrum48K, source: "border", kind: Show { frames_per_lap: 1, stripes: 150 } },
        Program { ratio: "spectrum-paging", work: "128K, paging and AY", model: Spectrum128K, source: "paging", kind: Show { frames_per_lap: 3, stripes: 0 } },
        Program { ratio: "spectrum-tape", work: "48K, turbo tape", model: Spectrum48K, source: "turbo", kind: Loader },
        Program { ratio: "cpc-split", work: "464, overscan split", model: Cpc464, source: "split", kind: Show { frames_per_lap: 4, stripes: 48 } },
        Program { ratio: "cpc-tape", work: "464, turbo tape", model: Cpc464, source: "turbo", kind: Loader },
    ]
};

const TURBO: Timing =
    Timing { pilot: 1700, pilot_count: 1500, sync: [500; 2], zero: 560, one: 1120 };
/// Enough for any of them to load from its tape and set itself up.
pub const START_FRAMES: u32 = 300;
const WATCHED_FRAMES: u32 = 250;

/// A program that has been built and started.
pub struct Started {
    pub scene: Scene,
    /// For a loader: all of its tape, with the BASIC that starts it.
    pub tape: Option<Tape>,
    /// The address of its count of laps or blocks, and the least that the work must bring it to.
    laps: (usize, u16),
    /// What must have been loaded, and where.
    loaded: Vec<(usize, Vec<u8>)>,
}

impl Program {
    pub fn start(&self) -> anyhow::Result<Started> {
        let product = self.build()?;
        let symbol = |name| {
            let value = product.assemblies[0].symbol(name);
            value.map(usize::from).with_context(|| format!("{} has no {name}", self.source))
        };
        let mut scene = Scene::new(self.work, frames::boot(self.model)?);
        scene.machine.deck_mut().insert(product.tape.clone());
        scene.machine.start_loading();
        (0..START_FRAMES).for_each(|_| _ = scene.machine.run_frame());
        let laps = symbol("laps")?;
        if let Kind::Show { frames_per_lap, stripes } = self.kind {
            watch(&scene, stripes)?;
            let goal = word(&*scene.machine.memory(), laps) + (FRAMES / frames_per_lap) as u16 - 1;
            return Ok(Started { scene, tape: None, laps: (laps, goal), loaded: Vec::new() });
        }
        let (count, length) = (symbol("BLOCKS")?, symbol("LENGTH")?);
        let parts = Vec::from_iter((0..count).map(|part| noise(part, length)));
        let blocks = [Block::Pause(2000)].into_iter().chain(parts.iter().map(|it| turbo_block(it)));
        let own = Tape { blocks: blocks.collect() };
        let seconds = own.timeline()?.total / u64::from(TAPE_HZ);
        scene.frames = (seconds as u32 + 2) * 50;
        let tape = Some(Tape { blocks: [&product.tape.blocks[..], &own.blocks].concat() });
        scene.machine.deck_mut().insert(own);
        let loaded = vec![
            (symbol("SCREEN")?, parts[0].clone()),
            (symbol("level")?, parts[count - 1].clone()),
        ];
        Ok(Started { scene, tape, laps: (laps, count as u16), loaded })
    }

    fn build(&self) -> anyhow::Result<Product> {
        let is_cpc = self.model.family() == Family::Cpc;
        let main = format!("CPC equ {}\n include \"{}.asm\"", u8::from(is_cpc), self.source);
        let files = SOURCES.into_iter().chain([("main.asm", &*main)]);
        let files = InMemory::from_iter(files.map(|(name, text)| (name, text.into())));
        let listing = match is_cpc {
            true => "locomotive\n10 MEMORY @start-1:LOAD \"!main\":CALL @start",
            false => "sinclair\n10 CLEAR @start-1: LOAD \"\"CODE: RANDOMIZE USR @start",
        };
        let listing = format!("#! asm main.asm\n#! dialect {listing}");
        let options = BuildOptions::default();
        let outcome = build_listing("bench.bas".as_ref(), listing.as_bytes(), &files, &options);
        outcome.product.with_context(|| outcome.report.render(Style::Short, false))
    }
}

impl Started {
    /// Whether a run that ended with this memory did all the work.
    pub fn check(&self, memory: &[u8]) -> anyhow::Result<()> {
        let (work, (address, goal)) = (self.scene.work, self.laps);
        let laps = word(memory, address);
        ensure!(laps >= goal, "{work}: it counted to {laps}, and not to {goal}");
        let is_loaded = self.loaded.iter().all(|(at, bytes)| memory[*at..].starts_with(bytes));
        ensure!(is_loaded, "{work}: what it loaded is not what the tape holds");
        Ok(())
    }
}

fn watch(Scene { work, machine, .. }: &Scene, least_stripes: usize) -> anyhow::Result<()> {
    let (mut machine, mut pixels) = (machine.checkpoint(), Vec::new());
    let (mut pictures, mut is_heard) = (0, false);
    for _ in 0..WATCHED_FRAMES {
        machine.run_frame();
        pictures += u32::from(pixels != machine.picture().pixels);
        pixels.clone_from(&machine.picture().pixels);
        is_heard |= machine.sound().iter().any(|sample| sample[0].unsigned_abs() > 1000);
    }
    let edge = Vec::from_iter(pixels.iter().step_by(machine.picture().width));
    let stripes = edge.windows(2).filter(|pair| pair[0] != pair[1]).count();
    ensure!(pictures > WATCHED_FRAMES / 10, "{work}: the picture stands still");
    ensure!(is_heard, "{work}: it makes no sound");
    ensure!(stripes >= least_stripes, "{work}: it has only {stripes} stripes");
    Ok(())
}

fn word(memory: &[u8], address: usize) -> u16 {
    u16::from_le_bytes([memory[address], memory[address + 1]])
}

fn noise(seed: usize, length: usize) -> Vec<u8> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    std::iter::successors(Some(seed as u32), next).map(|it| (it >> 24) as u8).take(length).collect()
}

/// A spare byte after the sum gives its last bit an edge to end on.
fn turbo_block(bytes: &[u8]) -> Block {
    let sum = bytes.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte));
    Block::Turbo { timing: TURBO, data: [bytes, &[sum, 0]].concat().into(), pause_ms: 500 }
}

pub fn measure(race: &Race) -> anyhow::Result<Vec<Ratio>> {
    let (mut ratios, yardstick) = (Vec::new(), spectrum::busy()?);
    for program in PROGRAMS.iter().filter(|program| race.wants(program.work)) {
        let started = program.start()?;
        let is_same_work = program.model == ModelId::Spectrum48K;
        let theirs = if is_same_work { &started.scene } else { &yardstick };
        let [ours, theirs] = started.scene.race(race, theirs)?;
        for (_, memory) in ours.iter().chain(theirs.iter().filter(|_| is_same_work)) {
            started.check(memory)?;
        }
        ratios.push(ratio(program.ratio, ours.map(|it| it.0), theirs.map(|it| it.0)));
    }
    Ok(ratios)
}
