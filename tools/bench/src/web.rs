//! The busy Spectrum in the page's WebAssembly module, under Node, beside native spectrusty.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::frames::{self, FRAMES};
use crate::peer_spectrum;
use crate::race::{Entrant, Race, Ratio, ratio};
use crate::shell;
use crate::spectrum::{self, BUSY};

pub const NAME: &str = "typein in Node";
const SHOWN: &str = "48K, busy BASIC, for a canvas";

pub fn measure(race: &Race) -> Result<Vec<Ratio>> {
    if !race.wants(SHOWN) {
        return Ok(Vec::new());
    }
    shell::output(&mut Command::new(shell::in_checkout("web/build-bench")))
        .context("`web` needs Node, npm and Rust's wasm32-unknown-unknown target")?;
    let (scene, folder) = (spectrum::busy()?, tempfile::tempdir()?);
    let (rom, snapshot) = (folder.path().join("48.rom"), folder.path().join("busy.szx"));
    std::fs::write(&rom, frames::rom("48.rom")?)?;
    std::fs::write(&snapshot, scene.to_file()?.1)?;
    let mut native = scene.machine.checkpoint();
    (0..FRAMES).for_each(|_| _ = native.run_frame());

    let in_node = |pictures: &str| {
        let mut node = Command::new("node");
        node.current_dir(shell::in_checkout("web")).arg("out/tools/bench.js");
        let output =
            shell::output(node.args([&rom, &snapshot]).args([&FRAMES.to_string(), pictures]))?;
        let (seconds, memory) = output.split_once('\n').context("Node printed no time")?;
        ensure!(shell::peeked(memory)? == *native.memory(), "the module ended with other memory");
        Ok(f64::from(FRAMES) / seconds.parse::<f64>()?)
    };
    let peer = scene.peer()?;
    let [ours, shown, theirs] = race.run(
        "frames/s",
        [
            Entrant { name: NAME, work: BUSY, run: &mut || in_node("kept") },
            Entrant { name: NAME, work: SHOWN, run: &mut || in_node("fetched") },
            Entrant {
                name: peer_spectrum::NAME,
                work: BUSY,
                run: &mut || Ok(peer().frame_rate(FRAMES)),
            },
        ],
    )?;
    Ok(vec![ratio("web", ours, theirs), ratio("web-canvas", shown, theirs)])
}
