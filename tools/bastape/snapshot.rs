//! A snapshot of a build: a machine is switched on, loads the tape, and is saved as it starts.

use crate::terminal;
use anyhow::{Context, bail};
use typein_builder::Product;
use typein_machine::{Event, Machine};
use typein_media::{MachineState, ModelId};

/// A program that leaves the tape alone for a minute is taken to have loaded all that it starts with.
const MAX_IDLE_FRAMES: u32 = 60 * 50;
/// The longest tape plays for six hours.
const MAX_FRAMES: u32 = 6 * 3600 * 50;

pub fn of(product: &Product) -> anyhow::Result<MachineState> {
    let mut machine = switch_on(product.machine())?;
    machine.deck_mut().insert(product.tape.clone());
    machine.start_loading();
    let (mut state, mut block, mut idle) = (machine.state(), machine.deck().block(), 0);
    for _ in 0..MAX_FRAMES {
        let frame = machine.run_frame();
        for event in machine.take_events() {
            if let Event::BasicError { report, .. } = event {
                bail!("the program stops while it loads, with `{report}`");
            }
        }
        if machine.deck().next_data().is_none() && !frame.used_tape {
            return Ok(machine.state());
        } else if frame.used_tape || machine.deck().block() != block {
            (block, idle) = (machine.deck().block(), 0);
        } else if idle == 0 {
            (state, idle) = (machine.state(), 1);
        } else if idle < MAX_IDLE_FRAMES {
            idle += 1;
        } else {
            break;
        }
    }
    let files = product.tape.files().into_iter().filter(|file| file.block >= block);
    let names: Vec<String> = files.filter_map(|file| file.content.name()).collect();
    terminal::note(&format!(
        "warning: the snapshot lacks what the program does not load as it starts: {}",
        names.join(", ")
    ));
    Ok(state)
}

fn switch_on(model: ModelId) -> anyhow::Result<Box<dyn Machine>> {
    let mut all = typein_spectrum::MODELS.iter().chain(typein_cpc::MODELS.iter());
    let spec = all.find(|spec| spec.id == model).with_context(|| format!("there is no {model}"))?;
    let rom = |name: &&str| typein_firmware::obtain_named(name, terminal::note);
    let roms = spec.roms.iter().map(rom).collect::<Result<Vec<_>, _>>()?;
    let mut machine = spec.switch_on(&roms).context("the ROMs have the wrong size")?;
    if !machine.boot(0) {
        bail!("a snapshot can be made only with the {model}'s own ROM");
    }
    Ok(machine)
}
